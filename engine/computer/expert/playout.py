"""Playing a deal to its end, with both players following the policy."""

from typing import NamedTuple

from numba import int64

from engine.computer.expert.compiled import compilable
from engine.computer.expert.hands import DEALER, PONE, Array
from engine.computer.expert.model import Model
from engine.computer.expert.policy import Holding, PlayPolicy, choose
from engine.computer.expert.tables import TARGET
from engine.computer.expert.turns import GO, Turn, pegged_out, step

# By role: the cards that each player still holds.
Hands = tuple[int, int]


class Shows(NamedTuple):
    """What is to be counted after the play."""

    pone: int
    dealer: int
    crib: int


@compilable()
def play_is_over(turn: Turn, hands: Hands) -> bool:
    return pegged_out(turn) or not (hands[PONE] or hands[DEALER] or turn.pile)


@compilable()
def holding_of(model: Model, turn: Turn, hands: Hands, shows: Shows) -> Holding:
    """The mover's own cards, and no more than the number of the other's."""
    if turn.mover == DEALER:
        return Holding(hands[DEALER], shows.dealer, int64(model.cards_in[hands[PONE]]))
    return Holding(hands[PONE], shows.pone, int64(model.cards_in[hands[DEALER]]))


@compilable()
def lay(model: Model, turn: Turn, hands: Hands, slot: int) -> tuple[Turn, Hands]:
    """The mover lays this choice, or says go for -1."""
    if slot < 0:
        return step(model, turn, int64(GO)), hands
    rank = int64(model.choices[hands[turn.mover], slot])
    rest = int64(model.less[hands[turn.mover], rank])
    return step(model, turn, rank), (hands[PONE], rest) if turn.mover == DEALER else (rest, hands[DEALER])


@compilable()
def draw(chances: Array, choices: int, luck: float) -> tuple[int, float]:
    """The choice on which `luck`, from 0 to 1, falls, or -1 if there is none; and luck for the next draw."""
    for slot in range(choices):
        if luck < chances[slot]:
            return slot, luck / chances[slot]
        if slot < choices - 1:
            luck -= chances[slot]
    return choices - 1, luck


@compilable(inline=False)
def play_out(model: Model, policy: PlayPolicy, turn: Turn, hands: Hands, shows: Shows, luck: float) -> Turn:
    while not play_is_over(turn, hands):
        fitting = choose(model, policy, turn, holding_of(model, turn, hands, shows))
        slot, luck = draw(policy.chances, fitting, luck)
        turn, hands = lay(model, turn, hands, slot)
    return turn


@compilable()
def dealers_chance(model: Model, end: Turn, shows: Shows) -> float:
    """To win the game, once the play is over. The pone counts first."""
    if pegged_out(end):
        return 1.0 if end.dealer_need <= 0 else 0.0
    pone_need, dealer_need = end.pone_need - shows.pone, end.dealer_need - shows.dealer - shows.crib
    if pone_need <= 0 or dealer_need <= 0:
        return 0.0 if pone_need <= 0 else 1.0
    return float(1 - model.board[TARGET - pone_need, TARGET - dealer_need])
