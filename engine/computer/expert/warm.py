"""`python -m engine.computer.expert.warm` compiles the expert, and leaves it in Numba's cache."""

from engine.cards import parse_cards
from engine.computer.expert import player
from engine.positions import ME, THEM, play_view, throw_view


def warm_up() -> None:
    """Make a throw and a play, which between them run every compiled function."""
    cards = parse_cards("3C 4D 5H 9S JC KD 7H 2S")
    player.choose(throw_view(cards[:6], dealer=True, scores=(115, 115)))
    history = [(ME, cards[0]), (THEM, cards[7])]
    player.choose(play_view(cards[1:4], cards[4:6], cards[6], history, dealer=False, scores=(0, 0)))


if __name__ == "__main__":
    warm_up()
