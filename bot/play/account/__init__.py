"""What a player can ask of their own data."""
