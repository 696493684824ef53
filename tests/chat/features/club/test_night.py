import re
from collections import Counter

import pytest

from bot.model.pace import DAY, MINUTE
from tests.events import (
    announced,
    cards_on,
    deal_near_the_end,
    end,
    failing,
    finish_games,
    gather,
    manage,
    season,
    worked_out,
)
from tests.results import stored_win


@pytest.fixture
def near_the_end(monkeypatch):
    deal_near_the_end(monkeypatch)


def told(club, words):
    (seen,) = (seen for seen in club.messages() if words in seen)
    return seen


@pytest.mark.logs_errors
async def test_a_night_of_seven_with_a_drop_out_restarts_and_failed_commits(club, near_the_end):
    people, standings = await gather(club, 7, rounds=3)
    assert "Only the night's host" in await club.ben.tap("Start", standings)
    async with failing(club, "UPDATE OF night ON nights"):
        assert "nothing has changed" in await club.ann.tap("Start", standings)
    await club.restart(clean=False)
    await club.ann.tap("Start", standings)
    byes = []
    for number in (1, 2, 3):
        assert f"round {number} of 3" in standings
        byes += re.findall(r"Bye: (\w+)", standings.text)
        if number == 2:
            await people[-1].tap("Leave", standings)
        async with failing(club, "UPDATE OF night ON nights"):
            await finish_games(club, people)
        assert f"round {number} of 3" in standings
        await club.restart(clean=False)

    games, final = announced(club), club.last
    assert list(cards_on(final).items()) == list(worked_out(games, byes).items())
    met = Counter(frozenset(game[:2]) for game in games)
    assert (len(club.threads), met.total(), max(met.values()), len(set(byes))) == (9, 9, 1, 2)
    assert final.text.count("Grand slam") == sum("/3" in card for card in cards_on(final).values())
    assert not standings.buttons
    points = {name: int(card.partition("/")[0]) for name, card in worked_out(games, byes).items()}
    assert await season(club.ben) == {name: earned for name, earned in points.items() if earned >= 4}


async def test_stuck_tables_absentees_and_late_joiners(club):
    people, standings = await gather(club, 4, rounds=5)
    await club.ann.tap("Start", standings)
    late = club.person("Late")
    assert "from the next round" in await late.tap("Join", standings)
    moderator = club.moderator()
    panel = await manage(moderator, standings, "Settle table 1")
    loser, winner = (
        next(each for each in people if label.startswith(each.user.name)) for label in panel.labels[:2]
    )
    await moderator.tap(panel.labels[0], panel)
    assert "settled this game against you" in loser.panel
    assert not any("resigned" in seen for seen in (loser.panel, winner.panel, *club.messages()))
    assert told(club, "Mo settled").text.endswith(f"club night: {loser.user.name} loses the game.")
    await club.env.advance_time(5 * MINUTE + 1)

    assert "round 2 of 5" in standings
    assert cards_on(standings)[loser.user.name] in ("0/0 -1", "2/1 -1"), "and perhaps a bye"
    assert standings.text.count("`0/0 +0` (dropped)") == 2, "nobody came to table 2, so both lost"
    assert re.search(r"Bye: Late|Late v|v Late", standings.text)
    dropped = told(club, "ran out of time, and are out of the club night. Tap Join to play again")
    absent = [each for each in people if each not in (loser, winner)]
    assert set(dropped.raw.mention_user_ids) == {each.id for each in absent}
    assert "dropped for running out of time" in await absent[1].tap("My card", standings)
    assert "from the next round" in await absent[0].tap("Join", dropped)

    await end(club.ann, standings)
    assert "Final cards" in club.last
    for person in (*people, late):
        if person.dms and "Resign" in person.panel.labels:
            await person.resign()
    await club.env.advance_time(1)
    assert told(club, "Final cards")
    assert "is over" in await late.tap_stale({"custom_id": "crib:night-join:1:0:"}, standings)


async def test_a_game_that_nobody_claims_holds_up_no_round(club):
    _, standings = await gather(club, 2, rounds=3)
    await club.ann.tap("Start", standings)
    await club.ben.take_turn()
    await club.env.advance_time(9 * MINUTE + 1)
    assert "Claim the game" in club.ben.panel.labels
    await club.env.advance_time(2 * MINUTE)
    assert cards_on(club.last) == {"Ben": "2/1 +0", "Ann": "0/0 -1"}


