"""The host's settings, from the environment or `.env`."""

import os
import re
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator

from bot.errors import HostError
from bot.process.textfile import read_text

ENV_FILE = Path(".env")
_CURLY_QUOTES = "“”‘’"


class Settings(BaseModel, frozen=True):
    discord_token: SecretStr | None = None
    cribbage_database: Path = Path("cribbage.db")
    cribbage_pause: float = Field(default=1.0, ge=0, le=30, allow_inf_nan=False)
    # Discord allows 50 unless it has granted a bot more. The rest is left for retries.
    cribbage_requests_per_second: float = Field(default=45, ge=1, allow_inf_nan=False)
    # A guess: Discord does not publish how many first DMs it takes for spam.
    cribbage_new_dms_per_hour: int = Field(default=100, ge=1)
    cribbage_keep_days: float = Field(default=30, ge=1, le=36500)
    cribbage_backups: int = Field(default=3, ge=0, le=365)
    cribbage_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    def __init__(self, _env_file: Path | str | None = None, **given: object) -> None:
        """Arguments win over the environment, which wins over the file."""
        from_file = _from_file(Path(_env_file)) if _env_file else {}
        arguments = {name.lower(): value for name, value in given.items()}
        super().__init__(**(from_file | _from_environment() | arguments))

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, token: str | None) -> str | None:
        # Some guides write the header's "Bot " in front.
        token = (token or "").strip().strip(f"\"'{_CURLY_QUOTES}").removeprefix("Bot ").strip()
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise ValueError("has a space or an odd character in it; copy it again")
        return token or None

    @field_validator("cribbage_database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        if any(letter < " " for letter in str(path)):
            raise ValueError("has a control character in it; put a path with backslashes in single quotes")
        try:
            path.expanduser().resolve()
        except RuntimeError:
            raise ValueError(
                f"is {path}, which starts at an unknown user's home, or is a loop of links"
            ) from None
        return path.expanduser()

    @field_validator("cribbage_log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()


def load_settings() -> Settings:
    try:
        return Settings(_env_file=ENV_FILE)
    except ValidationError as error:
        # Only the name and the reason: pydantic's own text quotes the value, which may be the token.
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise HostError(f"{str(fault['loc'][0]).upper()} {reason}") from None


def _from_file(path: Path) -> dict[str, str]:
    # `Path.exists` would raise in a folder that we may not read, and `is_file` would pass over a named pipe.
    found = os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112
    return _parse(read_text(path), str(path)) if found else {}


def _from_environment() -> dict[str, str]:
    """Read as lines of `.env`, since `docker run --env-file` passes each on with its quotes and comment."""
    found: dict[str, str] = {}
    for name, value in os.environ.items():
        if name.lower() == "cribbage_database" and os.path.isfile(value):  # noqa: PTH113
            # A database that exists under this exact name is meant, even if the name has quotes or a `#`.
            found[name.lower()] = value
        elif name.lower() in Settings.model_fields:
            found |= _parse(f"{name}={value}", "the environment")
    return found


def _parse(text: str, source: str) -> dict[str, str]:
    lines = []
    for line in parse_stream(StringIO(text, newline=None)):
        written = line.original.string
        is_setting = (line.key or "").lower() in Settings.model_fields and line.value is not None
        # Passing over a bad line could start the bot on the wrong database. Quoting it could show the token.
        if not is_setting and (name := _meant_for(written)):
            raise HostError(f"cannot read {name} in {source}: write {name}=value, and close any quotes")
        if _is_garbled(line):
            raise HostError(f"{source} has characters in another encoding: save it as UTF-8")
        if not line.error:
            lines.append(written)
    values = dotenv_values(stream=StringIO("".join(lines)))
    trimmed = {name.lower(): (value or "").strip().strip(_CURLY_QUOTES) for name, value in values.items()}
    return {name: value for name, value in trimmed.items() if value}


def _is_garbled(line: Binding) -> bool:
    if line.value is None:
        # A line that was added to a UTF-16 file as UTF-8 reads as one long word, mostly in Chinese script.
        return line.key is not None and not line.key.isascii()
    return "\N{REPLACEMENT CHARACTER}" in line.value


def _meant_for(line: str) -> str | None:
    """The setting that a line sets out to give, as in `set NAME=value` or `NAME: value`."""
    found = re.match(r"[^\w#]*(?:export\s+|set\s+|env:)?(\w+)", line, re.IGNORECASE)
    return found[1].upper() if found and found[1].lower() in Settings.model_fields else None
