"""Asking whether the bot is running, and whether it is set up as it should be."""

import json
import logging
import platform
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.hosting import NO_TOKEN
from bot.cli.options import Json
from bot.errors import HostError
from bot.process.findings import Finding, Health

UNHEALTHY = 1


def status(as_json: Json = False) -> None:
    """Exit with 0 if a bot on this database is running and connected to Discord, and with 1 if not."""
    from bot.process.heartbeat import BotState, listen
    from bot.settings import load_settings

    database = load_settings().cribbage_database
    state = listen(database).state
    connected = state is BotState.CONNECTED
    if as_json:
        running = connected or state is BotState.DISCONNECTED
        print(
            json.dumps(
                {"running": running, "connected": connected, "state": state, "database": str(database)}
            )
        )
    else:
        words = {
            BotState.CONNECTED: f"The bot on {database} is running, and connected to Discord.",
            BotState.DISCONNECTED: f"The bot on {database} is running, but not connected to Discord.",
            BotState.SILENT: f"The bot on {database} does not answer: it was killed, or is frozen.",
            BotState.STOPPED: f"No bot is running on {database}.",
        }
        print(words[state])
    raise typer.Exit(0 if connected else UNHEALTHY)


def doctor(
    channel: Annotated[
        int | None, typer.Option(metavar="ID", min=1, help="Also post in this channel, and clean up.")
    ] = None,
) -> None:
    """Check the set-up against Discord, a line a check. The bot may be running."""
    import asyncio

    from bot.chat.doctor import examine_discord
    from bot.process.runtime import version
    from bot.settings import load_settings
    from bot.store.doctor import examine_database, examine_disk

    found = set()

    def report(finding: Finding) -> None:
        found.add(finding.health)
        print(finding, flush=True)

    # The findings say all that discord.py would warn of.
    logging.getLogger("discord").setLevel(logging.CRITICAL)
    system = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    report(Finding("version", Health.OK, f"cribbage-bot {version()}, {system}"))
    try:
        settings = load_settings()
    except HostError as error:
        report(Finding("settings", Health.FAILED, f"{error}; correct it in the environment or in .env"))
        raise typer.Exit(UNHEALTHY) from None
    report(examine_database(settings.cribbage_database))
    report(examine_disk(settings.cribbage_database))
    report(_examine_new_dms(settings.cribbage_database))
    if settings.discord_token is None:
        report(Finding("token", Health.FAILED, NO_TOKEN))
    else:
        asyncio.run(examine_discord(settings.discord_token.get_secret_value(), channel, report))
    raise typer.Exit(UNHEALTHY if Health.FAILED in found else 0)


def _examine_new_dms(database: Path) -> Finding:
    """Only the running bot knows, since the one way to ask Discord is to DM a stranger."""
    from bot.process.heartbeat import DM_TROUBLES, DmState, listen

    state = listen(database).new_dms
    if state is None:
        return Finding("new-dms", Health.SKIPPED, "only a running bot can tell whether it is quarantined")
    if state is DmState.OPEN:
        return Finding(
            "new-dms", Health.OK, "the running bot has met no quarantine, and is within its budget"
        )
    health = Health.FAILED if state is DmState.QUARANTINED else Health.NOTE
    return Finding("new-dms", health, DM_TROUBLES[state])
