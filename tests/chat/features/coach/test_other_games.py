"""The expert, hints and reviews with three players, partners and five cards."""

import re

import pytest

from engine.computer import Level
from tests.positions import RUN_TO_GO_OUT, SURE_WIN

pytestmark = pytest.mark.usefixtures("expert")

FIVE_CARD = "rules: five-card\nscore: 57 57\ndealer: B\nA: 5D 6H 9S TS QD\nB: AS 4S 8S 2C KS"
# C throws a 5 from a fine hand to the other side's crib.
BAD_THROW = """rules: partners
dealer: D
A: 3C 9D TD KD / 2C
B: 4D 8S 9S KS / 2D
C: 5H 5D JH AH / 5S
D: 7C 8C QC KC / 2S
starter: AS
"""


async def test_a_hint_keeps_the_cards_that_count_out_on_any_starter(club):
    await club.set_up(FIVE_CARD, club.ann, Level.CLUB)
    assert "Throw 6♥ 9♠" in await club.ann.take_hint()


async def test_a_hint_keeps_a_sure_win_and_has_a_win_chance(club):
    await club.set_up(SURE_WIN, club.ann, Level.CLUB, Level.CLUB)
    hint = await club.ann.take_hint()
    assert "Play 9♣" in hint
    assert "a pair royal for six to peg out" in hint
    assert "close" not in hint
    assert "win chance" in await club.ann.tap("The figures", hint)


async def test_a_table_of_experts_is_played_to_its_end_and_reviewed(club):
    offer = await club.ann.command("table", players=3, level="expert")
    await club.ann.tap("Add computers", offer)
    await club.play(club.ann)
    review = await club.ann.command("review")
    assert re.search("ahead of the runner-up|behind the winner", str(review))
    assert "choice 1 of" in await club.ann.tap("Each choice", review)


async def test_a_throw_of_one_card_is_reviewed_and_tried_again(club):
    cat = club.cat
    await club.set_up(BAD_THROW, club.ann, club.ben, cat, Level.CLUB)
    await club.ann.resign()
    review = await cat.command("review")
    assert "Your partner resigned in deal 1" in review
    assert "**1.** Deal 1, the throw: a blunder" in review
    await cat.tap("Retry 1", review)
    await cat.throw("A♥", on=review)
    assert "Right!" in review
    assert "In the game you chose to throw 5♠" in review
    assert "They resigned in deal 1" in await club.ben.command("review")


async def test_a_partner_shares_the_win(club):
    await club.set_up(RUN_TO_GO_OUT, club.ann, Level.CLUB, club.cat, Level.CLUB)
    await club.cat.tap("3♥")
    review = await club.cat.command("review")
    assert "You finished **11 points** ahead" in review
    assert "Your partner's gave away" in review
    await club.cat.tap("Share", review)
    assert "review of game 1**: won" in club.last
