"""What an event's screens all say the same way."""

from collections.abc import Mapping

from bot.model.event import ClubEvent
from bot.model.pace import ALLOWANCES
from bot.model.player import Player
from bot.render.names import told_apart
from bot.render.parts import ornament
from bot.render.words import as_text, counted, duration, sentence
from engine.tournament.fixtures import Fixture, GameKey
from engine.tournament.state import Format, Status, Tournament

FORMATS = {
    Format.NIGHT: "club night",
    Format.KNOCKOUT: "knockout",
    Format.ACC: "ACC tournament",
    Format.LEAGUE: "league",
}
STATUSES = {Status.IN: "", Status.LEFT: " (left)", Status.DROPPED: " (dropped)", Status.REMOVED: " (removed)"}
NAME_LETTERS = 14
_LAST_ROUNDS = {2: "final", 4: "semi-finals", 8: "quarter-finals"}


def title(event: ClubEvent) -> str:
    return as_text(event.name) or sentence(FORMATS[event.format])


def called(event: ClubEvent) -> str:
    """Within a sentence."""
    return f"**{as_text(event.name)}**" if event.name else f"the {FORMATS[event.format]}"


def noun(event: ClubEvent) -> str:
    return {Format.NIGHT: "night", Format.LEAGUE: "league"}.get(event.format, "tournament")


def heading(event: ClubEvent) -> str:
    return f"## {ornament('🌙' if event.format is Format.NIGHT else '🏆')}{title(event)}"


def labels(event: ClubEvent, *others: Player) -> Mapping[Player, str]:
    """Names as they are, for a button or a picture."""
    return told_apart((*event.players, event.host, *others), NAME_LETTERS)


def names(event: ClubEvent) -> list[str]:
    """By entrant."""
    told = labels(event)
    return [as_text(told[player]) for player in event.players]


def name_of(event: ClubEvent, player: Player) -> str:
    return as_text(labels(event, player)[player])


def line_up(event: ClubEvent, fixture: Fixture) -> str:
    told = labels(event)
    return " v ".join(as_text(told[event.players[entrant]]) for entrant in fixture.entrants)


def playoff_round(places: int) -> str:
    return _LAST_ROUNDS.get(places, f"round of {places}")


def playoff_match(places: int) -> str:
    """`semi-final`, where the round is the semi-finals."""
    return playoff_round(places).removesuffix("s")


def round_name(tournament: Tournament, number: int) -> str:
    if number <= len(tournament.rounds):
        return f"round {number}"
    return playoff_round(2 * len(tournament.every_round[number - 1]))


def table_name(event: ClubEvent, key: GameKey) -> str:
    """In a league, several rounds may be under way."""
    return f"table {key.table}" + (f" of round {key.round}" if event.format is Format.LEAGUE else "")


def match_length(tournament: Tournament) -> str:
    return "one game" if tournament.best_of == 1 else f"the best of {tournament.best_of}"


def rules_of(event: ClubEvent) -> str:
    tournament, pace = event.tournament, f"{duration(ALLOWANCES[event.pace].move)} a move"
    rounds, points = counted(tournament.length, "round"), "A win is 2 points, and a skunk 3."
    every = "day" if event.days == 1 else f"{event.days} days"
    matches = f"match is {match_length(tournament)}"
    return {
        Format.NIGHT: f"{rounds}, {pace}. {points}",
        Format.KNOCKOUT: f"A knockout with a random draw, at {pace}. Each {matches}.",
        Format.ACC: (
            f"{rounds} of qualifying, at {pace}. {points} "
            f"One player in four goes on to a seeded knockout, where each {matches}."
        ),
        Format.LEAGUE: f"Everyone plays everyone, with a new round every {every}, and {pace}. {points}",
    }[event.format]


def moment(when: float) -> str:
    """Discord shows it in each reader's own zone."""
    return f"<t:{round(when)}:F>, <t:{round(when)}:R>"
