"""Offers: everything between wanting to play and sitting down to it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.model import limits
from bot.model.offer import (
    Lead,
    LobbyRefusal,
    NotACode,
    NotInvited,
    Offer,
    OfferEnding,
    OfferState,
    OnlyHostStarts,
    OnlyHostWithdraws,
    OnlyRivalConfirms,
    ToGame,
    ToHistory,
    UnknownCode,
)
from bot.model.origin import MatchGame, Origin
from bot.model.pace import ALLOWANCES, Pace
from bot.model.player import Player, with_computers
from bot.model.refusal import Refusal, Refused
from bot.model.setup import Setup
from bot.model.venue import MessageCopy
from bot.play.game.codes import read_code
from bot.play.game.room import Room
from bot.play.game.table import Table


class Starter(Protocol):
    """The rules of one kind of `Lead`. Both are called while no offer can change, and may raise `Refused`."""

    async def check(self, offer: Offer) -> None:
        """Whether its host may make it."""

    async def start(self, offer: Offer, players: tuple[Player, ...]) -> object:
        """Begin what it leads to, and use the offer up in the same transaction. Gives what has begun.

        If agreeing is all there is to it, this gives the offer's last `OfferState`.
        """


class _GameStarter:
    def __init__(self, room: Room) -> None:
        self._room = room

    async def check(self, offer: Offer) -> None:
        if offer.terms.origin.policy.limited:
            await self._room.check_room_for(offer.host)

    async def start(self, offer: Offer, players: tuple[Player, ...]) -> Table:
        terms = offer.terms_at(self._room.now(), self._room.stopwatch.read())
        setup = Setup(terms, players, offer.venue, offer.dealer, offer.follows, offer.message_id)
        return await self._room.start(setup, partial(self._room.store.offers.use_up, offer.id))


class Lobby:
    """Whatever takes a seat gives the `Offer` if that is still waiting, and otherwise what has begun."""

    def __init__(self, room: Room) -> None:
        self.starters: dict[type[Lead], Starter] = {ToGame: _GameStarter(room)}
        # Each is told of every change to an offer's seats, and of its ending, after the commit.
        self.watchers: list[Callable[[OfferState], None]] = []
        self._room = room
        self._offers = room.store.offers
        self._lock = asyncio.Lock()
        room.jobs.append(self._expire)

    async def make(self, offer: Offer) -> Offer:
        async with self._lock:
            return await self._make(offer)

    async def open_for(self, user_id: int) -> list[Offer]:
        return [offer for offer in await self._offers.naming(user_id) if not offer.has_expired(*self._time)]

    async def find(self, offer_id: int) -> Offer:
        offer = await self._offers.load(offer_id)
        if offer is None or offer.has_expired(*self._time):
            raise Refused(LobbyRefusal.CLOSED)
        return offer

    async def redraw_all(self) -> None:
        async with self._lock:
            for offer in await self._offers.every():
                self._changed(OfferState(offer))

    async def posted(self, offer_id: int, message_id: int) -> None:
        """Remember its message in its venue, to be kept current."""
        async with self._lock:
            if offer := await self._offers.load(offer_id):
                await self._offers.save(replace(offer, message_id=message_id))

    async def copied(self, offer_id: int, copy: MessageCopy) -> bool:
        """Remember another of its messages. False if it has closed while that was being sent."""
        async with self._lock:
            if offer := await self._offers.load(offer_id):
                await self._offers.save(replace(offer, copies=(*offer.copies, copy)))
            return offer is not None

    async def accept(self, offer_id: int, player: Player) -> object:
        async with self._locked(offer_id) as offer:
            _check_may_answer(offer, player, LobbyRefusal.HOST_ACCEPTING)
            if offer.line_up:
                return await self._agree(offer, player)
            if offer.is_table:
                raise Refused(LobbyRefusal.NOT_A_CHALLENGE)
            return await self._start(offer, tuple(each or player for each in offer.seats))

    async def redeem(self, typed: str, player: Player) -> object:
        if (code := read_code(typed)) is None:
            raise Refused(NotACode(typed))
        async with self._lock:
            offer = await self._offers.with_code(code)
            if offer is None or offer.has_expired(*self._time):
                raise Refused(UnknownCode(code))
            if player.user_id == offer.host.user_id:
                raise Refused(LobbyRefusal.OWN_CODE)
            _check_invited(offer, player)
            return await self._start(offer, (offer.host, player))

    async def join(self, offer_id: int, player: Player, side: int | None) -> object:
        """Take a seat, or move to the other side. The game starts when the last seat is taken."""
        async with self._locked(offer_id) as offer:
            _check_invited(offer, player)
            return await self._seat(offer, player, side)

    async def leave(self, offer_id: int, user_id: int) -> Offer:
        async with self._locked(offer_id) as offer:
            if user_id == offer.host.user_id:
                raise Refused(LobbyRefusal.HOST_LEAVING)
            if (seats := _without(offer, user_id)) == offer.seats:
                raise Refused(LobbyRefusal.NOT_SEATED)
            return await self._save(replace(offer, seats=seats))

    async def fill(self, offer_id: int, user_id: int) -> object:
        """Start now, with the computer in each empty seat."""
        async with self._locked(offer_id) as offer:
            if user_id != offer.host.user_id:
                raise Refused(OnlyHostStarts(offer.host))
            return await self._start(offer, with_computers(offer.seats, offer.level))

    async def decline(self, offer_id: int, player: Player) -> OfferState:
        async with self._locked(offer_id) as offer:
            _check_may_answer(offer, player, LobbyRefusal.HOST_DECLINING)
            return await self._close(OfferState(offer, OfferEnding.DECLINED, player))

    async def withdraw(self, offer_id: int, user_id: int) -> OfferState:
        async with self._locked(offer_id) as offer:
            if user_id != offer.host.user_id:
                raise Refused(OnlyHostWithdraws(offer.host))
            return await self._close(OfferState(offer, OfferEnding.WITHDRAWN))

    async def undelivered(self, offer_id: int) -> None:
        """An offer that nobody has seen could only stand in the way of the next."""
        await self.close(offer_id, OfferEnding.UNDELIVERED)

    async def close(self, offer_id: int, ending: OfferEnding) -> None:
        """Unless it has closed already."""
        async with self._lock:
            if offer := await self._offers.load(offer_id):
                await self._close(OfferState(offer, ending))

    async def rematch(self, table: Table, seat: int) -> object:
        if table.result is None:
            raise Refused(LobbyRefusal.STILL_PLAYING)
        origin = table.setup.policy.rematch
        if origin is None or not table.scene().offers_rematch:
            raise Refused(LobbyRefusal.NO_REMATCH)
        return await self._play_again(table, seat, origin, LobbyRefusal.REMATCH_ASKED)

    async def resume(self, table: Table, seat: int) -> object:
        """Take up a match that is waiting."""
        scene = table.scene()
        if not (scene.match and scene.match_waits):
            raise Refused(LobbyRefusal.MATCH_STOPPED if scene.match_stopped else LobbyRefusal.NOT_WAITING)
        if await self._room.store.games.following(table.id):
            raise Refused(LobbyRefusal.MATCH_RESUMED)
        if table.match_lapsed:
            raise Refused(LobbyRefusal.MATCH_LAPSED)
        return await self._play_again(table, seat, MatchGame(scene.match), LobbyRefusal.RESUME_ASKED)

    async def _play_again(self, table: Table, seat: int, origin: Origin, asked_already: Refusal) -> object:
        """The computer agrees at once. People are asked, and one who then asks as well has agreed."""
        setup = table.next_setup(origin)
        await self._room.check_venue(setup.venue)
        player = setup.players[seat]
        if len(setup.people) == 1:
            return await self._room.start(setup)
        async with self._lock:
            if offered := await self._offers.following(table.id):
                if offered.terms.origin != origin:
                    raise Refused(LobbyRefusal.OTHER_OFFER)
                if offered.host.user_id == player.user_id:
                    raise Refused(asked_already)
                return await self._seat(offered, player, None)
            await self._room.check_not_followed(table.id)
            seats = tuple(each if each is player else None for each in setup.players)
            friend = setup.players[1 - seat] if len(seats) == 2 else None
            offer = Offer(setup.terms, setup.venue, seats, player, friend, setup.dealer, table.id)
            return await self._make(replace(offer, line_up=setup.players))

    @asynccontextmanager
    async def without(self, user_id: int) -> AsyncIterator[None]:
        """Take a player out of every offer, and let none change until the block ends."""
        async with self._lock:
            rematches = {each.id for each in await self._offers.rematches_for(user_id)}
            for offer in await self._offers.every():
                seats = _without(offer, user_id)
                needed = (offer.host, offer.friend, *offer.line_up)
                if any(each and each.user_id == user_id for each in needed):
                    await self._close(OfferState(offer, OfferEnding.PLAYER_DELETED))
                elif seats != offer.seats or offer.id in rematches:
                    # Without them it is an ordinary table, and no rematch.
                    follows = None if offer.id in rematches else offer.follows
                    await self._save(replace(offer, seats=seats, follows=follows))
            yield

    @asynccontextmanager
    async def _locked(self, offer_id: int) -> AsyncIterator[Offer]:
        async with self._lock:
            yield await self.find(offer_id)

    async def _seat(self, offer: Offer, player: Player, side: int | None) -> object:
        if offer.line_up:
            return await self._agree(offer, player)
        seats, side_of = list(_without(offer, player.user_id)), offer.terms.rules.side_of
        wanted = [seat for seat in range(len(seats)) if side in (None, side_of(seat))]
        if any(seats[seat] != offer.seats[seat] for seat in wanted):
            raise Refused(LobbyRefusal.ALREADY_SEATED)
        if offer.follows:
            # Back in their old seat if it is free, since the first deal goes by seat.
            before = (await self._room.table(offer.follows)).setup.people
            own = [seat for user_id, seat in before.items() if user_id == player.user_id]
            wanted.sort(key=lambda seat: seat not in own)
        empty = next((seat for seat in wanted if seats[seat] is None), None)
        if empty is None:
            raise Refused(LobbyRefusal.SIDE_FULL)
        await self._room.check_room_for(player)
        seats[empty] = player
        if all(seats):
            return await self._start(offer, tuple(filter(None, seats)))
        return await self._save(replace(offer, seats=tuple(seats)))

    async def _agree(self, offer: Offer, player: Player) -> object:
        seat = [each.user_id for each in offer.line_up].index(player.user_id)
        if offer.seats[seat]:
            raise Refused(LobbyRefusal.ALREADY_ACCEPTED)
        seats = (*offer.seats[:seat], offer.line_up[seat], *offer.seats[seat + 1 :])
        offer = replace(offer, seats=seats)
        if not offer.awaited:
            return await self._start(offer, offer.line_up)
        await self._room.check_room_for(player)
        return await self._save(offer)

    async def _make(self, offer: Offer) -> Offer:
        host = offer.host
        assert host.user_id is not None
        await self.starters[type(offer.lead)].check(offer)
        if len(await self._offers.hosted_by(host.user_id)) >= limits.OPEN_CHALLENGES:
            raise Refused(LobbyRefusal.TOO_MANY_CHALLENGES)
        if offer.terms.pace_fits:
            offer = replace(offer, terms=replace(offer.terms, pace=Pace.RELAXED))
        (now, reading), lasts = self._time, ALLOWANCES[offer.terms.pace].offer
        offer = replace(offer, expires_at=now + lasts, due_at=reading + lasts)
        offer = await self._offers.create(offer)
        self._room.alarm.set_by(offer.expires_at)
        return offer

    @property
    def _time(self) -> tuple[float, float]:
        """By the host's clock, and by the stopwatch."""
        return self._room.now(), self._room.stopwatch.read()

    async def _start(self, offer: Offer, players: tuple[Player, ...]) -> object:
        # The server's settings may have changed since it was made.
        await self._room.check_venue(offer.venue)
        begun = await self.starters[type(offer.lead)].start(offer, players)
        self._changed(begun if isinstance(begun, OfferState) else OfferState(offer, OfferEnding.AGREED))
        return begun

    async def _save(self, offer: Offer) -> Offer:
        await self._offers.save(offer)
        self._changed(OfferState(offer))
        return offer

    async def _close(self, closed: OfferState) -> OfferState:
        await self._offers.delete(closed.offer.id)
        self._changed(closed)
        return closed

    def _changed(self, state: OfferState) -> None:
        for watcher in self.watchers:
            watcher(state)

    async def _expire(self) -> None:
        async with self._lock:
            for offer in await self._offers.expired(*self._time):
                await self._close(OfferState(offer, OfferEnding.EXPIRED))
        expires_at, due_at = await self._offers.next_expiry()
        if expires_at is not None:
            self._room.alarm.set_by(expires_at)
        self._room.wake_at(due_at)


def _without(offer: Offer, user_id: int | None) -> tuple[Player | None, ...]:
    return tuple(None if each and each.user_id == user_id else each for each in offer.seats)


def _check_may_answer(offer: Offer, player: Player, if_host: Refusal) -> None:
    if isinstance(offer.lead, ToHistory) and offer.friend and offer.friend.user_id != player.user_id:
        raise Refused(OnlyRivalConfirms(offer.friend))
    if player.user_id == offer.host.user_id:
        raise Refused(if_host)
    _check_invited(offer, player)


def _check_invited(offer: Offer, player: Player) -> None:
    if offer.friend and offer.friend.user_id != player.user_id:
        raise Refused(NotInvited(offer.friend))
    if offer.line_up and player.user_id not in (each.user_id for each in offer.line_up):
        raise Refused(LobbyRefusal.SAME_PLAYERS)
