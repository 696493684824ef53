"""What a game's pictures hold. Each is made from a scene, and at most one seat's view."""

from dataclasses import replace
from functools import lru_cache

from bot.model.counts import margin_of
from bot.model.game import NoResult
from bot.model.player import Player
from bot.model.scene import Scene
from bot.render.game.voice import ACCLAIM, SKUNKS, lifetime_score, what_it_makes
from bot.render.names import told_apart
from bot.render.parts import drawn_form
from bot.render.pictures.board import PEG_NAMES
from bot.render.pictures.drawing import drawable
from bot.render.pictures.result import BestHand, ResultPicture
from bot.render.pictures.scoreboard import Scoreboard
from bot.render.pictures.show import ShownHand, ShowPicture, UncountedPicture
from bot.render.pictures.table import Holder, TablePicture
from bot.render.words import counted, listed, signed, spelled
from engine import events as ev
from engine.cards import Cards, without
from engine.pegging import peg_cards
from engine.result import Result
from engine.scoring import count_hand
from engine.views import Deal, Phase, SeatView, TableView

_PEGGED_FOR = {ev.Reason.HEELS: "his heels", ev.Reason.GO: "the go", ev.Reason.LAST_CARD: "last card"}


def counted_hands(view: TableView, deal: Deal) -> list[ev.Shown]:
    """Those whose true count may be told. Under muggins, that waits for the claim and the call."""
    waiting = deal.number == view.deal.number and view.phase in (Phase.CLAIM, Phase.CALL)
    return deal.every(ev.Shown)[: -1 if waiting else None]


@lru_cache(maxsize=1024)
def _drawn_names(players: tuple[Player, ...], sides: int) -> tuple[str, ...]:
    """By seat. Someone whose name cannot be drawn goes by the colour of their pegs."""
    plain = []
    for seat, player in enumerate(players):
        colour = PEG_NAMES[seat % sides].title() + (f" {seat // sides + 1}" if len(players) > sides else "")
        plain.append(replace(player, name=drawable(player.name) or colour))
    apart = told_apart(plain, 16)
    return tuple(apart[player] for player in plain)


