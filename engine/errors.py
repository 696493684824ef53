"""What the engine refuses. Each message is written to be shown to a player."""


class CribbageError(ValueError):
    """Input or a move that the engine cannot accept."""


class BadCards(CribbageError):
    """Text that is not cards, or cards that no pack could supply."""


class BadScore(CribbageError):
    """Text that is not a score, or a score that no game could end on."""


class IllegalMove(CribbageError):
    """A move that the rules do not allow now."""


class BadNotation(CribbageError):
    """A written game that cannot be read, or that breaks the rules."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(f"line {line}: {reason}")
