"""Two games on the same packs: who did better, and in which deals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from bot.model.duel import DealPoints, DuelDeal, DuelOutcome
from engine.events import Dealt, Ending, Pegged, Reason, Threw
from engine.game import Game

PLAYER, EXPERT = 0, 1


def outcome_of(mine: int | None, theirs: int | None) -> DuelOutcome:
    """From two margins. Whoever did not finish has none."""
    if mine is None:
        return DuelOutcome.LOST
    if mine == theirs:
        return DuelOutcome.DRAWN
    return DuelOutcome.WON if theirs is None or mine > theirs else DuelOutcome.LOST


def compare(games: Sequence[Game | None]) -> tuple[DuelDeal, ...]:
    """Every deal in which either player threw. A side is None if it has no game to show."""
    played = [list(_points(game)) if game else [] for game in games]
    longest, _ = max(zip(games, played, strict=True), key=lambda each: len(each[1]))
    if longest is None:
        return ()
    hands = (event.hands[PLAYER] for event in longest.events if isinstance(event, Dealt))
    return tuple(
        DuelDeal(tuple(sorted(hand)), deal.dealer == PLAYER, points)
        for hand, deal, points in zip(hands, longest.table_view().deals, zip_longest(*played), strict=False)
    )


def _points(game: Game) -> Iterator[DealPoints]:
    deals = game.table_view().deals
    throws = (event.cards for event in game.events if isinstance(event, Threw) and event.seat == PLAYER)
    given_up = game.result is not None and game.result.how is not Ending.WON
    scores = pairwise([(0, 0), *(deal.scores for deal in deals)])
    for thrown, deal, (before, after) in zip(throws, deals, scores, strict=False):
        holes, left = Counter[Reason](), after[PLAYER] - before[PLAYER]
        for award in deal.every(Pegged):
            if award.seat == PLAYER:
                # The last award may be worth more holes than there are left to peg.
                holes[award.reason] += min(award.points, left - holes.total())
        hand, crib = holes[Reason.HAND], holes[Reason.CRIB]
        experts, stopped = after[EXPERT] - before[EXPERT], given_up and deal is deals[-1]
        yield DealPoints(tuple(sorted(thrown)), hand, crib, left - hand - crib, experts, stopped)
