"""Invite codes, and the games by DM that come of them."""

import asyncio
import re

import pytest

from bot.model.pace import DAY
from bot.model.player import Player
from bot.play.game.codes import new_code, read_code
from tests.chats import Chat


@pytest.fixture
def strangers(club):
    chat = Chat(club, "Dee", "Eli", "Fay")
    for person in chat.people:
        person.install()
    return chat.people


async def invite(person, **options):
    message = await person.command("challenge", person.user.dm_channel, **options)
    return message, re.search(r"\w{4}-\w{4}-\w{4}", message.text)[0]


async def join(person, code):
    return await person.command("join", person.user.dm_channel, code=code)


async def test_a_game_and_its_rematch_are_played_wholly_by_dm(club, strangers):
    dee, eli, fay = strangers
    message, code = await invite(dee, game="short")
    await club.restart()
    await club.env.advance_time(3600)
    await join(eli, message.raw.content)
    assert "has been used" in message
    for each in (dee, eli):
        assert "48 hours a move" in each.panel
        assert "fingerprint" in await each.tap("More")
    assert "has been used" in await join(fay, code)
    await club.play(dee, eli)
    await dee.tap("Rematch")
    await eli.tap("Accept", eli.dms[-1])
    assert len(dee.panel.cards) == len(eli.panel.cards) == 6
    assert "discord.com/channels" not in await eli.command("games", eli.user.dm_channel)
    assert dee.sees() == []


async def test_the_longest_message_can_be_pasted_whole(club, strangers):
    dee, eli, _ = strangers
    message, code = await invite(dee, game="five-card", muggins=True, match=21, scale="casual-4")
    assert f"# `{code}`" in message.text.splitlines()
    assert message.raw.embeds == []
    await join(eli, " ".join(message.raw.content.split()))
    assert eli.panel.cards


async def test_the_front_door_makes_one(club, strangers):
    dee, *_ = strangers
    door = await dee.tap("Play a friend", await dee.command("help", dee.user.dm_channel))
    assert "Add me to your apps" in door.labels
    assert "/cribbage join" in await dee.tap("Make an invite code", door)


@pytest.mark.parametrize("how", ["expires", "is withdrawn", "its host is deleted"])
async def test_a_closed_code_is_refused(club, strangers, how):
    dee, eli, _ = strangers
    message, code = await invite(dee)
    if how == "expires":
        await club.env.advance_time(2 * DAY + 1)
    elif how == "is withdrawn":
        await dee.tap("Withdraw", message)
    else:
        await club.as_bot(
            club.env.bot.services.privacy.erase(Player("Dee", dee.id), lambda _: asyncio.sleep(0))
        )
    assert code not in message
    assert "has expired, or is mistyped" in await join(eli, code)
    said = {
        "expires": "Your invite code has expired.",
        "is withdrawn": "You have withdrawn your invite code.",
    }
    assert said.get(how, "deleted") in message


async def test_an_expired_code_is_refused_even_before_it_is_cleared_away(club, strangers):
    dee, eli, _ = strangers
    _, code = await invite(dee)
    club.env.bot.services.room.stop_clocks()
    await club.env.advance_time(2 * DAY + 1)
    assert await club.store.offers.with_code(code)
    assert "has expired, or is mistyped" in await join(eli, code)


async def test_a_refusal_does_not_use_it_up(club, strangers):
    dee, eli, _ = strangers
    _, code = await invite(dee)
    assert "your own code" in await join(dee, code)
    assert "in your DM with" in await eli.command("join", code=code)
    assert "I see no code in “\\*hello\\*”" in await join(eli, "*hello*")
    await join(eli, code)
    assert len(eli.panel.cards) == 6


@pytest.mark.parametrize(
    "typed",
    [
        "01AB-CDEF-GHJK",
        " oiab cdef ghjk ",
        "olabcdefghjk",
        "`01AB–CDEF—GHJK`",
        "/cribbage join code:01ab-cdef-ghjk.",
        "01A BCD EFG HJK",
        "_01AB_CDEF_GHJK_",
        "code: 01AB CDEF GHJK",
        "here is mine 01abcdefghjk",
        "it's 01AB - CDEF - GHJK",
        "have-some-luck 01AB-CDEF-GHJK play with this",
        "<@1456074443980800062> https://example.com/1234-5678-9012 01AB-CDEF-GHJK <t:1767398400:R>",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "01AB-CDEF-GHJK"


@pytest.mark.parametrize("typed", ["hello", "01AB-CDEF-GHJ", "01AB-CDEF-GHJKM", ""])
def test_what_is_not_a_code_is_not_guessed_at(typed):
    assert read_code(typed) is None


def test_every_new_code_differs_and_reads_back():
    codes = {new_code() for _ in range(1000)}
    assert (len(codes), len(set("".join(codes)) - {"-"})) == (1000, 32)
    assert all(read_code(code) == code for code in codes)
    assert read_code("play with this ABCD-EFGH-JKMN, or else") == "ABCD-EFGH-JKMN"
