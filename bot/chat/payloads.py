"""Screens, as the arguments that discord.py sends."""

from io import BytesIO
from typing import Any

import discord

from bot.render.screen import Link, Screen, Style

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.CHOSEN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}
_LIT, _WOOD = 0x2DC770, 0xB9854A


def to_send(screen: Screen) -> dict[str, Any]:
    parts = _parts(screen)
    parts["files"] = _files(screen) or None
    return {name: part for name, part in parts.items() if part is not None}


def to_answer(screen: Screen, showing: Screen | None, tapped: discord.Message) -> dict[str, Any]:
    """An answer in place. Unlike an edit, it is not known to keep a file unless it names it."""
    alt = screen.picture and screen.picture.alt
    kept = [file for file in tapped.attachments if alt and file.description == alt]
    # The tapped message may be older than `showing`, and its file gone.
    return {"attachments": kept, **to_edit(screen, showing if kept else None)}


def to_edit(screen: Screen, showing: Screen | None = None) -> dict[str, Any]:
    """`showing` is what the message holds now, if that is known: the same picture is not sent again."""
    parts = _parts(screen)
    if showing is None or showing.picture != screen.picture:
        parts["attachments"] = _files(screen)
    return parts


def _parts(screen: Screen) -> dict[str, Any]:
    pinged = [discord.Object(user_id) for user_id in screen.pings]
    box = discord.Embed(description=screen.box, colour=_LIT if screen.lit else _WOOD) if screen.box else None
    return {
        "content": screen.text or None,
        "embed": box,
        "view": _view(screen) if screen.rows else None,
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=pinged, roles=False),
    }


def _files(screen: Screen) -> list[discord.File]:
    if screen.file:
        return [discord.File(BytesIO(screen.file.content), screen.file.name)]
    if screen.picture:
        return [discord.File(BytesIO(screen.picture.png()), "cribbage.png", description=screen.picture.alt)]
    return []


def _view(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(screen.rows):
        for button in buttons:
            if isinstance(button, Link):
                view.add_item(discord.ui.Button(label=button.label, url=button.url, row=row))
                continue
            view.add_item(
                discord.ui.Button(
                    label=button.label,
                    custom_id=button.tap.custom_id,
                    style=_STYLES[button.style],
                    disabled=not button.enabled,
                    emoji=button.emoji,
                    row=row,
                )
            )
    # Stopped, so that discord.py keeps nothing of it. Taps are routed by custom id alone.
    view.stop()
    return view
