"""All of discord.py: the client, its commands and taps, and the messages that it keeps current."""
