"""All that a publisher may do with a game: read it, and report on its messages. `play` decides the rest."""

from typing import Protocol

from bot.model.scene import Scene
from bot.model.venue import ChannelLoss
from engine.queueing import CardQueue
from engine.views import SeatView


class PublishedGame(Protocol):
    id: int
    # Counts the commits since it was loaded.
    revision: int

    @property
    def begun(self) -> bool: ...

    @property
    def unheard_for(self) -> float: ...

    def scene(self) -> Scene: ...

    def seat_view(self, seat: int) -> SeatView: ...

    def queue_of(self, seat: int) -> CardQueue: ...

    async def report_channel_loss(self, loss: ChannelLoss) -> None: ...

    async def report_thread(self, thread_id: int | None) -> None: ...

    async def report_channel_back(self) -> None: ...

    def report_outage(self, seat: int, /, unnoticed: float = 0) -> None: ...

    async def report_recovery(self, seat: int, /) -> None: ...

    async def report_unreachable(self) -> None: ...

    async def report_published(self, revision: int) -> None: ...
