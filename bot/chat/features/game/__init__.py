"""Starting, playing and ending a game."""

from bot.chat.features.game import ending, rematch, seat, starting

FEATURES = (seat.feature, starting.feature, ending.feature, rematch.feature)
