"""The expert's choices, and its figures for every choice."""

from dataclasses import replace

from engine.actions import Play, Throw
from engine.computer.expert import endgame, mind, optimism, play
from engine.computer.expert.foresight import outcomes as outcomes
from engine.computer.expert.hands import Array
from engine.computer.expert.policy import DEALT
from engine.computer.expert.tables import in_endgame
from engine.computer.expert.throw import Throws
from engine.computer.option import Option
from engine.views import Phase, SeatView


def choose(view: SeatView) -> Throw | Play:
    if view.table.phase is Phase.THROW:
        throws = _throws(view)
        return Throw(throws.thrown[int(_win_chances(throws).argmax())])
    cards = view.playable
    if cards[0].rank == cards[-1].rank:
        return Play(cards[0])
    chances = play.win_chances(play.mixture(view))
    return Play(max(cards, key=lambda card: chances[card.rank]))


def options(view: SeatView) -> list[Option]:
    """Every legal throw or card, best first. The first is the one that `choose` makes."""
    return _corrected(uncorrected_options(view), len(view.hand), mind.scores_of(view))


def throw_options(throws: Throws) -> list[Option]:
    return _corrected(_weighed(throws), DEALT, throws.scores)


def uncorrected_options(view: SeatView) -> list[Option]:
    """With the chances as they are against the model of the opponent."""
    if view.table.phase is Phase.THROW:
        return _weighed(_throws(view))
    mixed = play.mixture(view)
    *_, for_points = mixed
    chances, points = play.win_chances(mixed), for_points.points()
    return _best_first([Option((card,), chances[card.rank], points[card.rank]) for card in view.playable])


def _weighed(throws: Throws) -> list[Option]:
    return _best_first(throws.options(_win_chances(throws).tolist()))


def _win_chances(throws: Throws) -> Array:
    if in_endgame(throws.scores):
        return endgame.win_chances(throws)
    return throws.win_chances() + mind.TIE_BREAK * throws.points


def _throws(view: SeatView) -> Throws:
    return Throws(view.hand, dealing=view.own_crib, scores=mind.scores_of(view))


def _best_first(found: list[Option]) -> list[Option]:
    found.sort(key=lambda option: -option.win_chance)
    # A tie-break can carry a certainty a hair past 0 or 1.
    return [replace(option, win_chance=min(max(option.win_chance, 0), 1)) for option in found]


def _corrected(found: list[Option], cards: int, scores: tuple[int, int]) -> list[Option]:
    return [replace(each, win_chance=optimism.corrected(each.win_chance, cards, scores)) for each in found]
