"""The daily game. The simulator's clock starts at midnight UTC on 1 January 2026."""

import re

import pytest

from bot.model.pace import DAY, HOUR
from tests.club import CARD_LABEL, open_club

pytestmark = pytest.mark.usefixtures("expert")


async def finish(club, person):
    await club.play(person)
    await club.env.advance_time(1)


async def test_everyone_gets_the_same_game_and_the_result_spoils_nothing(club):
    ann, ben = club.ann, club.ben
    ben.close_dms()
    assert (await ann.command("daily")).private
    await ann.take_turn()
    assert "Hint" not in ann.panel.labels
    assert club.messages() == []
    await club.restart()
    assert (await ann.command("daily")).cards == ann.dms[0].cards
    await finish(club, ann)
    await ben.command("daily")
    assert "your cards in a game" in await ben.command(
        "discard", cards=" ".join(ben.panel.cards), crib="mine"
    )
    await finish(club, ben)

    first, second = [(await club.store.games.load(game_id)).game for game_id in (1, 2)]
    assert first.events == second.events
    anns, bens = club.messages()
    assert "**1st** of 1 in this server · **1st** of 1 overall\n🔥 Streak: 1 day" in anns
    assert "**1st** of 2 in this server" in bens
    assert "Provisional" in anns
    assert re.fullmatch(
        r"Daily cribbage · 1 January. Ben (won|lost) by \d+. \d+ accuracy, "
        r"1st of 2 here, 1st of 2 overall, 1 day streak. Places are provisional.",
        bens.raw.attachments[0]["description"],
    )
    assert not CARD_LABEL.search(anns.text + bens.text)
    assert not any(first.secret.hex() in seen for seen in (*ann.dms, *ann.sees(), *ben.sees()))
    assert "You have played today's daily" in await ann.command("daily")
    assert "Rematch" not in ann.panel.labels

    await club.env.advance_time(DAY + 2 * HOUR)
    assert "review and record open" in await ann.tap("Review")
    assert "review and record open" in await ann.tap_stale({"custom_id": "crib:file:1:0:"}, ann.panel)
    await club.env.advance_time(HOUR)
    assert "Review of game 1" in await ann.command("review")


async def test_places_streaks_and_late_finishes(club):
    ann, zed = club.ann, club.person("Zed")
    elsewhere = club.env.create_guild("Far Away")
    lounge = elsewhere.create_text_channel("lounge")
    zed.join(elsewhere)
    await zed.command("daily", lounge)
    await club.play(zed, until=lambda: "Deal 3" in zed.panel)
    await zed.resign()
    await club.cat.command("daily")
    for day in (1, 2):
        await resign_past_half_way(club, ann)
        assert f"**1st** of 1 in this server · **1st** of {3 - day} overall" in club.last
        assert f"Streak: {day} day" in club.last
        assert "Zed" not in club.last
        await club.env.advance_time(DAY)
    await club.cat.resign()
    await club.env.advance_time(1)
    assert "too late to be ranked" in club.last
    assert ann.dms[0].text != ann.dms[1].text


async def test_the_date_does_not_give_the_cards_away(tmp_path):
    hands = []
    for seed in (1, 2):
        async with open_club(tmp_path / f"{seed}.db", seed) as club:
            opening = await club.ann.command("daily")
            hands.append((club.ann.panel.cards, re.search("[0-9a-f]{20}", opening.text)[0]))
    assert all(one != other for one, other in zip(*hands, strict=True))


async def test_a_daily_in_the_bots_dm_comes_as_a_dm_whatever_the_setting(club):
    ann = club.ann
    await ann.tap("Hand in channel", await ann.command("settings"))
    await ann.command("daily", ann.user.dm_channel)
    assert not ann.panel.private


async def test_a_result_needs_no_card(club):
    club.deny(attach_files=False)
    await resign_daily(club, club.ann)
    assert ("**Ann** lost by 121" in club.last, club.last.raw.attachments) == (True, [])


