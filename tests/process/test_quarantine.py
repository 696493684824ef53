"""A bot that Discord has quarantined, as its players, its log and `cribbage doctor` show it."""

import pytest

from tests.rig.players import Pair
from tests.rig.portal import run_command
from tests.rig.waiting import until, within


@pytest.mark.parametrize("stopped_at", ["open", "send"])
async def test_hands_go_to_the_channel_and_the_host_is_told_once(bot, crowd, discord, tmp_path, stopped_at):
    known = Pair(crowd, 0)
    await within(known.start())
    discord.quarantine = stopped_at

    async def starts_in_the_channel(pair):
        challenge = crowd.answer_to(await crowd.command(pair.people[0], pair.channel_id, "challenge"))
        await crowd.tap(pair.people[1], challenge, challenge.buttons[0])
        await until(lambda: sum(bool(seen.cards) for seen in crowd.messages(pair.channel_id)) == 2)

    await starts_in_the_channel(Pair(crowd, 1))
    refusals = discord.statuses[403]
    await starts_in_the_channel(Pair(crowd, 2))
    assert discord.statuses[403] == refusals <= 2
    # Those who have had a DM before still get theirs.
    await within(known.play_on(10))
    assert "Deal 2" in known.panel(0)

    (warning,) = (line for line in bot.log.splitlines() if " INFO " not in line and " DEBUG " not in line)
    assert "quarantined" in warning
    status, said = await run_command(discord, tmp_path, "doctor")
    (line,) = (line for line in said.splitlines() if "new-dms:" in line)
    assert (status, line.startswith("FAIL"), "quarantined" in line) == (1, True, True)
