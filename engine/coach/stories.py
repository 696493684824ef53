"""Where the difference between two cards comes from, found in the lines of play that the expert foresees.

Each hidden hand is played out after both cards. Whatever that hand adds to the difference is credited to
the things that happen in one of its lines and not in the other, and the largest credit is the story.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.coach.lines import LineSummary, Setting, Subject, Theme, Way, count_ends, read, way_of
from engine.computer.outcomes import Line, Outcomes, WeightedOutcome
from engine.views import SeatView

# A reason is faithful if the hands that it names make this share of the difference.
FAITHFUL = 0.5
# Stories whose own points make less of the difference than this are only the largest of many small things.
LEAST_CREDIT = 1 / 3
# How readily a player can act on each subject. It settles which of two stories with like credit is told.
_PLAINNESS = {
    Subject.NOW: 1.6,
    Subject.NEXT: 1.3,
    Subject.PEGS_OUT: 1.1,
    Subject.LATER: 1.0,
    Subject.KEPT: 0.75,
    Subject.GO: 0.7,
    Subject.LAST_CARD: 0.7,
}
# A theme is no story unless it is this much commoner after one card than after the other.
_COMMONER = 1.25
# A second story is told only if it has this much credit.
_WORTH_ADDING = 0.25
# Nobody can foresee these at the table, so they only distract from a story that is faithful without them.
_OUT_OF_SIGHT = Setting.ON_CARD, Setting.ELSEWHERE
# One way is told in place of its whole theme if it is this share of it.
_MAIN_WAY = 0.6
# A way names at most this many ranks, each with at least this share of it.
_MOST_RANKS, _LEAST_RANK = 3, 0.12


class Pair(NamedTuple):
    """The same hidden hands, played out after the better card and after the worse."""

    hidden: tuple[Cards, ...]
    weight: float
    plain: float
    lines: tuple[Line, Line]
    readings: tuple[LineSummary, LineSummary]
    # By how much the better card comes out ahead.
    gain: float

    def points(self, theme: Theme) -> int:
        """How much of that lead is the theme's."""
        better, worse = (each.themes[theme].points if theme in each.themes else 0 for each in self.readings)
        return better - worse

    @property
    def net(self) -> int:
        return self.readings[0].net - self.readings[1].net


@dataclass(frozen=True, slots=True)
class Story:
    """Something good for us that follows the better card, or something for them that follows the worse."""

    theme: Theme
    # How often it does, and how often the theme follows the other card.
    chance: float
    otherwise: float
    # The shares of the difference that come from the hands that it names, and from its own points.
    share: float
    credit: float
    # The points that it is worth, on average.
    points: float
    # The commonest first. If the story is `narrowed`, it is only about that one.
    ways: tuple[Way, ...] = ()
    narrowed: bool = False
    # Whether that one way always pegs out.
    pegs_out: bool = False


class Example(NamedTuple):
    """One holding, as it is played after each card, to the end of the count in which the story happens."""

    better: Line
    worse: Line


