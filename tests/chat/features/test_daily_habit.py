"""Earlier days' tables, and reminders. The simulator's clock starts at midnight UTC on 1 January 2026."""

import json
import re

import pytest

from bot.model.daily import MOST_IGNORED
from bot.model.pace import DAY, HOUR, MINUTE
from tests.chat.features.test_daily import resign_daily, resign_past_half_way
from tests.listener import check_spoken, choose_words_only
from tests.play.account.test_deletion import delete
from tests.play.account.test_export import exported

pytestmark = pytest.mark.usefixtures("expert")


async def play_two_deals(club, person, channel=None):
    await person.command("daily", channel)
    await club.play(person, until=lambda: "Deal 3" in person.panel)
    await person.resign()
    await club.env.advance_time(1)


def reminders(person):
    return [seen for seen in person.dms if "is waiting for you" in seen]


async def ask_for_reminders(club, person, at, play=resign_daily):
    """So many seconds into the first day, once they have played it."""
    await club.env.advance_time(at)
    await play(club, person)
    return await person.tap("Remind me daily", club.last)


async def test_yesterdays_table_is_final_and_its_best_game_open_only_once_the_cards_are(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    await resign_daily(club, ben)
    await play_two_deals(club, ann)
    result = club.last
    assert "Nobody has a ranked game" in await cat.tap("Yesterday's table", result)
    today = {"custom_id": "crib:daily-best:739617:0:open"}
    assert "out of date" in await cat.tap_stale(today, result)

    await club.env.advance_time(DAY)
    table = await cat.tap("Yesterday's table", result)
    assert "The daily of 1 January\nProvisional table" in table
    assert "Replay the best game" not in table.labels
    assert "not open yet" in await cat.tap_stale(today, table)

    await club.env.advance_time(3 * HOUR)
    table = await ben.tap("Yesterday's table", await ben.command("leaderboard", board="daily"))
    assert table.private
    assert re.search(
        r"Final table, in this server\n\*\*1.\*\* Ann · lost by .*\n"
        r"\*\*2.\*\* Ben · lost by \*\*121\*\* ← you\nOverall, 2 players.*You came \*\*2nd",
        table.text,
    )
    replay = await ben.tap("Replay the best game", table)
    assert "The best daily of 1 January, deal 1 of 3" in replay
    assert "Ann" in replay
    await ben.tap("Next deal", replay)
    assert "deal 2 of 3" in replay
    await ben.tap("Day before", table)
    assert "31 December" in table
    await ben.tap("Day after", table)
    assert "1 January" in table


async def test_only_this_servers_players_are_named_and_the_deleted_are_gone(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    await play_two_deals(club, ann, ann.user.dm_channel)
    for person in (ben, cat):
        await resign_daily(club, person)
    await club.env.advance_time(DAY + 3 * HOUR)
    await choose_words_only(ben)
    table = await ben.tap("Yesterday's table", club.last)
    assert re.findall(r"\*\*(\d).\*\* (\w+)", table.text) == [("1", "Ben"), ("1", "Cat")]
    replay = await ben.tap("Replay the best game", table)
    check_spoken(table)
    assert "The leader" in replay
    assert "Ann" not in table.text + replay.text
    alone = await ann.tap("Yesterday's table", ann.panel)
    assert re.findall(r"\*\*(\d).\*\* ([\w ]+) ·", alone.text) == [("1", "Ann"), *[("2", "A player")] * 2]
    by_dm = await cat.tap("Yesterday's table", cat.panel)
    assert "in the server where you played\n**1.** Ben" in by_dm
    await delete(ann)
    assert "2 players finished, and the best lost by **121**" in await ben.tap("Yesterday's table", club.last)


async def test_one_reminder_a_day_comes_when_they_asked_unless_they_have_played(club):
    ann = club.ann
    answer = await ask_for_reminders(club, ann, at=9 * HOUR, play=resign_past_half_way)
    assert f"<t:{round(club.env.now().timestamp() + DAY)}:t>" in answer
    await choose_words_only(ann)
    await club.env.advance_time(DAY - MINUTE)
    assert reminders(ann) == []
    await club.env.advance_time(2 * MINUTE)
    (first,) = reminders(ann)
    assert "The daily of 2 January is waiting for you. Your streak is 1 day." in first
    assert first.buttons[0]["url"].endswith(str(club.channel.id))
    check_spoken(first)
    for clean in (False, True):
        await club.restart(clean=clean, down_for=20 * MINUTE)
    await club.env.advance_time(20 * HOUR)
    await ann.command("daily")
    await club.env.advance_time(6 * HOUR)
    assert len(reminders(ann)) == 1
    await club.env.advance_time(DAY)
    assert "4 January" in reminders(ann)[1]
    assert "won't remind you" in await ann.tap("Stop reminders", first)
    await club.env.advance_time(2 * DAY)
    assert len(reminders(ann)) == 2


@pytest.mark.parametrize("plays_again", [False, True])
async def test_they_stop_after_a_week_of_being_ignored(club, plays_again):
    ann = club.ann
    await ask_for_reminders(club, ann, at=9 * HOUR)
    await club.env.advance_time(MOST_IGNORED * DAY + HOUR)
    assert ["last reminder" in each for each in reminders(ann)] == [False] * 6 + [True]
    if plays_again:
        await ann.tap("Play it here", reminders(ann)[-1])
    await club.env.advance_time(2 * DAY)
    assert len(reminders(ann)) == (9 if plays_again else 7)
    assert len(json.loads(await exported(ann))["reminders"]) == plays_again


@pytest.mark.parametrize(("late_by", "sent"), [(HOUR, 1), (4 * HOUR, 0), (3 * DAY + HOUR, 1)])
async def test_after_an_outage_at_most_one_comes_and_only_near_its_time(club, late_by, sent):
    await ask_for_reminders(club, club.ann, at=9 * HOUR)
    await club.restart(down_for=DAY + late_by)
    await club.env.advance_time(MINUTE)
    assert len(reminders(club.ann)) == sent
    await club.env.advance_time(DAY)
    assert len(reminders(club.ann)) == sent + 1


async def test_one_asked_for_just_before_midnight_leaves_time_to_play(club):
    await ask_for_reminders(club, club.ann, at=DAY - 5 * MINUTE)
    await club.env.advance_time(23 * HOUR + 6 * MINUTE)
    assert "2 January" in reminders(club.ann)[0]


@pytest.mark.usefixtures("slow_retries")
async def test_one_that_discord_fails_is_tried_again(club):
    ann = club.ann
    await ask_for_reminders(club, ann, at=9 * HOUR)
    club.refuse("POST", f"/channels/{ann.user.dm_channel.id}/messages", 503)
    await club.env.advance_time(DAY + 1)
    assert reminders(ann) == []
    club.relent()
    await club.env.advance_time(5 * MINUTE)
    assert len(reminders(ann)) == 1


async def test_someone_who_takes_no_dms_is_told_so_and_a_deletion_stops_them(club):
    ann, ben = club.ann, club.ben
    await ask_for_reminders(club, ann, at=HOUR)
    assert "Stop reminders" in (await ann.command("daily")).labels
    ben.close_dms()
    assert "I can't send you one" in await ben.tap("Remind me daily", club.last)
    await delete(ann)
    assert await club.store.database.run("SELECT 1 FROM reminders") == []
