"""The release's number, which is written only in `pyproject.toml`."""


def version() -> str:
    from importlib import metadata  # here, so that commands start quickly

    return metadata.version("cribbage-bot")