class Comparison:
    """Two cards, each played out against every hidden hand."""

    def __init__(
        self, view: SeatView, better: Card, worse: Card, outcomes: Outcomes, *, in_points: bool
    ) -> None:
        self.view, self.better, self.worse = view, better, worse
        self._way_of = cache(partial(way_of, view))
        self.pairs = list(self._paired(outcomes, in_points))
        self.difference = difference(self.pairs)

    def _paired(self, outcomes: Outcomes, in_points: bool) -> Iterator[Pair]:
        reading = cache(partial(read, self.view))
        by_hand: dict[tuple[Cards, ...], list[WeightedOutcome]] = defaultdict(list)
        for bad in outcomes[self.worse]:
            by_hand[bad.hidden].append(bad)
        for good in outcomes[self.better]:
            whole = sum(bad.weight for bad in by_hand[good.hidden])
            for bad in by_hand[good.hidden] if whole else ():
                readings = reading(good.line, self.worse), reading(bad.line, self.better)
                gain = readings[0].net - readings[1].net if in_points else good.win_chance - bad.win_chance
                part, lines = bad.weight / whole, (good.line, bad.line)
                yield Pair(good.hidden, part * good.weight, part * good.plain, lines, readings, gain)

    def win_at_once(self) -> Story | None:
        """If only the better card pegs out as it is laid, that is all there is to say."""
        theme = Theme(Subject.PEGS_OUT, ours=True)
        good, bad = ({pair.readings[after].themes.get(theme) for pair in self.pairs} for after in (0, 1))
        if not all(each and each.at == 0 for each in good) or good == bad:
            return None
        way = self._way_of(self.pairs[0].lines[0], theme)
        later = sum(pair.weight for pair in self.pairs if theme in pair.readings[1].themes)
        return Story(theme, 1, later, share=1, credit=1, points=0, ways=(way,), narrowed=True)

    def only_way_to_lose(self) -> Story | None:
        """For a better card that is sure to win: that the worse one can let a rival peg out, if it can."""
        theme = Theme(Subject.PEGS_OUT, ours=False)
        found = (each for each in self._every_story() if each.theme == theme and each.share >= FAITHFUL)
        return next(map(self._with_ways, found), None) if self.difference > 0 else None

    def stories(self) -> list[Story]:
        """The one that best accounts for the difference, and a second if it cannot do so alone."""
        found = sorted(self._every_story(), key=_merit, reverse=True) if self.difference > 0 else []
        main = next(self._worth_telling(found), None)
        if main is None:
            return []
        if self._is_enough(main):
            return [main]
        others = self._worth_telling(s for s in found if s.credit >= _WORTH_ADDING and _apart(s, main))
        if main.share >= FAITHFUL:
            others = (each for each in others if each.ways[0].setting not in _OUT_OF_SIGHT)
        return [main, *islice(others, 1)]

    def _worth_telling(self, found: Iterable[Story]) -> Iterator[Story]:
        """To peg two after their three is no gain to a player, however it comes out in the end."""
        return (story for story in map(self._with_ways, found) if not story.ways[0].outscored)

    def _is_enough(self, story: Story) -> bool:
        """Where the game goes by points, it must also outweigh any that the worse card takes at once."""
        given_up = -self.pairs[0].points(Theme(Subject.NOW, ours=True))
        by_points = sum(pair.weight * pair.net for pair in self.pairs) > 0
        return min(story.share, story.credit) >= FAITHFUL and not (by_points and story.points < given_up)

    def names(self, story: Story, pair: Pair) -> bool:
        """Whether this is one of the plays that the story tells of."""
        way = self._way(story.theme, pair)
        return way is not None and (not story.narrowed or _is_one_of(way, story.ways[0]))

    def share_named(self, *told: Story) -> float:
        """How much of the difference goes if the hands that these stories name are taken away."""
        named = [pair for pair in self.pairs if any(self.names(story, pair) for story in told)]
        return difference(named) / self.difference

    def example(self, story: Story) -> Example | None:
        """A common play that goes the story's main way, with little else to tell the two lines apart."""
        theme, shown = story.theme, defaultdict[Example, float](float)
        for pair in self.pairs:
            way = self._way(theme, pair)
            if way and _is_one_of(way, story.ways[0]) and pair.gain > 0 and pair.points(theme) > 0:
                besides = 0 if theme.subject is Subject.PEGS_OUT else abs(pair.net - pair.points(theme))
                shown[self._example(theme, pair)] += pair.weight / (1 + besides)
        return max(shown, key=shown.__getitem__, default=None)

    def _example(self, theme: Theme, pair: Pair) -> Example:
        after = 0 if theme.ours else 1
        ends = [count_ends(self.view.table.deal.pile, line) for line in pair.lines]
        count = bisect_right(ends[after], pair.readings[after].themes[theme].at)
        return Example(*(line[: each[: count + 1][-1]] for line, each in zip(pair.lines, ends, strict=True)))

    def _way(self, theme: Theme, pair: Pair) -> Way | None:
        after = 0 if theme.ours else 1
        moment = pair.readings[after].themes.get(theme)
        return self._way_of(pair.lines[after][: moment.at + 1], theme) if moment else None

    def _every_story(self) -> Iterator[Story]:
        chances, otherwise, shares, credit, points = (defaultdict[Theme, float](float) for _ in range(5))
        for pair in self.pairs:
            good, bad = (reading.themes for reading in pair.readings)
            part = pair.weight * pair.gain / self.difference
            for theme in good | bad:
                told, other = (good, bad) if theme.ours else (bad, good)
                if theme in told:
                    chances[theme] += pair.weight
                    shares[theme] += part
                if theme in other:
                    otherwise[theme] += pair.weight
                points[theme] += pair.weight * (lead := pair.points(theme))
                # Points that are given straight back, as when a pair is answered, earn no credit.
                if lead * pair.gain > 0:
                    credit[theme] += part * min(1, abs(lead) / max(1, abs(pair.net)))
        for theme, chance in chances.items():
            # To stop their fifteens is no gain if it gives them as much in pairs.
            earned = min(credit[theme], credit[theme._replace(kind=None)])
            story = Story(theme, chance, otherwise[theme], shares[theme], earned, points[theme])
            if earned > 0 and self._can_tell(story):
                yield story

    def _can_tell(self, story: Story) -> bool:
        match story.theme:
            case Theme(Subject.NOW, kind=kind):
                return kind is None
            case Theme(Subject.LATER, kind=None):
                # That one side pegs more is what has to be explained.
                return False
            case Theme(Subject.KEPT) if sum(card.rank == self.worse.rank for card in self.view.hand) > 1:
                return False
        return story.chance >= _COMMONER * story.otherwise

    def _pegs_out(self, story: Story) -> bool:
        out, after = Theme(Subject.PEGS_OUT, story.theme.ours), 0 if story.theme.ours else 1
        named = (pair.readings[after].themes for pair in self.pairs if self.names(story, pair))
        return all(out in themes and themes[out].at == themes[story.theme].at for themes in named)

    def _with_ways(self, story: Story) -> Story:
        alike: dict[Way, dict[Way, float]] = defaultdict(lambda: defaultdict(float))
        for pair in self.pairs:
            if way := self._way(story.theme, pair):
                alike[_shape(way)][way] += pair.weight
        chances = dict(map(_merged, alike.values()))
        main, *others = sorted(chances, key=chances.__getitem__, reverse=True)
        if chances[main] >= max(_MAIN_WAY * story.chance, _COMMONER**2 * story.otherwise):
            narrowed = replace(story, chance=chances[main], ways=(main,), narrowed=True)
            if (share := self.share_named(narrowed)) >= min(story.share - 1e-9, FAITHFUL):
                return replace(narrowed, share=share, pegs_out=self._pegs_out(narrowed))
        return replace(story, ways=(main, *(way for way in others[:1] if chances[way] >= chances[main] / 3)))


