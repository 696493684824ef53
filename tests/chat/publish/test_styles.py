"""How much of a game its channel sees."""

import re

import pytest

from bot.model.pace import MINUTE
from engine.computer import Level
from tests.positions import ANN_TO_LEAD


def pings(messages):
    return [seen for seen in messages if seen.raw.ping_user_ids and "challenges" not in seen]


async def test_thread_leaves_one_message_that_shows_the_score_and_becomes_the_result(club):
    await club.configure(style="thread")
    await club.challenge()
    (summary,), (thread,) = club.messages(), club.threads
    assert (thread.id, thread.name) == (summary.id, "Cribbage 1: Ann v Ben")
    await club.play(until=lambda: "Deal 3" in club.ann.panel)
    assert re.search(r"Deal 3 · 🔴 Ann \*\*[1-9]", summary.text)
    await club.restart(clean=False)
    await club.play()
    assert [seen.id for seen in club.messages()] == [summary.id]
    assert "wins, 121–" in summary
    assert {"Rematch", "Table"} <= set(summary.labels)
    deals = len((await club.store.games.load(1)).game.state.deals)
    opening, *table, result = club.messages(thread)
    assert "deals first" in opening
    assert len([seen for seen in table if "crib\n" in seen.text[:40]]) == deals
    assert "wins, 121–" in result


async def test_compact_keeps_one_message_current_and_then_posts_the_result(club):
    await club.configure(style="compact")
    await club.ann.command("vs-bot")
    (table,) = club.messages()
    await club.play(club.ann, until=lambda: "Deal 2" in table)
    assert re.search(r"> \*\*Ann's hand: \d+", table.text)
    await club.play(club.ann, until=lambda: "Ann: " in table.text.partition("Deal 2")[2])
    assert "Last deal: Ann's hand" in table
    await club.restart()
    await club.play(club.ann)
    assert [bool(seen.raw.attachments) for seen in club.messages()] == [False, True]
    assert (table.labels, "wins, 121–" in club.last) == (["Show me"], True)


@pytest.mark.parametrize("style", ["thread", "compact"])
async def test_hands_and_alerts_work_in_the_channel_and_leave_no_clutter(club, style):
    await club.configure(style=style)
    ann, ben = club.ann, club.ben
    for person in (ann, ben):
        person.close_dms()
    await club.challenge(pace="relaxed")
    place, alerts = (club.threads or [club.channel])[0], set()
    for _ in range(14):
        await club.env.advance_time(20 * MINUTE)
        for person in (ann, ben):
            panel = await person.tap("My hand", club.messages()[0])
            if await person.take_turn(panel):
                break
        alerts |= {seen.id for seen in pings(club.messages(place))}
        assert len(club.messages()) <= 3
    assert len(alerts) >= 5
    await ann.tap("Resign", await ann.tap_rare("Resign", await ann.tap("My hand", club.messages()[0])))
    assert len(club.messages()) == {"thread": 1, "compact": 3}[style]
    assert "The game is over" in pings(club.messages(place))[-1]


async def test_under_full_a_second_game_gets_a_thread_and_the_channel_is_free_again_afterwards(club):
    dan = club.person("Dan")
    await club.challenge()
    await club.challenge(club.cat, dan)
    await club.play(club.cat, dan, until=lambda: "Deal 2" in dan.panel)
    assert [seen.text.count("Dan") > 0 for seen in club.messages()] == [False, False, True]
    assert "Deal 2" in club.messages(club.threads[0])[-1]
    assert "Game 2" in await club.moderator().command("end", club.threads[0])
    await club.ann.resign()
    await club.challenge()
    assert (len(club.threads), "### Deal 1" in club.last) == (1, True)


def no_permission(club):
    club.deny(create_public_threads=False)


def an_error(club):
    club.refuse("POST", "*/threads", 503)


@pytest.mark.parametrize("obstacle", [no_permission, an_error])
async def test_where_a_thread_cannot_be_had_the_table_is_compact(club, obstacle):
    await club.configure(style="thread")
    obstacle(club)
    await club.challenge()
    await club.play(until=lambda: "starter" in club.last)
    assert (len(club.messages()), club.threads) == (1, [])


