"""`python -m engine.computer.expert.warm` compiles both experts, and leaves them in Numba's cache."""

from engine.cards import parse_cards
from engine.computer.expert import player
from engine.computer.sampler import player as sampler
from engine.positions import ME, THEM, play_view, reply_view, throw_view
from engine.rules import FIVE_CARD


def warm_up() -> None:
    """Throw and play in the endgame and before it, which between them run every compiled function."""
    cards = parse_cards("3C 4D 5H 9S JC KD 7H 2S")
    history = [(ME, cards[0]), (THEM, cards[7])]
    for scores in ((0, 0), (115, 115)):
        player.options(throw_view(cards[:6], dealer=True, scores=scores))
        player.options(play_view(cards[1:4], cards[4:6], cards[6], history, dealer=False, scores=scores))
    sampler.options(reply_view(FIVE_CARD))


if __name__ == "__main__":
    warm_up()
