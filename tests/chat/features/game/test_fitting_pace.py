"""A pace that fits itself to the players."""

import re

import pytest

from bot.model.origin import EventGame
from bot.model.pace import HOUR, MINUTE, Pace
from tests.positions import ANN_TO_LEAD, MUGGINS, THREE


def pace_on(panel):
    return re.search(r"· game \d+, (\w+)", panel.text)[1]


async def ask(person):
    return await person.tap_rare("Finish later")


@pytest.mark.parametrize(
    ("wait", "pace"), [(9 * MINUTE, "live"), (11 * MINUTE, "relaxed"), (47 * HOUR, "relaxed")]
)
async def test_a_plain_challenge_has_the_pace_that_suits_its_wait(club, wait, pace):
    by = round(club.env.now().timestamp() + 10 * MINUTE)
    challenge = await club.ann.command("challenge", friend=club.ben)
    assert f"5 minutes a move if it starts by <t:{by}:t>, or else 48 hours a move" in challenge
    await club.env.advance_time(wait)
    await club.restart()
    await club.ben.tap("Accept", challenge)
    assert pace_on(club.ann.panel) == pace
    assert f"Game 1, {pace}" in club.table


async def test_a_plain_challenge_lasts_48_hours_and_a_named_or_saved_live_one_10_minutes(club):
    plain = await club.ann.command("challenge")
    named = await club.ann.command("challenge", pace="live")
    await club.ben.set("Live")
    saved = await club.ben.command("challenge")
    await club.env.advance_time(11 * MINUTE)
    assert ["expired" in each for each in (plain, named, saved)] == [False, True, True]
    await club.env.advance_time(48 * HOUR)
    assert "expired" in plain


async def test_the_rematch_of_a_plain_game_fits_itself_afresh(club):
    await club.challenge()
    await club.ann.resign()
    await club.ann.tap("Rematch")
    await club.env.advance_time(8 * HOUR)
    await club.ben.tap("Accept", club.ben.dms[-1])
    assert pace_on(club.ben.panel) == "relaxed"


async def test_a_game_is_finished_later_once_all_agree(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    await club.set_up(THREE, ann, ben, cat)
    assert "You have asked to finish later" in await ask(ann)
    assert "live until Ben and Cat agree" in ann.panel
    assert "Ann asks to finish later, at 48 hours a move" in ben.panel
    await ben.tap("Agree")
    await club.restart()
    assert pace_on(cat.panel) == "live"
    await cat.tap("Agree")
    assert all("now relaxed, as agreed" in each.panel for each in (ann, ben, cat))
    await club.restart()
    await club.env.advance_time(30 * HOUR)
    assert "Claim the game" not in ben.panel.labels
    assert "Finish later" not in (await ann.tap("More")).labels
    await club.env.advance_time(19 * HOUR)
    assert "Claim the game" in ben.panel.labels


async def test_a_request_can_be_refused_or_taken_back_and_then_cannot_be_agreed_to(club):
    ann, ben = club.ann, club.ben
    await club.set_up(ANN_TO_LEAD)
    await ask(ann)
    await ben.tap("Play on")
    assert "Ben would sooner play on" in ann.panel
    await ask(ann)
    agree = ben.panel.buttons[ben.panel.labels.index("Agree")]
    await ann.tap_rare("Play on now")
    assert "Nobody is asking" in await ben.tap_stale(agree, ben.panel)
    assert "finish later" not in ann.panel


async def test_asking_buys_no_time(club):
    await club.set_up(ANN_TO_LEAD)
    await club.env.advance_time(4 * MINUTE)
    await ask(club.ann)
    await club.env.advance_time(MINUTE + 1)
    assert "You have claimed" in await club.ben.tap("Claim the game")


async def test_under_muggins_each_panel_has_one_agree(club):
    await club.set_up(MUGGINS)
    await club.ann.tap("4")
    await ask(club.ann)
    await club.ben.tap("Muggins!")
    assert club.ben.panel.labels.count("Agree") == 1
    await club.ben.tap("Finish later")
    assert "now relaxed" in club.ann.panel


async def test_one_who_wanders_off_cannot_come_back_and_claim(club):
    ann, ben = club.ann, club.ben
    await club.set_up(ANN_TO_LEAD)
    await club.env.advance_time(HOUR)
    await ann.take_turn()
    assert "now relaxed, since Ann's time ran out" in ben.panel
    await club.env.advance_time(30 * HOUR)
    assert "Claim the game" not in ann.panel.labels


async def test_of_two_who_are_late_to_throw_the_first_back_cannot_claim(club):
    ann, ben = club.ann, club.ben
    await club.challenge()
    await club.play(until=lambda: "Deal 2" in ann.panel)
    await club.env.advance_time(HOUR)
    await ann.take_turn()
    await club.env.advance_time(30 * HOUR)
    assert "Claim the game" not in ann.panel.labels
    assert "now relaxed, since Ann's time ran out" in ben.panel


async def test_an_events_game_stays_live(club):
    await club.set_up(ANN_TO_LEAD, origin=EventGame(1, 1, 1))
    more = await club.ann.tap("More")
    assert "Finish later" not in more.labels
    assert "keep their pace" in await club.ann.tap_stale({"custom_id": "crib:later:1:0:on"}, more)
    await club.env.advance_time(5 * MINUTE + 1)
    await club.ann.tap("7♦")
    assert (await club.room.table(1)).setup.terms.pace is Pace.LIVE


async def test_in_words_only_a_request_brings_a_new_panel(club):
    await club.ben.set("Words only on")
    await club.set_up(ANN_TO_LEAD)
    before = club.ben.panel.id
    await ask(club.ann)
    assert club.ben.panel.id != before
    await club.ben.tap("Agree")
    assert "at the relaxed pace" in club.ben.panel


async def test_one_tap_goes_on_to_the_next_game_that_waits(club):
    ann = club.ann
    for friend in (club.ben, club.cat):
        await club.set_up(ANN_TO_LEAD, ann, friend, pace=Pace.RELAXED)
    first = ann.dms[0]
    await ann.tap("7♦", first)
    second = await ann.tap("Next game", first)
    assert "against Cat" in second
    await ann.tap("K♠", second)
    assert "Next game" not in second.labels
    assert "No other game is waiting" in await ann.tap("Next game", first)


async def test_queueing_is_offered_in_bold_and_in_the_picture(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    waiting = club.ben.panel
    assert "**Tap your next card to queue it**" in waiting
    assert "Queue your next card" in waiting.raw.attachments[0]["description"]
    await club.ben.tap("8♣")
    assert "Queue your next card" not in waiting.raw.attachments[0]["description"]


async def test_a_request_alerts_someone_who_has_put_the_phone_down(club):
    await club.set_up(ANN_TO_LEAD)
    await club.ben.tap("My hand", club.table)
    await club.env.advance_time(2 * MINUTE)
    await ask(club.ann)
    assert club.ben.dms[-1].text.startswith("🕰️ You are asked to finish this game later.")
