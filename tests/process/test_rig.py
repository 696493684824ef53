"""The bot as a real process, on loopback. The long runs of these are in `benchmarks/`."""

import asyncio
import resource
import shutil
import signal
import sys

import discord as discord_py
import pytest
from simcord.backend.models import Overwrite

from tests.command_line import cribbage
from tests.rig.audit import audit
from tests.rig.ordeal import ordeal
from tests.rig.players import UPDATE, Pair
from tests.rig.process import BotProcess
from tests.rig.server import TOKEN
from tests.rig.waiting import until, within


async def test_kills_lose_and_repeat_nothing(tmp_path):
    counts = await within(ordeal(tmp_path, tables=4, kills=3, most_moves=25, rate_limits=False))
    assert counts["games"] >= 4
    assert counts["errors logged"] == 0


async def test_games_finish_while_requests_fail_and_the_gateway_reconnects(tmp_path):
    counts = await within(
        ordeal(tmp_path, tables=3, failing=0.1, reconnects=["asked"], most_moves=11, seed=1)
    )
    assert counts["resumes"] == 1
    assert counts["responses"]["dropped"]
    assert counts["errors logged"] == 0


async def test_sigterm_a_backup_and_restoring_from_it(bot, crowd, tmp_path):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await within(pair.play_on(4))
    backup = tmp_path / "backup.db"
    done = await asyncio.to_thread(cribbage, "backup", backup, CRIBBAGE_DATABASE=bot.database)
    assert done.returncode == 0
    assert await bot.stop() == 0

    for file in tmp_path.glob("cribbage.db*"):
        file.unlink()
    shutil.copy(backup, bot.database)
    await bot.start()
    await within(pair.play_on())
    assert (await audit(crowd, [pair], bot.database))[0] == 1
    assert "permissions=309237697536" in bot.log
    assert "game 1: seat 0: Play" in bot.log
    assert TOKEN not in bot.log
    assert "WARNING" not in bot.log
    assert not set("♣♦♥♠") & set(bot.log)


async def test_a_second_bot_on_the_database_refuses_to_start(bot, discord, tmp_path):
    (tmp_path / "second").mkdir()
    second = BotProcess(discord, tmp_path / "second", CRIBBAGE_DATABASE=bot.database)
    await second.launch()
    assert await within(second.process.wait()) == 2
    assert second.log == f"cribbage: another cribbage bot is already running on the database {bot.database}\n"


async def test_a_wrong_token_gets_one_line(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN="wrong.token")
    await bot.launch()
    assert await within(bot.process.wait()) == 2
    (line,) = bot.log.splitlines()
    assert "rejected DISCORD_TOKEN" in line
    assert "wrong.token" not in line


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_disk_that_takes_no_more_leaves_the_move_unmade(bot, crowd):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await within(pair.play_on(1))
    await until(pair._choices)
    ((seat, panel),) = pair._choices()
    unlimited = (resource.RLIM_INFINITY,) * 2
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    answer = crowd.answer_to(await crowd.tap(pair.people[seat], panel, panel.buttons[0]))
    assert answer.private
    assert "couldn't save that" in answer
    assert len(panel.cards) == 4
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert (await crowd.tap(pair.people[seat], panel, panel.buttons[0])).callback == UPDATE
    assert len(panel.cards) == 3


async def test_dead_tokens_a_lost_permission_and_an_archived_thread(bot, crowd, discord):
    backend, parent = discord.backend, crowd.channel()
    thread = backend.create_thread(parent, "quiet", backend.bot_user.id)
    pair = Pair(crowd, 0, channel_id=thread.id)

    def table():
        return next((seen for seen in reversed(crowd.messages(thread.id)) if "My hand" in seen.labels), None)

    await within(pair.start())
    await within(pair.play_on(2))
    await until(lambda: table() and "to play" in table())
    first = table()
    assert first.raw.attachments

    discord.skip(16 * 60)
    thread.thread_metadata.archived = True
    # Behind the gateway's back, so that the bot finds out only from a 403.
    denied = discord_py.Permissions(attach_files=True).value
    backend.channels[parent].overwrites.append(Overwrite(backend.bot_user.id, 1, 0, denied))
    await within(pair.play_on(2))
    await until(lambda: table().id != first.id)
    assert "Attach Files" in table()
    assert not table().raw.attachments
    assert (discord.statuses[401] > 0, discord.statuses[403]) == (True, 1)

    thread.thread_metadata.locked = True
    await within(pair.play_on(2))
    await until(lambda: "thread has been locked. The game goes on here" in pair.panel(0))
    await within(pair.play_on())
    assert discord.statuses[403] == 2


async def test_a_tap_that_misses_its_deadline_is_still_shown(bot, crowd):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await within(pair.play_on(1))
    await until(pair._choices)
    ((seat, panel),) = pair._choices()
    bot.process.send_signal(signal.SIGSTOP)
    late = await crowd.tap(pair.people[seat], panel, panel.buttons[0])
    bot.process.send_signal(signal.SIGCONT)
    await until(lambda: len(panel.cards) == 3)
    assert late.answered_at is None


async def test_a_tap_that_crosses_with_its_panels_deletion_is_answered_and_shown(bot, crowd, discord):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await within(pair.play_on(1))
    await until(pair._choices)
    ((seat, panel),) = pair._choices()
    discord.backend.delete_message(pair.dms[seat], panel.id)
    assert (await crowd.tap(pair.people[seat], panel, panel.buttons[0])).answered_at
    await until(lambda: pair.panel(seat) and len(pair.panel(seat).cards) == 3)
    assert "WARNING" not in bot.log


async def test_a_form_is_opened_and_sent(bot, crowd):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await until(pair._choices)
    seat, panel = pair._choices()[0]
    person = pair.people[seat]
    lines = crowd.answer_to(await crowd.tap(person, panel, panel.buttons[panel.labels.index("Say")]))
    own_words = lines.buttons[lines.labels.index("Your own words…")]
    await crowd.fill_in(person, lines, own_words, words="What a cut")
    await until(lambda: any("What a cut" in seen for seen in crowd.messages(pair.dms[1 - seat])))
