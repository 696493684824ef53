"""What a button means, packed into its custom id so that it outlives the process that sent it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self


class Verb(StrEnum):
    """Sent buttons live for ever, so a value here is never given a new meaning."""

    ACCEPT = "accept"
    DECLINE = "decline"
    WITHDRAW = "withdraw"
    JOIN = "join"
    LEAVE = "leave"
    FILL = "fill"
    HAND = "hand"
    PICK = "pick"
    UNPICK = "unpick"
    THROW = "throw"
    PLAY = "play"
    KEYPAD = "keypad"
    CLAIM = "count"
    CALL = "call"
    RESIGN = "resign"
    CONFIRM_RESIGN = "resign!"
    STAY = "stay"
    CLAIM_GAME = "claim"
    END_GAME = "end!"
    REMATCH = "rematch"
    SETTING = "setting"
    HINT = "hint"
    REVIEW = "review"
    RETRY = "retry"
    RETRY_ANSWER = "retry-answer"
    GAME_FILE = "file"
    COUNT_DRILL = "count-drill"
    COUNT_ANSWER = "count-answer"
    THROW_DRILL = "throw-drill"
    THROW_ANSWER = "throw-answer"
    LESSON = "lesson"
    RECENT = "recent"
    BOARD = "board"
    NEW_SEASON = "new-season"
    JOIN_NIGHT = "night-join"
    LEAVE_NIGHT = "night-leave"
    START_NIGHT = "night-start"
    MANAGE_NIGHT = "night-manage"
    SETTLE = "settle"
    END_NIGHT = "night-end"
    EXPORT_DATA = "export"
    DELETE_DATA = "delete"
    SOLO_PICK = "solo-pick"
    SOLO_MOVE = "solo-move"
    NEW_SOLO = "solo-new"
    GIVE_UP_SOLO = "solo-quit"
    SHARE_SOLO = "solo-share"


_CUSTOM_ID = re.compile(r"crib:([a-z!-]+):([0-9]{1,18}):([0-9]{1,9}):(.*)")


@dataclass(frozen=True, slots=True)
class Tap:
    """`subject` is the id of the game or challenge. Who tapped comes from Discord, never from here."""

    verb: Verb
    subject: int = 0
    prompt: int = 0
    detail: str = ""

    @property
    def custom_id(self) -> str:
        return f"crib:{self.verb}:{self.subject}:{self.prompt}:{self.detail}"

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        """None for a button that this release did not make."""
        parts = _CUSTOM_ID.fullmatch(custom_id)
        if parts is None or parts[1] not in list(Verb):
            return None
        return cls(Verb(parts[1]), int(parts[2]), int(parts[3]), parts[4])
