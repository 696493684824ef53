"""Every game that release 1.0 left open goes on from its old buttons, with the same cards to come."""

import re

import pytest

from tests.release.world import scores_on

# The next deal's number, the scores as it begins, and Ann's cards in it.
NEXT_DEALS = {
    "unthrown": (2, (15, 2), "3♠ 6♣ 8♣ 9♠ 10♣ J♦"),
    "one-thrown": (2, (11, 4), "A♥ 3♣ 5♠ 6♥ 9♦ 9♠"),
    "half-picked": (2, (12, 6), "7♦ 8♠ 9♣ 9♦ 9♠ J♥"),
    "in-play": (3, (26, 17), "2♦ 2♥ 3♦ 6♥ 7♣ 9♥"),
    "killed": (3, (38, 23), "6♣ 7♦ 7♠ 8♥ 9♦ K♣"),
    "muggins-claim": (2, (6, 3), "2♠ 3♠ 4♥ 7♣ J♥ K♥"),
    "muggins-claim-page-two": (2, (10, 3), "2♥ 3♦ 3♥ 5♣ 5♠ Q♥"),
    "muggins-call": (2, (1, 6), "A♣ 4♠ 7♥ 8♣ 10♣ J♣"),
    "muggins-call-total": (2, (1, 6), "3♥ 6♣ 6♦ 6♠ 7♣ 8♦"),
    "warned": (2, (4, 6), "3♠ 5♥ 6♣ 9♠ 10♥ 10♠"),
    "overdue": (2, (4, 11), "2♣ 3♦ 4♥ 6♠ 8♠ J♣"),
    "relaxed": (2, (11, 22), "2♠ 6♣ 6♠ 8♠ Q♦ K♦"),
    "three-player": (2, (6, 17, 3), "2♦ 4♣ 6♠ 10♣ K♣"),
    "partners": (2, (8, 19), "3♠ 6♥ J♣ Q♠ K♠"),
    "in-channel": (2, (5, 15), "3♠ 4♣ 4♦ 10♦ 10♥ J♥"),
    "dms-closed": (2, (11, 17), "5♦ 6♣ 6♥ 7♠ J♦ Q♠"),
    # The computer may learn to play otherwise, so its scores are not held.
    "computer": (3, None, "4♠ 5♦ 6♥ 7♠ 10♥ K♣"),
    "computer-dm": (2, None, "4♠ 5♥ 8♣ 9♠ Q♦ Q♥"),
    "hinted": (2, None, "2♣ 6♦ 7♦ 8♣ 8♥ 9♦"),
}


async def test_starting_up_only_calls_a_player_whose_hand_is_out_of_reach_and_takes_no_button_away(club):
    await club.env.advance_time(1)
    assert ["It's your turn" in seen for seen in club.posted] == [True]
    assert [old for old in club.old.values() if old.enabled and not club.now(old).enabled] == []


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize("scene", NEXT_DEALS)
async def test_a_game_goes_on_into_its_next_deal(club, scene):
    deal, scores, cards = NEXT_DEALS[scene]
    ann, *_ = club.go_to(scene)
    await club.move_from_an_old_button()
    await club.play(until=lambda: f"**Deal {deal} " in ann.panel)
    assert set(ann.panel.cards) == set(cards.split())
    assert scores in (None, scores_on(ann.panel))
    assert ann.panel.private == (scene in ("in-channel", "dms-closed"))
    if club.guild:
        assert f"Deal {deal} " in club.table
        tables = [seen for seen in club.posted if re.match(rf"### Deal {deal - 1} .* crib", seen.text)]
        assert tables == [], "the old table is edited"
        assert not club.has_posted("fingerprint"), "and the opening is not repeated"


@pytest.mark.parametrize(
    ("scene", "result"),
    [
        ("skunk", "Ann wins, 121–106"),
        ("short", "Ben wins, 61–58"),
        ("five-card", "Ben wins, 61–59"),
        ("partners", "Ann & Cat win, 121–108"),
    ],
)
async def test_a_game_is_played_to_its_end(club, scene, result):
    club.go_to(scene)
    await club.move_from_an_old_button()
    await club.play()
    assert result in club.last
    assert "no open games" in await club.ann.command("games")


async def test_a_match_goes_on_with_its_score_and_its_scale(club):
    club.go_to("match")
    panel = await club.move_from_an_old_button()
    assert "Match to 4: You 0, Ben 2" in await club.ann.tap("More", panel)
    await club.play(until=lambda: club.has_posted("wins, 121–"))
    await club.env.advance_time(1)
    assert club.has_posted("Game 3 of the match")
    assert "Match to 4: Ann 2, Ben 2" in club.table


async def test_each_clock_runs_on_from_where_it_stopped(club):
    def claimable(scene):
        club.go_to(scene)
        return "Claim the game" in club.table.labels

    # The warned game had 58 seconds left, and the upgrade took longer than that.
    await club.env.advance_time(50)
    assert [claimable(scene) for scene in ("overdue", "warned", "in-play")] == [True, False, False]
    await club.env.advance_time(15)
    assert [claimable(scene) for scene in ("warned", "in-play")] == [True, False]
    await club.env.advance_time(240)
    assert [claimable(scene) for scene in ("in-play", "relaxed", "computer")] == [True, False, False]


async def test_a_hinted_game_is_still_marked(club):
    (ann,) = club.go_to("hinted")
    await ann.tap("Resign", await ann.tap_old("Resign"))
    assert "Played with hints" in club.last


async def test_a_finished_game_stays_finished(club):
    for scene in ("abandoned", "deleted", "review"):
        club.go_to(scene)
        assert "no open games" in await club.ann.command("games"), scene
    club.go_to("deleted")
    assert "against Deleted" in await club.ann.tap("My recent games", await club.ann.command("stats"))
    assert "had today's try" in await club.ben.command("daily")


@pytest.mark.parametrize("button", ["accept", "accept a match", "accept a rematch", "join", "fill"])
async def test_a_game_that_was_only_offered_is_dealt_and_played(club, button):
    await club.press(button)
    await club.play(
        *(person for person in club.people if person.dms), until=lambda: "**Deal 2 " in club.ann.panel
    )
    assert "Deal 2 " in club.table


async def test_a_challenge_expires_when_it_would_have(club):
    club.go_to("challenge")
    await club.env.advance_time(7.5 * 60)
    assert "Accept" in club.last.labels
    await club.env.advance_time(90)
    assert not club.last.buttons
    assert "no longer open" in await club.press("accept")
    assert "Ann v Ben" in await club.press("accept a match"), "which was relaxed"
