"""Running games: one door for people, the computer and the clock. Nothing here knows Discord."""
