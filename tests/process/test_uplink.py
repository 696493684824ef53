"""Answers that hold a picture or a file, which may take longer to upload than Discord waits for an answer."""

import asyncio

import pytest

from tests.rig.players import UPDATE, Pair
from tests.rig.waiting import until, within

# In bytes a second. A picture then takes about 4 seconds.
SLOW = 4200


@pytest.fixture
def calls(discord):
    made = []
    discord.watchers.append(made.append)
    return made


def requests_for(sent, calls):
    """Each as its method, and whether it held an upload."""
    return [(call.method, bool(call.files)) for call in calls if sent.record.token in call.path]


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


async def test_a_tap_is_answered_in_place_with_the_old_board_until_the_new_one_is_up(
    bot, crowd, discord, calls
):
    pair = Pair(crowd, 0)
    await within(pair.start())
    # A bot that has just started does not know what the panel shows, so it sends the board again.
    await bot.kill()
    await bot.start()
    panel = pair.panel(1)
    await crowd.tap(pair.people[1], panel, panel.buttons[0])
    await until(lambda: "✓" in panel.cards[0])
    panel.raw.attachments[0]["description"] = "an older board"
    discord.uplink = SLOW
    sent = await crowd.tap(pair.people[1], panel, panel.buttons[1])
    assert sent.callback == UPDATE
    assert sum("✓" in label for label in panel.cards) == 2
    assert [file["description"] for file in panel.raw.attachments] == ["an older board"]
    await until(lambda: panel.raw.attachments[0]["description"] != "an older board")
    assert len(panel.raw.attachments) == 1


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