class Painter:
    """`viewer` is the seat that is called You."""

    def __init__(self, scene: Scene, viewer: int | None = None) -> None:
        self._scene, self._view, self._rules, self._viewer = scene, scene.view, scene.view.rules, viewer
        names = _drawn_names(scene.setup.players, self._rules.sides)
        self._names = ["You" if seat == viewer else name for seat, name in enumerate(names)]

    def _whose(self, seat: int) -> str:
        return "Your" if seat == self._viewer else f"{self._names[seat]}'s"

    def name_of(self, shown: ev.Shown) -> str:
        return f"{self._whose(shown.seat)} {'crib' if shown.crib else 'hand'}"

    def _side(self, side: int) -> str:
        return " & ".join(self._names[side :: self._rules.sides])

    def _scoreboard(self, scores: tuple[int, ...], back_pegs: tuple[int, ...]) -> Scoreboard:
        return Scoreboard(self._rules, tuple(map(self._side, range(self._rules.sides))), scores, back_pegs)

    def under_way(self, seat: SeatView | None = None, tip: str = "") -> TablePicture | ShowPicture:
        """The deal that is being played. Only under muggins does a show wait for anyone."""
        view, deal, rules = self._view, self._view.deal, self._rules
        if deal.every(ev.Shown):
            return self.show(deal)
        others = rules.around_from(seat.seat)[:-1] if seat else range(rules.seats)
        pile, latest = self._latest(deal)
        to_move = seat is not None and seat.to_move
        thrown = rules.seats - len(view.waiting) if view.phase is Phase.THROW else rules.seats
        return TablePicture(
            self._scoreboard(view.scores, view.back_pegs),
            tuple(Holder(self._names[each], view.holding[each]) for each in others),
            f"{self._whose(deal.dealer)} crib",
            rules.crib_from_pack + thrown * rules.thrown,
            self._prompt(to_move=to_move),
            to_move,
            deal.starter,
            pile,
            deal.count,
            latest,
            seat.hand if seat else None,
            without(seat.hand, seat.playable) if seat and seat.playable else (),
            tip,
        )

    def _prompt(self, *, to_move: bool) -> str:
        view = self._view
        if not to_move:
            return f"Waiting for {listed(self._names[seat] for seat in view.waiting)}"
        if view.phase is Phase.THROW:
            return f"Pick {spelled(self._rules.thrown)} for the crib"
        return "Your turn" if view.deal.pile else "Your lead"

    def _latest(self, deal: Deal) -> tuple[Cards, str]:
        """The pile, which stays until the next is led, and whatever has been pegged since its last card."""
        pile: Cards = ()
        ended, latest, said_go = False, "", ""
        for event in deal.log:
            match event:
                case ev.Played(_, card):
                    pile, ended, latest = (card,) if ended else (*pile, card), False, ""
                    said_go = ""
                case ev.CountEnded():
                    ended = True
                case ev.SaidGo(seat):
                    said_go = f"{self._names[seat]}: go"
                case ev.Pegged(seat, points, ev.Reason.PLAY):
                    made = (part.removeprefix("a ") for part in what_it_makes(peg_cards(pile)))
                    latest = f"{self._names[seat]} +{points} · {', '.join(made)}"
                case ev.Pegged(seat, points, reason) if reason in _PEGGED_FOR:
                    # The go falls to whoever laid the last card, so it adds to what that scored.
                    said = f"+{points} · {_PEGGED_FOR[reason]}"
                    latest = f"{latest}, {said}" if latest else f"{self._names[seat]} {said}"
        return pile, latest or said_go

    def show(self, deal: Deal) -> ShowPicture:
        """The back pegs stand where the show began."""
        assert deal.starter is not None
        counted, hands = counted_hands(self._view, deal), []
        for shown in deal.every(ev.Shown):
            worth = count_hand(shown.cards, deal.starter, crib=shown.crib).total if shown in counted else None
            hands.append(ShownHand(self.name_of(shown), shown.cards, worth, ACCLAIM.get(worth, "")))
        before = list(deal.scores)
        for event in deal.log[deal.log.index(deal.every(ev.Shown)[0]) :]:
            if isinstance(event, ev.Pegged):
                before[self._rules.side_of(event.seat)] -= event.points
        back_pegs = tuple(max(0, min(was, now - 1)) for was, now in zip(before, deal.scores, strict=True))
        to_come = self._rules.seats + 1 - len(hands) if len(counted) < len(hands) else 0
        return ShowPicture(self._scoreboard(deal.scores, back_pegs), deal.starter, tuple(hands), to_come)

    def to_count(self, deal: Deal, shown: ev.Shown) -> UncountedPicture:
        """It has no board, whose pegs would give the count away."""
        assert deal.starter is not None
        return UncountedPicture(self.name_of(shown), shown.cards, deal.starter)

    def result(self) -> ResultPicture | None:
        """Only a game that somebody has won gets a card."""
        view, result = self._view, self._view.result
        if result is None or result.winner is None:
            return None
        several = self._rules.seats > self._rules.sides
        best, short = self._best_hand(), max(result.lines_short)
        if self._scene.setup.policy.by_margin:
            # Who won this game is not who wins the duel, or where the player comes in the daily.
            return ResultPicture(
                f"Your margin: {signed(margin_of(result, self._rules, 0))}",
                scoreboard=self._scoreboard(view.scores, view.back_pegs),
                best_hand=best,
                footer="Your half of the duel" if self._scene.setup.policy.duel else "",
            )
        return ResultPicture(
            f"{self._side(result.winner)} {'win' if several else 'wins'}",
            self._how(result, result.winner),
            f"A {SKUNKS[short]}!" if short else ACCLAIM.get(best.worth if best else None, ""),
            self._scoreboard(view.scores, view.back_pegs),
            best,
            self._standing(),
        )

    def _how(self, result: Result, winner: int) -> str:
        if self._scene.no_result is NoResult.SETTLED:
            return "The game was settled"
        if result.how is ev.Ending.RESIGNED:
            return f"{self._names[result.seat]} resigned"
        if result.how is ev.Ending.FORFEITED:
            return f"{listed(self._names[seat] for seat in result.seats)} ran out of time"
        # The scores themselves are beside the names, just below.
        runner_up = max(result.scores[side] for side in result.losers)
        return f"by {counted(result.scores[winner] - runner_up, 'point')}"

    def _best_hand(self) -> BestHand | None:
        hands = [
            BestHand(
                self._names[shown.seat],
                shown.cards,
                deal.starter,
                count_hand(shown.cards, deal.starter, crib=shown.crib).total,
                deal.number,
            )
            for deal in self._view.deals
            for shown in deal.every(ev.Shown)
            if deal.starter
        ]
        return max(hands, key=lambda hand: hand.worth, default=None)

    def _standing(self) -> str:
        if match := self._scene.match:
            if match.winner is not None:
                return f"{self._side(match.winner)} takes the match, {max(match.points)}–{min(match.points)}"
            points = ", ".join(f"{self._side(side)} {each}" for side, each in enumerate(match.points))
            return f"Match to {match.goal}: {points}"
        if rivalry := self._scene.rivalry:
            return f"Lifetime: {drawn_form(lifetime_score(rivalry, self._names))}"
        return ""
