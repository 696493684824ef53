"""Reviews of finished games."""

import pytest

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
