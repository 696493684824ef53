"""A player's private panel: a whole seat at the table, in one message a deal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bot.buttons import game as taps
from bot.buttons.coach import AskHint
from bot.model.pace import Pace, Stage
from bot.model.scene import Scene
from bot.render.coach.show_me import show_me_latest
from bot.render.game.counts import reopened_line
from bot.render.game.moves import MoveButtons
from bot.render.game.queue import queue_line
from bot.render.game.reasons import why_lost
from bot.render.game.shuffle import fingerprint_line, reveal
from bot.render.game.table import after_game, bring_down, claim_game, clock_line, my_hand
from bot.render.game.terms import OriginWords, describe_terms, origin_words
from bot.render.game.voice import Voice
from bot.render.parts import ornament
from bot.render.pictures.board import BoardPicture
from bot.render.screen import Button, Link, Row, Screen, Style, lines, row_of, some_rows
from bot.render.words import as_text, listed, shortened, show_cards, spelled
from engine.cards import Cards
from engine.events import Played, Shown
from engine.queueing import CardQueue
from engine.views import Deal, Phase, SeatView


@dataclass(frozen=True)
class Panel:
    """A `standalone` one, as in a DM, carries the board and the show. Under the table, those are above."""

    scene: Scene
    view: SeatView
    standalone: bool
    # The cards chosen for the crib, but not yet thrown.
    picked: Cards = ()
    # Under muggins, the page of totals that the player has turned to.
    keys_from: int | None = None
    # The table's latest message, and whether this panel is in the same channel.
    table_id: int = 0
    beside_table: bool = False
    queue: CardQueue = field(default_factory=CardQueue)

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.scene, self.view.seat)

    def screen(self, notice: str | None = None) -> Screen:
        table, deal = self.scene.view, self.scene.view.deal
        board = BoardPicture.of(self.scene) if self.standalone else None
        if table.result:
            return self.voice.fitted(lambda voice: self._result(voice, notice, board))
        box = lines(
            self.voice.scores(),
            self.voice.match_score(),
            *self._state_of_play(deal),
            self._prompt(),
            queue_line(self.voice, self.view, self.queue),
            self._clock(),
        )
        top, rows = (
            lines(notice, self._heading(deal), self._lost_table(), reopened_line(self.scene)),
            (*self._hand(), self._other_buttons()),
        )
        return self.voice.fitted(
            lambda voice: Screen(
                lines(top, *self._last_deal(voice, deal)), board, box, rows, lit=self.view.to_move
            )
        )

    def _result(self, voice: Voice, notice: str | None, board: BoardPicture | None) -> Screen:
        """The result replaces the last deal's panel, so a standalone one repeats all of its points."""
        deal = self.scene.view.deal
        if self.standalone:
            before = self._last_deal(voice, deal) if deal.number > 1 else ()
            calls = [voice.crib_and_starter(deal), *voice.play(deal)] if deal.starter else []
        else:
            before, calls = (), self._end_of_play(deal)
        text = lines(notice, self._heading(deal), reveal(self.scene), *before)
        box = lines(*calls, *voice.show(deal), voice.result(), self._origin.standing)
        # A phone has room for three of these in a row.
        buttons = (*after_game(self.scene), *show_me_latest(self.scene), *self._link())
        rows = some_rows(buttons[:3], buttons[3:])
        return Screen(text, board, box, rows)

    def closed(self, number: int, *, far_from_hand: bool = False) -> Screen:
        """What stays in the DM: the deal before's show, and this deal's play."""
        deal = self.scene.view.deals[number - 1]
        if not self.standalone:
            return Screen(f"-# Deal {number} is over. Your new hand is below, or under *My hand*.")
        top, box = self._heading(deal), lines(*self.voice.play(deal))
        rows = ((my_hand(self.scene),),) if far_from_hand else ()
        return self.voice.fitted(
            lambda voice: Screen(lines(top, *self._last_deal(voice, deal)), box=box, rows=rows)
        )

    def moved_on(self) -> Screen:
        return Screen(f"-# {self._title(self.scene.view.deal)}: your hand has moved down to a newer message.")

    def _title(self, deal: Deal) -> str:
        voice, rules = self.voice, self.scene.view.rules
        rivals = [voice.side(side) for side in range(rules.sides) if side != self.view.side]
        partners = [voice.name(seat) for seat in voice.seats_of(self.view.side) if seat != self.view.seat]
        return (
            f"Deal {deal.number}{f' with {listed(partners)},' if partners else ''} against {listed(rivals)}"
        )

    def _heading(self, deal: Deal) -> str:
        venue = self.scene.setup.venue
        away = self.standalone and venue.shared and not self.beside_table
        place = f"\n-# {as_text(shortened(venue.name, 100))}" if away else ""
        mark = self._origin.heading or (f"{ornament('💡')}hinted" if self.scene.hinted else None)
        return f"**{self._title(deal)}** · game {self.scene.id}{f' · {mark}' if mark else ''}{place}"

    @property
    def _origin(self) -> OriginWords:
        return origin_words(self.scene.setup.terms.origin, self.scene.setup.players)

    def _lost_table(self) -> str | None:
        loss = self.scene.channel_loss
        return (
            f"{ornament('⚠️')}{why_lost(loss)} The game goes on here."
            if loss and not self.scene.view.result
            else None
        )

    def _last_deal(self, voice: Voice, deal: Deal) -> Iterator[str]:
        setup = self.scene.setup
        if deal.number == 1:
            by_code = len(setup.people) > 1 and not setup.venue.shared
            if by_code or (self.standalone and setup.venue.shared):
                yield describe_terms(setup.terms, setup.players)
                yield from voice.first_deal()
            if by_code:
                yield fingerprint_line(self.scene)
            return
        last = self.scene.view.deals[deal.number - 2]
        if self.standalone:
            yield f"-# The show of deal {last.number}"
            yield from (f"> {line}" for line in voice.show(last))
            return
        yield f"-# Last deal: {voice.totals(last)}"

    def _end_of_play(self, deal: Deal) -> list[str]:
        """A player who goes by turns may have been away for all that followed their last tap."""
        live = self.scene.setup.terms.pace is Pace.LIVE
        return self.voice.play(deal)[-2:] if live else self._since_my_card(deal)

    def _missed_play(self, deal: Deal) -> Iterator[str]:
        """From the deal before, until they throw. Under muggins, they saw it when they counted their hand."""
        by_turns = self.scene.setup.terms.pace is not Pace.LIVE
        if by_turns and deal.number > 1 and not (self.view.thrown or self.scene.view.rules.muggins):
            yield f"-# How the play of deal {deal.number - 1} ended"
            yield from (f"> {call}" for call in self._since_my_card(self.scene.view.deals[-2]))

    def _state_of_play(self, deal: Deal) -> Iterator[str]:
        voice, view = self.voice, self.view
        if deal.every(Shown):
            yield from (*self._end_of_play(deal), *voice.show(deal))
            return
        yield from self._missed_play(deal)
        partner = " (your side's)" if view.own_crib and deal.dealer != view.seat else ""
        yield voice.crib_and_starter(deal, partner)
        if view.thrown:
            yield f"You threw {show_cards(view.thrown)}"
        if view.table.phase is not Phase.PLAY:
            return
        yield from self._since_my_card(deal)
        if deal.pile:
            yield f"### {show_cards(deal.pile)}  Count {deal.count}"
        elif deal.every(Played):
            yield "### Count 0"

    def _since_my_card(self, deal: Deal) -> list[str]:
        """The last card that this player tapped and all that followed, so that no point goes by unseen."""
        mine = [played.card for played in deal.every(Played) if played.seat == self.view.seat]
        tapped = [card for card in mine if card not in self.queue.laid]
        return self.voice.play(deal, since=tapped[-1] if tapped else None)

    def _prompt(self) -> str:
        view = self.view
        if not view.to_move:
            return f"{ornament('⏳')}Waiting for {self.voice.waiting_for()}"
        if view.table.phase is Phase.THROW:
            return f"**Pick {spelled(view.table.rules.thrown)} for the crib**"
        if view.table.phase is Phase.CLAIM:
            return "**Count it, and tap the total**"
        if view.table.phase is Phase.CALL and self.keys_from is None:
            return "**Agree, or call muggins**"
        if view.table.phase is Phase.CALL:
            return "**Tap the total that you make it**"
        return "**Your turn: tap a card**" if view.table.deal.pile else "**Your lead: tap a card**"

    def _clock(self) -> str | None:
        line = clock_line(self.voice)
        if self.scene.late_seat_for(self.view.seat) is not None:
            return f"{line} Claim the game, or keep waiting."
        if self.scene.stage is Stage.OVERDUE and self.view.to_move:
            return f"{line} You can still move, until the game is claimed."
        return line

    @cached_property
    def _moves(self) -> MoveButtons:
        return MoveButtons(self.scene, self.view, self.picked, self.keys_from, self.queue.card)

    def _hand(self) -> tuple[Row, ...]:
        dealer = self.scene.view.deal.dealer
        whose = "your" if dealer == self.view.seat else f"{self.voice.label(dealer)}'s"
        return self._moves.rows(f"Throw to {whose} crib")

    def _other_buttons(self) -> Row:
        scene, view = self.scene, self.view
        return row_of(
            *self._moves.change_of_mind(),
            Button("Hint", AskHint(*self._moves.move), enabled=view.to_move) if scene.offers_hint else None,
            *show_me_latest(scene),
            *self._link(),
            claim_game(scene) if scene.late_seat_for(view.seat) is not None else None,
            Button("Resign", taps.Resign(scene.id), Style.DANGER),
        )

    def _link(self) -> Row:
        scene = self.scene
        if self.beside_table and not scene.view.result:
            return (bring_down(scene),)
        url = f"{scene.table_venue.url}/{self.table_id}" if self.table_id else scene.table_venue.url
        return (Link("Table", url),) if self.standalone and scene.has_table else ()
