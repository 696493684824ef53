"""Cards, places and honours."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.night import FEWEST_ROUNDS, FULL_NIGHT, QUALIFYING_POINTS, Scorecard
from engine.tournament.fixtures import Finish, Fixture, complete
from engine.tournament.state import Format, Tournament, TournamentPhase

# An event adds to the season only if this many played in it.
FEWEST_FOR_SEASON = 4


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


def players_who_played(tournament: Tournament) -> int:
    fixtures = (fixture for fixtures in tournament.every_round for fixture in fixtures)
    contested = (fixture for fixture in fixtures if any(game.contested for game in fixture.games))
    return len({entrant for fixture in contested for entrant in fixture.entrants})


def grand_slams(tournament: Tournament) -> set[int]:
    return {
        entrant
        for entrant, earned in _earned(tournament).items()
        if earned.card.grand_slam(earned.games + earned.unearned)
    }


def season_points(tournament: Tournament) -> dict[int, int]:
    """By entrant, for those whose card qualifies."""
    if players_who_played(tournament) < FEWEST_FOR_SEASON:
        return {}
    return {
        entrant: card.points
        for entrant, (card, games, unearned) in _earned(tournament).items()
        if card.points
        and games + unearned >= FEWEST_ROUNDS
        and card.points * FULL_NIGHT >= QUALIFYING_POINTS * games
    }


class _Earned(NamedTuple):
    """A card over the completed rounds, less any unearned wins: walkovers, and quits in the first deal."""

    card: Scorecard
    games: int
    unearned: int


def _earned(tournament: Tournament) -> dict[int, _Earned]:
    completed = [fixtures for fixtures in tournament.rounds if complete(fixtures)]
    games: dict[int, int] = defaultdict(lambda: len(completed))
    for fixture in (each for fixtures in tournament.rounds if not complete(fixtures) for each in fixtures):
        # A carried game cannot be taken off its card, so it is counted as a round.
        for entrant in fixture.entrants:
            games[entrant] += any(game.finish is Finish.CARRIED for game in fixture.games)
    counted = [fixture for fixtures in completed for fixture in fixtures]
    unearned = Counter(fixture.winner for fixture in counted if _is_unearned(fixture))
    card = _totals(tournament, (fixture for fixture in counted if not _is_unearned(fixture)))
    return {
        each: _Earned(card[each], games[each] - unearned[each], unearned[each]) for each in tournament.field
    }


def _is_unearned(fixture: Fixture) -> bool:
    return not (fixture.bye or any(game.contested for game in fixture.games))


def _fixtures(tournament: Tournament) -> list[Fixture]:
    return [fixture for fixtures in tournament.rounds for fixture in fixtures]


def _totals(tournament: Tournament, fixtures: Iterable[Fixture]) -> list[Scorecard]:
    totals = [*tournament.carried, *[Scorecard()] * (len(tournament.statuses) - len(tournament.carried))]
    for fixture in fixtures:
        for entrant in fixture.entrants:
            totals[entrant] += fixture.card(entrant)
    return totals
