"""A whole league, through the real room, store and standings.

Each game is dealt, resigned at once and entered in the record books. No card is played, no panel is drawn and
nothing is sent, so the league's own work is as large a share of the whole as it can be.
"""

from enum import Enum, auto

from benchmarks.growth.measuring import measured
from bot.store import open_store
from engine.tournament.state import TournamentPhase
from tests.leagues import League


class Results(Enum):
    # Each is seen to, and its standings drawn, before the next.
    APART = auto()
    # A round's games all end before any is seen to.
    TOGETHER = auto()
    # As APART, but every round is dealt before any game ends.
    LATE = auto()


async def play(path, players, results):
    async with open_store(path) as store:
        await store.database.run("PRAGMA synchronous = OFF")
        league, rounds = League(store), players - 1
        with measured() as figures:
            await league.start(players)
            for number in range(1, rounds + 1):
                while league.playing and (results is not Results.LATE or number == rounds):
                    await league.end_games(len(league.playing) if results is Results.TOGETHER else 1)
                await league.next_day()
        assert (await store.events.load(league.id)).tournament.phase is TournamentPhase.FINISHED
        await league.room.close()
    games = players * rounds // 2
    return {"players": players, "games": games, **figures, "CPU a game, ms": figures["CPU, ms"] / games}
