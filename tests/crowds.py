"""Filling a club until its lists need pages."""

from dataclasses import replace

from bot.model.night import MOST_PLAYERS, Entrant, Fixture, Night
from bot.model.origin import RECORDS
from bot.model.player import Player
from bot.model.venue import Venue
from engine.night import Scorecard
from tests.positions import THREE, UNTHROWN, ben_wins


def marked_up(number):
    """As long as a name can be, and nearly all of it needs escaping."""
    return f"{number:03}".ljust(32, "_")


async def many_games(club, count, *, three=False):
    """Ann's, all in the one channel."""
    others = [club.person(sign * 32) for sign in "_*"[: 1 + three]]
    written = f"score: 100 105 110\n{THREE}" if three else UNTHROWN
    return [await club.set_up(written, club.ann, *others) for _ in range(count)]


async def _stored_night(club, entrants, **more):
    venue = Venue("#cribbage in The Pegs", club.channel.id, club.guild.id)
    await club.store.nights.create(
        replace(Night(venue, Player("Ann", club.ann.id), 3, True, entrants), **more)
    )
    return await club.ann.command("night")


async def full_night(club):
    """Ann's, with every place taken, and ready to start."""
    people = [club.ann, *(club.person(marked_up(number)) for number in range(1, MOST_PLAYERS))]
    return await _stored_night(club, tuple(Entrant(Player(each.user.name, each.id)) for each in people))


async def night_of_leavers(club, count=112):
    """Ann's, after a round. All but 16 have left, and entrant 000 leads."""
    entrants = tuple(
        Entrant(Player(marked_up(at), at + 1), at < 16, Scorecard(2, 1, count - at)) for at in range(count)
    )
    fixtures = tuple(Fixture(at, at + 1, done=True) for at in range(0, count, 2))
    return await _stored_night(club, entrants, rounds=(fixtures,))


async def every_record(club):
    """Copy one of Ben's wins until he has billions of skunks in every kind of game. Gives how many kinds."""
    await ben_wins(club)
    opponents = (("", None), ("", "club"), ("+hints", "club"))
    kinds = [(kind + hints, level) for kind in RECORDS for hints, level in opponents]
    for number, (kind, level) in enumerate(kinds, 1):
        await club.store.database.run(
            "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 20)"
            " INSERT INTO results SELECT user_id, ?, ? + n, game_id, guild_id, 0,"
            " n % 2, 1e9, 1e9, n % 3 = 0, ?, rating,"
            " dealer_deals, dealer_hands, dealer_cribs, dealer_pegging, pone_deals, pone_hands, pone_pegging,"
            " best, best_cards, hands FROM copies,"
            " (SELECT * FROM results WHERE user_id = ? AND kind = 'standard' ORDER BY ended_at DESC LIMIT 1)",
            [kind, 20 * number, level, club.ben.id],
        )
    return len(kinds)
