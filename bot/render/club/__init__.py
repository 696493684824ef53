"""Players' cards, leaderboards and club night."""
