"""The coach's reasons, as one player would give them to another: a sentence or two, and then the figures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import assert_never

from bot.render.game.voice import OF_A_KIND, PAIRS
from bot.render.parts import either
from bot.render.words import counted, listed, rank_label, rank_name, sentence, show_card, show_cards, spelled
from engine.cards import Card, Cards
from engine.coach import facts
from engine.coach.facts import CribCards, Opening
from engine.coach.marks import POINT, Grade, Mark
from engine.coach.prospects import kept_after
from engine.coach.reasons import Explanation
from engine.pegging import LIMIT, Peg
from engine.scoring import Count

GRADES = {
    Grade.BEST: "the best",
    Grade.CLOSE: "close to the best",
    Grade.INACCURACY: "an inaccuracy",
    Grade.MISTAKE: "a mistake",
    Grade.BLUNDER: "a blunder",
}

_TENS = (10, 11, 12, 13)
_GIFTS = {
    CribCards.FIVES: "a pair of 5s",
    CribCards.FIFTEEN: "a fifteen",
    CribCards.PAIR: "a pair",
    CribCards.FIVE: "a 5",
    CribCards.TOUCHING: "two cards towards a run",
}
_OF_THE_KEEP = facts.KeepsMore, facts.CutsHelp, facts.PegsBetter, facts.MoreRanks
_EITHER = "either hand is enough on any cut, so only the pegging matters"
# A reason names at most this many ranks, or openings, so that it stays short.
_MOST_RANKS, _MOST_OPENINGS = 4, 3
# In points. A player will notice a hand or a crib that is better by this much, and ask about it.
_PLAINLY_MORE = 0.5


def chance(share: float) -> str:
    """No finer than the model can tell."""
    return "under 1%" if share < 0.005 else "over 99%" if share >= 0.995 else f"{share:.0%}"


def signed(points: float) -> str:
    return f"{round(points, 1) + 0:+.1f}".replace("-0.0", "+0.0").replace("-", "−")


def price(mark: Mark) -> str:
    """What a choice that was not sound cost, by the measure that graded it."""
    if mark.by_points and POINT * mark.points > mark.cost:
        return f"{mark.points:.1f} points"
    return f"{mark.cost:.0%} in win chance"


def reason(why: Explanation) -> str:
    words = _Words(why)
    said = list(map(words.of, why.facts))
    match why.facts:
        case [facts.ScoresNow()] if why.close:
            # Any player would ask how a card that scores less can be as good.
            said.append("over the rest of the play, it is close between them")
        case _ if why.close:
            said.insert(0, f"it is close between {words.better} and {words.worse}")
        case [facts.Race()]:
            said.append(f"at that score, {words.better} wins more often than {words.worse}")
        case [_, facts.EitherCountsOut(None)]:
            said[-1] += f", and {words.better} is better for that"
        case [_] if why.diffuse:
            said.append("that is only part of the difference")
        case []:
            over = "all the cuts and cribs" if why.mark.is_throw else "the hands that they are likely to hold"
            ahead = f"{words.better} comes out ahead of {words.worse}"
            said = [f"no one fifteen, pair or run explains it, but over {over}, {ahead}"]
        case [facts.FeedsCrib() | facts.PegsBetter(), *_] if _gives_up_hand(why.mark):
            said[0] = words.despite_the_hand(why.facts[0])
        case [first, second] if isinstance(first, _OF_THE_KEEP) and isinstance(second, _OF_THE_KEEP):
            said[1] = words.of(second, again=True)
    return " ".join(f"{sentence(each)}." for each in said)


def _gives_up_hand(mark: Mark) -> bool:
    return mark.chosen.hand - mark.best.hand >= _PLAINLY_MORE


def fault(why: Explanation) -> str:
    """What is wrong with the worse choice, without giving the better one away."""
    words = _Words(why)
    said = list(map(words.against, why.facts))
    match why.facts:
        case []:
            said.append(f"no one thing is wrong with {words.worse}, but another choice does better")
        case [facts.Race()]:
            said.append(f"at that score, another choice wins more often than {words.worse}")
    return " ".join(f"{sentence(each)}." for each in said)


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
        kept = [kept_after(why.hand, cards) for cards in choices]
        self._kept, self._other = map(self._ranks, kept)
        if self._kept == self._other:
            self._kept, self._other = (show_cards(cards) for cards in kept)

    def _ranks(self, cards: Cards) -> str:
        return self._joined(card.rank for card in cards)

    def _next_card(self, card: Card, makes: Peg) -> str:
        mine = f"your {show_card(card)}"
        return f"{mine} makes {_scored(makes)}" if makes.points else f"you lay {mine}"

    def _in_order(self, cards: Cards) -> str:
        return " then ".join(show_cards([card]) for card in cards)

    def _joined(self, ranks: Iterable[int]) -> str:
        names = (either(rank_label(rank), _rank_alone(rank)) for rank in ranks)
        return either("-", " ").join(names)

    def of(self, fact: facts.Fact, *, again: bool = False) -> str:
        """`again` if the sentence before was about the cards kept too."""
        better, worse = self.better, self.worse
        keeping = f"{self._kept} also" if again else f"keeping {self._kept}"
        match fact:
            case facts.Race():
                return _race(fact)
            case facts.ScoresNow(made, less, pegs_out):
                instead = f"only {spelled(less.points)}" if less.points else "nothing"
                wins = ", and pegs out" if pegs_out else ""
                return f"{better} makes {_scored(made)}{wins}; {worse} scores {instead}"
            case facts.LetsThemScore():
                return f"{self.against(fact)}; after {better}, {_fewer_openings(fact)}"
            case facts.SetsUp(replies, answer, makes):
                return f"if they answer {better} with {_any_of(replies)}, {self._next_card(answer, makes)}"
            case facts.RunsOn(laid):
                return f"if they say go after {better}, {', then '.join(starmap(self._next_card, laid))}"
            case facts.PressesForGo(count, fit, more):
                few = f"only {fit}" if fit else "none"
                return (
                    f"{better} takes the count to {count} and plays for the go: "
                    f"{few} of the cards that they could hold would fit, against {more} after {worse}"
                )
            case facts.StaysIn(few, _):
                return f"{self.against(fact)}; after {better}, {_only(few)}"
            case facts.PlaysAlone(order, points, fewer):
                instead = f"starting with {worse} pegs {f'only {fewer}' if fewer else 'nothing'}"
                return f"nobody else can play, so {self._in_order(order)} pegs {points}; {instead}"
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
            case facts.ScoresNow(made, _, pegs_out):
                does = "pegs out" if pegs_out else f"scores {spelled(made.points)}"
                return f"{worse} passes up a card that {does}"
            case facts.LetsThemScore(_, openings, to_win, bait):
                cards = counted(_cards(openings), "card")
                but = f"makes {_scored(bait)}, but " if bait else ""
                does = "peg out at once" if to_win else "score"
                return f"{worse} {but}lets them {does} with {cards} ({_ways(openings)})"
            case facts.SetsUp() | facts.RunsOn():
                return f"{worse} sets up less for your next card than another would"
            case facts.PressesForGo(_, _, fit):
                return f"{worse} risks the go: {fit} of the cards that they could hold would fit after it"
            case facts.StaysIn(_, many):
                return f"{worse} lets them shut you out of this count with {counted(many, 'card')}"
            case facts.PlaysAlone(_, points, fewer):
                return f"nobody else can play, and starting with {worse} pegs {fewer} of a possible {points}"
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
            broken.append(f"the run {self._joined(fact.run)}")
        for rank in fact.pairs:
            if fact.better.run_ways > fact.worse.run_ways > 0:
                broken.append("the double run")
            else:
                pair = {6: "the three", 12: "the four"}.get(fact.better.pairs, "the pair of")
                broken.append(f"{pair} {_rank_alone(rank)}s")
        if len(fact.fifteens) == 1:
            broken.append(f"the fifteen {self._ranks(fact.fifteens[0])}")
        elif fact.fifteens:
            broken.append(_fifteens(len(fact.fifteens)))
        return broken

    def _cuts(self, fact: facts.CutsHelp) -> str:
        does = "counts out" if fact.counts_out else f"makes {fact.total} points or more"
        cuts = "any cut" if fact.better == fact.possible else f"{fact.better} of the {fact.possible} cuts"
        if fact.better < fact.possible and 0 < len(_rank_names(fact.ranks)) <= _MOST_RANKS:
            cuts += f", such as {_any_of(fact.ranks)}"
        fewer = f"does on only {counted(fact.worse, 'cut')}" if fact.worse else "never does"
        return f"{does} on {cuts}; {self._other} {fewer}"


def _rank_alone(rank: int) -> str:
    """`ace` or `8`, with no article."""
    return rank_name(rank).split()[1]


def _race(race: facts.Race) -> str:
    held = "" if race.in_hand is None else f", with {race.in_hand or 'nothing'} in your hand,"
    if race.count_first is None:
        return f"you need {race.mine}{held} and your nearest rival needs {race.theirs}"
    first = "you" if race.count_first else "they"
    return f"you need {race.mine}{held} and they need {race.theirs}; {first} count first"


def _makes(laid: Peg) -> str:
    count = {15: "fifteen", LIMIT: str(LIMIT)}.get(laid.total)
    run = f"a run of {spelled(laid.run)}" if laid.run else None
    return " and ".join(filter(None, (count, OF_A_KIND.get(laid.of_a_kind), run)))


def _scored(laid: Peg) -> str:
    """`31 for two`. A run alone says its own points."""
    return _makes(laid) if laid.points == laid.run else f"{_makes(laid)} for {spelled(laid.points)}"


def _cards(openings: Iterable[Opening]) -> int:
    return sum(each.cards for each in openings)


def _ways(openings: Sequence[Opening]) -> str:
    """`a ten-card for fifteen, a 5 for a pair`, with the most dangerous first."""
    alike: dict[str, list[Opening]] = defaultdict(list)
    for each in openings:
        alike[_makes(each.makes)].append(each)
    ways = sorted(alike.items(), key=lambda way: -_cards(way[1]) * way[1][0].makes.points)
    named = [f"{_any_of([each.rank for each in group])} for {makes}" for makes, group in ways]
    return ", ".join(named[:_MOST_OPENINGS]) + (", and more" if len(named) > _MOST_OPENINGS else "")


def _fewer_openings(fact: facts.LetsThemScore) -> str:
    cards = _cards(fact.better)
    if cards < _cards(fact.worse):
        return _only(cards)
    return f"they score {spelled(max(each.makes.points for each in fact.better))} at most"


def _only(cards: int) -> str:
    return f"only {counted(cards, 'card')} would" if cards else "no card would"


def _rank_names(ranks: Sequence[int]) -> list[str]:
    if set(_TENS) <= set(ranks):
        return [*(rank_name(rank) for rank in sorted(ranks) if rank not in _TENS), "a ten-card"]
    return list(map(rank_name, sorted(ranks)))


def _any_of(ranks: Sequence[int]) -> str:
    return listed(_rank_names(ranks), "or")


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
