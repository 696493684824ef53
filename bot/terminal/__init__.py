"""A game against the computer at the keyboard, through the same room and tables as in Discord."""
