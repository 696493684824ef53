"""Absent players: alerts, warnings, claims and lapses."""

import gc

from bot.model.pace import DAY, HOUR, MINUTE, Pace
from tests.positions import ANN_TO_LEAD, at


def loud(person):
    """The DMs that made a notification."""
    return [dm for dm in person.dms if not dm.raw.flags >> 12 & 1]


async def test_a_player_who_has_been_away_gets_one_new_dm(club):
    await club.set_up(ANN_TO_LEAD)
    await club.ann.tap("7♦")
    await club.ben.tap("8♣")
    assert (len(club.ann.dms), len(club.ben.dms)) == (1, 1)
    old = club.ben.panel
    await club.env.advance_time(61)
    await club.ann.tap("6♥")
    (new,) = loud(club.ben)
    assert new.text.startswith("🔔 It's your turn.")
    assert new.id > old.id
    await club.restart()
    assert [dm.id for dm in club.ben.dms] == [new.id]
    assert "🔔" not in await club.ben.tap("9♦")


async def test_a_player_in_the_channel_gets_one_mention_unless_alerts_are_off(club):
    for person in (club.ann, club.ben):
        await person.tap("Hand in channel", await person.command("settings"))
    await club.ann.tap("Alerts off", await club.ann.command("settings"))
    await club.challenge()
    pinged = []
    for _ in range(4):
        await club.env.advance_time(61)
        assert await club.ann.take_turn() or await club.ben.take_turn()
        pinged += [seen.raw.ping_user_ids for seen in club.messages()[1:] if seen.raw.ping_user_ids]
    assert pinged in ([[club.ben.id]], [[club.ben.id]] * 2)


async def test_a_player_who_never_throws_is_warned_once_and_can_then_be_claimed_from(club):
    await club.challenge()
    await club.env.advance_time(2 * MINUTE)
    await club.ann.take_turn()
    await club.env.advance_time(2 * MINUTE + 1)
    assert "Your time is running out" in club.ben.panel
    assert "Claim the game" not in club.ann.panel.labels
    warning = club.ben.panel
    await club.env.advance_time(MINUTE)
    assert [dm.id for dm in loud(club.ben)] == [warning.id]
    assert "Claim the game, or keep waiting" in club.ann.panel
    assert "only while you wait" in await club.ben.tap("Claim the game", club.table)
    await club.ann.tap("Claim the game")
    assert "Ann wins\nBen ran out of time." in club.last
    assert "Wins: **1**" in await club.ann.command("stats")


