"""The deal that teaches a newcomer. It follows from the learner's moves alone, so nothing need be kept."""

from engine.actions import DealCards, Play, Throw, TurnStarter
from engine.cards import Cards, parse_cards
from engine.events import Started
from engine.game import Game
from engine.referee import begin
from engine.rules import STANDARD
from engine.views import Phase, SeatView

LEARNER, TEACHER = 0, 1

# A learner who keeps the most and takes each point meets a fifteen, a run, a go, a pair and 31, and then
# counts a double run with his nobs. Buttons that have been sent depend on these cards.
_DEALT = parse_cards("2C 4H 5C 6D 8D JS")
_TEACHER_KEEPS, _TEACHER_THROWS = parse_cards("KH 7S JD 7C"), parse_cards("9H TC")
(_STARTER,) = parse_cards("5S")


def guided_deal(moves: Cards = ()) -> SeatView:
    """The learner deals. `moves` is their throw and then each card that they lay; an illegal one raises."""
    game = Game.restore(STANDARD, begin(STANDARD, Started(LEARNER)))
    game = game.after(LEARNER, DealCards((_DEALT, _TEACHER_KEEPS + _TEACHER_THROWS)))
    game = game.after(TEACHER, Throw(_TEACHER_THROWS))
    if moves:
        game = game.after(LEARNER, Throw(moves[: STANDARD.thrown]))
        game = _answered(game.after(LEARNER, TurnStarter(_STARTER)))
    for card in moves[STANDARD.thrown :]:
        game = _answered(game.after(LEARNER, Play(card)))
    return game.seat_view(LEARNER)


def _answered(game: Game) -> Game:
    """The teacher lays the first card that fits, in the order that they are written above."""
    while game.state.phase is Phase.PLAY and (fitting := game.seat_view(TEACHER).playable):
        game = game.after(TEACHER, Play(min(fitting, key=_TEACHER_KEEPS.index)))
    return game
