"""Where an interaction comes from, and what the bot may do there."""

import discord

from bot.model.venue import Reach, Venue

# For each interaction, where only a user has installed the app.
FOLLOW_UPS = 5


def venue_of(interaction: discord.Interaction) -> Venue:
    """A DM's name would be its people's, so it is given none."""
    channel, channel_id, guild_id = interaction.channel, interaction.channel_id, interaction.guild_id
    assert channel_id is not None
    if guild_id is None:
        if not interaction.context.private_channel:
            return Venue("DM", channel_id, reach=Reach.DM)
        name = "Group DM" if isinstance(channel, discord.GroupChannel) else "Your DM together"
        return Venue(name, channel_id, reach=Reach.INTERACTIONS)
    name = f"#{getattr(channel, 'name', 'channel')}"
    # discord.py makes up an `interaction.guild` for a server that the bot is not in.
    if interaction.client.get_guild(guild_id) is None:
        return Venue(name, channel_id, reach=Reach.INTERACTIONS, outside_guild_id=guild_id)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Venue(name, channel_id, guild_id, parent_id=parent_id)


def may_send(interaction: discord.Interaction) -> bool:
    """Whether this member of a server could send a message of their own here."""
    granted, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    return granted.send_messages_in_threads if in_thread else granted.send_messages


def is_forced_private(interaction: discord.Interaction) -> bool:
    """Whether Discord will show even a public answer to this user alone. It gives no error."""
    if venue_of(interaction).outside_guild_id is None:
        return False
    may_use_apps = interaction.permissions.use_external_apps and may_send(interaction)
    return not (interaction.is_guild_integration() or may_use_apps)


def may_close_channel(interaction: discord.Interaction) -> bool:
    """Whether this member could delete or lock the channel, or put the bot out of it."""
    granted, channel = interaction.permissions, interaction.channel
    if isinstance(channel, discord.Thread):
        owns_private = channel.is_private() and channel.owner_id == interaction.user.id
        if owns_private or granted.manage_threads:
            return True
    return granted.manage_channels or granted.manage_roles or granted.manage_guild or granted.kick_members
