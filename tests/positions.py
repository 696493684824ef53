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


# A counts first, and has enough. Pairing the 8 would let B out with a third, and the 9 is safe.
SURE_WIN = """rules: three-player
dealer: C
score: 110 113 80
A: 6D 7C 8C 9C / TD
B: AD AS 8S 4H / 9S
C: 2H 4C 8D QS / KD
crib: QC
starter: 8H
play: 7C 4H 2H 6D AD QS AS 8D
"""
# C, who is A's partner, pegs out with the 3 for a run. The 4 makes a pair, which is not enough.
RUN_TO_GO_OUT = """rules: partners
dealer: D
score: 118 110
A: 5C 9D TD KD / 2C
B: 4D 8S 9S KS / 2D
C: 4H 3H QH KH / 2H
D: 7C 8C QC KC / 2S
starter: AS
play: 5C 4D
"""
