"""Players' cards, leaderboards, club nights and tournaments."""
