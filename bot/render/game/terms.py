"""What kind of game it is, in a line."""

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from bot.model.offer import Offer
from bot.model.origin import Origin
from bot.model.pace import ALLOWANCES, Pace
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.render.screen import Row, Screen
from bot.render.words import duration, listed, sentence, spelled
from engine.match import GAME_POINTS, Scale
from engine.result import DOUBLE_SKUNK
from engine.rules import STANDARD, Rules

_SCALES = {
    Scale.WINS: "wins",
    Scale.CASUAL: "casual points",
    Scale.CASUAL_4: "casual points",
    Scale.ACC: "ACC points",
}


Seats = Sequence[Player | None]


class OriginWords(NamedTuple):
    """What a kind of game adds to the screens that all games share."""

    # In the line that describes the game.
    terms: str | None = None
    # After the heading of a panel, and under its result.
    heading: str | None = None
    standing: str | None = None
    noun: str = "game"
    # Posted in the channel in place of the usual result.
    announcement: Screen | None = None
    # The first of the buttons under its result.
    buttons: Row = ()
    # Behind More, during the first deal.
    opening: Row = ()


@singledispatch
def origin_words(origin: Origin, seats: Seats) -> OriginWords:
    """A kind of game that adds anything registers its own, beside its screens."""
    return OriginWords()


def describe_offer(offer: Offer) -> str:
    """It stays true however long the offer has been open."""
    pace = None
    if offer.terms.pace_fits:
        live, relaxed = describe_pace(Pace.LIVE), describe_pace(Pace.RELAXED)
        pace = f"{live} if it starts by <t:{round(offer.live_until)}:t>, or else {relaxed}"
    return describe_terms(offer.terms, offer.line_up or offer.seats, pace)


def describe_terms(terms: Terms, seats: Seats, pace: str | None = None) -> str:
    """An empty seat is taken to be a person's."""
    levels = [player.level for player in seats if player and player.level]
    parts = [f"{_game_name(terms.rules)} to {terms.rules.target}"]
    if own := origin_words(terms.origin, seats).terms:
        parts.append(own)
    if terms.rules.muggins:
        parts.append("muggins, so unrated")
    if match := terms.origin.policy.match:
        win, skunk, double = GAME_POINTS[match.scale]
        doubled = f", double skunk {double}" if len(terms.rules.skunk_lines) >= DOUBLE_SKUNK else ""
        worth = "" if match.scale is Scale.WINS else f" (win {win}, skunk {skunk}{doubled})"
        parts.append(f"match to {match.goal} {_SCALES[match.scale]}{worth}")
    if levels:
        parts.append(f"{listed(dict.fromkeys(levels))} level")
    if len(seats) - len(levels) > 1:
        parts.append(pace or describe_pace(terms.pace))
    return " · ".join(parts)


def describe_pace(pace: Pace) -> str:
    return "no clock" if pace is Pace.UNTIMED else f"{duration(ALLOWANCES[pace].move)} a move"


def _game_name(rules: Rules) -> str:
    if rules.seats > rules.sides:
        return "Partners"
    if rules.sides > STANDARD.sides:
        return f"{sentence(spelled(rules.sides))}-player game"
    if rules.dealt != STANDARD.dealt:
        return f"{sentence(spelled(rules.dealt))}-card cribbage"
    return "Short game" if rules.target < STANDARD.target else "Game"


def sealed(setup: Setup) -> str:
    noun, policy = origin_words(setup.terms.origin, setup.players).noun, setup.policy
    if policy.withheld:
        return f"The review and record open when the {noun} is over."
    return f"The {noun}'s review and record open <t:{round(policy.opens_at)}:R>, after its day has ended."
