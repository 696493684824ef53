"""Reading events as earlier releases stored them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from bot.model.event import ClubEvent
from bot.model.player import Player
from bot.model.venue import Venue
from engine.tournament.fixtures import PLAIN_WIN, Finish, Fixture, Outcome, Scorecard, complete
from engine.tournament.honours import FEWEST_ROUNDS
from engine.tournament.pairing import BYE
from engine.tournament.ranking import cards
from engine.tournament.state import Format, Status, Tournament, TournamentPhase


class _ReleasedEntrant(BaseModel):
    player: Player
    playing: bool
    card: Scorecard


class _ReleasedFixture(BaseModel):
    one: int
    other: int
    done: bool

    def upgraded(self) -> Fixture:
        if self.other == BYE or not self.done:
            return Fixture.between(self.one, self.other)
        return Fixture(self.one, self.other, (Outcome(Finish.CARRIED),), done=True)


class ReleasedNight(BaseModel):
    """A night as release 1.0 stored it, with each card's totals, and no game's own result."""

    venue: Venue
    host: Player
    length: int
    entrants: list[_ReleasedEntrant]
    threads: tuple[Venue, ...]
    rounds: list[list[_ReleasedFixture]]
    over: bool
    expires_at: float = 0

    def upgraded(self) -> ClubEvent:
        tournament = Tournament(
            Format.NIGHT,
            self.length,
            statuses=tuple(Status.IN if each.playing else Status.LEFT for each in self.entrants),
            phase=self._phase(),
            draw=tuple(range(len(self.entrants))) if self.rounds else (),
            rounds=tuple(tuple(each.upgraded() for each in fixtures) for fixtures in self.rounds),
            carried=tuple(map(self._without_byes, range(len(self.entrants)))),
        )
        players = tuple(each.player for each in self.entrants)
        return ClubEvent(
            self.venue, self.host, players, tournament, expires_at=self.expires_at, threads=self.threads
        )

    def _phase(self) -> TournamentPhase:
        if not self.rounds:
            return TournamentPhase.CALLED_OFF if self.over else TournamentPhase.SIGN_UP
        if not self.over:
            return TournamentPhase.ROUNDS
        whole = len(self.rounds) == self.length and all(each.done for each in self.rounds[-1])
        return TournamentPhase.FINISHED if whole else TournamentPhase.ENDED_EARLY

    def _without_byes(self, entrant: int) -> Scorecard:
        """A card less its byes, which are now counted from the fixtures."""
        card, bye = self.entrants[entrant].card, PLAIN_WIN
        byes = sum((each.one, each.other) == (entrant, BYE) for fixtures in self.rounds for each in fixtures)
        return Scorecard(card.points - byes * bye.points, card.wins - byes, card.spread)


def released_slams(tournament: Tournament, stored: Mapping[str, Any]) -> tuple[int, ...]:
    """Those that an event announced before they were stored: for winning every game, past its first deal."""
    completed = tuple(filter(complete, tournament.rounds))
    given = {
        fixture["winner"]
        for fixtures in stored.get("tournament", {}).get("rounds", ())
        for fixture in fixtures
        if fixture["other"] != BYE and not any(game.get("contested", True) for game in fixture["games"])
    }
    return tuple(
        entrant
        for entrant, card in enumerate(cards(replace(tournament, rounds=completed)))
        if card.wins == len(completed) >= FEWEST_ROUNDS and entrant not in given
    )
