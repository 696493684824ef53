"""Checks of the application itself. None of them changes anything."""

from collections.abc import Iterable, Iterator

import discord
from discord import app_commands

from bot.chat.commands import is_entry_point, register, serve_user_installs
from bot.chat.doctor.checkup import Diagnosis
from bot.chat.install import (
    SERVER_INSTALL,
    USER_INSTALL,
    Payload,
    add_app_settings,
    invite_link,
    is_default,
    user_install_link,
)
from bot.chat.login import seconds_before_login
from bot.model.venue import Permission
from bot.process.findings import Health
from bot.render.game.reasons import permission_names
from bot.render.pictures.faces import face_name
from engine.cards import PACK

_PORTAL = "in the Developer Portal"
_SUBCOMMANDS = (
    discord.AppCommandOptionType.subcommand.value,
    discord.AppCommandOptionType.subcommand_group.value,
)
# Discord adds fields of its own, and leaves out those that are empty or false.
_COMPARED = (
    *("name", "description", "type", "required", "autocomplete", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)


async def token(client: discord.Client, secret: str) -> Diagnosis:
    await client.login(secret)
    return Health.OK, f"Discord accepts it, for {client.user}"


async def logins(client: discord.Client) -> Diagnosis:
    shards, _, limit = await client.http.get_bot_gateway()
    left = f"{limit['remaining']:,} of the day's {limit['total']:,} are left"
    if seconds_before_login(limit, shards):
        return Health.FAILED, f"{left}, so starts are being slowed: look in the log for why the bot restarts"
    return Health.OK, left


async def install(client: discord.Client) -> Diagnosis:
    application: Payload = await client.http.application_info()
    if application.get("interactions_endpoint_url"):
        advice = f"clear Interactions Endpoint URL, under General Information {_PORTAL}"
        return Health.FAILED, f"commands and taps are sent to a web address, and not to the bot: {advice}"
    if application["bot_require_code_grant"]:
        return (
            Health.FAILED,
            f"nobody can invite the bot: turn off Requires OAuth2 Code Grant, under Bot {_PORTAL}",
        )
    if SERVER_INSTALL not in (application.get("integration_types_config") or [SERVER_INSTALL]):
        return Health.FAILED, f"no server can add the bot: tick Guild Install, under Installation {_PORTAL}"
    settings = add_app_settings(application)
    if not settings:
        return (
            Health.NOTE,
            f"no Add App settings are in use; invite the bot with {invite_link(application['id'])}",
        )
    granted = discord.Permissions(int(settings.get("permissions") or 0))
    missing = [each for each in Permission if not (granted.administrator or getattr(granted, each))]
    where = f"under Installation, Guild Install {_PORTAL}"
    if "bot" not in (settings.get("scopes") or ()):
        advice = f"add the bot scope, with {permission_names(Permission)}, {where}"
        if is_default(settings):
            advice = f"start the bot, or {advice}"
        return Health.FAILED, f"Add App leaves the bot out: {advice}"
    if missing:
        return Health.FAILED, f"Add App does not ask for {permission_names(missing)}: add that {where}"
    return Health.OK, "Add App brings the bot, with its permissions"


async def privacy_policy(client: discord.Client) -> Diagnosis:
    assert client.application is not None
    if client.application.privacy_policy_url:
        return Health.OK, "the application links to a privacy policy"
    advice = f"set Privacy Policy URL, under General Information {_PORTAL}; docs/privacy.md has the facts"
    return Health.NOTE, f"Discord requires a privacy policy, and none is linked: {advice}"


async def user_installs(client: discord.Client) -> Diagnosis:
    assert client.application_id is not None
    application: Payload = await client.http.application_info()
    if USER_INSTALL not in (application.get("integration_types_config") or ()):
        advice = f"tick User Install, under Installation {_PORTAL}, with the applications.commands scope"
        return Health.NOTE, f"off, so friends cannot play in their own DMs: {advice}, and restart the bot"
    if not serve_user_installs(await client.http.get_global_commands(client.application_id)):
        return Health.FAILED, "on, but the commands have not been synced for them: restart the bot"
    return Health.OK, f"on; a player adds the app with {user_install_link(client.application_id)}"


async def commands(client: discord.Client) -> Diagnosis:
    assert client.application_id is not None
    tree = app_commands.CommandTree(client)
    register(tree)
    ours = dict(_by_name(command.to_dict(tree) for command in tree.get_commands()))
    synced = await client.http.get_global_commands(client.application_id)
    theirs = dict(_by_name(each for each in synced if not is_entry_point(each)))
    if not theirs:
        return Health.FAILED, "Discord has none yet: start the bot, which syncs them"
    if stale := sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name)):
        named = ", ".join(stale[:3]) + (f" and {len(stale) - 3} more" if len(stale) > 3 else "")
        advice = "restart the bot, which syncs them or logs why not, and stop any other bot with this token"
        return Health.FAILED, f"Discord's copy differs from this release's, in {named}: {advice}"
    return Health.OK, "synced, and the same as this release's"


def _by_name(commands: Iterable[Payload], prefix: str = "/") -> Iterator[tuple[str, Payload]]:
    """Each command and subcommand, as it is typed."""
    for command in commands:
        name = prefix + command["name"]
        # Compared as text, since we send a number and Discord gives it back as a string.
        needs = str(command.get("default_member_permissions"))
        yield name, {**_essentials(command), "type": command.get("type", 1), "needs": needs}
        yield from _by_name((each for each in command.get("options") or () if _is_command(each)), f"{name} ")


def _is_command(option: Payload) -> bool:
    return option.get("type") in _SUBCOMMANDS


def _essentials(part: Payload) -> Payload:
    parts = [*(part.get("options") or ()), *(part.get("choices") or ())]
    fields = {key: part.get(key) or None for key in _COMPARED}
    # Discord reorders channel types. Options and choices keep their order, which players see.
    fields["channel_types"] = set(part.get("channel_types") or ())
    return fields | {"parts": [_essentials(each) for each in parts if not _is_command(each)]}


async def emojis(client: discord.Client) -> Diagnosis:
    there = {emoji.name for emoji in await client.fetch_application_emojis()}
    if missing := sum(face_name(card) not in there for card in PACK):
        advice = "start the bot, which uploads them, and see its log if they have not come in a few minutes"
        return Health.FAILED, f"Discord lacks {missing} of the {len(PACK)} card faces: {advice}"
    return Health.OK, f"all {len(PACK)} card faces are there"
