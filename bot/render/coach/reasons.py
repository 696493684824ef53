"""The coach's reasons, as one player would give them to another: a sentence or two, and then the figures."""

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from bot.render.coach.stories import Length, Telling, inference, race
from bot.render.game.voice import PAIRS
from bot.render.parts import drawn_form
from bot.render.words import (
    any_of,
    counted,
    in_sequence,
    listed,
    rank_alone,
    rank_names,
    sentence,
    show_cards,
    spelled,
)
from engine.cards import Cards
from engine.coach import facts
from engine.coach.facts import CribCards
from engine.coach.inference import RuledOut, Suggested
from engine.coach.lines import Setting, Subject, Theme, Way
from engine.coach.marks import Grade, Mark
from engine.coach.prospects import kept_after
from engine.coach.reasons import Explanation
from engine.coach.stories import Story
from engine.scoring import Count

GRADES = {
    Grade.BEST: "the best",
    Grade.CLOSE: "close to the best",
    Grade.INACCURACY: "an inaccuracy",
    Grade.MISTAKE: "a mistake",
    Grade.BLUNDER: "a blunder",
}

_GIFTS = {
    CribCards.FIVES: "a pair of 5s",
    CribCards.FIFTEEN: "a fifteen",
    CribCards.PAIR: "a pair",
    CribCards.FIVE: "a 5",
    CribCards.TOUCHING: "two cards towards a run",
}
_OF_THE_KEEP = facts.KeepsMore, facts.CutsHelp, facts.PegsBetter, facts.MoreRanks
_EITHER = "either hand is enough on any cut, so only the pegging matters"
# A reason names at most this many ranks, so that it stays short.
_MOST_RANKS = 4
# A reason that is longer than this leaves out its detail.
_MOST_WORDS = 40
# In points. A player will notice a hand or a crib that is better by this much, and ask about it.
_PLAINLY_MORE = 0.5


def chance(share: float) -> str:
    """No finer than the model can tell."""
    return "under 1%" if share < 0.005 else "over 99%" if share >= 0.995 else f"{share:.0%}"


def signed(points: float) -> str:
    return f"{round(points, 1) + 0:+.1f}".replace("-0.0", "+0.0").replace("-", "−")


def price(mark: Mark) -> str:
    """What a choice that was not sound cost, by the measure that graded it."""
    if mark.in_points:
        return f"{mark.points:.1f} points"
    return f"{mark.cost:.0%} in win chance"


def reason(why: Explanation) -> str:
    return _sentences(_of_throws(why) if why.mark.is_throw else _of_cards(why))


def fault(why: Explanation) -> str:
    """What is wrong with the worse choice, without giving the better one away."""
    words = _Words(why)
    if not why.mark.is_throw and why.told:
        return _sentences(_of_cards(why, secret=True))
    said = [words.against(fact) for fact in _facts(why)]
    match why.told:
        case []:
            said.append(f"no one thing is wrong with {words.worse}, but another choice does better")
        case [facts.Race()]:
            said.append(f"at that score, another choice wins more often than {words.worse}")
    return _sentences(said)


def near_miss(why: Explanation) -> str:
    """Why a choice that is close to the best is still behind it."""
    words = _Words(why)
    match why.told:
        case [Story() as story]:
            because = "; ".join(Telling(why, Length.FULL).of(story))
        case _ if told := _facts(why):
            because = words.of(told[0])
        case _:
            return _sentences([f"{words.worse} is all but as good, and no one thing separates them"])
    behind = f"{words.worse} is just behind it"
    return _sentences([f"{behind}, in part for this reason" if why.diffuse else behind, because])


def inferred(why: Explanation) -> str | None:
    return _sentences([inference(why, why.inferred, with_figures=True)]) if why.inferred else None


def _sentences(said: list[str]) -> str:
    return " ".join(f"{sentence(each)}." for each in said)


def _of_cards(why: Explanation, *, secret: bool = False) -> list[str]:
    for length in Length:
        said = _told(why, Telling(why, length, secret=secret))
        if len(drawn_form(" ".join(said)).split()) <= _MOST_WORDS:
            break
    return said


