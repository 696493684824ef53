"""The pace with no clock, a player's usual pace, and which games wait for whom."""

import re

from bot.model.origin import MatchGame
from bot.model.pace import CALL_OFF, DAY, MINUTE, UNTIMED_LAPSE, Pace
from engine.match import Match, Scale
from tests.chat.publish.test_alerts import notifications
from tests.positions import ANN_TO_LEAD, at


async def let_pass(club, seconds):
    """On the stopwatch alone, since the simulator is slow to live through months."""

    async def jump():
        club.room.stopwatch.set(club.room.stopwatch.read() + seconds)
        await club.room.start_clocks()

    await club.as_bot(jump())


async def test_with_no_clock_nobody_is_warned_or_can_claim_for_nearly_a_month(club):
    assert "no clock" in await club.challenge(pace="untimed")
    await club.ann.take_turn()
    await let_pass(club, 26 * DAY)
    await club.restart()
    assert notifications(club.ann) == notifications(club.ben) == []
    assert not any("⏰" in seen for seen in (club.ann.panel, club.ben.panel, club.table))
    claim = {"custom_id": "crib:claim:1:0:"}
    assert "only while you wait for someone who is out of time" in await club.ann.tap_stale(claim, club.table)
    await club.ben.take_turn()
    assert "Starter" in club.table


async def test_with_no_clock_whoever_has_waited_a_month_can_claim_after_a_warning(club):
    await club.set_up(at(100, 70), pace=Pace.UNTIMED)
    await club.ann.tap("7♦")
    await let_pass(club, 28 * DAY)
    assert "Your time is running out" in club.ben.panel
    assert "Claim the game" not in club.ann.panel.labels
    await let_pass(club, 2 * DAY + 1)
    assert "Call it off" in (await club.ann.ask_to_resign()).labels
    await club.ann.tap("Claim the game", club.table)
    assert "Ann wins, 100–70" in club.last


async def test_with_no_clock_a_game_in_which_both_are_awaited_goes_on_waiting(club):
    await club.challenge(pace="untimed")
    await let_pass(club, 100 * DAY)
    assert not any("⏰" in seen for seen in (club.ann.panel, club.ben.panel, club.table))
    assert await club.ann.take_turn()


async def test_a_game_with_no_clock_lapses_a_year_after_its_last_move(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.UNTIMED)
    await let_pass(club, 10 * DAY)
    await club.ann.tap("7♦")
    await let_pass(club, UNTIMED_LAPSE - DAY)
    assert "Game 1" in await club.ann.command("games")
    await let_pass(club, 2 * DAY)
    assert "No result\nNobody moved for 365 days." in club.last
    assert "no open games" in await club.ann.command("games")


async def test_only_whoever_has_been_kept_waiting_a_month_can_call_it_off(club):
    ann, ben, call_off = club.ann, club.ben, {"custom_id": "crib:call-off!:1:0:"}
    await club.set_up(ANN_TO_LEAD, pace=Pace.UNTIMED, origin=MatchGame(Match(3, Scale.WINS)))
    await let_pass(club, CALL_OFF - DAY)
    early = await ben.ask_to_resign()
    assert "After 30 days with no move" in early
    assert "Call it off" not in early.labels
    assert "only when you have waited 30 days" in await ben.tap_stale(call_off, early)

    await let_pass(club, DAY + 1)
    assert "call off" not in (late := await ann.ask_to_resign())
    assert "only when you have waited 30 days" in await ann.tap_stale(call_off, late)
    asked = await ben.ask_to_resign()
    assert "You have waited 30 days for Ann, so you can call off the game and the match" in asked
    await ben.tap("Call it off", asked)
    assert "No result\nThe game was called off, after 30 days with no move." in ann.panel
    assert "The match ends with no winner" in club.last
    assert "This game is over" in await ben.tap_stale(call_off, asked)


async def test_a_move_made_while_the_other_thinks_about_calling_it_off_saves_the_game(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.UNTIMED)
    await club.ben.tap("8♣")
    await let_pass(club, CALL_OFF + 1)
    asked = await club.ben.ask_to_resign()
    await club.ann.tap("7♦")
    assert "only when you have waited" in await club.ben.tap("Call it off", asked)


async def test_a_saved_pace_is_used_wherever_none_is_named(club):
    ann, ben = club.ann, club.ben
    saved = await ann.tap("Untimed", await ann.command("settings"))
    assert "**Usual pace**: no clock" in saved
    assert {"Live", "Relaxed", "Untimed ✓"} <= set(saved.labels)
    await club.restart()
    page = await ann.tap("Play a friend", await ann.command("help"))
    opened = [
        await ann.command("challenge"),
        await ann.command("table"),
        await ann.pick(ben.member, page),
        await ann.tap("Challenge anyone", page),
        ann._answer(await ann.member.context_menu(club.channel, "Challenge to cribbage", club.cat.member)),
    ]
    assert ["no clock" in seen for seen in opened] == [True] * 5
    assert "5 minutes a move" in await ann.command("challenge", pace="live")
    assert "5 minutes a move" in await ben.command("challenge")


async def test_a_saved_pace_holds_against_the_computer_too(club):
    ann = club.ann
    await ann.command("vs-bot")
    await ann.tap("Untimed", await ann.command("settings"))
    await ann.command("vs-bot", first_deal="me")
    await ann.tap("Play the computer", await ann.command("help"))
    paces = [(await club.store.games.load(game_id)).setup.terms.pace for game_id in (1, 2, 3)]
    assert paces == [Pace.LIVE, Pace.UNTIMED, Pace.UNTIMED]


async def test_the_games_that_wait_for_me_are_listed_first(club):
    ann, ben = club.ann, club.ben
    await club.set_up(ANN_TO_LEAD, ben, ann, pace=Pace.RELAXED)
    await club.set_up(ANN_TO_LEAD, ben, ann)
    await club.set_up(ANN_TO_LEAD, ann, ben, pace=Pace.UNTIMED)
    await club.env.advance_time(6 * MINUTE)
    listed = await ann.command("games")
    assert listed.labels == ["Open game 2", "Open game 3", "Open game 1"]
    assert re.findall(r"\*\*(.+)\*\*", listed.text) == ["yours to claim", "your turn"]
