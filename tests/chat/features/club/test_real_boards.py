import csv
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.buttons.club import FinishEvent
from tests.events import (
    announced,
    cards_on,
    deal_near_the_end,
    end,
    finish_games,
    gather,
    manage,
    season,
    worked_out,
)
from tests.real_boards import (
    asked,
    blanks,
    finish,
    host_corrects,
    host_enters,
    latest,
    pairs,
    score_round,
    score_table,
    table_of,
)

MINUTE, HOUR, DAY = 60, 3600, 86400
LONDON = ZoneInfo("Europe/London")
FOUR = ["Ann", "Ben", "Cat", "Dan"]


async def on_boards(club, count=4, command="night", guests="", **options):
    options = {"rounds": 3} | options if command == "night" else options
    people, message = await gather(club, count, command, real_boards=True, **options)
    if guests:
        await club.ann.fill_in("Add guests", message, names=guests)
    await club.ann.tap("Start", message)
    return people, message


def others_table(people, message):
    """One of two members, neither of whom is the host."""
    by_name = {each.user.name: each for each in people[1:]}
    table, pair = next(each for each in pairs(message).items() if set(each[1]) <= by_name.keys())
    return table, pair, *(by_name[name] for name in pair)


def called(people, name):
    return next(each for each in people if each.user.name == name)


async def confirm(people, name):
    return await called(people, name).tap("Confirm", asked(called(people, name)))


def starts(message):
    return int(re.search(r"\*\*Starts\*\* <t:(\d+)", message.text)[1])


async def wait_until(club, when):
    await club.env.advance_time(when - club.env.now().timestamp())


def rows_of(club, seen):
    return list(csv.reader(club.picture(seen).decode("utf-8-sig").splitlines()))


async def play_mixed_night(club, people, message):
    """In each round, the guest's table and one more are on real boards. Gives the cards that are due."""
    by_name, games, byes = {each.user.name: each for each in people}, [], []
    dealt_before, order = len(announced(club)), [*reversed(by_name), "Pat"]
    for _ in range(3):
        paired, (guests_table, _) = pairs(message), table_of("Pat", message)
        byes += re.findall(r"Bye: (\w+)", message.text)
        moved = [table for table in paired if table != guests_table][: 1 if guests_table else 2]
        for table in moved:
            one, other = (by_name[name] for name in paired[table])
            await one.tap("Real board", message)
            assert "is on a real board" in await other.tap("Agree", asked(other, "Agree"))
        assert message.text.count("· real board") == 2
        await finish_games(club, people)
        for table in filter(None, [guests_table, *moved]):
            winner, loser = sorted(paired[table], key=order.index)
            await score_table(club, people, message, table, paired[table], winner, 88 + table)
            games.append((winner, loser, 88 + table))
    dealt = announced(club)[dealt_before:]
    assert (len(games), len(dealt)) == (6, 3)
    return worked_out([*games, *dealt], byes)


async def test_a_night_of_seven_with_a_guest_and_two_real_boards_twice_a_week_apart(club, monkeypatch):
    deal_near_the_end(monkeypatch)
    # The clocks go forward on the Sunday between the two.
    await wait_until(club, datetime(2026, 3, 24, 12, tzinfo=LONDON).timestamp())
    people, message = await gather(club, 6, rounds=3, start="every Tuesday 7pm London")
    assert "Every Tuesday at 19:00, London time." in message
    await club.ann.fill_in("Add guests", await manage(club.ann, message), names="Pat")
    first, due = starts(message), {}
    for week in range(2):
        assert "7 players" in message
        assert "Pat (guest)" in message
        assert datetime.fromtimestamp(starts(message), LONDON).strftime("%a %H:%M") == "Tue 19:00"
        assert starts(message) - first == week * (7 * DAY - HOUR)
        await wait_until(club, starts(message) + 1)
        cards = await play_mixed_night(club, people, message)
        assert "Every score is in" in message
        await (club.env.advance_time(15 * MINUTE + 1) if week else finish(club.ann, message))
        final, message = club.messages()[-2:]
        assert "Final cards" in final
        assert cards_on(final) == cards
        for name, card in cards.items():
            if name != "Pat" and (points := int(card.split("/")[0])) >= 4:
                due[name] = due.get(name, 0) + points
        assert await season(club.ben) == due != {}
        await club.restart()
        for person in people[1:]:
            await person.tap("Join", message)
        assert await club.ann.open_form("Add guests", message) == {"names": "Pat"}
        await club.ann.fill_in("Add guests", message)
    await manage(club.ann, message, "Stop repeating", "Stop repeating")
    await end(club.ann, message)
    assert await club.store.events.active() == []


