"""The rules of play: what each action leads to, or why it is refused."""

from itertools import chain

from engine import actions as act
from engine import events as ev
from engine.cards import JACK, Card, Cards, check_one_pack
from engine.errors import IllegalMove
from engine.pegging import LIMIT, peg_cards
from engine.rules import Rules
from engine.scoring import BEST_HAND, NINETEEN, count_hand
from engine.state import State, evolve
from engine.views import Phase

_PHASES = {
    act.DealCards: Phase.DEAL,
    act.Throw: Phase.THROW,
    act.TurnStarter: Phase.STARTER,
    act.Play: Phase.PLAY,
    act.Claim: Phase.CLAIM,
    act.Call: Phase.CALL,
}
_AWAITED = {
    Phase.DEAL: "the next deal is due",
    Phase.THROW: "cards are still to be thrown to the crib",
    Phase.STARTER: "the starter is still to be turned",
    Phase.PLAY: "the play is not finished",
    Phase.CLAIM: "a hand is still to be counted",
    Phase.CALL: "a count is still to be agreed or called",
}


def begin(rules: Rules, started: ev.Started) -> tuple[ev.Event, ...]:
    """The events that come before the first deal."""
    ruling = _Ruling(State.before_start(rules))
    ruling.record(started)
    if started.scores is None:
        ruling.award(rules.left_of(started.dealer), rules.for_last, ev.Reason.FOR_LAST)
    return tuple(ruling.events)


def decide(state: State, seat: int, action: act.Action) -> tuple[ev.Event, ...]:
    """Everything that follows from one action, up to the next choice. Raises `CribbageError` if illegal."""
    _check_turn(state, seat, action)
    ruling = _Ruling(state)
    match action:
        case act.DealCards(hands, crib):
            ruling.deal(hands, crib)
        case act.Throw(cards):
            ruling.throw(seat, cards)
        case act.TurnStarter(card):
            ruling.turn_starter(card)
        case act.Play(card):
            ruling.play(seat, card)
        case act.Claim(points):
            ruling.claim(seat, points)
        case act.Call(points):
            ruling.call(seat, points)
        case act.Quit(how, others):
            ruling.quit(seat, how, others)
    return tuple(ruling.events)


def _check_turn(state: State, seat: int, action: act.Action) -> None:
    if state.phase is Phase.OVER:
        raise IllegalMove("the game is already over")
    if seat not in range(state.rules.seats):
        raise IllegalMove("this game has no such seat")
    if isinstance(action, act.Quit):
        return
    if _PHASES[type(action)] is not state.phase:
        raise IllegalMove(_AWAITED[state.phase])
    if seat not in state.waiting:
        raise IllegalMove("it is not your turn")


