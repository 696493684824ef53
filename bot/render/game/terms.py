"""What kind of game it is, in a line."""

from collections.abc import Iterable

from bot.model.pace import ALLOWANCES
from bot.model.player import Player
from bot.model.setup import Terms
from bot.render.words import duration, listed
from engine.match import GAME_POINTS, Scale

_NAMES = {
    "standard": "Game",
    "short": "Short game",
    "five-card": "Five-card cribbage",
    "three-player": "Three-player game",
    "partners": "Partners",
}
_SCALES = {
    Scale.WINS: "wins",
    Scale.CASUAL: "casual points",
    Scale.CASUAL_4: "casual points",
    Scale.ACC: "ACC points",
}


def describe_terms(terms: Terms, seats: Iterable[Player | None]) -> str:
    """An empty seat is taken to be a person's."""
    seats = list(seats)
    levels = [player.level for player in seats if player and player.level]
    parts = [f"{_NAMES[terms.rules.name]} to {terms.rules.target}"]
    if terms.night:
        parts.append(f"club night, round {terms.night.round}")
    if terms.daily:
        parts.append("today's daily: one try, and no hints")
    if terms.rules.muggins:
        parts.append("muggins")
    if match := terms.match:
        win, skunk, double = GAME_POINTS[match.scale]
        worth = "" if match.scale is Scale.WINS else f" (win {win}, skunk {skunk}, double skunk {double})"
        parts.append(f"match to {match.goal} {_SCALES[match.scale]}{worth}")
    if levels:
        parts.append(f"{listed(dict.fromkeys(levels))} level")
    if len(seats) - len(levels) > 1:
        parts.append(f"{duration(ALLOWANCES[terms.pace].move)} a move")
    return " · ".join(parts)
