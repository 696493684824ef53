"""Filling a club until its lists need pages."""

from bot.model.event import MOST_PLAYERS, ClubEvent
from bot.model.origin import RECORDS
from bot.model.player import Player
from bot.model.venue import Venue
from engine.tournament.fixtures import Finish, Fixture, Outcome, Scorecard
from engine.tournament.state import Format, Status, Tournament, TournamentPhase
from tests.positions import THREE, UNTHROWN, ben_wins


def marked_up(number):
    """As long as a name can be, and nearly all of it needs escaping."""
    return f"{number:03}".ljust(32, "_")


async def many_games(club, count, *, three=False):
    """Ann's, all in the one channel."""
    others = [club.person(sign * 32) for sign in "_*"[: 1 + three]]
    written = f"score: 100 105 110\n{THREE}" if three else UNTHROWN
    return [await club.set_up(written, club.ann, *others) for _ in range(count)]


async def _stored(club, players, tournament):
    venue = Venue("#cribbage in The Pegs", club.channel.id, club.guild.id)
    await club.store.events.create(ClubEvent(venue, Player("Ann", club.ann.id), tuple(players), tournament))
    if tournament.format is Format.NIGHT:
        return await club.ann.command("night")
    return await club.ann.command("tournament", format=tournament.format.value)


async def full_event(club, format="night"):
    """Ann's, with every place taken, and ready to start."""
    people = [club.ann, *(club.person(marked_up(number)) for number in range(1, MOST_PLAYERS))]
    tournament = Tournament(Format(format), 3, statuses=(Status.IN,) * MOST_PLAYERS)
    return await _stored(club, (Player(each.user.name, each.id) for each in people), tournament)


async def night_of_leavers(club, count=112):
    """Ann's, after a round. All but 16 have left, and entrant 000 leads."""
    game = (Outcome(Finish.CARRIED),)
    tournament = Tournament(
        Format.NIGHT,
        3,
        statuses=tuple(Status.IN if at < 16 else Status.LEFT for at in range(count)),
        phase=TournamentPhase.ROUNDS,
        draw=tuple(range(count)),
        rounds=(tuple(Fixture(at, at + 1, game, done=True) for at in range(0, count, 2)),),
        carried=tuple(Scorecard(2, 1, count - at) for at in range(count)),
    )
    return await _stored(club, (Player(marked_up(at), at + 1) for at in range(count)), tournament)


async def every_record(club):
    """Copy one of Ben's wins until he has billions of skunks in every kind of game. Gives how many kinds."""
    await ben_wins(club)
    opponents = (("", None), ("", "club"), ("+hints", "club"))
    kinds = [(kind + hints, level) for kind in RECORDS if kind != "duel" for hints, level in opponents]
    for number, (kind, level) in enumerate(kinds, 1):
        await club.store.database.run(
            "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 20)"
            " INSERT INTO results SELECT user_id, ?, ? + n, game_id, guild_id, 0,"
            " n % 2, 1, 1, n % 3 = 0, ?, rating,"
            " dealer_deals, dealer_hands, dealer_cribs, dealer_pegging, pone_deals, pone_hands, pone_pegging,"
            " best, best_cards, hands FROM copies,"
            " (SELECT * FROM results WHERE user_id = ? AND kind = 'standard' ORDER BY ended_at DESC LIMIT 1)",
            [kind, 20 * number, level, club.ben.id],
        )
        await club.store.database.run(
            "INSERT INTO kept_totals VALUES (?, ?, ?, 0, 0, 1e10, 1e10, 1e10, 1e10)",
            [club.ben.id, kind, level is not None],
        )
    return len(kinds)
