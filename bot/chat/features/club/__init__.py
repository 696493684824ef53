"""Players' cards, leaderboards and club night."""

from bot.chat.features.club import leaderboard, night, rivalry, stats

FEATURES = (stats.feature, rivalry.feature, leaderboard.feature, night.feature)
