"""Failures that are told to the host, in one line."""


class HostError(Exception):
    """Something that whoever runs the bot must put right."""


class StoreError(HostError):
    """The database could not be read or written. Nothing was changed."""


class UnreadableGame(StoreError):
    """One stored game is damaged."""
