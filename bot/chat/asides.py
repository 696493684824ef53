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

    async def show(self, reply: Reply, screen: Screen) -> None:
        last, tapped = self._latest.pop(_key(reply), None), reply.interaction.message
        in_place = last is not None and tapped is not None and tapped.id == last.message_id
        if handle := await (reply.update(screen) if in_place else reply.private(screen)):
            # One that was asked for at the same moment may have been answered meanwhile.
            overtaken, self._latest[_key(reply)] = self._latest.get(_key(reply)), handle
            await _delete(overtaken)
        if not in_place:
            await _delete(last)

    async def clear(self, reply: Reply) -> None:
        await _delete(self._latest.pop(_key(reply), None))


def _key(reply: Reply) -> tuple[int, int]:
    return reply.venue.channel_id, reply.interaction.user.id


async def _delete(aside: EditHandle | None) -> None:
    """It may have been dismissed already, and no harm is done if it stays."""
    if aside:
        with suppress(*failures.FAILURES):
            await aside.delete()
