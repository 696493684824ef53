"""Ratings: which games move them, and by how much."""

from openskill.models import PlackettLuce

from bot.model.pace import DAY
from bot.model.rivalry import RATED_A_DAY, Unrated
from bot.model.setup import Setup
from bot.store.database import Transaction
from engine.events import Ending
from engine.game import Game
from engine.rules import STANDARD

_MODEL = PlackettLuce()


def shown_rating(mu: float) -> int:
    """openskill's estimate, on the scale that players know from chess."""
    return round(1500 + 40 * (mu - _MODEL.mu))


def quit_in_first_deal(game: Game) -> bool:
    return game.result is not None and game.result.how is not Ending.WON and game.state.deal.number == 1


async def rate(
    transaction: Transaction, setup: Setup, game: Game, ended_at: float, *, settled: bool
) -> tuple[dict[int, int], Unrated | None]:
    """Update the ratings that a game between two people moves, and give them by seat, and why not both."""
    assert game.result is not None
    if settled:
        return {}, Unrated.SETTLED
    if await _rated_that_day(transaction, list(setup.people), ended_at) >= RATED_A_DAY:
        return {}, Unrated.DAILY_LIMIT
    guild_id, teams = setup.venue.guild_id, []
    for player in setup.players:
        found = await transaction.rows(
            "ratings",
            "guild_id = ? AND user_id = ?",
            [guild_id, player.user_id],
            lambda row: _MODEL.rating(row["mu"], row["sigma"]),
        )
        teams.append(found or [_MODEL.rating()])
    rated = _MODEL.rate(teams, ranks=[float(seat != game.result.winner) for seat in range(2)])
    unrated = Unrated.FIRST_DEAL if quit_in_first_deal(game) else None
    moved = {seat: rated[seat][0] for seat in (game.result.losers if unrated else range(2))}
    await transaction.run_many(
        "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1) ON CONFLICT (guild_id, user_id)"
        " DO UPDATE SET name = ?3, mu = ?4, sigma = ?5, games = games + 1",
        [
            (guild_id, setup.players[seat].user_id, setup.players[seat].name, new.mu, new.sigma)
            for seat, new in moved.items()
        ],
    )
    return {seat: shown_rating(new.mu) for seat, new in moved.items()}, unrated


async def _rated_that_day(transaction: Transaction, user_ids: list[int], when: float) -> int:
    """In any server, and for either of them."""
    ((count,),) = await transaction.run(
        "SELECT count(*) FROM results AS one JOIN results AS other USING (kind, ended_at, game_id)"
        " WHERE one.user_id = ?1 AND other.user_id = ?2 AND kind = ?3 AND ended_at >= ?4 AND ended_at < ?5"
        " AND coalesce(one.rating, other.rating) IS NOT NULL",
        [*user_ids, STANDARD.kind, when // DAY * DAY, (when // DAY + 1) * DAY],
    )
    return int(count)
