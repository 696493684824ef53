"""Players' cards, leaderboards and club night."""

from bot.chat.features.club import leaderboard, night, stats

FEATURES = (stats.feature, leaderboard.feature, night.feature)
