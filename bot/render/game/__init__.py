"""A game's screens, from the challenge to the result."""

from bot.render.game import lobby as lobby  # registers the wording of offers of a game, and their refusals
