"""Limits that keep one player from crowding out the rest. Each is well above real use."""

OPEN_GAMES = 25
OPEN_CHALLENGES = 10
COMMANDS = 30
COMMAND_SECONDS = 30
# Between one shared leaderboard and the next, for a channel and for a player.
SHARE_SECONDS = 600