class _Ruling:
    """The events of one action, gathered as the state moves on under them."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.rules = state.rules
        self.events: list[ev.Event] = []

    def record(self, event: ev.Event) -> None:
        # The game stops at the winning point, so whatever would have followed is dropped here.
        if self.state.phase is not Phase.OVER:
            self.events.append(event)
            self.state = evolve(self.state, event)

    def award(self, seat: int, points: int, reason: ev.Reason) -> None:
        """The one way to score."""
        if points:
            self.record(ev.Pegged(seat, points, reason))
        if self.state.scores[self.rules.side_of(seat)] >= self.rules.target:
            self.record(ev.Ended(ev.Ending.WON, seat))

    def deal(self, hands: tuple[Cards, ...], crib: Cards) -> None:
        rules = self.rules
        if [len(hand) for hand in hands] != [rules.dealt] * rules.seats:
            raise IllegalMove(f"each of {rules.seats} players is dealt {rules.dealt} cards")
        if len(crib) != rules.crib_from_pack:
            raise IllegalMove(f"the crib takes {rules.crib_from_pack} from the pack, not {len(crib)}")
        check_one_pack(chain(*hands, crib))
        self.record(ev.Dealt(hands, crib))

    def throw(self, seat: int, cards: Cards) -> None:
        check_one_pack(cards)
        if len(cards) != self.rules.thrown:
            raise IllegalMove(f"each player throws {self.rules.thrown} to the crib, not {len(cards)}")
        self._check_held(seat, *cards)
        self.record(ev.Threw(seat, cards))

    def turn_starter(self, card: Card) -> None:
        check_one_pack(chain(*self.state.hands, self.state.crib, [card]))
        self.record(ev.Turned(card))
        if card.rank == JACK:
            self.award(self.state.dealer, 2, ev.Reason.HEELS)

    def play(self, seat: int, card: Card) -> None:
        self._check_held(seat, card)
        laid = peg_cards((*self.state.deal.pile, card))
        if laid.total > LIMIT:
            raise IllegalMove(f"{card} would take the count to {laid.total}, past {LIMIT}")
        self.record(ev.Played(seat, card))
        self.award(seat, laid.points, ev.Reason.PLAY)
        if laid.total < LIMIT:
            if self._pass_turn(seat):
                return
            self.award(seat, 1, ev.Reason.GO if any(self.state.hands) else ev.Reason.LAST_CARD)
        self.record(ev.CountEnded())
        if self.rules.one_count or not any(self.state.hands):
            self._show()

    def _pass_turn(self, last: int) -> bool:
        """Say go for those who are passed over, and tell whether anyone can play."""
        for seat in self.rules.around_from(last):
            if self.state.can_play(seat):
                return True
            if seat != last and self.state.hands[seat] and seat not in self.state.deal.said_go:
                self.record(ev.SaidGo(seat))
        return False

    def _show(self) -> None:
        """Count what is left to count. Under muggins, stop at each hand for its owner's claim."""
        state = self.state
        order = [
            ev.Shown(seat, tuple(sorted(state.kept[seat])), crib=False)
            for seat in self.rules.around_from(state.dealer)
        ]
        # Sorted, so that the order does not tell who threw what.
        order.append(ev.Shown(state.dealer, tuple(sorted(state.crib)), crib=True))
        for shown in order[len(state.deal.every(ev.Shown)) :]:
            self.record(shown)
            if self.rules.muggins:
                return
            self._peg_shown(shown, self._worth(shown))
        self.record(ev.DealEnded())

    def claim(self, seat: int, points: int) -> None:
        points = _check_total(points)
        shown = self.state.deal.every(ev.Shown)[-1]
        worth = self._worth(shown)
        self.record(ev.Claimed(seat, points))
        self._peg_shown(shown, min(points, worth))
        if points > worth:
            self.award(self.rules.left_of(seat), points - worth, ev.Reason.MUGGINS)
            self._show()

    def call(self, seat: int, points: int | None) -> None:
        claimed = self.state.deal.every(ev.Claimed)[-1].points
        if points is not None and _check_total(points) <= claimed:
            raise IllegalMove(f"a call must be higher than the claim of {claimed} (and 19 means 0)")
        self.record(ev.Called(seat, points))
        if points is not None and points <= self._worth(self.state.deal.every(ev.Shown)[-1]):
            self.award(seat, points - claimed, ev.Reason.MUGGINS)
        self._show()

    def quit(self, seat: int, how: ev.Ending, others: tuple[int, ...]) -> None:
        if how is ev.Ending.WON:
            raise IllegalMove("a game is won by pegging out")
        if others:
            self._check_forfeit_together(how, (seat, *others))
        begun = any(self.state.prompts) or any(self.state.started.scores or ())
        if how is ev.Ending.FORFEITED and not begun:
            how, others = ev.Ending.ABANDONED, ()
        self.record(ev.Ended(how, seat, others))

    def _check_forfeit_together(self, how: ev.Ending, seats: tuple[int, ...]) -> None:
        if how is not ev.Ending.FORFEITED:
            raise IllegalMove("only a forfeit can be shared")
        if len(set(seats) & set(self.state.waiting)) < len(seats):
            raise IllegalMove("seats forfeit together only if each is awaited, and named once")
        if len(set(map(self.rules.side_of, seats))) == self.rules.sides:
            raise IllegalMove("no side is left to claim the game")

    def _worth(self, shown: ev.Shown) -> int:
        return count_hand(shown.cards, self.state.deal.starter, crib=shown.crib).total

    def _peg_shown(self, shown: ev.Shown, points: int) -> None:
        self.award(shown.seat, points, ev.Reason.CRIB if shown.crib else ev.Reason.HAND)

    def _check_held(self, seat: int, *cards: Card) -> None:
        for card in cards:
            if card not in self.state.hands[seat]:
                raise IllegalMove(f"{card} is not in your hand")


def _check_total(points: int) -> int:
    if not 0 <= points <= BEST_HAND:
        raise IllegalMove(f"a hand is worth 0 to {BEST_HAND}, not {points}")
    return 0 if points == NINETEEN else points
