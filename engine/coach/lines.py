"""Reading a line of play as a player would: who scores in it, for what, and on which card."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from engine.cards import TENS, Card, Cards
from engine.computer.outcomes import Line
from engine.pegging import LIMIT, Peg, peg_cards
from engine.views import SeatView


class ScoresFor(IntEnum):
    """What a card can score for."""

    DOUBLE_PAIR_ROYAL = auto()
    PAIR_ROYAL = auto()
    RUN = auto()
    PAIR = auto()
    FIFTEEN = auto()
    THIRTY_ONE = auto()


class Subject(IntEnum):
    # The card that is chosen scores.
    NOW = auto()
    # The very next card scores for the opponents, or our side's next card in this count does for us.
    NEXT = auto()
    # Any card after the chosen one scores.
    LATER = auto()
    # The card that was passed over scores, having been kept back.
    KEPT = auto()
    # Our side ends this count, with a go or 31.
    GO = auto()
    LAST_CARD = auto()
    PEGS_OUT = auto()


class Theme(NamedTuple):
    """Something that either happens in a line or does not."""

    subject: Subject
    # Whether it happens for the chooser's side.
    ours: bool
    # If only one kind of score counts.
    kind: ScoresFor | None = None


class Setting(IntEnum):
    """Where in a line a card comes."""

    # The chooser's cards: the chosen one; the next, after one reply or after a go; and later ones.
    CHOSEN = auto()
    ANSWER = auto()
    AFTER_GO = auto()
    ON_THEIR_LEAD = auto()
    ON_OWN_CARD = auto()
    # The last card of all, having been saved for a later count.
    LEFT_OVER = auto()
    LATER = auto()
    # Anyone else's: on the chosen card, or on the chooser's answer, later lead or other card.
    REPLY = auto()
    ON_ANSWER = auto()
    ON_LEAD = auto()
    ON_CARD = auto()
    ELSEWHERE = auto()


class Way(NamedTuple):
    """How a theme comes about."""

    setting: Setting
    makes: tuple[ScoresFor, ...]
    # The chooser's cards that take part, in the order that they are laid.
    cards: Cards = ()
    # Of the other player's reply or lead, where the setting has one.
    ranks: tuple[int, ...] = ()
    # The ranks of each run that it makes, the commonest run first.
    runs: tuple[tuple[int, ...], ...] = ()
    # Whether it only takes back part of what the opponents' last card scored.
    outscored: bool = False
    # Whether the count goes back to 0 first.
    new_count: bool = False


class Moment(NamedTuple):
    # The place in the line of the card that does it.
    at: int
    # What it is worth to the chooser's side.
    points: int


class LineSummary(NamedTuple):
    # Each theme in the line, with the first card that does it and all the points that it makes.
    themes: dict[Theme, Moment]
    # Our side's points less the opponents'.
    net: int


# Pegging out outweighs whatever else is scored.
_THE_GAME = 100
_SCORING = Subject.NEXT, Subject.LATER, Subject.KEPT
_PAIRS = {2: ScoresFor.PAIR, 3: ScoresFor.PAIR_ROYAL, 4: ScoresFor.DOUBLE_PAIR_ROYAL}
_COUNTS = {15: ScoresFor.FIFTEEN, LIMIT: ScoresFor.THIRTY_ONE}


def kinds_of(made: Peg) -> dict[ScoresFor, int]:
    """With the points for each, the largest first."""
    kinds = {}
    if made.run:
        kinds[ScoresFor.RUN] = made.run
    if made.of_a_kind in _PAIRS:
        kinds[_PAIRS[made.of_a_kind]] = made.of_a_kind * (made.of_a_kind - 1)
    if made.total in _COUNTS:
        kinds[_COUNTS[made.total]] = 2
    return kinds


def piles(pile: Cards, line: Line) -> Iterator[Cards]:
    """The cards of the count, as each of the line's is laid."""
    for laid in line:
        pile = (*pile, laid.card)
        yield pile
        if laid.go or peg_cards(pile).total == LIMIT:
            pile = ()


def count_ends(pile: Cards, line: Line) -> list[int]:
    """How many of the line's cards have been laid by the end of each count."""
    starts = [at for at, cards in enumerate(piles(pile, line)) if at and len(cards) == 1]
    return [*starts, len(line)]


