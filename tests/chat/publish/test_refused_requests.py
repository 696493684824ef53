"""Errors that Discord gives and the simulator never would."""

from contextlib import suppress

import discord
import pytest
import simcord
from simcord.backend.models import Overwrite

from bot.model.pace import MINUTE, Pace
from tests.positions import ANN_TO_LEAD, UNTHROWN, ben_wins

pytestmark = pytest.mark.usefixtures("slow_retries")

UNKNOWN = [(401, 0), (403, 0), (400, 987654), (404, 0)]


async def test_a_dm_that_cannot_be_opened_yet_comes_later_and_the_hand_is_in_the_channel_meanwhile(club):
    club.refuse("POST", "/users/@me/channels", 403, 40003)
    await club.set_up(UNTHROWN, pace=Pace.RELAXED)
    notice = next(seen for seen in club.messages() if seen.raw.ping_user_ids == [club.ann.id])
    assert "can't DM you just now" in notice
    assert len((await club.ann.tap("My hand", notice)).cards) == 6
    await club.env.advance_time(200)
    assert 2 <= len(club.requests("POST", "/users/@me/channels")) <= 6
    assert [seen.raw.ping_user_ids for seen in club.messages() if seen.raw.ping_user_ids] == [[club.ben.id]]
    club.relent()
    await club.env.advance_time(240)
    assert [len(person.dms[-1].cards) for person in (club.ann, club.ben)] == [6, 6]


@pytest.mark.parametrize(("status", "code"), UNKNOWN)
async def test_an_unknown_error_loses_nothing_and_is_tried_slowly(club, status, code):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    club.refuse("*", "/channels/*", status, code)
    before = len(club.env.http_requests)
    await club.ann.tap("7♦")
    await club.env.advance_time(10 * MINUTE)
    assert len(club.env.http_requests) - before < 40
    club.relent()
    await club.env.advance_time(10 * MINUTE)
    assert "Ann: 7" in club.table
    assert "Count 7" in club.ben.panel
    assert "⚠️" not in club.ben.panel
    await club.ben.tap("8♣")
    assert club.table.raw.attachments


async def test_a_refused_picture_leaves_the_text_and_comes_back(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=400001)
    await club.challenge()
    assert "refusing pictures here for now" in club.table
    assert not club.table.raw.attachments
    await club.env.advance_time(4 * MINUTE)
    await club.ann.take_turn()
    await club.env.advance_time(7 * MINUTE)
    await club.ben.take_turn()
    assert club.table.raw.attachments
    assert "refusing" not in club.table


async def test_an_answer_whose_picture_is_refused_goes_without_it(club):
    await ben_wins(club)
    club.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    card = await club.ben.command("stats")
    assert ("Wins: **1**" in card, card.raw.attachments) == (True, [])


async def test_a_channel_is_used_again_once_its_permission_is_back(club):
    await club.set_up(ANN_TO_LEAD)
    club.deny(view_channel=False)
    await club.ann.tap("7♦")
    assert "View Channel" in club.ben.panel
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.env.backend.bot_user.id, 1, 0, 0))
    await club.ben.tap("8♣")
    assert "fifteen two" in club.table
    assert "⚠️" not in club.ann.panel


async def test_a_cause_that_the_gateway_cannot_see_is_tried_again_after_five_minutes(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    club.refuse("*", f"/channels/{club.channel.id}/*", 400, 200000)
    await club.ann.tap("7♦")
    assert "AutoMod" in club.ben.panel
    club.relent()
    await club.ben.tap("8♣")
    assert "Ann: 7" not in club.table
    await club.env.advance_time(5 * MINUTE + 1)
    await club.ann.tap("6♥")
    assert "a run of three" in club.table


async def test_a_private_thread_is_refused_until_the_bot_is_in_it(club):
    backend = club.env.backend
    made = backend.create_thread(
        club.channel.id, "hush", club.ann.id, type=discord.ChannelType.private_thread.value
    )
    thread = simcord.builders.ChannelHandle(club.env, club.guild, made)
    club.deny(manage_threads=False)
    assert "This thread is private, and I am not in it" in await club.ann.command("vs-bot", thread)
    assert club.ann.dms == []
    backend.add_thread_member(made.id, backend.bot_user.id)
    await club.ann.command("vs-bot", thread)
    assert "My hand" in club.messages(thread)[-1].labels


async def test_a_server_that_has_the_commands_but_not_the_bot_is_played_in_by_answers_alone(club):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()
    _, answer = await club.configure()
    assert "I am not a member" in answer
    assert "scope=bot+applications.commands&permissions=309237697536" in answer
    await club.ann.command("vs-bot")
    assert "My hand" in club.ann.sees()[-1].labels
    assert club.requests("POST", f"/channels/{club.channel.id}") == []


async def test_a_pick_whose_board_has_been_replaced_since_the_tap_sends_the_board_again(club):
    await club.set_up(UNTHROWN)
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    panel = await club.ann.tap("4♦")
    assert ("4♦ ✓" in panel.cards, len(panel.raw.attachments)) == (True, 1)


async def test_an_answer_that_landed_unheard_is_not_taken_for_the_next_hand(club, monkeypatch):
    answer = discord.InteractionResponse.edit_message

    async def unheard(response, **parts):
        with suppress(discord.HTTPException):
            await answer(response, **parts)
        response._response_type = None
        raise ConnectionResetError

    for person in (club.ann, club.ben):
        person.close_dms()
    await club.configure(style="compact")
    await club.challenge()
    for person in (club.ann, club.ben):
        await person.tap("My hand", club.table)
    await club.play(until=lambda: "Count" in club.ann.panel)
    monkeypatch.setattr(discord.InteractionResponse, "edit_message", unheard)
    # So that a new message's picture follows it, as an edit of the answer.
    club.env.bot.uplink.is_slow = True
    before = len(club.requests("PATCH", "/@original"))
    await club.play(until=lambda: "Deal 2" in club.table)
    assert [len(person.panel.cards) for person in (club.ann, club.ben)] == [6, 6]
    assert not any("Pick two" in str(sent.json) for sent in club.requests("PATCH", "/@original")[before:])
