"""Nobody gains by their own ruling, by being out of reach, or by asking the coach about their own cards."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.model.pace import DAY, HOUR, MINUTE
from tests.chat.features import test_duel as duels
from tests.chat.features.game.test_codes import invite, join, strangers  # noqa: F401
from tests.chats import Chat
from tests.events import (
    cards_on,
    deal_near_the_end,
    finish_games,
    gather,
    last_cards,
    manage,
    resign_every_game,
    season,
)
from tests.positions import MUGGINS, UNTHROWN, at, ben_wins
from tests.results import stored_win


@pytest.mark.parametrize("cards", ["7c 6c kc 5d 4s ts", "7 6 k 5 4 10", "7 6 q 5 4 j"])
async def test_the_coach_declines_your_own_throw_in_any_suits_or_none(club, cards):
    await club.set_up(UNTHROWN)
    assert "Throw" not in (declined := await club.ann.command("discard", cards=cards, crib="theirs"))
    assert declined.text != (await club.cat.command("discard", cards=cards, crib="theirs")).text
    assert declined.text == (await club.ann.command("discard", cards="7d 6h ks 5c 4d td", crib="mine")).text


@pytest.mark.parametrize("cards", ["7c 6c kc 5d 2s", "7 6 x 5 2"])
async def test_the_coach_declines_your_own_count_under_muggins_in_any_suits(club, cards):
    await club.set_up(MUGGINS)
    assert "ifteen" not in await club.ann.command("count", cards=cards)
    assert "ifteen" in await club.cat.command("count", cards=cards)


async def test_a_host_settles_their_own_game_only_against_themselves_and_that_is_a_rated_loss(club):
    _, night = await gather(club, 2)
    await club.ann.tap("Start", night)
    asked = await manage(club.ann, night, "Settle table 1")
    assert asked.labels == ["Back to Manage", "Ann loses"]
    ben = (await club.room.table(1)).seat_of(club.ben.id)
    for ruling in (ben, "both"):
        forged = {"custom_id": f"crib:settle:1:0:{ruling}"}
        assert "Nobody decides their own game" in await club.ann.tap_stale(forged, asked)
    await club.ann.tap("Ann loses", asked)
    assert [tuple(row) for row in await club.store.database.run("SELECT name FROM ratings")] == [("Ann",)]


async def test_a_host_cannot_remove_their_own_opponent_or_escape_a_loss_by_removing_themselves(club):
    _, knockout = await gather(club, 2, "tournament", format="knockout")
    await club.ann.tap("Start", knockout)
    listed = await manage(club.ann, knockout, "Remove a player")
    assert "You are playing them" in await club.ann.tap("Ben", listed)
    for label in ("Ann", "Remove"):
        await club.ann.tap(label, listed)
    assert "You resigned" in club.ann.panel
    assert "No title goes with it: fewer than four people played" in club.last
    assert "hampion" not in await club.ben.command("stats")


async def test_a_finalist_cannot_end_the_tournament(club, monkeypatch):
    deal_near_the_end(monkeypatch)
    people, knockout = await gather(club, 4, "tournament", format="knockout")
    await club.ann.tap("Start", knockout)
    await finish_games(club, people)
    ((finalist, _),) = last_cards(people)
    if finalist is not club.ann:
        await manage(club.ann, knockout, "Hand over", finalist.user.name, "Hand over")
    assert "the round that decides the title" in await finalist.tap(
        "End the tournament", await manage(finalist, knockout)
    )


async def a_knockout_at_its_final(club, monkeypatch):
    """Gives its message, and the finalists with the one who is behind first."""
    deal_near_the_end(monkeypatch)
    people, knockout = await gather(club, 4, "tournament", format="knockout")
    await club.ann.tap("Start", knockout)
    await finish_games(club, people)
    final = (await club.room.table(3)).scene()
    finalists = [each for each in people if each.id in final.setup.people]
    return knockout, sorted(finalists, key=lambda each: final.view.scores[final.setup.people[each.id]])


@pytest.mark.parametrize(("loser", "titled"), [(0, True), (1, False)])
async def test_a_final_that_is_settled_for_whoever_is_behind_gives_no_title(club, monkeypatch, loser, titled):
    knockout, finalists = await a_knockout_at_its_final(club, monkeypatch)
    await manage(club.moderator(), knockout, "Settle table 1", f"{finalists[loser].user.name} loses")
    assert ("Knockout champion" in await finalists[1 - loser].command("stats")) == titled


@pytest.mark.parametrize("ruling", ["settles", "removes"])
async def test_a_host_who_rules_on_their_rivals_is_warned_and_takes_no_title(club, monkeypatch, ruling):
    deal_near_the_end(monkeypatch)
    people, league = await gather(club, 4, "tournament", format="league", days=1)
    await club.ann.tap("Start", league)
    await resign_every_game(club, people[1:])
    await club.env.advance_time(DAY)
    listed = await manage(club.ann, league)
    table, one = re.search(r"(?m)^(Table .*): (?!Ann)(\w+) v (?!Ann)", listed.text).groups()
    steps = (
        (f"Settle {table.lower()}", "Both lose")
        if ruling == "settles"
        else ("Remove a player", one, "Remove")
    )
    for label in steps:
        assert ("you can take no title" in listed) == (label == steps[-1])
        await club.ann.tap(label, listed)
    await resign_every_game(club, people[1:])
    await club.env.advance_time(DAY)
    assert "decides the title" in await club.ann.tap("End the league", await manage(club.ann, league))
    await resign_every_game(club, people[1:])
    assert "Ann wins the league" in club.last
    assert "hampion" not in await club.ann.command("stats")


async def test_a_moderator_cannot_end_a_rivals_game_in_their_own_event(club):
    _, night = await gather(club, 3)
    moderator = club.moderator()
    await moderator.tap("Join", night)
    await club.ann.tap("Start", night)
    (rivals,) = {1, 2} - set(await club.store.games.open_for(moderator.id))
    assert "settle it from" in await moderator.tap(f"End game {rivals}", await moderator.command("end"))


async def test_an_opponent_who_never_turns_up_costs_the_leader_neither_slam_nor_season(club, monkeypatch):
    deal_near_the_end(monkeypatch)
    people, night = await gather(club, 4, rounds=3)
    await club.ann.tap("Start", night)

    async def all_but_ann_resign(*, spared=None):
        for table in await club.room.tables(await club.store.games.open_in_server(club.guild.id)):
            if not (spared and spared.id in table.setup.people):
                await next(each for each in reversed(people) if each.id in table.setup.people).resign()

    await all_but_ann_resign()
    await club.env.advance_time(1)
    await all_but_ann_resign(spared=club.ann)
    # The last round is dealt from its first card.
    monkeypatch.undo()
    await all_but_ann_resign()
    await club.env.advance_time(1)
    await all_but_ann_resign(spared=club.ann)
    await club.ann.take_turn()
    await club.env.advance_time(6 * MINUTE)
    await club.ann.tap("Claim the game")
    await club.env.advance_time(1)
    assert re.search(r"Ann `\d/3 \+\d+` 🏆 Grand slam", club.last.text)
    assert (await season(club.ann))["Ann"] == int(cards_on(club.last)["Ann"][0])
    assert "on time, which counts as a bye · `2/1 +0`" in await club.ann.tap("My card", club.last)


async def test_a_moderator_ends_their_own_game_only_by_resigning(club):
    moderator = club.moderator()
    await club.set_up(at(70, 110), moderator, club.ben)
    listed = await moderator.command("end")
    await moderator.tap("End game 1", listed)
    assert "you can end it only by resigning" in listed
    await moderator.tap_stale({"custom_id": "crib:end!:1:0:"}, listed)
    await moderator.tap("Resign", listed)
    assert "Ben wins, 110–70" in club.last


@pytest.mark.usefixtures("expert")
async def test_a_moderator_cannot_call_off_their_own_duel_through_the_rivals_game(club):
    moderator = club.moderator()
    await duels.begin(club, club.ann, moderator)
    assert "your own duel" in await moderator.tap("End game 1", await moderator.command("end"))


async def test_blocking_the_bot_leaves_a_player_on_the_clock(club, strangers):  # noqa: F811
    dee, eli, _ = strangers
    _, code = await invite(dee)
    await join(eli, code)
    await dee.take_turn()
    await eli.take_turn()
    await club.env.advance_time(2 * MINUTE)
    dee.close_dms()
    await club.play(eli)
    await club.restart()
    await club.env.advance_time(48 * HOUR + 1)
    await eli.tap("Claim the game")
    assert "You win" in eli.panel


async def test_a_player_who_unblocks_the_bot_gets_the_warning(club, strangers):  # noqa: F811
    dee, eli, _ = strangers
    _, code = await invite(dee)
    await join(eli, code)
    dee.close_dms()
    await eli.take_turn()
    await club.env.advance_time(37 * HOUR)
    club.relent()
    await dee.take_turn()
    await club.play(eli)
    await club.env.advance_time(37 * HOUR)
    assert "time is running out" in dee.dms[-1]


async def test_blocking_the_bot_stops_no_clock_where_it_can_only_answer(club):
    chat = Chat(club, "Dee", "Eli")
    dee, eli = chat.people
    eli.install()
    await chat.challenge(pace="relaxed")
    dee.close_dms()
    await eli.take_turn()
    await club.env.advance_time(37 * HOUR)
    await club.env.advance_time(12 * HOUR)
    assert "Claim the game" in eli.panel.labels


async def test_whoever_could_have_deleted_the_channel_does_not_void_their_game_by_it(club):
    keeper = club.moderator(manage_channels=True)
    keeper.close_dms()
    await club.challenge(club.ben, keeper)
    await club.ben.take_turn()
    club.env.backend.delete_channel(club.channel.id)
    await club.env.advance_time(6 * MINUTE)
    await club.ben.tap("Claim the game")
    assert "You win" in club.ben.panel


@pytest.mark.usefixtures("expert")
async def test_a_duellist_who_blocks_the_bot_still_loses_on_time(club):
    dee, eli = Chat(club, "Dee", "Eli").people
    eli.install()
    message = await duels.begin(club, dee, eli)
    eli.close_dms()
    await duels.resign(dee)
    await club.env.advance_time(48 * HOUR + 1)
    await dee.tap("Refresh", message)
    assert "Dee wins the duel" in message


@pytest.mark.usefixtures("expert")
async def test_every_start_obeys_the_settings_of_its_moment(club):
    ann, ben = club.ann, club.ben
    await ben_wins(club)
    await ann.tap("Rematch")
    rematch = ben.dms[-1]
    offers = [(ben, "Accept", rematch)]
    for command in ("challenge", "duel"):
        offers.append((club.cat, "Accept", await ann.command(command, friend=club.cat)))
    table = await ann.command("table")
    offers.append((ann, next(each for each in table.labels if "omputer" in each), table))
    offers.append((ann, "Start", (await gather(club, 2))[1]))
    _, timed = await gather(club, 2, "tournament", format="knockout", start="in 5 minutes")
    games = club.guild.create_text_channel("games")
    await club.configure(add_channel=games)
    for person, label, offer in offers:
        await person.tap(label, offer)
        newest = max((*person.dms, *person.sees()), key=lambda seen: seen.id)
        assert f"games are started in <#{games.id}>" in newest
    await club.env.advance_time(5 * MINUTE + 1)
    assert "called off" in timed
    assert await club.store.games.open_in_server(club.guild.id) == []


async def test_a_rematch_in_a_thread_of_an_allowed_channel_needs_no_word_from_discord_about_the_thread(club):
    await club.configure(add_channel=club.channel)
    thread = club.thread()
    await club.challenge(channel=thread)
    await club.ann.resign()
    # As when it is archived.
    club.env.bot.get_guild(club.guild.id)._threads.clear()
    await club.ann.tap("Rematch")
    await club.ben.tap("Accept", club.ben.dms[-1])
    assert await club.store.games.open_for(club.ann.id) == [2]


@pytest.mark.parametrize(
    ("denied", "named"), [("view_channel", "View Channel"), ("send_messages", "Send Messages")]
)
async def test_a_channel_that_is_closed_to_the_bot_cannot_be_added(club, denied, named):
    closed = club.guild.create_text_channel("staff")
    value = discord.Permissions(**{denied: True}).value
    club.env.backend.set_overwrite(closed.id, Overwrite(club.bot_user.id, type=1, allow=0, deny=value))
    await club.env.settle()
    _, answer = await club.configure(add_channel=closed)
    assert f"without the {named} permission" in answer
    assert "Accept" in (await club.ann.command("challenge")).labels


async def test_closing_the_channel_does_not_void_a_game_against_someone_who_takes_no_dms(club):
    keeper = club.moderator(manage_channels=True)
    club.ben.close_dms()
    await club.challenge(keeper, club.ben)
    club.deny(view_channel=True)
    club.refuse("*", f"/channels/{club.channel.id}/*", 403, 50001)
    await keeper.take_turn()
    await club.env.advance_time(HOUR)
    assert "No clock: I can't alert Ben" in keeper.panel
    elsewhere = club.guild.create_text_channel("general")
    hand = await club.ben.tap("Open game 1", await club.ben.command("games", elsewhere))
    assert await club.ben.take_turn(hand)


async def test_the_coach_declines_your_own_throw_in_solitaire(club):
    cards = " ".join((await club.ann.command("solitaire")).cards)
    assert "**throw" not in await club.ann.command("discard", cards=cards, crib="mine")
    assert "**throw" in await club.ben.command("discard", cards=cards, crib="mine")


async def test_resigning_early_says_that_it_is_rated_and_is_so_even_past_the_days_five(club):
    for _ in range(5):
        await stored_win(club, club.ann, club.ben)
    await club.set_up(at(0, 0))
    asked = await club.ann.ask_to_resign()
    assert "Your rating falls" in asked
    await club.ann.tap("Resign", asked)
    assert "The loss is rated" in club.ann.panel
    assert dict(await club.store.database.run("SELECT name, games FROM ratings")) == {"Ann": 6, "Ben": 5}
