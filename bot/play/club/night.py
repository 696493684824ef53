"""Running a club night.

Every step ends in `_advance`, which looks at what is stored and does whatever is left to do. So a restart at
any point needs only that, too.
"""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.errors import StoreError
from bot.model.night import Entrant, Fixture, Night, NightFull, NightRefusal
from bot.model.origin import EventGame
from bot.model.pace import DAY
from bot.model.player import DELETED, Player
from bot.model.refusal import Refused
from bot.model.server import TableStyle
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.play.game.room import RETRY_SECONDS, Room
from bot.play.game.table import Table
from engine.events import Ending
from engine.night import pair_round
from engine.result import Result

log = logging.getLogger(__name__)

# Opens a thread for a table, or gives None if it cannot.
OpenThread = Callable[[Night, int], Awaitable[Venue | None]]
# How long a table waits for its thread, before it is dealt in the night's own channel.
THREAD_SECONDS = 3
SIGN_UP_SECONDS = 2 * DAY


class Nights:
    def __init__(self, room: Room, open_thread: OpenThread) -> None:
        self._room = room
        self._nights = room.store.nights
        self._open_thread = open_thread
        # Each is told the id of a night that has changed.
        self.watchers: list[Callable[[int], None]] = []
        # Never held across a request to Discord.
        self._lock = asyncio.Lock()
        self._awaiting_thread: set[int] = set()
        self._undealt: set[int] = set()
        # When there is next a sign-up to expire, or a deal to try again.
        self._due_at = 0.0
        room.jobs.append(self._see_to_due)
        room.on_result(EventGame, lambda _, origin: self._carry_on(origin.event))

    async def resume(self) -> None:
        for night in await self._nights.active():
            await self._carry_on(night.id)

    async def open(self, venue: Venue, host: Player, length: int, *, threaded: bool) -> Night:
        """The night that is under way in this channel, or else a new one."""
        async with self._lock:
            if under_way := await self.find_in(venue.channel_id):
                return under_way
            expires_at = self._look_again_in(SIGN_UP_SECONDS)
            night = Night(venue, host, length, threaded, (Entrant(host),), expires_at=expires_at)
            return await self._nights.create(night)

    async def find_in(self, channel_id: int) -> Night | None:
        nights = await self._nights.active()
        return next((each for each in nights if each.venue.channel_id == channel_id and not each.over), None)

    async def find(self, night_id: int) -> Night:
        night = await self._nights.load(night_id)
        if night is None or night.over:
            raise Refused(NightRefusal.OVER)
        return night

    async def posted(self, night_id: int, message_id: int) -> None:
        async with self._lock:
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
            await self._save(_with_next_round(night))
        await self._carry_on(night_id)

    async def end(self, night_id: int) -> None:
        """The cards stand as they are. Games under way may be finished, but no longer count for the night."""
        async with self._changing(night_id) as night:
            await self._end(await self._marked(night))

    async def open_games(self, night: Night) -> dict[int, int]:
        """The ids of those still being played, by table."""
        tables = {number: await self._table(night, number) for number in range(1, len(night.tables) + 1)}
        return {number: table.id for number, table in tables.items() if table and not table.result}

    @asynccontextmanager
    async def paused(self, user_id: int) -> AsyncIterator[list[Night]]:
        """Give a player's nights to be rewritten, with none changing meanwhile. Then carry them on."""
        async with self._lock:
            theirs = await self._nights.naming(user_id)
            yield theirs
        for night in theirs:
            self._room.tasks.spawn(self._carry_on(night.id), f"night {night.id}")

    @asynccontextmanager
    async def _changing(self, night_id: int) -> AsyncIterator[Night]:
        async with self._lock:
            yield await self.find(night_id)

    def _changed(self, night_id: int) -> None:
        for watcher in self.watchers:
            watcher(night_id)

    async def _save(self, night: Night, *, ending: bool = False) -> Night:
        await self._nights.save(night, ending=ending)
        self._changed(night.id)
        return night

    def _look_again_in(self, seconds: float) -> float:
        when = self._room.now() + seconds
        self._due_at = min(self._due_at, when)
        self._room.alarm.set_by(when)
        return when

    async def _see_to_due(self) -> None:
        if self._room.now() < self._due_at:
            self._room.alarm.set_by(self._due_at)
            return
        async with self._lock:
            dues = [await self._expire(night) for night in await self._nights.active() if not night.over]
            self._due_at = min(dues, default=math.inf)
        self._room.alarm.set_by(self._due_at)
        while self._undealt:
            night_id = self._undealt.pop()
            self._room.tasks.spawn(self._carry_on(night_id), f"night {night_id}")

    async def _expire(self, night: Night) -> float:
        """Call it off if it is time to. Gives when it is next due."""
        if night.rounds:
            return math.inf
        if not night.expires_at:
            night = await self._save(replace(night, expires_at=self._room.now() + SIGN_UP_SECONDS))
        if night.expires_at > self._room.now():
            return night.expires_at
        await self._end(night)
        return math.inf

    async def _carry_on(self, night_id: int) -> None:
        try:
            await self._deal(night_id)
        except StoreError as error:
            log.error("night %d: %s; trying again in %d s", night_id, error, RETRY_SECONDS)
            self._undealt.add(night_id)
            self._look_again_in(RETRY_SECONDS)

    async def _deal(self, night_id: int) -> None:
        opened: dict[int, Venue | None] = {}
        while wanted := await self._advance(night_id, opened):
            night, number = wanted
            try:
                opened[number] = await self._thread_in_time(night, number)
            finally:
                self._awaiting_thread.discard(night_id)

    async def _thread_in_time(self, night: Night, number: int) -> Venue | None:
        threads = []

        async def ask() -> None:
            threads.append(await self._open_thread(night, number))

        # Left to finish if it is late, since a request is not safe to cancel.
        asking = self._room.tasks.spawn(ask(), f"night {night.id}: a thread")
        await asyncio.wait([asking], timeout=THREAD_SECONDS)
        return next(iter(threads), None)

    async def _advance(self, night_id: int, opened: dict[int, Venue | None]) -> tuple[Night, int] | None:
        """Go on as far as a table that needs a thread, and give that. `opened` has those asked for so far."""
        async with self._lock:
            night = await self._nights.load(night_id)
            self._changed(night_id)
            # Whoever is waiting for a thread comes back here afterwards.
            if not night or not night.rounds or night.over or night_id in self._awaiting_thread:
                return None
            if thread := opened.get(len(night.threads) + 1):
                night = replace(night, threads=(*night.threads, thread))
            night = await self._marked(night)
            if all(fixture.done for fixture in night.rounds[-1]):
                if len(night.rounds) == night.length or sum(each.playing for each in night.entrants) < 2:
                    await self._end(night)
                    return None
                night = _with_next_round(night)
            night = await self._save(night)
            for number, fixture in enumerate(night.tables, 1):
                origin = EventGame(night.id, len(night.rounds), number)
                if fixture.done or await self._nights.game_at(origin):
                    continue
                if night.threaded and len(night.threads) < number and all(opened.values()):
                    self._awaiting_thread.add(night_id)
                    return night, len(night.threads) + 1
                players = (night.entrants[fixture.one].player, night.entrants[fixture.other].player)
                setup = Setup(Terms(origin=origin), players, night.venue_of(number))
                style = TableStyle.FULL if setup.venue in night.threads else None
                await self._room.start(setup, partial(self._nights.note_game, origin), style=style)
        return None

    async def _end(self, night: Night) -> None:
        await self._save(replace(night, over=True), ending=True)

    async def _table(self, night: Night, number: int) -> Table | None:
        game_id = await self._nights.game_at(EventGame(night.id, len(night.rounds), number))
        return next(iter(await self._room.tables([game_id] if game_id else [])), None)

    async def _marked(self, night: Night) -> Night:
        """With this round's finished games put on the cards."""
        for number, fixture in enumerate(night.tables, 1):
            if fixture.done:
                continue
            game_id = await self._nights.game_at(EventGame(night.id, len(night.rounds), number))
            table = next(iter(await self._room.tables([game_id] if game_id else [])), None)
            here = [at for at in (fixture.one, fixture.other) if night.entrants[at].player != DELETED]
            if table and table.result:
                night = _with_done(_with_result(night, fixture, table.result, begun=table.begun), fixture)
            elif game_id and not table:
                # It is damaged, and goes on neither card.
                night = _with_done(night, fixture)
            elif not game_id and len(here) < 2:
                # Their opponent was deleted before the deal.
                for at in here:
                    night = _with_entrant(night, at, card=night.entrants[at].card.after_bye())
                night = _with_done(night, fixture)
        return night


def _with_result(night: Night, fixture: Fixture, result: Result, *, begun: bool) -> Night:
    nobody_came = result.how is Ending.ABANDONED and not begun
    for side, at in enumerate((fixture.one, fixture.other)):
        entrant = night.entrants[at]
        # Whoever ran out of time is dropped, or every round would wait for them. They can rejoin.
        absent = nobody_came or (result.how is Ending.FORFEITED and result.seat == side)
        night = _with_entrant(
            night, at, card=entrant.card.after(result, side), playing=entrant.playing and not absent
        )
    return night


def _with_done(night: Night, fixture: Fixture) -> Night:
    fixtures = tuple(replace(each, done=True) if each == fixture else each for each in night.rounds[-1])
    return replace(night, rounds=(*night.rounds[:-1], fixtures))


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
