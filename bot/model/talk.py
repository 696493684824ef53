"""Table talk: what players say to each other during a game, and after it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.model.pace import DAY
from bot.model.player import Preferences, mute_mark
from bot.model.refusal import Refusal
from bot.model.setup import Setup

LONGEST_REMARK = 140
# Of each player's, in one game.
REMARKS_KEPT = 6
REMARKS_A_MINUTE = 6
# How long after its result a game's talk goes on. Then it is deleted.
TALK_AFTER_RESULT = 7 * DAY
MOST_MUTED = 200


class StockLine(StrEnum):
    """Each value is stored in a button's id."""

    GOOD_LUCK = "good-luck"
    NICE_HAND = "nice-hand"
    NICE_CRIB = "nice-crib"
    NINETEEN = "nineteen"
    NICE_PEGGING = "nice-pegging"
    OUCH = "ouch"
    THANKS = "thanks"
    TAKE_YOUR_TIME = "take-your-time"
    SORRY_TO_KEEP_YOU = "sorry"
    GOOD_GAME = "good-game"
    WELL_PLAYED = "well-played"
    ANOTHER = "another"


@dataclass(frozen=True, slots=True)
class Remark:
    seat: int
    words: str
    # How many moves each seat had made when it was said. None after the result.
    prompts: tuple[int, ...] | None
    id: int = 0

    def is_fresh_for(self, seat: int, moves_made: int) -> bool:
        """It outlasts one move, which may have been on its way as the line arrived."""
        return self.prompts is not None and moves_made <= self.prompts[seat] + 1


def heard_by(seat: int, preferences: Preferences, setup: Setup, talk: Iterable[Remark]) -> list[Remark]:
    """Their own lines, and those of everyone whom they have not muted."""
    ids = {at: user_id for user_id, at in setup.people.items()}

    def hears(speaker: int) -> bool:
        if speaker not in ids or not preferences.hears_talk:
            return False
        return mute_mark(ids[seat], ids[speaker]) not in preferences.muted

    return [remark for remark in talk if remark.seat == seat or hears(remark.seat)]


class TalkRefusal(Refusal, Enum):
    NOBODY_TO_HEAR = auto()
    NOTHING_SAID = auto()
    STOCK_LINES_ONLY = auto()
    TOO_FAST = auto()
    LONG_OVER = auto()
    TOO_MANY_MUTED = auto()
