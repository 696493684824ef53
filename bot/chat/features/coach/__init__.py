"""Reviews, advice, practice and the rules."""

from bot.chat.features.coach import advice, practice, review, rules

FEATURES = (review.feature, advice.feature, practice.feature, rules.feature)
