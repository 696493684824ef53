"""One player's side of one game: their panels, in the DM or the channel, and the calls to play."""

import logging
from collections.abc import Callable
from typing import NamedTuple

import discord
from pydantic import BaseModel

from bot.chat import failures
from bot.chat.publish.channel import ChannelPublisher
from bot.chat.publish.panel_message import PanelMessage
from bot.chat.publish.panels import Panels
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender, nonce_for
from bot.chat.reply import Reply
from bot.model.game import NoResult
from bot.model.pace import Stage
from bot.model.player import HandPlace
from bot.play.game.table import Table
from bot.render.game.alerts import DM_CLOSED, alert, mention
from bot.tasks import Tasks

log = logging.getLogger(__name__)

AWAY_SECONDS = 60
# How long a new panel in the channel waits for the new table, so as to sit below it.
TABLE_WAIT_SECONDS = 0.6


class Occasion(NamedTuple):
    """A reason to call a player. They are ordered, and none is acted on twice."""

    deal: int
    prompt: int
    urgency: int


MAY_CLAIM, TO_MOVE, WARNING = range(3)


class SeatBookmark(BaseModel, frozen=True):
    place: HandPlace
    dm_closed: bool = False
    told_closed: bool = False
    called: Occasion = Occasion(0, 0, 0)
    # The latest two DMs, oldest first, as (channel, message, deal). The older may still have its buttons.
    dms: tuple[tuple[int, int, int], ...] = ()