async def test_a_whole_night_on_real_boards_deals_nothing_and_has_no_clock(club):
    people, message = await on_boards(club, 2, guests="Pat,  Sam and Jo")
    posted = latest(club, "## Round 1 of 3")
    assert len(pairs(posted)) == 2
    assert "**Bye:**" in posted
    await club.env.advance_time(DAY)
    assert "round 1 of 3" in message
    order, games, byes = ["Pat", "Ben", "Ann", "Sam", "Jo"], [], []
    for _ in range(3):
        byes += re.findall(r"Bye: (\w+)", message.text)
        games += await score_round(club, people, message, order)
    await finish(club.ann, message)
    assert cards_on(club.last) == worked_out(games, byes)
    assert "No season points or slams: fewer than four people, not counting guests" in club.last
    assert await club.store.database.run("SELECT * FROM games") == []


async def test_a_score_counts_only_when_the_other_confirms_what_they_were_shown(club):
    people, message = await on_boards(club, 6)
    _, pair, one, other = others_table(people, message)
    refused = await one.fill_in("Enter score", message, first="122", second="90", first_hands="24")
    assert "Nobody can finish on 122" in refused
    answer = await one.fill_in("Try again", refused, first="121")
    assert f"{pair[0]} beat {pair[1]} 121–90 ({pair[0]} held 24)" in answer
    stale = asked(other)
    assert cards_on(message)[pair[0]] == "0/0 +0"
    outsider = next(each for each in people[1:] if each not in (one, other))
    for person in (one, outsider, club.ann):
        assert "waiting for someone else" in await person.tap_stale(stale.buttons[0], message)
    await one.fill_in("Enter score", message, second="80")
    assert "has been changed since" in await other.tap("Confirm", stale)
    await other.fill_in("Change it", asked(other), second="91")
    await club.restart()
    button = asked(one).buttons[0]
    await one.tap("Confirm", asked(one))
    assert "confirmed already" in await one.tap_stale(button, message)
    assert [cards_on(message)[name] for name in pair] == ["2/1 +30", "0/0 -30"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("2x24, 28", "held 24, 24 and 28"),
        ("a 29", "held 29"),
        ("none", "121–40.**"),
        ("25", "can't read “25” as hands"),
        ("3", "can't read “3” as hands"),
        ("9x29", "Hands worth 261 don't fit in a score of 121"),
    ],
)
async def test_big_hands_are_read_as_people_type_them(club, typed, answer):
    _, message = await on_boards(club, 2)
    assert answer in await club.ben.fill_in(
        "Enter score", message, first="121", second="40", first_hands=typed
    )


async def test_one_player_cannot_move_a_dealt_game_to_a_real_board(club):
    _, message = await gather(club, 2, rounds=3)
    await club.ann.tap("Start", message)
    await club.ann.tap_rare("Real board")
    await club.ann.tap("Real board", message)
    assert sum("Agree" in seen.labels for seen in club.ben.dms) == 1
    await club.play(until=lambda: "**Deal 2 " in club.ben.panel)
    assert "only in its first deal" in await club.ben.tap("Agree", asked(club.ben, "Agree"))


