import re
from collections import Counter, defaultdict

import pytest
from simcord.builders import ChannelHandle

from bot.model.pace import DAY, MINUTE


async def gather(club, count, rounds=3):
    people = [club.ann, club.ben, club.cat, *(club.person(name) for name in ("Dan", "Eve", "Fay", "Gus"))][
        :count
    ]
    standings = await club.ann.command("night", rounds=rounds)
    for person in people[1:]:
        await person.tap("Join", standings)
    return people, standings


def cards_on(seen):
    return dict(re.findall(r"\*\* (\w+) `(.+?)`", seen.text))


async def test_a_night_of_seven_with_a_drop_out_and_a_restart(club):
    people, standings = await gather(club, 7)
    gus = people[-1]
    assert "Only the night's host" in await club.ben.tap("Start", standings)
    await club.ann.tap("Start", standings)
    byes = []
    for number in (1, 2, 3):
        assert f"round {number} of 3" in standings
        byes += re.findall(r"Bye: (\w+)", standings.text)
        if number == 2:
            await gus.tap("Leave", standings)
            await club.restart(clean=False)
        # The last result of a round then waits for a restart, as if the bot had crashed just after it.
        club.room.stop_clocks()
        await club.play(*(person for person in people if person.dms))
        await club.restart(clean=False)
        await club.env.advance_time(1)

    # Worked out again from nothing but the results that were announced in the threads.
    points, wins, spread, met = Counter(), Counter(), defaultdict(int), Counter()
    threads = club.channel.threads
    for thread in threads:
        for seen in club.messages(ChannelHandle(club.env, club.guild, club.env.backend.channels[thread.id])):
            if line_up := re.match(r"### (\w+) v (\w+)", seen.text):
                pair = set(line_up.groups())
                met[frozenset(pair)] += 1
            elif result := re.search(r"(\w+) wins, 121–(\d+)", seen.text):
                winner, score = result[1], int(result[2])
                points[winner] += 3 if score <= 90 else 2
                wins[winner] += 1
                spread[winner] += 121 - score
                spread[(pair - {winner}).pop()] -= 121 - score
    for name in byes:
        points[name] += 2
        wins[name] += 1
    names = sorted(
        (person.user.name for person in people),
        key=lambda name: (points[name], wins[name], spread[name]),
        reverse=True,
    )

    final = club.last
    assert list(cards_on(final).items()) == [
        (name, f"{points[name]}/{wins[name]} {spread[name]:+}") for name in names
    ]
    assert (len(threads), met.total(), max(met.values()), len(set(byes))) == (3, 9, 1, 2)
    assert final.text.count("Grand slam") == sum(won == 3 for won in wins.values())
    assert not standings.buttons
    season = await club.ben.command("leaderboard", board="season")
    qualified = {name: str(earned) for name, earned in points.items() if earned >= 4}
    assert dict(re.findall(r"\*\* (\w+) · \*\*(\d+)", season.text)) == qualified

    assert "Start a new season" not in season.labels
    season = await (moderator := club.moderator()).command("leaderboard", board="season")
    for _ in range(2):
        await moderator.tap("Start a new season", season)
    assert "season 2\nNobody is on it yet" in season


async def test_stuck_tables_absentees_and_late_joiners(club):
    people, standings = await gather(club, 4, rounds=5)
    ann = club.ann
    await ann.tap("Start", standings)
    late = club.person("Late")
    assert "from the next round" in await late.tap("Join", standings)
    moderator = club.moderator()
    panel = await moderator.tap("Manage", standings)
    await moderator.tap("Settle table 1", panel)
    loser = panel.labels[0].split()[0]
    await moderator.tap(panel.labels[0], panel)
    await club.env.advance_time(5 * MINUTE + 1)

    assert "round 2 of 5" in standings
    assert cards_on(standings)[loser].endswith(" -1")
    assert standings.text.count("`0/0 +0` (left)") == 2, "nobody came to table 2, so both lost"
    assert re.search(r"Bye: Late|Late v|v Late", standings.text)
    await ann.tap("End the night", await ann.tap("Manage", standings))
    assert "Final cards" in club.last
    for person in (*people, late):
        if person.dms and "Resign" in person.panel.labels:
            await person.resign()
    await club.env.advance_time(1)
    assert len([seen for seen in club.messages() if "Final cards" in seen]) == 1
    assert "is over" in await late.tap_stale({"custom_id": "crib:night-join:1:0:"}, standings)


async def test_without_threads_there_is_a_stated_cap(club):
    club.deny(create_public_threads=False)
    _, standings = await gather(club, 7)
    assert "Create Public Threads permission, I can run 4 tables" in standings
    answers = [await club.person(f"Extra{number}").tap("Join", standings) for number in range(3)]
    assert "full, at 9" in answers[-1]
    await club.ann.tap("Start", standings)
    assert len([seen for seen in club.messages() if "My hand" in seen.labels]) == 4

    moved = await club.ben.command("night")
    assert "round 1 of 3" in moved
    assert not standings.buttons
    club.env.backend.delete_message(club.channel.id, moved.id)
    await club.ben.tap_stale({"custom_id": "crib:night-leave:1:0:"}, standings)
    assert "(left)" in club.last


async def test_a_night_ended_in_mid_round_judges_each_card_on_its_own_games(club):
    people, standings = await gather(club, 4, rounds=5)
    await club.ann.tap("Start", standings)
    for number in range(4):
        rival = next(person for person in people if f"against {person.user.name}" in club.ann.panel)
        await rival.resign()
        if number < 3:
            await next(person for person in people if person not in (club.ann, rival)).resign()
        await club.env.advance_time(1)
    await club.ann.tap("End the night", await club.ann.tap("Manage", standings))
    assert re.findall(r"(\w+) `.*` 🏆", club.last.text) == ["Ann"]
    assert cards_on(club.last)["Ann"] == "8/4 +4"

    await club.ben.command("night")
    assert "Start a new season" not in (await club.ben.command("leaderboard", board="season")).labels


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
    people, standings = await gather(club, 4)
    await club.ann.tap("Start", standings)
    await club.store.database.run("UPDATE games SET events = '[' WHERE id = 1")
    await club.restart(clean=False)
    playing = (await club.room.table(2)).setup.people
    await next(person for person in people if person.id in playing).resign()
    await club.env.advance_time(1)
    assert "round 2 of 3" in standings
    assert sorted(cards_on(standings).values()) == ["0/0 +0", "0/0 +0", "0/0 -1", "2/1 +1"]


async def test_a_night_that_is_never_started_is_called_off_after_two_days(club):
    _, standings = await gather(club, 2)
    await club.restart()
    await club.env.advance_time(2 * DAY - MINUTE)
    assert "Closes <t:" in standings
    await club.env.advance_time(MINUTE + 1)
    assert ("was called off" in standings, standings.buttons) == (True, [])


@pytest.mark.logs_errors
async def test_a_round_whose_deal_cannot_be_saved_is_dealt_later(club):
    _, standings = await gather(club, 2)
    run = club.store.database.run
    await run("CREATE TRIGGER no BEFORE INSERT ON games BEGIN SELECT raise(ABORT, 'no'); END")
    await club.ann.tap("Start", standings)
    await run("DROP TRIGGER no")
    assert club.ben.dms == []
    await club.env.advance_time(MINUTE + 1)
    assert len(club.ben.panel.cards) == 6
