"""A server's settings: `/cribbage-setup`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.buttons import server as taps
from bot.chat.failures import may_use_threads
from bot.chat.request import Feature, Request
from bot.model.refusal import Refused
from bot.model.server import MOST_CHANNELS, ChannelClosedToBot, ServerRefusal, ServerSettings, TableStyle
from bot.model.venue import Permission
from bot.render.screen import Screen
from bot.render.server import STYLES, setup_screen

feature = Feature()


class _ChannelOption(app_commands.Transformer):
    """A channel option as Discord sends it. discord.py's conversion fails on one that the bot cannot see."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.forum, kinds.media]

    async def transform(self, _: discord.Interaction, channel: app_commands.AppCommandChannel, /) -> int:
        return channel.id


Channel = app_commands.Transform[int, _ChannelOption]


@feature.command("cribbage-setup", "Choose where and how cribbage is played in this server", top_level=True)
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.rename(
    add_channel="add-channel",
    remove_channel="remove-channel",
    host_role="host-role",
    computer="computer-games",
)
@app_commands.describe(
    style="How much of a game the channel sees",
    add_channel="Let games be started here, and only in channels added like this",
    remove_channel="Take a channel off that list",
    host_role="Who may open and run events, besides moderators",
    computer="Whether games with the computer show in the channel",
    talk="Whether players may say anything to each other at the table, or only stock lines",
)
async def setup(
    request: Request,
    style: Literal["full", "thread", "compact"] | None = None,
    add_channel: Channel | None = None,
    remove_channel: Channel | None = None,
    host_role: discord.Role | None = None,
    computer: Literal["public", "private"] | None = None,
    talk: Literal["any", "stock"] | None = None,
) -> None:
    if host_role and host_role.is_default():
        raise Refused(ServerRefusal.EVERYONE_AS_HOST)

    def change(settings: ServerSettings) -> ServerSettings:
        for channel, allowed in ((remove_channel, False), (add_channel, True)):
            settings = _with_channel(request, settings, channel, allowed=allowed) if channel else settings
        return replace(
            settings,
            style=TableStyle(style or settings.style),
            host_role=host_role.id if host_role else settings.host_role,
            computer_public=computer == "public" if computer else settings.computer_public,
            own_words=talk == "any" if talk else settings.own_words,
        )

    await request.reply.private(await _changed(request, change))


@feature.button
async def choose(
    request: Request,
    tap: taps.SetStyle
    | taps.SetComputerPublic
    | taps.SetOwnWords
    | taps.AllowHere
    | taps.AllowAnywhere
    | taps.ClearHostRole,
) -> None:
    def change(settings: ServerSettings) -> ServerSettings:
        match tap:
            case taps.SetStyle(style):
                return replace(settings, style=style) if style in STYLES else settings
            case taps.SetComputerPublic(public):
                return replace(settings, computer_public=public)
            case taps.SetOwnWords(allowed):
                return replace(settings, own_words=allowed)
            case taps.AllowHere(allowed):
                return _with_channel(request, settings, _here(request), allowed=allowed)
            case taps.AllowAnywhere():
                return replace(settings, channels=())
            case taps.ClearHostRole():
                return replace(settings, host_role=None)

    await request.reply.update(await _changed(request, change))


async def _changed(request: Request, change: Callable[[ServerSettings], ServerSettings]) -> Screen:
    interaction = request.interaction
    if not (
        interaction.guild_id
        and (interaction.permissions.manage_guild or interaction.permissions.administrator)
    ):
        raise Refused(ServerRefusal.NOT_MANAGER)
    guild = request.server()

    def tidied(settings: ServerSettings) -> ServerSettings:
        """Drop deleted channels and roles, except in an outage, when all of them would look deleted."""
        if guild.unavailable:
            return settings
        role = settings.host_role if settings.host_role and guild.get_role(settings.host_role) else None
        return replace(settings, channels=tuple(filter(guild.get_channel, settings.channels)), host_role=role)

    settings = await request.store.servers.change(guild.id, lambda before: change(tidied(before)))
    channel = guild.get_channel(_here(request))
    has_threads = isinstance(channel, discord.TextChannel) and may_use_threads(interaction.app_permissions)
    return setup_screen(settings, _here(request), has_threads=has_threads)


def _here(request: Request) -> int:
    """The channel, or in a thread the thread's channel."""
    return request.here.parent_id or request.here.channel_id


def _check_open_to_bot(guild: discord.Guild, channel_id: int) -> None:
    """Refuse a channel that the bot cannot play in, so that the allowed channels are never all useless."""
    channel = guild.get_channel(channel_id)
    granted = channel.permissions_for(guild.me) if channel else discord.Permissions.none()
    in_threads = isinstance(channel, discord.ForumChannel)
    sending = Permission.SEND_MESSAGES_IN_THREADS if in_threads else Permission.SEND_MESSAGES
    if not granted.view_channel:
        raise Refused(ChannelClosedToBot(channel_id, (Permission.VIEW_CHANNEL,)))
    if not getattr(granted, sending):
        raise Refused(ChannelClosedToBot(channel_id, (sending,)))


def _with_channel(
    request: Request, settings: ServerSettings, channel_id: int, *, allowed: bool
) -> ServerSettings:
    channels = tuple(each for each in settings.channels if each != channel_id)
    if allowed:
        _check_open_to_bot(request.server(), channel_id)
        channels += (channel_id,)
    if len(channels) > MOST_CHANNELS:
        raise Refused(ServerRefusal.TOO_MANY_CHANNELS)
    return replace(settings, channels=channels)
