"""Cards and places."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.night import Scorecard
from engine.tournament.fixtures import Fixture
from engine.tournament.state import Format, Tournament, TournamentPhase


class StandingsRow(NamedTuple):
    """Those who are level share a place."""

    place: int
    entrant: int
    card: Scorecard


def cards(tournament: Tournament) -> list[Scorecard]:
    """By entrant. Playoff games go on no card."""
    return _totals(tournament, _fixtures(tournament))


def ranked(tournament: Tournament, entrants: Iterable[int]) -> list[int]:
    """By their cards. A tie goes to the games between those who are tied, and then to the draw."""
    card, among = cards(tournament), set(entrants)
    tie_wins = Counter(
        fixture.winner
        for fixture in _fixtures(tournament)
        if {fixture.one, fixture.other} <= among and card[fixture.one] == card[fixture.other]
    )
    drawn = [entrant for entrant in tournament.draw if entrant in among]
    return sorted(drawn, key=lambda entrant: (card[entrant], tie_wins[entrant]), reverse=True)


def standings(tournament: Tournament) -> list[StandingsRow]:
    """By cards alone. A late joiner is listed while they may yet play."""
    waiting = tournament.playing if tournament.phase is TournamentPhase.ROUNDS else ()
    order, card = ranked(tournament, {*tournament.field, *waiting}), cards(tournament)
    listed = [card[entrant] for entrant in order]
    return [StandingsRow(listed.index(card[entrant]) + 1, entrant, card[entrant]) for entrant in order]


def placings(tournament: Tournament) -> list[StandingsRow]:
    """The champion, then the others by how far they got in any playoffs, then the rest by their cards."""
    won = Counter(fixture.winner for fixtures in tournament.playoffs for fixture in fixtures)
    first = champion(tournament)

    def merit(standing: StandingsRow) -> tuple[bool, int, Scorecard]:
        if standing.entrant in tournament.seeds:
            return standing.entrant == first, 1 + won[standing.entrant], Scorecard()
        return standing.entrant == first, 0, standing.card

    order = sorted(standings(tournament), key=merit, reverse=True)
    merits = [merit(standing) for standing in order]
    return [standing._replace(place=merits.index(merit(standing)) + 1) for standing in order]


def champion(tournament: Tournament) -> int | None:
    """Of a tournament that has run its course. A club night has none."""
    if tournament.phase is not TournamentPhase.FINISHED or tournament.format is Format.NIGHT:
        return None
    if tournament.playoffs:
        return tournament.playoffs[-1][0].winner
    # Byes and walkovers alone make nobody a champion.
    if not any(fixture.wins(entrant) for fixture in _fixtures(tournament) for entrant in fixture.entrants):
        return None
    return next(iter(ranked(tournament, tournament.playing)), None)


def _fixtures(tournament: Tournament) -> list[Fixture]:
    return [fixture for fixtures in tournament.rounds for fixture in fixtures]


def _totals(tournament: Tournament, fixtures: Iterable[Fixture]) -> list[Scorecard]:
    totals = [*tournament.carried, *[Scorecard()] * (len(tournament.statuses) - len(tournament.carried))]
    for fixture in fixtures:
        for entrant in fixture.entrants:
            totals[entrant] += fixture.card(entrant)
    return totals