async def test_the_host_corrects_a_score_openly_even_after_the_last_game(club):
    people, message = await on_boards(club)
    games = []
    for _ in range(3):
        table, pair, one, _ = others_table(people, message)
        games += await score_round(club, people, message, FOUR)
    assert "Correct a score" not in (await one.tap("Scores", message)).labels
    winner, loser = sorted(pair)
    await host_corrects(club.ann, message, f"Round 3, table {table}", **blanks(pair, loser, 90))
    told = latest(club, "Ann corrected a score")
    assert f"Now: **{loser} beat {winner} 121–90**\nWas: {winner} beat {loser} 121–100" in told
    games[games.index((winner, loser, 100))] = loser, winner, 90
    assert cards_on(message) == worked_out(games)
    form = await club.ann.tap("Correct a score", await club.ann.tap("Scores", message))
    await finish(club.ann, message)
    assert cards_on(latest(club, "Final cards")) == worked_out(games)
    assert "is over" in await club.ann.tap("Round 1, table 1", form)
    history = await club.ann.tap("History", await club.ann.command("stats", versus=club.ben))
    assert "**Real board: won** 121–100" in history
    assert await club.store.database.run("SELECT * FROM ratings") == []


async def test_a_host_corrects_their_own_game_only_against_themselves_or_with_consent(club):
    people, message = await on_boards(club, 2)
    await score_round(club, people, message, ["Ben", "Ann"])
    pair = next(iter(pairs(latest(club, "Round 1 of")).values()))
    await host_corrects(club.ann, message, "Round 1, table 1", **blanks(pair, "Ben", 95))
    assert cards_on(message)["Ann"] == "0/0 -26"
    await host_corrects(club.ann, message, "Round 1, table 1", **blanks(pair, "Ben", 96))
    assert cards_on(message)["Ann"] == "0/0 -26"
    assert "Ann asks to correct it" in asked(club.ben)
    await club.ben.tap("Confirm", asked(club.ben))
    assert cards_on(message)["Ann"] == "0/0 -25"
    assert (await manage(club.ann, message, "Settle table 1")).labels == ["Ann loses", "Back to Manage"]


async def test_a_hosts_win_over_a_guest_waits_for_someone_else(club):
    people, message = await on_boards(club, 2, guests="Pat, Sam")
    while "Ben" in (pair := table_of("Ann", message)[1]):
        await score_round(club, people, message, ["Ben", "Ann", "Pat", "Sam"])
    before = cards_on(message)["Ann"]
    await host_enters(club.ann, message, table_of("Ann", message)[0], **blanks(pair, "Ann"))
    question = latest(club, "Is that right?")
    assert "waiting for someone else" in await club.ann.tap("Confirm", question)
    assert "waiting for someone else" in await club.cat.tap("Confirm", question)
    assert cards_on(message)["Ann"] == before
    await club.ben.tap("Confirm", question)
    assert cards_on(message)["Ann"] != before


async def test_a_host_alone_with_guests_can_run_a_knockout_and_takes_no_title(club):
    people, message = await on_boards(club, 1, "tournament", guests="Pat, Sam, Jo", format="knockout")
    for _ in range(2):
        await score_round(club, people, message, ["Ann", "Pat", "Sam", "Jo"])
    await finish(club.ann, message)
    assert "Ann wins the knockout" in club.last
    assert "No title goes with it" in club.last
    assert await club.store.events.titles(club.ann.id) == []


@pytest.mark.parametrize("confirming", [False, True])
async def test_scores_that_the_host_types_give_season_points_only_once_their_players_confirm(
    club, confirming
):
    people, message = await gather(club, 5, rounds=3, real_boards=True)
    await club.ann.tap("Leave", message)
    await club.ann.tap("Start", message)
    for _ in range(3):
        for table, pair in pairs(message).items():
            await host_enters(club.ann, message, table, **blanks(pair, min(pair), 60))
        for person in people[1:] if confirming else ():
            await person.tap("Confirm", asked(person))
    await finish(club.ann, message)
    assert cards_on(club.last)["Ben"] == "9/3 +183"
    assert await season(club.ben) == ({"Ben": 9, "Cat": 6} if confirming else {})
    rivalry = await club.store.rivalries.between(club.cat.id, club.ben.id)
    assert (rivalry.losses, rivalry.skunks_taken) == (confirming, confirming)


