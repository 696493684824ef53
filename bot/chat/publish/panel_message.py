"""One message that holds a player's panel."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.reply import EditHandle
from bot.render.screen import Screen


@dataclass(slots=True, eq=False)
class PanelMessage:
    message_id: int
    deal: int
    # None for an ephemeral message, which only a token can edit.
    channel_id: int | None = None
    # Whether it stands alone, with the board and the show, or sits under the table.
    whole: bool = True
    handle: EditHandle | None = None
    # None when we cannot be sure what it holds.
    showing: Screen | None = None
    notice: str | None = None
    # Sent to alert the player, who has not yet tapped it.
    alerting: bool = False
    gone: bool = False
    # The last screen drawn for it, and everything that it was drawn from.
    drawn: tuple[object, Screen] | None = None
    _writes: int = 0
    _in_flight: int = 0

    @property
    def live_handle(self) -> EditHandle | None:
        return self.handle if self.handle and self.handle.reply.alive else None

    @property
    def reachable(self) -> bool:
        return not self.gone and (self.channel_id is not None or self.live_handle is not None)

    async def write(self, screen: Screen, request: Callable[[Screen | None], Awaitable[object]]) -> None:
        """Make `request`, which is given what is showing now, and gives False if it failed.

        A tap must be answered at once, even over an edit in flight. The two may land in either order,
        so after an overlap nothing is assumed, and the next refresh writes the panel again.
        """
        self._writes += 1
        self._in_flight += 1
        mine, alone = self._writes, self._in_flight == 1
        showing, self.showing = self.showing, None
        try:
            landed = await request(showing) is not False
        finally:
            self._in_flight -= 1
        if landed and alone and mine == self._writes:
            self.showing = screen
