"""Starting, staying up and stopping, as a host sees them."""

import asyncio
import json
import shutil
import signal
import socket
import ssl
import subprocess
from types import SimpleNamespace

import pytest
from aiohttp import web

from bot.store import open_store
from bot.store.runs import SavedStopwatch, StopwatchStore
from tests.command_line import cribbage
from tests.rig.players import Crowd, Pair
from tests.rig.portal import COMMANDS_ONLY, Portal, install_settings, run_command, until
from tests.rig.process import BotProcess
from tests.rig.server import INVITE_PERMISSIONS, TOKEN, Discord


@pytest.fixture
async def discord():
    async with Discord(rate_limits=False) as served:
        yield served


@pytest.fixture
def portal(discord):
    return Portal(discord)


@pytest.fixture
async def bot(discord, portal, tmp_path):
    """Not yet launched."""
    process = BotProcess(discord, tmp_path, CRIBBAGE_REQUESTS_PER_SECOND=10_000)
    yield process
    if process.process:
        await process.kill()


@pytest.fixture
def nowhere():
    """The address of a port of our own that takes no connections."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"ws://127.0.0.1:{deaf.getsockname()[1]}/"


async def status(bot):
    done = await asyncio.to_thread(cribbage, "status", "--json", CRIBBAGE_DATABASE=bot.database)
    answer = json.loads(done.stdout)
    assert done.returncode == (not answer["connected"])
    return answer["state"]


async def comes_to_be(bot, state):
    async with asyncio.timeout(90):
        while await status(bot) != state:
            assert bot.process.returncode is None, bot.log


async def last_line(bot):
    assert await asyncio.wait_for(bot.process.wait(), 90) == 2
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log
    return bot.log.splitlines()[-1]


async def test_status_follows_the_bot(bot, discord):
    assert await status(bot) == "stopped"
    await bot.start()
    await comes_to_be(bot, "connected")

    bot.process.send_signal(signal.SIGSTOP)
    assert await status(bot) == "silent"
    bot.process.send_signal(signal.SIGCONT)
    await comes_to_be(bot, "connected")

    await bot.kill()
    assert await status(bot) == "silent"
    await bot.start()
    await comes_to_be(bot, "connected")
    assert await bot.stop() == 0
    assert await status(bot) == "stopped"


async def test_status_while_the_gateway_is_down(bot, discord, nowhere):
    # Where it is told to resume.
    discord.gateway.url = nowhere
    await bot.start()
    await comes_to_be(bot, "connected")
    discord.gateway.reconnect("dropped")
    await until(lambda: "Attempting a reconnect" in bot.log)
    assert await status(bot) == "disconnected"
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(("path", "times"), [("/users/@me", 5), ("/gateway/bot", 2)])
async def test_an_outage_at_start_up_is_waited_out(bot, discord, path, times):
    discord.trouble("GET", path, status=503, times=times)
    await bot.start()
    waits = [line.split()[-2] for line in bot.log.splitlines() if "connecting to Discord" in line]
    assert waits == ["0.25", "0.5", "1", "2", "4"][:times]
    assert "ERROR" not in bot.log


async def test_a_login_that_fails_leaves_the_players_clocks_alone(bot, discord):
    async with open_store(bot.database) as store:
        await StopwatchStore(store.database).save(SavedStopwatch(5000, None, None))
    discord.trouble("GET", "/users/@me", status=503)
    await bot.launch()
    await until(lambda: "trying again in 0.5 s" in bot.log)
    assert await bot.stop() == 0
    async with open_store(bot.database) as store:
        assert (await StopwatchStore(store.database).load()).reading == 5000


async def test_a_gateway_that_is_down_at_start_up_is_waited_for(bot, portal, nowhere):
    portal.gateway_url = nowhere
    await bot.launch()
    await until(lambda: "trying again in 1 s" in bot.log)
    assert await status(bot) == "disconnected"
    assert await bot.stop() == 0
    assert "ERROR" not in bot.log


async def test_with_few_logins_left_it_waits_its_turn(bot, discord, portal):
    portal.logins |= {"remaining": 60, "reset_after": 36_000_000}
    await bot.launch()
    await until(
        lambda: "only 60 of Discord's 1000 logins a day are left, so this one waits 3600 s" in bot.log
    )
    assert await status(bot) == "disconnected"
    assert not discord.gateway.connected.is_set()
    assert await bot.stop() == 0


@pytest.mark.parametrize(
    ("number", "delay"), [(signal.SIGTERM, 0.001), (signal.SIGINT, 0.001), (signal.SIGTERM, 2.005)]
)
async def test_a_signal_just_after_connecting_is_a_clean_stop(bot, discord, number, delay):
    """discord.py calls the bot ready two seconds after its last server arrives."""
    discord.create_guild("Club")
    await bot.launch()
    await asyncio.wait_for(discord.gateway.connected.wait(), 90)
    await asyncio.sleep(delay)
    bot.process.send_signal(number)
    assert await bot.process.wait() == 0
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log
    assert bot.log.endswith("Stopped. Every game is saved.\n")


async def test_a_token_reset_ends_in_one_line_and_a_stray_401_does_not(bot, discord):
    crowd = Crowd(discord)
    await bot.start()
    pair = Pair(crowd, 0)
    await pair.start()
    stray = discord.trouble("*", "/channels/*", status=401, times=1)
    playing = asyncio.create_task(pair.play_on())
    await until(lambda: stray.hits)
    await comes_to_be(bot, "connected")
    playing.cancel()

    discord.token = "a.new.token"
    playing = asyncio.create_task(Pair(crowd, 1).play())
    assert (await last_line(bot)).startswith("cribbage: Discord rejected DISCORD_TOKEN: reset it")
    playing.cancel()


async def test_the_gateway_closing_with_4004_ends_in_one_line(bot, discord):
    await bot.start()
    # A close frame, with its code.
    discord.gateway._request.transport.write(b"\x88\x02" + (4004).to_bytes(2))
    assert (await last_line(bot)).startswith("cribbage: Discord rejected DISCORD_TOKEN: reset it")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl, to make a certificate")
async def test_a_certificate_that_python_cannot_verify_gets_advice(tmp_path):
    pem = tmp_path / "server.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out server.pem"
    await asyncio.to_thread(subprocess.run, make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(pem, tmp_path / "key.pem")

    async def redirect(_):
        raise web.HTTPTemporaryRedirect(f"https://127.0.0.1:{runner.addresses[1][1]}/")

    runner = web.ServerRunner(web.Server(redirect))
    await runner.setup()
    for secured in (None, context):
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=secured).start()
    front = SimpleNamespace(port=runner.addresses[0][1])
    ran, examined = [await run_command(front, tmp_path, command) for command in ("run", "doctor")]
    await runner.cleanup()
    assert (ran[0], len(ran[1].splitlines()), examined[0]) == (2, 1, 1)
    assert "Install Certificates.command" in ran[1]
    assert "Install Certificates.command" in examined[1]


async def test_add_app_is_made_to_bring_the_bot_once(bot, portal):
    await bot.start()
    await until(lambda: "Add App brings the bot" in bot.log)
    await bot.stop()
    await bot.start()
    await comes_to_be(bot, "connected")
    config = portal.application["integration_types_config"]
    assert config["0"]["oauth2_install_params"] == {
        "scopes": ["applications.commands", "bot"],
        "permissions": INVITE_PERMISSIONS,
    }
    assert config["1"] == COMMANDS_ONLY
    assert sum(call.method == "PATCH" for call in portal.calls) == 1


@pytest.mark.parametrize(
    "own",
    [
        {"integration_types_config": {"0": install_settings(["applications.commands", "bot"], 2048)}},
        {"integration_types_config": {"0": {}}},
        {"custom_install_url": "https://example.invalid/add"},
        {"bot_public": False},
    ],
)
async def test_a_hosts_own_install_settings_are_left_alone(bot, portal, own):
    portal.application |= own
    await bot.start()
    await comes_to_be(bot, "connected")
    assert sum(call.path == "/oauth2/applications/@me" for call in portal.calls) == 2
    assert "PATCH" not in {call.method for call in portal.calls}


async def test_install_settings_that_are_refused_do_not_stop_the_bot(bot, discord):
    refused = discord.trouble("PATCH", "/applications/@me", status=403)
    await bot.start()
    await comes_to_be(bot, "connected")
    assert (refused.hits, bot.log.count("could not change the install settings")) == (1, 1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"CRIBBAGE_PAUSE": "soon"}, "CRIBBAGE_PAUSE should be a valid number"),
        ({"CRIBBAGE_PAUSE": "-1"}, "CRIBBAGE_PAUSE should be greater"),
        ({"DISCORD_TOKEN": "hush hush"}, "DISCORD_TOKEN has a space"),
        ({"CRIBBAGE_DATABASE": "no/such/games.db"}, "there is no folder no/such"),
        ({"CRIBBAGE_DATABASE": "."}, "it is a folder"),
        ({"CRIBBAGE_DATABASE": "../notes.txt"}, "not a database"),
        ({"CRIBBAGE_DATABASE": "/proc/games.db"}, "cannot use the database /proc/games.db"),
        ({"CRIBBAGE_DATABASE": "x" * 5000}, "too long"),
    ],
)
async def test_a_bad_setting_stops_the_bot_before_it_connects(discord, tmp_path, settings, cause):
    (tmp_path / "notes.txt").write_text("Remember the milk. " * 20)
    code, said = await run_command(discord, tmp_path, "run", **{"DISCORD_TOKEN": "hush"} | settings)
    (line,) = said.splitlines()
    assert (code, cause in line, "hush" in line) == (2, True, False)
    assert not discord.statuses


@pytest.mark.parametrize("ending", ["pass", "raise KeyboardInterrupt"])
async def test_run_exits_though_a_thought_is_unfinished(discord, tmp_path, ending):
    """On Windows, Ctrl+C comes out of the event loop as `KeyboardInterrupt`."""
    (tmp_path / "thinking.py").write_text(f"""
import threading
from concurrent.futures import ThreadPoolExecutor
import bot.chat.serve, bot.cli

async def serve(settings, token):
    ThreadPoolExecutor().submit(threading.Event().wait)
    {ending}

bot.chat.serve.serve = serve
bot.cli.main()
""")
    thinking = BotProcess(discord, tmp_path, ("thinking", "run"))
    await thinking.launch()
    assert (await asyncio.wait_for(thinking.process.wait(), 60), thinking.log) == (0, "")
