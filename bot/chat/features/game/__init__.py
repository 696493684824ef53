"""Starting, playing and ending a game."""

from bot.chat.features.game import (
    challenge,
    codes,
    ending,
    lobby,
    quick_start,
    rematch,
    seat,
    shuffle,
)

FEATURES = (
    seat.feature,
    challenge.feature,
    codes.feature,
    lobby.feature,
    ending.feature,
    quick_start.feature,
    rematch.feature,
    shuffle.feature,
)
