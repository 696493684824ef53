"""What is said after a game's result. Each player gets one message for it, which is then kept current."""

from collections.abc import Awaitable, Callable

from bot.chat.publish.live import Messages
from bot.chat.publish.notifier import Notice
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.publisher import Publisher
from bot.model.refusal import Refused
from bot.model.scene import Scene
from bot.model.talk import Remark, heard_by
from bot.render.game.talk import last_words_mention, last_words_screen


class TalkPublisher(Publisher):
    def __init__(
        self,
        find: Callable[[int], Awaitable[PublishedGame]],
        messages: Messages,
        game_id: int,
        settled: Callable[[], None],
    ) -> None:
        super().__init__(f"game {game_id}: its talk", messages, settled)
        self._find, self._game_id, self._store = find, game_id, messages.sender.store

    async def refresh(self) -> None:
        try:
            game = await self._find(self._game_id)
        except Refused:
            return
        scene = game.scene()
        remarks = await self._store.talk.remarks(scene.id, len(scene.setup.players))
        talk = [remark for remark in remarks if remark.prompts is None]
        for user_id, seat in scene.setup.people.items():
            await self._tell(scene, user_id, [remark for remark in talk if remark.seat != seat])
        if talk:
            await self._store.talk.mark_told(scene.id, talk[-1].id)

    async def _tell(self, scene: Scene, user_id: int, talk: list[Remark]) -> None:
        seat, preferences = scene.setup.people[user_id], await self._store.players.preferences(user_id)
        if not (heard := heard_by(seat, preferences, scene.setup, talk)):
            return
        screen = last_words_screen(scene, seat, heard)
        if copy := await self._store.talk.last_words(scene.id, user_id):
            # A mention in the channel never holds the words.
            if copy.channel_id == await self._store.players.dm_channel(user_id):
                await self.notifier.show_copy(copy, lambda: screen)
            return
        notice = Notice(
            ("last words", scene.fingerprint, scene.id),
            screen,
            scene.table_venue if scene.has_table and preferences.alerts else None,
            in_channel=last_words_mention(scene, heard),
            after_game=scene.id,
        )
        async for sent in self.notifier.notify([user_id], notice):
            await self._store.talk.note_last_words(scene.id, sent)
