"""A legal choice, with the expert's figures for it."""

from dataclasses import dataclass

from engine.cards import Cards


@dataclass(frozen=True, slots=True)
class Option:
    """`cards` is the throw, or the one card to lay. The averages are our points less a rival's."""

    cards: Cards
    win_chance: float
    # For a card, this is the rest of the play, and the two below it are 0.
    pegging: float
    hand: float = 0
    # Negative when it is the opponent's.
    crib: float = 0

    @property
    def is_throw(self) -> bool:
        """A throw can be a single card, but its crib is always worth something."""
        return len(self.cards) > 1 or self.crib != 0

    @property
    def points(self) -> float:
        return self.hand + self.crib + self.pegging
