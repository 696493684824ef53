"""Scores, called as players say them."""

from functools import cache

from bot.render.parts import ornament
from bot.render.words import spelled
from engine.cards import Cards
from engine.pegging import LIMIT, Peg
from engine.scoring import Count

_OF_A_KIND = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}
_PAIRS = {2: "a pair", 4: "two pairs", 6: "a pair royal", 8: "a pair royal and a pair", 12: _OF_A_KIND[4]}
# A run made more than one way is called with the pairs that make it so.
_MULTIPLE_RUNS = {
    (3, 2): "a double run",
    (4, 2): "a double run of four",
    (3, 3): "a triple run",
    (3, 4): "a double-double run",
}
_NAMED_RANKS: dict[tuple[int, ...], str] = {
    (1, 1, 6, 7, 8): f"{ornament('🧸')}Raggedy Ann!",
    (2, 2, 6, 7, 8): f"{ornament('🧸')}Raggedy Andy!",
}
_NAMED_TOTALS = {
    29: f"{ornament('🏆')}The perfect hand! It comes once in 216,580 deals.",
    28: f"{ornament('🎆')}Twenty-eight: one short of perfect!",
    24: f"{ornament('🎉')}Two dozen!",
}
_BIG_HAND = 20


@cache
def call_play(laid: Peg) -> str:
    """`12`, `fifteen two`, `20, and a pair for two`, `fifteen two, and a run of three is five`."""
    count = {15: "fifteen two", LIMIT: "thirty-one for two"}.get(laid.total)
    made = _OF_A_KIND.get(laid.of_a_kind) or (laid.run and f"a run of {spelled(laid.run)}")
    if not made:
        return count or str(laid.total)
    if count:
        return f"{count}, and {made} is {spelled(laid.points)}"
    return f"{laid.total}, and {made} for {spelled(laid.points)}"


def what_it_makes(laid: Peg) -> list[str]:
    """`fifteen` and `a run of three`."""
    count = {15: "fifteen", LIMIT: "thirty-one"}.get(laid.total)
    run = f"a run of {spelled(laid.run)}" if laid.run else None
    return [part for part in (count, _OF_A_KIND.get(laid.of_a_kind), run) if part]


@cache
def call_hand(count: Count) -> str:
    """`fifteen two, fifteen four, and a double run is twelve`."""
    if not count.total:
        return "nineteen: nothing at all"
    calls = [f"fifteen {spelled(total)}" for total in range(2, count.fifteens + 1, 2)]
    total = count.fifteens
    for name, points in _after_fifteens(count):
        total += points
        calls.append(f"and {name} is {spelled(total)}" if calls else f"{name} for {spelled(total)}")
    return ", ".join(calls)


def _after_fifteens(count: Count) -> list[tuple[str | None, int]]:
    if count.run_ways > 1:
        parts = [(_MULTIPLE_RUNS.get((count.run_length, count.run_ways)), count.pairs + count.runs)]
    else:
        parts = [(_PAIRS.get(count.pairs), count.pairs), (f"a run of {spelled(count.runs)}", count.runs)]
    parts += [("a flush", count.flush), ("his nobs", count.nobs)]
    return [(name, points) for name, points in parts if points]


def celebrate(cards: Cards, count: Count) -> str | None:
    """A word for a hand that players have a name for. `cards` includes the starter."""
    ranks = tuple(sorted(card.rank for card in cards))
    named = _NAMED_TOTALS.get(count.total) or _NAMED_RANKS.get(ranks)
    return named or (f"{ornament('🔥')}What a hand!" if count.total >= _BIG_HAND else None)
