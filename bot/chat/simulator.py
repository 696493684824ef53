"""The demo: the real bot in a browser, on simcord, which is made for tests and is fitted here for a person.

Its public API has no clock that runs, and no page with both a channel and DMs. So this overrides private
names, and simcord's version is pinned.
"""

import asyncio
import time
import webbrowser
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import discord
import simcord
from PIL import Image
from simcord._clock import Clock
from simcord.actors import MemberActor
from simcord.backend.cdn import CDN_BASE
from simcord.builders import ChannelHandle, UserHandle
from simcord.preview import Preview, _markdown
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.chat.client import CribbageBot
from bot.model.player import HandPlace, Preferences
from bot.render.help import front_door
from bot.render.pictures.faces import face_name, face_png
from bot.settings import Settings
from bot.store import open_store
from engine.cards import PACK
from engine.computer.expert.warm import warm_up

# A tap waits for a timer that is due within this long, and for no other.
SOON_SECONDS = 2
TICK_SECONDS = 0.5
_DM = "dm-"

PEOPLE = ("Ann", "Ben", "Cat", "Dan")
GUIDE = """\
Tap Play the computer there. Or tap Play a friend, and take each side under 'Viewing as'.
Ann's hand comes in the channel. Ben's, Cat's and Dan's come by DM, which is under 'Viewing as' too.
Nothing is kept. Ctrl+C stops it."""


class _WallClock(Clock):
    def __init__(self) -> None:
        self._epoch = datetime.now(UTC)
        self._started = time.perf_counter()

    @property
    def elapsed(self) -> float:  # type: ignore[override]
        return time.perf_counter() - self._started

    def advance(self, seconds: float) -> None:
        self._started -= seconds


class LiveEnv(simcord.Env):
    """Its clock runs by itself, where simcord's stands still until a timer makes it jump."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot, shard_count=1, settle_timeout=30, check_errors=False)
        self.backend.clock = _WallClock()

    def _schedule_timer(self, record: Any, *details: Any) -> None:
        # simcord waits for each timer that it schedules. A distant one is left out, so that no tap waits
        # for it, and `keep_current` runs it once it is due.
        if record.when - self._virtual_time <= SOON_SECONDS:
            super()._schedule_timer(record, *details)


class _OwnPictures(MediaWorker):
    """simcord checks each picture in a new process, which slows every tap. The bot's own need no check."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        width, height = Image.open(BytesIO(blob)).size
        info = MediaInfo("PNG", width, height, 1, 4 * width * height, blob, "image/png")
        # Nothing is decoded, so the page need not warn that the decoder's memory has no limit.
        return replace(info, capture=blob, poster=blob, memory_limited=True)


class _InDiscordsOrder(PreviewServer):
    """simcord puts a message's picture last. Discord puts it above any embed, and the buttons."""

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/preview.css":
            response.text += """
                .channel-message { display: flex; flex-direction: column; }
                .channel-message > .embed-card, .channel-message > .message-components { order: 1; }
            """
        return response


class DiscordPage(Preview):
    """One channel as each member sees it, and each member's DMs with the bot."""

    def __init__(
        self,
        env: simcord.Env,
        channel: ChannelHandle,
        members: Sequence[MemberActor],
        port: int | None = None,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(members),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=_face_assets(env),
            port=port or 0,
        )
        self._media_worker = _OwnPictures()
        self._server = _InDiscordsOrder(self, port or 0)
        self._shared_channel = channel
        self._in_dms = {f"{_DM}{member.id}": member.user for member in members}
        self._acting = asyncio.Lock()
        self._drawn_at: dict[str, tuple[int, int]] = {}

    async def keep_current(self) -> None:
        """Until it is closed, run the bot's timers, and redraw what they or another tab have changed."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            async with self._acting:
                if self._closed:
                    return
                await self.env.settle()
                for page in list(self._pages.values()):
                    if page is not self._python and self._drawn_at[page.id] != self._moment():
                        self._publish(page, reason="refresh")

    def _moment(self) -> tuple[int, int]:
        """A value that changes whenever a page may need redrawing: at a request, an event or a minute."""
        return len(self.env.backend.transcript), self.env.now().minute

    def _channel_of(self, viewer: MemberActor | UserHandle) -> ChannelHandle:
        return viewer.dm_channel if isinstance(viewer, UserHandle) else self._shared_channel

    def _viewer(self, viewer_id: Any) -> Any:
        return self._in_dms.get(str(viewer_id)) or super()._viewer(viewer_id)

    def _initial_target(self, viewer: Any, channel_id: int) -> int | None:
        return super()._initial_target(viewer, self._channel_of(viewer).id)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._acting:
            page = self._get_page(context_id)
            self.channel = self._channel_of(page.viewer)
            try:
                # As on Discord, a tap counts though the page has been redrawn since.
                return await super()._action(context_id, {**body, "published_revision": page.revision})
            finally:
                self.channel = self._shared_channel

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        page.channel_id = self._channel_of(page.viewer).id
        self._advance_presentation_time()
        self._drawn_at[page.id] = self._moment()
        # simcord shows a mention of a command as raw text if it is in an embed. Discord does not.
        with patch.dict(_markdown._FIELD_POLICIES["embed_description"], commands=True):
            super()._publish(page, reason=reason)
        for message in page.snapshot["messages"].values():
            # The browser draws a message again only if it differs, and "in 10 minutes" must count down.
            if ":R>" in (message.get("content") or ""):
                message["minute"] = self.env.now().minute

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        payload = super()._page_payload(page)
        payload["viewers"] += [
            {"id": key, "name": f"{user.name}'s DMs"} for key, user in self._in_dms.items()
        ]
        if isinstance(page.viewer, UserHandle):
            payload["viewerId"] = f"{_DM}{page.viewer.id}"
        return payload


def _face_assets(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """simcord keeps an uploaded emoji's name but not its picture, so the page is given those apart."""
    ids = {emoji.name: emoji.id for emoji in env.backend.application_emojis.values()}
    return {
        f"{CDN_BASE}/emojis/{ids[face_name(card)]}.png": (f"{card}.png", face_png(card))
        for card in PACK
        if face_name(card) in ids
    }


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
