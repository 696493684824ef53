"""Telling a game to one listener, the whole table or one seat, with scores called as players say them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.model.counts import margin_of
from bot.model.game import NoResult
from bot.model.pace import DAY, LAPSE
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.stats import Rivalry
from bot.render.finish import fits
from bot.render.game.counts import unrated_line
from bot.render.game.reasons import MATCH_STOPPED, NO_WINNER_HEADINGS, why_no_result
from bot.render.names import LONGEST_NAME, told_apart
from bot.render.parts import either, ornament, score
from bot.render.screen import Screen, lines
from bot.render.words import as_text, listed, rank_name, sentence, show_cards, spelled, with_starter
from engine import events as ev
from engine.cards import Card, Cards
from engine.pegging import LIMIT, Peg, peg_cards
from engine.scoring import Count, count_hand
from engine.views import Deal, Phase

OF_A_KIND = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}
PAIRS = {2: "a pair", 4: "two pairs", 6: "a pair royal", 8: "a pair royal and a pair", 12: OF_A_KIND[4]}
# A run made more than one way is called with the pairs that make it so.
_MULTIPLE_RUNS = {
    (3, 2): "a double run",
    (4, 2): "a double run of four",
    (3, 3): "a triple run",
    (3, 4): "a double-double run",
}
_NAMED_RANKS: dict[tuple[int, ...], str] = {
    (1, 1, 6, 7, 8): f"{ornament('🧸')}Raggedy Ann!",
    (2, 2, 6, 7, 8): f"{ornament('🧸')}Raggedy Andy!",
}
_NAMED_TOTALS = {
    29: f"{ornament('🏆')}The perfect hand! It comes once in 216,580 deals.",
    28: f"{ornament('🎆')}Twenty-eight: one short of perfect!",
    24: f"{ornament('🎉')}Two dozen!",
}
_BIG_HAND = 20
# The same hands, as a picture's banner has them.
ACCLAIM: dict[int | None, str] = {29: "29: the perfect hand!", 28: "Twenty-eight!", 24: "Two dozen!"}

# The pegs on the board have these shapes as well as these colours.
PEGS = ("🔴", "🟦", "🔶")

_AWARDS = {
    ev.Reason.HEELS: "two for his heels",
    ev.Reason.GO: "one for the go",
    ev.Reason.LAST_CARD: "one for last card",
}
SKUNKS = {1: "skunk", 2: "double skunk", 3: "triple skunk"}


@cache
def call_play(laid: Peg) -> str:
    """`12`, `fifteen two`, `20, and a pair for two`, `fifteen two, and a run of three is five`."""
    count = {15: "fifteen two", LIMIT: "thirty-one for two"}.get(laid.total)
    made = OF_A_KIND.get(laid.of_a_kind) or (laid.run and f"a run of {spelled(laid.run)}")
    if not made:
        return count or str(laid.total)
    if count:
        return f"{count}, and {made} is {spelled(laid.points)}"
    return f"{laid.total}, and {made} for {spelled(laid.points)}"


def what_it_makes(laid: Peg) -> list[str]:
    """`fifteen` and `a run of three`."""
    count = {15: "fifteen", LIMIT: "thirty-one"}.get(laid.total)
    run = f"a run of {spelled(laid.run)}" if laid.run else None
    return [part for part in (count, OF_A_KIND.get(laid.of_a_kind), run) if part]


@cache
def call_hand(count: Count) -> str:
    """`fifteen two, fifteen four, and a double run is twelve`."""
    if not count.total:
        return "nineteen: nothing at all"
    calls = [f"fifteen {spelled(total)}" for total in range(2, count.fifteens + 1, 2)]
    total = count.fifteens
    for name, points in _after_fifteens(count):
        total += points
        calls.append(f"and {name} is {spelled(total)}" if calls else f"{name} for {spelled(total)}")
    return ", ".join(calls)


def _after_fifteens(count: Count) -> list[tuple[str | None, int]]:
    if count.run_ways > 1:
        parts = [(_MULTIPLE_RUNS.get((count.run_length, count.run_ways)), count.pairs + count.runs)]
    else:
        parts = [(PAIRS.get(count.pairs), count.pairs), (f"a run of {spelled(count.runs)}", count.runs)]
    parts += [("a flush", count.flush), ("his nobs", count.nobs)]
    return [(name, points) for name, points in parts if points]


def celebrate(cards: Cards, count: Count) -> str | None:
    """A word for a hand that players have a name for. `cards` includes the starter."""
    ranks = tuple(sorted(card.rank for card in cards))
    named = _NAMED_TOTALS.get(count.total) or _NAMED_RANKS.get(ranks)
    return named or (f"{ornament('🔥')}What a hand!" if count.total >= _BIG_HAND else None)


def lifetime_score(rivalry: Rivalry, names: Sequence[str], you: int | None = None) -> str:
    """`rivalry` is from the side of the first name, and `you` says which name is the reader's."""
    # With the games level, the skunks need a leader, or nobody could tell whose they were.
    ahead = int((rivalry.wins, rivalry.skunks_given) < (rivalry.losses, rivalry.skunks_taken))
    rivalry = rivalry.turned() if ahead else rivalry
    leads = "You lead" if ahead == you else f"{names[ahead]} leads"
    games, skunks = score(rivalry.wins, rivalry.losses), score(rivalry.skunks_given, rivalry.skunks_taken)
    and_skunks = f", skunks {skunks}" if rivalry.skunks_given or rivalry.skunks_taken else ""
    if rivalry.wins != rivalry.losses:
        return f"{leads} {games}{and_skunks}"
    if rivalry.skunks_given != rivalry.skunks_taken:
        return f"Level at {games}. {leads} {skunks} on skunks"
    return f"Level at {games}{and_skunks}"


