"""A player's settings and data."""

from bot.chat.features.account import privacy, settings

FEATURES = (settings.feature, privacy.feature)
