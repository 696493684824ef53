"""A monkey: people who tap anything, on the real bot, while things go wrong around it."""
