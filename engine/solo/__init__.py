"""Games for one. Each is a shuffled pack and the moves made on it, and all else follows from those."""

from engine.solo.solitaire import Solitaire
from engine.solo.squares import Squares

Solo = Solitaire | Squares

SOLO_GAMES: dict[str, type[Solo]] = {kind.NAME: kind for kind in (Solitaire, Squares)}

__all__ = ["SOLO_GAMES", "Solitaire", "Solo", "Squares"]
