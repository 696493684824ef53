"""Season points, grand slams and titles. Each needs games that were played, and not merely won."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from engine.tournament.fixtures import Finish, Fixture, Outcome, Round, Scorecard, complete
from engine.tournament.progress import with_outcome
from engine.tournament.ranking import cards, champion
from engine.tournament.state import Tournament

# A card adds to the season if it is worth this many points in this many games, or that share of fewer.
QUALIFYING_POINTS, FULL_NIGHT = 12, 9
# A shorter event gives no season points or slams.
FEWEST_ROUNDS = 3
# An event gives honours only if this many people played a game in it.
FEWEST_PLAYERS = 4


class NoTitle(Enum):
    """Why whoever came first takes no title."""

    WITHDRAWN = auto()
    FEW_PLAYERS = auto()
    FEW_GAMES = auto()
    REOPENED = auto()
    # They decided the games, or the fate, of their rivals.
    RULED = auto()
    # A playoff game in which they were behind was settled for them.
    FAVOURED = auto()
    GUEST = auto()
    # A win on a real board rests on their own word, or in playoffs is in doubt and not conceded.
    UNCONFIRMED = auto()


def gives_honours(tournament: Tournament) -> bool:
    """Guests do not make up the number, since a host could invent them.

    One of the four may have confirmed nothing, so that a sore loser spoils nothing and no pair can act alone.
    """
    heard: set[int] = set()
    players: set[int] = set()
    for fixture in _fixtures(tournament.every_round):
        for game in (each for each in fixture.games if each.played):
            players.update(fixture.entrants)
            heard.update(each for side, each in enumerate(fixture.entrants) if side not in game.unconfirmed)
    guests = set(tournament.guests)
    return len(players - guests) >= FEWEST_PLAYERS and len(heard - guests) >= FEWEST_PLAYERS - 1


class Shortfall(NamedTuple):
    """The entrants who go without each honour."""

    season_points: set[int]
    slams: set[int]
    titles: set[int]


def short_changed(tournament: Tournament) -> Shortfall:
    """Whoever would have more season points, a slam or the title, had every score been confirmed."""
    agreed = tournament
    for key, _, game in tournament.results():
        if game.unconfirmed:
            agreed = with_outcome(agreed, key, replace(game, unconfirmed=()))
    points = season_points(tournament)
    return Shortfall(
        {entrant for entrant, due in season_points(agreed).items() if due > points.get(entrant, 0)},
        grand_slams(agreed) - grand_slams(tournament),
        _titled(agreed) - _titled(tournament),
    )


def _titled(tournament: Tournament) -> set[int]:
    first = champion(tournament)
    return set() if first is None or why_no_title(tournament, first) else {first}


def real_board_winners(tournament: Tournament) -> set[int]:
    """The entrants who have a win that was typed in."""
    return {
        fixture.entrants[game.winner]
        for _, fixture, game in tournament.results()
        if game.finish is Finish.REAL_BOARD and game.winner is not None
    }


def has_reopened_games(tournament: Tournament) -> bool:
    return any(map(_is_reopened, _fixtures(tournament.rounds)))


def grand_slams(tournament: Tournament) -> set[int]:
    """A disputed win is a bye, which spoils no slam: no loser takes one away by their own word."""
    unbeaten = {entrant for entrant, (card, games) in _earned(tournament).items() if card.wins == games}
    return unbeaten - {
        fixture.winner for fixture in _fixtures(tournament.rounds) if any(map(_is_overturned, fixture.games))
    }


def season_points(tournament: Tournament) -> dict[int, int]:
    """What each entrant adds to their season, for those whose card qualifies."""
    return {
        entrant: card.points
        for entrant, (card, games) in _earned(tournament).items()
        if card.points * FULL_NIGHT >= QUALIFYING_POINTS * games and entrant not in tournament.guests
    }


def why_no_title(tournament: Tournament, first: int) -> NoTitle | None:
    if not tournament.is_in(first):
        return NoTitle.WITHDRAWN
    if first in tournament.guests:
        return NoTitle.GUEST
    if first in tournament.ruled_by:
        return NoTitle.RULED
    if (
        first in _on_their_own_word(tournament)
        or any(game.is_not_conceded for game in _playoff_wins(tournament, first))
        or any(map(_is_overturned, _wins(tournament.rounds, first)))
    ):
        return NoTitle.UNCONFIRMED
    if any(_was_behind(game) for game in _playoff_wins(tournament, first) if game.finish is Finish.SETTLED):
        return NoTitle.FAVOURED
    if _rests_on_reopened_games(tournament, first):
        return NoTitle.REOPENED
    if not gives_honours(tournament):
        return NoTitle.FEW_PLAYERS
    return None if first in _played_half(tournament.every_round) else NoTitle.FEW_GAMES


class _Earned(NamedTuple):
    card: Scorecard
    games: int


def _earned(tournament: Tournament) -> dict[int, _Earned]:
    """Each card over the completed rounds, for those who may have honours."""
    if not gives_honours(tournament):
        return {}
    completed = tuple(fixtures for fixtures in tournament.rounds if complete(fixtures))
    games = Counter(dict.fromkeys(tournament.field, len(completed)))
    for fixture in _fixtures(completed):
        if _is_reopened(fixture):
            games.subtract(fixture.entrants)
    for fixtures in (each for each in tournament.rounds if not complete(each)):
        # A game carried from release 1.0 is already in its players' totals, so it counts as one of theirs.
        carried = (each for each in fixtures if any(game.finish is Finish.CARRIED for game in each.games))
        counted = {entrant for fixture in carried for entrant in fixture.entrants}
        # Nobody escapes a loss by ending the event before its round is complete.
        if tournament.ended_by is not None and all(each.winner != tournament.ended_by for each in fixtures):
            counted.add(tournament.ended_by)
        games.update(counted)
    card = cards(replace(tournament, rounds=_on_what_was_played(_without_reopened(completed))))
    return {
        entrant: _Earned(card[entrant], games[entrant])
        for entrant in sorted(_played_half(completed) - _on_their_own_word(tournament))
        if min(games[entrant], len(completed)) >= FEWEST_ROUNDS
    }


def _played_half(rounds: Iterable[Round]) -> set[int]:
    """The entrants who played at least half of their games. A bye counts as a game that was not played."""
    games, played = Counter[int](), Counter[int]()
    for fixture in _fixtures(rounds):
        for game in fixture.games:
            if game.finish is not Finish.VOID and not game.reopened:
                games.update(fixture.entrants)
            if game.played:
                played.update(fixture.entrants)
    return {entrant for entrant in played if 2 * played[entrant] >= games[entrant]}


def _on_their_own_word(tournament: Tournament) -> set[int]:
    """Whoever has beaten a guest, with nobody else to say so."""
    return {
        fixture.entrants[1 - side]
        for _, fixture, game in tournament.results()
        for side in game.unconfirmed
        if fixture.entrants[side] in tournament.guests and side != game.winner
    }


def _is_overturned(game: Outcome) -> bool:
    """Whether a correction took it from a winner whom both had confirmed, and who has not agreed."""
    return game.is_not_conceded and not game.vouched


def _on_what_was_played(rounds: Iterable[Round]) -> tuple[Round, ...]:
    """The standings show a score that is in doubt as it was entered. For honours, it is a bye."""

    def judged(fixture: Fixture) -> Fixture:
        games = tuple(replace(game, as_bye=True) if game.in_doubt else game for game in fixture.games)
        return replace(fixture, games=games)

    return tuple(tuple(map(judged, fixtures)) for fixtures in rounds)


def _playoff_wins(tournament: Tournament, entrant: int) -> list[Outcome]:
    return _wins(tournament.playoffs, entrant)


def _wins(rounds: Iterable[Round], entrant: int) -> list[Outcome]:
    return [
        game
        for fixture in _fixtures(rounds)
        for game in fixture.games
        if game.winner is not None and fixture.entrants[game.winner] == entrant
    ]


def _was_behind(won: Outcome) -> bool:
    return won.winner is not None and won.scores[won.winner] < max(won.scores)


def _rests_on_reopened_games(tournament: Tournament, first: int) -> bool:
    if tournament.playoffs:
        return any(game.reopened for game in _playoff_wins(tournament, first))
    return champion(replace(tournament, rounds=_without_reopened(tournament.rounds))) != first


def _without_reopened(rounds: Iterable[Round]) -> tuple[Round, ...]:
    return tuple(tuple(each for each in fixtures if not _is_reopened(each)) for fixtures in rounds)


def _is_reopened(fixture: Fixture) -> bool:
    return any(game.reopened for game in fixture.games)


def _fixtures(rounds: Iterable[Round]) -> Iterable[Fixture]:
    return (fixture for fixtures in rounds for fixture in fixtures)
