"""The checks of `cribbage doctor` that ask Discord. They open no gateway session, and change no setting."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.failures import Fault
from bot.chat.install import (
    SERVER_INSTALL,
    USER_INSTALL,
    Payload,
    add_app_settings,
    invite_link,
    is_default,
    user_install_link,
)
from bot.chat.router import is_entry_point, register, serve_user_installs
from bot.chat.serve import cause_of, hosts_fault, seconds_before_login
from bot.chat.timeouts import limit_waits, request_timeouts
from bot.model.venue import Permission
from bot.process.health import Finding, Health
from bot.render.game.reasons import permission_names
from bot.render.pictures.faces import face_name, face_png
from engine.cards import PACK

Report = Callable[[Finding], None]
Diagnosis = tuple[Health, str]

_ADVICE = {
    Fault.HICCUP: "check this machine's network and clock, and discordstatus.com, then try again",
    Fault.RATE_LIMITED: "this is a rate limit, so try again in a few minutes",
    Fault.CHANNEL_GONE: "there is no such channel; turn on Developer Mode, and use Copy Channel ID",
    Fault.NO_ACCESS: "invite the bot to that server, give it View Channel, and add it to a private thread",
    Fault.NO_PERMISSION: "allow it for the bot's role, under Edit Channel, Permissions",
    Fault.NO_UPLOADS: "Discord is limiting uploads in this server; ask its owner, or play with text only",
    Fault.THREAD_ARCHIVED: "reopen the thread, or try another channel",
    Fault.THREAD_LOCKED: "unlock the thread, or try another channel",
    Fault.AUTOMOD: "exempt the bot's role from the server's AutoMod rules",
}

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

THREAD_NAME = "cribbage doctor"
_TEXT = "A test by `cribbage doctor`. It will be deleted in a moment."

_Place = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Checkup:
    def __init__(self, report: Report) -> None:
        self._report = report

    async def run(self, check: str, work: Awaitable[Diagnosis]) -> bool:
        """Report what the check finds, and give whether it passed."""
        try:
            health, text = await work
        except (discord.DiscordException, *failures.DROPPED) as error:
            health, text = Health.FAILED, _advice(cause_of(error))
        except (KeyError, TypeError, ValueError) as error:
            # From a proxy's page in place of Discord's answer, say.
            advice = "check for a proxy in the way, upgrade cribbage-bot, or report this"
            health, text = Health.FAILED, f"cannot read Discord's answer ({type(error).__name__}): {advice}"
        self._report(Finding(check, health, text))
        return health is not Health.FAILED


def _advice(error: BaseException) -> str:
    if advice := hosts_fault(error):
        return advice
    advice = _ADVICE.get(failures.fault_of(error), "try again, and report this if it lasts")
    if isinstance(error, discord.HTTPException):
        # Text with no code is left out: it may be a Cloudflare page, which shows the host's IP address.
        detail = f", code {error.code}, {error.text[:200]}" if error.code else ""
        return f"Discord answered {error.status}{detail}: {advice}"
    return f"the request failed ({type(error).__name__}): {advice}"


async def examine_discord(token: str, channel_id: int | None, report: Report) -> None:
    checkup = Checkup(report)
    # Not a `CribbageBot`, which would sync its commands and resume its games as it logged in.
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=request_timeouts()) as client:
        limit_waits(client)
        if not await checkup.run("token", _check_token(client, token)):
            report(Finding("discord", Health.SKIPPED, "the other checks need to log in"))
            return
        await checkup.run("logins", _check_logins(client))
        await checkup.run("install", _check_install(client))
        await checkup.run("privacy", _check_privacy_policy(client))
        await checkup.run("commands", _check_commands(client))
        await checkup.run("user-apps", _check_user_installs(client))
        await checkup.run("emojis", _check_emojis(client))
        if channel_id is None:
            report(Finding("channel", Health.SKIPPED, "give --channel ID to try posting in one"))
        else:
            await examine_channel(client, channel_id, checkup)


async def _check_token(client: discord.Client, secret: str) -> Diagnosis:
    await client.login(secret)
    return Health.OK, f"Discord accepts it, for {client.user}"


async def _check_logins(client: discord.Client) -> Diagnosis:
    shards, _, limit = await client.http.get_bot_gateway()
    left = f"{limit['remaining']:,} of the day's {limit['total']:,} are left"
    if seconds_before_login(limit, shards):
        return Health.FAILED, f"{left}, so starts are being slowed: look in the log for why the bot restarts"
    return Health.OK, left


async def _check_install(client: discord.Client) -> Diagnosis:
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


async def _check_privacy_policy(client: discord.Client) -> Diagnosis:
    assert client.application is not None
    if client.application.privacy_policy_url:
        return Health.OK, "the application links to a privacy policy"
    advice = f"set Privacy Policy URL, under General Information {_PORTAL}; docs/privacy.md has the facts"
    return Health.NOTE, f"Discord requires a privacy policy, and none is linked: {advice}"


async def _check_user_installs(client: discord.Client) -> Diagnosis:
    assert client.application_id is not None
    application: Payload = await client.http.application_info()
    if USER_INSTALL not in (application.get("integration_types_config") or ()):
        advice = f"tick User Install, under Installation {_PORTAL}, with the applications.commands scope"
        return Health.NOTE, f"off, so friends cannot play in their own DMs: {advice}, and restart the bot"
    if not serve_user_installs(await client.http.get_global_commands(client.application_id)):
        return Health.FAILED, "on, but the commands have not been synced for them: restart the bot"
    return Health.OK, f"on; a player adds the app with {user_install_link(client.application_id)}"


async def _check_commands(client: discord.Client) -> Diagnosis:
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


async def _check_emojis(client: discord.Client) -> Diagnosis:
    there = {emoji.name for emoji in await client.fetch_application_emojis()}
    if missing := sum(face_name(card) not in there for card in PACK):
        advice = "start the bot, which uploads them, and see its log if they have not come in a few minutes"
        return Health.FAILED, f"Discord lacks {missing} of the {len(PACK)} card faces: {advice}"
    return Health.OK, f"all {len(PACK)} card faces are there"


async def examine_channel(client: discord.Client, channel_id: int, checkup: Checkup) -> None:
    """Do in one real channel what a game does there, and clean up."""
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
