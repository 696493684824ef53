"""Requests that hang, are rate limited or are refused, on the rig."""

import pytest

from tests.rig.players import Pair
from tests.rig.waiting import until, within


async def at_the_lead(pair):
    await within(pair.start())
    await within(pair.play_on(1))
    await until(pair._choices)
    return pair._choices()[0]


def table_of(crowd, pair):
    tables = (seen for seen in reversed(crowd.messages(pair.channel_id)) if "My hand" in seen.labels)
    name = crowd.backend.users[pair.people[0]].name
    return next((seen.text for seen in tables if name in seen), "")


@pytest.mark.parametrize("hang", ["answer", "body"])
async def test_a_request_that_hangs_is_made_again_and_holds_up_no_other_game(bot, crowd, discord, hang):
    discord.trouble("POST", "*/threads", status=403, code=50013)
    one = Pair(crowd, 0)
    other = Pair(crowd, 1, channel_id=one.channel_id)
    for pair in (one, other):
        await at_the_lead(pair)
        await until(lambda pair=pair: "to lead" in table_of(crowd, pair))
    trouble = discord.trouble("PATCH", f"/channels/{one.channel_id}/*", hang=hang, times=1)
    await within(one.play_on(1))
    await until(lambda: trouble.hits)
    await within(other.play_on(1))
    await until(lambda: all("to play" in table_of(crowd, pair) for pair in (one, other)))
    await until(lambda: "TimeoutError; trying again" in bot.log)
    assert " ERROR " not in bot.log


async def test_later_games_each_get_a_thread_with_only_the_invite_links_permissions(bot, crowd):
    channel_id = crowd.channel()

    def threads():
        return [each.id for each in crowd.backend.channels.values() if each.parent_id == channel_id]

    for number in range(5):
        await at_the_lead(Pair(crowd, number, channel_id=channel_id))
    await until(lambda: len(threads()) == 4 or "no thread" in bot.log)
    assert len(threads()) == 4
    await until(lambda: any("1 to lead" in seen for seen in crowd.messages(threads()[0])))


@pytest.mark.parametrize("how", [{"hang": "answer"}, {"retry_after": 250}], ids=["hang", "rate limit"])
async def test_a_second_game_whose_thread_does_not_come_is_compact(bot, crowd, discord, how):
    trouble = discord.trouble("POST", "*/threads", **how)
    one = Pair(crowd, 0)
    other = Pair(crowd, 1, channel_id=one.channel_id)
    for pair in (one, other):
        await at_the_lead(pair)
    await within(other.play_on(1))
    await until(lambda: "to play" in table_of(crowd, other))
    assert "**Deal 1** of game 2" in table_of(crowd, other)
    assert trouble.hits >= 1


async def test_a_long_rate_limit_on_a_dm_sends_the_hand_to_the_channel(bot, crowd, discord):
    pair = Pair(crowd, 0)
    trouble = discord.trouble("POST", f"/channels/{pair.dms[0]}/messages", retry_after=250)
    await within(pair.start())
    await until(lambda: any(seen.private and seen.cards for seen in crowd.messages(pair.channel_id)))
    assert trouble.hits == 1


async def test_a_long_rate_limit_on_a_token_leaves_the_dm_to_be_edited_by_id(bot, crowd, discord):
    pair = Pair(crowd, 0)
    seat, _ = await at_the_lead(pair)
    discord.trouble("PATCH", "/webhooks/*", retry_after=250)
    await within(pair.play_on(1))
    await until(lambda: "Your turn" in pair.panel(1 - seat))


async def test_with_uploads_limited_a_game_is_played_in_text(bot, crowd, discord):
    trouble = discord.trouble("*", "*", status=403, code=400001, with_files=True)
    pair = Pair(crowd, 0)
    await within(pair.play(12))
    await until(lambda: any("resigned" in seen for seen in crowd.messages(pair.channel_id)))
    assert 3 <= trouble.hits <= 5


async def test_a_pick_keeps_the_board_without_sending_it_again(bot, crowd, discord):
    pair, calls = Pair(crowd, 0), []
    await within(pair.start())
    panel = pair.panel(1)
    await crowd.tap(pair.people[1], panel, panel.buttons[0])
    board = panel.raw.attachments[0]["id"]
    discord.watchers.append(calls.append)
    await crowd.tap(pair.people[1], panel, panel.buttons[1])
    assert sum("✓" in label for label in panel.cards) == 2
    assert [file["id"] for file in panel.raw.attachments] == [board]
    assert not any(call.files for call in calls if call.path.endswith("/callback"))
