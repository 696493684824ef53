"""The Discord client: it builds the bot's parts, and passes the gateway's events to them."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.install import invite_link
from bot.chat.publish.rate_limiter import RateLimiter
from bot.chat.publish.sender import Sender, upload_faces
from bot.chat.reply import Reply
from bot.chat.router import BUTTONS, SYNC_SECONDS, register, route_tap, sync_commands
from bot.chat.services import Services
from bot.chat.timeouts import limit_waits, request_timeouts
from bot.chat.uplink import Uplink
from bot.model.refusal import RequestRefusal
from bot.model.venue import ChannelLoss, LossCause
from bot.play.game.outages import Breakdown
from bot.play.game.room import random_secret
from bot.play.game.table import Table
from bot.render.help import GREETING
from bot.render.refusal import explain
from bot.settings import Settings
from bot.store import Store

log = logging.getLogger(__name__)

FINISH_SECONDS = 1.0
# discord.py gives up on a silent gateway after 60 seconds, and looks only at each heartbeat, about 41 apart.
UNNOTICED_SECONDS = 105

# The bot has no use for voice, and the host none for a warning that it is missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class _Tree(app_commands.CommandTree):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        log.error("a command failed", exc_info=error)
        # A command that ran has answered for itself. These never ran: Discord's copy of them is stale.
        if not isinstance(error, app_commands.CommandInvokeError):
            await Reply(interaction).private(explain(RequestRefusal.OUTDATED_COMMAND))


class CribbageBot(discord.AutoShardedClient):
    def __init__(
        self, store: Store, settings: Settings, shuffle: Callable[[], bytes] = random_secret
    ) -> None:
        self.uplink, trace = Uplink(), request_timeouts()
        self.uplink.watch(trace)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
        )
        limit_waits(self)
        limiter = RateLimiter(settings.cribbage_requests_per_second)
        sender = Sender(self, store, limiter, settings.cribbage_new_dms_per_hour)
        self.services = Services(store, settings, sender, shuffle)
        self._room = self.services.room
        self._shards_down: set[int] = set()
        self._unavailable: set[int] = set()
        self._heard_at = time.monotonic()
        self._stopping = False
        self.command_ids: dict[str, int] = {}
        self.card_emojis = sender.card_emojis
        self.stamp = store.runs.stamp
        self.tree = _Tree(self)
        register(self.tree)

    @property
    def connected(self) -> bool:
        """Whether every shard is on the gateway."""
        return self.is_ready() and not self._shards_down

    async def setup_hook(self) -> None:
        await self.services.open()
        syncing = sync_commands(self.tree, self.services.sender, self.command_ids)
        await asyncio.wait([self._room.tasks.spawn(syncing, "syncing the commands")], timeout=SYNC_SECONDS)
        self.services.sender.note_success()
        assert self.application_id is not None
        log.info("Invite the bot with %s", invite_link(self.application_id))
        self._room.tasks.spawn(upload_faces(self.services.sender), "the card faces")
        await self.services.resume_games(BUTTONS)

    async def close(self) -> None:
        if not self._stopping:
            self._stopping = True
            await self._room.close()
            await self.services.publishers.close(FINISH_SECONDS)
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._heard_at = time.monotonic()
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await route_tap(interaction)

    async def on_ready(self) -> None:
        # Only now are the servers known, and the channels that an event's tables open their threads in.
        for guild in self.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)
        await self._note_servers()
        await failures.persistently(self.services.events.resume, "resuming events")

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._unavailable.add(guild.id)
        for table in await self._tables_in(guild):
            table.report_outage(Breakdown.SERVER)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._unavailable:
            self._unavailable.remove(guild.id)
            for table in await self._tables_in(guild):
                await failures.persistently(
                    partial(table.report_recovery, Breakdown.SERVER), "a server's return"
                )

    async def _tables_in(self, guild: discord.Guild) -> list[Table]:
        return await self._room.tables(await self.services.store.games.open_in_server(guild.id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await self._note_servers()
        await greet(self.services, guild)

    async def _note_servers(self) -> None:
        if self.is_ready():
            await self.services.retention.note_servers({guild.id for guild in self.guilds})

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._heard_at = time.monotonic()
        if not self._shards_down and not self._stopping:
            await self._room.start_clocks()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        # A DM's taps and its table's may come by different shards, so one being down stops every clock.
        self._shards_down.add(shard_id)
        self._room.stopwatch.discount(min(time.monotonic() - self._heard_at, UNNOTICED_SECONDS))
        self._room.stop_clocks()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        games = await self.services.store.games.open_in_channel(channel.id)
        await self._lose(games, LossCause.CHANNEL_DELETED)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        for table in await self._room.tables(
            await self.services.store.games.open_in_channel(thread.thread_id)
        ):
            if table.scene().place.thread_id == thread.thread_id:
                await table.report_thread(None)
            else:
                await table.report_channel_loss(ChannelLoss(LossCause.THREAD_DELETED))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        games = await self.services.store.games.open_in_server(guild.id)
        await self._lose(games, LossCause.BOT_REMOVED)
        await self.on_guild_available(guild)
        await self._note_servers()

    async def _lose(self, game_ids: list[int], cause: LossCause) -> None:
        for table in await self._room.tables(game_ids):
            await table.report_channel_loss(ChannelLoss(cause))


async def greet(services: Services, guild: discord.Guild) -> None:
    settings = await services.store.servers.settings(guild.id)
    channel = _channel_for(guild, settings.channels)
    if channel and await services.store.servers.first_greeting(guild.id):
        await services.messages.channel(channel.id).post_now(GREETING, "greeting")


def _channel_for(guild: discord.Guild, chosen: tuple[int, ...]) -> discord.TextChannel | None:
    """One where games may start. Unless it was chosen, everyone must be able to write there too."""
    writers = (guild.me,) if chosen else (guild.me, guild.default_role)
    channels = (
        channel
        for channel in sorted(guild.text_channels, key=lambda each: each != guild.system_channel)
        if (channel.id in chosen or not chosen)
        and all(channel.permissions_for(writer).send_messages for writer in writers)
    )
    return next(channels, None)
