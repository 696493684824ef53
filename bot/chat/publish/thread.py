"""A game's full table, in the thread that was opened for it."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.publish.channel import ChannelPublisher
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.sender import Sender
from bot.delivery.channel import ChannelDelivery, ChannelFacts
from bot.model.venue import ChannelLoss
from bot.render.game.posts import Post, full_posts


class ThreadPublisher(ChannelPublisher):
    """It does nothing unless the game has a thread."""

    BOOKMARK = "thread"

    def __init__(self, game: PublishedGame, sender: Sender, settled: Callable[[], None]) -> None:
        super().__init__(game, sender, settled)
        self._first = self._delivery = ChannelDelivery()

    def touch(self) -> None:
        if self._game.scene().place.thread_id:
            super().touch()

    @property
    def _channel_id(self) -> int:
        return self._game.scene().place.thread_id or 0

    def _posts(self) -> list[Post]:
        return full_posts(self._game.scene())

    def _facts(self, due: list[Post]) -> ChannelFacts:
        # Whether a lost channel is back is for its own publisher to find out.
        facts = replace(super()._facts(due), may_be_back=False, wants_thread=False)
        return facts if self._channel_id else replace(facts, channel_lost=True)

    async def _report(self, loss: ChannelLoss) -> None:
        await self._game.report_thread(None)

    def _place_in_game(self) -> tuple[object, ...]:
        return self.BOOKMARK, *super()._place_in_game()