async def test_real_boards_give_one_season_card_and_one_title_a_day(club):
    people = [club.ann, club.ben, club.cat, club.person("Dan")]

    async def hold(command, rounds, /, **options):
        message = await club.ann.command(command, real_boards=True, **options)
        for person in people[1:]:
            await person.tap("Join", message)
        await club.ann.tap("Start", message)
        for _ in range(rounds):
            await score_round(club, people, message, FOUR)
        await finish(club.ann, message)
        return club.last

    for wait, total in ((0, 1), (HOUR, 1), (20 * HOUR, 2)):
        await club.env.advance_time(wait)
        night, knockout = await hold("night", 3, rounds=3), await hold("tournament", 2, format="knockout")
        assert ("No season points for Ann and Ben" in night) == ("No title" in knockout) == (wait == HOUR)
        assert await season(club.ann) == {"Ann": 6 * total, "Ben": 4 * total}
        assert len(await club.store.events.titles(club.ann.id)) == total


async def test_a_correction_redraws_a_bracket_until_a_later_game_has_a_score(club):
    people, message = await on_boards(club, 4, "tournament", format="knockout")
    semi_finals = pairs(latest(club, "## Semi-finals"))
    table, pair = next(each for each in semi_finals.items() if "Ann" not in each[1])
    await score_round(club, people, message, FOUR)
    winner, loser = sorted(pair)
    await host_corrects(club.ann, message, f"Semi-finals, table {table}", **blanks(pair, loser))
    await confirm(people, winner)
    (final,) = pairs(latest(club, "## Final")).values()
    assert set(final) == {"Ann", loser}
    await host_enters(club.ann, message, 1, **blanks(final, "Ann"))
    refused = await host_corrects(club.ann, message, f"Semi-finals, table {table}", **blanks(pair, winner))
    assert "A later game has begun" in refused
    await club.ann.fill_in("Try again", refused, **blanks(pair, loser, 70))
    await confirm(people, winner)
    assert f"{loser} beat {winner} 121–70" in latest(club, "corrected a score")


async def test_leaving_gives_a_walkover_but_dodges_no_score_that_is_in(club):
    people, message = await on_boards(club, 6)
    _, pair, one, other = others_table(people, message)
    await one.fill_in("Enter score", message, first="121", second="50")
    await other.tap("Leave", await other.tap("Leave", message))
    await host_enters(club.ann, message, table_of(pair[0], message)[0])
    assert cards_on(message)[pair[0]] == "3/1 +71"
    leaver = next(each for each in people[1:] if each.user.name in table_of("Ann", message)[1])
    await leaver.tap("Leave", await leaver.tap("Leave", message))
    assert cards_on(message)["Ann"] == "2/1 +0"


async def test_a_guest_needs_a_name_of_their_own_and_can_go_and_come_back(club):
    _, message = await on_boards(club, 2, guests="=SUM(A1), @everyone, Pat")
    assert "@everyone" not in message.text
    for names, why in (
        ("Jo, pat", "two players called"),
        ("ben", "two players"),
        ("You", "can't call"),
        (",", "Type each"),
    ):
        assert why in await club.ann.fill_in("Add guests", await manage(club.ann, message), names=names)
    assert (await manage(club.ann, message, "Hand over")).labels == ["Ben", "Back to Manage"]
    await manage(club.moderator(), message, "Remove a player", "Pat", "Remove")
    await club.ann.fill_in("Add guests", await manage(club.ann, message), names="Pat")
    assert message.text.count("(guest)") == 3
    assert "(left)" not in message
    await end(club.ann, message)
    assert "'=SUM(A1)" in [row[1] for row in rows_of(club, await club.ben.tap("Export CSV", club.last))]


async def test_a_forgotten_night_ends_by_itself_and_an_empty_weekly_one_stops(club):
    await on_boards(club)
    await club.env.advance_time(2 * DAY + 1)
    assert latest(club, "scores had stopped coming in")
    await club.ann.command("night", start="Fridays 8pm ET")
    for _ in range(5):
        await club.env.advance_time(7 * DAY)
    assert sum("it needs two players" in seen for seen in club.messages()) == 4
    assert latest(club, "will not come round again")
    assert await club.store.events.active() == []


