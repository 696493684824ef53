"""Where an interaction comes from, and what the bot may do there."""

import discord

from bot.model.venue import Reach, Venue

# For each interaction, where only a user has installed the app.
FOLLOW_UPS = 5


def reach_of(interaction: discord.Interaction) -> Reach:
    # discord.py makes up an `interaction.guild` for a server that the bot is not in.
    if interaction.guild_id is not None:
        return Reach.CHANNEL if interaction.client.get_guild(interaction.guild_id) else Reach.INTERACTIONS
    return Reach.INTERACTIONS if interaction.context.private_channel else Reach.DM


def is_forced_private(interaction: discord.Interaction) -> bool:
    """Whether Discord will show even a public answer to this user alone. It gives no error."""
    if interaction.guild_id is None or reach_of(interaction) is Reach.CHANNEL:
        return False
    granted, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_send = granted.send_messages_in_threads if in_thread else granted.send_messages
    return not (interaction.is_guild_integration() or (granted.use_external_apps and may_send))


def may_close_channel(interaction: discord.Interaction) -> bool:
    """Whether this member could delete or lock the channel, or put the bot out of it."""
    granted, channel = interaction.permissions, interaction.channel
    if isinstance(channel, discord.Thread):
        owns_private = channel.is_private() and channel.owner_id == interaction.user.id
        if owns_private or granted.manage_threads:
            return True
    return granted.manage_channels or granted.manage_roles or granted.manage_guild or granted.kick_members


def outside_venue(interaction: discord.Interaction) -> Venue:
    """A place that the bot is not in. A DM's name would be its people's, so it is given none."""
    assert interaction.channel_id is not None
    if interaction.guild_id is not None:
        name = f"#{getattr(interaction.channel, 'name', 'channel')}"
    else:
        name = "Group DM" if isinstance(interaction.channel, discord.GroupChannel) else "Your DM together"
    return Venue(name, interaction.channel_id, None, Reach.INTERACTIONS, interaction.guild_id)
