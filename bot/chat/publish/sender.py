"""Requests by channel and message id. `live.py` decides when each is made."""

import asyncio
import hashlib
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.locks import KeyedLocks
from bot.chat.payloads import to_edit, to_send
from bot.chat.publish.new_dms import NewDms
from bot.chat.publish.rate_limiter import Priority, RateLimiter
from bot.model.venue import Permission
from bot.render.pictures.faces import face_name, face_png
from bot.render.screen import Screen
from bot.store import Store
from bot.tasks import Tasks
from engine.cards import PACK, Card

log = logging.getLogger(__name__)

NONCE_LENGTH = 25


def nonce_for(*name: object) -> str:
    """The same name gives the same nonce, so Discord drops a post that is repeated after a crash."""
    return hashlib.sha256(repr(name).encode()).hexdigest()[:NONCE_LENGTH]


class Sender:
    """Wait in `queued`, render, then make one request."""

    def __init__(
        self, client: discord.Client, store: Store, limiter: RateLimiter, new_dms_per_hour: int
    ) -> None:
        self.client = client
        self.store = store
        self.limiter = limiter
        self.new_dms = NewDms(limiter.per_second, new_dms_per_hour)
        # The workers that send through it.
        self.tasks = Tasks()
        # Empty until the card emojis are uploaded.
        self.card_emojis: dict[Card, str] = {}
        # None unless the host lets users install the app.
        self.install_link: str | None = None
        self._channels = KeyedLocks()
        self._succeeded_at = 0.0

    def note_success(self) -> None:
        self._succeeded_at = time.monotonic()

    @property
    def seconds_since_success(self) -> float:
        """Any trouble that is met now may have begun that long ago."""
        return time.monotonic() - self._succeeded_at

    @asynccontextmanager
    async def queued(self, channel_id: int, priority: Priority) -> AsyncIterator[None]:
        await self.limiter.acquire(priority)
        # A busy channel queues here and not in discord.py, where a screen would grow stale as it waited.
        async with self._channels.hold(channel_id):
            with self.limiter.sending():
                yield
        self.note_success()

    async def send(self, channel_id: int, screen: Screen, nonce: str, *, silent: bool = False) -> int:
        channel = self.client.get_partial_messageable(channel_id)
        with self.new_dms.sending(channel_id):
            message = await channel.send(**to_send(self.client, screen), nonce=nonce, silent=silent)
        return int(message.id)

    async def edit(self, channel_id: int, message_id: int, screen: Screen, showing: Screen | None) -> None:
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        await message.edit(**to_edit(self.client, screen, showing))

    async def delete(self, channel_id: int, message_id: int) -> None:
        """One of the bot's own, unless it has gone or is out of reach."""
        with failures.unless_shut_out(f"deleting message {message_id}"):
            async with self.queued(channel_id, Priority.POST):
                await self.client.get_partial_messageable(channel_id).get_partial_message(message_id).delete()

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> int | None:
        """On a message, whose id it takes, so that it is safe to ask for twice.

        That may need Read Message History, which the invite link does not ask for. Without it, the thread
        stands alone.
        """
        channel, granted = self.client.get_channel(channel_id), self.permissions_in(channel_id)
        if not (isinstance(channel, discord.TextChannel) and granted and failures.may_use_threads(granted)):
            return None
        message = discord.Object(message_id) if granted.read_message_history else None
        try:
            await self.limiter.acquire(Priority.POST)
            thread = await channel.create_thread(
                name=name, message=message, type=discord.ChannelType.public_thread
            )
        except failures.FAILURES as error:
            if fault_of(error) is Fault.THREAD_EXISTS:
                return message_id
            log.warning("no thread in channel %d: %s", channel_id, failures.brief(error))
            return None
        return thread.id

    async def dm_channel(self, user_id: int) -> int:
        """Stored, because discord.py remembers only the last 128."""
        if channel_id := await self.store.players.dm_channel(user_id):
            return channel_id
        async with self.new_dms.opening():
            await self.limiter.acquire(Priority.HAND)
            channel = await self.client.create_dm(discord.Object(user_id))
        self.new_dms.note_opened(channel.id)
        await self.store.players.save_dm_channel(user_id, channel.id)
        return channel.id

    def looks_open(self, channel_id: int) -> bool:
        """Whether the bot may post there, as far as the gateway has told us."""
        channel = self.client.get_channel(channel_id)
        return not (
            channel is None or getattr(channel, "locked", False) or self.missing_permissions(channel_id)
        )

    def missing_permissions(self, channel_id: int) -> tuple[Permission, ...]:
        granted, channel = self.permissions_in(channel_id), self.client.get_channel(channel_id)
        return () if granted is None else failures.missing_permissions(granted, channel)

    def permissions_in(self, channel_id: int) -> discord.Permissions | None:
        """The bot's own, as far as the gateway has told us."""
        channel = self.client.get_channel(channel_id)
        if isinstance(channel, discord.Thread) and channel.parent is None:
            return None
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            return channel.permissions_for(channel.guild.me)
        return None


async def upload_faces(sender: Sender) -> None:
    """Upload those that are missing. Cards are shown as text until all 52 are there."""
    client = sender.client

    async def attempt() -> None:
        emojis = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        missing = [card for card in PACK if face_name(card) not in emojis]
        images = await asyncio.to_thread(lambda: {face_name(card): face_png(card) for card in missing})
        for name, image in images.items():
            await sender.limiter.acquire(Priority.EDIT)
            emojis[name] = await client.create_application_emoji(name=name, image=image)
        sender.card_emojis.update({card: str(emojis[face_name(card)]) for card in PACK})

    try:
        await failures.persistently(attempt, "the card faces", unknown_too=False)
    except discord.HTTPException as error:
        log.warning("could not upload the card faces, so cards are shown as text: %s", error)
