"""Players' cards and ratings."""

import pytest

from tests.positions import ben_wins


async def test_a_card_has_the_plain_record_first_and_then_the_figures(club):
    assert "has not finished a game yet" in await club.ben.command("stats")
    await ben_wins(club)
    await ben_wins(club, on=80)
    await ben_wins(club, club.cat)
    card = await club.ben.command("stats", versus=club.ann)
    assert card.raw.embeds[0]["description"].startswith(
        "## Ben\n### Against people\nGames: **3** · Wins: **3** · Losses: **0**\nSkunks: **1** given"
    )
    for figure in (
        "Against Ann\nWon **2**, lost **0** · skunks 1–0",
        "Streak: won **3** · best 3",
        "Dealing first: won **100%** of 3",
        "As dealer: **20.0** a deal (par 16.2)\nhand 0.0 · crib 12.0 · pegging 8.0",
        "Best: **12** 2♣ 3♣ 4♦ 10♦ + 2♥",
        "(provisional)",
    ):
        assert figure in card
    assert "rating has gone from 1500" in card.raw.attachments[0]["description"]
    assert "As pone: **11.0** a deal (par 10.2)\nhand 7.0 · pegging 4.0" in await club.ann.command("stats")
    recent = await club.ann.tap("My recent games", card)
    assert "Game 2: **lost** 80–121 against Ben" in recent
    assert recent.labels == ["Review 2", "Game 2 file", "Review 1", "Game 1 file"]


@pytest.mark.logs_errors
async def test_a_rating_is_part_of_the_results_commit(club):
    await club.store.games._database.run(
        "CREATE TRIGGER no BEFORE INSERT ON ratings BEGIN SELECT raise(ABORT, 'no'); END"
    )
    await ben_wins(club)
    assert (await club.store.games.load(1)).game.result is None
    assert await club.store.stats.tallies(club.ben.id) == []
