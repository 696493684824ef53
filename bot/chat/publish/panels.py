"""The panels that one player has been sent, and keeping what they show true."""

from typing import NamedTuple

import discord

from bot.chat import failures
from bot.chat.publish.panel_message import PanelMessage
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender
from bot.chat.reply import EditHandle, Reply
from bot.play.game.table import Table
from bot.render.game.alerts import alert
from bot.render.game.panel import Panel
from bot.render.picking import after_pick
from bot.render.screen import Screen
from engine.cards import Card, Cards


class Draft(NamedTuple):
    """A move that is half made."""

    prompt: int
    picked: Cards = ()
    keys_from: int | None = None


class Panels:
    """At most two are live: the latest DM, and the latest private copy. Older ones lose their buttons."""

    def __init__(self, table: Table, seat: int, sender: Sender) -> None:
        self.dm: PanelMessage | None = None
        self.private: PanelMessage | None = None
        self._table, self._seat, self._sender = table, seat, sender
        self._to_close: list[PanelMessage] = []
        # Kept here and not in the buttons, so that two quick taps pick two cards.
        self._draft = Draft(-1)

    def pick(self, prompt: int, card: Card, others: Cards, *, chosen: bool) -> None:
        """Pick a card for the crib, or put it back. `others` were picked when its button was drawn."""
        picked = self._draft.picked if self._draft.prompt == prompt else others
        most = self._table.setup.terms.rules.thrown
        self._draft = Draft(prompt, after_pick(card, picked, chosen=chosen, most=most))

    def turn_keypad(self, prompt: int, start: int) -> None:
        self._draft = Draft(prompt, keys_from=start)

    def is_current(self, slot: PanelMessage | None) -> bool:
        return slot is not None and slot.reachable and slot.deal == self._table.record.game.state.deal.number

    def add_dm(self, slot: PanelMessage) -> None:
        # A quick player can tap a new DM before we hear that it was sent.
        if self.dm is None or slot.message_id > self.dm.message_id:
            self._replace(self.dm)
            self.dm = slot

    def add_private(self, slot: PanelMessage, handle: EditHandle, screen: Screen) -> None:
        if self.private is None or handle.message_id != self.private.message_id:
            slot.message_id, slot.handle, slot.showing = handle.message_id, handle, screen
            self._replace(self.private)
            self.private = slot

    def _replace(self, old: PanelMessage | None) -> None:
        if old:
            self._to_close.append(old)

    def doubt(self) -> None:
        """A stale tap suggests that a panel is not showing what we think."""
        if self.dm:
            self.dm.showing = None

    def screen(self, slot: PanelMessage) -> Screen:
        live = not slot.message_id or slot in (self.dm, self.private)
        sources = (
            self._table.scene(),
            self._draft,
            len(self._sender.faces),
            live,
            slot.calling,
            slot.notice,
        )
        if slot.drawn is None or slot.drawn[0] != sources:
            slot.drawn = sources, self._draw(slot, live)
        return slot.drawn[1]

    def _draw(self, slot: PanelMessage, live: bool) -> Screen:
        scene, view = self._table.scene(), self._table.seat_view(self._seat)
        draft = self._draft if self._draft.prompt == view.prompt else Draft(view.prompt)
        picked = tuple(card for card in draft.picked if card in view.hand)
        panel = Panel(scene, view, self._sender.faces, slot.whole, picked, draft.keys_from)
        if slot.deal < scene.view.deal.number:
            return panel.closed(slot.deal)
        if not live:
            return panel.moved_on()
        wanted = view.to_move or scene.late_seat_for(self._seat) is not None
        return panel.screen(alert(scene, self._seat) if slot.calling and wanted else slot.notice)

    async def answer(self, reply: Reply, deal: int, *, whole: bool) -> PanelMessage:
        """Answer a tap by redrawing the panel that was tapped, which from now on has the newest token."""
        slot = self._tapped(reply, deal, whole)
        slot.calling = False
        screen = self.screen(slot)

        async def update(showing: Screen | None) -> bool:
            handle = await reply.update(screen, showing)
            slot.handle = handle or slot.handle
            return handle is not None

        await slot.write(screen, update)
        return slot

    def _tapped(self, reply: Reply, deal: int, whole: bool) -> PanelMessage:
        message = reply.interaction.message
        assert message is not None
        for slot in (self.dm, self.private):
            if slot and slot.message_id == message.id:
                return slot
        self._to_close = [slot for slot in self._to_close if slot.message_id != message.id]
        if message.flags.ephemeral:
            self._replace(self.private)
            self.private = PanelMessage(message.id, deal, whole=whole)
            return self.private
        slot = PanelMessage(message.id, deal, message.channel.id)
        self.add_dm(slot)
        return slot

    async def update(self) -> bool:
        """Edit whatever is out of date. False if a live panel turned out to be gone."""
        intact = True
        for slot in (self.private, self.dm):
            if slot and slot.reachable:
                await self._update(slot)
                intact = intact and slot.reachable
        while self._to_close:
            slot = self._to_close[0]
            await self._update(slot)
            self._to_close = [other for other in self._to_close if other is not slot]
        return intact

    async def _update(self, slot: PanelMessage) -> None:
        if not slot.reachable or (screen := self.screen(slot)) == slot.showing:
            return
        handle = slot.live_handle
        try:
            if handle:
                await slot.write(screen, lambda showing: handle.edit(screen, showing))
            else:
                await self._edit_by_id(slot)
        except discord.HTTPException as error:
            if not failures.is_refusal(error):
                raise
            if handle and error.code != failures.MESSAGE_GONE:
                slot.handle = None if slot.handle is handle else slot.handle
                await self._update(slot)
            else:
                slot.gone = True

    async def _edit_by_id(self, slot: PanelMessage) -> None:
        channel_id = slot.channel_id
        assert channel_id is not None
        async with self._sender.turn(channel_id, Priority.HAND if slot is self.dm else Priority.POST):
            screen = self.screen(slot)
            await slot.write(
                screen, lambda showing: self._sender.edit(channel_id, slot.message_id, screen, showing)
            )
