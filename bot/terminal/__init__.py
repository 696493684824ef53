"""A game against the computer at the keyboard, run by the same `Room` as in Discord."""
