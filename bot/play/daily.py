"""The daily game: the same packs for everyone, against the expert, once a UTC day."""

import asyncio
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from bot.model.counts import Unrated, margin_of
from bot.model.daily import DailyRefusal, DayTable, Finisher, OpenDaily, Placing, closes_at, day_of
from bot.model.origin import DailyGame
from bot.model.player import Player, with_computers
from bot.model.refusal import Refused
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.play.coach import Coach
from bot.play.game.room import Room
from bot.play.game.table import Table
from bot.store.daily import DailyStore
from engine.computer import Level
from engine.counts import is_played

PLAYER = 0
LEADERS = 10


class Daily:
    def __init__(self, room: Room, coach: Coach) -> None:
        self._room = room
        self._coach = coach
        self._dailies = DailyStore(room.store.database)
        self._lock = asyncio.Lock()
        room.on_result(DailyGame, self._place)

    async def take_up(self, player: Player, venue: Venue) -> tuple[Table, bool]:
        """Today's game for this player, and whether it is new."""
        assert player.user_id is not None
        day = day_of(self._room.now())
        async with self._lock:
            # Drawn at random by the day's first game, so neither the date nor the source gives it away.
            secret, reopened = await self._dailies.day(day.isoformat(), self._room.new_secret())
            if game_id := await self._dailies.attempt(day.isoformat(), secret, player.user_id):
                table = await self._room.table(game_id)
                if player.user_id not in table.setup.people:
                    raise Refused(DailyRefusal.TRIED)
                return table, False
            setup = Setup(Terms(origin=DailyGame(day)), with_computers((player, None), Level.EXPERT), venue)
            attempt = partial(self._dailies.note_attempt, day.isoformat(), secret, player.user_id)
            return await self._room.start(setup, attempt, secret=secret, reopened=reopened), True

    async def left_open(self, user_id: int) -> list[OpenDaily]:
        found, now = [], self._room.now()
        for table in await self._room.open_tables(user_id):
            origin = table.setup.terms.origin
            if isinstance(origin, DailyGame) and origin.day < day_of(now):
                until = round(closes_at(origin.day))
                found.append(OpenDaily(table.id, origin.day, until if now < until else None))
        return found

    async def latest(self, user_id: int) -> tuple[date, Venue] | None:
        """The day of the last one that they began, and where that was."""
        game_id = await self._dailies.latest_game(user_id)
        for table in await self._room.tables([game_id] if game_id else []):
            if isinstance(origin := table.setup.terms.origin, DailyGame):
                return origin.day, table.setup.venue
        return None

    async def streak(self, user_id: int, up_to: date) -> int:
        return _streak(await self._dailies.days_played(user_id), up_to)

    async def day_table(self, day: date, guild_id: int | None, user_id: int) -> DayTable:
        """A server's own, if any of its players is on it. Outside one, it is where the user played."""
        guild_id = guild_id or await self._dailies.server_of(day.isoformat(), user_id)
        found = await self._dailies.finishers(day.isoformat(), guild_id, user_id)
        everyone, here = [each for each, _ in found], _placed_afresh([each for each, here in found if here])

        def mine(finishers: list[Finisher]) -> Finisher | None:
            return next((each for each in finishers if each.player and each.player.user_id == user_id), None)

        overall = mine(everyone)
        return DayTable(
            day,
            final=self._room.now() >= closes_at(day),
            in_server=bool(here),
            leaders=tuple((here or everyone)[:LEADERS]),
            mine=mine(here or everyone),
            field=len(everyone),
            best=next(iter(everyone), None),
            my_place=overall.place if overall else None,
        )

    async def best_game(self, day: date, guild_id: int | None, user_id: int) -> tuple[Table, Finisher]:
        standing = await self.day_table(day, guild_id, user_id)
        if not standing.final:
            raise Refused(DailyRefusal.NOT_OPEN)
        if standing.best is None:
            raise Refused(DailyRefusal.NO_BEST_GAME)
        table = await self._room.table(standing.best.game_id)
        # The game itself is asked too, since a damaged row could file today's under an earlier day.
        if table.sealed or table.result is None or not isinstance(table.setup.terms.origin, DailyGame):
            raise Refused(DailyRefusal.NO_BEST_GAME)
        return table, standing.best

    async def placing(self, table: Table) -> Placing:
        """How a finished try stands now."""
        origin = table.setup.terms.origin
        if not isinstance(origin, DailyGame) or origin.placing is None:
            raise Refused(DailyRefusal.TRIED)
        return await self._placed_now(table, origin.placing)

    async def _placed_now(self, table: Table, placing: Placing) -> Placing:
        """Places change as others finish."""
        here, overall = [await self._dailies.place(table.id, in_server=each) for each in (True, False)]
        return replace(placing, here=here, overall=overall)

    async def _place(self, table: Table, origin: DailyGame) -> None:
        terms, result = table.setup.terms, table.result
        if result is None or table.scene().concluded:
            return
        margin = margin_of(result, terms.rules, PLAYER)
        accuracy = (await self._coach.review(table)).accuracy(PLAYER)
        accuracy = accuracy and round(accuracy, 1)
        if await self._room.store.games.has_deleted_player(table.id):
            # Its result would be posted, under their name, after they had gone.
            return
        await self._dailies.rank(table.id, margin, accuracy)
        (user_id,) = table.setup.people
        played = is_played(terms.rules, result.scores, settled=False)
        streak = await self.streak(user_id, origin.day) if played else 0
        reopened = table.record.unrated is Unrated.REOPENED
        placing = Placing(margin, accuracy, streak, reopened=reopened, played=played)
        await table.amend(replace(origin, placing=await self._placed_now(table, placing)))


def _placed_afresh(finishers: list[Finisher]) -> list[Finisher]:
    """Among themselves. They come best first, and those who were level stay so."""
    places: dict[int, int] = {}
    return [each._replace(place=places.setdefault(each.place, at)) for at, each in enumerate(finishers, 1)]


def _streak(days: set[str], last: date) -> int:
    length = 0
    while (last - timedelta(days=length)).isoformat() in days:
        length += 1
    return length
