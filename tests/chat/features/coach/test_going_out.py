"""A hint goes out when it can, in a game that the expert does not play."""

from engine.computer import Level

FIVE_CARD = "rules: five-card\nscore: 57 57\ndealer: B\nA: 5D 6H 9S TS QD\nB: AS 4S 8S 2C KS"


async def test_a_hint_keeps_the_cards_that_count_out_on_any_starter(club):
    await club.set_up(FIVE_CARD, club.ann, Level.CLUB)
    assert "Throw 6♥ 9♠" in await club.ann.take_hint()
