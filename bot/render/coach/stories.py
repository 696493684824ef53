"""Why one card is better than another, in the words that one player would use to another."""

from enum import IntEnum, auto
from typing import assert_never

from bot.render.words import (
    any_of,
    in_sequence,
    listed,
    rank_alone,
    rank_name,
    show_card,
    show_cards,
    spelled,
)
from engine.cards import TENS, Card, Cards
from engine.coach.facts import Race
from engine.coach.inference import Inference, RuledOut
from engine.coach.lines import ScoresFor, Setting, Subject, Way, kinds_of, run_of
from engine.coach.reasons import Explanation
from engine.coach.stories import Story
from engine.pegging import LIMIT, Peg, peg_cards
from engine.views import SeatView

KINDS = {
    ScoresFor.FIFTEEN: "fifteen",
    ScoresFor.THIRTY_ONE: str(LIMIT),
    ScoresFor.PAIR: "a pair",
    ScoresFor.PAIR_ROYAL: "a pair royal",
    ScoresFor.DOUBLE_PAIR_ROYAL: "a double pair royal",
    ScoresFor.RUN: "a run",
}
_KEPT = {ScoresFor.PAIR: "pairs", ScoresFor.FIFTEEN: "fifteens", ScoresFor.RUN: "runs"}
_ROYAL = {ScoresFor.PAIR_ROYAL: "six", ScoresFor.DOUBLE_PAIR_ROYAL: "twelve"}
# Where a way's ranks are those of the card that scores.
_FIXED = Setting.REPLY, Setting.ON_LEAD
_FRACTIONS = (
    *((1, times) for times in (50, 30, 20, 15, 10, 8, 6, 5, 4, 3)),
    *((2, 5), (1, 2), (3, 5), (2, 3), (3, 4), (4, 5), (9, 10)),
)
_RARE, _UNLIKELY, _NEARLY_ALWAYS, _SURE = 0.015, 0.25, 0.95, 0.9999
# From this count on, a card is laid with the go in mind.
_HIGH_COUNT = 21
# Where a way's card is laid in the same count as the chosen one, and straight after it or one reply.
_SOON = Setting.REPLY, Setting.ANSWER, Setting.AFTER_GO


class Length(IntEnum):
    """Each leaves out more than the one before."""

    FULL = auto()
    # What follows the other card, where that is far rarer.
    SHORT = auto()
    # The count that the card leaves, and whatever follows the other card.
    SHORTER = auto()
    # The reply that leads to a score, and why a card is likely.
    BARE = auto()


def _fraction(chance: float) -> tuple[int, int]:
    return min(_FRACTIONS, key=lambda each: abs(each[0] / each[1] - chance))


def how_often(chance: float) -> str:
    if chance < _RARE or chance > _NEARLY_ALWAYS:
        return "once in a long while" if chance < _RARE else "nearly every time"
    times, among = _fraction(chance)
    return "half the time" if among == 2 else f"{spelled(times)} time{'s' * (times > 1)} in {_number(among)}"


def _number(number: int) -> str:
    return {30: "thirty", 50: "fifty"}.get(number) or spelled(number)


def scored(pile: Cards) -> str:
    """What the last card makes: `31 for two`, or `the run 4-5-6 for three`."""
    made = peg_cards(pile)
    return f"{_named(tuple(kinds_of(made)), (run_of(pile),))} for {spelled(made.points)}"


def _named(kinds: tuple[ScoresFor, ...], runs: tuple[tuple[int, ...], ...]) -> str:
    def run() -> str:
        return f"{'the run' if len(runs) == 1 else 'a run like'} {in_sequence(runs[0])}"

    return listed(run() if kind is ScoresFor.RUN else KINDS[kind] for kind in kinds)


def race(score: Race, story: Story) -> str | None:
    """What the score asks of a player, if it is plain. None with more than two players."""
    assert score.in_hand is not None
    enough = score.in_hand >= score.mine
    if score.count_first is None:
        return None
    if not story.theme.ours:
        if enough and score.count_first:
            return f"your hand will count out, so just stop them pegging {score.theirs}"
        threat = "have the crib" if score.count_first else "count first"
        return f"they need {score.theirs} and {threat}, so play safe"
    if not enough:
        return f"you need {score.mine} and your hand is worth {score.in_hand or 'nothing'}, so go for points"
    return None if score.count_first else f"you need {score.mine} but they count first, so try to peg out"


