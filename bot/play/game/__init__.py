"""A game between seats, from the challenge to the result."""
