"""Doing in one real channel what a game does there, and cleaning up."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import discord

from bot.chat import failures
from bot.chat.doctor.checkup import Checkup, Diagnosis
from bot.chat.failures import Fault
from bot.model.venue import Permission
from bot.process.findings import Health
from bot.render.game.reasons import permission_names
from bot.render.pictures.faces import face_png
from engine.cards import PACK

THREAD_NAME = "cribbage doctor"
_TEXT = "A test by `cribbage doctor`. It will be deleted in a moment."

_Place = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


async def examine_channel(client: discord.Client, channel_id: int, checkup: Checkup) -> None:
    trial = _Trial(client, channel_id)
    if not await checkup.run("channel", trial.find()):
        return
    await checkup.run("permissions", trial.permissions())
    try:
        if await checkup.run("post", trial.post()):
            await checkup.run("picture", trial.picture())
            await checkup.run("edit", trial.edit())
        await checkup.run("thread", trial.thread())
    finally:
        await checkup.run("clean-up", trial.clean_up())


class _Trial:
    _channel: _Place

    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._client, self._channel_id = client, channel_id
        self._granted = discord.Permissions.none()
        self._posted: list[discord.Message] = []
        self._thread: discord.Thread | None = None
        # What may have been left behind by a request that failed, but that Discord may have carried out.
        self._in_doubt: list[str] = []

    async def find(self) -> Diagnosis:
        channel = await self._client.fetch_channel(self._channel_id)
        if not isinstance(channel, _Place):
            return (
                Health.FAILED,
                "no table can be posted there: give the id of a server's text channel or thread",
            )
        self._channel = channel
        return Health.OK, f"the bot can see #{channel.name}"

    async def permissions(self) -> Diagnosis:
        channel = self._channel
        needed = [Permission.VIEW_CHANNEL, Permission.EMBED_LINKS, Permission.ATTACH_FILES]
        if isinstance(channel, discord.Thread):
            needed.append(Permission.SEND_MESSAGES_IN_THREADS)
        elif isinstance(channel, discord.TextChannel):
            needed = list(Permission)
        else:
            needed.append(Permission.SEND_MESSAGES)
        self._granted = await self._fetch_permissions()
        if missing := [each for each in needed if not getattr(self._granted, each)]:
            advice = "allow that for the bot's role, under Edit Channel, Permissions"
            return Health.FAILED, f"the bot lacks {permission_names(missing)} there: {advice}"
        return Health.OK, f"the bot has {permission_names(needed)}"

    async def _fetch_permissions(self) -> discord.Permissions:
        client, channel = self._client, self._channel
        ruling = (
            await client.fetch_channel(channel.parent_id) if isinstance(channel, discord.Thread) else channel
        )
        assert isinstance(ruling, discord.abc.GuildChannel)
        assert client.user is not None
        # With no gateway session the server's roles are not cached, so they must be fetched.
        ruling.guild = await client.fetch_guild(ruling.guild.id, with_counts=False)
        # The base class's method, since a text channel's hides some permissions if Send Messages is missing.
        return discord.abc.GuildChannel.permissions_for(
            ruling, await ruling.guild.fetch_member(client.user.id)
        )

    async def post(self) -> Diagnosis:
        with self._noting_doubt("a test message"):
            self._posted.append(await self._channel.send(_TEXT))
        return Health.OK, "posted a message"

    async def picture(self) -> Diagnosis:
        with self._noting_doubt("a test picture"):
            self._posted.append(await self._channel.send(_TEXT, file=_picture(0)))
        if not self._posted[-1].attachments:
            return Health.FAILED, "the message came without it: allow Attach Files for the bot's role"
        return Health.OK, "uploaded a picture"

    async def edit(self) -> Diagnosis:
        message = self._posted[-1]
        # A table's board is replaced in the same way.
        pictures = [_picture(1)] if message.attachments else []
        await message.edit(content=f"{_TEXT} Edited.", attachments=pictures)
        return Health.OK, "edited a message, and replaced its picture" if pictures else "edited a message"

    async def thread(self) -> Diagnosis:
        if not isinstance(self._channel, discord.TextChannel):
            return Health.SKIPPED, "only a text channel can hold threads"
        if not (self._granted.manage_threads and self._granted.read_message_history):
            needed = "Manage Threads and Read Message History, which games do not need"
            return Health.SKIPPED, f"a test thread could not be cleared away without {needed}"
        with self._noting_doubt(f"a thread named '{THREAD_NAME}'"):
            self._thread = await self._channel.create_thread(
                name=THREAD_NAME, type=discord.ChannelType.public_thread, auto_archive_duration=60
            )
        with self._noting_doubt("a test message in the thread"):
            self._posted.append(await self._thread.send(_TEXT))
        return Health.OK, "opened a thread, and posted in it"

    @contextmanager
    def _noting_doubt(self, what: str) -> Iterator[None]:
        try:
            yield
        except failures.FAILURES as error:
            if failures.fault_of(error) is Fault.HICCUP:
                self._in_doubt.append(what)
            raise

    async def clean_up(self) -> Diagnosis:
        stuck = [message for message in self._posted if not await _deleted(message)]
        left = [f"could not delete {message.jump_url}: delete it by hand" for message in stuck]
        left += [f"{what} may have been made after all: look, and delete it" for what in self._in_doubt]
        if self._thread:
            left += await self._put_away(self._thread)
        if left:
            return Health.FAILED if stuck else Health.NOTE, "; ".join(left)
        return Health.OK, "nothing is left"

    async def _put_away(self, thread: discord.Thread) -> list[str]:
        """Delete the thread and its notice. Gives a line for each that could not be deleted."""
        left = []
        if not await self._delete_notice(thread):
            left.append("the channel may still show a notice of the thread")
        if not await _deleted(thread):
            left.append(f"could not delete the thread {thread.jump_url}: delete it by hand")
        return left

    async def _delete_notice(self, thread: discord.Thread) -> bool:
        """Discord announces a new thread in its channel, in the bot's name."""
        try:
            async for message in self._channel.history(limit=20):
                ours = message.author == self._client.user and message.content == THREAD_NAME
                if ours and message.type is discord.MessageType.thread_created and message.id >= thread.id:
                    await message.delete()
        except failures.FAILURES:
            return False
        return True


async def _deleted(thing: discord.Message | discord.Thread) -> bool:
    try:
        await thing.delete()
    except failures.FAILURES as error:
        return isinstance(error, discord.NotFound)
    return True


def _picture(number: int) -> discord.File:
    return discord.File(BytesIO(face_png(PACK[number])), "card.png", description="A playing card")
