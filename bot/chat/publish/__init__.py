"""Keeping each game's messages current. Each is rendered when it is sent, so only the newest state goes."""
