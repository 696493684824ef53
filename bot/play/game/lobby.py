"""Challenges, tables and rematches: everything between wanting a game and sitting down to it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from bot.model import limits
from bot.model.lobby import (
    ChannelUnusable,
    Invitation,
    LobbyNews,
    LobbyRefusal,
    NotInvited,
    OnlyHostStarts,
    OnlyHostWithdraws,
)
from bot.model.pace import ALLOWANCES
from bot.model.player import Player, with_computers
from bot.model.refusal import Refused
from bot.model.setup import Setup
from bot.play.game.room import Room
from bot.play.game.table import Table
from engine.computer import Level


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

    async def accept(self, invitation_id: int, player: Player, message_id: int | None) -> Table:
        async with self._lock:
            invitation = await self._open(invitation_id)
            if player.user_id == invitation.host.user_id:
                raise Refused(LobbyRefusal.HOST_ACCEPTING)
            _check_invited(invitation, player)
            if len(invitation.seats) != 2:
                raise Refused(LobbyRefusal.NOT_A_CHALLENGE)
            return await self._start(
                invitation, tuple(each or player for each in invitation.seats), message_id
            )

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
        """The computer agrees at once. A person is asked, unless they have asked too."""
        if table.result is None:
            raise Refused(LobbyRefusal.STILL_PLAYING)
        if table.record.channel_loss:
            raise Refused(ChannelUnusable(table.record.channel_loss))
        origin = table.setup.policy.rematch
        if origin is None or not table.scene().offers_rematch:
            raise Refused(LobbyRefusal.NO_REMATCH)
        setup = table.next_setup(origin)
        player = setup.players[seat]
        if len(setup.people) == 1:
            return await self._room.start(setup)
        async with self._lock:
            if offered := await self._invitations.following(table.id):
                if _without(offered, player.user_id) != offered.seats:
                    raise Refused(LobbyRefusal.REMATCH_ASKED)
                return await self._seat(offered, player, None, offered.message_id)
            await self._room.check_not_followed(table.id)
            seats = tuple(each if each is player else None for each in setup.players)
            friend = setup.players[1 - seat] if len(seats) == 2 else None
            level = next((each.level for each in setup.players if each.level), Level.CLUB)
            return await self._invite(
                Invitation(setup.terms, setup.venue, seats, player, friend, setup.dealer, table.id, level)
            )

    @asynccontextmanager
    async def without(self, user_id: int) -> AsyncIterator[None]:
        """Take a player out of every invitation, and let none change until the block ends."""
        async with self._lock:
            rematches = {each.id for each in await self._invitations.rematches_for(user_id)}
            for invitation in await self._invitations.every():
                seats = _without(invitation, user_id)
                if user_id in (invitation.host.user_id, invitation.friend and invitation.friend.user_id):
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

    async def _invite(self, invitation: Invitation) -> Invitation:
        host = invitation.host
        assert host.user_id is not None
        await self._room.check_room_for(host)
        if len(await self._invitations.hosted_by(host.user_id)) >= limits.OPEN_CHALLENGES:
            raise Refused(LobbyRefusal.TOO_MANY_CHALLENGES)
        expires_at = self._room.now() + ALLOWANCES[invitation.terms.pace].challenge
        invitation = await self._invitations.create(replace(invitation, expires_at=expires_at))
        self._room.alarm.set_by(expires_at)
        return invitation

    async def _open(self, invitation_id: int) -> Invitation:
        invitation = await self._invitations.load(invitation_id)
        if invitation is None or invitation.expires_at <= self._room.now():
            raise Refused(LobbyRefusal.CLOSED)
        return invitation

    async def _start(
        self, invitation: Invitation, players: tuple[Player, ...], message_id: int | None
    ) -> Table:
        setup = Setup(
            invitation.terms, players, invitation.venue, invitation.dealer, invitation.follows, message_id
        )
        return await self._room.start(setup, partial(self._invitations.use_up, invitation.id))

    async def _expire(self) -> None:
        async with self._lock:
            for invitation in await self._invitations.expired(self._room.now()):
                await self._invitations.delete(invitation.id)
                self._changed(invitation, LobbyNews.EXPIRED)
        if (expiry := await self._invitations.next_expiry()) is not None:
            self._room.alarm.set_by(expiry)


def _without(invitation: Invitation, user_id: int | None) -> tuple[Player | None, ...]:
    return tuple(None if each and each.user_id == user_id else each for each in invitation.seats)


def _check_invited(invitation: Invitation, player: Player) -> None:
    if invitation.friend and invitation.friend.user_id != player.user_id:
        raise Refused(NotInvited(invitation.friend))
