"""Why one card is better than another, in the words that one player would use to another."""

from typing import assert_never

from bot.render.words import any_of, listed, rank_alone, show_card, show_cards, spelled
from engine.cards import Card
from engine.coach.facts import Race
from engine.coach.inference import Inference, RuledOut
from engine.coach.lines import ScoresFor, Setting, Subject, Theme, Way, kinds_of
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


def _fraction(chance: float) -> tuple[int, int]:
    return min(_FRACTIONS, key=lambda each: abs(each[0] / each[1] - chance))


def how_often(chance: float) -> str:
    if chance < _RARE or chance > _NEARLY_ALWAYS:
        return "once in a long while" if chance < _RARE else "nearly every time"
    times, among = _fraction(chance)
    return "half the time" if among == 2 else f"{spelled(times)} time{'s' * (times > 1)} in {_number(among)}"


def _number(number: int) -> str:
    return {30: "thirty", 50: "fifty"}.get(number) or spelled(number)


def scored(made: Peg) -> str:
    """`31 for two`. A run alone says its own points."""
    kinds = (
        f"a run of {spelled(made.run)}" if kind is ScoresFor.RUN else KINDS[kind] for kind in kinds_of(made)
    )
    return listed(kinds) + ("" if made.points == made.run else f" for {spelled(made.points)}")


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
    if isinstance(inferred, RuledOut):
        return f"{who} could not play at {inferred.count}, so they cannot have {wanted} {on_ours}"
    figures = f" ({inferred.chance:.0%}, against {inferred.plain:.0%} by chance)" if with_figures else ""
    card = show_card(inferred.card)
    if inferred.likelier:
        whose = "their" if who == "they" else f"{who}'s"
        wanted = "another" if inferred.kind is ScoresFor.PAIR else wanted
        hints = f"suggests {wanted}" if inferred.chance > _UNLIKELY else f"makes {wanted} more likely"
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


