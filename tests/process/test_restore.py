"""Restoring a backup by the documented steps, while Discord keeps all that has happened since."""

import asyncio
import shutil
from itertools import cycle

from bot.store.files import uses_log
from tests.command_line import cribbage
from tests.rig.players import Pair
from tests.rig.process import BotProcess
from tests.rig.waiting import until, within


async def back_up(bot, folder):
    done = await asyncio.to_thread(cribbage, "backup", folder / "backup.db", CRIBBAGE_DATABASE=bot.database)
    assert done.returncode == 0, done.stderr


async def restore(bot, folder):
    assert await bot.stop() == 0
    for file in folder.glob("cribbage.db*"):
        file.unlink()
    shutil.copy(folder / "backup.db", bot.database)
    await bot.start()


async def test_no_old_button_reaches_a_newer_thing_however_often_it_is_restored(bot, crowd, tmp_path):
    ann, ben, channel = crowd.person("Ann"), crowd.person("Ben"), crowd.channel()
    await back_up(bot, tmp_path)
    old = []
    for _ in range(3):
        made = [
            crowd.answer_to(await crowd.command(ann, channel, name))
            for name in ("challenge", "night", "squares")
        ]
        await crowd.command(ann, channel, "vs-bot")
        await until(lambda: "My hand" in crowd.messages(channel)[-1].labels)
        made.append(crowd.messages(channel)[-1])
        for person, (seen, button) in zip(cycle((ben, ben, ann, ann)), old):
            answer = crowd.answer_to(await crowd.tap(person, seen, button))
            assert "no longer open" in answer or "no record of this game" in answer
        old += [(seen, seen.buttons[0]) for seen in made]
        if len(old) < 12:
            await restore(bot, tmp_path)


async def test_a_game_that_had_finished_reopens_with_a_live_panel_at_the_bottom(bot, crowd, tmp_path):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await within(pair.play_on(2))
    await back_up(bot, tmp_path)
    await within(pair.play_on(12))
    while not pair.finished:
        await within(pair._resign())
    await restore(bot, tmp_path)
    await until(lambda: all(pair.panel(seat).cards and "Deal 1" in pair.panel(seat) for seat in (0, 1)))
    await within(pair.play_on(12))
    assert "Deal 2" in pair.panel(0)


async def test_a_bot_whose_database_has_gone_stops_until_it_is_told_to_begin_afresh(bot, discord, tmp_path):
    await until(lambda: "Backed up to" in bot.log)
    assert f"on the database {bot.database.resolve()}" in bot.log
    assert await bot.stop() == 0
    for file in tmp_path.glob("cribbage.db*"):
        file.unlink()
    await bot.launch()
    assert await bot.process.wait() == 2
    assert "is missing" in bot.log.splitlines()[-1]
    assert not bot.database.exists()
    async with BotProcess(discord, tmp_path, ("bot", "run", "--fresh")):
        assert bot.database.exists()


async def test_a_running_bot_makes_the_days_backup(bot, tmp_path):
    await until(lambda: "Backed up to" in bot.log)
    (backup,) = (tmp_path / "backups").iterdir()
    assert not uses_log(backup)