def difference(pairs: Sequence[Pair]) -> float:
    return sum(pair.weight * pair.gain for pair in pairs)


def _shape(way: Way) -> Way:
    """Without whatever depends on the other player's cards."""
    return Way(way.setting, way.makes, way.cards)


def _merged(alike: dict[Way, float]) -> tuple[Way, float]:
    """Ways of one shape, as one that names the commonest of the other player's cards, and its chance."""
    by_rank, by_run = (defaultdict[tuple[int, ...], float](float) for _ in range(2))
    for way, weight in alike.items():
        by_rank[way.ranks] += weight
    commonest = sorted(by_rank, key=by_rank.__getitem__, reverse=True)[:_MOST_RANKS]
    named = [ranks for ranks in commonest if by_rank[ranks] >= _LEAST_RANK * by_rank[commonest[0]]]
    for way, weight in alike.items():
        for run in way.runs if way.ranks in named else ():
            by_run[run] += weight
    runs = tuple(sorted(by_run, key=by_run.__getitem__, reverse=True))
    chance = sum(by_rank[ranks] for ranks in named)
    outscored = 2 * sum(alike[way] for way in alike if way.outscored and way.ranks in named) > chance
    new_count = all(way.new_count for way in alike)
    setting, makes, cards, *_ = next(iter(alike))
    return Way(setting, makes, cards, tuple(sorted(sum(named, ()))), runs, outscored, new_count), chance


def _merit(story: Story) -> tuple[bool, bool, float]:
    """Faithful and sizeable first. Then by credit, less if it is obscure or as common after both cards."""
    rarer = story.otherwise / story.chance
    if story.otherwise < story.chance < 1:
        rarer = min(rarer, (1 - story.chance) / (1 - story.otherwise))
    contrast = 1 if story.theme.subject is Subject.NOW else (1 - rarer) ** 0.5
    clarity = min(story.credit, 1) * _PLAINNESS[story.theme.subject] * contrast
    return story.share >= FAITHFUL, story.credit >= LEAST_CREDIT, clarity


def _apart(one: Story, other: Story) -> bool:
    """Whether the two cannot be about the same points."""
    now = [story.theme.subject is Subject.NOW for story in (one, other)]
    return one.theme.ours != other.theme.ours or now[0] != now[1]


def _is_one_of(way: Way, group: Way) -> bool:
    return _shape(way) == _shape(group) and set(way.ranks) <= set(group.ranks)
