"""Players' cards, ratings, leaderboards and privacy."""

import asyncio
import json
import re

import pytest

from bot.model.pace import DAY
from tests.command_line import cribbage
from tests.positions import ANN_TO_LEAD, at

PLAYED = ANN_TO_LEAD + "play: 7D 8C 6H 9D AH KS QD"


async def ben_wins(club, loser=None, on=100):
    """The loser pegs 4 and has 7. Ben deals, pegs 8, has nothing, and wins with a crib of 12."""
    loser = loser or club.ann
    await club.set_up(at(on - 11, 105, PLAYED), loser, club.ben)
    await loser.tap("5♥")


async def test_a_card_has_the_plain_record_first_and_then_the_figures(club):
    assert "has not finished a game yet" in await club.ben.command("stats")
    await ben_wins(club)
    await ben_wins(club, on=80)
    await ben_wins(club, club.cat)
    card = await club.ben.command("stats", versus=club.ann)
    assert card.text.startswith(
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
    assert recent.labels == ["Game 2 file", "Review", "Game 1 file", "Review"]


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


@pytest.mark.logs_errors
async def test_a_rating_is_part_of_the_results_commit(club):
    await club.store.games._database.run(
        "CREATE TRIGGER no BEFORE INSERT ON ratings BEGIN SELECT raise(ABORT, 'no'); END"
    )
    await ben_wins(club)
    assert (await club.store.games.load(1)).game.result is None
    assert await club.store.stats.tallies(club.ben.id) == []


async def test_export_opens_no_daily_early_and_deletion_earns_no_second_try(club, expert, tmp_path):
    gone = club.person("Quillfeather")
    await ben_wins(club, gone)
    await gone.command("daily")
    await gone.resign()
    await club.env.advance_time(1)
    assert "Quillfeather" in await club.ann.command("leaderboard", board="daily")
    await gone.command("night")
    await gone.command("solitaire")
    await gone.command("practice")
    await club.cat.command("challenge", friend=gone)
    await club.challenge(gone, club.ben)

    page = await gone.command("privacy")
    exported = club.picture(await gone.tap("Export my data", page)).decode()
    (result,) = json.loads(exported)["results"]
    assert "play: 7D 8C" in result["crib"]
    assert "Ben" not in exported
    assert "pack" not in exported

    await gone.tap("Delete my data", page)
    assert "deleted" in await gone.tap("Delete it all", page)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("cribbage.db*"))
    for trace in (
        b"Quillfeather",
        str(gone.id).encode(),
        gone.id.to_bytes(8),
        gone.user.dm_channel.id.to_bytes(8),
    ):
        assert trace not in stored
    assert "Wins: **2**" in await club.ben.command("stats")
    assert "against Deleted" in await club.ben.tap("My recent games", club.last)
    assert "no rematch" in await club.ben.tap("Rematch")
    assert "has not finished" in await gone.command("stats")
    assert "had today's try" in await gone.command("daily")


async def test_the_hosts_export_holds_back_a_daily_that_is_not_open(club, expert, tmp_path):
    await club.env.advance_time(50 * 365 * DAY)
    await club.ann.command("daily")
    await club.ann.resign()
    done = await asyncio.to_thread(cribbage, "export", tmp_path / "out", CRIBBAGE_DATABASE=club.path)
    assert "Held back 1 daily game" in done.stdout
    assert list((tmp_path / "out").iterdir()) == []


async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(club):
    await ben_wins(club)
    await club.ben.tap("Rematch")
    await club.ann.tap("Rematch")
    await club.ann.resign()
    await club.ann.command("vs-bot", club.ann.user.dm_channel)
    await club.ann.resign()
    club.env.backend.remove_guild(club.guild.id)
    await club.env.advance_time(29 * DAY)
    await club.restart()
    assert await club.store.games.with_results() == [1, 2, 3]
    await club.env.advance_time(DAY + 1)
    assert await club.store.games.with_results() == [3]
    assert await club.store.stats.tallies(club.ben.id) == []


async def test_deleting_in_the_middle_of_a_daily_posts_nothing(club, expert):
    await club.ann.command("daily")
    await club.ann.take_turn()
    page = await club.ann.command("privacy")
    for label in ("Delete my data", "Delete it all"):
        await club.ann.tap(label, page)
    await club.env.advance_time(DAY)
    assert club.messages() == []
    await club.ben.command("daily")
    marks = await club.store.games._database.run("SELECT mark IS NOT NULL FROM attempts ORDER BY game_id")
    assert [row[0] for row in marks] == [0, 1]
