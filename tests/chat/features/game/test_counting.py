"""Counting your own, and asking before a card is laid."""

import pytest

from bot.model.origin import MatchGame
from bot.model.pace import HOUR, MINUTE, Pace
from engine.match import Match, Scale
from tests.positions import ANN_TO_LEAD, MUGGINS, PLAYED, at, ben_wins


def all_of(seen):
    return seen.text + "".join(each["description"] for each in seen.raw.attachments)


async def test_the_dealer_claims_hand_and_crib_while_the_opponent_goes_on(club):
    ann, ben = club.ann, club.ben
    await ben.set("Count my own")
    await club.set_up(PLAYED)
    await ann.tap("5♥")
    assert "Deal 2" in ann.panel
    await ann.take_turn()

    (asking,) = ben.dms
    assert "Your hand: A♥ 8♣ 9♦ Q♦ + 2♥\n**Count your hand" in asking
    assert not any(told in all_of(asking) for told in ("Nineteen", "worth", "🔴", "Ann's hand"))
    await ben.tap("0")
    await club.restart()
    assert "**Right:** your hand is 0.\nYour crib" in asking
    await ben.tap("10")
    assert "**Your crib is 12**, not 10." in asking
    assert "The show" in asking
    assert "Deal 2" in ben.dms[-1]
    assert "**Your crib was 12**, not 10." in ben.dms[-1]
    assert (await club.room.table(1)).scene().view.scores == (11, 20)
    page = await ben.tap("Counting, taps and talk", await ben.command("settings"))
    assert "right **1** of 2 (50%)" in page


async def test_a_second_tap_does_not_claim_again_and_a_skip_is_in_no_record(club):
    ben = club.ben
    await ben.set("Count my own")
    await club.set_up(PLAYED)
    await club.ann.tap("5♥")
    asking = ben.panel
    zero = asking.buttons[0]
    await ben.tap("Count it for me")
    assert "counted already" in await ben.tap_stale(zero, asking)
    await ben.tap("15+", asking)
    assert "29" in asking.labels
    await ben.tap("Count it for me", asking)
    assert await club.store.counting.record(ben.id) == (0, 0)
    assert await ben.take_turn()


async def test_the_winning_hand_is_claimed_too_and_the_game_is_rated(club):
    ben = club.ben
    await ben.set("Count my own")
    await ben_wins(club)
    assert "Ben wins" in club.last
    assert "win" not in ben.panel
    await club.restart()
    await ben.tap("0")
    await ben.tap("12")
    assert "**Right:** your crib is 12." in ben.panel
    assert "You win, 121–100" in ben.panel
    card = await ben.command("stats")
    assert "Rating here" in card
    assert "Own counts: right **2** of 2 (100%)" in card


async def test_a_hand_that_is_never_shown_is_not_asked_for(club):
    await club.ben.set("Count my own")
    await club.set_up(at(112, 50, PLAYED))
    await club.ann.tap("5♥")
    assert "Ann wins" in club.ben.panel


async def test_in_words_only_each_question_is_a_new_message(club):
    ben = club.ben
    await ben.set("Count my own")
    await ben.set("Words only on")
    await club.set_up(PLAYED)
    await club.ann.tap("5♥")
    hand = ben.panel
    assert hand.text.startswith("**Count your hand, and tap the total**\nYour hand: the ace of hearts")
    await ben.tap("2")
    assert ben.panel.id != hand.id
    assert "Your hand is 0**, not 2" in ben.panel
    await ben.tap("12")
    assert "your crib was 12" in ben.panel
    assert "Pick two cards" in ben.panel


async def test_one_who_plays_in_the_channel_counts_there(club):
    ann = club.ann
    await ann.set("Count my own")
    await club.set_up(PLAYED)
    panel = await ann.tap("My hand", club.table)
    await ann.tap("5♥", panel)
    await ann.tap("7")
    assert any("**Right:** your hand is 7." in seen for seen in ann.sees())
    assert "Pick two" in ann.panel


