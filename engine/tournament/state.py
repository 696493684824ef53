"""A tournament as it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

from engine.tournament.bracket import qualifying_places
from engine.tournament.fixtures import Fixture, GameKey, Outcome, Round, Scorecard, tables
from engine.tournament.memo import once_a_round


class Format(StrEnum):
    NIGHT = auto()
    KNOCKOUT = auto()
    ACC = auto()
    LEAGUE = auto()


class TournamentPhase(StrEnum):
    SIGN_UP = auto()
    # Single games, which go on the cards.
    ROUNDS = auto()
    PLAYOFFS = auto()
    FINISHED = auto()
    # Stopped part of the way through, or before it began.
    ENDED_EARLY = auto()
    CALLED_OFF = auto()


class Status(StrEnum):
    IN = auto()
    LEFT = auto()
    # Put out for running out of time in a game.
    DROPPED = auto()
    REMOVED = auto()


@dataclass(frozen=True, slots=True)
class Tournament:
    format: Format
    # The rounds of a night, or of qualifying. A league's are set when it begins.
    length: int = 5
    best_of: int = 1
    # Indexed by entrant number.
    statuses: tuple[Status, ...] = ()
    phase: TournamentPhase = TournamentPhase.SIGN_UP
    # The entrants in the order that they were drawn, and then any who came late.
    draw: tuple[int, ...] = ()
    rounds: tuple[Round, ...] = ()
    # Those in the playoffs, the top seed first.
    seeds: tuple[int, ...] = ()
    playoffs: tuple[Round, ...] = ()
    # By entrant: the totals of any games whose finish is CARRIED.
    carried: tuple[Scorecard, ...] = ()
    # The entrant who ended it early, if one did.
    ended_by: int | None = None
    # The entrants who have settled others' games, or removed others, since it began.
    ruled_by: tuple[int, ...] = ()
    # The entrants who are only a name that the host has entered.
    guests: tuple[int, ...] = ()

    @property
    def begun(self) -> bool:
        return self.phase not in (TournamentPhase.SIGN_UP, TournamentPhase.CALLED_OFF)

    @property
    def under_way(self) -> bool:
        return self.phase in (TournamentPhase.ROUNDS, TournamentPhase.PLAYOFFS)

    @property
    def over(self) -> bool:
        return not (self.under_way or self.phase is TournamentPhase.SIGN_UP)

    @property
    def playing(self) -> list[int]:
        """Those who have not withdrawn."""
        return [entrant for entrant in range(len(self.statuses)) if self.is_in(entrant)]

    @property
    def contenders(self) -> list[int]:
        """Those who have neither withdrawn nor been knocked out."""
        if not self.playoffs:
            return self.playing
        left = {at for each in self.playoffs[-1] for at in each.entrants if each.winner in (None, at)}
        return [entrant for entrant in self.playing if entrant in left]

    @property
    def field(self) -> set[int]:
        """Those who have had a fixture."""
        return set().union(*map(_entrants_in, self.every_round))

    @property
    def qualifying_places(self) -> int:
        """How many would go on to the playoffs of an ACC tournament, as the field stands."""
        return min(qualifying_places(len(self.field)), len(self.playing))

    @property
    def every_round(self) -> tuple[Round, ...]:
        return self.rounds + self.playoffs

    @property
    def awaited(self) -> dict[GameKey, Fixture]:
        """The games that should be being played."""
        awaited: dict[GameKey, Fixture] = {}
        for number, fixtures in enumerate(self.every_round if self.under_way else (), 1):
            awaited.update(_awaited_in(fixtures, number))
        return awaited

    def fixture_at(self, key: GameKey) -> Fixture | None:
        rounds = self.every_round
        return tables(rounds[key.round - 1]).get(key.table) if 0 < key.round <= len(rounds) else None

    def outcome_at(self, key: GameKey) -> Outcome | None:
        fixture = self.fixture_at(key)
        return fixture.games[key.game - 1] if fixture and 0 < key.game <= len(fixture.games) else None

    def results(self) -> Iterator[tuple[GameKey, Fixture, Outcome]]:
        """Every game that has ended, in order. A bye is no game."""
        for number, fixtures in enumerate(self.every_round, 1):
            for table, fixture in tables(fixtures).items():
                for game, outcome in enumerate(fixture.games, 1):
                    yield GameKey(number, table, game), fixture, outcome

    def is_in(self, entrant: int) -> bool:
        return self.statuses[entrant] is Status.IN

    def admits(self, entrant: int | None) -> bool:
        """Whether someone who has withdrawn could come back now, or with None, a newcomer could enter."""
        if entrant is not None and self.statuses[entrant] is Status.REMOVED:
            return False
        if self.phase is TournamentPhase.ROUNDS and len(self.rounds) < self.length:
            return self.format is not Format.LEAGUE or entrant in self.draw
        return self.phase is TournamentPhase.SIGN_UP

    def with_newcomer(self) -> Self:
        return replace(self, statuses=(*self.statuses, Status.LEFT)).with_status(
            len(self.statuses), Status.IN
        )

    def with_status(self, entrant: int, status: Status) -> Self:
        statuses = (*self.statuses[:entrant], status, *self.statuses[entrant + 1 :])
        late = self.begun and status is Status.IN and entrant not in self.draw
        return replace(self, statuses=statuses, draw=(*self.draw, entrant) if late else self.draw)

    def dealer(self, fixture: Fixture) -> int | None:
        """The side that deals first in a fixture's next game, or None to cut for it."""
        if self.phase is not TournamentPhase.PLAYOFFS:
            return None
        if winners := [game.winner for game in fixture.games if game.winner is not None]:
            return 1 - winners[-1]
        return fixture.entrants.index(min(fixture.entrants, key=self.seeds.index))


@once_a_round
def _entrants_in(fixtures: Round) -> set[int]:
    return {entrant for fixture in fixtures for entrant in fixture.entrants}


@once_a_round
def _awaited_in(fixtures: Round, number: int) -> dict[GameKey, Fixture]:
    return {
        GameKey(number, table, len(fixture.games) + 1): fixture
        for table, fixture in tables(fixtures).items()
        if not fixture.done
    }
