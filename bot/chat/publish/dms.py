"""Sending one player's panel by DM, and what to do when Discord will not take it."""

import asyncio
import logging
from collections.abc import Callable

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.panels import PanelLayout, Panels, SentPanel
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.publisher import Publisher
from bot.delivery.seat import SeatEvent, SendDm
from bot.render.screen import Screen

log = logging.getLogger(__name__)

# The first wait before a delayed DM is tried again, and the longest.
RETRY_SECONDS = 60, 600


class DmSender:
    def __init__(
        self,
        publisher: Publisher,
        game: PublishedGame,
        seat: int,
        user_id: int,
        panels: Panels,
        nonce: Callable[[object], str],
    ) -> None:
        # Counts the nonces of deleted messages, which Discord will not take again.
        self.spent_nonces = 0
        self._publisher, self._sender = publisher, publisher.sender
        self._game, self._seat, self._panels, self._nonce = game, seat, panels, nonce
        self._user_id = user_id
        # After a crash or a failure, a DM may be answered with an older message that had its nonce.
        self._maybe_sent = game.begun
        self._wait = 0
        self._retry: asyncio.TimerHandle | None = None

    @property
    def is_delayed(self) -> bool:
        return self._retry is not None

    async def send(self, effect: SendDm, *, retried: bool = False) -> SendDm | SeatEvent:
        try:
            if effect.alert or not await self._follow_up():
                await self._post(alert=effect.alert)
        except (discord.HTTPException, discord.RateLimited) as error:
            match fault_of(error):
                case Fault.DMS_CLOSED:
                    log.info("game %d: seat %d takes no DMs", self._game.id, self._seat)
                    return SeatEvent.DM_REFUSED
                case Fault.MESSAGE_GONE if not retried:
                    self.spent_nonces += 1
                case Fault.HICCUP | Fault.BAD_EMOJI | Fault.BAD_REQUEST:
                    raise
                case Fault.UNKNOWN | Fault.NO_UPLOADS if self._publisher.may_upload:
                    raise
                case _:
                    return self._delay(error)
            return await self.send(effect, retried=True)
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
        last, maybe_sent = self._panels.dm, self._maybe_sent
        layout = self._new_layout()

        def draw() -> Screen:
            nonlocal layout
            layout, self._maybe_sent = self._new_layout(alerting=alert and last is not None), True
            return self._panels.screen(layout)

        # Someone who is tapping away needs no notification. A game's first hand always has one.
        silent = last is not None and not alert
        nonce = self._nonce(last and last.message.id)
        message = await self._publisher.notifier.send_dm(self._user_id, draw, nonce, silent=silent)
        if maybe_sent:
            message.showing = None
        self._maybe_sent = False
        self._panels.add_dm(SentPanel(layout, message))

    async def _follow_up(self) -> bool:
        """Through the last panel's token, which the global limit exempts. False if it must go by id.

        A follow-up has no nonce, so a failure can leave a spare panel. That is worth risking only under load.
        """
        handle = self._panels.dm.message.handle if self._panels.dm else None
        if handle is None or self._maybe_sent or not self._sender.limiter.is_overloaded:
            return False
        screen = self._panels.screen(layout := self._new_layout())
        try:
            sent = await handle.reply.follow_up(screen)
        except failures.FAILURES:
            return False
        self._panels.add_dm(SentPanel(layout, self._publisher.messages.sent(sent, screen)))
        return True

    def _new_layout(self, *, alerting: bool = False) -> PanelLayout:
        return PanelLayout(self._panels.deal, alerting=alerting, occasion=self._panels.occasion)