async def test_muggins_says_that_it_is_unrated_and_is_not_counted_twice(club):
    assert "muggins, so unrated" in await club.ann.command("challenge", muggins=True)
    await club.ann.set("Count my own")
    await club.set_up(MUGGINS)
    await club.play(until=lambda: "Deal 2" in club.ann.panel)
    assert "Pick two" in club.ann.panel


async def test_a_tapped_card_can_wait_for_a_second_tap(club):
    ann = club.ann
    await club.set_up(ANN_TO_LEAD)
    await ann.set("Ask first on")
    assert "Lay a card" not in ann.panel.enabled
    before = club.uploads()
    await ann.tap("K♠")
    await ann.tap("7♦")
    assert ("Count 0" in ann.panel, club.uploads()) == (True, before)
    await ann.tap("Lay 7♦")
    assert "**Count 7**" in club.ben.panel


async def test_counting_late_is_coming_back(club):
    await club.ben.set("Count my own")
    await club.set_up(PLAYED)
    await club.ann.tap("5♥")
    await club.ann.take_turn()
    await club.env.advance_time(305)
    assert "Claim the game" in club.ann.panel.labels
    await club.ben.tap("0")
    assert "Claim the game" not in club.ann.panel.labels


async def test_one_who_is_counting_can_agree_to_finish_later(club):
    await club.ben.set("Count my own")
    await club.set_up(PLAYED)
    await club.ann.tap("5♥")
    await club.ann.tap_rare("Finish later")
    assert "Ann asks to finish later" in club.ben.panel
    await club.ben.tap("Agree")
    assert "now relaxed" in club.ann.panel
    assert "Count your hand" in club.ben.panel


@pytest.mark.parametrize("in_channel", [False, True])
async def test_counting_a_finished_game_long_afterwards_sends_nothing_again(club, in_channel):
    ben = club.ben
    await ben.set("Count my own")
    await club.set_up(at(89, 105, PLAYED))
    if in_channel:
        await ben.tap("My hand", club.table)
    await club.ann.tap("5♥")
    asking = ben.panel
    await club.restart(down_for=HOUR)
    sent, zero = len(club.requests("POST", "/messages")), asking.buttons[0]
    await ben.tap("0", asking)
    await ben.tap("15+", asking)
    await ben.tap("Count it for me", asking)
    assert "**Right:** your hand is 0." in asking
    assert "over" in await ben.tap_stale(zero, asking)
    assert len(club.requests("POST", "/messages")) == sent
    assert await club.store.database.run("SELECT * FROM bookmarks") == []


async def ben_wins_a_game_of_a_match(club, **terms):
    await club.ben.set("Count my own")
    await club.set_up(at(89, 105, PLAYED), origin=MatchGame(Match(3, Scale.WINS)), **terms)
    await club.env.advance_time(2 * MINUTE)
    await club.ann.tap("5♥")
    await club.env.advance_time(1)


@pytest.mark.parametrize("words_only", [False, True])
async def test_a_matchs_next_hand_waits_for_the_last_count_and_the_opponents_does_not(club, words_only):
    ann, ben = club.ann, club.ben
    if words_only:
        await ben.set("Words only on")
    await ben_wins_a_game_of_a_match(club, pace=Pace.RELAXED)
    assert "Count your hand" in ben.dms[-1]
    assert "your next hand comes once you have counted" in ben.dms[-1]
    await club.restart(down_for=8 * HOUR)
    assert await ann.take_turn()
    await ben.tap("0", ben.dms[-1])
    assert "Count your crib" in ben.dms[-1]
    await ben.tap("12", ben.dms[-1])
    assert "You win" in ben.dms[-2]
    assert "Pick two" in ben.dms[-1]


async def test_one_who_is_away_is_called_to_that_count_and_gets_the_hand_before_time_runs_out(club):
    ben = club.ben
    await ben_wins_a_game_of_a_match(club)
    assert "The game is over.\n**Deal 1" in ben.dms[-1]
    await club.env.advance_time(4 * MINUTE)
    assert "Pick two" in ben.dms[-1]
    await ben.tap("0", ben.dms[-2])
    assert "Count your crib" in ben.dms[-2]