async def test_the_season_lists_its_big_hands_and_exports_as_text(club):
    odd = club.person("1e5")
    people, message = await gather(club, 3, rounds=3, real_boards=True)
    await odd.tap("Join", message)
    await club.ann.tap("Start", message)
    people, order = [*people, odd], ["1e5", "Ann", "Ben", "Cat"]
    for hands in ("29", "24, 24", ""):
        for table, pair in pairs(message).items():
            held = {("first_hands", "second_hands")[pair.index("Cat")]: hands} if "Cat" in pair else {}
            await score_table(club, people, message, table, pair, min(pair, key=order.index), **held)
    await finish(club.ann, message)
    board = await club.ben.tap("Season", club.last)
    assert rows_of(club, await club.ben.tap("Export CSV", board)) == [
        ["place", "player", "points", "events", "hands_of_24", "hands_of_28", "hands_of_29"],
        ["1", "'1e5", "6", "1", "0", "0", "0"],
        ["2", "Ann", "4", "1", "0", "0", "0"],
        ["", "Cat", "0", "0", "2", "0", "1"],
    ]
    listed = await club.ben.tap("Big hands", board)
    assert re.findall(r"\*\*(\d+)\*\* · (\w+)", listed.text) == [("29", "Cat"), ("24", "Cat"), ("24", "Cat")]
    (part,) = await club.store.events.export(club.cat.id)
    assert [game["big_hands"] for game in part["games"]] == [(29,), (24, 24), ()]
    await club.cat.tap(
        "Delete it all", await club.cat.tap("Delete my data", await club.cat.command("privacy"))
    )
    assert "Nobody has held one yet" in await club.ben.tap("Big hands", await club.ben.tap("Back", listed))


async def test_a_big_hand_in_a_dealt_game_goes_on_the_seasons_list(club, monkeypatch):
    deal_near_the_end(monkeypatch)
    people, message = await gather(club, 4, rounds=3)
    await club.ann.tap("Start", message)
    await finish_games(club, people)
    await club.store.database.run(
        "UPDATE results SET hands = ? WHERE user_id = ?", [bytes([8, 28, 20]), club.ben.id]
    )
    for _ in range(2):
        await finish_games(club, people)
    listed = await club.ann.tap("Big hands", await club.ann.tap("Season", club.last))
    assert re.findall(r"\*\*(\d+)\*\* · (\w+)", listed.text) == [("28", "Ben")]
    assert "real board" not in listed


@pytest.mark.parametrize(("days_early", "weeks_later"), [(5, 0), (1, 1)])
async def test_a_weekly_night_begun_long_before_its_time_is_an_extra_one(club, days_early, weeks_later):
    _, message = await gather(club, 2, start="every Wednesday 7pm UTC", real_boards=True)
    await wait_until(club, (usual := starts(message)) - days_early * DAY)
    await club.ann.tap("Start", await club.ann.tap("Start", message))
    await end(club.ann, message)
    assert starts(club.last) == usual + weeks_later * 7 * DAY


async def test_a_table_does_not_wait_for_a_deleted_player_and_no_guest_inherits_the_night(club):
    _, message = await on_boards(club, 1, guests="Pat")
    await club.ben.tap("Join", message)
    await host_enters(club.ann, message, 1, **blanks(table_of("Ann", message)[1], "Ann"))
    page = await club.ann.command("privacy")
    await club.ann.tap("Delete it all", await club.ann.tap("Delete my data", page))
    assert "Hosted by Ben" in message
    assert set(pairs(message)[1]) == {"Ben", "Pat"}


