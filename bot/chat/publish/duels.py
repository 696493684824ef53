"""Keeping a duel's messages current, and getting its news to its players."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from bot.chat import failures
from bot.chat.publish.games import GamePublishers
from bot.chat.publish.live import LiveMessage
from bot.chat.publish.notifier import Importance, Notice
from bot.chat.publish.publisher import Publisher
from bot.model.duel import Duel, DuelMilestone, DuelScene
from bot.model.refusal import Refused
from bot.render.duel.duel import duel_screen, news_screen
from bot.store.duel import DuelStore


class PublishedDuels(Protocol):
    async def scene(self, duel_id: int) -> DuelScene:
        """Raises `Refused` if the duel has gone."""

    async def report_outage(self, duel: Duel, unnoticed: float) -> None: ...

    async def report_recovery(self, duel: Duel) -> None: ...


class DuelPublisher(Publisher):
    def __init__(
        self, duels: PublishedDuels, games: GamePublishers, duel_id: int, settled: Callable[[], None]
    ) -> None:
        super().__init__(f"duel {duel_id}", games.messages, settled)
        self._duel_id, self._duels, self._games = duel_id, duels, games
        self._store = DuelStore(self.sender.store.database)
        # Held, so that a refresh which is tried again does not upload the result again.
        self._message: LiveMessage | None = None

    async def refresh(self) -> None:
        try:
            scene = await self._duels.scene(self._duel_id)
        except Refused:
            return
        try:
            await self._redraw(scene)
            await self._tell(scene)
        except failures.FAILURES:
            await self._duels.report_outage(scene.duel, self.sender.seconds_since_success)
            raise
        await self._duels.report_recovery(scene.duel)
        if scene.news is DuelMilestone.RESULT:
            await self._store.note_announced(self._duel_id)

    async def _redraw(self, scene: DuelScene) -> None:
        duel, screen = scene.duel, duel_screen(scene, self.sender.install_link)
        for copy in duel.copies:
            # The card comes to the same DM with the news of the result.
            await self.notifier.show_copy(copy, lambda: replace(screen, picture=None))
        if not duel.message_id:
            return
        message = self._message = self.messages.place(duel.venue).message(duel.message_id)
        if message.can_edit and (message.showing != screen or message.is_being_written):
            with failures.unless_shut_out(self._name):
                await self.send_drawn(screen, duel.venue.channel_id, lambda it: message.show(lambda: it))

    async def _tell(self, scene: DuelScene) -> None:
        """Whoever cannot be reached finds it in their list."""
        duel, over = scene.duel, scene.news is DuelMilestone.RESULT
        to_tell = [
            user_id
            for user_id, side in duel.people.items()
            if duel.sides[side].heard < scene.news
            and (over or (duel.games[side] and not duel.sides[side].done))
        ]
        importance = Importance.PRESSING if scene.news is DuelMilestone.REMINDER else Importance.USUAL
        for user_id in to_tell:
            # A first hand by DM is the notification, but it names neither the rival nor the deadline.
            if scene.news is DuelMilestone.BEGUN and await self.notifier.plays_by_dm(user_id):
                await self._games.caught_up(filter(None, [duel.games[duel.people[user_id]]]))
                importance = Importance.SILENT
        notice = Notice(
            (duel.fingerprint, duel.id, scene.news),
            await self.drawn(duel_screen(scene)) if over and to_tell else news_screen(scene),
            duel.venue if duel.message_id else None,
            in_channel=news_screen(scene),
            importance=importance,
        )
        async for sent in self.notifier.notify(to_tell, notice):
            await self._store.note_heard(duel.id, sent.user_id, scene.news)
