"""`cribbage doctor`, with each check made to pass and to fail."""

import os
import re
import resource
import shutil
import sqlite3
from contextlib import closing

import discord as discord_py
import pytest
from simcord.backend.models import Overwrite

from bot.process.health import Health
from bot.store.files import examine_database, examine_disk
from bot.store.schema import migrate
from tests.command_line import ROOT
from tests.rig.portal import Portal, install_settings, run_command, until
from tests.rig.process import BotProcess
from tests.rig.server import INVITE_PERMISSIONS, TOKEN, Discord

THREAD_CREATED = discord_py.MessageType.thread_created.value
TO_CLEAR_A_THREAD = ["manage_threads", "read_message_history"]


class Host:
    def __init__(self, discord, folder):
        self.discord, self.backend, self.folder = discord, discord.backend, folder
        self.portal = Portal(discord)
        self.guild = discord.create_guild("Club")
        self.channel = self.backend.create_channel(self.guild.id, "cribbage")

    async def doctor(self, *arguments, **settings):
        """Each check's verdict and text."""
        status, said = await run_command(self.discord, self.folder, "doctor", *arguments, **settings)
        lines = [re.fullmatch(r"(ok|note|skip|FAIL) +([\w-]+): +(.+)", line) for line in said.splitlines()]
        assert all(lines), said
        assert status == any(line[1] == "FAIL" for line in lines)
        assert TOKEN not in said
        return {line[2]: f"{line[1]} {line[3]}" for line in lines}

    async def in_channel(self):
        return await self.doctor("--channel", self.channel.id)

    def overwrite(self, *, allow=(), deny=()):
        bits = [discord_py.Permissions(**dict.fromkeys(names, True)).value for names in (allow, deny)]
        self.channel.overwrites.append(Overwrite(self.backend.bot_user.id, 1, *bits))

    @property
    def messages(self):
        return [message for message in self._all_messages() if message.type != THREAD_CREATED]

    @property
    def notices(self):
        return [message for message in self._all_messages() if message.type == THREAD_CREATED]

    def _all_messages(self):
        return [message for channel in self.backend.messages.values() for message in channel.values()]

    @property
    def threads(self):
        return [channel for channel in self.backend.channels.values() if channel.is_thread]


@pytest.fixture
async def host(tmp_path):
    async with Discord(rate_limits=False) as discord:
        yield Host(discord, tmp_path)


def verdicts(found, *checks):
    return " ".join(found[check].split()[0] for check in checks)


async def test_beside_a_running_bot_all_is_well_until_discords_copy_changes(host):
    backend = host.backend
    host.discord.switch_on_activities()
    host.portal.application["privacy_policy_url"] = "https://example.invalid/privacy"
    async with BotProcess(host.discord, host.folder, CRIBBAGE_REQUESTS_PER_SECOND=10_000) as bot:
        await until(lambda: len(backend.application_emojis) == 52 and "Add App" in bot.log)
        host.portal.calls.clear()
        session = host.discord.gateway._request
        found = await host.in_channel()
        assert host.discord.gateway._request is session
        assert bot.process.returncode is None
    assert [check for check, line in found.items() if not line.startswith("ok")] == ["thread"]
    assert len(found) == 18
    assert all(call.method == "GET" or call.path.startswith("/channels/") for call in host.portal.calls)
    assert [call.method for call in host.portal.calls if call.files] == ["POST", "PATCH"]
    assert (host.messages, host.threads, host.notices) == ([], [], [])
    assert re.match("skip .*Manage Threads", found["thread"])

    subcommands = backend.commands[None]["cribbage", 1]["options"]
    next(each for each in subcommands if each["name"] == "challenge")["options"].pop()
    subcommands[:] = [each for each in subcommands if each["name"] != "help"]
    backend.application_emojis.popitem()
    found = await host.doctor()
    assert re.match("FAIL .* in /cribbage challenge, /cribbage help: restart the bot", found["commands"])
    assert found["emojis"].startswith("FAIL Discord lacks 1 of the 52")


async def test_before_the_first_start_it_says_to_start_and_changes_nothing(host):
    host.discord.switch_on_activities()
    host.portal.logins |= {"remaining": 200, "reset_after": 3_600_000}
    found = await host.doctor()
    for check in ("install", "commands", "user-apps", "emojis"):
        assert re.match("FAIL .*start the bot", found[check])
    assert found["logins"].startswith("FAIL 200 of the day's 1,000")
    assert verdicts(found, "token", "database", "disk", "channel", "new-dms") == "ok note ok skip skip"
    assert re.match("note .*Privacy Policy URL", found["privacy"])
    assert {call.method for call in host.portal.calls} == {"GET"}
    assert [path.name for path in host.folder.iterdir()] == ["command"]


@pytest.mark.parametrize(
    ("application", "line"),
    [
        ({}, "note .*permissions=309237697536"),
        ({"integration_types_config": {"0": {"oauth2_install_params": None}}}, "note"),
        ({"integration_types_config": {"1": {}}}, "FAIL .*tick Guild Install"),
        ({"integration_types_config": {"0": install_settings(["bot"], 8)}}, "ok"),
        (
            {"integration_types_config": {"0": install_settings(["bot"], INVITE_PERMISSIONS & ~(1 << 15))}},
            "FAIL Add App does not ask for Attach Files:",
        ),
        ({"interactions_endpoint_url": "https://example.invalid/hush"}, "FAIL .*clear Interactions Endpoint"),
        ({"bot_require_code_grant": True}, "FAIL .*turn off Requires OAuth2 Code Grant"),
    ],
)
async def test_install_settings(host, application, line):
    host.portal.application = application
    found = await host.doctor()
    assert re.match(line, found["install"])
    assert "hush" not in str(found)


