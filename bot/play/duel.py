"""Running duels: the two games on the same packs, the deadline, and who did better in which deals."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise, zip_longest

from bot.model.counts import margin_of
from bot.model.duel import (
    DUEL_ALLOWANCE,
    DUEL_SECONDS,
    GUEST,
    HOST,
    OFFER_DM_SECONDS,
    OPEN_DUELS,
    REMINDER_SECONDS,
    DealPoints,
    Duel,
    DuelDeal,
    Duellist,
    DuelMilestone,
    DuelOutcome,
    DuelRefusal,
    DuelScene,
    DuelStage,
)
from bot.model.game import NoResult
from bot.model.offer import Offer, ToDuel
from bot.model.origin import DuelGame
from bot.model.pace import Pace
from bot.model.player import Player, with_computers
from bot.model.refusal import Refused
from bot.model.server import TableStyle
from bot.model.setup import Setup, Terms
from bot.model.venue import LossCause, Venue
from bot.play.game.clocks import deadline_after_outage
from bot.play.game.lobby import Lobby
from bot.play.game.outages import Breakdown
from bot.play.game.room import Room
from bot.play.game.table import Table
from bot.play.limits import Cooldown
from bot.store.duel import DuelStore
from engine.computer import Level
from engine.events import Dealt, Ending, Pegged, Reason, Threw
from engine.game import Game

# A game that ends like this is no fault of its player's, and takes the duel with it.
_CALLED_OFF = (NoResult.ENDED_BY_MODERATOR, NoResult.SERVER_ERASED, NoResult.DUEL_UNANNOUNCED)

PLAYER, EXPERT = 0, 1


class Duels:
    def __init__(self, room: Room, lobby: Lobby) -> None:
        self.store = DuelStore(room.store.database)
        # Each is told of a duel that has changed, after the commit.
        self.watchers: list[Callable[[int], None]] = []
        # By host and guest.
        self.offer_dms = Cooldown(OFFER_DM_SECONDS)
        self._room, self._lobby = room, lobby
        self._lock = asyncio.Lock()
        self._resumed = False
        lobby.starters[ToDuel] = self
        room.jobs.append(self._see_to_due)
        room.outage_watchers.append(self._repay)
        room.on_result(DuelGame, self._game_over)

    async def offer(
        self, host: Player, friend: Player | None, venue: Venue, after: Duel | None = None
    ) -> Offer:
        score = await self.store.score(host.user_id, friend.user_id if friend else None)
        lead = ToDuel(score, after.id if after else None)
        return await self._lobby.make(
            Offer(Terms(pace=Pace.RELAXED), venue, (host, None), host, friend, lead=lead)
        )

    async def in_hand(self, user_id: int, friend: Player | None, venue: Venue) -> Duel | Offer | None:
        """Whatever they have open already that makes a new offer needless."""
        offers = await self.offers_for(user_id)
        if friend is None or friend.user_id is None:
            to_anyone = (each for each in offers if each.friend is None)
            return next((each for each in to_anyone if each.venue.channel_id == venue.channel_id), None)
        duels = [duel for duel in await self._under_way(user_id) if friend.user_id in duel.people]
        offers = [offer for offer in offers if offer.names(friend.user_id)]
        return duels[0] if duels else next(iter(offers), None)

    async def offers_for(self, user_id: int) -> list[Offer]:
        return [offer for offer in await self._lobby.open_for(user_id) if isinstance(offer.lead, ToDuel)]

    async def check(self, offer: Offer) -> None:
        assert isinstance(offer.lead, ToDuel)
        if offer.lead.after and (await self.load(offer.lead.after)).has_deleted_player:
            raise Refused(DuelRefusal.RIVAL_DELETED)
        await self._room.check_venue(offer.venue)
        await self._check_free(offer.host, offer.friend, offer)

    async def start(self, offer: Offer, players: tuple[Player, ...]) -> Duel:
        """The games are dealt by `advance`, which the alarm calls if nothing else does."""
        await self._check_free(players[GUEST], players[HOST], offer)
        duel_id = await self.store.begin(
            offer, players, self._room.new_secret(), self._reading + DUEL_SECONDS
        )
        self.offer_dms.give_back(tuple(player.user_id for player in players))
        self._room.wake_at(self._reading)
        return await self.load(duel_id)

    async def _check_free(self, player: Player, rival: Player | None, offer: Offer) -> None:
        assert player.user_id is not None
        others = [each for each in await self.offers_for(player.user_id) if each.id != offer.id]
        duels = await self._under_way(player.user_id)
        if rival and rival.user_id:
            offered = any(each.names(rival.user_id) for each in others)
            if offered or any(rival.user_id in duel.people for duel in duels):
                raise Refused(DuelRefusal.ONE_A_PAIR)
        # Offers to them do not count, or others could use up their share.
        if len(duels) + sum(each.host.user_id == player.user_id for each in others) >= OPEN_DUELS:
            raise Refused(DuelRefusal.TOO_MANY)

    async def load(self, duel_id: int) -> Duel:
        duel = await self.store.load(duel_id)
        if duel is None:
            raise Refused(DuelRefusal.GONE)
        return duel

    async def scene(self, duel_id: int) -> DuelScene:
        duel = await self.load(duel_id)
        deadline = round(self._room.stopwatch.time_at(duel.deadline))
        scene = DuelScene(duel, deadline, await self.store.score_after(duel), self.news(duel))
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
                told = duel.sides[side].heard >= DuelMilestone.REMINDER or await self._shut_us_out(table)
                await table.abandon(NoResult.DUEL_TIME_UP if told else NoResult.DUEL_UNANNOUNCED)
            elif called_off:
                await table.abandon(called_off)
        duel = await self.load(duel.id)
        if duel.has_deleted_player:
            for side in duel.people.values():
                if side in tables:
                    await tables[side].forget_rival()
        # Nothing is awaited between the next two lines, since a game may end at any moment.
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

    async def _under_way(self, user_id: int) -> list[Duel]:
        return [duel for duel in await self.store.open_for(user_id) if duel.stage is not DuelStage.OVER]

    def news(self, duel: Duel) -> DuelMilestone:
        """The latest that its players are due."""
        if duel.stage is not DuelStage.PLAYING:
            return DuelMilestone.RESULT
        return (
            DuelMilestone.REMINDER
            if self._reading >= duel.deadline - REMINDER_SECONDS
            else DuelMilestone.BEGUN
        )

    def _due_at(self, duel: Duel) -> float | None:
        due = {DuelMilestone.BEGUN: duel.deadline - REMINDER_SECONDS, DuelMilestone.REMINDER: duel.deadline}
        return due.get(self.news(duel))

    @property
    def _reading(self) -> float:
        return self._room.stopwatch.read()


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


def outcome_of(mine: int | None, theirs: int | None) -> DuelOutcome:
    """From two margins. Whoever did not finish has none."""
    if mine is None:
        return DuelOutcome.LOST
    if mine == theirs:
        return DuelOutcome.DRAWN
    return DuelOutcome.WON if theirs is None or mine > theirs else DuelOutcome.LOST


def compare(games: Sequence[Game | None]) -> tuple[DuelDeal, ...]:
    """Every deal in which either player threw. A side is None if it has no game to show."""
    played = [list(_points(game)) if game else [] for game in games]
    longest, _ = max(zip(games, played, strict=True), key=lambda each: len(each[1]))
    if longest is None:
        return ()
    hands = (event.hands[PLAYER] for event in longest.events if isinstance(event, Dealt))
    return tuple(
        DuelDeal(tuple(sorted(hand)), deal.dealer == PLAYER, points, deal.starter)
        for hand, deal, points in zip(hands, longest.table_view().deals, zip_longest(*played), strict=False)
    )


def _points(game: Game) -> Iterator[DealPoints]:
    deals = game.table_view().deals
    throws = (event.cards for event in game.events if isinstance(event, Threw) and event.seat == PLAYER)
    given_up = game.result is not None and game.result.how is not Ending.WON
    scores = pairwise([(0, 0), *(deal.scores for deal in deals)])
    for thrown, deal, (before, after) in zip(throws, deals, scores, strict=False):
        holes, left = Counter[Reason](), after[PLAYER] - before[PLAYER]
        for award in deal.every(Pegged):
            if award.seat == PLAYER:
                # The last award may be worth more holes than there are left to peg.
                holes[award.reason] += min(award.points, left - holes.total())
        hand, crib = holes[Reason.HAND], holes[Reason.CRIB]
        experts, stopped = after[EXPERT] - before[EXPERT], given_up and deal is deals[-1]
        yield DealPoints(tuple(sorted(thrown)), hand, crib, left - hand - crib, experts, stopped)
