"""The screens of every game that is in memory, and letting them go when there is nothing more to do."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.publish.channel import ChannelPublisher
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.seat import SeatPublisher
from bot.chat.publish.sender import Sender
from bot.chat.reply import TOKEN_SECONDS, Reply, now
from bot.errors import StoreError
from bot.play.game.table import Table
from bot.render.screen import Screen
from bot.store.game.games import GameRecord
from bot.tasks import Tasks

# By then its tokens are dead, and they were all that made it worth keeping.
IDLE_SECONDS = TOKEN_SECONDS
CATCH_UP_SECONDS = 3


class GamePublisher:
    def __init__(self, table: Table, sender: Sender, tasks: Tasks, settled: Callable[[], None]) -> None:
        self.table = table
        self.feed = ChannelPublisher(table, sender, tasks, settled)
        self.hands = {
            seat: SeatPublisher(table, seat, self.feed, sender, tasks, settled)
            for seat in table.setup.people.values()
        }
        self.parts: list[Publisher] = [self.feed, *self.hands.values()]
        self.timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return any(part.busy for part in self.parts)


class GamePublishers:
    def __init__(self, sender: Sender) -> None:
        self.sender = sender
        self.tasks = Tasks()
        self._games: dict[int, GamePublisher] = {}
        # By channel and user: how to reach those who are waiting for a game to start.
        self._waiting: dict[tuple[int | None, int], Reply] = {}

    @property
    def table_lag(self) -> float:
        """How long the table that is furthest behind has been waiting."""
        waits = (screens.feed.behind_since for screens in self._games.values())
        return max((now() - since for since in waits if since), default=0)

    def changed(self, table: Table) -> None:
        screens = self._screens(table)
        for part in screens.parts:
            part.touch()
        if table.result and table.scene().match_goes_on:
            for hand in screens.hands.values():
                if hand.in_channel:
                    self.waiting(hand.in_channel)

    def hand(self, table: Table, seat: int, reply: Reply) -> SeatPublisher:
        """The hand of a player who has just been heard from."""
        table.check_open()
        hand = self._screens(table).hands[seat]
        hand.heard(reply)
        return hand

    def waiting(self, reply: Reply) -> None:
        """Keep the interaction of someone who awaits a game: it can bring their hand in the channel."""
        self._waiting = {key: kept for key, kept in self._waiting.items() if kept.alive}
        self._waiting[reply.interaction.channel_id, reply.interaction.user.id] = reply

    async def open_game(self, table: Table, reply: Reply) -> None:
        """Call this straight after starting a game, with no wait between, so the answer comes first."""
        with self.hand(table, table.seat_of(reply.interaction.user.id), reply).held():
            await self._screens(table).feed.open_with(reply)

    async def caught_up(self, tables: list[Table]) -> None:
        """Wait a little for these games' hands to be shown as they stand."""
        hands = [
            hand
            for table in tables
            if table.id in self._games
            for hand in self._games[table.id].hands.values()
        ]
        await asyncio.gather(*(hand.caught_up(CATCH_UP_SECONDS) for hand in hands))

    def rewrite(self, channel_id: int, message_id: int, screen: Screen) -> None:
        """Edit a message that belongs to no game, if it is still there."""

        async def edit() -> None:
            async with self.sender.turn(channel_id, Priority.EDIT):
                await self.sender.edit(channel_id, message_id, screen, None)

        async def persist() -> None:
            with suppress(discord.HTTPException):
                await failures.persistently(edit, f"message {message_id}")

        self.tasks.spawn(persist(), f"message {message_id}")

    async def close(self, seconds: float) -> None:
        """Finish what can be finished in time. The rest is taken up at the next start."""
        await self.tasks.drain(seconds)
        current = [(screens, screens.table.record) for screens in self._games.values() if not screens.busy]
        for screens in self._games.values():
            if screens.timer:
                screens.timer.cancel()
        await self.tasks.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for screens, shown in current:
                    await self._retire(screens, shown)

    def _screens(self, table: Table) -> GamePublisher:
        game_id = table.id
        if game_id not in self._games:
            self._games[game_id] = self._set_up(table)
        screens = self._games[game_id]
        self._keep(screens)
        return screens

    def _set_up(self, table: Table) -> GamePublisher:
        game_id, setup = table.id, table.setup
        screens = GamePublisher(table, self.sender, self.tasks, lambda: self._settled(game_id))
        if before := self._games.get(setup.follows or 0):
            screens.feed.comes_after = before.feed
        for user_id, seat in setup.people.items():
            if earlier := self._waiting.pop((setup.venue.channel_id, user_id), None):
                screens.hands[seat].heard(earlier)
        return screens

    def _keep(self, screens: GamePublisher) -> None:
        if screens.timer:
            screens.timer.cancel()
        screens.timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._let_go, screens)

    def _settled(self, game_id: int) -> None:
        screens = self._games.get(game_id)
        if screens and screens.table.scene().concluded and not screens.busy:
            self._let_go(screens)

    def _let_go(self, screens: GamePublisher) -> None:
        if screens.busy:
            self._keep(screens)
            return
        if screens.timer:
            screens.timer.cancel()
        del self._games[screens.table.id]
        self.tasks.spawn(self._retire(screens, screens.table.record), f"game {screens.table.id}: closing")

    async def _retire(self, screens: GamePublisher, shown: GameRecord) -> None:
        if not any(part.failed for part in screens.parts):
            # If this is not stored, the game is only checked again at the next start.
            with suppress(StoreError):
                await screens.table.mark_published(shown)
