"""The panels that one player has been sent, and keeping what they show true."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.chat import failures
from bot.chat.publish.live import LiveMessage, Messages
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.rate_limiter import Priority
from bot.chat.reply import Reply
from bot.delivery.seat import Occasion, SeatTurn, needs_new_panel, occasion_of, turn_of
from bot.model.counting import OwnCount, ToCount, next_to_count
from bot.model.player import Preferences
from bot.model.talk import Remark, heard_by
from bot.render.controls import after_pick
from bot.render.game.alerts import alert
from bot.render.game.extras import Extras
from bot.render.game.panel import Panel
from bot.render.game.talk import ON_A_PANEL
from bot.render.screen import Screen, in_words
from bot.render.spoken.panel import SpokenPanel
from engine.cards import Card, Cards
from engine.views import Phase


class Headline(NamedTuple):
    """A line that heads a panel until it is tapped, or the player's turn changes."""

    text: str
    turn: SeatTurn | None


@dataclass(slots=True, eq=False)
class PanelLayout:
    """How one panel is drawn."""

    deal: int
    # If not, it is a private message.
    in_dm: bool = True
    # Whether it stands alone, with the show and the result, or sits under the table.
    standalone: bool = True
    # Whether it is in the table's channel, or its thread.
    beside_table: bool = False
    headline: Headline | None = None
    # Sent to alert the player, who has not yet tapped it.
    alerting: bool = False
    # What it was sent to announce, if it was sent in words only.
    occasion: Occasion | None = None
    # The last screen drawn for it, and everything that it was drawn from.
    drawn: tuple[object, Screen] | None = None


class SentPanel(NamedTuple):
    layout: PanelLayout
    message: LiveMessage


class Draft(NamedTuple):
    """A move that is half made."""

    prompt: int
    picked: Cards = ()
    keys_from: int | None = None


