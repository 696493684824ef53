"""The reason for a choice: the one or two things that account for most of its lead over another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from engine.coach.advice import options, outcomes
from engine.coach.facts import CutsHelp, EitherCountsOut, Fact, Race
from engine.coach.inference import Inference, Suggested, infer, why_likely
from engine.coach.marks import NEAR_EQUAL, POINT, Mark, mark, runner_up
from engine.coach.prospects import counts_first, in_hand, needs
from engine.coach.stories import FAITHFUL, LEAST_CREDIT, Comparison, Example, Story
from engine.coach.throw_facts import throw_facts
from engine.computer.option import Option
from engine.views import SeatView

MOST_SENTENCES = 2
# A fact is given only if it accounts for this many points, and for this share of the whole difference.
_LEAST_POINTS, _LEAST_SHARE = 0.2, 0.2
# Failing that, one that accounts for this much is given as a part of the reason.
_PART = 0.1
# In win chance.
_NO_DIFFERENCE = 1e-4
# With a side this near the game hole, who needs what is always part of the reason.
_LAST_DEAL = 12


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why `mark.best` is ahead of `mark.chosen`."""

    view: SeatView
    mark: Mark
    # Nothing accounts for much of the difference. Whatever is told is only a part of it.
    diffuse: bool
    # Each takes a sentence. Throws have facts, and cards have stories and inferences.
    told: tuple[Fact | Inference | Story, ...]
    # Kept even where there is no room to tell it.
    inferred: Inference | None = None
    example: Example | None = None
    # For each story, what points to the card that it needs another player to hold.
    likely: Mapping[Story, Inference | None] = field(default_factory=dict)

    @property
    def close(self) -> bool:
        return self.mark.sound and (self.diffuse or not self.mark.risks_a_sure_win)


def explain(view: SeatView, better: Option, worse: Option) -> Explanation:
    """For cards this runs the expert, so keep it off the event loop."""
    marked = mark(view, better, worse)
    return _of_throws(view, marked) if marked.is_throw else _of_cards(view, marked)


def advise(view: SeatView) -> Explanation:
    """The best choice against the next best, where there is more than one."""
    found = options(view)
    return explain(view, found[0], runner_up(found) or found[1])


def compare(view: SeatView, marked: Mark) -> Comparison:
    """By the measure that graded the choice, or by points if the game is as good as decided."""
    (better,), (worse,) = marked.best.cards, marked.chosen.cards
    in_points = marked.in_points or marked.cost < _NO_DIFFERENCE
    compared = partial(Comparison, view, better, worse, outcomes(view, (better, worse)))
    found = compared(in_points=in_points)
    # The lines are played to win, and so need not show the points that a play for points would.
    return compared(in_points=False) if in_points and found.difference <= 0 < marked.cost else found


def _of_cards(view: SeatView, marked: Mark) -> Explanation:
    compared = compare(view, marked)
    if win := compared.win_at_once():
        return Explanation(view, marked, diffuse=False, told=(win,), example=compared.example(win))
    if marked.sound and marked.risks_a_sure_win and (loss := compared.only_way_to_lose()):
        return Explanation(view, marked, diffuse=False, told=(loss,), example=compared.example(loss))
    stories = compared.stories()
    if not stories or (marked.sound and min(stories[0].share, stories[0].credit) < FAITHFUL):
        return Explanation(view, marked, diffuse=True, told=tuple(stories[:1]))
    main, inferred = stories[0], infer(compared, stories[0])
    diffuse = compared.share_named(*stories) < FAITHFUL or sum(each.credit for each in stories) < LEAST_CREDIT
    told = (main,) if marked.sound or diffuse else _two_sentences(view, marked, stories, inferred)
    likely = {story: why_likely(compared, story) for story in stories}
    return Explanation(view, marked, diffuse, told, inferred, compared.example(main), likely)


def _two_sentences(
    view: SeatView, marked: Mark, stories: list[Story], inferred: Inference | None
) -> tuple[Race | Inference | Story, ...]:
    """The main story, and whatever it most needs beside it."""
    main = stories[0]
    if main.share < FAITHFUL:
        return tuple(stories)
    decisive = isinstance(inferred, Suggested) and inferred.share >= FAITHFUL
    # With more players the score gives no plain advice, and so is told only where it overrules the points.
    by_the_score = view.table.rules.seats == 2 or marked.points <= 0
    if by_the_score and _score_decides(view, marked) and not decisive:
        return _race(view, marked), main
    if inferred and (len(stories) == 1 or (decisive and main.credit < FAITHFUL)):
        return inferred, main
    return tuple(stories)


def _of_throws(view: SeatView, marked: Mark) -> Explanation:
    better, worse = marked.best, marked.chosen
    weighed = sorted(throw_facts(view, better, worse), key=lambda each: -each.points)
    least = max(_LEAST_POINTS, _LEAST_SHARE * max(marked.points, marked.loss / POINT))
    facts = [fact for points, fact in weighed if points >= least]
    diffuse = not facts
    close = marked.sound
    if diffuse:
        facts = [fact for points, fact in weighed[:1] if points >= _PART]
    if not close and (_about_counting_out(facts) or _score_decides(view, marked)):
        facts = [_race(view, marked), *facts]
    # "It is close" takes a sentence.
    return Explanation(view, marked, diffuse, tuple(facts[: MOST_SENTENCES - close]))


def _about_counting_out(facts: list[Fact]) -> bool:
    match facts:
        case [EitherCountsOut() | CutsHelp(counts_out=True), *_]:
            return True
    return False


def _score_decides(view: SeatView, marked: Mark) -> bool:
    return marked.cost > NEAR_EQUAL and (marked.points <= 0 or min(needs(view)) <= _LAST_DEAL)


def _race(view: SeatView, marked: Mark) -> Race:
    first = counts_first(view) if view.table.rules.seats == 2 else None
    return Race(*needs(view), first, None if marked.is_throw else in_hand(view))
