"""The real bot, on simcord's imitation of Discord, in a browser."""

import webbrowser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview._media import MediaInfo, MediaWorker

from bot.chat.client import CribbageBot
from bot.model.player import HandPlace, Preferences
from bot.render.pictures.faces import face_name, face_png
from bot.settings import Settings
from bot.store import open_store
from engine.cards import PACK
from engine.computer.expert.warm import warm_up

PEOPLE = ("Ann", "Ben")


class _CheckedOnce(MediaWorker):
    """simcord checks each picture in a new process, and checks them all again at each change of viewer."""

    def __init__(self) -> None:
        super().__init__()
        self._checked: dict[tuple[str, float | None], MediaInfo] = {}

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        if (key, media_time) not in self._checked:
            self._checked[key, media_time] = await super().validate(key, blob, media_time=media_time)
        return self._checked[key, media_time]


def face_assets(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """simcord keeps an uploaded emoji's name but not its picture, so the page is given those apart."""
    ids = {emoji.name: emoji.id for emoji in env.backend.application_emojis.values()}
    return {
        f"{CDN_BASE}/emojis/{ids[face_name(card)]}.png": (f"{card}.png", face_png(card))
        for card in PACK
        if face_name(card) in ids
    }


async def run_demo(port: int | None, browser: bool, say: Callable[[str], None]) -> None:
    # The page redraws only when the bot has finished, so a pause would be a wait with nothing to see.
    settings = Settings.model_construct(cribbage_pause=0, cribbage_requests_per_second=1e9)
    # Done first: the page gives up on a bot that takes as long as compiling does.
    say("Getting the expert ready...")
    warm_up()
    with TemporaryDirectory(prefix="cribbage-demo-") as scratch:
        async with open_store(Path(scratch, "demo.db")) as store:
            bot = CribbageBot(store, settings)
            async with simcord.run(bot, shard_count=1, settle_timeout=30, check_errors=False) as env:
                env.backend.edit_bot_profile("Cribbage")
                server = env.create_guild("Demo")
                # The page shows one channel, so a club night must keep its tables out of threads.
                no_threads = discord.PermissionOverwrite(create_public_threads=False)
                channel = server.create_text_channel("cribbage", overwrites={server.default_role: no_threads})
                people = [server.add_member(env.create_user(name)) for name in PEOPLE]
                for person in people:
                    await store.players.save_preferences(person.id, Preferences(HandPlace.CHANNEL))
                page = env.preview(
                    channel, viewers=people, layout="channel", assets=face_assets(env), port=port
                )
                # Not part of simcord's public API, which is one reason why its version is pinned.
                page._media_worker = _CheckedOnce()
                async with page:
                    say(f"The demo is at {page.url}")
                    say("Type /cribbage vs-bot there, or /cribbage challenge and switch between Ann and Ben")
                    say("under 'Viewing as'. Nothing is kept. Ctrl+C stops it.")
                    if browser:
                        webbrowser.open(page.url)
                    await page.wait_closed()
