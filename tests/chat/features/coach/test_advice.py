"""Reviews, hints, the calculators, practice and the rules."""

import pytest

from bot.render.coach.advice import signed
from engine.coach.advice import rank_throws
from engine.coach.drills import count_drill, throw_drill
from engine.computer import Level
from engine.scoring import count_hand
from tests.positions import ANN_TO_LEAD, MUGGINS, UNTHROWN

pytestmark = pytest.mark.usefixtures("expert")

BLUNDER = "dealer: B\nA: 2C 6S 7D 9H / 2D 3H\nB: 8C 9D AH QD / KC 3C\nstarter: KH\n"


async def test_a_review_is_private_and_a_mistake_can_be_tried_again(club, monkeypatch):
    ann = club.ann
    await club.set_up(BLUNDER)
    await club.ben.resign()
    result = club.last
    assert "not playing" in await club.cat.tap("Review", result)
    review = await ann.tap("Review", result)
    assert review.private
    assert "**1.** Deal 1, the throw" in review
    assert "chance to win" in review.raw.attachments[0]["description"]

    monkeypatch.delattr("bot.play.coach.review_game")  # it is worked out only once
    await club.restart()
    await ann.tap("Retry 1", review)
    assert "averages" not in review
    await ann.throw("3♥", "9♥", on=review)
    assert "✅" in review
    assert "2-2-6-7 averages 8.2 after the cut; your 2-6-7-9 averages 6.0" in review
    await ann.tap("Back", review)
    file = await ann.tap("Game file", review)
    assert "ended: resigned B" in club.picture(file).decode()
    assert "Your play, and quitting" in await club.ben.command("review")


async def test_a_game_that_has_no_review_says_why(club):
    assert "no finished game" in await club.ann.command("review")
    await club.ann.command("vs-bot", game="short")
    assert "still being played" in await club.ann.command("review", game=1)
    await club.ann.resign()
    assert "Review" not in club.last.labels
    assert "only two-player standard games" in await club.ann.command("review")


async def test_a_hint_explains_and_marks_the_game(club):
    ann = club.ann
    await club.set_up("dealer: B\nA: 2C 2D 3H 6S 7D 9H\nB: 8C 9D AH QD KC 3C", ann, Level.CLUB)
    hint = await ann.tap("Hint")
    assert hint.private
    assert "Throw 3♥ 9♥" in hint
    assert "averages 8.2" in hint
    await club.play(ann, until=lambda: "Deal 2" in club.table)
    assert "with par at 10" in await ann.tap("Hint")
    await club.restart()
    await ann.resign()
    assert "Played with hints" in club.last
    stats = await ann.command("stats")
    assert "Standard with hints" in stats
    assert "Wins:" not in stats


async def test_hints_in_other_games_with_the_computer_and_never_against_people(club):
    await club.ann.command("vs-bot", game="five-card")
    assert "after the cut, and the crib" in await club.ann.tap("Hint")
    await club.set_up(ANN_TO_LEAD)
    assert "Hint" not in club.ann.panel.labels
    assert "only the computer" in await club.ann.tap_stale({"custom_id": "crib:hint:2:1:"}, club.ann.panel)


async def test_count_and_discard_read_cards_as_typed(club):
    ann = club.ann
    assert "**17**" in await ann.command("count", cards="4♥️,5c 6d-JS5s")
    assert "flush and nobs were not counted" in await ann.command("count", cards="5 5 5 j 5")
    assert "'5X' is not a card" in await ann.command("count", cards="5x")
    assert "that is 2 cards" in await ann.command("count", cards="5h 6h")
    table = await ann.command("discard", cards="2c2d3h6s7d9h", crib="theirs")
    assert "throw 3♥ 9♥" in table
    assert len(table.text.split("```")[1].strip().splitlines()) == 16
    assert "Win%" in await ann.command(
        "discard", cards="2 2 3 6 7 9", crib="mine", my_score=110, their_score=115
    )
    assert "both" in await ann.command("discard", cards="2 2 3 6 7 9", crib="mine", my_score=1)


async def test_they_decline_only_the_askers_own_cards_where_it_would_be_unfair(club):
    async def declined(person, name, cards):
        options = {"crib": "mine"} if name == "discard" else {}
        return "your cards in a game" in await person.command(name, cards=cards, **options)

    await club.set_up(UNTHROWN)
    assert await declined(club.ann, "discard", "td 4d 5c ks 6h 7d")
    assert await declined(club.ann, "discard", "7 6 k 5 4 10")
    assert await declined(club.ann, "count", "7d 6h ks 5c 2s")
    assert not await declined(club.ann, "discard", "8C 9D AH QS 2C 3C"), "which would give Ben's hand away"
    assert not await declined(club.ben, "discard", "td 4d 5c ks 6h 7d")
    await club.set_up(MUGGINS, club.cat, Level.CLUB)
    assert await declined(club.cat, "count", "7d 6h ks 5h 2h")
    assert not await declined(club.cat, "discard", "7d 6h ks 5h 4d td")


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


async def test_the_rules_teach_a_first_game_and_look_up_terms(club):
    page = await club.ann.command("rules")
    for _ in range(3):
        await club.ann.tap("Next", page)
    assert "**17**" in page
    choices = await club.ann.member.autocomplete(club.channel, "cribbage rules", "topic", "skunk")
    assert [choice["name"] for choice in choices] == ["Skunk", "Double skunk", "Triple skunk"]
    assert "**13**" in await club.ann.command("rules", topic="ragedy ann")
    assert "nothing on" in await club.ann.command("rules", topic="poker")
