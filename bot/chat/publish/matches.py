"""Telling whoever is left in a match that no next game is coming."""

from bot.chat.publish.live import Messages
from bot.chat.publish.notifier import Importance, Notice, Notifier
from bot.model.scene import Scene
from bot.render.game.rematch import match_stopped


async def tell_match_stopped(messages: Messages, scene: Scene) -> None:
    notifier, players = Notifier(messages), messages.sender.store.players
    notice = Notice(("stopped", scene.fingerprint), match_stopped(scene), importance=Importance.PRESSING)
    if scene.has_table:
        await messages.place(scene.setup.venue).post_now(notice.screen, notice.name)
    for user_id in scene.setup.people:
        # Whoever has been deleted has no DM on record.
        if await players.dm_channel(user_id) and await notifier.plays_by_dm(user_id, scene.id):
            await notifier.notify_now(user_id, notice)