def inference(why: Explanation, inferred: Inference, *, with_figures: bool = False) -> str:
    who, wanted = player(why.view, inferred.seat), any_of(inferred.ranks)
    on_ours = f"to score on your {show_card(*why.mark.best.cards)}"
    if isinstance(inferred, RuledOut) and inferred.likelier:
        lowest = rank_name(LIMIT + 1 - inferred.count)
        return f"{who} could not play at {inferred.count}, so they hold nothing under {lowest}"
    if isinstance(inferred, RuledOut):
        return f"{who} could not play at {inferred.count}, so they cannot have {wanted} {on_ours}"
    figures = f" ({inferred.chance:.0%}, against {inferred.plain:.0%} by chance)" if with_figures else ""
    card = show_card(inferred.card)
    if inferred.likelier:
        wanted = "another" if inferred.kind is ScoresFor.PAIR else wanted
        hints = f"suggests {wanted}" if inferred.chance > _UNLIKELY else f"makes {wanted} more likely"
        whose = _whose(why.view, inferred.seat)
        return f"players keep {_KEPT[inferred.kind]}, so {whose} {card} {hints}{figures}"
    missed = "pair" if inferred.kind is ScoresFor.PAIR else f"make {KINDS[inferred.kind]} on"
    lack = f"probably have no {wanted.split()[1]}"
    if inferred.chance > _UNLIKELY:
        lack = f"are less likely to have {wanted}"
    return f"{who} did not {missed} the {card}, so they {lack} {on_ours}{figures}"


def player(view: SeatView, seat: int) -> str:
    rules = view.table.rules
    if seat == view.seat or rules.seats == 2:
        return "you" if seat == view.seat else "they"
    if rules.side_of(seat) == view.side:
        return "your partner"
    return "the next player" if seat == rules.left_of(view.seat) else "the previous player"


def _whose(view: SeatView, seat: int) -> str:
    who = player(view, seat)
    return "their" if who == "they" else f"{who}'s"