async def test_a_game_in_a_thread_has_no_thread_of_its_own(club):
    await club.configure(style="thread")
    await club.challenge(channel=(thread := club.thread()))
    (table,) = club.messages(thread)
    assert "**Deal 1**" in table


async def test_a_game_whose_thread_is_deleted_goes_on_as_compact(club):
    await club.configure(style="thread")
    await club.challenge()
    club.env.backend.delete_channel(club.threads[0].id)
    await club.play(until=lambda: "starter" in club.last)
    assert len(club.messages()) == 1
    assert "⚠️" not in club.ann.panel


@pytest.mark.parametrize("style", ["full", "thread", "compact"])
async def test_a_table_stays_in_its_channel_if_damage_gives_it_a_thread_that_does_not_exist(club, style):
    await club.configure(style=style)
    await club.challenge()
    await club.restart(meanwhile=lambda: club.run_sql("UPDATE games SET thread_id = 404"))
    await club.play(until=lambda: "starter" in club.last)
    assert (await club.store.games.load(1)).place.thread_id is None


@pytest.mark.parametrize("style", ["full", "thread", "compact"])
async def test_a_buried_table_is_brought_down_with_one_tap(club, style):
    await club.configure(style=style)
    await club.challenge()
    old = club.last
    button = old.buttons[old.labels.index("Bring down")]
    await club.cat.member.send(club.channel, "Anyone for lunch?")
    count = len(club.messages())
    assert "not playing" in await club.cat.tap("Bring down", old)
    await club.restart()
    await club.ann.tap("Bring down", old)
    assert (len(club.messages()), "My hand" in club.last.labels) == (count, True)
    assert "no longer there" in await club.ann.tap_stale(button, club.messages()[-2])

    panel = await club.ben.tap("My hand", club.last)
    await club.cat.member.send(club.channel, "No?")
    await club.ben.tap_rare("Bring down", panel)
    *_, table, panel = club.ben.sees()
    assert ("My hand" in table.labels, len(panel.cards)) == (True, 6)
    await club.play(until=lambda: "Deal 2" in club.last)


async def test_a_panels_link_opens_the_table_itself(club):
    await club.challenge()
    for deal in (1, 2):
        await club.play(until=lambda deal=deal: f"Deal {deal}" in club.table)
        assert (await club.ann.link_to_table()).endswith(f"/{club.channel.id}/{club.table.id}")


async def test_in_a_crowded_channel_a_summarys_score_waits_a_minute_and_its_result_does_not(club):
    await club.configure(style="thread")
    for number in range(4):
        await club.challenge(club.person(f"Host{number}"), club.person(f"Guest{number}"))
    await club.challenge()
    summary = club.last
    await club.play(until=lambda: "Deal 3" in club.ann.panel)
    assert "Deal 1 ·" in summary
    assert "### Deal 3" in club.messages(club.threads[-1])[-1]
    await club.env.advance_time(MINUTE)
    assert "Deal 3 ·" in summary
    await club.ann.resign()
    assert "Ben wins" in summary


@pytest.mark.parametrize("restarted", [False, True])
async def test_people_take_the_full_table_from_a_game_with_the_computer(club, restarted):
    cat = club.cat
    # As an earlier release would have begun it.
    await club.set_up(ANN_TO_LEAD, cat, Level.CLUB)
    await club.play(cat, until=lambda: "**Deal 2 " in cat.panel)
    cats_table, sent = club.table, len(cat.dms)
    await club.env.advance_time(30 * MINUTE)
    if restarted:
        await club.restart()
    await club.challenge()
    assert (club.threads, "Ben" in club.table, len(cat.dms)) == ([], True, sent)
    assert "### Cat v Computer" in cats_table
    before = len(club.messages())
    await club.play(cat, until=lambda: "**Deal 3 " in cat.panel)
    await club.restart(clean=False)
    assert ("**Deal 3**" in cats_table, len(club.messages())) == (True, before)
    await cat.resign()
    assert "Computer wins" in club.last
    await cat.command("vs-bot")
    assert (club.threads, "### Cat v Computer" in club.last) == ([], True)