def _told(why: Explanation, telling: Telling) -> list[str]:
    def whole(story: Story) -> str:
        return "; ".join(telling.of(story))

    better, worse = _Words(why).cards
    match why.told:
        case _ if why.close and why.diffuse:
            return [f"it is close between {better} and {worse}"]
        case [Story(Theme(Subject.PEGS_OUT), ways=[Way(Setting.CHOSEN)]) as story]:
            return [whole(story)]
        case [Story(Theme(Subject.NOW)) as story] if why.close:
            # Any player would ask how a card that scores less can be as good.
            return [whole(story), "over the rest of the play, it is close between them"]
        case [Story() as story] if why.close:
            return [f"it is close between {better} and {worse}", whole(story)]
        case [Story() as story] if why.diffuse:
            return ["it is many small things", f"the largest: {whole(story)}"]
        case [Story() as story]:
            return telling.of(story)
        case [Story() as one, Story() as other]:
            # What a card scores at once is said first, and straight after it any catch.
            swap = other.theme.subject is Subject.NOW or (telling.has_bait and not other.theme.ours)
            first, second = (other, one) if swap else (one, other)
            return [telling.beside_another(first, second=False), telling.beside_another(second, second=True)]
        case [facts.Race() as score, Story() as story]:
            return [race(score, story) or _race(score), whole(story)]
        case [RuledOut() | Suggested() as found, Story() as story]:
            # It would point to the better card.
            return [whole(story)] if telling.secret else [inference(why, found), whole(story)]
    return [f"it is many small things, which together put {better} ahead of {worse}"]


def _facts(why: Explanation) -> list[facts.Fact]:
    return [each for each in why.told if isinstance(each, facts.Fact)]


def _of_throws(why: Explanation) -> list[str]:
    words, told = _Words(why), _facts(why)
    said = list(map(words.of, told))
    match told:
        case _ if why.close:
            said = [f"it is close between {words.better} and {words.worse}", *(() if why.diffuse else said)]
        case [facts.Race()]:
            said.append(f"at that score, {words.better} wins more often than {words.worse}")
        case [_, facts.EitherCountsOut(None)]:
            said[-1] += f", and {words.better} is better for that"
        case [_] if why.diffuse:
            said.append("that is only part of the difference")
        case []:
            said = [f"it is many small things, which together put {words.better} ahead of {words.worse}"]
        case [facts.FeedsCrib() | facts.PegsBetter(), *_] if _gives_up_hand(why.mark):
            said[0] = words.despite_the_hand(told[0])
        case [first, second] if isinstance(first, _OF_THE_KEEP) and isinstance(second, _OF_THE_KEEP):
            said[1] = words.of(second, again=True)
    return said


def _gives_up_hand(mark: Mark) -> bool:
    return mark.chosen.hand - mark.best.hand >= _PLAINLY_MORE


def figures(why: Explanation) -> str:
    words, best, other = _Words(why), why.mark.best, why.mark.chosen
    said = []
    if why.mark.is_throw:
        said.append(f"the hand averages {best.hand:.1f} against {other.hand:.1f}")
        if abs(best.crib - other.crib) >= _PLAINLY_MORE:
            said.append(f"the crib {abs(best.crib):.1f} against {abs(other.crib):.1f}")
    nets = "the whole deal nets" if why.mark.is_throw else "the play nets"
    said.append(f"{nets} {signed(best.points)} against {signed(other.points)}")
    if best.win_chance:
        wins, fewer = chance(best.win_chance), chance(other.win_chance)
        said.append(f"the win chance is {wins} {'either way' if wins == fewer else f'against {fewer}'}")
    return f"{sentence(' against '.join(words.cards))}: {'; '.join(said)}."


