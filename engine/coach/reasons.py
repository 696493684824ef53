"""The reason for a choice: the one or two facts that account for most of its lead over another."""

from dataclasses import dataclass

from engine.cards import Cards
from engine.coach.facts import CutsHelp, EitherCountsOut, Fact, LetsThemScore, Race, ScoresNow
from engine.coach.marks import NEAR_EQUAL, POINT, Mark, mark
from engine.coach.play_facts import play_facts
from engine.coach.prospects import counts_first, in_hand, needs
from engine.coach.throw_facts import throw_facts
from engine.computer.option import Option
from engine.views import SeatView

MOST_FACTS = 2
# A fact is given only if it accounts for this many points, and for this share of the whole difference.
_LEAST_POINTS, _LEAST_SHARE = 0.2, 0.2
# Failing that, one that accounts for this much is given as a part of the reason.
_PART = 0.1
# With a side this near the game hole, who needs what is always part of the reason.
_LAST_DEAL = 12


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why `mark.best` is ahead of `mark.chosen`."""

    hand: Cards
    mark: Mark
    close: bool
    # No fact accounts for much of the difference. Any that is given is only a part of it.
    diffuse: bool
    facts: tuple[Fact, ...]


def explain(view: SeatView, better: Option, worse: Option) -> Explanation:
    marked = mark(view, better, worse)
    if marked.is_throw:
        weighed = list(throw_facts(view, better, worse))
    else:
        weighed = list(play_facts(view, *better.cards, *worse.cards))
    least = max(_LEAST_POINTS, _LEAST_SHARE * max(marked.points, marked.loss / POINT))
    weighed.sort(key=lambda each: -each.points)
    facts = [fact for points, fact in weighed if points >= least]
    diffuse = not facts
    close = marked.sound
    if diffuse and not close:
        facts = [fact for points, fact in weighed[:1] if points >= _PART]
    if not close and _score_decides(view, marked, facts):
        first = counts_first(view) if view.table.rules.seats == 2 else None
        race = Race(*needs(view), first, None if marked.is_throw else in_hand(view))
        facts = [race, *facts]
    # "It is close" takes a sentence of the explanation, which leaves room for one fact fewer.
    room = MOST_FACTS - 1 if close else MOST_FACTS
    told = tuple(facts[:room])
    return Explanation(view.hand, marked, close, diffuse, told)


def _score_decides(view: SeatView, marked: Mark, facts: list[Fact]) -> bool:
    match facts:
        case [ScoresNow(pegs_out=True), *_]:
            return False
        case [EitherCountsOut() | CutsHelp(counts_out=True) | LetsThemScore(to_win=True), *_]:
            return True
    return marked.cost > NEAR_EQUAL and (marked.points <= 0 or min(needs(view)) <= _LAST_DEAL)
