"""Who plays whom in each round of a night, of qualifying, or of a league."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

# Stands in for the opponent of whoever sits a round out.
BYE = -1

Pairing = tuple[int, int]


def pair_round(players: Sequence[int], earlier: Iterable[Pairing]) -> list[Pairing]:
    """Pair the players with as few repeated meetings, and second byes, as there can be. BYE comes second."""
    met = Counter(frozenset(pairing) for pairing in earlier)
    field = _made_even(players)

    def cost(pairings: Iterable[Pairing]) -> int:
        # Steep, so that a third meeting is worse than any number of second ones.
        return sum(100 ** met[frozenset(pairing)] - 1 for pairing in pairings)

    # Start from the best round of a round robin, which cannot be bettered while nobody comes or goes.
    # Then search for a cheaper pairing, giving up on any that already costs as much.
    best = min(_circle(field), key=cost)

    def improve(unpaired: list[int], made: list[Pairing], spent: int) -> None:
        nonlocal best
        if not unpaired:
            best = made
            return
        first, *others = unpaired
        for other in sorted(others, key=lambda other: cost([(first, other)])):
            if (total := spent + cost([(first, other)])) < cost(best):
                improve([each for each in others if each != other], [*made, (first, other)], total)

    improve(field, [], 0)
    return _bye_second(best)


def round_robin(players: Sequence[int]) -> list[list[Pairing]]:
    """The rounds in which everyone meets everyone once. In an odd field, each has one BYE."""
    return [_bye_second(pairings) for pairings in _circle(_made_even(players))]


def _made_even(players: Sequence[int]) -> list[int]:
    return [*players, BYE] if len(players) % 2 else list(players)


def _bye_second(pairings: Iterable[Pairing]) -> list[Pairing]:
    return [(other, one) if one == BYE else (one, other) for one, other in pairings]


def _circle(field: list[int]) -> Iterator[list[Pairing]]:
    """Every round of a round robin: one player stays put, and the rest go round."""
    *moving, fixed = field
    for turn in range(len(moving)):
        seated = [*moving[turn:], *moving[:turn], fixed]
        yield [(seated[at], seated[-1 - at]) for at in range(len(field) // 2)]