@pytest.mark.parametrize(
    ("token", "check", "advice"),
    [
        ("not.the.secret", "token", "reset it"),
        ("", "token", "not set"),
        ("the secret", "settings", "copy it again"),
    ],
)
async def test_a_bad_token(host, token, check, advice):
    found = await host.doctor(DISCORD_TOKEN=token)
    assert re.match(f"FAIL .*{advice}", found[check])
    assert "secret" not in found[check] + found.get("discord", "")


async def test_a_discord_in_trouble_fails_only_the_checks_that_meet_it(host):
    host.discord.trouble("GET", "/gateway/bot", status=503)
    host.discord.trouble("GET", "/applications/*/commands", retry_after=250)
    host.discord.routes["GET", f"/applications/{host.backend.application_id}/emojis"] = lambda _: {}
    found = await host.doctor("--channel", 1234)
    assert re.match("FAIL Discord answered 503.*network", found["logins"])
    assert re.match("FAIL .*rate limit", found["commands"])
    assert found["emojis"].startswith("FAIL cannot read Discord's answer")
    assert re.match("FAIL .*Copy Channel ID", found["channel"])


@pytest.mark.parametrize(
    ("denied", "named", "expected"),
    [
        ("attach_files", "Attach Files", "ok FAIL ok ok"),
        ("embed_links", "Embed Links", "ok ok ok ok"),
        ("create_public_threads", "Create Public Threads", "ok ok ok FAIL"),
        ("send_messages_in_threads", "Send Messages in Threads", "ok ok ok FAIL"),
    ],
)
async def test_a_missing_permission_is_named(host, denied, named, expected):
    host.overwrite(allow=TO_CLEAR_A_THREAD, deny=[denied])
    found = await host.in_channel()
    assert found["permissions"].startswith(f"FAIL the bot lacks {named} there")
    assert verdicts(found, "post", "picture", "edit", "thread") == expected
    assert (host.messages, host.threads, found["clean-up"]) == ([], [], "ok nothing is left")


async def test_with_more_permissions_a_thread_is_tried_and_nothing_is_left(host):
    host.overwrite(allow=TO_CLEAR_A_THREAD)
    night = host.backend.create_thread(host.channel.id, "Club night, table 1", host.backend.bot_user.id)
    notices = host.notices
    found = await host.in_channel()
    assert (verdicts(found, "thread"), found["clean-up"]) == ("ok", "ok nothing is left")
    assert (host.threads, host.messages, host.notices) == ([night], [], notices)


async def test_what_cannot_be_cleaned_up_is_listed(host):
    host.overwrite(allow=TO_CLEAR_A_THREAD)
    for method in ("PATCH", "DELETE"):
        host.discord.trouble(method, "/channels/*", status=403, code=50013)
    found = await host.in_channel()
    assert verdicts(found, "edit", "clean-up") == "FAIL FAIL"
    assert [f"/{message.id}:" in found["clean-up"] for message in host.messages] == [True] * 3
    assert "could not delete the thread" in found["clean-up"]


async def test_a_post_that_may_have_landed_is_owned_up_to(host):
    host.overwrite(allow=TO_CLEAR_A_THREAD)
    host.discord.trouble("POST", "/channels/*", status=503)
    found = await host.in_channel()
    assert verdicts(found, "post", "thread") == "FAIL FAIL"
    assert found["clean-up"].startswith("note a test message may have been made")


async def test_a_thread_and_a_category(host):
    thread = host.backend.create_thread(host.channel.id, "quiet", host.backend.bot_user.id)
    host.overwrite(deny=["send_messages"])
    found = await host.doctor("--channel", thread.id)
    assert verdicts(found, "permissions", "post", "edit", "thread", "clean-up") == "ok ok ok skip ok"
    category = host.backend.create_channel(host.guild.id, "games", type=4)
    assert (await host.doctor("--channel", category.id))["channel"].startswith("FAIL no table can be posted")


def test_an_older_database_is_left_as_it_is(tmp_path):
    path = shutil.copy(ROOT / "tests/fixtures/format-1.db", tmp_path / "old.db")
    before = path.read_bytes()
    assert "in format 1; the next start migrates" in examine_database(path).text
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "advice"),
    [
        ("PRAGMA user_version = 999", "upgrade"),
        ("PRAGMA application_id = 7", "another program"),
        (0, "restore a backup"),
        (3 * 4096, "restore a backup"),
    ],
)
def test_a_database_that_cannot_be_used(tmp_path, damage, advice):
    migrate(path := tmp_path / "cribbage.db")
    assert examine_database(path).health is Health.OK
    if isinstance(damage, str):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(damage)
    else:
        with path.open("r+b") as file:
            file.seek(damage)
            file.write(bytes(4096))
    found = examine_database(path)
    assert (found.health, advice in found.text) == (Health.FAILED, True)


def test_a_disk_that_is_short_or_closed(tmp_path, monkeypatch):
    assert "cannot write in" in examine_disk(tmp_path / "missing" / "cribbage.db").text
    usage = shutil.disk_usage(os.curdir)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert str(examine_disk(tmp_path / "cribbage.db")).startswith("FAIL  disk:        only 3 MB is free")


def test_a_disk_with_no_room_at_all_is_called_full(tmp_path, monkeypatch):
    path = tmp_path / "cribbage.db"
    migrate(path)
    usage = shutil.disk_usage(os.curdir)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        database, disk = examine_database(path), examine_disk(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "the disk is full" in database.text
    assert "make room for 50 MB" in disk.text
