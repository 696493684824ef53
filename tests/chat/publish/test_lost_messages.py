"""Deleted messages, lost channels and closed DMs."""

import pytest

from tests.positions import ANN_TO_LEAD


async def test_a_move_16_minutes_later_still_reaches_every_screen(club):
    await club.set_up(ANN_TO_LEAD)
    await club.ann.tap("7♦")
    await club.env.advance_time(16 * 60)
    await club.ben.tap("8♣")
    assert "fifteen two" in club.table
    assert "Count 15" in club.ann.panel


async def test_a_deleted_table_or_panel_is_posted_again(club):
    await club.set_up(ANN_TO_LEAD)
    for seen in (club.table, club.ben.panel):
        club.env.backend.delete_message(seen.raw.channel_id, seen.id)
    await club.ann.tap("7♦")
    assert "Ann: 7" in club.table
    assert "Count 7" in club.ben.panel


def delete_the_channel(club):
    club.env.backend.delete_channel(club.channel.id)


def deny_viewing(club):
    club.deny(view_channel=False)


def deny_sending(club):
    club.deny(send_messages=False)


def remove_the_bot(club):
    club.env.backend.remove_guild(club.guild.id)


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (delete_the_channel, "channel has been deleted"),
        (deny_viewing, "View Channel"),
        (deny_sending, "Send Messages"),
        (remove_the_bot, "removed from the game's server"),
    ],
)
async def test_a_game_that_loses_its_channel_goes_on_by_dm(club, mishap, told):
    await club.ann.tap("Hand in channel", await club.ann.command("settings"))
    await club.challenge()
    await club.ann.take_turn()
    mishap(club)
    await club.env.settle()
    await club.play(club.ben, club.ann, until=lambda: len(club.ben.dms) == 3)
    asked = len(club.requests("POST", f"/channels/{club.channel.id}/"))
    assert told in club.ann.dms[-1]
    assert told in club.ben.dms[-1]
    await club.play(until=lambda: len(club.ben.dms) == 4)
    assert len(club.requests("POST", f"/channels/{club.channel.id}/")) == asked


async def test_with_no_channel_and_no_dms_the_game_ends_with_no_result(club):
    club.ann.close_dms()
    await club.challenge()
    delete_the_channel(club)
    await club.env.settle()
    assert "No result\nThe game's channel has been deleted. I can't DM every player" in club.ben.panel


async def test_without_attach_files_the_game_runs_in_text(club):
    club.deny(attach_files=False)
    await club.challenge()
    assert "I need the Attach Files permission" in club.table
    await club.ann.resign()
    assert not any(seen.raw.attachments for seen in club.messages())


async def test_dms_that_have_reopened_save_a_game_that_loses_its_channel(club):
    club.ann.close_dms()
    await club.challenge()
    club.env.backend.faults.clear()
    delete_the_channel(club)
    await club.env.settle()
    assert len(club.ann.dms[0].cards) == 6


async def test_a_stored_dm_channel_that_is_wrong_is_opened_afresh(club):
    await club.store.players.save_dm_channel(club.ann.id, 12345)
    await club.ann.command("vs-bot")
    assert len(club.ann.dms[0].cards) == 6


async def test_a_challenge_whose_answer_fails_is_posted_all_the_same(club):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.ann.member.slash(club.channel, "cribbage challenge")
    assert "Ann v Ben" in await club.ben.tap("Accept", club.last)


async def test_closed_dms_bring_no_second_mention_after_a_restart(club):
    club.ben.close_dms()
    await club.challenge()
    before = len(club.messages())
    await club.restart(clean=False)
    assert club.messages()[before:] == []


@pytest.mark.usefixtures("slow_retries")
async def test_an_old_dm_loses_its_cards_however_many_were_sent_before_a_restart(club):
    await club.set_up(ANN_TO_LEAD)
    first = club.ben.panel
    await club.env.advance_time(61)
    club.refuse("*", f"/channels/*/messages/{first.id}", 503)
    await club.ann.tap("7♦")
    await club.ben.tap("8♣")
    await club.env.advance_time(61)
    await club.ann.tap("6♥")
    await club.env.advance_time(61)
    assert len(club.ben.dms) == 3
    await club.restart()
    club.relent()
    await club.env.advance_time(61)
    assert [seen.id for seen in club.ben.dms if seen.cards] == [club.ben.panel.id]