class _Words:
    def __init__(self, why: Explanation) -> None:
        choices = why.mark.best.cards, why.mark.chosen.cards
        self.cards = [
            show_cards(sorted(cards)) if cards[0].suit else self._ranks(tuple(sorted(cards)))
            for cards in choices
        ]
        self.better, self.worse = (f"throwing {each}" if why.mark.is_throw else each for each in self.cards)
        kept = [kept_after(why.view.hand, cards) for cards in choices]
        self._kept, self._other = map(self._ranks, kept)
        self._other_values = _values(kept[1])
        if self._kept == self._other:
            self._kept, self._other = (show_cards(cards) for cards in kept)

    def _ranks(self, cards: Cards) -> str:
        return in_sequence(card.rank for card in cards)

    def of(self, fact: facts.Fact, *, again: bool = False) -> str:
        """`again` if the sentence before was about the cards kept too."""
        better, worse = self.better, self.worse
        keeping = f"{self._kept} also" if again else f"keeping {self._kept}"
        match fact:
            case facts.Race():
                return _race(fact)
            case facts.KeepsMore(count):
                has = f"{count.total} points before the cut, from {listed(_parts(count))}"
                return f"{keeping} gives {has}; {self.against(fact)}"
            case facts.WrongSuit(instead):
                return f"{worse} breaks the flush, which throwing {show_cards(instead)} would keep"
            case facts.CutsHelp():
                return f"{keeping} {self._cuts(fact)}"
            case facts.FeedsCrib():
                return f"{better if fact.own else worse} {self._feeds(fact)} than {self.cards[fact.own]}"
            case facts.PegsBetter(points, lower):
                cause = ", having more low cards" if lower else ""
                return f"{keeping} pegs about {points:.1f} points better than {self._other}{cause}"
            case facts.MoreRanks(ranks, fewer):
                has = f"{spelled(ranks)} different ranks to peg with"
                return f"{keeping} gives you {has}, against {spelled(fewer)} in {self._other}"
            case facts.EitherCountsOut(ranks):
                return f"{_EITHER}, and {self.of(ranks)}" if ranks else _EITHER
        assert_never(fact)

    def despite_the_hand(self, fact: facts.Fact) -> str:
        if isinstance(fact, facts.FeedsCrib) and not fact.own:
            return f"{self.worse} keeps the better hand, but {self._feeds(fact)} than {self.cards[0]}"
        return f"{self.worse} keeps the better hand, but {self.of(fact)}"

    def against(self, fact: facts.Fact) -> str:
        """The half of a fact that is about the worse choice."""
        worse = self.worse
        match fact:
            case facts.Race() | facts.WrongSuit():
                return self.of(fact)
            case facts.MoreRanks(_, fewer):
                return f"keeping {self._other} gives you only {counted(fewer, 'rank')} to peg with"
            case facts.EitherCountsOut(ranks):
                enough = "another hand is enough on any cut too, so only the pegging matters"
                return f"{enough}, and {self.against(ranks)}" if ranks else enough
            case facts.KeepsMore(_, fewer):
                broken = self._broken(fact)
                keeps = f"keeps {f'only {fewer.total} points' if fewer.total else 'nothing'}"
                return f"{worse} breaks {listed(broken)}, and {keeps}" if broken else f"{worse} {keeps}"
            case facts.CutsHelp(total, _, cuts, possible, _, counts_out):
                does = "counts out" if counts_out else f"makes {total} points or more"
                how_often = f"{does} on only {cuts} of the {possible} cuts" if cuts else f"never {does}"
                return f"keeping {self._other} {how_often}"
            case facts.FeedsCrib(True, _, points):
                return f"{worse} adds {points:.1f} points less to your crib than another throw would"
            case facts.FeedsCrib():
                return f"{worse} {self._feeds(fact)} than another throw"
            case facts.PegsBetter(points):
                return f"keeping {self._other} pegs about {points:.1f} points less than another hand would"
        assert_never(fact)

    def _feeds(self, fact: facts.FeedsCrib) -> str:
        crib = "your crib" if fact.own else "their crib"
        if fact.gift:
            return f"gives {crib} {_GIFTS[fact.gift]}, worth {fact.points:.1f} points more there"
        return f"is worth {fact.points:.1f} points more to {crib}"

    def _broken(self, fact: facts.KeepsMore) -> list[str]:
        broken = ["the flush"] if fact.flush else []
        if fact.run:
            broken.append(f"the run {in_sequence(fact.run)}")
        for rank in fact.pairs:
            if fact.better.run_ways > fact.worse.run_ways > 0:
                broken.append("the double run")
            else:
                pair = {6: "the three", 12: "the four"}.get(fact.better.pairs, "the pair of")
                broken.append(f"{pair} {rank_alone(rank)}s")
        # From 7-7-8, a hand that is left with 7-8 has lost a fifteen, but not that one.
        if len(fact.fifteens) == 1 and _values(fact.fifteens[0]) - self._other_values:
            broken.append(f"the fifteen {self._ranks(fact.fifteens[0])}")
        elif fact.fifteens:
            broken.append(_fifteens(len(fact.fifteens)))
        return broken

    def _cuts(self, fact: facts.CutsHelp) -> str:
        does = "counts out" if fact.counts_out else f"makes {fact.total} points or more"
        cuts = "any cut" if fact.better == fact.possible else f"{fact.better} of the {fact.possible} cuts"
        if fact.better < fact.possible and 0 < len(rank_names(fact.ranks)) <= _MOST_RANKS:
            cuts += f", such as {any_of(fact.ranks)}"
        fewer = f"does on only {counted(fact.worse, 'cut')}" if fact.worse else "never does"
        return f"{does} on {cuts}; {self._other} {fewer}"


def _values(cards: Cards) -> Counter[int]:
    return Counter(card.value for card in cards)


def _race(race: facts.Race) -> str:
    held = "" if race.in_hand is None else f", with {race.in_hand or 'nothing'} in your hand,"
    if race.count_first is None:
        return f"you need {race.mine}{held} and your nearest rival needs {race.theirs}"
    first = "you" if race.count_first else "they"
    return f"you need {race.mine}{held} and they need {race.theirs}; {first} count first"


def _fifteens(number: int) -> str:
    return "a fifteen" if number == 1 else f"{spelled(number)} fifteens"


def _parts(count: Count) -> Iterator[str]:
    if count.fifteens:
        yield _fifteens(count.fifteens // 2)
    if count.run_ways > 1:
        yield "a double run"
    else:
        if count.pairs:
            yield PAIRS[count.pairs]
        if count.runs:
            yield f"a run of {spelled(count.runs)}"
    if count.flush:
        yield "a flush"
