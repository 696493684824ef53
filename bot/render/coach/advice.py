"""The coach's explanations: of a choice, a count, a table of throws and a hint."""

from collections.abc import Iterator

from bot.render.game.calls import call_hand, celebrate
from bot.render.screen import Screen, lines
from bot.render.words import (
    IN_WORDS,
    NO_FACES,
    Faces,
    card_label,
    rank_label,
    sentence,
    show_cards,
    with_starter,
    without_emoji,
)
from engine.cards import Card, Cards, without
from engine.coach.advice import against_par, par_applies
from engine.computer import Level
from engine.computer.option import Option
from engine.scoring import count_hand
from engine.views import SeatView

NO_SUITS = "With no suits, flush and nobs were not counted."


def percent(chance: float) -> str:
    return f"{100 * chance:.1f}%"


def signed(points: float) -> str:
    return f"{round(points, 1) + 0:+.1f}".replace("-0.0", "+0.0").replace("-", "−")


def _kept(hand: Cards, option: Option, faces: Faces, article: str = "") -> str:
    if faces is IN_WORDS:
        return f"{article}hand of {show_cards(without(hand, option.cards), faces)}"
    return "-".join(rank_label(card.rank) for card in without(hand, option.cards))


def compare(hand: Cards, best: Option, other: Option, whose: str = "your", faces: Faces = NO_FACES) -> str:
    """Why `best` beats `other`, in figures."""
    if len(best.cards) > 1:
        why = (
            f"{_kept(hand, best, faces, 'A ')} averages {best.hand:.1f} after the cut; "
            f"{whose} {_kept(hand, other, faces)} averages {other.hand:.1f}. "
            f"With the crib and the pegging, they net {signed(best.points)} and {signed(other.points)}."
        )
    else:
        better, worse = (show_cards(option.cards, faces) for option in (best, other))
        why = (
            f"{sentence(better)} nets {signed(best.pegging)} in the rest of the play; "
            f"{whose} {worse.removeprefix('the ')} nets {signed(other.pegging)}."
        )
    if not best.win_chance:
        return why
    despite = "But at this score it wins more often" if best.points < other.points + 0.05 else "Win chance"
    return f"{why} {despite}: {percent(best.win_chance)} against {percent(other.win_chance)}."


def do(option: Option, faces: Faces) -> str:
    return f"{'throw' if len(option.cards) > 1 else 'play'} {show_cards(option.cards, faces)}"


def counted_out(hand: Cards, starter: Card, faces: Faces, *, crib: bool = False) -> Iterator[str]:
    count = count_hand(hand, starter, crib=crib)
    yield f"{sentence(with_starter(hand, starter, faces))}{' in the crib' if crib else ''}: **{count.total}**"
    yield f"{sentence(call_hand(count))}."
    if cheer := celebrate((*hand, starter), count):
        yield cheer
    if not starter.suit:
        yield NO_SUITS


def throws_table(options: list[Option], *, win_chances: bool) -> str:
    """Narrow enough for a phone."""
    rows = [f"Throw   Hand Crib  Peg {' Win%' if win_chances else '  Net'}"]
    for option in options:
        last = f"{100 * option.win_chance:5.1f}" if win_chances else f"{option.points:5.1f}"
        thrown = " ".join(map(card_label, option.cards))
        rows.append(f"{thrown:7}{option.hand:5.1f}{option.crib:5.1f}{option.pegging:5.1f} {last}")
    return "\n".join(rows)


def _throws_aloud(options: list[Option], *, win_chances: bool) -> Iterator[str]:
    for option in options:
        last = f"wins {percent(option.win_chance)}" if win_chances else f"net {option.points:.1f}"
        parts = f"hand {option.hand:.1f}, crib {option.crib:.1f}, peg {option.pegging:.1f}"
        yield f"{sentence(show_cards(option.cards, IN_WORDS))}: {parts}, {last}."


def discard_screen(
    hand: Cards, options: list[Option], faces: Faces, *, dealing: bool, scores: tuple[int, int] | None
) -> Screen:
    where = f", at {scores[0]}–{scores[1]}" if scores else ""
    if faces is IN_WORDS:
        table = lines(*_throws_aloud(options, win_chances=scores is not None))
    else:
        table = f"```\n{throws_table(options, win_chances=scores is not None)}\n```"
    return Screen(
        lines(
            sentence(show_cards(sorted(hand), faces)),
            f"To {'your' if dealing else 'their'} crib{where}, **{do(options[0], faces)}**",
            table,
            "-# Averages after the cut. Peg is your pegging less theirs.",
            None if hand[0].suit else f"-# {NO_SUITS}",
        )
    )


def hint_screen(view: SeatView, options: list[Option], faces: Faces) -> Screen:
    best, rules = options[0], view.table.rules
    # The runner-up is a different choice, and not the same ranks in other suits.
    ranks = [card.rank for card in best.cards]
    other = next((option for option in options if [card.rank for card in option.cards] != ranks), None)
    if other is None:
        why = "There is no other choice."
    elif Level.EXPERT.plays(rules):
        why = compare(view.hand, best, other, "the next-best", without_emoji(faces))
    elif view.playable:
        why = (
            f"Its points, less the likely reply, come to {signed(best.points)}. "
            f"The next best makes {signed(other.points)}."
        )
    else:
        why = (
            f"{_kept(view.hand, best, faces, 'A ')} averages {best.hand:.1f} after the cut, "
            f"and the crib {signed(best.crib)}."
        )
    par = _par(view) if par_applies(rules) else None
    return Screen(
        lines(
            f"💡 **{sentence(do(best, faces))}**",
            why,
            par,
            "-# This game is now marked as hinted, and sets no records.",
        )
    )


def _par(view: SeatView) -> str:
    standings = against_par(view)
    if standings is None:
        return "Par is 26 points every two deals: about 16 as dealer, and 10 as pone."
    mine, theirs = standings
    advice = (
        "You are up to par, so you can afford to defend."
        if mine.score >= mine.par
        else "You are behind par, so play for points."
    )
    return (
        f"You began this deal on {mine.score}, with par at {mine.par}; "
        f"they were on {theirs.score}, with par at {theirs.par}. {advice}"
    )