async def test_a_result_invites_its_readers_to_play(club):
    ann, ben = club.ann, club.ben
    await ann.command("daily")
    cards = ann.panel.cards
    await ann.resign()
    await club.env.advance_time(1)
    result, before = club.last, club.last.text
    await ben.tap("Today's daily", result)
    assert ben.sees()[-1].cards == cards
    assert (await ben.tap("Today's daily", result)).cards == cards
    assert "You have played today's daily" in await ann.tap("Today's daily", result)
    assert [seen.text for seen in club.messages()] == [before]


async def resign_daily(club, person, channel=None):
    await person.command("daily", channel)
    await person.resign()
    await club.env.advance_time(1)


async def resign_past_half_way(club, person):
    await person.command("daily")
    await club.play(person, until=lambda: re.search(r"\*\*(6[1-9]|[7-9]\d)\*\*", person.panel.text))
    await person.resign()
    await club.env.advance_time(1)


async def test_a_daily_given_up_unplayed_is_a_loss_with_no_accuracy_and_no_streak(club):
    ann = club.ann
    await ann.command("daily")
    assert "it would be in no streak" in await ann.ask_to_resign()
    await resign_daily(club, ann)
    assert "**Ann** lost by 121.\n**1st** of 1" in club.last
    assert "given up before half-way, so it is in no streak" in club.last
    told = club.last.raw.attachments[0]["description"] + ann.panel.text
    assert not any(word in told for word in ("accuracy", "day streak", "Streak"))
    assert "Ann · **-121** ← you" in await ann.command("leaderboard", board="daily")
    await club.env.advance_time(DAY)
    await resign_past_half_way(club, ann)
    assert "with accuracy" in club.last
    assert "Streak: 1 day" in club.last


async def test_a_daily_left_open_is_mentioned_and_counts_on_no_board_once_its_cards_are_open(club):
    ann, ben = club.ann, club.ben
    for person in (ann, ben):
        await person.command("daily")
    await club.env.advance_time(DAY + HOUR)
    await ben.command("daily")
    reminder = ben.sees()[-1]
    closes_at = round(club.env.now().timestamp() + 2 * HOUR)
    assert f"1 January is still open. It is ranked if you finish it by <t:{closes_at}:t>." in reminder
    hand = await ben.tap("Finish 1 January", reminder)
    await ben.tap("Resign", await ben.tap_rare("Resign", hand))

    await club.env.advance_time(2 * HOUR + 1)
    await ann.command("daily")
    reminder = ann.sees()[-1]
    assert "too late to be ranked" in reminder
    await ann.tap("Resign", await ann.tap_rare("Resign", await ann.tap("Finish 1 January", reminder)))
    await club.env.advance_time(1)
    for period in ("week", "month", "all"):
        board = await club.cat.command("leaderboard", board="daily", period=period)
        assert re.findall(r"(\w+) · \*\*(\d+)\*\* won of (\d+)", board.text) == [("Ben", "0", "1")]


async def test_a_daily_begun_elsewhere_says_why_it_is_not_on_this_board(club):
    ann, ben = club.ann, club.ben
    await resign_daily(club, ann, ann.user.dm_channel)
    board = await ann.command("leaderboard", board="daily")
    assert "You began today's daily outside this server" in board
    assert "Try" not in board
    assert "not on this server's board" in await ann.command("daily")
    await resign_daily(club, ben)
    assert "of 1 in the server where you began it" in await ben.command("daily", ben.user.dm_channel)


async def test_the_field_leaves_out_the_deleted_and_a_servers_those_who_are_off_its_boards(club):
    ann, moderator = club.ann, club.moderator()
    for person in (ann, club.ben, club.cat):
        await resign_daily(club, person)
    page = await club.cat.command("privacy")
    for label in ("Delete my data", "Delete it all"):
        await club.cat.tap(label, page)
    page = await moderator.command("leaderboard", board="daily")
    for label in ("Manage", "1. Ben", "Take off"):
        await moderator.tap(label, page)
    assert "**1st** of 1 in this server · **1st** of 2 overall" in await ann.command("daily")
    assert "in this server" not in await club.ben.command("daily")
    assert "Ben" not in await ann.command("leaderboard", board="daily")
