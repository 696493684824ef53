"""User installs, against the rig: on, off and refused."""

import pytest

from tests.rig.portal import COMMANDS_ONLY, Portal, run_command, until
from tests.rig.process import BotProcess


def synced(discord):
    commands = discord.backend.commands[None].values()
    return {each["name"]: (each["integration_types"], each["contexts"]) for each in commands}


async def test_friends_play_in_their_own_dm_through_a_kill(discord, crowd, tmp_path):
    Portal(discord)
    dee, eli = (discord.backend.make_user(name).id for name in ("Dee", "Eli"))
    discord.installs.installers.add(dee)
    chat = discord.installs.dm(dee, eli).id

    def hands():
        return [seen for seen in crowd.messages(chat) if seen.cards and seen.raw.visible_to(eli)]

    async with BotProcess(discord, tmp_path, CRIBBAGE_REQUESTS_PER_SECOND=10_000) as bot:
        table = crowd.answer_to(await crowd.command(dee, chat, "challenge"))
        await crowd.tap(eli, table, table.buttons[0])
        await until(hands)
        await bot.kill()
        discord.skip(16 * 60)
        await bot.start()
        before = hands()[-1].id
        await crowd.tap(eli, table, table.buttons[table.labels.index("My hand")])
        await until(lambda: hands() and hands()[-1].id > before)
    assert [seen.id for seen in crowd.messages(chat) if not seen.private] == [table.id]
    assert discord.installs.violations == []
    assert synced(discord) == {
        "cribbage": ([0, 1], [0, 1, 2]),
        "Challenge to cribbage": ([0, 1], [0, 2]),
        "cribbage-setup": ([0], [0]),
    }


@pytest.mark.parametrize("off", [True, False])
async def test_where_they_are_off_or_refused_the_bot_starts_as_before(discord, tmp_path, off):
    portal = Portal(discord)
    if off:
        portal.application["integration_types_config"] = {"0": COMMANDS_ONLY}
    else:
        discord.trouble("PUT", "/applications/*/commands", status=400, code=50035, times=1)
    async with BotProcess(discord, tmp_path, CRIBBAGE_REQUESTS_PER_SECOND=10_000) as bot:
        assert "User installs are off" in bot.log
    assert synced(discord)["cribbage"] == ([0], [0, 1])
    _, said = await run_command(discord, tmp_path, "doctor")
    (line,) = (line for line in said.splitlines() if "user-apps" in line)
    assert line.startswith("note" if off else "FAIL")
    assert ("tick User Install" in line) == off
