"""The simulator's clock starts at midnight UTC on Thursday 1 January 2026."""

import csv
import json
import re
from io import StringIO
from itertools import combinations

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle

from bot.model.pace import DAY, HOUR, MINUTE, Pace
from bot.model.player import Preferences
from tests.chats import Chat
from tests.events import (
    announced,
    cards_on,
    deal_near_the_end,
    end,
    failing,
    finish_games,
    gather,
    last_cards,
    manage,
    resign_every_game,
    season,
    worked_out,
)
from tests.uploads import refuse_uploads

NEW_YEAR = 1767225600
SAVING = "UPDATE OF night ON nights"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    deal_near_the_end(monkeypatch)


def every(club, words):
    return [seen for seen in club.messages() if words in seen]


def named(people, name):
    return next(person for person in people if person.user.name == name)


def rows_of(club, seen):
    return list(csv.reader(StringIO(club.picture(seen).decode("utf-8-sig"))))[1:]


async def begin_despite_trouble(club, count, **options):
    people, message = await gather(club, count, "tournament", **options)
    async with failing(club, SAVING):
        assert "nothing has changed" in await club.person("Unsaved").tap("Join", message)
        assert "nothing has changed" in await club.ann.tap("Start", message)
    await club.restart(clean=False)
    async with failing(club, "INSERT ON games"):
        await club.ann.tap("Start", message)
    assert not last_cards(people)
    await club.restart(clean=False)
    return people, message


async def finish_despite_trouble(club, people, message, *, restart):
    """The results cannot be saved at first. Either a restart or a retry must take them up."""
    before = message.text
    async with failing(club, SAVING):
        await finish_games(club, people)
    assert message.text == before
    await (club.restart(clean=False) if restart else club.env.advance_time(MINUTE + 1))


