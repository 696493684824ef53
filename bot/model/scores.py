"""Who may say what of the games that an event's players play on real boards."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.model.event import ClubEvent, NotBigHands, TooManyBigHands
from bot.model.player import Player
from bot.model.real_board import typed_result
from bot.model.refusal import Refused
from engine.rules import STANDARD
from engine.tournament.fixtures import BIG_HANDS, Finish, Fixture, GameKey, Outcome
from engine.tournament.state import Status

_NO_HANDS = re.compile(r"(?:0|-|–|no|none|nil|n/a)?\.?", re.IGNORECASE)
_HANDS = re.compile(r"(?:([1-9]) ?[x×] ?)?(\d\d)(?:'?s)?(?: ?[x×] ?([1-9]))?(?!\d)", re.IGNORECASE)
_BETWEEN_HANDS = re.compile(r"(?:[\s,;.+&/]|\band\b|\ba\b)*", re.IGNORECASE)


class Scorer(NamedTuple):
    """Whoever is entering, confirming or reading scores."""

    player: Player
    # As its host, a member of the host role or a moderator.
    runs_it: bool

    def side_in(self, event: ClubEvent, fixture: Fixture) -> int | None:
        entrant = event.entrant(self.player.user_id)
        return fixture.entrants.index(entrant) if entrant in fixture.entrants else None


def typed_outcome(scores: Sequence[str], hands: Sequence[str]) -> Outcome:
    """Each goes by side."""
    outcome = Outcome.of(typed_result(*scores), Finish.REAL_BOARD)
    held = tuple(map(_typed_hands, hands))
    for points, score in zip(held, outcome.scores, strict=True):
        # The hand that ends a game may be worth more than the holes that were left.
        pegged = sum(points[:-1]) + 1 if score == STANDARD.target else sum(points)
        if pegged > score:
            raise Refused(TooManyBigHands(sum(points), score))
    return replace(outcome, big_hands=held if any(held) else ())


def _typed_hands(typed: str) -> tuple[int, ...]:
    """From `24`, `24, 24 and 28` or `2x24`. The best comes last."""
    if _NO_HANDS.fullmatch(typed):
        return ()
    found = _HANDS.findall(typed)
    points = sorted(int(hand) for before, hand, after in found for _ in range(int(before or after or 1)))
    if not (points and set(points) <= set(BIG_HANDS) and _BETWEEN_HANDS.fullmatch(_HANDS.sub(" ", typed))):
        raise Refused(NotBigHands(typed))
    return tuple(points)


def mark_of(fixture: Fixture, outcome: Outcome) -> int:
    """For a button, so that it confirms only what its reader was shown."""
    return zlib.crc32(repr((fixture.entrants, outcome.scores, outcome.big_hands)).encode())


def witnesses(event: ClubEvent, fixture: Fixture) -> list[int]:
    """The entrants who could speak for a game that the host is playing."""
    tournament = event.tournament
    return [
        entrant
        for entrant in tournament.draw
        if event.players[entrant].user_id
        and entrant not in fixture.entrants
        and tournament.statuses[entrant] is not Status.REMOVED
    ]


def is_hosts_game(event: ClubEvent, fixture: Fixture) -> bool:
    return bool(event.host.user_id) and event.entrant(event.host.user_id) in fixture.entrants


def side_to_confirm(event: ClubEvent, key: GameKey, by: Scorer) -> int | None:
    """The side that has yet to confirm a game's score, and that this person speaks for."""
    fixture, outcome = event.tournament.fixture_at(key), event.score_at(key)
    if not (fixture and outcome and outcome.unconfirmed):
        return None
    if (own := by.side_in(event, fixture)) is not None:
        return own if own in outcome.unconfirmed else None
    witness = is_hosts_game(event, fixture) and event.entrant(by.player.user_id) in witnesses(event, fixture)
    guests = (side for side in outcome.unconfirmed if fixture.entrants[side] in event.tournament.guests)
    return next(guests, None) if by.runs_it or witness else None


def awaits_a_voucher(event: ClubEvent, key: GameKey) -> bool:
    """The host cannot enter their own table's score, so a silent player there would hold up the round."""
    fixture = event.tournament.awaited.get(key)
    if not (fixture and event.slip_for(key) and is_hosts_game(event, fixture)):
        return False
    return not any(entrant in event.tournament.guests for entrant in fixture.entrants)


def may_vouch(event: ClubEvent, key: GameKey, by: Scorer) -> bool:
    if not awaits_a_voucher(event, key):
        return False
    fixture = event.tournament.awaited[key]
    witness = event.entrant(by.player.user_id) in witnesses(event, fixture)
    return witness or (by.runs_it and by.side_in(event, fixture) is None)


def side_to_dispute(event: ClubEvent, key: GameKey, by: Scorer) -> int | None:
    """Until a game has a result, its players answer a wrong score by entering the right one."""
    fixture, outcome = event.tournament.fixture_at(key), event.score_at(key)
    if not (fixture and outcome) or key in event.tournament.awaited:
        return None
    own = by.side_in(event, fixture)
    return own if own in outcome.unconfirmed and own not in outcome.disputed else None


def to_confirm(event: ClubEvent, by: Scorer) -> list[GameKey]:
    """Those that count already come last, since nobody is waiting for them."""
    counted = (key for key, _, outcome in event.tournament.results() if outcome.unconfirmed)
    keys = dict.fromkeys([*(each.game for each in event.slips), *counted])
    return [key for key in keys if side_to_confirm(event, key, by) is not None or may_vouch(event, key, by)]


def to_enter(event: ClubEvent, by: Scorer) -> list[GameKey]:
    tables = event.real_tables.items()
    return [key for key, fixture in tables if by.runs_it or by.side_in(event, fixture) is not None]


def to_correct(event: ClubEvent) -> list[GameKey]:
    """The latest round first. A dealt game is never among them, since the bot counted that itself."""
    keys = (key for key, fixture, _ in event.tournament.results() if event.is_on_real_board(key, fixture))
    return sorted(keys, key=lambda key: -key.round)
