"""Challenges, tables and rematches: everything between wanting a game and sitting down to it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from bot.model import limits
from bot.model.lobby import (
    Invitation,
    InvitationCopy,
    LobbyNews,
    LobbyRefusal,
    NotACode,
    NotInvited,
    OnlyHostStarts,
    OnlyHostWithdraws,
    RematchRefusal,
    UnknownCode,
)
from bot.model.origin import MatchGame, Origin
from bot.model.pace import ALLOWANCES
from bot.model.player import Player, with_computers
from bot.model.refusal import Refusal, Refused
from bot.model.setup import Setup
from bot.play.game.codes import read_code
from bot.play.game.room import Room
from bot.play.game.table import Table


class Lobby:
    def __init__(self, room: Room, changed: Callable[[Invitation, LobbyNews], None]) -> None:
        """`changed` is told of what befalls an invitation with no tap on its message."""
        self._room = room
        self._invitations = room.store.invitations
        self._changed = changed
        self._lock = asyncio.Lock()
        room.jobs.append(self._expire)

    async def invite(self, invitation: Invitation) -> Invitation:
        async with self._lock:
            return await self._invite(invitation)

    async def posted(self, invitation_id: int, message_id: int) -> None:
        """Remember an invitation's message, to strike it out if it expires."""
        async with self._lock:
            if invitation := await self._invitations.load(invitation_id):
                await self._invitations.save(replace(invitation, message_id=message_id))

    async def copied(self, invitation_id: int, copy: InvitationCopy) -> bool:
        """Remember another of its messages. False if it has closed while that was being sent."""
        async with self._lock:
            if invitation := await self._invitations.load(invitation_id):
                await self._invitations.save(replace(invitation, copies=(*invitation.copies, copy)))
            return invitation is not None

    async def accept(self, invitation_id: int, player: Player, message_id: int | None) -> Invitation | Table:
        async with self._lock:
            invitation = await self._open(invitation_id)
            if player.user_id == invitation.host.user_id:
                raise Refused(LobbyRefusal.HOST_ACCEPTING)
            _check_invited(invitation, player)
            if invitation.line_up:
                return await self._agree(invitation, player, invitation.message_id or message_id)
            if len(invitation.seats) != 2:
                raise Refused(LobbyRefusal.NOT_A_CHALLENGE)
            return await self._start(
                invitation, tuple(each or player for each in invitation.seats), message_id
            )

    async def redeem(self, typed: str, player: Player) -> Table:
        if (code := read_code(typed)) is None:
            raise Refused(NotACode(typed))
        async with self._lock:
            invitation = await self._invitations.with_code(code)
            if invitation is None or invitation.has_expired(*self._time):
                raise Refused(UnknownCode(code))
            if player.user_id == invitation.host.user_id:
                raise Refused(LobbyRefusal.OWN_CODE)
            _check_invited(invitation, player)
            return await self._start(invitation, (invitation.host, player), None)

    async def join(
        self, invitation_id: int, player: Player, side: int | None, message_id: int | None
    ) -> Invitation | Table:
        """Take a seat, or move to the other side. The game starts when the last seat is taken."""
        async with self._lock:
            invitation = await self._open(invitation_id)
            _check_invited(invitation, player)
            return await self._seat(invitation, player, side, message_id)

    async def leave(self, invitation_id: int, user_id: int) -> Invitation:
        async with self._lock:
            invitation = await self._open(invitation_id)
            if user_id == invitation.host.user_id:
                raise Refused(LobbyRefusal.HOST_LEAVING)
            if (seats := _without(invitation, user_id)) == invitation.seats:
                raise Refused(LobbyRefusal.NOT_SEATED)
            await self._invitations.save(invitation := replace(invitation, seats=seats))
            return invitation

    async def fill(self, invitation_id: int, user_id: int, message_id: int | None) -> Table:
        """Start now, with the computer in each empty seat."""
        async with self._lock:
            invitation = await self._open(invitation_id)
            if user_id != invitation.host.user_id:
                raise Refused(OnlyHostStarts(invitation.host))
            return await self._start(
                invitation, with_computers(invitation.seats, invitation.level), message_id
            )

    async def decline(self, invitation_id: int, player: Player) -> Invitation:
        async with self._lock:
            invitation = await self._open(invitation_id)
            if player.user_id == invitation.host.user_id:
                raise Refused(LobbyRefusal.HOST_DECLINING)
            _check_invited(invitation, player)
            await self._invitations.delete(invitation_id)
            return invitation

    async def withdraw(self, invitation_id: int, user_id: int | None) -> Invitation:
        async with self._lock:
            invitation = await self._open(invitation_id)
            if user_id != invitation.host.user_id:
                raise Refused(OnlyHostWithdraws(invitation.host))
            await self._invitations.delete(invitation_id)
            return invitation

    async def rematch(self, table: Table, seat: int) -> Table | Invitation:
        if table.result is None:
            raise Refused(LobbyRefusal.STILL_PLAYING)
        origin = table.setup.policy.rematch
        if origin is None or not table.scene().offers_rematch:
            raise Refused(LobbyRefusal.NO_REMATCH)
        return await self._play_again(table, seat, origin, LobbyRefusal.REMATCH_ASKED)

    async def resume(self, table: Table, seat: int) -> Table | Invitation:
        """Take up a match that is waiting."""
        scene = table.scene()
        if not (scene.match and scene.match_waits):
            raise Refused(RematchRefusal.MATCH_STOPPED if scene.match_stopped else RematchRefusal.NOT_WAITING)
        if await self._room.store.games.following(table.id):
            raise Refused(RematchRefusal.MATCH_RESUMED)
        return await self._play_again(table, seat, MatchGame(scene.match), RematchRefusal.RESUME_ASKED)

    async def _play_again(
        self, table: Table, seat: int, origin: Origin, asked_already: Refusal
    ) -> Table | Invitation:
        """The computer agrees at once. People are asked, and to ask too is to agree."""
        setup = table.next_setup(origin)
        await self._room.check_venue(setup.venue)
        player = setup.players[seat]
        if len(setup.people) == 1:
            return await self._room.start(setup)
        async with self._lock:
            if offered := await self._invitations.following(table.id):
                if offered.terms.origin != origin:
                    raise Refused(RematchRefusal.OTHER_OFFER)
                if offered.host.user_id == player.user_id:
                    raise Refused(asked_already)
                return await self._seat(offered, player, None, offered.message_id)
            await self._room.check_not_followed(table.id)
            seats = tuple(each if each is player else None for each in setup.players)
            friend = setup.players[1 - seat] if len(seats) == 2 else None
            offer = Invitation(setup.terms, setup.venue, seats, player, friend, setup.dealer, table.id)
            return await self._invite(replace(offer, line_up=setup.players))

    @asynccontextmanager
    async def without(self, user_id: int) -> AsyncIterator[None]:
        """Take a player out of every invitation, and let none change until the block ends."""
        async with self._lock:
            rematches = {each.id for each in await self._invitations.rematches_for(user_id)}
            for invitation in await self._invitations.every():
                seats = _without(invitation, user_id)
                needed = (invitation.host, invitation.friend, *invitation.line_up)
                if any(each and each.user_id == user_id for each in needed):
                    await self._invitations.delete(invitation.id)
                    self._changed(invitation, LobbyNews.PLAYER_DELETED)
                elif seats != invitation.seats or invitation.id in rematches:
                    # Without them it is an ordinary table, and no rematch.
                    follows = None if invitation.id in rematches else invitation.follows
                    await self._invitations.save(freed := replace(invitation, seats=seats, follows=follows))
                    self._changed(freed, LobbyNews.SEAT_FREED)
            yield

    async def _seat(
        self, invitation: Invitation, player: Player, side: int | None, message_id: int | None
    ) -> Invitation | Table:
        if invitation.line_up:
            return await self._agree(invitation, player, message_id)
        seats, side_of = list(_without(invitation, player.user_id)), invitation.terms.rules.side_of
        wanted = [seat for seat in range(len(seats)) if side in (None, side_of(seat))]
        if any(seats[seat] != invitation.seats[seat] for seat in wanted):
            raise Refused(LobbyRefusal.ALREADY_SEATED)
        if invitation.follows:
            # Back in their old seat if it is free, since the first deal goes by seat.
            before = (await self._room.table(invitation.follows)).setup.people
            wanted.sort(key=lambda seat: seat != before.get(player.user_id or 0))
        empty = next((seat for seat in wanted if seats[seat] is None), None)
        if empty is None:
            raise Refused(LobbyRefusal.SIDE_FULL)
        await self._room.check_room_for(player)
        seats[empty] = player
        if all(seats):
            return await self._start(invitation, tuple(filter(None, seats)), message_id)
        await self._invitations.save(invitation := replace(invitation, seats=tuple(seats)))
        return invitation

    async def _agree(
        self, invitation: Invitation, player: Player, message_id: int | None
    ) -> Invitation | Table:
        seat = [each.user_id for each in invitation.line_up].index(player.user_id)
        if invitation.seats[seat]:
            raise Refused(RematchRefusal.ALREADY_ACCEPTED)
        seats = (*invitation.seats[:seat], invitation.line_up[seat], *invitation.seats[seat + 1 :])
        invitation = replace(invitation, seats=seats)
        if not invitation.awaited:
            return await self._start(invitation, invitation.line_up, message_id)
        await self._room.check_room_for(player)
        await self._invitations.save(invitation)
        return invitation

    async def _invite(self, invitation: Invitation) -> Invitation:
        host = invitation.host
        assert host.user_id is not None
        if invitation.terms.origin.policy.limited:
            await self._room.check_room_for(host)
        if len(await self._invitations.hosted_by(host.user_id)) >= limits.OPEN_CHALLENGES:
            raise Refused(LobbyRefusal.TOO_MANY_CHALLENGES)
        (now, reading), lasts = self._time, ALLOWANCES[invitation.terms.pace].challenge
        invitation = replace(invitation, expires_at=now + lasts, due_at=reading + lasts)
        invitation = await self._invitations.create(invitation)
        self._room.alarm.set_by(invitation.expires_at)
        return invitation

    @property
    def _time(self) -> tuple[float, float]:
        """By the host's clock, and by the stopwatch."""
        return self._room.now(), self._room.stopwatch.read()

    async def _open(self, invitation_id: int) -> Invitation:
        invitation = await self._invitations.load(invitation_id)
        if invitation is None or invitation.has_expired(*self._time):
            raise Refused(LobbyRefusal.CLOSED)
        return invitation

    async def _start(
        self, invitation: Invitation, players: tuple[Player, ...], message_id: int | None
    ) -> Table:
        setup = Setup(
            invitation.terms, players, invitation.venue, invitation.dealer, invitation.follows, message_id
        )
        if invitation.resumes:
            await self._room.check_venue(setup.venue)
        table = await self._room.start(setup, partial(self._invitations.use_up, invitation.id))
        self._changed(invitation, LobbyNews.BEGUN)
        return table

    async def _expire(self) -> None:
        async with self._lock:
            for invitation in await self._invitations.expired(*self._time):
                await self._invitations.delete(invitation.id)
                self._changed(invitation, LobbyNews.EXPIRED)
        expires_at, due_at = await self._invitations.next_expiry()
        if expires_at is not None:
            self._room.alarm.set_by(expires_at)
        self._room.wake_at(due_at)


def _without(invitation: Invitation, user_id: int | None) -> tuple[Player | None, ...]:
    return tuple(None if each and each.user_id == user_id else each for each in invitation.seats)


def _check_invited(invitation: Invitation, player: Player) -> None:
    if invitation.friend and invitation.friend.user_id != player.user_id:
        raise Refused(NotInvited(invitation.friend))
    if invitation.line_up and player.user_id not in (each.user_id for each in invitation.line_up):
        raise Refused(RematchRefusal.SAME_PLAYERS)