@pytest.mark.logs_errors
async def test_a_knockout_of_five(club):
    people, message = await begin_despite_trouble(club, 5, format="knockout", name="Spring Open", best_of=3)
    assert (message.text.count("has a bye"), len(message.raw.attachments)) == (3, 1)
    waiting = named(people, re.findall(r"(\w+) has a bye", message.text)[0])
    playing = re.search(r"\w+ v \w+", message.text)[0]
    assert f"**Next:** the winner of {playing}, in the semi-finals" in await waiting.tap("My card", message)
    assert "too late to join" in await club.person("Late").tap_stale(
        {"custom_id": "crib:night-join:1:0:"}, message
    )
    for step in range(9):
        assert ("Quarter-finals", "Semi-finals", "Final")[step // 3] in message
        if step % 3 == 2:
            await finish_despite_trouble(club, people, message, restart=step != 5)
        else:
            await finish_games(club, people)

    # The dealer wins, and the loser deals next, so every match goes to 2-1.
    games = [game[:2] for game in announced(club)]
    beaten = {loser: winner for winner, loser in games if games.count((winner, loser)) == 2}
    (champion,) = {person.user.name for person in people} - beaten.keys()
    assert (len(games), len(beaten)) == (12, 4)
    (final,) = every(club, "wins **Spring Open**!")
    assert f"{champion} wins" in final
    assert final.raw.mention_user_ids == [named(people, champion).id]
    assert final.raw.attachments[0]["description"].startswith(
        f"Spring Open. {champion} is the champion. Beat"
    )
    bracket = await club.ben.tap("Bracket", final)
    assert f"{champion} is the champion" in bracket.raw.attachments[0]["description"]
    assert {
        loser: winner for winner, loser in re.findall(r"\*\*(\w+)\*\* beat (\w+) 2–1", bracket.text)
    } == beaten
    places = await club.ben.tap("Export CSV", final)
    assert [row[0] for row in rows_of(club, places)] == ["1", "2", "3", "3", "5"]
    assert [row[-1] for row in rows_of(club, places)] == ["in", "out", "out", "out", "out"]
    assert sorted(
        row[6] for row in rows_of(club, await club.ben.tap("Every game", places)) if row[7] == "played"
    ) == sorted(winner for winner, _ in games)
    card = await club.ben.command("stats", player=named(people, champion))
    assert card.text.count("🏆 Champion of **Spring Open** · 5 players") == 1
    assert "Champion" not in await club.ben.command("stats", player=named(people, next(iter(beaten))))
    elsewhere = await named(people, champion).command("stats", named(people, champion).user.dm_channel)
    assert ("1 tournament title" in elsewhere, "Spring" in elsewhere) == (True, False)


@pytest.mark.logs_errors
async def test_an_acc_tournament_of_nine(club):
    people, message = await begin_despite_trouble(club, 9, format="acc", rounds=3)
    byes = []
    for number in (1, 2, 3):
        assert f"Qualifying round {number} of 3 · the top 3 go through" in message
        byes += re.findall(r"Bye: (\w+)", message.text)
        await finish_despite_trouble(club, people, message, restart=number != 2)
    cards = worked_out(announced(club), byes)
    assert list(cards_on(await club.ben.tap("Qualifying", message)).items()) == list(cards.items())
    first, second, third, fourth = list(cards)[:4]
    assert len(every(club, f"the top seed first: {first}, {second} and {third}.")) == 1
    assert f"{first} (1) has a bye\n{second} (2) v {third} (3)" in message
    assert "did not qualify" in await named(people, fourth).tap("My card", message)

    # The higher seed deals, and so wins.
    await finish_despite_trouble(club, people, message, restart=True)
    assert f"{first} (1) v {second} (2)" in message
    async with failing(club, "INSERT ON titles"):
        await finish_games(club, people)
    assert await season(club.ben) == {}
    await club.restart(clean=False)
    (final,) = every(club, f"{first} wins the ACC tournament!")
    rows = rows_of(club, await club.ben.tap("Export CSV", final))
    assert [(name, f"{points}/{wins} {int(spread):+}") for _, name, points, wins, spread, _ in rows] == [
        *cards.items()
    ]
    points = {name: int(card.partition("/")[0]) for name, card in cards.items()}
    assert await season(club.ben) == {name: earned for name, earned in points.items() if earned >= 4}


@pytest.mark.logs_errors
async def test_a_league_of_five(club):
    people, message = await begin_despite_trouble(club, 5, format="league", days=1)
    card = await club.ben.tap("My card", message)
    dates = [int(each) - NEW_YEAR for each in re.findall(r"Round \d.*<t:(\d+):f>", card.text)]
    assert [round(each / DAY) for each in dates] == [1, 2, 3, 4]
    assert "48 hours a move" in await last_cards(people)[0][0].tap("More")

    await club.env.advance_time(DAY + 1)
    assert "round 2 of 5" in message
    assert "2 tables from earlier rounds still playing" in message
    await finish_despite_trouble(club, people, message, restart=True)
    assert not last_cards(people), "the next round waits for its day"
    async with failing(club, SAVING):
        await club.restart(down_for=DAY, clean=False)
    await club.env.advance_time(MINUTE + 1)
    assert "round 3 of 5" in message
    await club.restart(down_for=2 * DAY)
    await finish_despite_trouble(club, people, message, restart=False)

    games, names = announced(club), sorted(person.user.name for person in people)
    assert sorted(tuple(sorted(game[:2])) for game in games) == list(combinations(names, 2))
    cards = worked_out(games, names)
    assert list(cards_on(club.last).items()) == list(cards.items())
    assert f"{next(iter(cards))} wins the league!" in club.last
    mine = await club.ben.tap("My card", club.last)
    assert f"of 5 · `{cards['Ben']}`" in mine
    for winner, loser, score in games:
        assert winner != "Ben" or f"v {loser}: **won** 121–{score}" in mine
        assert loser != "Ben" or f"v {winner}: lost {score}–121" in mine


async def test_a_set_time_brings_one_reminder_and_starts_by_itself(club):
    people, message = await gather(club, 3, "tournament", format="knockout", start="2am UTC")
    assert f"**Starts** <t:{NEW_YEAR + 2 * HOUR}:F>" in message
    await club.cat.tap("Leave", message)
    asked = await club.ann.tap("Start", message)
    assert "may not be here yet" in asked
    await club.ann.tap("Keep to that time", asked)
    await club.env.advance_time(HOUR + 44 * MINUTE)
    assert not every(club, "🔔")
    await club.env.advance_time(2 * MINUTE)
    await club.restart(clean=False)
    (reminder,) = every(club, f"🔔 The knockout starts <t:{NEW_YEAR + 2 * HOUR}:F>")
    assert set(reminder.raw.mention_user_ids) == {club.ann.id, club.ben.id}
    assert not last_cards(people)
    await club.env.advance_time(14 * MINUTE + 1)
    assert len(last_cards(people)) == 1


async def test_a_start_that_the_bot_missed_is_put_off_and_the_players_are_called(club):
    people, _ = await gather(club, 2, "tournament", format="knockout", start="in 1 hour")
    await club.restart(down_for=3 * HOUR)
    assert "I was offline" in club.last
    assert (len(club.last.raw.mention_user_ids), last_cards(people)) == (2, [])
    await club.env.advance_time(15 * MINUTE + 1)
    assert last_cards(people)


async def test_a_changed_start_is_announced_and_one_player_alone_is_called_off(club):
    await club.ann.command("tournament", format="league", start="in 3 days")
    message = await club.ann.command("tournament", format="league", start="1am UTC", name="Winter")
    assert f"Ann changed the start of **Winter**. It now starts <t:{NEW_YEAR + HOUR}:F>" in club.last
    await club.env.advance_time(HOUR + 1)
    assert "Winter was called off" in message
    assert "it needs two players" in club.last


async def test_removing_a_player_asks_first_ends_their_game_and_keeps_them_out(club):
    people, message = await gather(club, 4, "tournament", format="acc")
    await club.ann.tap("Start", message)
    asked = await manage(club.ann, message, "Remove a player", "Ben")
    confirm = asked.buttons[-1]
    assert "Only the tournament's host" in await club.cat.tap_stale(confirm, message)
    assert len(last_cards(people)) == 2
    await club.ann.tap("Remove", asked)
    assert "no longer in it" in await club.ann.tap_stale(confirm, asked)
    (notice,) = every(club, "Ann removed Ben from the ACC tournament.")
    assert notice.raw.mention_user_ids == [club.ben.id]
    assert "settled this game against you" in club.ben.panel
    assert re.search(r"Ben `0/0 -\d+` \(removed\)", message.text)
    assert "You were removed" in await club.ben.tap("Join", message)


async def test_a_playoff_game_is_settled_for_one_side_and_is_played_again_if_a_moderator_ends_it(club):
    people, message = await gather(club, 2, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    moderator = club.moderator()
    assert "needs a winner" in await moderator.tap_stale({"custom_id": "crib:settle:1:0:both"}, message)
    listed = await moderator.command("end")
    for label in ("End game 1", "End it"):
        await moderator.tap(label, listed)
    await club.env.advance_time(1)
    assert len(last_cards(people)) == 1
    asked = await manage(moderator, message, "Settle table 1")
    assert "Both lose" not in asked.labels
    await moderator.tap("Ann loses", asked)
    assert "**Ben** beat Ann by a ruling" in every(club, "Ben wins the knockout!")[0]


async def test_leaving_a_knockout_asks_first_and_gives_a_walkover(club):
    people, message = await gather(club, 3, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    leaver = named(people, re.search(r"(\w+) has a bye", message.text)[1])
    await leaver.tap("Stay in", await leaver.tap("Leave", message))
    assert "**Next:**" in await leaver.tap("My card", message)
    await leaver.tap("Leave", await leaver.tap("Leave", message))
    await finish_games(club, people)
    assert f"beat {leaver.user.name} by walkover" in every(club, "wins the knockout!")[0]


async def test_a_final_that_nobody_comes_to_gives_no_title(club, monkeypatch):
    monkeypatch.undo()
    _, message = await gather(club, 2, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    await club.env.advance_time(5 * MINUTE + 1)
    assert every(club, "takes no title")
    assert await club.store.database.run("SELECT 1 FROM titles") == []


async def test_a_save_that_fails_after_a_post_posts_nothing_twice(club, slow_retries):
    people, message = await gather(club, 2, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    async with failing(club, "UPDATE OF announced ON nights"):
        await finish_games(club, people)
        await club.env.advance_time(MINUTE + 1)
    await club.env.advance_time(MINUTE + 1)
    await club.restart()
    assert len(every(club, "wins the knockout!")) == 1


async def test_the_bracket_is_all_in_words_without_pictures(club):
    club.deny(attach_files=False)
    _, message = await gather(club, 4, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    matches = re.findall(r"\w+ v \w+", message.text)
    assert (len(matches), message.raw.attachments) == (2, [])
    await club.ben.tap("Words only on", await club.ben.command("settings"))
    bracket = await club.ben.tap("Bracket", message)
    assert (re.findall(r"\w+ v \w+", bracket.raw.content), bracket.raw.attachments) == (matches, [])


async def test_a_nights_winner_has_a_card_and_the_season_is_a_tap_away(club):
    people, message = await gather(club, 4, rounds=3)
    await club.ann.tap("Start", message)
    for _ in range(3):
        await finish_games(club, people)
    await club.restart()
    (final,) = every(club, "the night!")
    best = next(iter(worked_out(announced(club))))
    assert best in final.raw.attachments[0]["description"]
    assert "You won it!" in await named(people, best).tap("My card", final)
    season = await club.ben.tap("Season", final)
    assert (season.private, best in season, "the night!" in final) == (True, True, True)


async def test_a_bracket_is_uploaded_again_only_when_it_has_changed(club):
    people, message = await gather(club, 4, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    (bracket,) = message.raw.attachments
    await club.restart()
    await manage(club.ann, message, "Hand over", "Cat", "Hand over")
    assert ("Hosted by Cat" in message, message.raw.attachments) == (True, [bracket])
    await finish_games(club, people, most=1)
    assert message.raw.attachments not in ([], [bracket])


@pytest.mark.parametrize("code", [400001, 50013])
async def test_a_champion_is_named_once_though_the_card_is_refused(club, monkeypatch, code):
    people, message = await gather(club, 2, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    refuse_uploads(monkeypatch, code)
    await finish_games(club, people)
    (final,) = every(club, "wins the knockout!")
    assert not final.raw.attachments


async def test_names_stay_text_in_messages_and_in_the_csv(club):
    typed = ["=1+1", "007", 'Zoë, "Z"', "@everyone", "True", "Jan 5", "Jane5", "Mark"]
    people = [club.person(name) for name in typed]
    message = await people[0].command("tournament", format="league", name="**@here** <@1>")
    for person in people[1:]:
        await person.tap("Join", message)
    assert "\\*\\*@\u200bhere\\*\\* \\<@\u200b1\\>" in message
    await people[0].tap("Start", message)
    await finish_games(club, people)
    await end(people[0], message, "league")
    assert "ended early, with no champion" in club.last
    places = await club.ben.tap("Export CSV", club.last)
    games = await club.ben.tap("Every game", places)
    expected = {"'=1+1", "'007", 'Zoë, "Z"', "'@everyone", "'True", "'Jan 5", "Jane5", "Mark"}
    assert {row[1] for row in rows_of(club, places)} == expected
    assert {name for row in rows_of(club, games) for name in row[2:4]} == expected


async def test_past_events_are_listed_for_their_own_server_only(club):
    for number in range(9):
        people, message = await gather(club, 2, "tournament", format="knockout", name=f"Cup {number}")
        await club.ann.tap("Start", message)
        await finish_games(club, people)
    await club.ann.command("night")
    listed = await club.cat.command("events")
    assert "**1.** Club night · 1 player · open to join\n**2.** Cup 8" in listed
    await club.cat.tap("Next", listed)
    assert f"won by {announced(club)[0][0]}\n*Page 2 of 2*" in listed
    assert f"{announced(club)[0][0]} wins **Cup 0**!" in await club.cat.tap("Open 10", listed)

    other = club.env.create_guild("Elsewhere")
    club.cat.join(other)
    nothing = await club.cat.command("events", other.create_text_channel("general"))
    assert "no events yet" in nothing
    assert "no record of that event" in await club.cat.tap_stale(listed.buttons[-2], nothing)


async def test_a_champions_data_is_exported_and_deleted(club):
    gone = club.person("Quillfeather")
    message = await gone.command("tournament", format="knockout")
    others = club.ann, club.ben, club.cat
    for person in others:
        await person.tap("Join", message)
    await gone.tap("Start", message)
    await resign_every_game(club, others)
    league = await gone.command("tournament", format="league")
    await club.cat.tap("Join", league)
    page = await gone.command("privacy")
    exported = json.loads(club.picture(await gone.tap("Export my data", page)))
    assert [title["format"] for title in exported["titles"]] == ["knockout"]
    assert exported["nights"][0]["games"] == [
        {"round": each, "finish": "resigned", "won": True} for each in (1, 2)
    ]
    assert "Ben" not in str(exported)
    for label in ("Delete my data", "Delete it all"):
        await gone.tap(label, page)
    stored = b"".join(file.read_bytes() for file in club.path.parent.glob("cribbage.db*"))
    assert [
        trace for trace in (b"Quillfeather", str(gone.id).encode(), gone.id.to_bytes(8)) if trace in stored
    ] == []
    assert "Cat starts it" in league
    assert "won by Deleted player" in await club.ben.command("events")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"format": "knockout", "rounds": 3}, "`rounds` is for `acc`"),
        ({"format": "league", "best_of": 3}, "no playoff matches"),
        ({"format": "acc", "days": 2}, "`days` is for a league"),
        ({"format": "acc", "start": "8pm"}, "doesn't tell me your time zone"),
        ({"format": "acc", "start": "*soon*"}, "can't read “\\*soon\\*”"),
    ],
)
async def test_a_bad_option_is_named_and_opens_nothing(club, options, cause):
    assert cause in await club.ann.command("tournament", **options)
    assert club.messages() == []


async def test_it_needs_a_server(club):
    dm = club.ann.user.dm_channel
    assert "needs a server" in await club.ann.command("tournament", dm, format="acc")
    assert "needs a server" in await club.ann.command("events", dm)


@pytest.mark.parametrize("server", [False, True])
async def test_where_only_a_user_has_the_app_it_needs_a_server_that_has_the_bot(club, server):
    chat = Chat(club, "Dee", "Eli", server=server)
    dee = chat.people[0]
    for name, options in (("tournament", {"format": "league"}), ("night", {}), ("events", {})):
        assert "needs a server that I have been added to" in await dee.command(name, **options)
    assert "servers that have added me" in await dee.command("leaderboard", board="season")
    assert (chat.public, await club.store.events.active()) == ([], [])


@pytest.mark.parametrize("place", ["channel", "public thread", "private thread"])
async def test_an_event_is_read_only_by_its_players_and_those_who_can_see_its_channel(club, place):
    ann, cat, backend = club.ann, club.cat, club.env.backend
    lobby, home = club.guild.create_text_channel("lobby"), club.channel
    if place != "channel":
        kind = discord.ChannelType[place.replace(" ", "_")]
        thread = backend.create_thread(club.channel.id, "hush", ann.id, type=kind.value)
        for member in (ann, club.ben, cat, club.bot_user):
            backend.add_thread_member(thread.id, member.id)
        home = ChannelHandle(club.env, club.guild, thread)
    message = await ann.command("tournament", home, format="knockout", name="Staff Cup")
    await club.ben.tap("Join", message)
    assert ("Staff Cup" in await cat.command("events", lobby)) == (place != "private thread")
    assert "Staff Cup" in await cat.command("events", home)

    hidden = discord.Permissions(view_channel=True).value
    for person in (club.ben, cat):
        backend.set_overwrite(club.channel.id, Overwrite(person.id, type=1, allow=0, deny=hidden))
    await club.env.settle()
    theirs, listed = await club.ben.command("events", lobby), await cat.command("events", lobby)
    assert ("Staff Cup" in theirs, "Staff Cup" in listed, listed.labels) == (True, False, ["Season"])
    assert "a channel that you can't see" in await cat.tap_stale(theirs.buttons[0], listed)


@pytest.mark.parametrize(("format", "pace"), [("knockout", Pace.LIVE), ("league", Pace.RELAXED)])
async def test_its_games_have_a_clock_whatever_pace_the_players_have_saved(club, format, pace):
    for person in (club.ann, club.ben):
        await club.store.players.save_preferences(person.id, Preferences(pace=Pace.UNTIMED))
    _, message = await gather(club, 2, "tournament", format=format)
    await club.ann.tap("Start", message)
    assert (await club.room.table(1)).setup.terms.pace is pace


async def test_a_settled_game_moves_no_rating(club, monkeypatch):
    monkeypatch.undo()
    _, message = await gather(club, 2, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    await club.play(until=lambda: "Deal 2" in club.ann.panel)
    await manage(club.moderator(), message, "Settle table 1", "Ben loses")
    assert "A settled game is unrated" in club.ben.panel
    assert await club.store.database.run("SELECT 1 FROM ratings UNION ALL SELECT 1 FROM boards") == []


async def test_a_result_by_dm_leads_to_my_card(club):
    people, message = await gather(club, 4, "tournament", format="knockout")
    await club.ann.tap("Start", message)
    await finish_games(club, people, most=1)
    ((winner, loser, score),) = announced(club)
    card = await named(people, winner).tap("My card")
    assert f"v {loser}: **won** 121–{score}" in card
    assert "**Next:** the winner of" in card
    assert "knocked out" in await named(people, loser).tap("My card")


async def test_leaving_a_league_says_whether_there_is_a_way_back(club):
    _, message = await gather(club, 3, "tournament", format="league", days=1)
    await club.ann.tap("Start", message)
    assert "unless you join again" in await club.ben.tap("Leave", message)
    await club.ben.tap("Leave", await club.ben.tap("Leave", message))
    assert "You are in" in await club.ben.tap("Join", message)
    await club.restart(down_for=2 * DAY + 1)
    asked = await club.ben.tap("Leave", message)
    assert "you can't come back" in asked
    await club.ben.tap("Leave", asked)
    assert "Join" not in message.labels
