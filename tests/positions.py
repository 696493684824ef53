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
