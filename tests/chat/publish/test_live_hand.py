"""Wherever a player taps, their live hand is there."""

import pytest

from bot.model.origin import MatchGame
from bot.model.pace import MINUTE, Pace
from engine.computer import Level
from engine.match import Match
from tests.positions import ANN_TO_LEAD, MUGGINS, PLAYED, at


def private(person, channel=None):
    return [seen for seen in person.sees(channel) if seen.private]


async def test_a_double_tap_is_explained_once(club):
    await club.set_up(ANN_TO_LEAD)
    panel = await club.ann.tap("My hand", club.table)
    seven = panel.buttons[panel.labels.index("7♦")]
    await club.ann.tap("7♦", panel)
    fresh = await club.ann.tap_stale(seven, panel)
    assert "already been made" in fresh
    assert [seen.id for seen in private(club.ann)] == [fresh.id]
    await club.ben.tap("8♣")
    assert "Your turn" in fresh
    assert "already" not in fresh


async def test_a_keypad_comes_down_below_the_show_and_the_next_deal_says_what_was_pegged(club):
    ann, ben = club.ann, club.ben
    await club.set_up(MUGGINS.removesuffix(" 5H\n"))
    await ann.tap("5♥", await ann.tap("My hand", club.table))
    *_, show, keypad = ann.sees()
    assert "the show" in show
    assert private(ann)[0].id == keypad.id
    await ann.tap("4", keypad)
    await ben.tap("Agree")
    for total in ("0", "12"):
        await ben.tap(total)
        await ann.tap("Agree")
    assert "Last deal: Your hand 4 " in ann.panel


@pytest.mark.parametrize("style", ["full", "thread"])
async def test_a_game_opened_in_another_channel_goes_on_there(club, style):
    await club.configure(style=style)
    ann, lounge = club.ann, club.guild.create_text_channel("lounge")
    await club.challenge()
    await ann.tap("Open game 1", await ann.command("games", lounge))
    while "Deal 3" not in private(ann, lounge)[-1]:
        assert await ann.take_turn(private(ann, lounge)[-1]) or await club.ben.take_turn()
    assert "Pick two" in private(ann, lounge)[-1]
    assert len(ann.dms) == 1
    assert club.messages(lounge) == []


async def test_an_old_button_in_a_match_opens_the_game_that_is_being_played(club):
    await club.set_up(at(100, 120, ANN_TO_LEAD + "play: 7D"), origin=MatchGame(Match(3)))
    table, panel = club.table, club.ann.panel
    old = [(table.buttons[0], table), (panel.buttons[0], panel)]
    await club.ben.tap("8♣")
    await club.env.advance_time(1)
    await club.restart()
    for button, message in old:
        answer = await club.ann.tap_stale(button, message)
        assert "That game is over. Here is your hand" in answer
        assert len(answer.cards) == 6


@pytest.mark.parametrize("place", ["dm", "channel"])
async def test_the_next_game_of_a_match_is_played_where_the_last_was(club, place):
    """Though the setting says otherwise."""
    ann = club.ann
    await club.set_up(at(100, 105, PLAYED), origin=MatchGame(Match(3)))
    dm = ann.panel
    if place == "dm":
        await ann.tap("Hand in channel", await ann.command("settings"))
    await ann.tap("5♥", dm if place == "dm" else await ann.tap("My hand", club.table))
    await club.env.advance_time(1)
    assert "Pick two" in ann.panel
    assert ann.panel.private == (place == "channel")
    await club.restart()
    await club.env.advance_time(4 * 60 + 1)
    assert ("⏰" in ann.dms[-1]) == (place == "dm")


async def test_a_game_taken_up_in_the_bots_dm_sends_its_alerts_there(club):
    ann = club.ann
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    await ann.tap("Hand in channel", await ann.command("settings"))
    await ann.tap("7♦", await ann.tap("Open game 1", await ann.command("games", ann.user.dm_channel)))
    await club.env.advance_time(20 * MINUTE)
    await club.ben.tap("8♣")
    assert "It's your turn" in ann.dms[-1]
    assert not any(seen.raw.ping_user_ids for seen in club.messages())


async def test_a_second_tap_on_accept_opens_the_hand(club):
    challenge = await club.ann.command("challenge", friend=club.ben)
    accept = challenge.buttons[challenge.labels.index("Accept")]
    await club.ben.tap("Accept", challenge)
    assert len((await club.ben.tap_stale(accept, challenge)).cards) == 6
    assert not (await club.cat.tap_stale(accept, challenge)).cards


async def test_a_rematch_is_played_in_the_channel_if_the_game_was(club):
    ann = club.ann
    await club.set_up(ANN_TO_LEAD, ann, Level.CLUB)
    await ann.tap("7♦", await ann.tap("My hand", club.table))
    await ann.resign()
    await club.restart()
    await ann.tap("Rematch", club.last)
    assert ann.panel.private
    assert "Pick two" in ann.panel
