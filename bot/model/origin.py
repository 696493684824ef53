"""The kinds of game: where each came from, and the policy that follows from that."""

import math
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Literal

from bot.model.daily import Placing, closes_at
from bot.model.duel import DuelOutcome
from bot.model.event import Billing
from engine.match import Match
from engine.rules import RULES, STANDARD, Rules


@dataclass(frozen=True, slots=True)
class Policy:
    """All that shared code may know of a game's origin."""

    # Played at a table in its channel. If not, the channel gets only the result.
    public: bool = True
    # Whether a player who is alone with the computer may have the coach's help.
    hints: bool = True
    # Whether the limit on open games, or a server's choice of channels, may refuse it. If not, its players
    # are committed to it already, by a match, a duel or an event, which was checked as it began.
    limited: bool = True
    # Whether others wait on it, so that a live game must stay live.
    fixed_pace: bool = False
    # The origin of its rematch, if it may have one.
    rematch: "Origin | None" = None
    # The match that it is part of, as that stood before it.
    match: Match | None = None
    # The duel that it is one half of.
    duel: int | None = None
    # When its secret, review and record may be seen. If that is never, its sequel will say otherwise.
    opens_at: float = 0
    # The kind of record that it goes into, if not its rules'.
    record: str | None = None
    # Whether it is judged by its margin over the expert, and not just by who won.
    by_margin: bool = False
    # Whether playing it past half-way adds a day to a streak.
    keeps_streak: bool = False
    # Whether anything follows from the result. If so, it must be registered with `Room.on_result`.
    has_sequel: bool = False
    # Whether the result must wait for the sequel, before it is announced.
    awaits_sequel: bool = False

    @property
    def withheld(self) -> bool:
        """Whether it waits for its sequel to open it. Until then it is in no record book."""
        return self.opens_at == math.inf


@dataclass(frozen=True)
class Casual:
    tag: Literal["casual"] = "casual"

    @cached_property
    def policy(self) -> Policy:
        return Policy(rematch=Casual())


@dataclass(frozen=True)
class MatchGame:
    match: Match
    tag: Literal["match"] = "match"

    @cached_property
    def policy(self) -> Policy:
        return Policy(
            limited=not self.match.played,
            rematch=MatchGame(self.match.afresh()),
            match=self.match,
            has_sequel=True,
        )


@dataclass(frozen=True)
class DailyGame:
    day: date
    placing: Placing | None = None
    tag: Literal["daily"] = "daily"

    @cached_property
    def policy(self) -> Policy:
        return Policy(
            public=False,
            hints=False,
            opens_at=closes_at(self.day),
            record=self.tag,
            by_margin=True,
            keeps_streak=True,
            has_sequel=True,
            awaits_sequel=self.placing is None,
        )


@dataclass(frozen=True)
class DuelGame:
    duel: int
    # Once the game has been played to a result.
    margin: int | None = None
    # Once the duel is over.
    outcome: DuelOutcome | None = None
    tag: Literal["duel"] = "duel"

    @cached_property
    def policy(self) -> Policy:
        return Policy(
            public=False,
            hints=False,
            limited=False,
            duel=self.duel,
            opens_at=0 if self.outcome else math.inf,
            record=self.tag,
            by_margin=True,
            has_sequel=True,
            awaits_sequel=self.margin is None and self.outcome is None,
        )


@dataclass(frozen=True)
class EventGame:
    event: int
    round: int
    table: int
    # None on a club night.
    billing: Billing | None = None
    tag: Literal["event"] = "event"

    @cached_property
    def policy(self) -> Policy:
        return Policy(limited=False, fixed_pace=True, has_sequel=True)


# Stored as JSON, and told apart by `tag`.
Origin = Casual | MatchGame | DailyGame | DuelGame | EventGame

# Each kind of record that a player's card can show, with the rules that its games are played by.
RECORDS: dict[str, Rules] = {
    **RULES,
    DailyGame.tag: STANDARD,
    DuelGame.tag: STANDARD,
    **{rules.kind: rules for rules in (replace(plain, muggins=True) for plain in RULES.values())},
}
# Left off a player's card. A duel's winner may have lost to the expert, which would read as a duel lost.
RECORDED_APART = (DuelGame.tag,)
