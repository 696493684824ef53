"""Players' cards, leaderboards, club nights and tournaments."""

from bot.chat.features.club import events, hosting, leaderboard, rivalry, stats

FEATURES = (stats.feature, rivalry.feature, leaderboard.feature, events.feature, hosting.feature)
