"""How long a player has, measured in the time that the bot was there to be played with."""

import time
from collections.abc import Callable
from dataclasses import replace

from bot.model.pace import ALLOWANCES, LAPSE, UNTIMED_LAPSE, Allowance, Pace, Stage
from bot.model.setup import Setup
from bot.store.game.games import Clock
from engine.game import Game
from engine.views import Phase

# Readings are sums of floats, so two that should be equal may differ by a hair.
_ROUNDING = 1e-6


class Stopwatch:
    """Runs only while players can reach the bot, so that its downtime is never held against them.

    It is monotonic, so setting the host's clock takes no time from anyone.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._reading = 0.0
        self._running_since: float | None = None

    @property
    def running(self) -> bool:
        return self._running_since is not None

    def read(self) -> float:
        if self._running_since is None:
            return self._reading
        return self._reading + time.monotonic() - self._running_since

    def time_at(self, reading: float) -> float:
        """The Unix time of a reading, if there is no downtime in between."""
        return self._now() + reading - self.read()

    def set(self, reading: float) -> None:
        self._reading, self._running_since = reading, None

    def start(self) -> None:
        self._reading, self._running_since = self.read(), time.monotonic()

    def discount(self, seconds: float) -> None:
        """Take back time in which the bot turns out not to have been there."""
        if self.running:
            self._reading -= seconds

    def stop(self) -> None:
        self.set(self.read())


def no_clock(setup: Setup, reading: float) -> Clock:
    if setup.terms.pace is not Pace.UNTIMED:
        return Clock(reading, reading + LAPSE, Stage.UNTIMED, reading + LAPSE)
    allowance = ALLOWANCES[Pace.UNTIMED]
    return Clock(
        reading, reading + UNTIMED_LAPSE, Stage.UNTIMED, reading + allowance.move - allowance.warning
    )


def fresh_clock(setup: Setup, reading: float) -> Clock:
    if setup.terms.pace is Pace.UNTIMED or len(setup.people) < 2:
        return no_clock(setup, reading)
    allowance = ALLOWANCES[setup.terms.pace]
    deadline = reading + allowance.move
    return Clock(reading, deadline, Stage.RUNNING, deadline - allowance.warning)


def clock_after_move(clock: Clock, setup: Setup, before: Game, after: Game, reading: float) -> Clock:
    if after.result:
        # Whatever follows a game stays due until it is done, so that no crash can lose it.
        return Clock(reading, reading, Stage.UNTIMED, min(reading, 0) if setup.policy.has_sequel else None)
    # Everyone throws on the same clock: one player's throw buys the others no time.
    if before.state.phase is after.state.phase is Phase.THROW and clock.stage is not Stage.UNTIMED:
        if not (reading >= clock.deadline and _leaves_opponent_awaited(before, after)):
            return replace(clock, moved_at=reading)
        # The thrower was late too, so the others get a new warning before the game can be claimed.
        deadline = reading + ALLOWANCES[setup.terms.pace].warning
        return Clock(reading, deadline, Stage.WARNED_AGAIN, deadline)
    return fresh_clock(setup, reading)


def _leaves_opponent_awaited(before: Game, after: Game) -> bool:
    (thrower,), side_of = set(before.state.waiting) - set(after.state.waiting), after.rules.side_of
    return any(side_of(seat) != side_of(thrower) for seat in after.state.waiting)


def clock_when_due(clock: Clock, pace: Pace, *, kept_waiting: bool) -> Clock | None:
    """The next stage, or None when the game has lapsed. `kept_waiting` is whether anyone could claim it."""
    allowance, untimed = ALLOWANCES[pace], pace is Pace.UNTIMED
    match clock.stage:
        case Stage.UNTIMED if untimed and clock.due_at is not None and clock.due_at < clock.deadline:
            if not kept_waiting:
                return replace(clock, due_at=clock.deadline)
            deadline = clock.due_at + allowance.warning
            return Clock(clock.moved_at, deadline, Stage.WARNED, deadline)
        case Stage.RUNNING:
            return replace(clock, stage=Stage.WARNED, due_at=clock.deadline)
        case Stage.WARNED | Stage.WARNED_AGAIN:
            lapses_at = clock.deadline + (UNTIMED_LAPSE - allowance.move if untimed else LAPSE)
            return replace(clock, stage=Stage.OVERDUE, due_at=lapses_at)
    return None


def deadline_after_outage(deadline: float, allowance: Allowance, since: float, until: float) -> float:
    """Give back the time between two readings. A player who had any left then has at least a warning's."""
    if deadline <= since:
        return deadline
    left = max(min(deadline - since, allowance.move), allowance.warning)
    return max(deadline, until + left)


def clock_after_outage(clock: Clock, pace: Pace, since: float, until: float) -> Clock:
    allowance = ALLOWANCES[pace]
    deadline = deadline_after_outage(clock.deadline, allowance, since, until)
    if clock.stage is Stage.UNTIMED or deadline <= clock.deadline + _ROUNDING:
        return clock
    if deadline - until > allowance.warning + _ROUNDING:
        return Clock(clock.moved_at, deadline, Stage.RUNNING, deadline - allowance.warning)
    return Clock(clock.moved_at, deadline, clock.stage if clock.stage.is_warning else Stage.WARNED, deadline)
