"""Taking a tournament from one phase to the next."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from engine.errors import CribbageError
from engine.tournament.bracket import first_round, round_after
from engine.tournament.fixtures import Finish, Fixture, GameKey, Outcome, Round, complete, tables
from engine.tournament.pairing import Pairing, pair_round, round_robin
from engine.tournament.ranking import ranked
from engine.tournament.state import Format, Status, Tournament, TournamentPhase

# How many games of one playoff match are played again, for having no result.
REPLAYS = 2


def begin(tournament: Tournament, draw: Sequence[int]) -> Tournament:
    """`draw` is everyone who is playing, in a random order. It settles seats, byes and any lot."""
    if tournament.phase is not TournamentPhase.SIGN_UP:
        raise CribbageError("sign-ups have closed already")
    if len(draw) < 2 or sorted(draw) != tournament.playing:
        raise CribbageError("the draw must hold each of two or more players once")
    tournament = replace(tournament, draw=tuple(draw), phase=TournamentPhase.ROUNDS)
    if tournament.format is Format.KNOCKOUT:
        return _with_playoffs(tournament, draw)
    if tournament.format is Format.LEAGUE:
        tournament = replace(tournament, length=len(round_robin(draw)))
    return advance(tournament, {})


def end_early(tournament: Tournament, by: int | None = None) -> Tournament:
    if tournament.over:
        return tournament
    phase = TournamentPhase.ENDED_EARLY if tournament.begun else TournamentPhase.CALLED_OFF
    return replace(tournament, phase=phase, ended_by=by)


def record(tournament: Tournament, results: Mapping[GameKey, Outcome]) -> Tournament:
    """Enter the results of awaited games, and begin nothing new."""
    awaited = tournament.awaited
    for key, outcome in sorted(results.items()):
        if fixture := awaited.get(key):
            tournament = _without_absentees(tournament, fixture, outcome)
            tournament = _with_fixture(tournament, key, _with_game(tournament, fixture, outcome))
    return tournament


def advance(
    tournament: Tournament,
    results: Mapping[GameKey, Outcome],
    *,
    dealt: Collection[GameKey] = (),
    rounds_due: int = 1,
    may_finish: bool = True,
) -> Tournament:
    """Record the results, and go on as far as can be done without more.

    A game that has been `dealt` is waited for, even if a player has withdrawn. Any other is then a walkover.
    `rounds_due` is how many of a league's rounds have come round by now.
    Unless it `may_finish`, it stops short of that, so that its scores can still be corrected.
    """
    tournament = record(tournament, results)
    while tournament.under_way:
        awaited = tournament.awaited
        for key in sorted(set(awaited).difference(dealt)):
            if not all(map(tournament.is_in, awaited[key].entrants)):
                tournament = _with_fixture(tournament, key, _walked_over(tournament, awaited[key]))
        following = _next_round(tournament, rounds_due)
        if following is None or (following.over and not may_finish):
            break
        tournament = following
    return tournament


def all_played(tournament: Tournament) -> bool:
    """Whether nothing is left to do but finish."""
    following = _next_round(tournament, rounds_due=0) if tournament.under_way else None
    return following is not None and following.over


def with_outcome(tournament: Tournament, key: GameKey, outcome: Outcome) -> Tournament:
    """In place of one that had the same winner."""
    fixture = tournament.fixture_at(key)
    assert fixture is not None
    games = (*fixture.games[: key.game - 1], outcome, *fixture.games[key.game :])
    return _with_fixture(tournament, key, replace(fixture, games=games))


def corrected(
    tournament: Tournament, key: GameKey, outcome: Outcome, begun: Collection[GameKey] = ()
) -> Tournament | None:
    """With another outcome for a game that has ended. `begun` has the awaited games that are under way.

    The bracket follows, as long as that undoes no game. Otherwise its seeds stand, and for a playoff game
    this gives None.
    """
    old, tournament = tournament.outcome_at(key), with_outcome(tournament, key, outcome)
    fixture = tournament.fixture_at(key)
    assert old is not None
    assert fixture is not None
    if key.round <= len(tournament.rounds):
        winner = None if outcome.winner is None else fixture.entrants[outcome.winner]
        return _reseeded(_with_fixture(tournament, key, replace(fixture, winner=winner)), begun)
    if outcome.winner == old.winner:
        return tournament
    match = Fixture(fixture.one, fixture.other)
    for game in fixture.games:
        if match.done:
            return None
        match = _with_game(tournament, match, game)
    tournament = _with_fixture(tournament, key, match)
    if match.winner == fixture.winner or key.round == len(tournament.every_round):
        return tournament
    return _with_next_round_redrawn(tournament, key.round, begun)


def _reseeded(tournament: Tournament, begun: Collection[GameKey]) -> Tournament:
    if len(tournament.playoffs) != 1 or _under_way_in(tournament, len(tournament.every_round), begun):
        return tournament
    return _with_seeds_from_cards(tournament) if len(tournament.playing) >= 2 else tournament


def _with_next_round_redrawn(
    tournament: Tournament, number: int, begun: Collection[GameKey]
) -> Tournament | None:
    """After the round with this number has changed."""
    changed, following, *later = tournament.every_round[number - 1 :]
    under_way, kept = _under_way_in(tournament, number + 1, begun), tournament.playoffs[:-1]
    if later:
        return None
    if not complete(changed):
        # A match needs another game after all, and the next round must wait for it.
        return None if under_way else replace(tournament, playoffs=kept)
    redrawn = [
        old if old.entrants == new.entrants else new
        for old, new in zip(following, round_after(changed), strict=True)
    ]
    undoes_a_game = any(each not in redrawn for each in under_way)
    return None if undoes_a_game else replace(tournament, playoffs=(*kept, tuple(redrawn)))


def _under_way_in(tournament: Tournament, number: int, begun: Collection[GameKey]) -> list[Fixture]:
    """The matches of a round that have begun, or have ended."""
    matches = tables(tournament.every_round[number - 1])
    return [each for table, each in matches.items() if each.games or GameKey(number, table) in begun]


def _without_absentees(tournament: Tournament, fixture: Fixture, outcome: Outcome) -> Tournament:
    """Drop whoever ran out of time, if a later round would have to wait for them."""
    last_of_night = tournament.format is Format.NIGHT and len(tournament.rounds) == tournament.length
    if tournament.format is Format.LEAGUE or last_of_night:
        return tournament
    for side, entrant in enumerate(fixture.entrants):
        late = outcome.finish in (Finish.TIMED_OUT, Finish.ABSENT) and side != outcome.winner
        if late and tournament.is_in(entrant):
            tournament = tournament.with_status(entrant, Status.DROPPED)
    return tournament


def _with_game(tournament: Tournament, fixture: Fixture, outcome: Outcome) -> Fixture:
    fixture = replace(fixture, games=(*fixture.games, outcome))
    if tournament.phase is TournamentPhase.ROUNDS:
        winner = None if outcome.winner is None else fixture.entrants[outcome.winner]
        return replace(fixture, done=True, winner=winner)
    leader = _leader(tournament, fixture)
    won = 2 * fixture.wins(leader) > tournament.best_of
    if won or sum(game.winner is None for game in fixture.games) > REPLAYS:
        return replace(fixture, done=True, winner=leader)
    return fixture if all(map(tournament.is_in, fixture.entrants)) else _walked_over(tournament, fixture)


def _walked_over(tournament: Tournament, fixture: Fixture) -> Fixture:
    if tournament.phase is TournamentPhase.PLAYOFFS:
        winner: int | None = _leader(tournament, fixture)
    else:
        winner = next(filter(tournament.is_in, fixture.entrants), None)
    outcome = Outcome.unplayed(Finish.WALKOVER, None if winner is None else fixture.entrants.index(winner))
    return replace(fixture, games=(*fixture.games, outcome), done=True, winner=winner)


def _leader(tournament: Tournament, fixture: Fixture) -> int:
    """Who would go through if a match stopped now. Someone always does, so the bracket stays whole."""
    return max(
        fixture.entrants,
        key=lambda entrant: (
            tournament.is_in(entrant),
            fixture.wins(entrant),
            -tournament.seeds.index(entrant),
        ),
    )


def _with_fixture(tournament: Tournament, key: GameKey, fixture: Fixture) -> Tournament:
    rounds, qualifying = list(tournament.every_round), len(tournament.rounds)
    rounds[key.round - 1] = tuple(
        fixture if each.one == fixture.one else each for each in rounds[key.round - 1]
    )
    return replace(tournament, rounds=tuple(rounds[:qualifying]), playoffs=tuple(rounds[qualifying:]))


def _next_round(tournament: Tournament, rounds_due: int) -> Tournament | None:
    """The tournament with another round begun, or in its next phase. None if it must wait."""
    played = len(tournament.rounds)
    more = played < tournament.length and len(tournament.playing) >= 2
    if tournament.format is Format.LEAGUE and more:
        return _with_round(tournament, round_robin(tournament.draw)[played]) if played < rounds_due else None
    if tournament.awaited:
        return None
    if tournament.phase is TournamentPhase.PLAYOFFS:
        if following := round_after(tournament.playoffs[-1]):
            return replace(tournament, playoffs=(*tournament.playoffs, following))
    elif more:
        earlier = [(fixture.one, fixture.other) for fixtures in tournament.rounds for fixture in fixtures]
        return _with_round(tournament, pair_round([*filter(tournament.is_in, tournament.draw)], earlier))
    elif tournament.format is Format.ACC and len(tournament.playing) >= 2:
        return _with_seeds_from_cards(tournament)
    return replace(tournament, phase=TournamentPhase.FINISHED)


def _with_round(tournament: Tournament, pairings: Iterable[Pairing]) -> Tournament:
    fixtures: Round = tuple(Fixture.between(*pairing) for pairing in pairings)
    return replace(tournament, rounds=(*tournament.rounds, fixtures))


def _with_seeds_from_cards(tournament: Tournament) -> Tournament:
    return _with_playoffs(tournament, ranked(tournament, tournament.playing)[: tournament.qualifying_places])


def _with_playoffs(tournament: Tournament, seeds: Sequence[int]) -> Tournament:
    return replace(
        tournament, phase=TournamentPhase.PLAYOFFS, seeds=tuple(seeds), playoffs=(first_round(seeds),)
    )
