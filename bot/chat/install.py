"""How the app is installed: in a server, by its invite link or the Add App button, or by a user."""

import logging
from collections.abc import Mapping
from typing import Any

import discord

from bot.chat import failures
from bot.model.venue import Permission

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(**dict.fromkeys(Permission, True))
SCOPES = ["applications.commands", "bot"]
SERVER_INSTALL, USER_INSTALL = "0", "1"

# Discord's raw JSON, since discord.py's `AppInfo` cannot tell a setting that is off from one not sent.
Payload = Mapping[str, Any]


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def user_install_link(application_id: int) -> str:
    link = f"https://discord.com/oauth2/authorize?client_id={application_id}&scope=applications.commands"
    return f"{link}&integration_type={USER_INSTALL}"


def user_installs_are_off(application: discord.AppInfo | None) -> bool:
    """Whether Discord says that only servers can install the app. False if it does not say."""
    return bool(
        application and application.guild_integration_config and not application.user_integration_config
    )


def add_app_settings(application: Payload) -> Payload | None:
    """The scopes and permissions that Add App asks a server for, if Discord makes that link."""
    if application.get("custom_install_url") or not application["bot_public"]:
        return None
    server = (application.get("integration_types_config") or {}).get(SERVER_INSTALL) or {}
    settings: Payload | None = server.get("oauth2_install_params")
    return settings


def is_default(settings: Payload) -> bool:
    """Whether these are a new application's settings, which add the commands without the bot."""
    return settings.get("scopes") == ["applications.commands"] and not int(settings.get("permissions") or 0)


async def make_add_app_bring_the_bot(client: discord.Client) -> None:
    """Add the bot and its permissions to the install settings, unless the host has changed them."""

    async def attempt() -> None:
        application: Payload = await client.http.application_info()
        settings = add_app_settings(application)
        if not (settings and is_default(settings)):
            return
        ours = {"oauth2_install_params": {"scopes": SCOPES, "permissions": PERMISSIONS.value}}
        # The settings for user installs are sent back too, in case Discord replaces the whole object.
        config = {**application["integration_types_config"], SERVER_INSTALL: ours}
        await client.http.edit_application_info(reason=None, payload={"integration_types_config": config})
        log.info(
            "Changed Discord's default install settings, so that Add App brings the bot and its permissions"
        )

    try:
        await failures.persistently(attempt, "the install settings", unknown_too=False)
    except failures.FAILURES as error:
        log.warning(
            "could not change the install settings (%s), so Add App may leave the bot out",
            failures.brief(error),
        )