async def test_the_late_player_can_still_move_until_it_is_claimed(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    await club.env.advance_time(47 * HOUR)
    assert "Claim the game" not in club.table.labels
    await club.env.advance_time(2 * HOUR)
    claim = club.table.buttons[1]
    await club.ann.tap("7♦")
    assert "only while you wait" in await club.ben.tap_stale(claim, club.table)
    assert "Claim the game" not in club.table.labels


async def test_with_no_card_thrown_there_was_no_game(club):
    await club.challenge()
    await club.env.advance_time(5 * MINUTE + 1)
    assert "No result\nTime ran out before anyone threw" in club.last
    assert "no wins or losses" in await club.ann.command("stats")


async def test_a_deadline_survives_a_restart_and_downtime_is_not_counted(club):
    await club.set_up(at(40, 95))
    await club.env.advance_time(3 * MINUTE)
    await club.restart(down_for=HOUR)
    await club.env.advance_time(2 * MINUTE - 5)
    assert "Claim the game" not in club.table.labels
    await club.env.advance_time(10)
    await club.ben.tap("Claim the game", club.table)
    assert "Ann is double skunked" in club.last


async def test_downtime_after_a_crash_is_not_counted_either(club):
    await club.set_up(ANN_TO_LEAD)
    await club.restart(down_for=DAY, clean=False)
    await club.env.advance_time(3 * MINUTE)
    assert "⏰" not in club.table


async def test_clocks_stop_while_the_gateway_is_down(club):
    await club.set_up(ANN_TO_LEAD)
    await club.as_bot(club.env.bot.on_shard_disconnect(0))
    await club.env.advance_time(HOUR)
    await club.as_bot(club.env.bot.on_shard_resumed(0))
    assert "⏰" not in club.table
    await club.env.advance_time(5 * MINUTE + 1)
    assert "Ann is out of time" in club.table


async def test_the_silence_before_a_dead_gateway_is_noticed_is_given_back(club):
    await club.set_up(at(40, 50))
    await club.env.advance_time(4 * MINUTE)
    await club.ben.command("games")
    await club.env.advance_time(90)
    await club.as_bot(club.env.bot.on_shard_disconnect(0))
    await club.as_bot(club.env.bot.on_shard_resumed(0))
    await club.env.advance_time(55)
    assert "I was cut off" in await club.ben.tap("Claim the game", club.table)
    await club.env.advance_time(10)
    await club.ben.tap("Claim the game", club.table)
    assert "Ann ran out of time" in club.last


async def test_a_game_with_the_computer_leaves_memory_and_lapses_after_14_days(club):
    await club.ann.command("vs-bot")
    await club.env.advance_time(13 * DAY)
    gc.collect()
    assert club.room.tables_in_memory == 0
    assert len(club.ann.dms) == 1
    await club.ann.take_turn()
    assert "starter" in club.table
    await club.env.advance_time(14 * DAY + 1)
    assert "No result\nNobody moved for 14 days." in club.last
    assert "no open games" in await club.ann.command("games")


async def test_only_a_moderator_can_end_a_table(club):
    await club.set_up(ANN_TO_LEAD)
    assert "Only a moderator" in await club.ann.command("end")
    moderator = club.moderator()
    asked = await moderator.tap("End game 1", await moderator.command("end"))
    assert "End game 1, with no result?" in asked
    await moderator.tap("Back", asked)
    assert "Game 1" in await club.ann.command("games")
    await moderator.tap("End game 1", asked)
    await moderator.tap("End it", asked)
    assert "No result\nA moderator ended the game." in club.last
    assert "No result" in club.ann.panel


async def test_an_alert_comes_though_the_game_had_left_memory_and_the_other_moved_twice(club):
    await club.challenge(pace="relaxed")
    dealer, pone = (club.ann, club.ben) if "Your crib" in club.ann.panel else (club.ben, club.ann)
    await dealer.take_turn()
    await club.env.advance_time(2 * HOUR)
    gc.collect()
    for _ in range(2):
        await pone.take_turn()
    assert "It's your turn" in dealer.panel


async def test_an_absent_partner_does_not_trap_the_other_against_the_computer(club):
    lobby = await club.ann.command("table")
    await club.ben.tap("Join red", lobby)
    await club.ann.tap("Add computers", lobby)
    await club.ann.take_turn()
    await club.env.advance_time(5 * MINUTE + 1)
    assert "No result" in club.last


async def test_a_player_who_was_late_too_may_claim_only_after_a_fresh_warning(club):
    await club.set_up(at(60, 90, ANN_TO_LEAD + "play: 7D 8C 6H 9D AH"), pace=Pace.RELAXED)
    await club.play(until=lambda: "Deal 2" in club.ann.panel)
    await club.env.advance_time(49 * HOUR)
    assert "You are out of time" in club.ben.panel
    first = loud(club.ben)[-1]

    await club.ann.take_turn()
    assert "Claim the game" not in club.ann.panel.labels + club.table.labels
    assert "Time runs out" in club.ann.panel
    second = loud(club.ben)[-1]
    assert second.id > first.id
    assert "Your time is running out" in second
    await club.restart()
    await club.env.advance_time(12 * HOUR - 5)
    assert "Claim the game" not in club.ann.panel.labels
    await club.env.advance_time(10)
    assert loud(club.ben)[-1].id == second.id
    await club.ann.tap("Claim the game")
    assert "Ben ran out of time" in club.last


async def test_a_late_partners_throw_buys_their_own_side_no_time(club):
    lobby, dan = await club.ann.command("table", pace="relaxed"), club.person("Dan")
    for person, side in ((club.cat, "red"), (club.ben, "blue"), (dan, "blue")):
        await person.tap(f"Join {side}", lobby)
    for person in (club.ann, club.cat):
        await person.take_turn()
    await club.env.advance_time(49 * HOUR)
    assert "Your opponents are out of time" in club.ann.panel
    await club.ben.take_turn()
    await club.ann.tap("Claim the game")
    assert "Ann & Cat win\nDan ran out of time." in club.last