def read(view: SeatView, line: Line, passed_over: Card) -> LineSummary:
    table, themes, net = view.table, dict[Theme, Moment](), 0
    scores, first_count, answered = list(table.scores), True, False
    for at, (laid, pile) in enumerate(zip(line, piles(table.deal.pile, line), strict=True)):
        side, made = table.rules.side_of(laid.seat), peg_cards(pile)
        ours, ends = side == view.side, laid.go or made.total == LIMIT
        sign = 1 if ours else -1
        scores[side] += laid.points + laid.go
        net += sign * (laid.points + laid.go)

        found: dict[Theme, int] = {}
        # Ending this count is worth one more than it pegs, since the other side then gets no go.
        for_ending = laid.go + ends if first_count else 0
        if laid.points:
            is_next = at > 0 and first_count and (not answered if ours else at == 1)
            for subject in (Subject.LATER if at else Subject.NOW, *[Subject.NEXT] * is_next):
                found[Theme(subject, ours)] = laid.points
                found |= {Theme(subject, ours, kind): points for kind, points in kinds_of(made).items()}
        if laid.seat == view.seat and laid.card == passed_over and (laid.points or for_ending):
            found[Theme(Subject.KEPT, ours)] = laid.points + for_ending
        if ours and ends and first_count:
            found[Theme(Subject.GO, ours)] = for_ending + 2 * (made.total == LIMIT)
        if ours and at == sum(table.holding) - 1:
            found[Theme(Subject.LAST_CARD, ours)] = 2
        if scores[side] >= table.rules.target:
            found[Theme(Subject.PEGS_OUT, ours)] = _THE_GAME

        for theme, points in found.items():
            first, so_far = themes.get(theme, (at, 0))
            themes[theme] = Moment(first, so_far + sign * points)
        answered |= ours and at > 0
        first_count &= not ends
    return LineSummary(themes, net)


def _is_outscored(view: SeatView, line: Line) -> bool:
    """Whether the last card is our side's, and scores less than the opponents did just before it."""
    if len(line) < 2 or line[-2].go:
        return False
    sides = [view.table.rules.side_of(laid.seat) == view.side for laid in line[-2:]]
    return sides == [False, True] and line[-2].points > line[-1].points > 0


def way_of(view: SeatView, line: Line, theme: Theme) -> Way:
    """How the last card of this much of a line brings a theme about."""
    *_, pile = piles(view.table.deal.pile, line)
    way = _setting_of(view, line, theme, pile)
    if ScoresFor.RUN in way.makes:
        way = way._replace(runs=(run_of(pile),))
    outscored = theme.subject in _SCORING and _is_outscored(view, line)
    return way._replace(outscored=outscored, new_count=len(pile) < len(view.table.deal.pile) + len(line))


def run_of(pile: Cards) -> tuple[int, ...]:
    """The ranks of the run that the last card makes."""
    return tuple(sorted(card.rank for card in pile[len(pile) - peg_cards(pile).run :]))


def _setting_of(view: SeatView, line: Line, theme: Theme, pile: Cards) -> Way:
    *before, laid = line
    makes = () if theme.subject in (Subject.GO, Subject.LAST_CARD) else tuple(kinds_of(peg_cards(pile)))
    # Away from the chosen card the counts vary, and so does whatever else a card happens to make.
    chiefly = (theme.kind,) if theme.kind else makes[:1]
    this_count = len(pile) == len(view.table.deal.pile) + len(line)
    on_own = len(pile) > 1 and bool(before) and before[-1].seat == view.seat
    if laid.seat != view.seat:
        if not on_own:
            return Way(Setting.ELSEWHERE, chiefly)
        if len(before) == 1:
            return Way(Setting.REPLY, makes, ranks=_ranks_like(laid.card, makes))
        if len(pile) == 2:
            return Way(Setting.ON_LEAD, makes, pile[:1], _ranks_like(laid.card, makes))
        if this_count and len(before) == 3 and before[1].seat != view.seat:
            return Way(Setting.ON_ANSWER, chiefly, (before[-1].card,), (before[1].card.rank,))
        return Way(Setting.ON_CARD, chiefly, (before[-1].card,))
    if not before:
        return Way(Setting.CHOSEN, makes, (laid.card,))
    if theme.subject is Subject.LAST_CARD and not this_count:
        return Way(Setting.LEFT_OVER, makes, (laid.card,))
    if this_count and len(before) == 1:
        return Way(Setting.AFTER_GO, makes, (laid.card,))
    if this_count and len(before) == 2 and not on_own and makes:
        return Way(Setting.ANSWER, makes, (laid.card,), _ranks_like(before[-1].card, makes))
    if len(pile) == 2 and not on_own and makes:
        return Way(Setting.ON_THEIR_LEAD, makes, (laid.card,), _ranks_like(pile[0], makes))
    if on_own and makes:
        return Way(Setting.ON_OWN_CARD, chiefly, pile[-2:])
    return Way(Setting.LATER, chiefly, (laid.card,))


def _ranks_like(card: Card, makes: tuple[ScoresFor, ...]) -> tuple[int, ...]:
    """One ten-card is as good as another, unless for a pair or a run."""
    return TENS if card.rank in TENS and set(makes) <= set(_COUNTS.values()) else (card.rank,)
