"""Running duels: the offer, the two games, the deadline and the result."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.model.duel import (
    DUEL_ALLOWANCE,
    DUEL_SECONDS,
    GUEST,
    HOST,
    OFFER_DM_SECONDS,
    OPEN_DUELS,
    REMINDER_SECONDS,
    Duel,
    DuelIsFor,
    Duellist,
    DuelNews,
    DuelOutcome,
    DuelRefusal,
    DuelScene,
    DuelStage,
    OfferEnding,
)
from bot.model.game import NoResult
from bot.model.lobby import LobbyRefusal, OnlyHostWithdraws
from bot.model.margin import margin_of
from bot.model.origin import DuelGame
from bot.model.player import Player, with_computers
from bot.model.refusal import Refused
from bot.model.server import TableStyle
from bot.model.setup import Setup, Terms
from bot.model.venue import LossCause, Venue
from bot.play.cooldown import Cooldown
from bot.play.duel.comparison import PLAYER, compare, outcome_of
from bot.play.game.clocks import deadline_after_outage
from bot.play.game.outages import Breakdown
from bot.play.game.room import Room
from bot.play.game.table import Table
from bot.store.duel import DuelStore
from engine.computer import Level
from engine.events import Ending

# A game that ends like this is no fault of its player's, and takes the duel with it.
_CALLED_OFF = (NoResult.ENDED_BY_MODERATOR, NoResult.SERVER_ERASED, NoResult.DUEL_UNANNOUNCED)


class Duels:
    def __init__(self, room: Room) -> None:
        self.store = DuelStore(room.store.database)
        # Each is told of a duel that has changed, and of an offer that has closed, after the commit.
        self.watchers: list[Callable[[int], None]] = []
        self.offer_watchers: list[Callable[[Duel, OfferEnding], None]] = []
        # By host and guest.
        self.offer_dms = Cooldown(OFFER_DM_SECONDS)
        self._room = room
        self._lock = asyncio.Lock()
        self._resumed = False
        room.jobs.append(self._see_to_due)
        room.outage_watchers.append(self._repay)
        room.on_result(DuelGame, self._game_over)

    async def offer(
        self, host: Player, friend: Player | None, venue: Venue, after: int | None = None
    ) -> tuple[Duel, bool]:
        """A new offer, or else the duel that makes it needless. And whether it is new."""
        assert host.user_id is not None
        async with self._lock:
            for duel in await self._under_way(host.user_id):
                if friend.user_id in duel.people if friend else _is_open_in(duel, venue):
                    return duel, False
            await self._check_room_for(host.user_id)
            await self._room.check_venue(venue)
            players, deadline = [host, friend] if friend else [host], self._reading + DUEL_SECONDS
            duel_id = await self.store.create(venue, players, self._room.new_secret(), deadline, after)
            self._room.wake_at(deadline)
            return await self.load(duel_id), True

    async def accept(self, duel_id: int, player: Player) -> None:
        """The games are dealt by `advance`, which the alarm calls if nothing else does."""
        assert player.user_id is not None
        async with self._lock:
            duel = await self._offer_to(duel_id, player, LobbyRefusal.HOST_ACCEPTING)
            for other in await self._under_way(player.user_id):
                if other.id != duel.id and duel.sides[HOST].player.user_id in other.people:
                    raise Refused(DuelRefusal.ONE_A_PAIR)
            await self._check_room_for(player.user_id)
            await self._room.check_venue(duel.venue)
            await self.store.begin(duel_id, player, self._reading + DUEL_SECONDS)
            self.offer_dms.give_back(tuple(duel.people))
            self._room.wake_at(self._reading)

    async def decline(self, duel_id: int, player: Player) -> Duel:
        async with self._lock:
            duel = await self._offer_to(duel_id, player, LobbyRefusal.HOST_DECLINING)
            if duel.stage is DuelStage.OPEN:
                raise Refused(DuelRefusal.NOT_PLAYING)
            await self._close(duel, OfferEnding.DECLINED)
            return duel

    async def withdraw(self, duel_id: int, user_id: int) -> Duel:
        async with self._lock:
            duel = await self._open_offer(duel_id)
            if duel.people.get(user_id) != HOST:
                raise Refused(OnlyHostWithdraws(duel.sides[HOST].player))
            await self._close(duel, OfferEnding.WITHDRAWN)
            return duel

    async def load(self, duel_id: int) -> Duel:
        duel = await self.store.load(duel_id)
        if duel is None or (duel.is_offer and self._offer_ending(duel)):
            raise Refused(DuelRefusal.GONE)
        return duel

    async def scene(self, duel_id: int) -> DuelScene:
        duel = await self.load(duel_id)
        scene = DuelScene(duel, self.deadline_of(duel), await self.store.score(duel), self.news(duel))
        if duel.stage is not DuelStage.OVER:
            return scene
        tables = {
            side: each for side, each in (await self._tables(duel)).items() if not duel.sides[side].deleted
        }
        games = [tables[side].record.game if side in tables else None for side in (HOST, GUEST)]
        resigned = (
            side for side, each in tables.items() if each.result and each.result.how is Ending.RESIGNED
        )
        untold = (side for side, each in tables.items() if each.record.no_result is NoResult.DUEL_UNANNOUNCED)
        return replace(scene, deals=compare(games), resigned=tuple(resigned), untold=tuple(untold))

    def deadline_of(self, duel: Duel) -> int:
        return round(self._room.stopwatch.time_at(duel.deadline))

    async def table(self, duel_id: int, user_id: int) -> Table:
        """A player's own game."""
        if user_id not in (duel := await self.load(duel_id)).people:
            raise Refused(DuelRefusal.NOT_PLAYING)
        side = duel.people[user_id]
        if duel.games[side] is None:
            await self.advance(duel_id)
            duel = await self.load(duel_id)
        if (game_id := duel.games[side]) is None:
            raise Refused(DuelRefusal.NOT_PLAYING)
        return await self._room.table(game_id)

    async def is_rivals(self, table: Table, user_id: int) -> bool:
        """Whether this is the other game of a duel that they are in. Ending it would call their duel off."""
        origin = table.setup.terms.origin
        duel = await self.store.load(origin.duel) if isinstance(origin, DuelGame) else None
        return duel is not None and user_id in duel.people and user_id not in table.setup.people

    async def advance(self, duel_id: int) -> None:
        """Do whatever is due. It is safe to repeat, and to cut short."""
        async with self._lock:
            duel = await self.store.load(duel_id)
            if duel is None:
                # If it has just been set aside as damaged, its finished games have fallen due.
                self._room.wake_at(self._reading)
            elif ending := duel.is_offer and self._offer_ending(duel):
                await self._close(duel, ending)
            elif duel.stage is DuelStage.PLAYING:
                await self._advance_games(duel)

    async def _advance_games(self, duel: Duel) -> None:
        await self._deal(duel)
        tables = await self._tables(duel := await self.load(duel.id))
        if self._reading >= duel.deadline:
            for table in tables.values():
                await table.save_time_owed()
            duel = await self.load(duel.id)
        time_up, called_off = self._reading >= duel.deadline, _why_called_off(tables)
        for side, table in tables.items():
            if table.record.no_result is NoResult.PLAYER_DELETED:
                # The deletion is still under way, and nothing that is sent from now on may name them.
                await self.store.remove(duel.id, side)
            elif time_up:
                told = duel.sides[side].heard >= DuelNews.REMINDER or await self._shut_us_out(table)
                await table.abandon(NoResult.DUEL_TIME_UP if told else NoResult.DUEL_UNANNOUNCED)
            elif called_off:
                await table.abandon(called_off)
        duel = await self.load(duel.id)
        # With no wait between these two, since a game may end at any moment.
        margins = {side: _margin(table) for side, table in tables.items()}
        duel = _judged(duel, tables, called_off=_why_called_off(tables) is not None)
        for side, table in tables.items():
            origin = DuelGame(duel.id, margins[side], duel.sides[side].outcome)
            if origin != table.setup.terms.origin:
                await table.amend(origin)
        await self.store.save(duel, due_at := self._due_at(duel))
        self._room.wake_at(due_at)
        for watcher in self.watchers:
            watcher(duel.id)

    async def _shut_us_out(self, table: Table) -> bool:
        """Whether a player who missed the reminder had been taking DMs, and stopped them by their own act."""
        loss = table.record.channel_loss
        if loss and loss.cause is LossCause.BOT_REMOVED:
            return False
        return await self._room.store.games.was_sent_a_dm(table.id, PLAYER)

    async def report_outage(self, duel: Duel, unnoticed: float) -> None:
        for table in (await self._tables(duel)).values():
            table.report_outage(Breakdown.DUEL_NEWS, unnoticed)

    async def report_recovery(self, duel: Duel) -> None:
        for table in await self._room.held_up(filter(None, duel.games)):
            await table.report_recovery(Breakdown.DUEL_NEWS)

    async def _repay(self, setup: Setup, since: float, until: float) -> None:
        """The 48 hours are a clock like any game's, and an outage in either game is given back to it."""
        origin = setup.terms.origin

        def extended(deadline: float, unpaid_since: float) -> float:
            return deadline_after_outage(deadline, DUEL_ALLOWANCE, unpaid_since, until)

        if isinstance(origin, DuelGame) and await self.store.repay(origin.duel, since, until, extended):
            self._room.wake_at(self._reading)

    async def _deal(self, duel: Duel) -> None:
        for side in duel.people.values():
            if duel.games[side] is None:
                players = with_computers((duel.sides[side].player, None), Level.EXPERT)
                # The cut for first deal follows from the secret too.
                setup = Setup(Terms(origin=DuelGame(duel.id)), players, duel.venue)
                secret = await self.store.secret(duel.id)
                noted = partial(self.store.note_game, duel.id, side)
                with suppress(Refused):
                    await self._room.start(setup, noted, secret=secret, style=TableStyle.NONE)

    async def _tables(self, duel: Duel) -> dict[int, Table]:
        """By side, those that can be read."""
        found = await self._room.tables(filter(None, duel.games))
        return {duel.games.index(table.id): table for table in found}

    async def _game_over(self, table: Table, origin: DuelGame) -> None:
        if await self.store.load(origin.duel):
            await self.advance(origin.duel)
        elif origin.outcome is None:
            await table.amend(replace(origin, outcome=DuelOutcome.CALLED_OFF))

    async def _see_to_due(self) -> None:
        if not self._resumed:
            for duel_id in await self.store.unannounced():
                for watcher in self.watchers:
                    watcher(duel_id)
            self._resumed = True
        reading = self._reading
        self._room.wake_at(await self.store.next_due(reading))
        # One that fails holds up no other, and has the alarm ring again.
        due = await self.store.due(reading)
        for error in filter(None, await asyncio.gather(*map(self.advance, due), return_exceptions=True)):
            raise error

    async def _open_offer(self, duel_id: int) -> Duel:
        if not (duel := await self.load(duel_id)).is_offer:
            raise Refused(DuelRefusal.TAKEN)
        return duel

    async def _offer_to(self, duel_id: int, player: Player, if_host: LobbyRefusal) -> Duel:
        duel = await self._open_offer(duel_id)
        side = duel.people.get(player.user_id or 0)
        if side == HOST:
            raise Refused(if_host)
        if duel.stage is DuelStage.OFFERED and side != GUEST:
            raise Refused(DuelIsFor(duel.sides[GUEST].player))
        return duel

    async def _close(self, duel: Duel, ending: OfferEnding) -> None:
        await self.store.delete(duel.id)
        for watcher in self.offer_watchers:
            watcher(duel, ending)

    async def open_for(self, user_id: int) -> list[Duel]:
        """Those that are not over, and those whose result has not reached this player."""
        stored = await self.store.open_for(user_id)
        return [duel for duel in stored if not (duel.is_offer and self._offer_ending(duel))]

    async def _under_way(self, user_id: int) -> list[Duel]:
        return [duel for duel in await self.open_for(user_id) if duel.stage is not DuelStage.OVER]

    async def _check_room_for(self, user_id: int) -> None:
        # Offers to them do not count, or others could use up their share.
        duels = await self._under_way(user_id)
        if sum(not duel.is_offer or duel.people[user_id] == HOST for duel in duels) >= OPEN_DUELS:
            raise Refused(DuelRefusal.TOO_MANY)

    def _offer_ending(self, duel: Duel) -> OfferEnding | None:
        if duel.has_deleted_player:
            return OfferEnding.PLAYER_DELETED
        return OfferEnding.EXPIRED if self._reading >= duel.deadline else None

    def news(self, duel: Duel) -> DuelNews:
        """The latest that its players are due."""
        if duel.stage is not DuelStage.PLAYING:
            return DuelNews.NOTHING if duel.is_offer else DuelNews.RESULT
        return DuelNews.REMINDER if self._reading >= duel.deadline - REMINDER_SECONDS else DuelNews.BEGUN

    def _due_at(self, duel: Duel) -> float | None:
        due = {DuelNews.BEGUN: duel.deadline - REMINDER_SECONDS, DuelNews.REMINDER: duel.deadline}
        return due.get(self.news(duel))

    @property
    def _reading(self) -> float:
        return self._room.stopwatch.read()