class Telling:
    """With `secret`, nothing is said that would give the better card away."""

    def __init__(self, why: Explanation, length: Length, *, secret: bool = False) -> None:
        self._why, self._view, self._rules = why, why.view, why.view.table.rules
        self._length, self.secret = length, secret
        (self._better,), (self._worse,) = why.mark.best.cards, why.mark.chosen.cards
        self._kept = f"the {rank_alone(self._worse.rank)}"
        self.has_bait = self._makes(self._worse).points > self._makes(self._better).points

    def of(self, story: Story) -> list[str]:
        """What follows the card that the story is about, and then what follows the other."""
        follows, *otherwise = self._clauses(story, second=False)
        return [follows, *(otherwise if self._has_room(story, Length.FULL) else ())]

    def beside_another(self, story: Story, *, second: bool) -> str:
        follows, *otherwise = self._clauses(story, second=second)
        return "; ".join([follows, *(otherwise if self._has_room(story, None) else ())])

    def _has_room(self, story: Story, always_at: Length | None) -> bool:
        """What follows the other card can go unsaid where it is far rarer."""
        needed = 2 * story.otherwise > story.chance
        return self._length is always_at or (needed and self._length < Length.SHORTER)

    def _clauses(self, story: Story, *, second: bool) -> list[str]:
        theme = story.theme
        at_once = story.ways[0].setting is Setting.CHOSEN and self._is_sure(story)
        if at_once and theme.subject in (Subject.NOW, Subject.PEGS_OUT):
            return [self._at_once(wins=theme.subject is Subject.PEGS_OUT)]
        if self.secret and theme.ours:
            return [self._missed(story)]
        if at_once and theme.subject is Subject.GO:
            ends = "is sure of the go"
            if self._makes(self._better).total == LIMIT:
                ends = f"makes {self._scored(self._better)} and ends the count"
            return [f"{self._name(self._better)} {ends}", self._less_after_the_worse(story)]
        card, other = (self._better, self._worse) if theme.ours else (self._worse, self._better)
        opening = self._opening(story, card, second)
        return [f"{opening} {self._follows(story)}", *self._otherwise(story, other)]

    def _name(self, card: Card) -> str:
        return "another card" if self.secret and card == self._better else show_cards([card])

    def _makes(self, *cards: Card) -> Peg:
        return peg_cards(self._view.table.deal.pile + cards)

    def _scored(self, *cards: Card) -> str:
        return scored(self._view.table.deal.pile + cards)

    def _at_once(self, *, wins: bool) -> str:
        better, worse = self._name(self._better), self._name(self._worse)
        made, less = self._makes(self._better), self._makes(self._worse)
        if self.secret:
            return f"{worse} passes up a card that {'pegs out' if wins else f'scores {spelled(made.points)}'}"
        does = f"makes {self._scored(self._better)}" if made.points else "takes the go"
        if wins:
            return f"{better} {does}, and pegs out"
        instead = f"only {spelled(less.points)}" if less.points else "nothing"
        return f"{better} {does}; {worse} scores {instead}"

    def _opening(self, story: Story, card: Card, second: bool) -> str:
        """Any points that a card takes at once are granted first, or the player would ask about them."""
        ours, does = story.theme.ours, self._does(story, card)
        if second:
            return does
        if self.has_bait or (not ours and self._makes(card).points):
            takes = f"{self._name(self._worse)} makes {self._scored(self._worse)}"
            return f"{takes}, but {does if ours else 'then'}"
        if self._makes(card).points and not self._keeps(story):
            return f"{self._name(card)} makes {self._scored(card)}, and then"
        return does

    def _does(self, story: Story, card: Card) -> str:
        """What the card does that brings the story about."""
        name, leads = self._name(card), not self._view.table.deal.pile
        if self._keeps(story):
            kept = show_card(self._worse) if self._worse_is_single() else f"{rank_alone(self._worse.rank)}s"
            return f"{'leading ' * leads}{name} keeps your {kept} back, and"
        if self._counts(story):
            return f"{name} takes the count to {self._makes(card).total}, and"
        return f"if you lead {name}," if leads else f"after {name},"

    def _keeps(self, story: Story) -> bool:
        """Whether the point is that the worse card has a better use later."""
        used = story.theme.ours and self._worse in story.ways[0].cards
        return story.theme.subject is Subject.KEPT or (used and not self._counts(story))

    def _worse_is_single(self) -> bool:
        """With two of the worse card's rank, one of them is kept back either way."""
        return sum(card.rank == self._worse.rank for card in self._view.hand) == 1

    def _counts(self, story: Story) -> bool:
        """Whether it is the count that the card leaves which brings the story about."""
        way, count = story.ways[0], self._makes(self._better if story.theme.ours else self._worse).total
        if self._length >= Length.SHORTER or not self._view.table.deal.pile or count == LIMIT:
            return False
        if way.setting in _SOON and way.makes:
            return bool({ScoresFor.FIFTEEN, ScoresFor.THIRTY_ONE} & set(way.makes))
        for_the_go = story.theme.subject is Subject.GO or count >= _HIGH_COUNT
        return way.setting is Setting.LEFT_OVER or (for_the_go and self._worse not in way.cards)

    def _theirs(self, story: Story) -> str:
        """The card that a story needs from another player, and why they should have it."""
        ranks, found = story.ways[0].ranks, self._why.likely.get(story)
        card = any_of(ranks)
        if self._length is Length.BARE or (found in self._why.told and not self.secret):
            return card
        if ranks == TENS:
            return f"{card} (the commonest card)"
        if isinstance(found, RuledOut):
            told = any(isinstance(each, RuledOut) for each in self._why.told) and not self.secret
            return card if told else f"{card} (their go ruled out low cards)"
        if found:
            which = "" if found.ranks == ranks else f"{any_of(found.ranks)} is "
            return f"{card} ({which}often kept with {_whose(self._view, found.seat)} {show_card(found.card)})"
        return card

    def _is_sure(self, story: Story) -> bool:
        """Whether it takes nothing but the chooser's own cards."""
        alone = sum(self._view.table.holding) == len(self._view.hand)
        own = story.ways[0].setting in (Setting.CHOSEN, Setting.AFTER_GO)
        return story.chance >= _SURE and (alone or own)

    def _follows(self, story: Story) -> str:
        theme, way = story.theme, story.ways[0]
        often, by = "" if self._is_sure(story) else how_often(story.chance), self._by(story)
        if story.narrowed and way.makes:
            return f"{often} {self._way(story)}{' to peg out' * story.pegs_out}".lstrip()
        # "Make fifteen two times in five" would be misread.
        said = (f"{often} {self._theme(story)}" if theme.kind else f"{self._theme(story)} {often}").strip()
        if not by:
            return said
        if theme.subject is Subject.KEPT:
            return f"{said}, {'' if story.narrowed else 'most often '}for {_kinds(way) or 'the go'}"
        if story.narrowed:
            return f"{said},{by}"
        if theme.kind or not way.makes:
            return f"{said}, most often{by}"
        if self._length is Length.BARE:
            return f"{said}, most often making {_kinds(way)}{by}"
        if all(each.setting is Setting.REPLY for each in story.ways):
            others = (f" or {any_of(each.ranks)} for {_kinds(each)}" for each in story.ways[1:])
            return f"{said}, most often{by} for {_kinds(way)}{''.join(others)}"
        return f"{said}, most often when {self._way(story)}"

    def _otherwise(self, story: Story, other: Card) -> list[str]:
        name, ours = self._name(other), story.theme.ours
        if story.theme.subject is Subject.KEPT or (self._keeps(story) and story.otherwise < _RARE):
            return []
        if story.otherwise < _RARE:
            if not (ours or self.secret) and self._makes(other).points:
                return [f"{name} makes {self._scored(other)} without that risk"]
            named = other in story.ways[0].cards
            return [f"laying {name}{' now' if named else ''} {'gives that up' if ours else 'avoids that'}"]
        if how_often(story.otherwise) == how_often(story.chance):
            return [f"that is less likely after {name}"]
        times, among = _fraction(story.otherwise)
        odds = "about even" if among == 2 else f"{spelled(times)} in {_number(among)}"
        return [f"after {name} the {'chance' if ours else 'risk'} is only {odds}"]

    def _missed(self, story: Story) -> str:
        worse, theme = self._name(self._worse), story.theme
        if theme.subject is Subject.KEPT:
            return f"{worse} is worth keeping back, since it can score later"
        return f"{self._less_after_the_worse(story)}, and another card does better"

    def _less_after_the_worse(self, story: Story) -> str:
        return f"after {self._name(self._worse)}, {self._theme(story)} only {how_often(story.otherwise)}"

    def _theme(self, story: Story) -> str:
        theme, runs = story.theme, story.ways[0].runs
        who, kind = "you" if theme.ours else "they", theme.kind and KINDS[theme.kind]
        if theme.kind is ScoresFor.RUN and not (self.secret and theme.ours):
            kind = f"{kind} like {in_sequence(runs[0])}"
        match theme.subject:
            case Subject.NEXT if theme.ours:
                whose = "your side's" if self._rules.sides < self._rules.seats else "your"
                return f"{whose} next card {f'makes {kind}' if kind else 'scores'}"
            case Subject.NEXT:
                return f"they {f'make {kind}' if kind else 'score'} straight away"
            case Subject.NOW | Subject.LATER:
                return f"{who} go on to make {kind}"
            case Subject.KEPT:
                return f"{self._kept} scores later"
            case Subject.GO:
                return f"you get the go or {LIMIT}"
            case Subject.LAST_CARD:
                return "you get the last card"
            case Subject.PEGS_OUT:
                return f"{who} peg out"
        assert_never(theme.subject)

    def _by(self, story: Story) -> str:
        """The cards that do it, to follow the words of the theme."""
        theme, way = story.theme, story.ways[0]
        mine = f"your {listed(map(show_card, way.cards))}"
        match way.setting:
            case Setting.ANSWER | Setting.ON_THEIR_LEAD:
                return f" with {mine} on {self._theirs(story)}"
            case Setting.LEFT_OVER:
                return f" because {mine} is saved for a later count"
            case Setting.AFTER_GO | Setting.LATER if theme.subject is Subject.PEGS_OUT and not way.makes:
                return f" finishing with a go on {mine}"
            case Setting.AFTER_GO | Setting.LATER if self._keeps(story) and self._worse_is_single():
                return " with that card"
            case Setting.AFTER_GO | Setting.ON_OWN_CARD | Setting.LATER:
                return f" with {mine}"
            case Setting.CHOSEN:
                return " when nobody can follow it"
            case _ if theme.ours:
                return " with your partner's card"
            case Setting.REPLY:
                return f" with {self._theirs(story)}"
            case Setting.ON_LEAD:
                return f" when you end up leading {mine}"
            case Setting.ON_ANSWER | Setting.ON_CARD:
                return f" on {mine}"
        return ""

    def _way(self, story: Story) -> str:
        theme, way, two = story.theme, story.ways[0], self._rules.seats == 2
        kinds, mine = _kinds(way), f"your {listed(map(show_card, way.cards))}"
        later = "in a new count" if way.new_count else "later"
        others = f"your partner makes {kinds}" if theme.ours else f"they make {kinds}"
        if way.makes == (ScoresFor.PAIR,):
            on_it = "your partner pairs it" if theme.ours else "they pair it"
        elif len(way.makes) == 1 and way.makes[0] in _ROYAL:
            on_it = f"{others} for {_ROYAL[way.makes[0]]}"
        else:
            on_it = f"{others} with {self._theirs(story)}" if way.setting in _FIXED else f"{others} on it"
        match way.setting:
            case Setting.CHOSEN:
                return f"it makes {kinds}"
            case Setting.ANSWER:
                return f"{self._reply(story)} and {mine} makes {self._answer(way)}"
            case Setting.AFTER_GO:
                return f"{'' if self._is_sure(story) else 'they say go and '}{mine} makes {kinds}"
            case Setting.ON_THEIR_LEAD:
                lead = self._theirs(story)
                return (
                    f"{f'they later lead {lead}' if two else f'{lead} is led later'} and {mine} makes {kinds}"
                )
            case Setting.ON_OWN_CARD:
                mine = f"your {rank_alone(way.cards[0].rank)}s" if way.makes[0] in _ROYAL else mine
                return f"you later lay {mine} together for {kinds}"
            case Setting.LATER if theme.subject is Subject.NEXT:
                return f"{mine} makes {kinds}"
            case Setting.LATER | Setting.LEFT_OVER:
                return f"{self._kept if theme.subject is Subject.KEPT else mine} makes {kinds} {later}"
            case Setting.REPLY:
                return on_it
            case Setting.ON_ANSWER:
                return f"{self._reply(story)}, you lay {mine}, and {on_it}"
            case Setting.ON_LEAD:
                return f"you end up leading {mine} and {on_it}"
            case Setting.ON_CARD:
                return f"you lay {mine} {later} and {on_it}"
            case Setting.ELSEWHERE:
                return f"they play on alone and make {kinds}" if two else f"{others} later"
        assert_never(way.setting)

    def _reply(self, story: Story) -> str:
        """A reply that scores is said to, or the player would think that it had been overlooked."""
        card, ranks = self._better if story.theme.ours else self._worse, story.ways[0].ranks
        if self._rules.seats > 2:
            return f"{self._theirs(story)} comes next"
        if ranks == (card.rank,) and self._makes(card).of_a_kind == 1:
            return "they pair it"
        least, *more = sorted({self._makes(card, Card(rank, "")).points for rank in ranks})
        does = "answer" if not least else "score" if more else f"peg {spelled(least)}"
        return f"they {does} with {self._theirs(story)}"

    def _answer(self, way: Way) -> str:
        """With its points, if they are the same after every reply, and not a plain two for nothing."""
        replies = [(self._better, Card(rank, "")) for rank in way.ranks]
        said = {self._scored(*reply, *way.cards) for reply in replies}
        usual = self._makes(*replies[0], *way.cards).points == 2 and not self._makes(*replies[0]).points
        return said.pop() if len(said) == 1 and not usual else _kinds(way)


def _kinds(way: Way) -> str:
    return _named(way.makes, way.runs) if way.makes else ""
