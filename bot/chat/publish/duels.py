"""Keeping a duel's message current, where it can be edited, and getting its news to its players."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

import discord

from bot.chat import failures
from bot.chat.publish.games import GamePublishers
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import nonce_for
from bot.chat.reply import EditHandle
from bot.model.duel import HOST, Duel, DuelCopy, DuelNews, DuelScene, OfferEnding
from bot.model.player import HandPlace
from bot.model.refusal import Refused
from bot.render.duel.duel import closed_offer, declined_screen, duel_screen, news_screen
from bot.render.screen import Screen, in_words
from bot.store.duel import DuelStore

log = logging.getLogger(__name__)


class PublishedDuels(Protocol):
    async def scene(self, duel_id: int) -> DuelScene:
        """Raises `Refused` if the duel has gone."""

    async def report_outage(self, duel: Duel, unnoticed: float) -> None: ...

    async def report_recovery(self, duel: Duel) -> None: ...


class DuelPublishers:
    def __init__(self, duels: PublishedDuels, games: GamePublishers) -> None:
        self._duels, self._games, self._sender = duels, games, games.sender
        self._publishers: dict[int, DuelPublisher] = {}

    def changed(self, duel_id: int) -> None:
        self.of(duel_id).touch()

    def of(self, duel_id: int) -> "DuelPublisher":
        def settled() -> None:
            if duel_id in self._publishers and not self._publishers[duel_id].busy:
                del self._publishers[duel_id]

        if duel_id not in self._publishers:
            self._publishers[duel_id] = DuelPublisher(duel_id, self._duels, self._games, settled)
        return self._publishers[duel_id]

    async def send_offer(self, scene: DuelScene, user_id: int) -> DuelCopy | None:
        return await self._send_dm(user_id, duel_screen(scene), ("duel", scene.duel.fingerprint))

    def offer_closed(self, duel: Duel, ending: OfferEnding) -> None:
        sender, screen, name = self._sender, closed_offer(duel, ending), f"duel {duel.id}"
        if duel.has_channel and duel.message_id:
            sender.rewrite(duel.venue.channel_id, duel.message_id, screen)
        elif handle := sender.handles.on(duel.message_id or 0):
            sender.tasks.spawn(_edit_if_possible(handle, screen), name)
        for copy in duel.copies:
            sender.rewrite(*copy, screen)
        if ending is OfferEnding.DECLINED:
            sender.tasks.spawn(self._tell_declined(duel), name)

    async def _tell_declined(self, duel: Duel) -> None:
        """The offer may be two days old, and an edit notifies nobody."""
        host, name = duel.sides[HOST], ("declined", duel.fingerprint)
        assert host.player.user_id is not None
        preferences = await self._sender.store.players.preferences(host.player.user_id)
        if not preferences.alerts:
            return
        by_dm = not (preferences.hand_place is HandPlace.CHANNEL and duel.has_channel)
        if by_dm and await self._send_dm(host.player.user_id, declined_screen(duel), name):
            if host.copy:
                # It says the same, just above.
                with suppress(*failures.FAILURES):
                    await self._sender.delete(*host.copy)
        elif duel.has_channel:
            await self._sender.post(duel.venue.channel_id, declined_screen(duel, [host.player.user_id]), name)

    async def _send_dm(self, user_id: int, screen: Screen, name: object) -> DuelCopy | None:
        """None if that cannot be done just now."""
        with suppress(*failures.FAILURES):
            channel_id = await self._sender.dm_channel(user_id)
            if message_id := await self._sender.post(channel_id, screen, name):
                return DuelCopy(channel_id, message_id)
        return None


async def _edit_if_possible(handle: EditHandle, screen: Screen) -> None:
    """If not, the next tap on the message redraws it."""
    with suppress(*failures.FAILURES):
        await handle.edit(screen)


class DuelPublisher(Publisher):
    def __init__(
        self, duel_id: int, duels: PublishedDuels, games: GamePublishers, settled: Callable[[], None]
    ) -> None:
        super().__init__(f"duel {duel_id}", games.sender, settled)
        # What its message holds, if that is known.
        self.showing: Screen | None = None
        self._duel_id, self._played, self._games = duel_id, duels, games
        self._duels = DuelStore(self.sender.store.database)

    async def refresh(self) -> None:
        try:
            scene = await self._played.scene(self._duel_id)
        except Refused:
            return
        if scene.duel.is_offer:
            # An offer never changes, and an edit now might land on top of its closing.
            return
        try:
            await self._redraw(scene)
            await self._tell(scene)
        except failures.FAILURES:
            await self._played.report_outage(scene.duel, self.sender.seconds_since_success)
            raise
        await self._played.report_recovery(scene.duel)
        if scene.news is DuelNews.RESULT:
            await self._duels.note_announced(self._duel_id)

    async def _redraw(self, scene: DuelScene) -> None:
        venue, message_id = scene.duel.venue, scene.duel.message_id
        screen = duel_screen(scene, self.sender.install_link)
        for copy in scene.duel.copies:
            await self._request(copy.channel_id, partial(self.sender.edit, *copy, screen, None))
        if scene.duel.has_channel and message_id and screen != self.showing:
            await self._request(
                venue.channel_id, lambda: self.sender.edit(venue.channel_id, message_id, screen, None)
            )
            self.showing = screen
        elif (handle := self.sender.handles.on(message_id or 0)) and screen != self.showing:
            await self._request(venue.channel_id, lambda: handle.edit(screen))
            self.showing = screen

    async def _tell(self, scene: DuelScene) -> None:
        """Each player by DM, or else by a mention. Whoever gets neither finds it in their list."""
        duel, unreached = scene.duel, []
        for user_id, side in duel.people.items():
            player = duel.sides[side]
            has_hand = duel.games[side] is not None and not player.done
            if player.heard >= scene.news or not (has_hand or scene.news is DuelNews.RESULT):
                continue
            if await self._reached_by_dm(scene, user_id):
                await self._duels.note_heard(duel.id, user_id, scene.news)
            else:
                unreached.append(user_id)
        mentioned = (
            bool(unreached)
            and duel.has_channel
            and await self._send(scene, duel.venue.channel_id, news_screen(scene, unreached))
        )
        for user_id in unreached if mentioned else ():
            await self._duels.note_heard(duel.id, user_id, scene.news)

    async def _reached_by_dm(self, scene: DuelScene, user_id: int) -> bool:
        duel, store = scene.duel, self.sender.store
        preferences = await store.players.preferences(user_id)
        # A first hand by DM is the notification, but it names neither the rival nor the deadline.
        follows_hand = scene.news is DuelNews.BEGUN and preferences.hand_place is HandPlace.DM
        if follows_hand:
            await self._games.caught_up([duel.games[duel.people[user_id]] or 0])
        if preferences.hand_place is HandPlace.CHANNEL and duel.has_channel:
            return False
        screen = duel_screen(scene) if scene.news is DuelNews.RESULT else news_screen(scene)
        try:
            channel_id = await self.sender.dm_channel(user_id)
        except discord.HTTPException as error:
            if not failures.is_shut_out(error):
                raise
            return False
        screen = in_words(screen) if preferences.words_only else screen
        silent = follows_hand or (not preferences.alerts and scene.news is not DuelNews.REMINDER)
        return await self._send(scene, channel_id, screen, silent=silent)

    async def _send(self, scene: DuelScene, channel_id: int, screen: Screen, *, silent: bool = False) -> bool:
        nonce = nonce_for(scene.duel.fingerprint, self._duel_id, channel_id, scene.news, screen.pings)
        return await self._request(
            channel_id, lambda: self.sender.send(channel_id, screen, nonce, silent=silent)
        )

    async def _request(self, channel_id: int, request: Callable[[], Awaitable[object]]) -> bool:
        """False if the place is closed to the bot, or the message has gone."""
        try:
            async with self.sender.queued(channel_id, Priority.POST):
                await request()
        except discord.HTTPException as error:
            if not failures.is_shut_out(error):
                raise
            log.info("duel %d: a message was refused: %s", self._duel_id, error)
            return False
        return True
