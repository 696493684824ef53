"""Leaderboards."""

import re

from bot.model.pace import DAY
from tests.positions import ben_wins


async def test_leaderboards_are_paged_always_show_me_and_stay_in_their_server(club):
    others = [club.person(f"P{number}") for number in range(11)]
    for person in [*others, club.ann, club.ann]:
        await ben_wins(club, person)
    board = await club.ann.command("leaderboard")
    ratings = [int(rating) for rating in re.findall(r"\*\*(\d{4})\*\*", board.text)]
    assert len(ratings) == 11
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] > 1500 > ratings[1]
    assert re.search(r"\*\*1\.\*\* Ben · \*\*\d+\*\*\n", board.text), "no longer provisional"
    assert re.search(r"…\n\*\*1\d\.\*\* Ann .* ← you", board.text)
    assert "Page 2 of 2" in await club.ann.tap("Next", board)
    assert "Ben · **13** in 13 games" in await club.ann.command("leaderboard", board="wins", period="week")
    assert "Ben · **12** 2♣" in await club.ann.command("leaderboard", board="hands")

    elsewhere = club.env.create_guild("Far Away")
    lounge = elsewhere.create_text_channel("lounge")
    club.ann.join(elsewhere)
    for name in ("rating", "wins", "skunks", "hands", "solitaire", "squares", "daily", "season"):
        assert "Ben" not in await club.ann.command("leaderboard", lounge, board=name)
    card = await club.ann.command("stats", lounge)
    assert "Rating" not in card
    assert "Ben" not in await club.ann.tap("My recent games", card)
    await club.env.advance_time(8 * DAY)
    assert "Ben" not in await club.ann.command("leaderboard", board="wins", period="week")


async def test_a_solo_best_goes_on_its_board(club):
    screen = await club.ann.command("squares")
    for _ in range(16):
        await club.ann.tap("＋", screen)
    (tally,) = await club.store.solos.tallies(club.ann.id)
    assert f"Ann · **{tally.best}** in 1 game" in await club.ben.command("leaderboard", board="squares")
