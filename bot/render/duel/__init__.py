"""A duel's screens."""
