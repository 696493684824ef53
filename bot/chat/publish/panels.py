"""The panels that one player has been sent, and keeping what they show true."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender
from bot.chat.reply import EditHandle, Reply
from bot.delivery.seat import News, SeatTurn, is_news, news_of, turn_of
from bot.render.controls import after_pick
from bot.render.game.alerts import alert
from bot.render.game.panel import Panel
from bot.render.screen import Screen, in_words
from bot.render.spoken.panel import SpokenPanel
from engine.cards import Card, Cards
from engine.views import Phase


class Notice(NamedTuple):
    """A line that heads a panel until it is tapped, or the player's turn changes."""

    text: str
    turn: SeatTurn | None


@dataclass(slots=True, eq=False)
class PanelMessage:
    message_id: int
    deal: int
    # None for an ephemeral message, which only a token can edit.
    channel_id: int | None = None
    # Whether it stands alone, with the board and the show, or sits under the table.
    standalone: bool = True
    # Whether it is in the table's channel, or its thread.
    beside_table: bool = False
    handle: EditHandle | None = None
    # None when we cannot be sure what it holds.
    showing: Screen | None = None
    notice: Notice | None = None
    # Sent to alert the player, who has not yet tapped it.
    alerting: bool = False
    # What it was sent to announce, if it was sent in words only.
    news: News | None = None
    gone: bool = False
    # The last screen drawn for it, and everything that it was drawn from.
    drawn: tuple[object, Screen] | None = None
    _writes: int = 0
    _in_flight: int = 0

    @property
    def live_handle(self) -> EditHandle | None:
        return self.handle if self.handle and self.handle.reply.alive else None

    @property
    def reachable(self) -> bool:
        return not self.gone and (self.channel_id is not None or self.live_handle is not None)

    async def write(self, screen: Screen, request: Callable[[Screen | None], Awaitable[object]]) -> None:
        """Make `request`, which is given what is showing now, and gives False if it failed.

        A tap must be answered at once, even over an edit in flight. The two may land in either order,
        so after an overlap nothing is assumed, and the next refresh writes the panel again.
        """
        self._writes += 1
        self._in_flight += 1
        mine, alone = self._writes, self._in_flight == 1
        showing, self.showing = self.showing, None
        try:
            landed = await request(showing) is not False
        finally:
            self._in_flight -= 1
        if landed and alone and mine == self._writes:
            self.showing = screen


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
        sender: Sender,
        may_upload: Callable[[], bool],
        table_id: Callable[[], int],
    ) -> None:
        self.dm: PanelMessage | None = None
        self.private: PanelMessage | None = None
        self.words_only = False
        self._game, self._seat, self._sender = game, seat, sender
        self._may_upload, self._table_id = may_upload, table_id
        self._to_close: list[PanelMessage] = []
        # Kept here and not in the buttons, so that two quick taps pick two cards.
        self._draft = Draft(-1)
        self._queue_changed = False

    def pick(self, prompt: int, card: Card, others: Cards, *, chosen: bool) -> None:
        """Pick a card for the crib, or put it back. `others` were picked when its button was drawn."""
        picked = self._draft.picked if self._draft.prompt == prompt else others
        most = self._game.scene().setup.terms.rules.thrown
        self._draft = Draft(prompt, after_pick(card, picked, chosen=chosen, most=most))

    def turn_keypad(self, prompt: int, start: int) -> None:
        self._draft = Draft(prompt, keys_from=start)

    def note_queued(self) -> None:
        """The tap that is about to be answered has queued a card, or taken one back."""
        self._queue_changed = True

    @property
    def news(self) -> News | None:
        """What a new panel would announce."""
        return news_of(self._game.scene(), self._game.seat_view(self._seat)) if self.words_only else None

    def is_current(self, message: PanelMessage | None) -> bool:
        if message is None or not message.reachable or is_news(self.news, message.news):
            return False
        view = self._game.scene().view
        # Under muggins, the show is posted below a panel that is still needed for its counts.
        counting = view.phase in (Phase.CLAIM, Phase.CALL) and not message.standalone
        buried = counting and message.message_id < self._table_id()
        return self.words_only or (message.deal == view.deal.number and not buried)

    @property
    def open_dms(self) -> list[PanelMessage]:
        """Those that may still have their buttons, oldest first."""
        dms = (each for each in (*self._to_close, self.dm) if each and each.channel_id)
        return sorted(dms, key=lambda each: each.message_id)

    def add_dm(self, message: PanelMessage) -> None:
        # A quick player can tap a new DM before we hear that it was sent.
        if self.dm is None or message.message_id > self.dm.message_id:
            self._replace(self.dm)
            self.dm = message

    def add_private(self, message: PanelMessage, handle: EditHandle, screen: Screen) -> None:
        if self.private is None or handle.message_id != self.private.message_id:
            message.message_id, message.handle, message.showing = handle.message_id, handle, screen
            self._replace(self.private)
            self.private = message

    def _replace(self, old: PanelMessage | None) -> None:
        if old:
            self._to_close.append(old)

    def invalidate(self) -> None:
        """A stale tap suggests that a panel is not showing what we think."""
        if self.dm:
            self.dm.showing = None

    def screen(self, message: PanelMessage) -> Screen:
        live = not message.message_id or message in (self.dm, self.private)
        sources = (
            self._game.scene(),
            self._game.queue_of(self._seat),
            self._draft,
            live,
            message.alerting,
            message.notice,
            self._table_id(),
            self.words_only,
        )
        if message.drawn is None or message.drawn[0] != sources:
            message.drawn = sources, self._draw(message, live)
        return message.drawn[1] if self._may_upload() else replace(message.drawn[1], picture=None)

    def _draw(self, message: PanelMessage, live: bool) -> Screen:
        scene, view = self._game.scene(), self._game.seat_view(self._seat)
        draft = self._draft if self._draft.prompt == view.prompt else Draft(view.prompt)
        picked = tuple(card for card in draft.picked if card in view.hand)
        turn, queue = turn_of(scene, view), self._game.queue_of(self._seat)
        notice = message.notice.text if message.notice and message.notice.turn == turn else None
        if message.alerting and turn and not self.words_only:
            notice = alert(scene, self._seat)
        if self.words_only and live:
            return in_words(SpokenPanel(scene, view, picked, draft.keys_from, queue).screen(notice))
        panel = Panel(
            scene,
            view,
            message.standalone,
            picked,
            draft.keys_from,
            self._table_id(),
            message.beside_table,
            queue=queue,
        )
        if message.deal < scene.view.deal.number:
            return panel.closed(message.deal, far_from_hand=not (message.channel_id or message.beside_table))
        if not live:
            return panel.moved_on()
        return panel.screen(notice)

    async def answer(self, reply: Reply, deal: int, if_private: PanelMessage) -> PanelMessage:
        """Answer a tap by redrawing the panel that was tapped, which from now on has the newest token."""
        message = self._tapped(reply, deal, if_private)
        message.alerting, message.notice = False, None
        if self._queue_changed:
            # So that in words only a new panel follows, since this edit is not announced.
            message.news, self._queue_changed = None, False
        screen = self.screen(message)

        async def update(showing: Screen | None) -> bool:
            handle = await reply.edit(screen, showing)
            message.handle = handle or message.handle
            return handle is not None and handle.has_picture

        await message.write(screen, update)
        return message

    def _tapped(self, reply: Reply, deal: int, if_private: PanelMessage) -> PanelMessage:
        tapped = reply.interaction.message
        assert tapped is not None
        for message in (self.dm, self.private):
            if message and message.message_id == tapped.id:
                return message
        self._to_close = [message for message in self._to_close if message.message_id != tapped.id]
        if tapped.flags.ephemeral:
            self._replace(self.private)
            self.private = replace(if_private, message_id=tapped.id, deal=deal, news=None)
            return self.private
        message = PanelMessage(tapped.id, deal, tapped.channel.id)
        self.add_dm(message)
        if message is not self.dm:
            # In case the answer does not land.
            self._replace(message)
        return message

    async def update(self) -> bool:
        """Edit whatever is out of date. False if a live panel turned out to be gone."""
        intact = True
        for message in (self.private, self.dm):
            if message and message.reachable:
                await self._update(message)
                intact = intact and message.reachable
        while self._to_close:
            message = self._to_close[0]
            await self._update(message, delete=self._is_superseded(message))
            self._to_close = [other for other in self._to_close if other is not message]
        return intact

    def _is_superseded(self, message: PanelMessage) -> bool:
        """Whether a newer panel says all that this one did. In words, each carries on from the last."""
        newer = self.dm if message.channel_id else self.private
        return (
            self.words_only or message.news is not None or (newer is not None and newer.deal == message.deal)
        )

    async def _update(self, message: PanelMessage, *, delete: bool = False) -> None:
        if not message.reachable or ((screen := self.screen(message)) == message.showing and not delete):
            return
        handle = message.live_handle
        try:
            if delete and handle:
                await handle.delete()
            elif delete:
                await self._sender.delete(message.channel_id or 0, message.message_id)
            elif handle:
                await message.write(screen, lambda showing: handle.edit(screen, showing))
            else:
                await self._edit_by_id(message)
        except failures.FAILURES as error:
            # A DM can be edited by id, whatever is wrong with the token.
            by_token = handle and (message.channel_id or failures.is_shut_out(error))
            if by_token and fault_of(error) is not Fault.MESSAGE_GONE:
                message.handle = None if message.handle is handle else message.handle
                await self._update(message, delete=delete)
            elif failures.is_shut_out(error):
                message.gone = True
            else:
                raise

    async def _edit_by_id(self, message: PanelMessage) -> None:
        channel_id = message.channel_id
        assert channel_id is not None
        async with self._sender.queued(channel_id, Priority.HAND if message is self.dm else Priority.POST):
            screen = self.screen(message)
            await message.write(
                screen, lambda showing: self._sender.edit(channel_id, message.message_id, screen, showing)
            )
