"""Reviews, advice, practice and the rules."""

from bot.chat.features.coach import advice, learn, practice, review, rules, show_me

FEATURES = (review.feature, advice.feature, practice.feature, rules.feature, learn.feature, show_me.feature)