class PlayCall(NamedTuple):
    card: Card | None
    text: str
    points: int = 0

    @property
    def line(self) -> str:
        return f"{show_cards([self.card])} {self.text}" if self.card else self.text


# Cached, because a panel repeats the last show on every move of the next deal.
@lru_cache(maxsize=4096)
def _counted_aloud(shown: ev.Shown, starter: Card) -> tuple[int, tuple[str, ...]]:
    count = count_hand(shown.cards, starter, crib=shown.crib)
    cheer = celebrate((*shown.cards, starter), count)
    return count.total, (f"{sentence(call_hand(count))}.", *filter(None, [cheer]))


@dataclass(frozen=True)
class Voice:
    scene: Scene
    listener: int | None = None
    short_names: bool = False

    def fitted(self, draw: Callable[["Voice"], Screen], spare: int = 0) -> Screen:
        """Draw a screen, with the names cut short if it would otherwise be too long."""
        screen = draw(self)
        return screen if fits(screen, spare=spare) else draw(replace(self, short_names=True))

    def name(self, seat: int) -> str:
        return self._names[seat]

    @cached_property
    def _names(self) -> list[str]:
        players = self.scene.setup.players
        # With more than two, long names would not all fit in one message.
        apart = told_apart(players, 6 if self.short_names else LONGEST_NAME if len(players) == 2 else 14)
        return ["You" if seat == self.listener else as_text(apart[each]) for seat, each in enumerate(players)]

    def with_rival(self) -> str:
        """To follow the word `duel`."""
        rival = self.scene.rival
        if rival is None:
            return ""
        return f" with {as_text(told_apart((*self.scene.setup.players, rival), 16)[rival])}"

    def label(self, seat: int) -> str:
        """A name for a button, which shows markup as it is."""
        players = self.scene.setup.players
        return told_apart(players)[players[seat]]

    def whose(self, seat: int, your: str = "Your") -> str:
        return your if seat == self.listener else f"{self.name(seat)}'s"

    def seats_of(self, side: int) -> list[int]:
        rules = self.scene.view.rules
        return [seat for seat in range(rules.seats) if rules.side_of(seat) == side]

    def side(self, side: int) -> str:
        return " & ".join(map(self.name, self.seats_of(side)))

    def does(self, seats: list[int], singular: str, plural: str) -> str:
        """`Ann wins`, `You win`, `Ann & Cat win`."""
        verb = plural if len(seats) > 1 or seats == [self.listener] else singular
        return f"{' & '.join(map(self.name, seats))} {verb}"

    def line_up(self) -> str:
        return " v ".join(map(self.side, range(self.scene.view.rules.sides)))

    def title(self, deal: Deal) -> str:
        """For a listener who has a seat."""
        assert self.listener is not None
        rules = self.scene.view.rules
        own = rules.side_of(self.listener)
        rivals = listed(self.side(side) for side in range(rules.sides) if side != own)
        partners = listed(self.name(seat) for seat in self.seats_of(own) if seat != self.listener)
        return f"Deal {deal.number}{f' with {partners},' if partners else ''} against {rivals}"

    def scores(self, scores: tuple[int, ...] | None = None) -> str:
        by_side = list(enumerate(scores or self.scene.view.scores))
        drawn = (f"{PEGS[side]} {self.side(side)} **{points}**" for side, points in by_side)
        spoken = (f"{self.does(self.seats_of(side), 'has', 'have')} {points}." for side, points in by_side)
        return either(" · ".join(drawn), " ".join(spoken))

    def score_from(self, seat: int) -> str:
        """The score, with this seat's side first."""
        view = self.scene.view
        side = view.rules.side_of(seat)
        return score(view.scores[side], *view.scores[:side], *view.scores[side + 1 :])

    def against(self, guild_id: int | None, among: Iterable[Player]) -> str:
        """The other players, as they may be named in this server, or in the listener's own DM.

        `among` are the players of all the games in the list.
        """
        setup, rules = self.scene.setup, self.scene.view.rules
        if guild_id not in (None, setup.venue.guild_id) and len(setup.people) > 1:
            return "in another server" if setup.venue.guild_id else "outside this server"
        assert self.listener is not None
        apart, own = told_apart(among, 12), self.seats_of(rules.side_of(self.listener))
        names = {seat: as_text(apart[player]) for seat, player in enumerate(setup.players)}
        against = f"against {listed(name for seat, name in names.items() if seat not in own)}"
        partners = [names[seat] for seat in own if seat != self.listener]
        return f"with {listed(partners)}, {against}" if partners else against

    def first_deal(self) -> Iterator[str]:
        view = self.scene.view
        for number, cut in enumerate(view.cuts):
            names = {seat: "you" if seat == self.listener else self.name(seat) for seat, _ in cut}
            ranks = ", ".join(f"{names[seat]} cut {rank_name(card.rank)}" for seat, card in cut)
            said = f"A tie, so {ranks}." if number else f"{ranks}."
            yield sentence(said) if not number and cut[0][0] == self.listener else said
        dealer = view.deals[0].dealer
        yield f"{self.does([dealer], 'deals', 'deal')} first."
        if for_last := self.for_last():
            yield for_last

    def for_last(self) -> str | None:
        view = self.scene.view
        takes = self.does([view.rules.left_of(view.deals[0].dealer)], "takes", "take")
        return f"{takes} three for last. **+{view.rules.for_last}**" if view.rules.for_last else None

    def play(self, deal: Deal) -> list[str]:
        return [call.line for call in self._calls(deal)]

    def calls(self, deal: Deal, since: Card | None) -> list[PlayCall]:
        """Each call of the play, or those from where one card was laid."""
        calls = list(self._calls(deal))
        start = [call.card for call in calls].index(since) if since else 0
        return calls[start:]

    def _calls(self, deal: Deal) -> Iterator[PlayCall]:
        pile: Cards = ()
        for event in deal.log:
            match event:
                case ev.Played(seat, card):
                    pile += (card,)
                    laid = peg_cards(pile)
                    yield PlayCall(card, self._says(seat, call_play(laid), laid.points), laid.points)
                case ev.SaidGo(seat):
                    yield PlayCall(None, self._says(seat, "go"))
                case ev.Pegged(seat, points, reason) if reason in _AWARDS:
                    yield PlayCall(None, self._says(seat, _AWARDS[reason], points), points)
                case ev.CountEnded():
                    pile = ()

    def _says(self, seat: int, call: str, points: int = 0) -> str:
        return f"{self.name(seat)}: {call}" + (f" **+{points}**" if points else "")

    def show(self, deal: Deal) -> Iterator[str]:
        """Each hand in order, counted aloud. Under muggins, the true count waits for the claim and call."""
        if deal.starter is None:
            return
        view = self.scene.view
        starts = [at for at, event in enumerate(deal.log) if isinstance(event, ev.Shown)]
        for start, end in pairwise([*starts, len(deal.log)]):
            shown, *said_of_it = deal.log[start:end]
            assert isinstance(shown, ev.Shown)
            total, aloud = _counted_aloud(shown, deal.starter)
            name = self.shown(shown) if view.rules.muggins else f"{self.shown(shown)}: {total}"
            yield f"**{name}** {with_starter(shown.cards, deal.starter)}"
            if not view.rules.muggins:
                yield from aloud
                continue
            yield from self._claims(said_of_it, total)
            if not (deal is view.deal and end == len(deal.log) and view.phase in (Phase.CLAIM, Phase.CALL)):
                yield from (f"It is worth **{total}**. {aloud[0]}", *aloud[1:])

    def hands(self, deal: Deal) -> list[str]:
        """A show that has ended the game, in brief. Under muggins, it gives what each hand pegged."""
        if self.scene.view.rules.muggins:
            return [self.totals(deal)]
        return [
            f"{self.shown(shown)}: **{_counted_aloud(shown, deal.starter)[0]}** "
            f"{with_starter(shown.cards, deal.starter)}"
            for shown in deal.every(ev.Shown)
            if deal.starter
        ]

    def totals(self, deal: Deal) -> str:
        """A show that is over, in one line: what each hand pegged, with any muggins that came of it."""
        parts: list[str] = []
        for event in deal.log:
            if isinstance(event, ev.Shown):
                parts.append(f"{self.shown(event)} 0")
                shown = event
            elif isinstance(event, ev.Pegged) and event.reason in (ev.Reason.HAND, ev.Reason.CRIB):
                parts[-1] = f"{self.shown(shown)} {event.points}"
            elif isinstance(event, ev.Pegged) and event.reason is ev.Reason.MUGGINS:
                parts.append(f"{self.whose(event.seat)} muggins {event.points}")
        return " · ".join(parts)

    def _claims(self, events: list[ev.OpenEvent], worth: int) -> Iterator[str]:
        for event in events:
            match event:
                case ev.Claimed(seat, points):
                    over = ", which is too many" if points > worth else ""
                    yield f"{self.does([seat], 'claims', 'claim')} {points}{over}."
                case ev.Called(seat, None):
                    yield f"{self.does([seat], 'agrees', 'agree')}."
                case ev.Called(seat, int(points)):
                    over = ", which is too many, and scores nothing" if points > worth else ""
                    yield f"{self.does([seat], 'calls', 'call')} {points}{over}."
                case ev.Pegged(seat, points, ev.Reason.MUGGINS):
                    yield self._says(seat, "muggins!", points)

    def match_score(self) -> str | None:
        if (match := self.scene.match) is None:
            return None
        points = ", ".join(f"{self.side(side)} {each}" for side, each in enumerate(match.points))
        return f"Match to {match.goal}: {points}"

    def awaited(self) -> str:
        """What the table is waiting for."""
        deal = self.scene.view.deal
        doing = {
            Phase.THROW: "throw to the crib",
            Phase.PLAY: f"play, on {deal.count}" if deal.pile else "lead",
            Phase.CLAIM: "count",
            Phase.CALL: "agree or call muggins",
        }
        return f"{ornament('⏳')}{self.waiting_for()} to {doing[self.scene.view.phase]}"

    def crib_and_starter(self, deal: Deal, aside: str = "") -> str:
        starter = f", starter {show_cards([deal.starter])}" if deal.starter else ""
        return f"{self.whose(deal.dealer)} crib{aside}{starter}"

    def shown(self, shown: ev.Shown) -> str:
        return f"{self.whose(shown.seat)} {'crib' if shown.crib else 'hand'}"

    def waiting_for(self) -> str:
        return listed(map(self.name, self.scene.view.waiting))

    def result(self) -> str:
        # Beating the expert is only a step to a duel's result or a daily's place, so it has no heading.
        margin = self.against_the_expert()
        return lines(f"**{margin}**" if margin else f"## {self.outcome()}", *self.aftermath())

    def against_the_expert(self) -> str | None:
        """For a game that is judged by its margin, once it has one."""
        view = self.scene.view
        if not (self.scene.setup.policy.by_margin and view.result and view.result.losers):
            return None
        margin = margin_of(view.result, view.rules, 0)
        return f"{self.name(0)} {'beat' if margin > 0 else 'lost to'} the expert by {abs(margin)}."

    def outcome(self) -> str:
        result = self.scene.view.result
        assert result is not None
        if not result.losers:
            return NO_WINNER_HEADINGS.get(self.scene.no_result, "No result")
        if result.winner is None:
            return self.does(list(result.seats), "loses", "lose")
        won, *lost = (result.scores[side] for side in (result.winner, *result.losers))
        # A winner who was not ahead, as after a resignation, would make the score read as a mistake.
        by = f", {score(won, *lost)}" if won > max(lost, default=0) else ""
        return f"{ornament('🏆')}{self.does(self.seats_of(result.winner), 'wins', 'win')}{by}"

    def aftermath(self) -> Iterator[str]:
        result = self.scene.view.result
        assert result is not None
        if not result.losers:
            yield why_no_result(self.scene)
        if result.losers and self.scene.no_result is NoResult.SETTLED:
            against = "you" if result.seat == self.listener else self.name(result.seat)
            yield f"The event's host or a moderator settled this game against {against}."
        elif result.how is ev.Ending.RESIGNED:
            yield f"{self.name(result.seat)} resigned."
        elif result.how is ev.Ending.FORFEITED:
            yield f"{listed(map(self.name, result.seats))} ran out of time."
        for side, short in enumerate(result.lines_short):
            if short:
                recorded = " It counts as a double skunk." if short > result.skunked[side] else ""
                who = self.does(self.seats_of(side), "is", "are")
                yield f"{ornament('🦨' * short)}**{who} {SKUNKS[short]}ed!**{recorded}"
        if result.winner is None and result.losers:
            rest = [seat for seat in range(self.scene.view.rules.seats) if seat not in result.seats]
            yield f"{self.does(rest, 'gets', 'get')} no result."
        if self.scene.hinted:
            yield f"{ornament('💡')}Played with hints."
        if match := self.scene.match:
            yield f"{self.match_score()}."
            if match.winner is not None:
                wins = self.does(self.seats_of(match.winner), "wins", "win")
                yield f"{ornament('🏅')}**{wins} the match!**"
            elif match.over:
                yield "The match ends with no winner."
            elif self.scene.match_stopped:
                yield MATCH_STOPPED
            elif self.scene.match_waits:
                yield f"The match waits at that score for {LAPSE // DAY} days. Either player can resume it."
        if rivalry := self.scene.rivalry:
            names = self.name(0), self.name(1)
            yield f"Lifetime: {lifetime_score(rivalry, names, self.listener)}."
        if result.winner is not None and (unrated := unrated_line(self.scene)):
            yield unrated