async def test_without_threads_any_number_of_tables_are_compact(club):
    club.deny(create_public_threads=False)
    _, standings = await gather(club, 10, rounds=3)
    await club.ann.tap("Start", standings)
    assert len([seen for seen in club.messages() if "**Deal 1** of game" in seen]) == 5
    assert not club.threads

    moved = await club.ben.command("night")
    assert "round 1 of 3" in moved
    assert not standings.buttons
    club.env.backend.delete_message(club.channel.id, moved.id)
    await club.ben.tap_stale({"custom_id": "crib:night-leave:1:0:"}, standings)
    assert "(left)" in club.last


@pytest.mark.parametrize("place", ["thread", "voice"])
async def test_where_there_can_be_no_threads_no_permission_is_blamed(club, place):
    channel = club.thread() if place == "thread" else club.guild.create_voice_channel("lounge")
    standings = await club.ann.command("night", channel)
    await club.ben.tap("Join", standings)
    await club.ann.tap("Start", standings)
    assert "**Deal 1** of game" in club.messages(channel)[-1]
    assert not any("permission" in seen for seen in club.messages(channel))


async def test_a_thread_that_is_refused_costs_no_other_table_its_own(club):
    people, standings = await gather(club, 6)
    club.env.inject_error("POST", "/channels/*/threads", status=503)
    await club.ann.tap("Start", standings)
    assert [len(person.panel.cards) for person in people] == [6] * 6
    assert (len(club.threads), len([seen for seen in club.messages() if "**Deal 1** of game" in seen])) == (
        2,
        1,
    )
    links = re.findall(r"/(\d+)\)", (await club.ben.tap("Tables", standings)).text)
    assert set(map(int, links)) == {club.channel.id, *(thread.id for thread in club.threads)}


async def test_the_first_bye_is_drawn(club):
    byes = set()
    for _ in range(4):
        _, standings = await gather(club, 3)
        await club.ann.tap("Start", standings)
        byes |= set(re.findall(r"Bye: (\w+)", standings.text))
        await end(club.ann, standings)
    assert len(byes) > 1


async def test_ending_asks_first_and_only_completed_rounds_count(club, near_the_end):
    people, standings = await gather(club, 5, rounds=3)
    await club.ann.tap("Start", standings)
    for most in (None, None, 1):
        await finish_games(club, people, most)
    asked = await manage(club.ann, standings, "End the night")
    assert "can't be undone" in asked
    assert "round 3 of 3" in standings
    await club.ann.tap("End the night", asked)
    assert told(club, "Ann ended the club night early.")
    assert max(int(card.partition("/")[0]) for card in cards_on(club.last).values()) >= 4
    assert "Grand slam" not in club.last
    assert await season(club.ben) == {}


async def test_resigning_in_the_first_deal_earns_nobody_a_slam_or_season_points(club):
    people, standings = await gather(club, 4, rounds=3)
    await club.ann.tap("Start", standings)
    for _ in range(3):
        rival = next(person for person in people if f"against {person.user.name}" in club.ann.panel)
        other = next(person for person in people if person not in (club.ann, rival))
        await rival.resign()
        await other.resign()
        await club.env.advance_time(1)
    assert cards_on(club.last)["Ann"] == "6/3 +0"
    assert "Grand slam" not in club.last
    assert "No season points" in club.last
    assert await season(club.ben) == {}


async def test_three_players_add_nothing_to_the_season(club, near_the_end):
    people, standings = await gather(club, 3, rounds=3)
    await club.ann.tap("Start", standings)
    for _ in range(3):
        await finish_games(club, people)
    assert "fewer than four people played" in club.last
    assert await season(club.ben) == {}


async def test_someone_who_deletes_their_data_is_not_dealt_in_again(club):
    _, standings = await gather(club, 2)
    await club.ann.tap("Start", standings)
    page = await club.ben.command("privacy")
    for label in ("Delete my data", "Delete it all"):
        await club.ben.tap(label, page)
    await club.env.advance_time(1)
    assert await club.store.games.open_for(club.ann.id) == []
    assert "Deleted player" in club.last


