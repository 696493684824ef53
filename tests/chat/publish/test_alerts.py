"""Players hear when it is their turn or the game is over, once, and not otherwise."""

import re

import pytest

from bot.model.pace import HOUR, MINUTE, Pace
from tests.positions import ANN_TO_LEAD, PLAYED, THREE, at

BEN_TO_WIN = at(100, 120, ANN_TO_LEAD)


def notifications(person):
    """Those since the first hand, which always has one."""
    sent = person.club.requests("POST", f"/channels/{person.user.dm_channel.id}/messages")
    return [
        each.json["content"].split("\n")[0] for each in sent[1:] if not each.json.get("flags", 0) >> 12 & 1
    ]


def mentions(club):
    return [seen for seen in club.messages() if seen.raw.ping_user_ids]


async def test_a_reply_that_comes_just_after_i_leave_is_announced_once_i_have_been_away_a_minute(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    await club.ann.tap("7♦")
    await club.env.advance_time(20)
    await club.ben.tap("8♣")
    assert notifications(club.ann) == []
    await club.env.advance_time(41)
    assert notifications(club.ann) == ["🔔 It's your turn."]
    await club.env.advance_time(HOUR)
    assert (len(notifications(club.ann)), notifications(club.ben)) == (1, [])


async def test_that_alert_survives_a_restart(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    await club.ann.tap("7♦")
    await club.ben.tap("8♣")
    await club.restart()
    await club.env.advance_time(61)
    assert notifications(club.ann) == ["🔔 It's your turn."]


async def test_two_who_tap_away_at_a_relaxed_game_hear_nothing(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    await club.play(until=lambda: "Deal 3" in club.ann.panel)
    assert notifications(club.ann) == notifications(club.ben) == []


async def test_alerts_leave_one_dm_a_deal(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    while "Deal 3" not in club.ann.panel:
        await club.env.advance_time(HOUR)
        assert await club.ann.take_turn() or await club.ben.take_turn()
    # None is for a last card, which plays itself.
    assert len(notifications(club.ann)) == 6
    assert [f"deal {deal} " in dm.text.lower() for deal, dm in enumerate(club.ann.dms, 1)] == [True] * 3


@pytest.mark.parametrize(("pace", "away", "told"), [("live", 61, 1), ("live", 5, 0), ("relaxed", 5, 1)])
async def test_a_player_who_is_away_is_told_that_the_game_is_over(club, pace, away, told):
    await club.set_up(BEN_TO_WIN, pace=Pace(pace))
    await club.ann.tap("7♦")
    await club.env.advance_time(away)
    await club.ben.tap("8♣")
    await club.env.advance_time(2 * MINUTE)
    await club.restart()
    assert notifications(club.ann) == ["🏁 The game is over."] * told
    assert notifications(club.ben) == []
    (result,) = club.ann.dms
    assert "Rematch" in result.labels


async def test_whoever_resigns_is_not_told_of_it(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    await club.env.advance_time(HOUR)
    await club.ann.resign()
    await club.env.advance_time(2 * MINUTE)
    assert (notifications(club.ann), notifications(club.ben)) == ([], ["🏁 The game is over."])


async def test_one_mention_tells_all_who_play_in_the_channel(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    await club.set_up(THREE, ann, ben, cat, pace=Pace.RELAXED)
    await ann.tap("K♠", await ann.tap("My hand", club.table))
    await ben.tap("Q♦", await ben.tap("My hand", club.table))
    await club.env.advance_time(HOUR)
    before = len(mentions(club))
    await cat.resign()
    await club.env.advance_time(2 * MINUTE)
    (mention,) = mentions(club)[before:]
    assert "The game is over" in mention
    assert set(mention.raw.ping_user_ids) == {ann.id, ben.id}
    assert "Rematch" in club.messages()[-2].labels


async def test_the_result_by_dm_tells_how_the_last_deal_ended_and_has_the_rest_a_tap_away(club):
    await club.set_up(at(104, 70, PLAYED))
    await club.play(until=lambda: "Rematch" in club.ann.panel.labels)
    *_, table, show, _ = club.messages()
    laid = re.findall(r"^(\w+[♣♦♥♠]) ", table.text, re.MULTILINE)
    hands = re.findall(r"(?:hand|crib): (\d+)\*\* (.*)", show.text)
    assert (len(club.ann.dms), len(laid), len(hands) > 0) == (2, 8, True)
    assert all(f"**{worth}** {cards}" in club.ann.panel for worth, cards in hands)
    more = await club.ann.tap("More")
    assert all(f"\n{card} " in more for card in laid)


async def test_a_mention_goes_once_it_is_answered(club):
    for person in (club.ann, club.ben):
        person.close_dms()
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    for person in (club.ann, club.ben) * 2:
        await club.env.advance_time(HOUR)
        assert await person.take_turn(await person.tap("My hand", club.table))
    assert [seen.raw.ping_user_ids for seen in mentions(club)] == [[club.ann.id]]
