"""Drills."""

import pytest

from bot.render.coach.reasons import signed
from bot.render.words import card_label
from engine.cards import parse_cards
from engine.coach.advice import rank_throws
from engine.coach.drills import count_drill, endgame_drill, pegging_drill, throw_drill
from engine.scoring import count_hand
from tests.listener import check_spoken, choose_words_only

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
    assert f"nets {signed(best.points)}" in await club.ann.tap("The figures", screen)


async def test_a_missed_throw_is_taken_apart_beside_the_best(club):
    await club.set_up(SLIPS)
    await club.ben.resign()
    screen = await club.ann.command("practice", drill="mistakes")
    await club.ann.throw("5♣", "5♦", on=screen)
    best, tried = (await club.ann.tap("Show me", screen)).text.split("### Yours")
    assert "The best keep is worth 6" in best
    assert "5♣ J♠ · 5♦ J♠" in best
    assert "is worth 2\n2♣ 7♦ 7♥ J♠\n**A pair for 2:** 7♦ 7♥" in tried


async def choose(person, screen, cards):
    """Gives the button that answered."""
    labels = list(map(card_label, cards))
    if len(labels) == 2:
        for label in labels:
            await person.tap(label, screen)
        labels = [label for label in screen.labels if label.startswith("Throw")]
    answer = screen.buttons[screen.labels.index(*labels)]
    await person.tap(*labels, screen)
    return answer


@pytest.mark.parametrize(("kind", "puzzles"), [("pegging", pegging_drill), ("endgame", endgame_drill)])
async def test_a_position_is_asked_marked_once_and_explained(club, kind, puzzles):
    ann = club.ann
    screen = await ann.command("practice", drill=kind)
    for right, streak in ((True, 1), (True, 2), (False, 0)):
        puzzle = puzzles((await club.store.coaching.drill(ann.id, kind, 0)).question)
        assert screen.cards == list(map(card_label, puzzle.view.hand))
        assert f"You **{puzzle.view.table.scores[puzzle.view.seat]}**" in screen
        wrong = next(option for option in puzzle.options if not puzzle.mark(option).sound)
        again = await choose(ann, screen, (puzzle.options[0] if right else wrong).cards)
        assert ("✅" if right else "❌") in screen
        assert f"streak **{streak}**" in screen
        assert " ".join(map(card_label, puzzle.options[0].cards)) + "**" in screen
        assert "answered already" in await ann.tap_stale(again, screen)
        await ann.tap("Next", screen)
    assert "best 2" in screen


# Ann throws 5-5 to Ben's crib, and then misses a pair royal.
SLIPS = """dealer: B
A: 2C 7D 7H JS / 5C 5D
B: 7C 9D AH QD / KC 3C
starter: 7S
play: 7D 7C 2C
"""


async def test_my_mistakes_come_back_until_i_get_them_right(club):
    ann = club.ann
    assert "no mistakes waiting" in await ann.command("practice", drill="mistakes")
    await club.set_up(SLIPS)
    assert "no mistakes waiting" in await ann.command("practice", drill="mistakes"), (
        "it is still being played"
    )
    await club.ben.resign()
    screen = await ann.command("practice", drill="mistakes")
    assert "**2** to put right" in screen
    assert "From game 1, deal 1" in screen
    assert "Ben" not in screen
    again = await choose(ann, screen, parse_cards("5C 5D"))
    assert "will come back" in screen
    assert "answered already" in await ann.tap_stale(again, screen)

    await club.restart()
    await ann.tap("Next", screen)
    await ann.tap("7♥", screen)
    assert "7♥ makes a pair royal for six" in screen
    assert "**1** to put right" in screen
    await ann.tap("Next", screen)
    await ann.throw("2♣", "7♦", on=screen)
    assert "✅" in screen
    assert "none waiting" in screen
    await ann.command("review")
    assert "no mistakes waiting" in await ann.tap("Look for more", screen)


async def test_inaccuracies_come_back_after_the_mistakes(club):
    # Ann's first slip is a small one. In the next game she makes two that are worse.
    for written in ("dealer: B\nA: 4C 5D 6H KS / TC 2S\nB: 8C 9D AH QD / KC 3C\nstarter: KH", SLIPS):
        await club.set_up(written)
        await club.ben.resign()
        review = await club.ann.command("review")
        assert ("the throw: an inaccuracy" in review) == (written is not SLIPS)
    screen = await club.ann.command("practice", drill="mistakes")
    assert "**3** to put right" in screen
    assert "From game 2" in screen
    assert [each.game for each in await club.store.coaching.mistakes(club.ann.id)] == [2, 2, 1]


async def test_a_daily_gives_no_mistakes_until_it_opens(club):
    await club.ann.command("daily")
    await club.play(club.ann, until=lambda: "Deal 3" in club.ann.panel)
    await club.ann.resign()
    await club.env.advance_time(1)
    assert "no mistakes waiting" in await club.ann.command("practice", drill="mistakes")
    assert await club.store.database.run("SELECT * FROM reviewed") == []


async def test_positions_can_be_practised_by_ear(club):
    await club.set_up(SLIPS)
    await club.ben.resign()
    await choose_words_only(club.ann)
    for kind in ("pegging", "endgame", "mistakes"):
        screen = await club.ann.command("practice", drill=kind)
        check_spoken(screen)
        assert "You hold the " in screen
    for label in (
        "Five of clubs",
        "Jack of spades",
        "Throw to their crib: the five of clubs and the jack of spades",
    ):
        await club.ann.tap(label, screen)
    check_spoken(answer := club.ann.sees()[-1])
    assert "Throw the " in answer
    check_spoken(await club.ann.tap("Show me", answer))
