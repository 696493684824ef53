"""Answers that hold a picture or a file, which may take longer to upload than Discord waits for an answer."""

import asyncio
import re

import pytest

from tests.rig.players import UPDATE, Pair
from tests.rig.process import BotProcess
from tests.rig.waiting import until, within

# In bytes a second. A picture then takes 3 to 5 seconds.
SLOW = 5800


@pytest.fixture
def calls(discord):
    made = []
    discord.watchers.append(made.append)
    return made


def requests_for(sent, calls):
    """Each as its method, and whether it held an upload."""
    return [(call.method, bool(call.files)) for call in calls if sent.record.token in call.path]


def stale_pictures(calls):
    """Every panel that was left, even for a moment, with a picture of another count than its words give."""
    return [
        call.message
        for call in calls
        if (count := re.search(r"\*\*(Count \d+)\*\*", call.message.get("content", "")))
        and any(f"{count[1]}." not in file["description"] for file in call.message["attachments"])
    ]


async def after_a_game(crowd):
    pair = Pair(crowd, 0)
    await within(pair.play(0))
    return pair.people[0], pair.channel_id


async def test_a_slow_picture_follows_its_answer_until_the_link_is_fast_again(bot, crowd, discord, calls):
    ann, channel_id = await after_a_game(crowd)

    async def stats():
        sent = await crowd.command(ann, channel_id, "stats")
        assert sent.answered_at, "this interaction failed"
        card = crowd.answer_to(sent)
        assert ("Games: **1**" in card, card.private) == (True, False)
        await until(lambda: card.raw.attachments)
        return requests_for(sent, calls)

    assert await stats() == [("POST", True)]
    discord.uplink = SLOW
    assert await stats() == [("POST", False), ("PATCH", True)]
    discord.uplink = float("inf")
    # Too soon to know that, so no time is spent on trying the picture first.
    assert await stats() == [("POST", False), ("PATCH", True)]
    assert await stats() == [("POST", True)]
    assert "WARNING" not in bot.log


async def lay_a_card(crowd, pair, seat):
    await until(lambda: seat in dict(pair._choices()))
    panel = pair.panel(seat)
    card = next(each for each in panel.buttons if not each["disabled"])
    sent = await crowd.tap(pair.people[seat], panel, card)
    assert sent.callback == UPDATE
    return sent


async def at_the_first_lead(crowd):
    pair = Pair(crowd, 0)
    await within(pair.start())
    await within(pair.play_on(1))
    await until(lambda: all("Count 0" in pair.panel(seat) for seat in (0, 1)))
    ((leader, _),) = pair._choices()
    return pair, leader


async def test_a_late_picture_is_never_stood_in_for_by_the_old_one_and_a_second_gives_way(
    bot, crowd, discord, calls
):
    pair, leader = await at_the_first_lead(crowd)
    panel = pair.panel(leader)
    discord.trouble("POST", "*/callback", hang="answer", with_files=True, times=1)
    sent = await lay_a_card(crowd, pair, leader)
    await until(lambda: len(requests_for(sent, calls)) == 2)
    assert requests_for(sent, calls) == [("POST", False), ("PATCH", True)]
    assert panel.raw.attachments

    await lay_a_card(crowd, pair, 1 - leader)
    discord.trouble("POST", "*/callback", hang="answer", with_files=True, times=1)
    sent = await lay_a_card(crowd, pair, leader)
    await until(lambda: len(requests_for(sent, calls)) == 2)
    assert requests_for(sent, calls) == [("POST", False), ("PATCH", False)]
    assert not panel.raw.attachments
    assert stale_pictures(calls) == []


async def test_pictures_give_way_on_a_full_link_and_come_back_when_it_clears(crowd, discord, calls, tmp_path):
    def written(since):
        """Whether each was a table, and whether it had a picture."""
        live = (call.message for call in calls[since:] if "Deal" in call.message.get("content", ""))
        tables = {str(pair.channel_id) for pair in pairs}
        return {
            (str(each["channel_id"]) in tables, bool(each["attachments"]))
            for each in live
            if each["components"]
        }

    async def keep_playing(pair):
        while True:
            await pair.play()

    pairs = [Pair(crowd, number, pace=0.5) for number in range(6)]
    async with BotProcess(discord, tmp_path, CRIBBAGE_REQUESTS_PER_SECOND=10_000, RIG_GIVE_WAY=2) as bot:
        playing = [asyncio.create_task(keep_playing(pair)) for pair in pairs]
        try:
            await until(lambda: all(pair.panel(1) for pair in pairs))
            # In bytes a second: enough for their words, and for a tenth of their pictures.
            discord.uplink, capped = 120_000, len(calls)
            await until(lambda: written(capped) >= {(True, False), (False, False)})
            discord.uplink = float("inf")
            await until(lambda: written(-60) == {(True, True), (False, True)})
        finally:
            for task in playing:
                task.cancel()
        assert stale_pictures(calls) == []
        assert not any("refusing" in call.message.get("content", "") for call in calls)
        assert " ERROR " not in bot.log


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize("refused", [False, True])
async def test_a_late_picture_never_changes_a_page_that_has_been_turned(bot, crowd, discord, calls, refused):
    pair = Pair(crowd, 0)
    await within(pair.play(12))
    ann = pair.people[0]
    sent = await crowd.command(ann, pair.channel_id, "review")
    await until(lambda: crowd.answer_to(sent).raw.attachments)
    page = crowd.answer_to(sent)

    async def tap(word):
        return await crowd.tap(ann, page, next(each for each in page.buttons if word in each["label"]))

    chart_bytes = page.raw.attachments[0]["size"]
    await tap("Each deal")
    discord.uplink = chart_bytes / 3
    if refused:
        discord.trouble("PATCH", "*/@original", status=400, code=400001, with_files=True, times=1)
    back = await tap("Back")
    await asyncio.sleep(0.5)
    await tap("Each deal")
    await until(lambda: "could not add a picture" in bot.log or ("PATCH", False) in requests_for(back, calls))
    assert ("deal 1 of" in page, page.raw.attachments) == (True, [])


async def test_an_answer_that_landed_unheard_is_not_repeated(bot, crowd, discord, calls):
    ann, channel_id = await after_a_game(crowd)
    discord.trouble("POST", "*/callback", hang="after", times=1)
    sent = await crowd.command(ann, channel_id, "stats")
    await until(lambda: len(requests_for(sent, calls)) > 1 or "WARNING" in bot.log)
    (card,) = (seen for seen in crowd.messages(channel_id) if "Games: **1**" in seen)
    assert len(card.raw.attachments) == 1
    assert "WARNING" not in bot.log


async def test_a_file_follows_an_acknowledgement(bot, crowd, discord):
    ann, channel_id = crowd.person("Ann"), crowd.channel()
    page = crowd.answer_to(await crowd.command(ann, channel_id, "privacy"))
    # So slow that even a small file would miss the deadline.
    discord.uplink = 300
    sent = await crowd.tap(ann, page, page.buttons[page.labels.index("Export my data")])
    assert sent.answered_at, "this interaction failed"
    await until(lambda: crowd.answer_to(sent).raw.attachments)
    assert crowd.answer_to(sent).private
    assert not page.raw.attachments
