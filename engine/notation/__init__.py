"""Written games: the `.crib` format, described in docs/formats.md."""

from engine.notation.reader import read_game
from engine.notation.writer import write_game

__all__ = ["read_game", "write_game"]
