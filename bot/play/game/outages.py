"""The one rule for clocks: time counts only while its player could have moved, and been told."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

# A shorter outage is no loss to a player, and not worth a commit.
BRIEF_SECONDS = 10
# The stopwatch stops while the bot is down. After this long, players are also owed the time of a warning.
INTERRUPTION_SECONDS = 60
# What a long outage owes is stored this often, which is the most that a crash can take of it.
OWED_SECONDS = 600


class Breakdown(Enum):
    """What keeps every player of a game from moving."""

    SAVING = auto()
    SERVER = auto()
    # The news of its duel is not getting through.
    DUEL_NEWS = auto()


# A number is a seat whose messages are not getting through.
OutageCause = Breakdown | int


@dataclass(slots=True)
class Outage:
    """Stopwatch readings. Time is still to be given back from `since`."""

    noticed_at: float
    since: float


class Outages:
    """By game, and kept here because a game may leave memory while one lasts."""

    def __init__(self) -> None:
        # The reading when anything was last saved. Saving may have been broken ever since.
        self.saved_at = 0.0
        # The reading at which the bot last crashed, or was down for long. That is an outage for every game.
        self.interrupted_at: float | None = None
        self._games: dict[int, dict[OutageCause, Outage]] = {}

    def of(self, game_id: int) -> Mapping[OutageCause, Outage]:
        return self._games.get(game_id, {})

    def games(self) -> list[int]:
        return list(self._games)

    def games_long_owed(self, reading: float) -> list[int]:
        """Those that have been owed time for long, or could not store it."""
        return [
            game_id
            for game_id, causes in self._games.items()
            if Breakdown.SAVING in causes
            or any(reading - each.since >= OWED_SECONDS for each in causes.values())
        ]

    def begin(self, game_id: int, cause: OutageCause, reading: float, unnoticed: float = 0) -> None:
        self._games.setdefault(game_id, {}).setdefault(cause, Outage(reading, reading - unnoticed))

    def end(self, game_id: int, *causes: OutageCause) -> None:
        left = {cause: each for cause, each in self._games.pop(game_id, {}).items() if cause not in causes}
        if left:
            self._games[game_id] = left
