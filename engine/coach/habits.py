"""The kinds of slip that a player can make a habit of, read from the reason why a choice was wrong."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from engine.coach import facts
from engine.coach.lines import ScoresFor, Setting, Subject, Theme
from engine.coach.reasons import Explanation
from engine.coach.stories import Story
from engine.pegging import peg_cards

# Once is no habit.
_FEWEST = 2


class Habit(StrEnum):
    """These are stored in reviews, so a name must never change."""

    BREAKS_HAND = auto()
    FORGETS_CUT = auto()
    FEEDS_CRIB = auto()
    STARVES_CRIB = auto()
    THROWS_PEGGERS = auto()
    FORGETS_SCORE = auto()
    PASSES_POINTS = auto()
    TAKES_BAIT = auto()
    LEADS_INTO_FIFTEENS = auto()
    LEAVES_FIFTEEN_OR_31 = auto()
    OPENS_RUNS = auto()
    OPENS_PAIRS = auto()
    PLANS_NOTHING = auto()
    LOSES_GOS = auto()


THROWING = Habit.BREAKS_HAND, Habit.FORGETS_CUT, Habit.FEEDS_CRIB, Habit.STARVES_CRIB, Habit.THROWS_PEGGERS


class Costliest(NamedTuple):
    habit: Habit
    times: int


def costliest(slips: Iterable[tuple[Habit, float]]) -> Costliest | None:
    """From each slip's habit and loss."""
    losses: dict[Habit, list[float]] = defaultdict(list)
    for habit, loss in slips:
        losses[habit].append(loss)
    repeated = [habit for habit in losses if len(losses[habit]) >= _FEWEST]
    worst = max(repeated, key=lambda habit: sum(losses[habit]), default=None)
    return Costliest(worst, len(losses[worst])) if worst else None


def habit_of(why: Explanation) -> Habit | None:
    for each in () if why.diffuse else why.told:
        match each:
            case facts.Race() if why.mark.points <= 0:
                return Habit.FORGETS_SCORE
            case facts.KeepsMore() | facts.WrongSuit():
                return Habit.BREAKS_HAND
            case facts.CutsHelp():
                return Habit.FORGETS_CUT
            case facts.FeedsCrib(own):
                return Habit.STARVES_CRIB if own else Habit.FEEDS_CRIB
            case facts.PegsBetter() | facts.MoreRanks() | facts.EitherCountsOut():
                return Habit.THROWS_PEGGERS
            case Story():
                return _of_a_card(why, each)
    return None


def _of_a_card(why: Explanation, story: Story) -> Habit:
    pile, way = why.view.table.deal.pile, story.ways[0]
    better, worse = (peg_cards(pile + option.cards).points for option in (why.mark.best, why.mark.chosen))
    if worse > better:
        return Habit.TAKES_BAIT
    match story.theme, way.makes:
        case Theme(Subject.GO | Subject.LAST_CARD), _:
            return Habit.LOSES_GOS
        case Theme(ours=True), _:
            return Habit.PASSES_POINTS if way.setting is Setting.CHOSEN else Habit.PLANS_NOTHING
        case _, []:
            return Habit.LOSES_GOS
        case _, [ScoresFor.FIFTEEN] if way.setting is Setting.ON_LEAD or (
            way.setting is Setting.REPLY and not pile
        ):
            return Habit.LEADS_INTO_FIFTEENS
        case _, [ScoresFor.FIFTEEN | ScoresFor.THIRTY_ONE]:
            return Habit.LEAVES_FIFTEEN_OR_31
        case _, [ScoresFor.RUN, *_]:
            return Habit.OPENS_RUNS
    return Habit.OPENS_PAIRS
