"""The host's settings, from the environment or `.env`."""

import os
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import HostError
from bot.textfile import read_text

ENV_FILE = Path(".env")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", frozen=True)

    discord_token: SecretStr | None = None
    cribbage_database: Path = Path("cribbage.db")
    cribbage_pause: float = Field(default=1.0, ge=0, le=30, allow_inf_nan=False)
    # Discord allows 50 unless it has granted a bot more. The rest is left for retries.
    cribbage_requests_per_second: float = Field(default=45, ge=1, allow_inf_nan=False)
    cribbage_keep_days: float = Field(default=30, ge=1, le=36500)
    cribbage_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, token: str | None) -> str | None:
        # `docker run --env-file` keeps quotes, and some guides write the header's "Bot " in front.
        token = (token or "").strip().strip("\"'“”‘’").removeprefix("Bot ").strip()
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise ValueError("has a space or an odd character in it; copy it again")
        return token or None

    @field_validator("cribbage_database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("cribbage_log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()


def load_settings() -> Settings:
    """The environment wins over `.env`."""
    written = dotenv_values(stream=StringIO(read_text(ENV_FILE), newline=None)) if ENV_FILE.is_file() else {}
    given = {name.lower(): value for name, value in [*written.items(), *os.environ.items()] if value}
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        # Only the name and the reason: pydantic's own text quotes the value, which may be the token.
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise HostError(f"{str(fault['loc'][0]).upper()} {reason}") from None