class Panels:
    """At most two are live: the latest DM, and the latest private copy. Older ones are closed or deleted."""

    def __init__(
        self,
        game: PublishedGame,
        seat: int,
        messages: Messages,
        may_upload: Callable[[], bool],
        table_id: Callable[[], int],
    ) -> None:
        self.dm: SentPanel | None = None
        self.private: SentPanel | None = None
        self.words_only = False
        self.preferences = Preferences()
        self.awaited_elsewhere = False
        self._game, self._seat, self._messages = game, seat, messages
        self._may_upload, self._table_id = may_upload, table_id
        self._to_close: list[SentPanel] = []
        # Kept here and not in the buttons, so that two quick taps pick two cards.
        self._draft = Draft(-1)
        self._queue_changed = False
        # These are stored beside the game, and are read only when they have changed.
        self._talk: tuple[Remark, ...] = ()
        self._counted: tuple[OwnCount, ...] = ()
        self._extras_changes, self._extras_read = 1, 0

    def note_extras_changed(self) -> None:
        """Someone has said something, or this player has counted a hand."""
        self._extras_changes += 1

    async def read_extras(self) -> None:
        store, game = self._messages.sender.store, self._game
        # They may change again while they are being read.
        while (changes := self._extras_changes) != self._extras_read:
            talk = await store.talk.remarks(game.id, len(game.scene().setup.players))
            counted = await store.counting.of_seat(game.id, self._seat)
            self._talk, self._counted, self._extras_read = talk, counted, changes

    def pick(self, prompt: int, card: Card, others: Cards, *, chosen: bool) -> None:
        """Pick a card for the crib, or put it back. `others` were picked when its button was drawn."""
        picked = self._draft.picked if self._draft.prompt == prompt else others
        view = self._game.scene().view
        most = view.rules.thrown if view.phase is Phase.THROW else 1
        self._draft = Draft(prompt, after_pick(card, picked, chosen=chosen, most=most))

    def turn_keypad(self, prompt: int, start: int | None) -> None:
        self._draft = Draft(prompt, keys_from=start)

    def note_queued(self) -> None:
        """The tap that is about to be answered has queued a card, or taken one back."""
        self._queue_changed = True

    @property
    def occasion(self) -> Occasion | None:
        """What a new panel would announce."""
        if not self.words_only:
            return None
        due = self._to_count
        return occasion_of(self._game.scene(), self._game.seat_view(self._seat), due.shown if due else None)

    @property
    def deal(self) -> int:
        """The one that a new panel is for. A player who counts their own stays behind until they have."""
        due = self._to_count
        return (due.deal if due else self._game.scene().view.deal).number

    @property
    def turn(self) -> SeatTurn | None:
        return turn_of(self._game.scene(), self._game.seat_view(self._seat), counting=bool(self._to_count))

    @property
    def _to_count(self) -> ToCount | None:
        if not self.preferences.counts_own:
            return None
        return next_to_count(self._game.seat_view(self._seat), self._counted)

    @property
    def _extras(self) -> Extras:
        game, seat = self._game, self._seat
        moves_made = game.seat_view(seat).prompt - len(game.queue_of(seat).laid)
        fresh = [remark for remark in self._talk if remark.is_fresh_for(seat, moves_made)]
        talk = heard_by(seat, self.preferences, game.scene().setup, fresh)[-ON_A_PANEL:] if fresh else []
        return Extras(tuple(talk), self._counted, self.preferences.asks_first, self.awaited_elsewhere)

    def is_current(self, panel: SentPanel | None) -> bool:
        if (
            panel is None
            or not panel.message.can_edit
            or needs_new_panel(self.occasion, panel.layout.occasion)
        ):
            return False
        view = self._game.scene().view
        # Under muggins, the show is posted below a panel that is still needed for its counts.
        counting = view.phase in (Phase.CLAIM, Phase.CALL) and not panel.layout.standalone
        buried = counting and panel.message.id < self._table_id()
        return self.words_only or (panel.layout.deal >= self.deal and not buried)

    @property
    def open_dms(self) -> tuple[tuple[int, int, int], ...]:
        """Those that may still have their buttons, oldest first, as (channel, message, deal)."""
        panels = sorted(filter(None, (*self._to_close, self.dm)), key=lambda each: each.message.id)
        return tuple(
            (message.channel_id, message.id, layout.deal) for layout, message in panels if message.channel_id
        )

    def add_dm(self, panel: SentPanel) -> None:
        # A quick player can tap a new DM before we hear that it was sent.
        if self.dm is None or panel.message.id > self.dm.message.id:
            self._replace(self.dm)
            self.dm = panel

    def add_private(self, panel: SentPanel) -> None:
        if self.private is None or panel.message is not self.private.message:
            self._replace(self.private)
            self.private = panel

    def _replace(self, old: SentPanel | None) -> None:
        if old:
            self._to_close.append(old)

    def invalidate(self) -> None:
        """A stale tap suggests that a panel is not showing what we think."""
        if self.dm:
            self.dm.message.showing = None

    def screen(self, layout: PanelLayout, *, live: bool = True) -> Screen:
        sources = (
            self._game.scene(),
            self._game.queue_of(self._seat),
            self._draft,
            live,
            layout.alerting,
            layout.headline,
            self.words_only,
            self.preferences.counts_own,
            extras := self._extras,
        )
        if layout.drawn is None or layout.drawn[0] != sources:
            layout.drawn = sources, self._draw(layout, extras, live=live)
        return layout.drawn[1] if self._may_upload() else replace(layout.drawn[1], picture=None)

    def _screen_of(self, panel: SentPanel) -> Screen:
        return self.screen(panel.layout, live=panel in (self.dm, self.private))

    def _draw(self, layout: PanelLayout, extras: Extras, *, live: bool) -> Screen:
        scene, view = self._game.scene(), self._game.seat_view(self._seat)
        draft = self._draft if self._draft.prompt == view.prompt else Draft(view.prompt)
        picked = tuple(card for card in draft.picked if card in view.hand)
        turn, queue = self.turn, self._game.queue_of(self._seat)
        headline = layout.headline.text if layout.headline and layout.headline.turn == turn else None
        if layout.alerting and turn and not self.words_only:
            headline = alert(scene, self._seat)
        panel = Panel(scene, view, layout.standalone, picked, draft.keys_from, queue, extras)
        if (due := self._to_count) and (live or layout.deal >= due.deal.number):
            asking = panel.to_count(due, headline)
            return in_words(asking) if self.words_only else asking
        if self.words_only and live:
            return in_words(SpokenPanel(scene, view, picked, draft.keys_from, queue, extras).screen(headline))
        if layout.deal < scene.view.deal.number:
            return panel.closed(layout.deal, far_from_hand=not (layout.in_dm or layout.beside_table))
        if not live:
            return panel.moved_on()
        return panel.screen(headline)

    async def answer(self, reply: Reply, deal: int, if_private: PanelLayout) -> PanelLayout:
        """Answer a tap by redrawing the panel that was tapped, which from now on has the newest token."""
        layout, message = panel = self._tapped(reply, deal, if_private)
        layout.alerting, layout.headline = False, None
        if self._queue_changed:
            # So that in words only a new panel follows, since this edit is not announced.
            layout.occasion, self._queue_changed = None, False
        await message.answer(reply, self._screen_of(panel))
        return layout

    def _tapped(self, reply: Reply, deal: int, if_private: PanelLayout) -> SentPanel:
        message = self._messages.tapped(reply)
        for panel in (self.dm, self.private):
            if panel and panel.message is message:
                return panel
        self._to_close = [panel for panel in self._to_close if panel.message is not message]
        if not reply.tapped_a_dm:
            self.add_private(panel := SentPanel(replace(if_private, deal=deal, occasion=None), message))
            return panel
        self.add_dm(panel := SentPanel(PanelLayout(deal), message))
        if panel is not self.dm:
            # In case the answer does not land.
            self._replace(panel)
        return panel

    async def update(self) -> bool:
        """Edit whatever is out of date. False if a live panel turned out to be gone."""
        intact = True
        for panel in (self.private, self.dm):
            if panel and panel.message.can_edit:
                intact &= await self._show(panel)
        while self._to_close:
            panel = self._to_close[0]
            await (panel.message.delete() if self._is_superseded(panel.layout) else self._show(panel))
            self._to_close = [other for other in self._to_close if other is not panel]
        return intact

    def _is_superseded(self, layout: PanelLayout) -> bool:
        """Whether a newer panel says all that this one did. In words, each carries on from the last."""
        newer = self.dm if layout.in_dm else self.private
        same_deal = newer is not None and newer.layout.deal == layout.deal
        return self.words_only or layout.occasion is not None or same_deal

    async def _show(self, panel: SentPanel) -> bool:
        priority = Priority.HAND if panel is self.dm else Priority.POST
        with failures.unless_shut_out(f"game {self._game.id}: a panel"):
            return await panel.message.show(lambda: self._screen_of(panel), priority)
        panel.message.gone = True
        return False
