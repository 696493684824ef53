"""Ratings that cannot be farmed, seasons that last, and boards that are true."""

import itertools
import re

import pytest

from bot.model.pace import DAY, HOUR, MINUTE
from bot.model.player import Player
from bot.model.venue import Venue
from bot.store.club.boards import add_season_cards
from tests.events import end, gather, manage
from tests.listener import check_spoken, choose_words_only
from tests.positions import ANN_TO_LEAD, at, ben_wins
from tests.results import store_game, stored_win, won_by_dealer


async def rated(club):
    """Each player's number of rated games, and whether they are above a new player."""
    rows = await club.store.database.run("SELECT name, games, mu > 25 FROM ratings")
    return {name: (games, bool(up)) for name, games, up in rows}


def listed(board):
    return re.findall(r"\*\*(\d+)\.\*\* (\w+)", board.text)


@pytest.mark.parametrize("how", ["resigns", "runs out of time"])
async def test_quitting_before_half_way_costs_the_quitter_and_gains_nobody_anything(club, how):
    await club.set_up(at(60, 60))
    if how == "resigns":
        await club.ann.resign()
    else:
        await club.env.advance_time(6 * MINUTE)
        await club.ben.tap("Claim the game")
    assert "the win is unrated, and on no leaderboard" in club.last
    assert await rated(club) == {"Ann": (1, False)}
    for board in ("rating", "wins", "skunks", "hands"):
        assert listed(await club.ben.command("leaderboard", board=board)) == []
    assert "Wins: **1**" in await club.ben.command("stats")


async def test_quitting_once_a_side_is_past_half_way_counts(club):
    await club.set_up(at(61, 20))
    await club.ann.resign()
    assert "nrated" not in club.last
    assert await rated(club) == {"Ann": (1, False), "Ben": (1, True)}
    assert listed(await club.ben.command("leaderboard", board="wins")) == [("1", "Ben"), ("2", "Ann")]


async def test_a_pair_has_five_rated_games_in_a_utc_day(club):
    ann, ben = club.ann, club.ben
    await club.env.advance_time(23 * HOUR)
    for winner, loser in [(ben, ann)] * 3 + [(ann, ben), (ben, club.cat)]:
        await stored_win(club, winner, loser)
    await ben_wins(club)
    assert "nrated" not in club.last
    await ben_wins(club)
    assert "five rated games a day" in club.last
    await ben_wins(club, club.cat)
    assert await rated(club) == {"Ann": (5, False), "Ben": (7, True), "Cat": (2, False)}
    assert "Ben · **7** in 8 games" in await ann.command("leaderboard", board="wins")
    await club.env.advance_time(HOUR)
    await ben_wins(club)
    assert (await rated(club))["Ann"] == (6, False)


async def test_deleting_data_does_not_reset_the_days_five(club):
    for _ in range(5):
        await stored_win(club, club.ben, club.ann)
    page = await club.ann.command("privacy")
    for label in ("Delete my data", "Delete it all"):
        await club.ann.tap(label, page)
    await ben_wins(club)
    assert "five rated games a day" in club.last
    assert await rated(club) == {"Ben": (5, True)}


async def test_a_quit_that_moves_only_one_rating_is_among_the_five(club):
    for _ in range(4):
        await stored_win(club, club.ben, club.ann)
    await club.set_up(ANN_TO_LEAD)
    await club.ann.resign()
    await stored_win(club, club.ben, club.ann)
    assert await rated(club) == {"Ann": (5, False), "Ben": (4, True)}


EVENT_IDS = itertools.count(1000)


async def add_to_season(club, person, season, points):
    async with club.store.database.transaction() as transaction:
        player = Player(person.user.name, person.id)
        await add_season_cards(transaction, club.guild.id, next(EVENT_IDS), season, [(player, points)])


