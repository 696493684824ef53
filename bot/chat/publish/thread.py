"""A game's full table, in the thread that was opened for it."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.publish.channel import ChannelPublisher
from bot.chat.publish.live import Messages, Place
from bot.chat.publish.published import PublishedGame
from bot.delivery.channel import ChannelDelivery, ChannelFacts
from bot.model.venue import ChannelLoss
from bot.render.game.posts import Post, full_posts


class ThreadPublisher(ChannelPublisher):
    """It does nothing unless the game has a thread."""

    BOOKMARK = "thread"

    def __init__(self, game: PublishedGame, messages: Messages, settled: Callable[[], None]) -> None:
        super().__init__(game, messages, settled)
        self._first = self._delivery = ChannelDelivery()

    def touch(self) -> None:
        if self._game.scene().place.thread_id:
            super().touch()

    @property
    def _place(self) -> Place:
        if thread_id := self._game.scene().place.thread_id:
            self._venue = self.messages.channel(thread_id)
        return self._venue

    def _posts(self) -> list[Post]:
        return full_posts(self._game.scene())

    def _facts(self, due: list[Post]) -> ChannelFacts:
        # Whether a lost channel is back is for its own publisher to find out.
        facts = replace(super()._facts(due), may_be_back=False, wants_thread=False)
        return facts if self._game.scene().place.thread_id else replace(facts, channel_lost=True)

    async def _report(self, loss: ChannelLoss) -> None:
        await self._game.report_thread(None)

    def _place_in_game(self) -> tuple[object, ...]:
        return self.BOOKMARK, *super()._place_in_game()
