"""Challenges and rematches: everything between wanting a game and sitting down to it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.errors import Refusal
from bot.play import limits
from bot.play.room import Room
from bot.play.table import Table
from bot.records import ALLOWANCES, Invitation, Player, Setup


class Lobby:
    def __init__(self, room: Room, expired: Callable[[Invitation], None]) -> None:
        self._room = room
        self._invitations = room.store.invitations
        self._expired = expired
        self._lock = asyncio.Lock()
        room.chores.append(self._expire)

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
                raise Refusal("This is your own challenge: someone else has to accept it.")
            _check_invited(invitation, player)
            return await self._start(invitation, player, message_id)

    async def decline(self, invitation_id: int, player: Player) -> Invitation:
        async with self._lock:
            invitation = await self._open(invitation_id)
            if player.user_id == invitation.host.user_id:
                raise Refusal("This is your own challenge. To call it off, tap Withdraw.")
            _check_invited(invitation, player)
            await self._invitations.delete(invitation_id)
            return invitation

    async def withdraw(self, invitation_id: int, user_id: int | None) -> Invitation:
        async with self._lock:
            invitation = await self._open(invitation_id)
            if user_id != invitation.host.user_id:
                raise Refusal(f"Only <@{invitation.host.user_id}> can withdraw this.")
            await self._invitations.delete(invitation_id)
            return invitation

    async def rematch(self, table: Table, seat: int) -> Table | Invitation:
        """The computer agrees at once. A person is asked, unless they have asked too."""
        setup, result = table.setup, table.result
        if result is None:
            raise Refusal("This game is still being played.")
        if table.record.table_lost:
            raise Refusal(f"{table.record.table_lost} Start a new game in another channel.")
        # The loser deals. Sides are numbered like their first seats.
        dealer = min(result.losers, key=lambda side: result.scores[side], default=setup.dealer)
        if len(setup.people) == 1:
            return await self._room.start(replace(setup, dealer=dealer, follows=table.id, opening_id=None))
        player = setup.players[seat]
        async with self._lock:
            if offered := await self._invitations.following(table.id):
                if offered.host.user_id == player.user_id:
                    raise Refusal("You have already asked for a rematch.")
                return await self._start(offered, player, offered.message_id)
            await self._room.check_not_followed(table.id)
            seats = tuple(each if each is player else None for each in setup.players)
            friend = setup.players[1 - seat]
            return await self._invite(
                Invitation(setup.terms, setup.venue, seats, player, friend, dealer, table.id)
            )

    async def _invite(self, invitation: Invitation) -> Invitation:
        host = invitation.host
        assert host.user_id is not None
        await self._room.check_room_for(host)
        if len(await self._invitations.hosted_by(host.user_id)) >= limits.OPEN_CHALLENGES:
            raise Refusal(
                f"You are at the limit of {limits.OPEN_CHALLENGES} open challenges. Withdraw one first."
            )
        expires_at = self._room.now() + ALLOWANCES[invitation.terms.pace].challenge
        invitation = await self._invitations.create(replace(invitation, expires_at=expires_at))
        self._room.alarm.set_by(expires_at)
        return invitation

    async def _open(self, invitation_id: int) -> Invitation:
        invitation = await self._invitations.load(invitation_id)
        if invitation is None or invitation.expires_at <= self._room.now():
            raise Refusal("This challenge is no longer open. Make a new one with `/cribbage challenge`.")
        return invitation

    async def _start(self, invitation: Invitation, player: Player, message_id: int | None) -> Table:
        players = tuple(seated or player for seated in invitation.seats)
        setup = Setup(
            invitation.terms, players, invitation.venue, invitation.dealer, invitation.follows, message_id
        )
        return await self._room.start(setup, invitation.id)

    async def _expire(self) -> None:
        async with self._lock:
            for invitation in await self._invitations.expired(self._room.now()):
                await self._invitations.delete(invitation.id)
                self._expired(invitation)
        if (expiry := await self._invitations.next_expiry()) is not None:
            self._room.alarm.set_by(expiry)


def _check_invited(invitation: Invitation, player: Player) -> None:
    if invitation.friend and invitation.friend.user_id != player.user_id:
        raise Refusal(
            f"This challenge is for <@{invitation.friend.user_id}>. Make your own with `/cribbage challenge`."
        )