def _is_open_in(duel: Duel, venue: Venue) -> bool:
    return duel.stage is DuelStage.OPEN and duel.venue.channel_id == venue.channel_id


def _why_called_off(tables: dict[int, Table]) -> NoResult | None:
    reasons = (table.record.no_result for table in tables.values())
    return next((reason for reason in reasons if reason in _CALLED_OFF), None)


def _margin(table: Table) -> int | None:
    result = table.result
    return margin_of(result, table.setup.terms.rules, PLAYER) if result and result.losers else None


def _judged(duel: Duel, tables: dict[int, Table], *, called_off: bool) -> Duel:
    """With who is done, and with the result if both are. A deleted player has not finished."""
    done = [side not in tables or tables[side].result is not None for side in (HOST, GUEST)]
    sides = [replace(each, done=over) for each, over in zip(duel.sides, done, strict=True)]
    if not all(done):
        return replace(duel, sides=tuple(sides))
    present = duel.people.values()
    margins = [
        _margin(tables[side]) if side in tables and side in present else None for side in (HOST, GUEST)
    ]
    void = called_off or any(side not in tables for side in present)

    def judged(side: int) -> Duellist:
        outcome = DuelOutcome.CALLED_OFF if void else outcome_of(margins[side], margins[1 - side])
        return replace(sides[side], outcome=outcome, margin=margins[side])

    return replace(duel, stage=DuelStage.OVER, sides=(judged(HOST), judged(GUEST)))
