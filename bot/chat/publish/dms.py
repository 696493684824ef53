"""Sending one player's panel by DM, and what to do when Discord will not take it."""

import asyncio
import logging
from collections.abc import Callable

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.panels import PanelMessage, Panels
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.delivery.seat import SeatEvent, SendDm

log = logging.getLogger(__name__)

# The first wait before a delayed DM is tried again, and the longest.
RETRY_SECONDS = 60, 600


class DmSender:
    def __init__(
        self,
        publisher: Publisher,
        game: PublishedGame,
        seat: int,
        panels: Panels,
        nonce: Callable[[object], str],
    ) -> None:
        # Those of messages that were deleted, which Discord will not take again.
        self.spent_nonces = 0
        self._publisher, self._sender = publisher, publisher.sender
        self._game, self._seat, self._panels, self._nonce = game, seat, panels, nonce
        self._user_id = game.scene().setup.players[seat].user_id or 0
        # After a crash or a failure, a DM may be answered with an older message that had its nonce.
        self._maybe_sent = game.begun
        self._wait = 0
        self._retry: asyncio.TimerHandle | None = None

    @property
    def is_delayed(self) -> bool:
        return self._retry is not None

    async def send(self, effect: SendDm, *, reopened: bool = False) -> SendDm | SeatEvent:
        try:
            if effect.alert or not await self._follow_up():
                await self._post(alert=effect.alert)
        except (discord.HTTPException, discord.RateLimited) as error:
            match fault_of(error):
                case Fault.DMS_CLOSED:
                    log.info("game %d: seat %d takes no DMs", self._game.id, self._seat)
                    return SeatEvent.DM_REFUSED
                case Fault.MESSAGE_GONE if not reopened:
                    self.spent_nonces += 1
                case Fault.CHANNEL_GONE | Fault.NO_ACCESS | Fault.NO_PERMISSION if not reopened:
                    # The stored channel is another bot's, as it is after a change of token.
                    await self._sender.store.players.save_dm_channel(self._user_id, None)
                case Fault.HICCUP | Fault.BAD_EMOJI | Fault.BAD_REQUEST:
                    raise
                case Fault.UNKNOWN | Fault.NO_UPLOADS if self._publisher.may_upload:
                    raise
                case _:
                    return self._delay(error)
            return await self.send(effect, reopened=True)
        self._wait = 0
        return effect

    def _delay(self, error: Exception) -> SeatEvent:
        def due() -> None:
            self._retry = None
            if self._game.scene().view.result is None:
                self._publisher.touch()

        first, longest = RETRY_SECONDS
        self._wait = min(max(2 * self._wait, first), longest)
        self._retry = asyncio.get_running_loop().call_later(self._wait, due)
        # `NewDms` has told the host of its own troubles, once for all games.
        level = logging.DEBUG if fault_of(error) is Fault.NO_NEW_DMS else logging.WARNING
        log.log(level, "game %d: seat %d: no DM for %d s: %s", self._game.id, self._seat, self._wait, error)
        return SeatEvent.DM_DELAYED

    async def _post(self, *, alert: bool) -> None:
        last, channel_id = self._panels.dm, await self._sender.dm_channel(self._user_id)
        async with self._sender.queued(channel_id, Priority.HAND):
            message = self._new_panel(channel_id, alerting=alert and last is not None)
            screen, nonce = self._panels.screen(message), self._nonce(last and last.message_id)
            maybe_sent, self._maybe_sent = self._maybe_sent, True
            # Someone who is tapping away needs no notification. A game's first hand always has one.
            silent = last is not None and not alert
            message.message_id = await self._sender.send(channel_id, screen, nonce, silent=silent)
        message.showing, self._maybe_sent = None if maybe_sent else screen, False
        self._panels.add_dm(message)

    async def _follow_up(self) -> bool:
        """Through the last panel's token, which the global limit exempts. False if it must go by id.

        A follow-up has no nonce, so a failure can leave a spare panel. That is worth risking only under load.
        """
        last = self._panels.dm
        if not (last and last.live_handle and self._sender.limiter.is_overloaded) or self._maybe_sent:
            return False
        message = self._new_panel(last.channel_id)
        screen = self._panels.screen(message)
        try:
            handle = await last.live_handle.reply.follow_up(screen)
        except failures.FAILURES:
            return False
        message.message_id, message.handle, message.showing = handle.message_id, handle, screen
        self._panels.add_dm(message)
        return True

    def _new_panel(self, channel_id: int | None, *, alerting: bool = False) -> PanelMessage:
        deal = self._game.scene().view.deal.number
        return PanelMessage(0, deal, channel_id, alerting=alerting, news=self._panels.news)
