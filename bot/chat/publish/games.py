"""The publishers of every game that is in memory, and letting them go when there is nothing more to do."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from bot.chat.publish.channel import ChannelPublisher
from bot.chat.publish.live import Messages
from bot.chat.publish.notifier import Importance, Notice, Notifier
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.seat import HasHandToCount, SeatPublisher
from bot.chat.publish.thread import ThreadPublisher
from bot.chat.reply import TOKEN_SECONDS, Reply, now
from bot.chat.uplink import BEHIND_SECONDS, FAR_BEHIND_SECONDS, uplink_of
from bot.errors import StoreError
from bot.model.scene import Scene
from bot.render.game.lobby import match_stopped
from bot.render.game.posts import channel_posts
from bot.render.game.table import post_screen

# By then its tokens are dead, and they were all that made it worth keeping.
IDLE_SECONDS = TOKEN_SECONDS
CATCH_UP_SECONDS = 3
# More games than this in one channel can use up its rate limit.
CROWDED = 4
# While more than this share of games have panels without pictures, no table has one.
SHORT_OF_PICTURES = 0.25


class GamePublisher:
    def __init__(
        self,
        game: PublishedGame,
        has_hand_to_count: HasHandToCount,
        messages: Messages,
        settled: Callable[[], None],
    ) -> None:
        self.game = game
        self.channel_id = game.scene().setup.venue.channel_id
        self.channel = ChannelPublisher(game, messages, settled)
        self.thread = ThreadPublisher(game, messages, settled)
        self.channel.on_posted = self.thread.on_posted = self._table_moved
        self.seats = {
            seat: SeatPublisher(
                game,
                seat,
                lambda: self.table,
                partial(self._others, seat),
                has_hand_to_count,
                messages,
                settled,
            )
            for seat in game.scene().setup.people.values()
        }
        self.parts: list[Publisher] = [self.channel, self.thread, *self.seats.values()]
        self.timer: asyncio.TimerHandle | None = None
        self.followed = False

    @property
    def table(self) -> ChannelPublisher:
        """The one that shows the plays and counts."""
        return self.thread if self.game.scene().place.thread_id else self.channel

    def _others(self, seat: int) -> list[SeatPublisher]:
        return [publisher for other, publisher in self.seats.items() if other != seat]

    def _table_moved(self) -> None:
        # A keypad must come down below the show.
        if self.game.scene().setup.terms.rules.muggins:
            for seat in self.seats.values():
                seat.touch()

    def carry_on_from(self, before: "GamePublisher") -> None:
        self.channel.carry_on_from(before.channel)
        before.followed = True
        if before.game.scene().match_goes_on:
            for seat in self.seats.keys() & before.seats.keys():
                self.seats[seat].carry_on_from(before.seats[seat])

    @property
    def finished(self) -> bool:
        """A game of a match is kept until the next one has taken over its players."""
        scene = self.game.scene()
        return scene.concluded and not self.busy and (self.followed or not scene.match_goes_on)

    @property
    def busy(self) -> bool:
        return any(part.busy for part in self.parts)


class GamePublishers:
    def __init__(self, messages: Messages, has_hand_to_count: HasHandToCount) -> None:
        self.messages, self.sender, self._has_hand_to_count = messages, messages.sender, has_hand_to_count
        self._games: dict[int, GamePublisher] = {}
        # By channel and user: how to reach those who are waiting for a game to start.
        self._waiting: dict[tuple[int | None, int], Reply] = {}
        # By game, while its panels are giving way: when their pictures come back.
        self._panels_back_at: dict[int, float] = {}

    @property
    def table_lag(self) -> float:
        """How long the table that is furthest behind has been waiting."""
        waits = (publisher.table.behind_since for publisher in self._games.values())
        return max((now() - since for since in waits if since), default=0)

    @property
    def giving_way(self) -> int:
        """How many games are short of a picture, because the bot has fallen behind."""
        return sum(any(part.is_giving_way for part in each.parts) for each in self._games.values())

    def changed(self, game: PublishedGame) -> None:
        publisher = self._publisher(game)
        self._ration_pictures(publisher)
        for part in publisher.parts:
            part.touch()

    def said(self, game: PublishedGame) -> None:
        """A line of table talk goes out with the panels."""
        for seat in self._publisher(game).seats.values():
            seat.panels.note_extras_changed()
            seat.touch()

    def _ration_pictures(self, publisher: GamePublisher) -> None:
        wait, moment = uplink_of(self.sender.client).wait, time.monotonic()
        if wait > FAR_BEHIND_SECONDS:
            for seat in publisher.seats.values():
                seat.give_way()
                self._panels_back_at[publisher.game.id] = seat.gives_way_until
        self._panels_back_at = {game: at for game, at in self._panels_back_at.items() if at > moment}
        # Tables go first and come back last, so that they do not take the room that panels have given up.
        if wait > BEHIND_SECONDS or len(self._panels_back_at) > SHORT_OF_PICTURES * len(self._games):
            publisher.channel.give_way()
            publisher.thread.give_way()
        # A result has no later move to bring its picture back.
        if publisher.game.scene().view.result and wait <= FAR_BEHIND_SECONDS:
            for part in publisher.parts:
                part.gives_way_until = 0

    def seat(self, game: PublishedGame, seat: int, reply: Reply) -> SeatPublisher:
        """That of a player who has just been heard from."""
        publisher = self._publisher(game)
        # A finished game's table may have dropped its bookmark, and would then post everything again.
        if not game.scene().view.result:
            publisher.channel.heard(reply)
        publisher.seats[seat].heard(reply)
        return publisher.seats[seat]

    async def answer_on_table(self, game: PublishedGame, reply: Reply) -> None:
        """Where the bot can only answer, a tap on the table is its one chance to bring that up to date."""
        scene, tapped = game.scene(), reply.interaction.message
        on_table = tapped is not None and scene.has_table and scene.is_played_in(tapped.channel.id)
        if not (tapped and on_table and scene.setup.venue.needs_taps):
            return
        if scene.view.result and game.id not in self._games:
            if not tapped.flags.ephemeral:
                await reply.edit(post_screen(scene, channel_posts(scene)[0]))
        else:
            await self._publisher(game).channel.answer_on_table(reply)

    def table_in(self, game: PublishedGame, channel_id: int | None) -> ChannelPublisher:
        publisher = self._publisher(game)
        return publisher.thread if channel_id == game.scene().place.thread_id else publisher.channel

    def waiting(self, reply: Reply) -> None:
        """Keep the interaction of someone who awaits a game: it can bring their hand in the channel."""
        self._waiting = {key: kept for key, kept in self._waiting.items() if kept.alive}
        self._waiting[reply.interaction.channel_id, reply.interaction.user.id] = reply

    async def open_game(self, game: PublishedGame, reply: Reply) -> None:
        """Call this straight after starting a game, with no wait between, so the answer comes first."""
        channel, seat = self._publisher(game).channel, game.scene().setup.people[reply.interaction.user.id]
        with self.seat(game, seat, reply).held(), channel.held():
            await channel.open_with(reply)

    async def caught_up(self, game_ids: Iterable[int]) -> None:
        """Wait a little for these games' panels to be shown as they stand."""
        seats = [
            seat for each in game_ids if each in self._games for seat in self._games[each].seats.values()
        ]
        await asyncio.gather(*(seat.caught_up(CATCH_UP_SECONDS) for seat in seats))

    async def close(self, seconds: float) -> None:
        """Finish what can be finished in time. The rest is taken up at the next start."""
        await self.sender.tasks.drain(seconds)
        current = [
            (publisher, publisher.game.revision) for publisher in self._games.values() if not publisher.busy
        ]
        for publisher in self._games.values():
            if publisher.timer:
                publisher.timer.cancel()
        await self.sender.tasks.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for publisher, shown in current:
                    await self._retire(publisher, shown)

    def _publisher(self, game: PublishedGame) -> GamePublisher:
        game_id = game.id
        if game_id not in self._games:
            self._games[game_id] = self._set_up(game)
        publisher = self._games[game_id]
        self._keep(publisher)
        return publisher

    def _set_up(self, game: PublishedGame) -> GamePublisher:
        game_id, setup = game.id, game.scene().setup
        publisher = GamePublisher(
            game, self._has_hand_to_count, self.messages, lambda: self._settled(game_id)
        )
        publisher.channel.is_crowded = lambda: self._playing_in(setup.venue.channel_id) > CROWDED
        if setup.follows and (before := self._games.get(setup.follows)):
            publisher.carry_on_from(before)
            self._settled(before.game.id)
        for user_id, seat in setup.people.items():
            if earlier := self._waiting.pop((setup.venue.channel_id, user_id), None):
                publisher.channel.heard(earlier)
                publisher.seats[seat].heard(earlier)
        return publisher

    def _playing_in(self, channel_id: int) -> int:
        return sum(each.channel_id == channel_id for each in self._games.values())

    def _keep(self, publisher: GamePublisher) -> None:
        if publisher.timer:
            publisher.timer.cancel()
        publisher.timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._let_go, publisher)

    def _settled(self, game_id: int) -> None:
        publisher = self._games.get(game_id)
        if publisher and publisher.finished:
            self._let_go(publisher)

    def _let_go(self, publisher: GamePublisher) -> None:
        if publisher.busy:
            self._keep(publisher)
            return
        if publisher.timer:
            publisher.timer.cancel()
        del self._games[publisher.game.id]
        self.sender.tasks.spawn(
            self._retire(publisher, publisher.game.revision), f"game {publisher.game.id}: closing"
        )

    async def _retire(self, publisher: GamePublisher, shown: int) -> None:
        if not any(part.failed for part in publisher.parts):
            # If this is not stored, the game is only checked again at the next start.
            with suppress(StoreError):
                await publisher.game.report_published(shown)


async def tell_match_stopped(messages: Messages, scene: Scene) -> None:
    notifier, players = Notifier(messages), messages.sender.store.players
    notice = Notice(("stopped", scene.fingerprint), match_stopped(scene), importance=Importance.PRESSING)
    if scene.has_table:
        await messages.place(scene.setup.venue).post_now(notice.screen, notice.name)
    for user_id in scene.setup.people:
        # Whoever has been deleted has no DM on record.
        if await players.dm_channel(user_id) and await notifier.plays_by_dm(user_id, scene.id):
            await notifier.notify_now(user_id, notice)
