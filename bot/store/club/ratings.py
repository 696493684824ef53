"""Ratings. Each seat keeps the one that its game left, so a player's latest can always be found again."""

import hmac
import secrets

from openskill.models import PlackettLuce

from bot.model.counts import RATED_A_DAY, Unrated, rated_seats
from bot.model.pace import DAY
from bot.model.setup import Setup
from bot.store.database import Transaction
from engine.result import Result
from engine.rules import STANDARD

_MODEL = PlackettLuce()


def shown_rating(mu: float) -> int:
    """openskill's estimate, on the scale that players know from chess."""
    return round(1500 + 40 * (mu - _MODEL.mu))


async def rate(
    transaction: Transaction,
    game_id: int,
    setup: Setup,
    result: Result,
    ended_at: float,
    unrated: Unrated | None,
) -> Unrated | None:
    """Update the ratings that a game between two moves. Gives `unrated`, with the day's limit applied."""
    seats = rated_seats(result, unrated)
    if not seats:
        return unrated
    games_today = await _count_rated_game(transaction, list(setup.people), ended_at)
    # A quitter always takes the loss.
    if games_today > RATED_A_DAY and unrated is not Unrated.UNPLAYED:
        return Unrated.DAILY_LIMIT
    guild_id, teams = setup.venue.guild_id, []
    for player in setup.players:
        found = await transaction.rows(
            "ratings",
            "guild_id = ? AND user_id = ?",
            [guild_id, player.user_id],
            lambda row: _MODEL.rating(row["mu"], row["sigma"]),
        )
        teams.append(found or [_MODEL.rating()])
    rated = _MODEL.rate(teams, ranks=[float(seat != result.winner) for seat in range(2)])
    for seat in seats:
        player, (new,) = setup.players[seat], rated[seat]
        await transaction.run(
            "UPDATE seats SET mu = ?, sigma = ? WHERE game_id = ? AND seat = ?",
            [new.mu, new.sigma, game_id, seat],
        )
        await transaction.run(
            "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1) ON CONFLICT (guild_id, user_id)"
            " DO UPDATE SET name = ?3, mu = ?4, sigma = ?5, games = games + 1",
            [guild_id, player.user_id, player.name, new.mu, new.sigma],
        )
    return unrated


async def _count_rated_game(transaction: Transaction, user_ids: list[int], when: float) -> int:
    """Gives how many the pair have had that day, in any server, with this one.

    The count is under a keyed hash, which deleting either player's data does not reset.
    """
    day = int(when // DAY)
    for table in ("rated_days", "rated_pairs"):
        await transaction.run(f"DELETE FROM {table} WHERE day < ?", [day])
        await transaction.sift(table, "TRUE")
    await transaction.run("INSERT OR IGNORE INTO rated_days VALUES (?, ?)", [day, secrets.token_bytes(32)])
    ((key,),) = await transaction.run("SELECT key FROM rated_days WHERE day = ?", [day])
    # A count starts from the results, which hold any games that an earlier release rated that day.
    ((games,),) = await transaction.run(
        "INSERT INTO rated_pairs VALUES (?1, ?2, 1 + ("
        "SELECT count(*) FROM results AS one JOIN results AS other USING (kind, ended_at, game_id)"
        " WHERE one.user_id = ?3 AND other.user_id = ?4 AND kind = ?5 AND ended_at >= ?6"
        " AND coalesce(one.rating, other.rating) IS NOT NULL))"
        " ON CONFLICT (day, pair) DO UPDATE SET games = games + 1 RETURNING games",
        [
            day,
            hmac.digest(key, str(sorted(user_ids)).encode(), "sha256"),
            *user_ids,
            STANDARD.kind,
            day * DAY,
        ],
    )
    return int(games)


async def mend(transaction: Transaction) -> None:
    """Take any rating that is missing from its player's latest rated game."""
    await transaction.run(
        "INSERT OR IGNORE INTO ratings SELECT guild_id, user_id, name, mu, coalesce(sigma, ?), rated FROM"
        " (SELECT guild_id, user_id, name, mu, sigma, count(*) OVER theirs AS rated,"
        " row_number() OVER (theirs ORDER BY ended_at DESC, game_id DESC) AS age"
        " FROM results CROSS JOIN (SELECT game_id, user_id, name, mu, sigma FROM seats)"
        " USING (game_id, user_id) WHERE rating IS NOT NULL AND mu IS NOT NULL"
        " AND (guild_id, user_id) NOT IN (SELECT guild_id, user_id FROM ratings)"
        " WINDOW theirs AS (PARTITION BY guild_id, user_id)) WHERE age = 1",
        [_MODEL.sigma],
    )
