"""Whatever becomes of the command sync, the bot connects."""

import pytest

from tests.rig.players import Pair
from tests.rig.process import BotProcess
from tests.rig.waiting import until, within


async def test_an_entry_point_command_is_kept(discord, tmp_path):
    discord.switch_on_activities()
    before = dict(discord.entry_point)
    async with BotProcess(discord, tmp_path) as bot:
        assert ("cribbage", 1) in discord.backend.commands[None]
        assert before.items() <= discord.entry_point.items()
        assert "User installs are off" not in bot.log


@pytest.mark.parametrize(
    ("how", "logged"),
    [
        ({"status": 400, "code": 50035}, "could not sync the commands"),
        ({"retry_after": 3600}, "syncing the commands: Too many requests"),
    ],
    ids=["refused", "put off"],
)
async def test_a_game_goes_on_when_the_sync_fails(bot, crowd, discord, how, logged):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await bot.kill()
    discord.trouble("PUT", "/applications/*/commands", **how)
    await bot.start()
    await within(pair.play_on(2))
    await until(lambda: logged in bot.log)
    # Discord still has the commands from before, and they can still be clicked.
    door = crowd.answer_to(await crowd.command(pair.people[0], pair.channel_id, "help"))
    button = next(each for each in door.buttons if "ommands" in each["label"])
    page = crowd.answer_to(await crowd.tap(pair.people[0], door, button))
    assert "</cribbage " in f"{page.raw.content} {page.raw.embeds}"
    assert "Traceback" not in bot.log
