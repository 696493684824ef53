"""Reviews, advice, practice and the rules."""

from bot.chat.features.coach import advice, learn, review

FEATURES = (review.feature, advice.feature, learn.feature)
