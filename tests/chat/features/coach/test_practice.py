"""Drills."""

import pytest

from bot.render.coach.advice import signed
from engine.coach.advice import rank_throws
from engine.coach.drills import count_drill, throw_drill
from engine.scoring import count_hand

pytestmark = pytest.mark.usefixtures("expert")


async def test_counting_practice_keeps_a_streak(club):
    ann = club.ann
    screen = await ann.command("practice")
    for streak in (1, 2, 0):
        hand, starter, crib = count_drill((await club.store.coaching.drill(ann.id, "count", 0)).question)
        total = count_hand(hand, starter, crib=crib).total
        key = str(total if streak else (total + 1) % 15)
        if key not in screen.labels:
            await ann.tap("15+", screen)
        button = screen.buttons[screen.labels.index(key)]
        await ann.tap(key, screen)
        assert f"streak **{streak}**" in screen
        assert f": **{total}**" in screen
        assert "answered already" in await ann.tap_stale(button, screen)
        await ann.tap("Next", screen)
    assert "best 2" in screen


async def test_throwing_practice_explains_the_answer(club):
    screen = await club.ann.command("practice", drill="throw")
    hand, dealing = throw_drill((await club.store.coaching.drill(club.ann.id, "throw", 0)).question)
    best = rank_throws(hand, dealing=dealing)[0]
    await club.ann.throw(*(screen.cards[hand.index(card)] for card in best.cards), on=screen)
    assert "Right!" in screen
    assert f"they net {signed(best.points)}" in screen