@pytest.mark.parametrize("twice", [False, True])
@pytest.mark.parametrize("disputing", [False, True])
async def test_a_friend_cannot_correct_a_confirmed_loss_into_a_slam(club, disputing, twice):
    people, message = await on_boards(club)
    for _ in range(2):
        await score_round(club, people, message, FOUR)
    (table, pair), (_, _, friend, _) = table_of("Ann", message), others_table(people, message)
    victim = called(people, max(pair))
    await score_round(club, people, message, [max(pair), *FOUR])
    await manage(club.ann, message, "Hand over", friend.user.name, "Hand over")
    for losing in (59, 60) if twice else (60,):
        await host_corrects(friend, message, f"Round 3, table {table}", **blanks(pair, "Ann", losing))
    assert cards_on(message)["Ann"] == "7/3 +103"
    if disputing:
        question = asked(victim, "Dispute")
        assert "not your game" in await friend.tap_stale(question.buttons[1], message)
        await victim.tap("Dispute", question)
        assert cards_on(message)["Ann"] == "6/3 +42"
    await friend.tap("Finish", await friend.tap("Finish", message))
    assert "With every score confirmed, Ann would have more season points and a grand slam." in club.last
    assert "Grand slam" not in club.last
    assert (await season(club.ann))["Ann"] == 6


async def test_another_player_vouches_for_the_hosts_score_when_her_opponent_is_silent(club):
    people, message = await on_boards(club)
    (table, pair), (others, their_pair, one, _) = table_of("Ann", message), others_table(people, message)
    assert "another player vouches" in await host_enters(club.ann, message, table, **blanks(pair, "Ann"))
    await score_table(club, people, message, others, their_pair, their_pair[0])
    assert "another player can vouch" in await manage(club.ann, message, f"Settle table {table}")
    button = asked(called(people, max(pair))).buttons[0]
    for person in (club.ann, club.person("Zed")):
        assert "waiting for someone else" in await person.tap_stale(button, message)
    await one.tap(f"Vouch for table {table}", await one.tap("Enter score", message))
    assert "round 2 of 3" in message
    assert cards_on(message)["Ann"] == "2/1 +21"
    assert "counts unless you dispute it" in asked(called(people, max(pair)), "Dispute")


async def ben_skunks_silent_losers(club):
    """He enters each score, and the host enters it too. Only she concedes."""
    people, message = await on_boards(club)
    for _ in range(3):
        for table, pair in pairs(message).items():
            if "Ben" in pair and "Ann" not in pair:
                await club.ben.fill_in("Enter score", message, **blanks(pair, "Ben", 90))
                await host_enters(club.ann, message, table, **blanks(pair, "Ben", 90))
            elif "Ben" in pair:
                await score_table(club, people, message, table, pair, "Ben", 90)
            else:
                await host_enters(club.ann, message, table, **blanks(pair, min(pair), 90))
                for name in sorted({*pair} - {"Ann"}):
                    await confirm(people, name)
    return message


async def test_a_silent_loser_costs_the_winner_nothing_but_has_time_to_dispute(club):
    message = await ben_skunks_silent_losers(club)
    warning = await club.ann.tap("Finish", message)
    assert "not confirmed by Cat and Dan.\nNobody loses out" in warning
    assert "may still dispute it" in warning
    assert warning.labels == ["Scores"]
    finish_anyway = {"custom_id": FinishEvent(1).custom_id}
    assert "may still dispute it" in await club.ann.tap_stale(finish_anyway, warning)
    await club.env.advance_time(15 * MINUTE + 1)
    assert cards_on(club.last)["Ben"] == "9/3 +93"
    assert "Grand slam" in club.last
    assert (await season(club.ben))["Ben"] == 9
    assert (await club.store.rivalries.between(club.cat.id, club.ben.id)).losses == 0


