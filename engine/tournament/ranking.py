"""Cards and places."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.tournament.fixtures import Fixture, Round, Scorecard
from engine.tournament.memo import once_a_round
from engine.tournament.state import Format, Tournament, TournamentPhase


class StandingsRow(NamedTuple):
    """Those who are level share a place."""

    place: int
    entrant: int
    card: Scorecard


def cards(tournament: Tournament) -> list[Scorecard]:
    """Each entrant's scorecard, by entrant number. Playoff games go on no card."""
    count = len(tournament.statuses)
    parts = [_columns([*tournament.carried, *[Scorecard()] * (count - len(tournament.carried))])]
    parts += [_columns_of(fixtures, count) for fixtures in tournament.rounds]
    points = _added_up(part.points for part in parts)
    wins = _added_up(part.wins for part in parts)
    spread = _added_up(part.spread for part in parts)
    return list(map(Scorecard, points, wins, spread))


def ranked(tournament: Tournament, entrants: Iterable[int]) -> list[int]:
    """Best card first. A tie goes to the games between those who are tied, and then to the draw."""
    return _ranked(tournament, entrants, cards(tournament))


def standings(tournament: Tournament) -> list[StandingsRow]:
    """The table, by cards and without playoffs. A late joiner is listed while they may yet play."""
    waiting = tournament.playing if tournament.phase is TournamentPhase.ROUNDS else ()
    card = cards(tournament)
    rows: list[StandingsRow] = []
    for place, entrant in enumerate(_ranked(tournament, {*tournament.field, *waiting}, card), 1):
        level = rows and rows[-1].card == card[entrant]
        rows.append(StandingsRow(rows[-1].place if level else place, entrant, card[entrant]))
    return rows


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
    """The winner, once a tournament has run its course. A club night has none."""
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


def _ranked(tournament: Tournament, entrants: Iterable[int], card: Sequence[Scorecard]) -> list[int]:
    # As plain tuples, which compare many times faster.
    merit = {each: (card[each].points, card[each].wins, card[each].spread) for each in entrants}
    sharing = Counter(merit.values())
    tied = {entrant for entrant in merit if sharing[merit[entrant]] > 1}
    tie_wins = dict.fromkeys(merit, 0)
    for beaten in map(_beaten_in, tournament.rounds if tied else ()):
        for winner in tied.intersection(beaten):
            if merit.get(beaten[winner]) == merit[winner]:
                tie_wins[winner] += 1
    drawn = [entrant for entrant in tournament.draw if entrant in merit]
    return sorted(drawn, key=lambda entrant: (merit[entrant], tie_wins[entrant]), reverse=True)


@once_a_round
def _beaten_in(fixtures: Round) -> dict[int, int]:
    """Each winner's opponent."""
    return {each.winner: each.opponent_of(each.winner) for each in fixtures if each.winner is not None}


class _Columns(NamedTuple):
    """Cards as three lists, each by entrant, so that many rounds' can be added up at once."""

    points: list[int]
    wins: list[int]
    spread: list[int]


def _columns(cards: Sequence[Scorecard]) -> _Columns:
    return _Columns(
        [card.points for card in cards], [card.wins for card in cards], [card.spread for card in cards]
    )


@once_a_round
def _columns_of(fixtures: Round, entrants: int) -> _Columns:
    columns = _Columns([0] * entrants, [0] * entrants, [0] * entrants)
    for fixture in fixtures:
        for game in fixture.games:
            for side, entrant in enumerate(fixture.entrants):
                card = game.card(side)
                columns.points[entrant] += card.points
                columns.wins[entrant] += card.wins
                columns.spread[entrant] += card.spread
    return columns


def _added_up(columns: Iterable[list[int]]) -> list[int]:
    return list(map(sum, zip(*columns, strict=False)))
