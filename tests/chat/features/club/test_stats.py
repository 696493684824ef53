"""Players' cards and ratings."""

import re

import pytest

from tests.play.account.test_deletion import delete
from tests.positions import PARTNERS, THREE, ben_wins


async def test_a_card_has_the_plain_record_and_the_figures_are_a_tap_away(club):
    assert "has no wins or losses yet" in await club.ben.command("stats")
    await ben_wins(club)
    await ben_wins(club, on=80)
    await ben_wins(club, club.cat)
    plain = "### Against people\nGames: **3** · Wins: **3** · Losses: **0**\nSkunks: **1** given"
    own = await club.ben.command("stats")
    assert (plain in own, len(own.text.splitlines())) == (True, 8)
    card = await club.ben.command("stats", versus=club.ann)
    assert card.text.endswith("**Standard** games against Ann: won **2**, lost **0** · skunks 1–0")
    figures = await club.cat.tap("All figures", card)
    assert figures.private
    for figure in (
        plain,
        f"games against <@{club.ann.id}>: won **2**, lost **0**",
        "Streak: won **3** · best 3",
        "Dealing first: won **100%** of 3",
        "As dealer: **20.0** a deal (par 16.2)\n-# hand 0.0 · crib 12.0 · pegging 8.0",
        "Best: **12** 2♣ 3♣ 4♦ 10♦ + 2♥",
        "(provisional)",
    ):
        assert figure in figures
    drawn = card.raw.attachments[0]["description"]
    assert drawn.startswith("All games: Ben leads 2–0. Ben, Standard. Against Ann: won 2, lost 0.")
    assert re.search(r"Provisional rating: \d+, from 1500", drawn)
    anns = await club.ann.tap("All figures", await club.ann.command("stats"))
    assert "As pone: **11.0** a deal (par 10.2)\n-# hand 7.0 · pegging 4.0" in anns
    recent = await club.ann.tap("My recent games", card)
    assert "Game 2: **lost** 80–121 against Ben" in recent
    assert recent.labels == ["Review 2", "Game 2 file", "Review 1", "Game 1 file"]


async def test_a_cards_menu_opens_the_readers_own_for_another_kind_of_game(club):
    ann, ben = club.ann, club.ben
    await ben_wins(club)
    await club.challenge(game="short")
    await ben.resign()
    assert "Short" not in (await ann.command("stats", player=ben)).labels
    public = await ann.command("stats")
    before = public.text
    own = await ben.tap("Short", public)
    assert own.private
    assert own.text.startswith("## Ben · Short\n### Against people\nGames: **1** · Wins: **0**")
    assert (await ben.tap("Standard", own)).id == own.id
    assert "Wins: **1**" in own
    assert "Cat · Short\nCat has no wins" in await club.cat.tap("Short", public)
    assert "Ratings" in await club.cat.tap("Leaderboards", public)
    assert public.text == before


async def test_a_name_that_cannot_be_drawn_is_left_to_the_words(club):
    await ben_wins(club, yamada := club.person("山田"))
    card = await yamada.command("stats")
    assert "## 山田" in card
    assert card.raw.attachments[0]["description"].startswith("This player, Standard.")


@pytest.mark.logs_errors
async def test_a_rating_is_part_of_the_results_commit(club):
    await club.store.games._database.run(
        "CREATE TRIGGER no BEFORE INSERT ON ratings BEGIN SELECT raise(ABORT, 'no'); END"
    )
    await ben_wins(club)
    assert (await club.store.games.load(1)).game.result is None
    assert await club.store.stats.tallies(club.ben.id) == []


async def test_each_figure_on_a_card_with_a_rival_says_which_games_it_counts(club):
    await ben_wins(club)
    for _ in range(2):
        await club.challenge(game="short")
        await club.ben.resign()
    card = await club.ann.command("stats", versus=club.ben)
    assert card.text.startswith("## Ann leads 2–1\nAnn and Ben have played 3 games in all")
    assert "Standard\n### Against people\nGames: **1**" in await club.ann.tap("All figures", card)
    assert "**Standard** games against Ben: won **0**, lost **1**" in card
    short = await club.ann.command("stats", versus=club.ben, game="short")
    assert "**Short** games against Ben: won **2**, lost **0**" in short


async def test_cards_are_true_after_one_of_three_resigns(club):
    await club.set_up(THREE, club.ann, club.ben, club.cat)
    await club.ann.resign()
    assert "**Three-player** games against people: won **0**, lost **1**" in await club.ann.command("stats")
    assert "Ben has no wins or losses yet" in await club.ben.command("stats")


async def test_lists_name_the_partner_and_both_opponents(club):
    dan = club.person("Dan")
    await club.set_up(PARTNERS, club.ann, club.ben, club.cat, dan)
    assert "with Ann, against Ben and Dan" in await club.cat.command("games")
    await club.ann.resign()
    recent = await dan.tap("My recent games", await dan.command("stats", game="partners"))
    assert "with Ben, against Ann and Cat" in recent


async def test_a_deleted_players_name_is_not_cut_in_mid_word(club):
    await ben_wins(club)
    await delete(club.ann)
    recent = await club.ben.tap("My recent games", await club.ben.command("stats"))
    assert recent.text.endswith("against Deleted")
