"""An offer's messages: the one in its venue, and the copies that are sent to its players."""

from collections.abc import Callable
from functools import partial

from bot.chat import failures
from bot.chat.publish.live import Messages
from bot.chat.publish.notifier import Importance, Notice
from bot.chat.publish.publisher import Publisher
from bot.model.offer import Offer, OfferState
from bot.render.offer import Reader, hands_on_its_message, news_for_host, state_screen
from bot.render.screen import Screen


class OfferPublisher(Publisher):
    def __init__(self, messages: Messages, offer_id: int, settled: Callable[[], None]) -> None:
        super().__init__(f"offer {offer_id}", messages, settled)
        # It is told of each change, since an offer that has closed is no longer stored.
        self._state: OfferState | None = None
        self._host_told = False

    def changed(self, state: OfferState) -> None:
        self._state = state
        self.touch()

    def draw(self, user_id: int | None) -> Screen | None:
        """For the one person who sees the message, or with None, for everyone in its venue."""
        return state_screen(self._state, Reader(user_id, self.sender.install_link)) if self._state else None

    async def refresh(self) -> None:
        if self._state is None:
            return
        offer = self._state.offer
        if offer.message_id:
            with failures.unless_shut_out(self._name):
                await self.messages.place(offer.venue).message(offer.message_id).show(self._draw_original)
        for copy in offer.copies:
            in_dm = copy.channel_id != offer.venue.channel_id
            if copy.message_id != offer.message_id:
                await self.notifier.show_copy(
                    copy, partial(self.draw, copy.user_id if in_dm else None), in_dm=in_dm
                )
        if not self._host_told and (news := news_for_host(self._state)):
            await self._tell_host(offer, news)

    def _draw_original(self) -> Screen | None:
        return None if self._state and hands_on_its_message(self._state) else self.draw(None)

    async def _tell_host(self, offer: Offer, news: Screen) -> None:
        """An edit notifies nobody, and the offer may be days old."""
        assert offer.host.user_id is not None
        notice = Notice(
            ("answered", offer.id, offer.expires_at),
            news,
            offer.venue if offer.message_id else None,
            importance=Importance.OPTIONAL,
            after_game=offer.follows,
        )
        async for sent in self.notifier.notify([offer.host.user_id], notice):
            self._host_told = True
            for copy in offer.copies:
                # Their own copy says the same, just above.
                if (copy.user_id, copy.channel_id) == (sent.user_id, sent.channel_id):
                    await self.messages.get(copy.message_id, copy.channel_id).delete()
