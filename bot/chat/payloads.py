"""Screens, as the arguments that discord.py sends."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any, Protocol, cast

import discord
from discord import app_commands

from bot.buttons.codec import MENU
from bot.render.finish import clickable, finished
from bot.render.parts import CardEmojis
from bot.render.screen import Choice, Control, Form, Link, Menu, Row, Screen, Style, UserPicker

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.CHOSEN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}
_WOOD = 0xB9854A


class _Bot(Protocol):
    command_ids: dict[str, int]
    card_emojis: CardEmojis
    stamp: str


def command_ids(synced: list[app_commands.AppCommand]) -> dict[str, int]:
    """Each command's id, by its full name. A subcommand is mentioned by its parent's id."""
    ids: dict[str, int] = {}
    for command in (each for each in synced if each.type is discord.AppCommandType.chat_input):
        under = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
        ids |= dict.fromkeys([each.qualified_name for each in under] or [command.name], command.id)
    return ids


def to_send(client: discord.Client, screen: Screen) -> dict[str, Any]:
    parts = _parts(client, screen)
    parts["files"] = _files(screen) or None
    return {name: part for name, part in parts.items() if part is not None}


def to_answer(
    client: discord.Client, screen: Screen, showing: Screen | None, tapped: discord.Message
) -> dict[str, Any]:
    """An answer that replaces the tapped message. Discord may drop any file that it does not list again."""
    alt = screen.picture and screen.picture.alt
    kept = [file for file in tapped.attachments if alt and file.description == alt]
    # The tapped message may be older than `showing`, and its file gone.
    return {"attachments": kept, **to_edit(client, screen, showing if kept else None)}


def to_edit(client: discord.Client, screen: Screen, showing: Screen | None = None) -> dict[str, Any]:
    """`showing` is what the message holds now, if that is known: the same picture is not sent again."""
    parts = _parts(client, screen)
    if showing is None or showing.picture != screen.picture:
        parts["attachments"] = _files(screen)
    return parts


def to_modal(form: Form, custom_id: str, typed: Mapping[str, str]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=custom_id)
    for blank in form.blanks:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=blank.name,
            max_length=blank.longest,
            placeholder=blank.example or None,
            required=blank.required,
            default=typed.get(blank.name, blank.held) or None,
        )
        modal.add_item(discord.ui.Label(text=blank.label, component=box))
    # As with a view, so that discord.py does not store it.
    modal.stop()
    return modal


def typed_in(interaction: discord.Interaction) -> dict[str, str]:
    """What a form that has been sent holds, by the name of each blank."""
    labels = cast(dict[str, Any], interaction.data)["components"]
    return {each["component"]["custom_id"]: each["component"].get("value") or "" for each in labels}


def _parts(client: discord.Client, screen: Screen) -> dict[str, Any]:
    bot = cast(_Bot, client)
    screen = finished(screen, bot.card_emojis)
    id_of = bot.command_ids.get
    text, box = clickable(screen.text, id_of), clickable(screen.box, id_of)
    pinged = [discord.Object(user_id) for user_id in screen.pings]
    return {
        "content": text or None,
        "embed": discord.Embed(description=box, colour=_WOOD) if box else None,
        "view": _Components(screen.rows, bot) if screen.rows else None,
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=pinged, roles=False),
    }


def _files(screen: Screen) -> list[discord.File]:
    if screen.file:
        return [discord.File(BytesIO(screen.file.content), screen.file.name)]
    if screen.picture:
        return [discord.File(BytesIO(screen.picture.png()), "cribbage.png", description=screen.picture.alt)]
    return []


class _Components(discord.ui.View):
    """Rows in the form that is sent. Taps are routed by custom id alone, so no item need be built."""

    def __init__(self, rows: tuple[Row, ...], bot: _Bot) -> None:
        super().__init__(timeout=None)
        self._rows, self._bot = rows, bot
        # discord.py stores a view to dispatch its taps, unless the view has stopped.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        kind = discord.ComponentType.action_row.value
        return [
            {"type": kind, "components": [_component(each, number, self._bot.stamp) for each in row]}
            for number, row in enumerate(self._rows)
            if row
        ]


def _component(control: Control, row: int, stamp: str) -> dict[str, Any]:
    if isinstance(control, Menu):
        return {
            "type": discord.ComponentType.string_select.value,
            "placeholder": control.label,
            "custom_id": f"{MENU}{row}",
            "options": [_option(choice, stamp) for choice in control.choices],
        }
    if isinstance(control, UserPicker):
        kind = discord.ComponentType.user_select.value
        return {"type": kind, "placeholder": control.label, "custom_id": control.tap.stamped(stamp)}
    labelled = {"type": discord.ComponentType.button.value, "label": control.label}
    if isinstance(control, Link):
        return labelled | {"style": discord.ButtonStyle.link.value, "url": control.url, "disabled": False}
    return labelled | {
        "style": _STYLES[control.style].value,
        "custom_id": control.tap.stamped(stamp),
        "disabled": not control.enabled,
    }


def _option(choice: Choice, stamp: str) -> dict[str, Any]:
    option = {"label": choice.label, "value": choice.tap.stamped(stamp), "default": choice.chosen}
    return option | {"description": choice.detail} if choice.detail else option
