"""An invitation's messages: the one in its channel, and the copies that are sent to its players."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import failures
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender
from bot.delivery.seat import Route
from bot.model.lobby import Invitation, InvitationCopy, LobbyNews
from bot.model.scene import Scene
from bot.model.venue import Reach
from bot.render.account.privacy import closed_by_deletion
from bot.render.game import rematch
from bot.render.game.codes import USED
from bot.render.game.lobby import expired, invitation_screen
from bot.render.screen import Screen


class InvitationPublisher:
    def __init__(self, sender: Sender) -> None:
        self._sender, self._store = sender, sender.store

    def changed(self, invitation: Invitation, news: LobbyNews) -> None:
        match news:
            case LobbyNews.EXPIRED:
                self.close(invitation, expired(invitation))
            case LobbyNews.PLAYER_DELETED:
                self.close(invitation, closed_by_deletion(invitation))
            case LobbyNews.BEGUN:
                begun = USED if invitation.code else rematch.begun(invitation)
                # The channel's message becomes the game's opening.
                self.close(invitation, begun, but=invitation.message_id)
            case LobbyNews.SEAT_FREED:
                self.redraw(invitation)

    def close(self, invitation: Invitation, screen: Screen, but: int | None = None) -> None:
        async def draw(_: int | None) -> Screen:
            return screen

        self._edit_all(invitation, draw, but)

    def redraw(self, invitation: Invitation, but: int | None = None) -> None:
        async def draw(reader: int | None) -> Screen | None:
            # Read now, so that a late edit cannot bring back what has closed.
            latest = await self._store.invitations.load(invitation.id)
            return screen_for(latest, reader) if latest else None

        self._edit_all(invitation, draw, but)

    def _edit_all(
        self, invitation: Invitation, draw: Callable[[int | None], Awaitable[Screen | None]], but: int | None
    ) -> None:
        async def edit(channel_id: int, message_id: int, reader: int | None) -> None:
            if reader is None and invitation.venue.reach is Reach.INTERACTIONS:
                # With no hold on it, it stays as it is until it is tapped.
                if (handle := self._sender.handles.on(message_id)) and (screen := await draw(reader)):
                    await handle.edit(screen)
                return
            async with self._sender.queued(channel_id, Priority.EDIT):
                if screen := await draw(reader):
                    await self._sender.edit(channel_id, message_id, screen, None)

        async def persist(message: tuple[int, int, int | None]) -> None:
            with suppress(discord.HTTPException):
                await failures.persistently(partial(edit, *message), name, unknown_too=False)

        name = f"invitation {invitation.id}"
        for message in _messages(invitation, but):
            self._sender.tasks.spawn(persist(message), name)

    async def plays_by_dm(self, game_id: int, user_id: int) -> bool:
        route = await self._store.games.last_route(game_id, user_id)
        route = route or (await self._store.players.preferences(user_id)).hand_place
        return route in (Route.DM, Route.DM_ONLY)

    async def send_dm(self, invitation: Invitation, user_id: int) -> InvitationCopy | None:
        """None if they cannot be reached that way just now."""
        screen = rematch.offer_screen(invitation, user_id)
        if channel_id := await self._dm_channel(user_id):
            return await self._send_copy(invitation, user_id, channel_id, screen)
        return None

    async def send_mention(self, invitation: Invitation, user_id: int) -> InvitationCopy | None:
        if invitation.venue.reach is not Reach.CHANNEL:
            return None
        screen = rematch.offer_screen(invitation, pings=[user_id])
        return await self._send_copy(invitation, user_id, invitation.venue.channel_id, screen)

    async def match_stopped(self, scene: Scene) -> None:
        """Tell whoever is left that no next game is coming."""
        venue = scene.setup.venue
        channels = {venue.channel_id} if scene.has_table and venue.reach is Reach.CHANNEL else set()
        for user_id in scene.setup.people:
            # Whoever has been deleted has no DM on record.
            channel_id = await self._store.players.dm_channel(user_id)
            if channel_id and await self.plays_by_dm(scene.id, user_id):
                channels.add(channel_id)
        for channel_id in sorted(channels):
            await self._sender.post(channel_id, rematch.match_stopped(scene), ("stopped", scene.fingerprint))

    async def _dm_channel(self, user_id: int) -> int | None:
        with suppress(*failures.FAILURES):
            return await self._sender.dm_channel(user_id)
        return None

    async def _send_copy(
        self, invitation: Invitation, user_id: int, channel_id: int, screen: Screen
    ) -> InvitationCopy | None:
        name = "invitation", invitation.id, invitation.expires_at, user_id
        message_id = await self._sender.post(channel_id, screen, name)
        return InvitationCopy(user_id, channel_id, message_id) if message_id else None


def screen_for(invitation: Invitation, reader: int | None) -> Screen:
    """`reader` is the player in whose DM it is, if it is in one."""
    return rematch.offer_screen(invitation, reader) if reader else invitation_screen(invitation)


def _messages(invitation: Invitation, but: int | None) -> list[tuple[int, int, int | None]]:
    """Each as (channel, message, reader)."""
    venue = invitation.venue.channel_id
    found: list[tuple[int, int, int | None]] = [
        (each.channel_id, each.message_id, None if each.channel_id == venue else each.user_id)
        for each in invitation.copies
    ]
    if invitation.message_id:
        found.append((venue, invitation.message_id, None))
    return [each for each in found if each[1] != but]
