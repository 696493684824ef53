"""Private answers about a game, such as a hint. Each replaces the last, so none piles up over the hand."""

from contextlib import suppress

from cachetools import TTLCache

from bot.chat import failures
from bot.chat.reply import TOKEN_SECONDS, EditHandle, Reply, now
from bot.render.screen import Screen


class Asides:
    def __init__(self) -> None:
        # By channel and user. Once its token has lapsed, one can no longer be deleted.
        self._latest: TTLCache[tuple[int, int], EditHandle] = TTLCache(10**5, TOKEN_SECONDS, timer=now)

    async def show(self, reply: Reply, screen: Screen, *, from_aside: bool = False) -> None:
        """`from_aside` says that one was tapped, though it may be too old to be remembered."""
        last, tapped = self._latest.pop(_key(reply), None), reply.interaction.message
        tapped_last = last is not None and tapped is not None and tapped.id == last.message_id
        in_place = tapped_last or (from_aside and reply.tapped_privately)
        if handle := await (reply.update(screen) if in_place else reply.private(screen)):
            # One that was asked for at the same moment may have been answered meanwhile.
            overtaken, self._latest[_key(reply)] = self._latest.get(_key(reply)), handle
            await _delete(overtaken)
        if not tapped_last:
            await _delete(last)

    async def close(self, reply: Reply) -> None:
        """Remove the one that was tapped. If the tap is to have any other answer, acknowledge it first."""
        await reply.acknowledge()
        if (tapped := reply.interaction.message) and reply.tapped_privately:
            if (last := self._latest.get(_key(reply))) and last.message_id == tapped.id:
                del self._latest[_key(reply)]
            await _delete(EditHandle(reply, tapped.id, original=True))

    async def clear(self, reply: Reply) -> None:
        await _delete(self._latest.pop(_key(reply), None))


def _key(reply: Reply) -> tuple[int, int]:
    return reply.venue.channel_id, reply.interaction.user.id


async def _delete(aside: EditHandle | None) -> None:
    """It may have been dismissed already, and no harm is done if it stays."""
    if aside:
        with suppress(*failures.FAILURES):
            await aside.delete()
