"""Failures that are told to a person, in one line."""


class Refusal(Exception):
    """What a player asked for was not done. The message tells them why."""


class HostError(Exception):
    """Something that whoever runs the bot must put right."""


class StoreError(HostError):
    """The database could not be read or written. Nothing was changed."""


class UnreadableGame(StoreError):
    """One stored game is damaged."""
