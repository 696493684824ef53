"""Running a club night.

Every step ends in `_advance`, which looks at what is stored and does whatever is left to do. So a restart at
any point needs only that, too.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.model.night import Entrant, Fixture, Night, NightFull, NightRefusal
from bot.model.origin import EventGame
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.play.game.room import Room
from bot.play.game.table import Table
from engine.events import Ending
from engine.night import pair_round

# Opens a thread for a table, or gives None if it cannot.
OpenThread = Callable[[Night, int], Awaitable[Venue | None]]


class Nights:
    def __init__(self, room: Room, open_thread: OpenThread) -> None:
        self._room = room
        self._nights = room.store.nights
        self._open_thread = open_thread
        # Each is told the id of a night that has changed.
        self.watchers: list[Callable[[int], None]] = []
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening = asyncio.Lock()
        room.on_result(EventGame, lambda _, origin: self._carry_on(origin.event))

    async def resume(self) -> None:
        for night in await self._nights.active():
            await self._carry_on(night.id)

    async def open(self, venue: Venue, host: Player, length: int, *, threaded: bool) -> Night:
        """The night that is under way in this channel, or else a new one."""
        async with self._opening:
            for night in await self._nights.active():
                if night.venue.channel_id == venue.channel_id and not night.over:
                    return night
            return await self._nights.create(Night(venue, host, length, threaded, (Entrant(host),)))

    async def find(self, night_id: int) -> Night:
        night = await self._nights.load(night_id)
        if night is None or night.over:
            raise Refused(NightRefusal.OVER)
        return night

    async def posted(self, night_id: int, message_id: int) -> None:
        async with self._lock(night_id):
            if night := await self._nights.load(night_id):
                await self._nights.save(replace(night, message_id=message_id))

    async def join(self, night_id: int, player: Player) -> Night:
        """A late joiner plays from the next round."""
        async with self._changing(night_id) as night:
            at = _place_of(night, player.user_id)
            if at is not None and night.entrants[at].playing:
                raise Refused(NightRefusal.ALREADY_IN)
            if len(night.rounds) == night.length:
                raise Refused(NightRefusal.LAST_ROUND)
            if sum(each.playing for each in night.entrants) >= night.most_players:
                raise Refused(NightFull(night.most_players))
            if at is None:
                return await self._save(replace(night, entrants=(*night.entrants, Entrant(player))))
            return await self._save(_with_entrant(night, at, playing=True))

    async def leave(self, night_id: int, user_id: int) -> Night:
        """Their card stays, and so does any game that they are in."""
        async with self._changing(night_id) as night:
            at = _place_of(night, user_id)
            if at is None or not night.entrants[at].playing:
                raise Refused(NightRefusal.NOT_IN)
            return await self._save(_with_entrant(night, at, playing=False))

    async def leave_all(self, user_id: int) -> None:
        for night in await self._nights.active():
            with suppress(Refused):
                await self.leave(night.id, user_id)

    async def start(self, night_id: int) -> None:
        async with self._changing(night_id) as night:
            if night.rounds:
                raise Refused(NightRefusal.BEGUN)
            if sum(each.playing for each in night.entrants) < 2:
                raise Refused(NightRefusal.TOO_FEW)
            await self._advance(await self._save(_with_next_round(night)))

    async def end(self, night_id: int) -> None:
        """The cards stand as they are. Games under way may be finished, but no longer count for the night."""
        async with self._changing(night_id) as night:
            await self._end(await self._marked(night))

    async def open_games(self, night: Night) -> dict[int, int]:
        """The ids of those still being played, by table."""
        tables = {number: await self._table(night, number) for number in range(1, len(night.tables) + 1)}
        return {number: table.id for number, table in tables.items() if table and not table.result}

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Lock every night while something else rewrites them, and show them again afterwards."""
        async with AsyncExitStack() as stack:
            active = [night.id for night in await self._nights.active()]
            for night_id in sorted(active):
                await stack.enter_async_context(self._lock(night_id))
            yield
        for night_id in active:
            self._changed(night_id)

    @asynccontextmanager
    async def _changing(self, night_id: int) -> AsyncIterator[Night]:
        async with self._lock(night_id):
            yield await self.find(night_id)

    def _changed(self, night_id: int) -> None:
        for watcher in self.watchers:
            watcher(night_id)

    def _lock(self, night_id: int) -> asyncio.Lock:
        return self._locks.setdefault(night_id, asyncio.Lock())

    async def _save(self, night: Night, *, ending: bool = False) -> Night:
        await self._nights.save(night, ending=ending)
        self._changed(night.id)
        return night

    async def _carry_on(self, night_id: int) -> None:
        async with self._lock(night_id):
            night = await self._nights.load(night_id)
            if night and night.rounds and not night.over:
                await self._advance(night)
            self._changed(night_id)

    async def _advance(self, night: Night) -> None:
        night = await self._marked(night)
        if all(fixture.done for fixture in night.rounds[-1]):
            if len(night.rounds) == night.length or sum(each.playing for each in night.entrants) < 2:
                await self._end(night)
                return
            night = _with_next_round(night)
        night = await self._save(night)
        for number, fixture in enumerate(night.tables, 1):
            origin = EventGame(night.id, len(night.rounds), number)
            if await self._nights.game_at(origin):
                continue
            wants_thread = night.threaded and len(night.threads) == number - 1
            if wants_thread and (thread := await self._open_thread(night, number)):
                night = await self._save(replace(night, threads=(*night.threads, thread)))
            players = (night.entrants[fixture.one].player, night.entrants[fixture.other].player)
            setup = Setup(Terms(origin=origin), players, night.venue_of(number))
            await self._room.start(setup, partial(self._nights.note_game, origin))

    async def _end(self, night: Night) -> None:
        await self._save(replace(night, over=True), ending=True)

    async def _table(self, night: Night, number: int) -> Table | None:
        game_id = await self._nights.game_at(EventGame(night.id, len(night.rounds), number))
        return next(iter(await self._room.tables([game_id] if game_id else [])), None)

    async def _marked(self, night: Night) -> Night:
        """With this round's finished games put on the cards."""
        for number, fixture in enumerate(night.tables, 1):
            table = None if fixture.done else await self._table(night, number)
            if table is None or (result := table.result) is None:
                continue
            nobody_came = result.how is Ending.ABANDONED and not table.begun
            for side, at in enumerate((fixture.one, fixture.other)):
                entrant = night.entrants[at]
                # Whoever ran out of time is dropped, or every round would wait for them. They can rejoin.
                absent = nobody_came or (result.how is Ending.FORFEITED and result.seat == side)
                night = _with_entrant(
                    night, at, card=entrant.card.after(result, side), playing=entrant.playing and not absent
                )
            fixtures = tuple(
                replace(each, done=True) if each == fixture else each for each in night.rounds[-1]
            )
            night = replace(night, rounds=(*night.rounds[:-1], fixtures))
        return night


def _place_of(night: Night, user_id: int | None) -> int | None:
    return next((at for at, each in enumerate(night.entrants) if each.player.user_id == user_id), None)


def _with_entrant(night: Night, at: int, **changes: Any) -> Night:
    entrants = tuple(
        replace(each, **changes) if place == at else each for place, each in enumerate(night.entrants)
    )
    return replace(night, entrants=entrants)


def _with_next_round(night: Night) -> Night:
    playing = [at for at, each in enumerate(night.entrants) if each.playing]
    earlier = [(fixture.one, fixture.other) for fixtures in night.rounds for fixture in fixtures]
    fixtures = [Fixture(*pairing) for pairing in pair_round(playing, earlier)]
    for bye in (fixture for fixture in fixtures if fixture.bye):
        night = _with_entrant(night, bye.one, card=night.entrants[bye.one].card.after_bye())
    return replace(night, rounds=(*night.rounds, tuple(replace(each, done=each.bye) for each in fixtures)))
