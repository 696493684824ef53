"""Running the bot, asking whether it is well, and looking after its database."""

import json
import logging
import os
import platform
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Json
from bot.cli.playing import demo
from bot.errors import HostError, UnreadableGame
from bot.process.health import Finding, Health
from bot.render.words import counted
from engine.notation import write_game

if TYPE_CHECKING:
    from bot.settings import Settings

NO_TOKEN = "DISCORD_TOKEN is not set: put the bot's token in the environment or in .env"
GET_A_TOKEN = """\
There is no DISCORD_TOKEN yet. To put the bot on Discord:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token, and copy the token.
  3. Copy .env.example to .env, paste the token after DISCORD_TOKEN=, and run this again.

Until then, here is the demo.
"""


Fresh = Annotated[
    bool, typer.Option("--fresh", help="Begin an empty database, even beside another one or its backups.")
]

UNHEALTHY = 1


def _settings() -> "Settings":
    from bot.settings import load_settings

    return load_settings()


def run(fresh: Fresh = False) -> None:
    """Run the bot. It reads its settings from the environment or .env."""
    from bot.store.files import check_not_mislaid

    settings = _settings()
    if settings.discord_token is None:
        raise HostError(NO_TOKEN)
    if not fresh:
        check_not_mislaid(settings.cribbage_database)
    from bot.chat.serve import serve
    from bot.process.runtime import collect_garbage_seldom, run_loop, share_one_heap

    # Libraries stay at WARNING: below it they log whole requests, with hands and tokens in them.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("bot").setLevel(settings.cribbage_log_level)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    share_one_heap()
    collect_garbage_seldom()
    with suppress(KeyboardInterrupt):  # how Ctrl+C ends on Windows, after the same clean stop
        run_loop(serve(settings, settings.discord_token.get_secret_value()))
    # Everything is saved. An ordinary exit would wait for the expert's thread, which may be loading.
    logging.shutdown()
    os._exit(0)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Keep only the error's name, or an outage would log a traceback for each try at reconnecting."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.exc_info = f"{record.msg} ({type(error).__name__})", None
    return True


def start(fresh: Fresh = False) -> None:
    """Run the bot if it has a token. If not, say how to get one, and start the demo."""

    if _settings().discord_token:
        run(fresh)
    else:
        typer.echo(GET_A_TOKEN)
        demo()


def export(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is missing.")]) -> None:
    """Write every finished game as a .crib file. The bot may be running."""
    import asyncio

    asyncio.run(_export(_settings().cribbage_database, folder))


async def _export(database: Path, folder: Path) -> None:
    from contextlib import aclosing

    from bot.store.files import check_exists
    from bot.store.game.games import finished_games

    check_exists(database)
    written, sealed, damaged = 0, Counter[str](), []
    try:
        folder.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240 - nothing else is running
        async with aclosing(finished_games(database)) as games:
            async for record in games:
                if isinstance(record, UnreadableGame):
                    damaged.append(record)
                    continue
                if record.setup.policy.opens_at > time.time():
                    sealed[record.setup.terms.kind] += 1
                    continue
                (folder / f"game-{record.id:06}.crib").write_text(write_game(record.game), "utf-8")
                written += 1
    except OSError as error:
        raise HostError(f"cannot write to {folder}: {error.strerror}") from error
    print(f"Wrote {counted(written, 'game')} to {folder}.")
    for kind, number in sealed.items():
        print(f"Held back {counted(number, f'{kind} game')}, until everyone has played.")
    if damaged:
        raise HostError(f"left out {counted(len(damaged), 'game')}: {'; '.join(map(str, damaged[:10]))}")


def backup(file: Annotated[Path, typer.Argument(help="Only an earlier backup is ever replaced.")]) -> None:
    """Copy the database to one file. The bot may be running."""
    from bot.store.backups import back_up

    back_up(_settings().cribbage_database, file)
    print(f"Backed up to {file}.")


def rebuild() -> None:
    """Derive results, ratings, leaderboards and titles from the games again. Stop the bot first."""
    import asyncio

    asyncio.run(_rebuild(_settings().cribbage_database))
    print("Derived the records from the games again.")


async def _rebuild(database: Path) -> None:
    from bot.store import open_store
    from bot.store.files import check_exists, check_not_mislaid
    from bot.store.mending import rebuild_books

    check_exists(database)
    check_not_mislaid(database)
    async with open_store(database) as store:
        await rebuild_books(store.database)


def status(as_json: Json = False) -> None:
    """Exit with 0 if a bot on this database is running and connected to Discord, and with 1 if not."""
    from bot.process.health import BotState, listen

    database = _settings().cribbage_database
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
    from bot.store.files import examine_database, examine_disk

    found = set()

    def report(finding: Finding) -> None:
        found.add(finding.health)
        print(finding, flush=True)

    # The findings say all that discord.py would warn of.
    logging.getLogger("discord").setLevel(logging.CRITICAL)
    system = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    report(Finding("version", Health.OK, f"cribbage-bot {version()}, {system}"))
    try:
        settings = _settings()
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
    from bot.process.health import DM_TROUBLES, DmState, listen

    state = listen(database).new_dms
    if state is None:
        return Finding("new-dms", Health.SKIPPED, "only a running bot can tell whether it is quarantined")
    if state is DmState.OPEN:
        return Finding(
            "new-dms", Health.OK, "the running bot has met no quarantine, and is within its budget"
        )
    health = Health.FAILED if state is DmState.QUARANTINED else Health.NOTE
    return Finding("new-dms", health, DM_TROUBLES[state])
