"""The games that have ended, with all that decides what they count for."""

from dataclasses import dataclass

from tests.monkey.stored import StoredGame

DAY = 86400


@dataclass(frozen=True)
class Finished:
    game: StoredGame
    ended_at: float
    # By whoever runs its event. `Endings` checks that this is so just when somebody did.
    settled: bool
    hinted: bool
    # By seat, the ids of its players who have not deleted their data.
    present: dict

    @property
    def day(self):
        return self.ended_at // DAY

    @property
    def played(self):
        """A side is past half-way, and nobody settled it."""
        half_way = {121: 61, 61: 31}[self.game.terms.rules.target]
        return max(self.game.result.scores) >= half_way and not self.settled


def finished_games(stored):
    """In the order that they ended."""
    found = []
    for row in stored.rows("SELECT * FROM games WHERE ended_at IS NOT NULL ORDER BY ended_at, id"):
        seats = stored.rows("SELECT seat, user_id FROM seats WHERE game_id = ? AND user_id", row["id"])
        game, settled = stored.games[row["id"]], row["no_result"] == "settled"
        found.append(Finished(game, row["ended_at"], settled, row["hinted"], dict(map(tuple, seats))))
    return found


def differences(book, due, found, left_out=lambda key: False):
    # A damaged key may be of any type.
    for key in sorted({*due, *found}, key=repr):
        if due.get(key) != found.get(key) and not left_out(key):
            yield f"{book}: {key} has {found.get(key)}, and the games give {due.get(key)}"
