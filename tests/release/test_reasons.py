"""Release 1.0 stored its reasons as sentences. However they come to be stored, a player reads the same."""

import pytest

from tests.release.world import upgraded

CANNOT_POST = "I can't post in the game's channel without the {} permission."
NO_DMS = "I can't DM every player, so the game can't go on."

CHANNEL_LOST = {
    "channel-deleted": "The game's channel has been deleted.",
    "thread-deleted": "The game's thread has been deleted.",
    "removed": "I have been removed from the game's server.",
    "locked": "The game's thread has been locked.",
    "automod": "The server's AutoMod is blocking the game's messages.",
    "no-view": CANNOT_POST.format("View Channel"),
    "no-send": CANNOT_POST.format("Send Messages"),
    "no-view-or-send": CANNOT_POST.format("View Channel and Send Messages"),
    "no-send-in-thread": CANNOT_POST.format("Send Messages in Threads"),
    "no-view-or-send-in-thread": CANNOT_POST.format("View Channel and Send Messages in Threads"),
}
ABANDONED = {
    "lapsed": "Nobody moved for 14 days.",
    "server-forgotten": "The game's server has removed me.",
    "nobody-threw": "Time ran out before anyone threw a card.",
    "absent-partner": "Time ran out, and the computer claims no games.",
    "moderator": "A moderator ended the game.",
    "night": "The night's host settled this table, and both players lose.",
    "deleting": "Its player's data has been deleted.",
    "no-dms": NO_DMS,
    **{f"no-dms-{mishap}": f"{reason} {NO_DMS}" for mishap, reason in CHANNEL_LOST.items()},
}


@pytest.mark.parametrize("mishap", CHANNEL_LOST)
async def test_a_game_that_lost_its_channel_goes_on_by_dm_and_says_why(club, mishap):
    club.go_to(f"lost-{mishap}")
    # The recording holds no AutoMod rule, and nothing that the gateway would not show.
    if code := {"automod": 200000, "no-view": 50001}.get(mishap):
        club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=403, code=code, times=None)
    panel = await club.move_from_an_old_button()
    assert len(panel.cards) == 3
    assert CHANNEL_LOST[mishap] in panel
    await club.ann.resign()
    assert CHANNEL_LOST[mishap] in await club.ben.tap("Rematch")
    # Where the channel is gone, Ann's DM stands for it, and holds the private answer to her own tap.
    assert [seen for seen in club.messages() if seen.id not in club.old] == []


@pytest.mark.usefixtures("expert")
async def test_whatever_the_release_was_killed_in_the_middle_of_is_seen_through(tmp_path):
    async with upgraded(tmp_path, "cut-short") as club:
        await club.env.advance_time(1)
        assert not any("No result" in seen for seen in club.old.values()), "so all of these are drawn now"
        for scene, reason in ABANDONED.items():
            club.go_to(scene)
            heading = "Settled" if scene == "night" else "No result"
            assert any(f"{heading}\n{reason}" in seen for seen in club.ann.dms), (scene, club.ann.dms)

        club.go_to("match")
        assert club.has_posted("Ben wins, 61–45")
        assert "Match to 2: You 0, Ben 1" in club.ann.panel
        assert len(club.ann.panel.cards) == 6

        club.go_to("night")
        assert any("round 2 of 3" in seen for seen in club.messages())

        club.go_to("daily")
        assert "lost by 110" in club.last

        club.go_to("computer")
        assert "Your turn" in club.ann.panel
