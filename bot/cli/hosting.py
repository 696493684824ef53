"""Running the bot, and looking after its database."""

import logging
import os
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.playing import demo
from bot.errors import HostError, UnreadableGame
from bot.render.words import counted
from engine.notation import write_game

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


def run(fresh: Fresh = False) -> None:
    """Run the bot. It reads its settings from the environment or .env."""
    from bot.settings import load_settings
    from bot.store.mislaid import check_not_mislaid

    settings = load_settings()
    if settings.discord_token is None:
        raise HostError(NO_TOKEN)
    if not fresh:
        check_not_mislaid(settings.cribbage_database)
    from bot.chat.serve import serve
    from bot.process.runtime import run_loop, share_one_heap

    # Libraries stay at WARNING: below it they log whole requests, with hands and tokens in them.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("bot").setLevel(settings.cribbage_log_level)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    share_one_heap()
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
    from bot.settings import load_settings

    if load_settings().discord_token:
        run(fresh)
    else:
        typer.echo(GET_A_TOKEN)
        demo()


def export(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is missing.")]) -> None:
    """Write every finished game as a .crib file. The bot may be running."""
    import asyncio

    from bot.settings import load_settings

    asyncio.run(_export(load_settings().cribbage_database, folder))


async def _export(database: Path, folder: Path) -> None:
    from contextlib import aclosing

    from bot.store.archive import finished_games
    from bot.store.files import check_exists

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
    from bot.settings import load_settings
    from bot.store.backups import back_up

    back_up(load_settings().cribbage_database, file)
    print(f"Backed up to {file}.")


def rebuild() -> None:
    """Derive results, ratings, leaderboards and titles from the games again. Stop the bot first."""
    import asyncio

    from bot.settings import load_settings

    asyncio.run(_rebuild(load_settings().cribbage_database))
    print("Derived the records from the games again.")


async def _rebuild(database: Path) -> None:
    from bot.store import open_store
    from bot.store.files import check_exists
    from bot.store.mending import rebuild_books
    from bot.store.mislaid import check_not_mislaid

    check_exists(database)
    check_not_mislaid(database)
    async with open_store(database) as store:
        await rebuild_books(store.database)