async def test_finish_tells_of_no_wait_once_a_silent_losers_time_is_up(club):
    people, message = await on_boards(club)
    table, pair, winner, loser = others_table(people, message)
    await host_enters(club.ann, message, table, **blanks(pair, pair[0]))
    assert "once its winner confirms it, unless it is disputed" in asked(loser)
    assert "121–100, unconfirmed · `2/1 +21`" in await winner.tap("My card", message)
    await confirm(people, pair[0])
    await club.env.advance_time(HOUR)
    await score_table(club, people, message, *table_of("Ann", message), "Ann")
    for _ in range(2):
        for table, pair in sorted(pairs(message).items(), key=lambda each: "Ann" not in each[1]):
            await host_enters(club.ann, message, table, **blanks(pair, min(pair)))
            # The loser first, or their time to dispute would begin afresh.
            for name in sorted({*pair} - {"Ann"}, reverse=True):
                await confirm(people, name)
    question = await club.ann.tap("Finish", message)
    assert question.text.endswith("Nobody loses out by that.")
    assert "It is over" in await club.ann.tap("Finish", question)


async def test_a_disputed_win_is_a_bye_that_spoils_no_slam_and_the_final_post_says_whose(club):
    message = await ben_skunks_silent_losers(club)
    await club.cat.tap("Dispute", asked(club.cat, "Dispute"))
    game = re.search(r"round \d, table \d", latest(club, "Cat disputes a score").text)[0]
    (pair,) = (each for post in club.messages() for each in pairs(post).values() if {*each} == {"Ben", "Cat"})
    await host_corrects(club.ann, message, game.capitalize(), **blanks(pair, "Ben", 89))
    await club.env.advance_time(15 * MINUTE + 1)
    assert cards_on(club.last)["Ben"] == "8/3 +62"
    assert "Grand slam" in club.last
    assert "disputed by Cat, which makes that win a bye." in club.last
    assert "With every score confirmed, Ben would have more season points." in club.last
    assert "a grand slam." not in club.last


async def test_a_player_whose_own_score_is_overruled_is_not_taken_for_silent(club):
    people, message = await on_boards(club)
    table, pair, one, _ = others_table(people, message)
    await one.fill_in("Enter score", message, **blanks(pair, pair[0]))
    await host_enters(club.ann, message, table, **blanks(pair, pair[1], 60))
    assert f"disputed by {pair[0]}" in await confirm(people, pair[1])
    assert "· 60–121, disputed" in message
    assert cards_on(message)[pair[1]] == "2/1 +0"


async def test_a_winners_dispute_makes_a_bye_too_until_the_score_is_corrected(club):
    people, message = await on_boards(club)
    table, pair, winner, _ = others_table(people, message)
    await host_enters(club.ann, message, table, **blanks(pair, pair[0], 80))
    assert f"disputed by {pair[0]}" in await winner.tap("Dispute", asked(winner, "Dispute"))
    assert cards_on(message)[pair[0]] == "2/1 +0"
    await host_corrects(club.ann, message, f"Round 1, table {table}", **blanks(pair, pair[0], 70))
    assert cards_on(message)[pair[0]] == "3/1 +51"


async def test_a_host_and_a_friend_alone_get_nothing_from_silent_members(club):
    people, message = await on_boards(club)
    for _ in range(3):
        for table, pair in sorted(pairs(message).items(), key=lambda each: "Ann" in each[1]):
            if {*pair} == {"Ann", "Ben"}:
                await score_table(club, people, message, table, pair, "Ben")
                continue
            await host_enters(club.ann, message, table, **blanks(pair, min(pair)))
            if "Ann" in pair:
                await club.ben.tap(f"Vouch for table {table}", await club.ben.tap("Enter score", message))
            elif "Ben" in pair:
                await confirm(people, "Ben")
    await club.env.advance_time(15 * MINUTE + 1)
    assert "No season points or slams" in club.last
    assert await season(club.ben) == {}


async def test_leaving_a_real_board_night_between_games_asks_first_and_says_how_to_return(club):
    people, message = await on_boards(club)
    table, pair, one, _ = others_table(people, message)
    await score_table(club, people, message, table, pair, pair[0])
    question = await one.tap("Leave", message)
    assert "(left)" not in message
    assert "You lose" not in question
    farewell = await one.tap("Leave", question)
    assert farewell.text == "You have left. To come back, tap Join before the last round begins."
    assert "real-board scores confirmed" in await one.command("leaderboard", board="season")