async def test_only_moderators_and_hosts_begin_a_season_and_the_old_one_can_be_read(club):
    ann, moderator = club.ann, club.moderator()
    await add_to_season(club, club.ben, 1, 14)
    # To have hosted a night is not enough.
    _, night = await gather(club, 2)
    await ann.tap("Start", night)
    assert "Start a new season" not in (await manage(ann, night, "Season")).labels
    await end(ann, night)
    board = await ann.command("leaderboard", board="season")
    assert "reach 12 in nine games, or that share of fewer: 4 in three" in board
    assert "Start a new season" not in board.labels
    for custom_id in ("crib:new-season:1:0:", "crib:new-season:1:0:yes"):
        assert "Only a moderator" in await ann.tap_stale({"custom_id": custom_id}, board)

    await club.configure(host_role=(hosts := club.guild.create_role("hosts")))
    club.env.backend.add_member_role(club.guild.id, club.cat.id, hosts.id)
    stale = await moderator.command("leaderboard", board="season")
    page = await club.cat.command("leaderboard", board="season")
    assert "End season 1?" in await club.cat.tap("Start a new season", page)
    await club.cat.tap("Start a new season", page)
    assert "season 2\nNobody" in await moderator.tap("Start a new season", stale)
    await add_to_season(club, ann, 2, 12)

    past = await moderator.tap("Season 1", stale)
    assert "season 1\n**1.** Ben · **14**" in past
    assert "This season is over" in past
    assert not {"Share", "Start a new season"} & set(past.labels)
    assert listed(await moderator.tap("Season 2", past)) == [("1", "Ann")]


async def test_every_board_has_the_latest_name(club):
    ann, now = club.ann, club.env.now().timestamp()
    venue = Venue("#cribbage", club.channel.id, club.guild.id)
    await add_to_season(club, club.ben, 1, 12)
    # The last was begun long ago, under an older name.
    for name, when in (("Ben", now - 40 * DAY), ("Benedict", now - 1), ("Benny", now - 20 * DAY)):
        players = Player("Ann", ann.id), Player(name, club.ben.id)
        await store_game(club.store, won_by_dealer(skunk=True), players, venue, when)
    for board in ("rating", "wins", "skunks", "hands", "season"):
        assert listed(await ann.command("leaderboard", board=board))[0] == ("1", "Benedict")
    await club.ben.command("leaderboard")
    assert listed(await ann.command("leaderboard", board="season")) == [("1", "Ben")]


async def test_a_moderator_takes_someone_who_has_left_off_the_boards_and_puts_them_back(club):
    ann, ben, moderator = club.ann, club.ben, club.moderator()
    await ben_wins(club)
    await add_to_season(club, ben, 1, 12)
    club.env.backend.remove_member(club.guild.id, ben.id)
    own = await ann.command("leaderboard")
    assert "Manage" not in own.labels
    page = await moderator.tap("Manage", await moderator.command("leaderboard"))
    assert "Take Ben off this server's boards?" in await moderator.tap("1. Ben", page)
    confirm = page.buttons[1]
    assert "Only a moderator" in await ann.tap_stale(confirm, own)
    assert "Ben" in await ann.command("leaderboard")
    for _ in range(2):
        assert "Ben is off" in await moderator.tap_stale(confirm, page)

    ben.join(club.guild)
    await ben_wins(club)
    for board in ("rating", "wins", "hands"):
        assert listed(await ann.command("leaderboard", board=board, period="week")) == [("1", "Ann")]
    assert listed(await ann.command("leaderboard", board="season")) == []
    assert "A moderator has taken you off" in await ben.command("leaderboard")

    await choose_words_only(moderator)
    for label in ("Put someone back", "Ben", "Put back"):
        await moderator.tap(label, page)
        check_spoken(page := moderator.sees()[-1])
    assert "Ben is back on" in page
    assert "Ben · **2** in 2 games" in await ann.command("leaderboard", board="wins")

    privacy = await ben.command("privacy")
    for label in ("Delete my data", "Delete it all"):
        await ben.tap(label, privacy)
    assert "no record in this server" in await moderator.tap_stale(confirm, page)


async def test_nobody_is_first_for_skunks_until_there_is_one(club):
    await ben_wins(club)
    board = await club.ann.command("leaderboard", board="skunks")
    assert "Nobody has given a skunk yet" in board
    assert listed(board) == []
    await ben_wins(club, on=80)
    assert listed(await club.ann.command("leaderboard", board="skunks"))[0] == ("1", "Ben")


async def test_a_solo_game_counts_where_it_was_last_taken_up(club):
    ann = club.ann
    await ann.tap("＋", await ann.command("squares", ann.user.dm_channel))
    assert "Only games in this server count" in await ann.command("leaderboard", board="squares")
    screen = await ann.command("squares")
    for _ in range(15):
        await ann.tap("＋", screen)
    assert listed(await ann.command("leaderboard", board="squares")) == [("1", "Ann")]
