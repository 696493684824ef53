"""A game's screens, from the challenge to the result."""
