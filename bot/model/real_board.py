"""Games that people play on a real board, and whose scores they type in."""

from bot.model.refusal import DetailedRefusal, Refused
from engine.board_score import read_board_score
from engine.errors import BadScore, CribbageError
from engine.result import Result
from engine.rules import STANDARD, Rules


class NotAScore(DetailedRefusal):
    error: CribbageError


def typed_result(*typed: str, rules: Rules = STANDARD) -> Result:
    """As `read_board_score`, for a form, whose answer then says what is wrong."""
    try:
        return read_board_score(*typed, rules=rules)
    except BadScore as error:
        raise Refused(NotAScore(error)) from error
