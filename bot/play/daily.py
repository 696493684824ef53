"""The daily game: the same packs for everyone, against the expert, once a UTC day."""

import asyncio
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial

from bot.model.counts import Unrated, margin_of
from bot.model.daily import DailyRefusal, OpenDaily, Placing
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

PLAYER = 0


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
        day = datetime.fromtimestamp(self._room.now(), UTC).date()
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
            if isinstance(origin, DailyGame) and origin.day < datetime.fromtimestamp(now, UTC).date():
                closes_at = round(origin.policy.opens_at)
                found.append(OpenDaily(table.id, origin.day, closes_at if now < closes_at else None))
        return found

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
        accuracy = round((await self._coach.review(table)).accuracy(PLAYER) or 0, 1)
        if await self._room.store.games.has_deleted_player(table.id):
            # Its result would be posted, under their name, after they had gone.
            return
        await self._dailies.rank(table.id, margin, accuracy)
        (user_id,) = table.setup.people
        streak = _streak(await self._dailies.days_ranked(user_id), origin.day)
        reopened = table.record.unrated is Unrated.REOPENED
        placing = await self._placed_now(table, Placing(margin, accuracy, streak, reopened=reopened))
        await table.amend(replace(origin, placing=placing))


def _streak(days: set[str], last: date) -> int:
    length = 0
    while (last - timedelta(days=length)).isoformat() in days:
        length += 1
    return length
