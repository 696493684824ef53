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
        await ann.command("daily")
        await ann.resign()
        await club.env.advance_time(1)
        assert (
            f"lost by 121, with accuracy 0.\n**1st** of 1 in this server · **{('2nd', '1st')[day - 1]}**"
            in club.last
        )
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


async def test_a_result_invites_its_readers_to_play(club):
    ann, ben = club.ann, club.ben
    await ann.command("daily")
    cards = ann.panel.cards
    await ann.resign()
    await club.env.advance_time(1)
    result, before = club.last, club.last.text
    await ben.tap("Play", result)
    assert ben.sees()[-1].cards == cards
    assert (await ben.tap("Play", result)).cards == cards
    assert "You have played today's daily" in await ann.tap("Play", result)
    assert [seen.text for seen in club.messages()] == [before]
