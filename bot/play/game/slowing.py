"""A live game becomes a relaxed one when all agree to finish later, or a late player comes back."""

from dataclasses import replace

from bot.model.pace import Pace, PaceChange
from bot.store.game.games import GameRecord


def with_willing(record: GameRecord, seat: int) -> GameRecord:
    willing = record.pace_change.willing | {seat}
    if willing >= set(record.setup.people.values()):
        return relaxed(record)
    return replace(record, pace_change=PaceChange(willing))


def relaxed(record: GameRecord, late: int | None = None) -> GameRecord:
    setup = replace(record.setup, terms=replace(record.setup.terms, pace=Pace.RELAXED))
    change = PaceChange(deal=record.game.table_view().deal.number, late=late)
    return replace(record, setup=setup, pace_change=change)
