"""What the player of a solo game can see. Neither view has a field for a card that is still to come."""

from dataclasses import dataclass

from engine.cards import Card, Cards
from engine.solo.solitaire import Counted, Solitaire
from engine.solo.squares import Squares


@dataclass(frozen=True, slots=True)
class _Progress:
    name: str
    target: int
    score: int
    # The moves made so far.
    prompt: int
    over: bool


@dataclass(frozen=True, slots=True)
class SolitaireView(_Progress):
    hand: Cards
    deals: tuple[Counted, ...]


@dataclass(frozen=True, slots=True)
class SquaresView(_Progress):
    # The card to place, or the starter once the grid is full.
    card: Card
    rows: tuple[tuple[Card | None, ...], ...]
    # What each row scores, and then each column.
    points: tuple[int, ...]
    heels: int


SoloView = SolitaireView | SquaresView


def solo_view(game: Solitaire | Squares) -> SoloView:
    progress = game.NAME, game.TARGET, game.score, len(game.moves), game.over
    if isinstance(game, Solitaire):
        return SolitaireView(*progress, game.hand, tuple(game.deals))
    return SquaresView(*progress, game.card, tuple(game.rows), tuple(game.points), game.heels)
