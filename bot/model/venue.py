"""Where a game is played."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a game was started. With no server, it is a DM, and the game has no table."""

    name: str
    channel_id: int
    guild_id: int | None = None

    @property
    def url(self) -> str:
        return f"https://discord.com/channels/{self.guild_id or '@me'}/{self.channel_id}"