@pytest.mark.logs_errors
async def test_a_damaged_table_goes_on_no_card_and_holds_up_no_round(club):
    people, standings = await gather(club, 4, rounds=3)
    await club.ann.tap("Start", standings)
    await club.store.database.run("UPDATE games SET events = '[' WHERE id = 1")
    await club.restart(clean=False)
    playing = (await club.room.table(2)).setup.people
    await next(person for person in people if person.id in playing).resign()
    await club.env.advance_time(1)
    assert "round 2 of 3" in standings
    assert sorted(cards_on(standings).values()) == ["0/0 +0", "0/0 +0", "0/0 -1", "2/1 +0"]


@pytest.mark.logs_errors
async def test_a_night_goes_on_when_its_only_table_is_found_to_be_damaged(club):
    _, standings = await gather(club, 2, rounds=3)
    await club.ann.tap("Start", standings)
    await club.restart()
    await club.store.database.run("UPDATE games SET events = '[' WHERE id = 1")
    await club.env.advance_time(5 * MINUTE + 1)
    assert "round 2 of 3" in standings


async def test_a_night_that_is_never_started_costs_no_request_and_is_called_off_after_two_days(club):
    _, standings = await gather(club, 2)
    edits = len(club.requests("PATCH", "/messages/"))
    await club.restart()
    await club.env.advance_time(2 * DAY - MINUTE)
    assert "Closes <t:" in standings
    assert len(club.requests("PATCH", "/messages/")) == edits
    await club.env.advance_time(MINUTE + 1)
    assert ("was called off" in standings, standings.buttons) == (True, [])
    assert "no events yet" in await club.ann.command("events")


async def test_a_second_rounds_is_heeded_or_explained(club):
    await gather(club, 2, rounds=3)
    assert "7 rounds" in await club.ann.command("night", rounds=7)
    standings = await club.ben.command("night", rounds=4)
    assert "7 rounds" in standings
    assert "because it is hosted by Ann" in club.ben.sees()[-1]
    await club.ann.tap("Start", standings)
    assert "round 1 of 7" in await club.ann.command("night", rounds=9)
    assert "because it has begun" in club.ann.sees()[-1]


async def test_a_host_who_has_gone_can_be_replaced(club):
    _, standings = await gather(club, 3)
    moderator = club.moderator()
    asked = await manage(moderator, standings, "Hand over", "Ben")
    assert "in place of Ann?" in asked
    assert "Ann starts it" in standings
    await moderator.tap("Hand over", asked)
    assert "Ben starts it" in standings
    assert told(club, "Mo made Ben the host").raw.mention_user_ids == [club.ben.id]
    assert "Only the night's host" in await club.ann.tap("Start", standings)
    await manage(moderator, standings, "Hand over", "Host it myself", "Hand over")
    assert told(club, "Mo took over as host")
    assert "Mo starts it" in standings


@pytest.mark.logs_errors
async def test_a_round_whose_deal_cannot_be_saved_is_dealt_later(club):
    _, standings = await gather(club, 2)
    async with failing(club, "INSERT ON games"):
        await club.ann.tap("Start", standings)
    assert club.ben.dms == []
    await club.env.advance_time(MINUTE + 1)
    assert len(club.ben.panel.cards) == 6


async def test_sign_up_says_what_so_small_an_event_cannot_count_for(club):
    _, message = await gather(club, 3)
    assert "With fewer than four players, it can't count for the season." in message
    await club.person("Dan").tap("Join", message)
    assert "can't count" not in message
    assert "can't count for a title." in await club.ann.command("tournament", format="knockout")


@pytest.mark.usefixtures("near_the_end")
async def test_a_name_that_has_changed_since_sign_up_stays_on_the_boards(club):
    await stored_win(club, club.ben, club.ann)
    people, message = await gather(club, 2)
    club.env.backend.edit_member(club.guild.id, club.ben.id, {"nick": "Benedict"})
    await club.ben.command("games")
    await club.env.advance_time(60)
    await club.ann.tap("Start", message)
    await finish_games(club, people)
    assert announced(club)
    assert "Benedict" in await club.cat.command("leaderboard")
