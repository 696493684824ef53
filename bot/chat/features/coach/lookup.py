"""What a tap names: a finished game that the asker may see, its decisions, or a choice in a puzzle."""

from bot.buttons import coach as taps
from bot.chat.request import Request
from bot.model.coach import (
    CoachRefusal,
    NotOpenYet,
)
from bot.model.refusal import Refused
from bot.play.game.table import Table
from engine.cards import Cards
from engine.coach.drills import Puzzle
from engine.coach.review import Decision
from engine.computer.option import Option


async def witnessed(request: Request, game_id: int) -> tuple[Table, int | None]:
    """A finished game that the asker played in or could have watched, and any seat of theirs."""
    table = await request.room.table(game_id)
    seat = table.setup.people.get(request.user_id)
    if seat is None and not table.scene().was_shown_in(request.here.channel_id):
        raise Refused(CoachRefusal.NOT_A_WITNESS)
    _check_open_to_see(table)
    return table, seat


async def finished_seat(request: Request, game_id: int) -> tuple[Table, int]:
    table, seat = await request.seat(game_id)
    _check_open_to_see(table)
    return table, seat


def _check_open_to_see(table: Table) -> None:
    if table.result is None:
        raise Refused(CoachRefusal.STILL_PLAYING)
    if table.sealed:
        raise Refused(NotOpenYet(table.setup))


async def decisions_for(request: Request, tap: taps.DecisionTap) -> tuple[Table, list[Decision]]:
    table, seat = await finished_seat(request, tap.game)
    decisions = (await request.coach.review(table)).of(seat)
    if tap.number >= len(decisions):
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, decisions


def tried_option(puzzle: Puzzle, cards: Cards, otherwise: CoachRefusal) -> Option:
    if (tried := puzzle.option(cards)) is None:
        raise Refused(otherwise)
    return tried
