"""Players' cards, leaderboards, club nights and tournaments."""

from bot.chat.features.club import events, leaderboard, stats

FEATURES = (stats.feature, leaderboard.feature, events.feature)
