"""Taking the optimism out of a win chance.

The search finds the best answer to a model of the opponent. It counts on every mistake that the model makes,
and on none of its own, so near the end both players think themselves better off than they are. The excess is
measured in self-play, by `python -m benchmarks.chances optimism`.
"""

from engine.computer.expert.tables import TARGET

# By the cards in hand: the weights of the two `terms`. A last card is no choice.
WEIGHTS = {6: (0.04, 0.22), 4: (0.66, 0.78), 3: (0.59, 0.84), 2: (0.57, 0.88), 1: (0.0, 0.0)}


def terms(chance: float, scores: tuple[int, int]) -> tuple[float, float]:
    """One for a low chance and one for a high. Both are 0 for a certainty."""
    needs = 2 * TARGET - sum(scores)
    # The play matters most when the two need about ten between them. With less, it is over too soon.
    doubt = chance * (1 - chance) * needs / (needs + 2) / (1 + (needs / 32) ** 2)
    return doubt * (1 - chance), doubt * chance


def corrected(chance: float, cards: int, scores: tuple[int, int]) -> float:
    """Keeps the order of a player's choices."""
    return chance - sum(
        weight * term for weight, term in zip(WEIGHTS[cards], terms(chance, scores), strict=True)
    )