class SeatPublisher(Publisher):
    def __init__(
        self,
        table: Table,
        seat: int,
        feed: ChannelPublisher,
        sender: Sender,
        tasks: Tasks,
        settled: Callable[[], None],
    ) -> None:
        super().__init__(f"game {table.id}: seat {seat}", sender, tasks, settled)
        user_id = table.setup.players[seat].user_id
        assert user_id is not None
        self.panels = Panels(table, seat, sender)
        self._table, self._seat, self._feed, self._user_id = table, seat, feed, user_id
        self._mark = SeatBookmark(place=HandPlace.DM)
        self._daily = not table.setup.policy.public
        self._loaded = False
        self._unsaved = False
        self._last_heard: Reply | None = None
        # The latest interaction in the game's channel, through which a private panel can be sent there.
        self.in_channel: Reply | None = None
        # After a crash or a failure, a DM may be answered with an older message that had its nonce.
        self._in_doubt = any(table.record.game.state.prompts)

    def heard(self, reply: Reply) -> None:
        self._last_heard = reply
        # A daily has no table, so it is played wherever its player takes it up.
        if self._daily or reply.interaction.channel_id == self._table.setup.venue.channel_id:
            self.in_channel = reply

    async def answer(self, reply: Reply, deal: int) -> None:
        """Answer a tap on this deal's panel. Later deals go to wherever the player is tapping."""
        await self._load()
        slot = await self.panels.answer(reply, deal, whole=not self._under_table(reply))
        if slot.channel_id:
            self._note(place=HandPlace.DM, dm_closed=False)
        elif self._daily or not slot.whole:
            self._note(place=HandPlace.CHANNEL)

    async def open(self, reply: Reply, notice: str | None = None) -> None:
        """Answer with a private copy of the panel."""
        with self.held():
            slot = self._private_slot(reply)
            slot.notice = notice or slot.notice
            screen = self.panels.screen(slot)
            if handle := await reply.private(screen):
                self.panels.add_private(slot, handle, screen)

    async def move_to(self, place: HandPlace) -> None:
        await self._load()
        self._note(place=place, dm_closed=False, told_closed=False)
        self.touch()

    async def refresh(self) -> None:
        await self._load()
        called, occasion = self._mark.called, self._occasion()
        calling = occasion is not None and await self._wants(occasion)
        # With the channel gone, even a DM that was closed is worth one more try: if it fails, the game ends.
        if self._table.record.channel_loss and not (
            self._mark.dm_closed and (self._daily or self._table.result)
        ):
            self._note(place=HandPlace.DM)
        if self._mark.place is HandPlace.DM:
            await self._serve_by_dm(calling)
        if self._mark.place is HandPlace.CHANNEL:
            await self._serve_in_channel(occasion, calling)
        if occasion:
            self._mark = self._mark.model_copy(update={"called": occasion})
            self._unsaved |= calling
        await self._save()
        if not await self.panels.update():
            # A panel has been deleted, so go round again to send another.
            if not calling:
                self._mark = self._mark.model_copy(update={"called": called})
            self.touch()

    def _occasion(self) -> Occasion | None:
        scene, view = self._table.scene(), self._table.seat_view(self._seat)
        if view.to_move:
            urgency = WARNING if scene.stage >= Stage.WARNED else TO_MOVE
        elif scene.late_seat_for(self._seat) is not None:
            urgency = MAY_CLAIM
        else:
            return None
        occasion = Occasion(scene.view.deal.number, view.prompt, urgency)
        return occasion if occasion > self._mark.called else None

    async def _wants(self, occasion: Occasion) -> bool:
        if occasion.urgency == WARNING:
            return True
        away = self._last_heard.age if self._last_heard else self._table.unheard_for
        return (occasion.urgency == MAY_CLAIM or away >= AWAY_SECONDS) and await self._alerts_on()

    async def _alerts_on(self) -> bool:
        return (await self.sender.store.players.preferences(self._user_id)).alerts

    async def _serve_by_dm(self, calling: bool, *, reopened: bool = False) -> None:
        if not calling and self.panels.is_current(self.panels.dm):
            return
        try:
            await self._send_dm(calling)
        except discord.HTTPException as error:
            if not failures.is_refusal(error):
                raise
            if error.code not in failures.DM_REFUSED and not reopened:
                # The stored channel is another bot's, as it is after a change of token.
                await self.sender.store.players.save_dm_channel(self._user_id, None)
                await self._serve_by_dm(calling, reopened=True)
                return
            log.info("game %d: seat %d takes no DMs (%d)", self._table.id, self._seat, error.code)
            self._note(place=HandPlace.CHANNEL, dm_closed=True)

    async def _send_dm(self, calling: bool) -> None:
        last = self.panels.dm
        channel_id = await self.sender.dm_channel(self._user_id)
        async with self.sender.turn(channel_id, Priority.HAND):
            scene = self._table.scene()
            slot = PanelMessage(0, scene.view.deal.number, channel_id, calling=calling and last is not None)
            screen = self.panels.screen(slot)
            nonce = nonce_for(scene.fingerprint, scene.id, "seat", self._seat, last and last.message_id)
            in_doubt, self._in_doubt = self._in_doubt, True
            # Someone who is tapping away needs no notification. A game's first hand always has one.
            silent = last is not None and not calling
            slot.message_id = await self.sender.send(channel_id, screen, nonce, silent=silent)
        slot.showing, self._in_doubt = None if in_doubt else screen, False
        self.panels.add_dm(slot)

    async def _serve_in_channel(self, occasion: Occasion | None, calling: bool) -> None:
        table, panels = self._table, self.panels
        has_table = table.scene().has_table
        if not has_table and self._mark.dm_closed and not self._daily:
            await table.abandon(NoResult.PLAYER_UNREACHABLE)
        if not panels.is_current(panels.private) and not (table.result and has_table):
            await self._send_private()
        if table.result or not has_table:
            return
        untold = self._mark.dm_closed and not self._mark.told_closed
        # With no token to reach their panel by, a player would not otherwise learn that it is their turn.
        cut_off = occasion and not panels.is_current(panels.private) and await self._alerts_on()
        if untold:
            await self._mention(DM_CLOSED, "closed")
            self._note(told_closed=True)
        elif calling or cut_off:
            await self._mention(alert(table.scene(), self._seat), occasion)
            self._unsaved = True

    async def _send_private(self) -> None:
        if not (self.in_channel and self.in_channel.alive):
            return
        await self._feed.caught_up(TABLE_WAIT_SECONDS)
        reply = self.in_channel
        slot = self._private_slot(reply)
        screen = self.panels.screen(slot)
        try:
            handle = await reply.send(screen, private=True)
        except discord.HTTPException as error:
            if not failures.is_refusal(error):
                raise
            self.in_channel = None
            return
        self.panels.add_private(slot, handle, screen)
        if slot.notice:
            self._note(told_closed=True)

    def _private_slot(self, reply: Reply) -> PanelMessage:
        untold = self._mark.dm_closed and not self._mark.told_closed
        whole = not self._under_table(reply)
        return PanelMessage(
            0, self._table.scene().view.deal.number, whole=whole, notice=DM_CLOSED if untold else None
        )

    async def _mention(self, news: str, key: object) -> None:
        channel_id, scene = self._table.setup.venue.channel_id, self._table.scene()
        nonce = nonce_for(scene.fingerprint, scene.id, "seat", self._seat, key)
        try:
            async with self.sender.turn(channel_id, Priority.HAND):
                await self.sender.send(channel_id, mention(scene, self._seat, news), nonce)
        except discord.HTTPException as error:
            # What is wrong with the channel is for the feed to find out, and to tell.
            if failures.will_pass(error):
                raise

    def _under_table(self, reply: Reply) -> bool:
        return (
            self._table.scene().has_table
            and reply.interaction.channel_id == self._table.setup.venue.channel_id
        )

    def _note(self, **changes: object) -> None:
        mark = self._mark.model_copy(update=changes)
        self._unsaved |= mark != self._mark
        self._mark = mark

    async def _load(self) -> None:
        if self._loaded:
            return
        store = self.sender.store
        mark = await store.bookmarks.load(self._table.id, f"seat {self._seat}", SeatBookmark)
        if mark is None:
            place = (await store.players.preferences(self._user_id)).hand_place
            mark = SeatBookmark(place=place if self._table.setup.venue.shared else HandPlace.DM)
        # A tap and the worker may both have been loading.
        if not self._loaded:
            self._mark, self._loaded = mark, True
            for channel_id, message_id, deal in mark.dms:
                self.panels.add_dm(PanelMessage(message_id, deal, channel_id))

    async def _save(self) -> None:
        dm = self.panels.dm
        if dm and (latest := (dm.channel_id, dm.message_id, dm.deal)) not in self._mark.dms:
            self._note(dms=(*self._mark.dms[-1:], latest))
        if self._unsaved:
            mark = self._mark
            await self.sender.store.bookmarks.save(self._table.id, f"seat {self._seat}", mark)
            self._unsaved = mark != self._mark
