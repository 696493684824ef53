"""A server's settings, for its moderators."""

from bot.buttons import server as taps
from bot.model.server import (
    MOST_CHANNELS,
    ChannelClosedToBot,
    NeedsHostRole,
    PlayElsewhere,
    ServerRefusal,
    ServerSettings,
    TableStyle,
)
from bot.render.controls import choice_button
from bot.render.game.reasons import permission_names
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Screen, lines, some_rows
from bot.render.words import listed, sentence

STYLES = {
    TableStyle.FULL: "the pegging and every count. A second game at once gets a thread",
    TableStyle.THREAD: "one message with the score, and the full table in its thread",
    TableStyle.COMPACT: "one message with the latest plays and counts, then the result",
}


def setup_screen(settings: ServerSettings, here: int, *, has_threads: bool) -> Screen:
    """`here` is the channel that it is shown in, and `has_threads` whether the bot can open them there."""

    no_threads = "-# I can't open threads in this channel, so a game that would have one is compact."
    public, role = settings.computer_public, settings.host_role
    where = _channels(settings.channels, "and") if settings.channels else "**any channel**"
    text = lines(
        "### Cribbage in this server",
        f"New tables are **{settings.style}**: {STYLES[settings.style]}.",
        None if has_threads or settings.style is TableStyle.COMPACT else no_threads,
        f"Games with the computer are **{'public' if public else 'private'}**.",
        "-# One from *Play the computer* is always private." if public else None,
        f"Table talk may be **{'any words' if settings.own_words else 'stock lines only'}**.",
        f"Games can be started in {where}.",
        f"Events are run by <@&{role}> and moderators." if role else "**Anyone** can open an event.",
        "-# To choose a host role or another channel, use this command's options.",
    )
    styles = tuple(
        choice_button(sentence(style), taps.SetStyle(style), style is settings.style) for style in STYLES
    )
    computer = Button(
        f"Make computer games {'private' if public else 'public'}", taps.SetComputerPublic(not public)
    )
    talk = Button(
        "Stock lines only" if settings.own_words else "Allow any words",
        taps.SetOwnWords(not settings.own_words),
    )
    listed_here = here in settings.channels
    if listed_here:
        label = "Remove this channel"
    else:
        label = "Add this channel" if settings.channels else "Only this channel"
    channels = [Button(label, taps.AllowHere(not listed_here))]
    if settings.channels:
        channels.append(Button("Any channel", taps.AllowAnywhere()))
    no_role = (Button("No host role", taps.ClearHostRole()),) if role else ()
    return Screen(text, rows=some_rows(styles, (computer,), (talk,), tuple(channels), no_role))


def _channels(channel_ids: tuple[int, ...], conjunction: str) -> str:
    return listed((f"<#{each}>" for each in channel_ids), conjunction)


_REFUSALS = {
    ServerRefusal.NOT_MANAGER: "Only someone with the Manage Server permission can change that.",
    ServerRefusal.TOO_MANY_CHANNELS: f"That is over the limit of {MOST_CHANNELS} channels. Remove one first.",
    ServerRefusal.EVERYONE_AS_HOST: "Hosts can end anyone's event, so choose a smaller role than that.",
}
word_each(_REFUSALS)
word(PlayElsewhere, lambda it: f"In this server, games are started in {_channels(it.channels, 'or')}.")
word(NeedsHostRole, lambda it: f"In this server, events are opened by <@&{it.role}> and moderators.")
word(
    ChannelClosedToBot,
    lambda it: (
        f"I can't run games in <#{it.channel}> without the {permission_names(it.missing)} permission there, "
        "so nothing has changed. Give me that under Edit Channel, Permissions, and add it again."
    ),
)
