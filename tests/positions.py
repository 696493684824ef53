"""Written games that several tests start from. Seat A is Ann, and seat B is Ben."""

UNTHROWN = """
dealer: B
A: 7D 6H KS 5C 4D TD
B: 8C 9D AH QS 2C 3C
"""

ANN_TO_LEAD = """
dealer: B
A: 7D 6H KS 5H / 4D TD
B: 8C 9D AH QD / 2C 3C
starter: 2H
"""


def at(ann, ben, deal=ANN_TO_LEAD):
    return f"score: {ann} {ben}\n{deal}"


# Ann's hand is worth 7, Ben's 0 and his crib 12. The pegging leaves Ann on 4 and Ben on 8.
MUGGINS = f"muggins: yes{ANN_TO_LEAD}play: 7D 8C 6H 9D AH KS QD 5H\n"

THREE = """rules: three-player
dealer: C
A: KS 9H 9D 9C / 2D
B: QD AH TS JS / 2H
C: 8C 7S 6D 6C / 2C
crib: 4S
starter: 3H
"""

PARTNERS = """rules: partners
dealer: D
A: KS 9H 9D 9C / 2D
B: QD AH TS JS / 2H
C: 8C 7S 6D 6C / 2C
D: 3C 3D 4C 4D / 4S
starter: 3H
"""


PLAYED = ANN_TO_LEAD + "play: 7D 8C 6H 9D AH KS QD"


async def ben_wins(club, loser=None, on=100):
    """The loser pegs 4 and has 7. Ben deals, pegs 8, has nothing, and wins with a crib of 12."""
    loser = loser or club.ann
    await club.set_up(at(on - 11, 105, PLAYED), loser, club.ben)
    await loser.tap("5♥")