class Telling:
    """With `secret`, nothing is said that would give the better card away."""

    def __init__(self, why: Explanation, *, secret: bool = False) -> None:
        self._view, self.secret, self._rules = why.view, secret, why.view.table.rules
        (self._better,), (self._worse,) = why.mark.best.cards, why.mark.chosen.cards
        self._kept = f"the {rank_alone(self._worse.rank)}"
        self.has_bait = self._makes(self._worse).points > self._makes(self._better).points

    def of(self, story: Story, *, brief: bool = False, second: bool = False) -> list[str]:
        """What follows the card that the story is about, and then what follows the other."""
        theme = story.theme
        at_once = story.ways[0].setting is Setting.CHOSEN and self._is_sure(story)
        if at_once and theme.subject in (Subject.NOW, Subject.PEGS_OUT):
            return [self._at_once(wins=theme.subject is Subject.PEGS_OUT)]
        if self.secret and theme.ours:
            return [self._missed(story)]
        if at_once and theme.subject is Subject.GO:
            better, made = self._name(self._better), self._makes(self._better)
            ends = f"makes {scored(made)} and ends the count" if made.total == LIMIT else "is sure of the go"
            return [f"{better} {ends}", self._less_after_the_worse(story)]
        card, other = (self._better, self._worse) if theme.ours else (self._worse, self._better)
        opening = self._opening(story, card, second)
        return [f"{opening} {self._follows(story, brief)}", *self._otherwise(story, other)]

    def _name(self, card: Card) -> str:
        return "another card" if self.secret and card == self._better else show_cards([card])

    def _makes(self, *cards: Card) -> Peg:
        return peg_cards(self._view.table.deal.pile + cards)

    def _at_once(self, *, wins: bool) -> str:
        better, worse = self._name(self._better), self._name(self._worse)
        made, less = self._makes(self._better), self._makes(self._worse)
        if self.secret:
            return f"{worse} passes up a card that {'pegs out' if wins else f'scores {spelled(made.points)}'}"
        if wins:
            return f"{better} {f'makes {scored(made)}' if made.points else 'takes the go'}, and pegs out"
        instead = f"only {spelled(less.points)}" if less.points else "nothing"
        return f"{better} makes {scored(made)}; {worse} scores {instead}"

    def _opening(self, story: Story, card: Card, second: bool) -> str:
        """Points that the worse card takes at once are granted first, or the player would ask about them."""
        name, bait, count = self._name(card), self._makes(self._worse), self._makes(card).total
        opening = f"after {name},"
        if story.theme.subject is Subject.KEPT:
            opening = f"{name} keeps your {show_card(self._worse)} back, and"
        if self.has_bait and not second:
            then = opening if story.theme.ours else "then"
            return f"{self._name(self._worse)} makes {scored(bait)}, but {then}"
        if second or story.theme.subject is Subject.KEPT:
            return opening
        if _HIGH_COUNT <= count < LIMIT:
            return f"{name} takes the count to {count}, and"
        return opening if self._view.table.deal.pile else f"lead {name}, and"

    def _is_sure(self, story: Story) -> bool:
        """Whether it takes nothing but the chooser's own cards."""
        alone = sum(self._view.table.holding) == len(self._view.hand)
        own = story.ways[0].setting in (Setting.CHOSEN, Setting.AFTER_GO)
        return story.chance >= _SURE and (alone or own)

    def _follows(self, story: Story, brief: bool) -> str:
        theme, way, sure = story.theme, story.ways[0], self._is_sure(story)
        often = "" if sure else how_often(story.chance)
        if story.narrowed and way.makes:
            out = " to peg out" if story.pegs_out else ""
            return f"{often} {self._way(theme, way, sure=sure)}{out}".lstrip()
        # "Make fifteen two times in five" would be misread.
        said = (f"{often} {self._theme(theme)}" if theme.kind else f"{self._theme(theme)} {often}").strip()
        if story.narrowed:
            return f"{said},{self._by(theme, way)}" if self._by(theme, way) else said
        if not self._by(theme, way):
            return said
        if theme.subject is Subject.KEPT:
            return f"{said}, most often for {_kinds(way)}"
        if theme.kind or not way.makes:
            return f"{said}, most often{self._by(theme, way)}"
        if brief:
            return f"{said}, most often making {_kinds(way)}{self._by(theme, way)}"
        if all(each.setting is Setting.REPLY for each in story.ways):
            cards = (f"{any_of(each.ranks)} for {_kinds(each)}" for each in story.ways)
            return f"{said}, most often with {' or '.join(cards)}"
        return f"{said}, most often when {self._way(theme, way, sure=sure)}"

    def _otherwise(self, story: Story, other: Card) -> list[str]:
        name, ours = self._name(other), story.theme.ours
        if story.theme.subject is Subject.KEPT:
            return []
        if story.otherwise < _RARE:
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
        return (
            f"after {self._name(self._worse)}, {self._theme(story.theme)} only {how_often(story.otherwise)}"
        )

    def _theme(self, theme: Theme) -> str:
        who, kind = "you" if theme.ours else "they", theme.kind and KINDS[theme.kind]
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

    def _by(self, theme: Theme, way: Way) -> str:
        """The cards that do it, to follow the words of the theme."""
        mine = f"your {listed(map(show_card, way.cards))}"
        match way.setting:
            case Setting.ANSWER | Setting.ON_THEIR_LEAD:
                return f" with {mine} on {any_of(way.ranks)}"
            case Setting.AFTER_GO | Setting.LATER if theme.subject is Subject.PEGS_OUT and not way.makes:
                return f" finishing with a go on {mine}"
            case Setting.AFTER_GO | Setting.ON_OWN_CARD | Setting.LATER:
                return f" with {mine}"
            case Setting.CHOSEN:
                return " because nobody can follow it"
            case _ if theme.ours:
                return " with your partner's card"
            case Setting.REPLY:
                return f" with {any_of(way.ranks)}"
            case Setting.ON_LEAD:
                return f" when you end up leading {mine}"
            case Setting.ON_ANSWER | Setting.ON_CARD:
                return f" on {mine}"
        return ""

    def _way(self, theme: Theme, way: Way, *, sure: bool) -> str:
        kinds, mine = _kinds(way), f"your {listed(map(show_card, way.cards))}"
        others = f"your partner makes {kinds}" if theme.ours else f"they make {kinds}"
        if way.makes == (ScoresFor.PAIR,):
            on_it = "your partner pairs it" if theme.ours else "they pair it"
        elif len(way.makes) == 1 and way.makes[0] in _ROYAL:
            on_it = f"{others} for {_ROYAL[way.makes[0]]}"
        else:
            on_it = f"{others} with {any_of(way.ranks)}" if way.setting in _FIXED else f"{others} on it"
        two = self._rules.seats == 2
        match way.setting:
            case Setting.CHOSEN:
                return f"it makes {kinds}"
            case Setting.ANSWER:
                return f"{self._reply(theme, way)} and {mine} makes {self._answer(way)}"
            case Setting.AFTER_GO:
                return f"{'' if sure else 'they say go and '}{mine} makes {kinds}"
            case Setting.ON_THEIR_LEAD:
                lead = f"they later lead {any_of(way.ranks)}" if two else f"{any_of(way.ranks)} is led later"
                return f"{lead} and {mine} makes {kinds}"
            case Setting.ON_OWN_CARD:
                mine = f"your {rank_alone(way.cards[0].rank)}s" if way.makes[0] in _ROYAL else mine
                return f"you later lay {mine} together for {kinds}"
            case Setting.LATER if theme.subject is Subject.NEXT:
                return f"{mine} makes {kinds}"
            case Setting.LATER:
                return f"{self._kept if theme.subject is Subject.KEPT else mine} makes {kinds} later"
            case Setting.REPLY:
                return on_it
            case Setting.ON_ANSWER:
                return f"{self._reply(theme, way)}, you lay {mine}, and {on_it}"
            case Setting.ON_LEAD:
                return f"you end up leading {mine} and {on_it}"
            case Setting.ON_CARD:
                return f"you end up laying {mine} and {on_it}"
            case Setting.ELSEWHERE:
                return f"they play on alone and make {kinds}" if two else f"{others} later"
        assert_never(way.setting)

    def _reply(self, theme: Theme, way: Way) -> str:
        """A reply that scores is said to, or the player would think that it had been overlooked."""
        card = self._better if theme.ours else self._worse
        if self._rules.seats > 2:
            return f"{any_of(way.ranks)} comes next"
        if way.ranks == (card.rank,) and self._makes(card).of_a_kind == 1:
            return "they pair it"
        scores = all(self._makes(card, Card(rank, "")).points for rank in way.ranks)
        return f"they {'score' if scores else 'answer'} with {any_of(way.ranks)}"

    def _answer(self, way: Way) -> str:
        """With its points, if they are more than the usual two and the same after every reply."""
        made = [self._makes(self._better, Card(rank, ""), *way.cards) for rank in way.ranks]
        return scored(made[0]) if made[0].points > 2 and len(set(map(scored, made))) == 1 else _kinds(way)


def _kinds(way: Way) -> str:
    return listed(KINDS[kind] for kind in way.makes)
