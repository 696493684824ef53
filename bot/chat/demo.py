"""The real bot, on simcord's imitation of Discord, in a browser."""

import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.chat.client import CribbageBot
from bot.chat.simulator import DiscordPage, LiveEnv
from bot.model.player import HandPlace, Preferences
from bot.render.help import front_door
from bot.settings import Settings
from bot.store import open_store
from engine.computer.expert.warm import warm_up

PEOPLE = ("Ann", "Ben", "Cat", "Dan")
GUIDE = """\
Tap Play the computer there. Or tap Play a friend, and take each side under 'Viewing as'.
Ann's hand comes in the channel. Ben's, Cat's and Dan's come by DM, which is under 'Viewing as' too.
Nothing is kept. Ctrl+C stops it."""


async def run_demo(port: int | None, browser: bool, say: Callable[[str], None]) -> None:
    # Done first: the page gives up on a bot that takes as long as compiling does.
    say("Getting the expert ready...")
    warm_up()
    async with open_demo(port) as page:
        say(f"The demo is at {page.url}")
        say(GUIDE)
        if browser:
            webbrowser.open(page.url)
        await page.keep_current()


@asynccontextmanager
async def open_demo(port: int | None = None) -> AsyncIterator[DiscordPage]:
    # The page redraws only when the bot has finished, so a pause would be a wait with nothing to see.
    settings = Settings.model_construct(cribbage_pause=0, cribbage_requests_per_second=1e9)
    async with AsyncExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(prefix="cribbage-demo-"))
        store = await stack.enter_async_context(open_store(Path(scratch, "demo.db")))
        env = LiveEnv(bot := CribbageBot(store, settings))
        await env.start()
        stack.push_async_callback(env.shutdown)
        env.backend.edit_bot_profile("Cribbage")
        server = env.create_guild("Demo")
        # The page shows one channel, so tables must be kept out of threads.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = server.create_text_channel("cribbage", overwrites={server.default_role: no_threads})
        moderators = server.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
        ann = server.add_member(env.create_user(PEOPLE[0]), roles=[moderators])
        others = [server.add_member(env.create_user(name)) for name in PEOPLE[1:]]
        await store.players.save_preferences(ann.id, Preferences(HandPlace.CHANNEL))
        with env._bot_scope():
            await bot.services.messages.channel(channel.id).post_now(front_door(), "front door")
        await env.settle()
        page = DiscordPage(env, channel, [ann, *others], port)
        async with page:
            yield page
