"""One running game: one engine instance, behind one lock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.errors import StoreError
from bot.model.coach import CoachRefusal
from bot.model.game import AgainstTheRules, ClaimTooSoon, GameRefusal, NoResult, PaceRefusal, QueueRefusal
from bot.model.origin import Origin
from bot.model.pace import ALLOWANCES, CALL_OFF, LAPSE, UNTIMED_LAPSE, Pace, PaceChange, Stage
from bot.model.refusal import Refused
from bot.model.scene import Scene
from bot.model.server import TablePlace, TableStyle
from bot.model.setup import Setup
from bot.model.venue import ChannelLoss
from bot.play.game.clocks import (
    Stopwatch,
    clock_after_move,
    clock_after_outage,
    clock_when_due,
    fresh_clock,
    no_clock,
)
from bot.play.game.outages import BRIEF_SECONDS, Breakdown, OutageCause, Outages
from bot.play.game.queues import play_ahead, with_queue
from bot.play.game.slowing import relaxed, with_willing
from bot.store.game.games import Clock, GameRecord, GameStore
from engine.actions import Action, Quit
from engine.cards import Card
from engine.errors import CribbageError
from engine.events import Ending
from engine.queueing import CardQueue, has_play_ahead, unasked_card
from engine.result import Result
from engine.shuffle import fingerprint
from engine.views import SeatView

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TableContext:
    """What every table shares."""

    games: GameStore
    now: Callable[[], float]
    stopwatch: Stopwatch
    outages: Outages
    changed: Callable[["Table"], None]
    # Each is told the readings between which a game was held up, for any deadline that is not the game's own.
    outage_watchers: list[Callable[[Setup, float, float], Awaitable[None]]]


class Table:
    """Every change is decided, committed and only then kept, under the lock. Nothing else is awaited."""

    def __init__(self, record: GameRecord, context: TableContext) -> None:
        self.id, self.record, self.revision = record.id, record, 0
        self._moved_before_loading = record.clock.moved_at
        self._context, self._stopwatch, self._outages = context, context.stopwatch, context.outages
        self._lock = asyncio.Lock()
        # Each is asked for many times between one commit and the next.
        self._scene: Scene | None = None
        self._seat_views: dict[int, SeatView] = {}

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def result(self) -> Result | None:
        return self.record.game.result

    @property
    def begun(self) -> bool:
        return any(self.record.game.state.prompts)

    @property
    def unheard_for(self) -> float:
        """How long a player not heard from since the game was loaded had been away, at its latest move."""
        return self.record.clock.moved_at - self._moved_before_loading

    @property
    def sealed(self) -> bool:
        return self._context.now() < self.setup.policy.opens_at

    @property
    def match_lapsed(self) -> bool:
        """Whether its match has waited to be resumed for as long as a game waits for a move."""
        idle = self._stopwatch.read() - self.record.clock.moved_at
        return self.scene().match_waits and idle >= LAPSE

    @property
    def computer_to_move(self) -> int | None:
        return next((seat for seat in self.record.game.state.waiting if self.setup.players[seat].level), None)

    def seat_of(self, user_id: int) -> int:
        if user_id not in self.setup.people:
            raise Refused(GameRefusal.NOT_PLAYING)
        return self.setup.people[user_id]

    def check_open(self) -> None:
        if self.result:
            raise Refused(GameRefusal.OVER)

    def seat_view(self, seat: int) -> SeatView:
        if seat not in self._seat_views:
            self._seat_views[seat] = self.record.game.seat_view(seat)
        return self._seat_views[seat]

    def queue_of(self, seat: int) -> CardQueue:
        return self.record.queues.get(seat, CardQueue())

    def scene(self) -> Scene:
        # A warning shows the deadline, which downtime moves without any commit.
        # A sealed secret opens without one, too.
        if self._scene is None or self._scene.stage.is_warning or (self.result and not self._scene.secret):
            self._scene = self._make_scene()
        return self._scene

    def _make_scene(self) -> Scene:
        record = self.record
        secret = record.game.secret or b""
        return Scene(
            id=record.id,
            setup=record.setup,
            view=record.game.table_view(),
            fingerprint=fingerprint(secret),
            secret=secret.hex() if self.result and not self.sealed else None,
            stage=record.clock.stage,
            deadline=round(self._stopwatch.time_at(record.clock.deadline)),
            channel_loss=record.channel_loss,
            no_result=record.no_result,
            hinted=record.hinted,
            place=record.place,
            unalerted=record.unalerted,
            unrated=record.unrated,
            rivalry=record.rivalry,
            rival=record.rival,
            pace_change=record.pace_change,
        )

    def check_prompt(self, seat: int, prompt: int) -> None:
        self.check_open()
        if prompt != self.record.game.state.prompts[seat]:
            raise Refused(GameRefusal.ALREADY_MADE)

    async def move(self, seat: int, prompt: int, action: Action) -> None:
        """`prompt` says which of the seat's decisions this answers, so a second tap does nothing."""
        async with self._lock:
            self.check_prompt(seat, prompt)
            await self._apply(seat, action)

    async def queue(self, seat: int, prompt: int, card: Card | None) -> None:
        """Choose the seat's next card ahead of its turn, or with None take the choice back."""
        async with self._lock:
            self.check_prompt(seat, prompt)
            view = self.seat_view(seat)
            if not self.scene().by_turns:
                raise Refused(QueueRefusal.NOT_AT_THIS_PACE)
            if card and not (card in view.hand and has_play_ahead(view)):
                raise Refused(QueueRefusal.NOT_TO_LAY)
            record = with_queue(self.record, seat, replace(self.queue_of(seat), card=card))
            # The turn may have come while the tap was on its way.
            if card and unasked_card(view, card):
                await self._commit_move(record)
            elif record.queues != self.record.queues:
                # No watcher is told, since even an edit that changed nothing could give the queue away.
                await self._context.games.save(record, self._context.now())
                self.record = record
                self.revision += 1

    async def finish_later(self, seat: int, *, agreeing: bool) -> None:
        """Ask to go on at the relaxed pace. `agreeing` is an answer, and needs a question that stands."""
        async with self._lock:
            self._check_may_slow_down()
            if agreeing and not self.record.pace_change.willing:
                raise Refused(PaceRefusal.NOT_ASKED)
            record = with_willing(self.record, seat)
            await (self._commit if record.setup is self.setup else self._commit_move)(record)

    async def play_on(self, seat: int) -> None:
        """Turn down the request to finish later, or take it back."""
        async with self._lock:
            self._check_may_slow_down()
            asked = self.scene().is_asked_to_finish_later(seat)
            change = PaceChange(refusal=(seat, self.scene().view.deal.number) if asked else None)
            await self._commit(replace(self.record, pace_change=change))

    def _check_may_slow_down(self) -> None:
        self.check_open()
        if not self.scene().may_slow_down:
            raise Refused(PaceRefusal.FIXED if self.setup.policy.fixed_pace else PaceRefusal.NOT_LIVE)

    async def note_presence(self, seat: int) -> None:
        """The player has done something that is no move, but shows that they are back if they were late."""
        async with self._lock:
            if self._is_back_late(seat):
                await self._commit_move(relaxed(self.record, late=seat))

    def if_resigned(self, seat: int) -> Result:
        self.check_open()
        result = self.record.game.after(seat, Quit()).result
        assert result is not None
        return result

    async def resign(self, seat: int, agreed_skunk: int) -> bool:
        """False, and no resignation, if it would now cost a worse skunk than the player agreed to."""
        async with self._lock:
            side = self.setup.terms.rules.side_of(seat)
            if self.if_resigned(seat).skunked[side] > agreed_skunk:
                return False
            await self._apply(seat, Quit())
            return True

    async def claim(self, seat: int, agreed_late: int = 0) -> bool:
        """Take the game from the opponents who are out of time.

        A claim that wins nothing needs `agreed_late`, the number whom the player was told that it would beat.
        False, and no claim, if that is not the number now.
        """
        async with self._lock:
            self.check_open()
            if self.scene().late_seat_for(seat) is None:
                raise Refused(GameRefusal.NOBODY_LATE)
            # Time may have been called during an outage that had not yet been noticed.
            await self._give_back_time()
            if (deadline := self.record.clock.deadline) > self._stopwatch.read():
                when = round(self._stopwatch.time_at(deadline))
                raise Refused(ClaimTooSoon(when))
            late = self.record.game.state.waiting
            if self.setup.terms.rules.sides > 2 and len(late) != agreed_late:
                return False
            await self._apply(late[0], Quit(Ending.FORFEITED, late[1:]))
            return True

    def may_call_off(self, seat: int) -> bool:
        """For a player who would sooner not claim from an opponent who has gone for good."""
        idle = self._stopwatch.read() - self.record.clock.moved_at
        untimed = self.setup.terms.pace is Pace.UNTIMED
        return untimed and idle >= CALL_OFF and self.scene().waits_for_opponents(seat)

    async def call_off(self, seat: int) -> None:
        async with self._lock:
            self.check_open()
            if not self.may_call_off(seat):
                raise Refused(GameRefusal.NOT_KEPT_WAITING)
            await self._apply(seat, Quit(Ending.ABANDONED), NoResult.CALLED_OFF)

    async def concede(self, seat: int, why: NoResult | None = None) -> None:
        """Resign for a seat without asking it, unless the game is already over."""
        async with self._lock:
            if not self.result:
                await self._apply(seat, Quit(), why)

    async def abandon(self, no_result: NoResult) -> None:
        """End the game with no result, unless it is already over."""
        async with self._lock:
            if not self.result:
                await self._apply(0, Quit(Ending.ABANDONED), no_result)

    def view_for_hint(self, seat: int, prompt: int) -> SeatView:
        """Refuses unless this seat may have a hint now."""
        self.check_prompt(seat, prompt)
        if not (self.scene().offers_hint and self.seat_view(seat).to_move):
            raise Refused(CoachRefusal.NO_HINT)
        return self.seat_view(seat)

    async def take_hint(self, seat: int, prompt: int) -> SeatView:
        async with self._lock:
            view = self.view_for_hint(seat, prompt)
            if not self.record.hinted:
                await self._commit(replace(self.record, hinted=True))
            return view

    async def amend(self, origin: Origin) -> None:
        """Store what a sequel has added to the game's origin."""
        async with self._lock:
            setup = replace(self.setup, terms=replace(self.setup.terms, origin=origin))
            await self._commit(replace(self.record, setup=setup))

    async def forget_rival(self) -> None:
        """They have been deleted. If the duel is still on, the panel that names them is drawn again."""
        async with self._lock:
            self.record, self._scene = replace(self.record, rival=None), None
            if self.setup.policy.withheld:
                self._context.changed(self)

    async def watch_clock(self) -> None:
        """Warn, call time or let the game lapse, if one of those is due."""
        async with self._lock:
            record = self.record
            if record.clock.due_at is None or record.clock.due_at > self._stopwatch.read():
                return
            reading = self._stopwatch.read()
            pace = self.setup.terms.pace
            # However long an outage lasts, a game still lapses.
            longest = UNTIMED_LAPSE if pace is Pace.UNTIMED else LAPSE + ALLOWANCES[pace].move
            lapsed = bool(self._outages.of(self.id)) and reading > record.clock.moved_at + longest
            if reading >= record.clock.deadline and not lapsed and await self._give_back_time():
                return
            kept_waiting = self._keeps_someone_waiting()
            clock = None if lapsed else clock_when_due(record.clock, pace, kept_waiting=kept_waiting)
            if clock is None:
                lapse = NoResult.LAPSED_UNTIMED if pace is Pace.UNTIMED else NoResult.LAPSED
                await self._apply(0, Quit(Ending.ABANDONED), lapse)
            elif clock.stage is Stage.OVERDUE and (why := self._why_nobody_can_claim()):
                await self._apply(0, Quit(Ending.ABANDONED), why)
            else:
                await self._commit(replace(record, clock=clock))

    async def restart_clock(self) -> None:
        """Give the game a new clock, in place of a damaged one."""
        async with self._lock:
            if not self.result:
                log.error("game %d: its clock is damaged, and starts again", self.id)
                clock = fresh_clock(self.setup, self._stopwatch.read())
                self._moved_before_loading = clock.moved_at
                await self._commit(_paused_if_need_be(replace(self.record, clock=clock)))

    def next_setup(self, origin: Origin) -> Setup:
        """The same players again, with the loser dealing. Sides are numbered like their first seats."""
        setup, result = self.setup, self.result
        assert result is not None
        dealer = min(result.losers, key=lambda side: result.scores[side], default=setup.dealer)
        return Setup(replace(setup.terms, origin=origin), setup.players, setup.venue, dealer, self.id)

    def _keeps_someone_waiting(self) -> bool:
        return any(map(self.scene().waits_for_opponents, self.setup.people.values()))

    def _why_nobody_can_claim(self) -> NoResult | None:
        game, seats = self.record.game, self.setup.people.values()
        if not any(game.state.prompts[seat] for seat in seats):
            return NoResult.NOBODY_THREW
        if len({game.rules.side_of(seat) for seat in seats}) == 1:
            return NoResult.NOBODY_TO_CLAIM
        return None

    async def report_channel_loss(self, loss: ChannelLoss) -> None:
        """The game goes on by DM."""
        async with self._lock:
            if self.record.channel_loss is None:
                log.warning("game %d: lost its channel: %s", self.id, loss.cause)
                await self._commit(replace(self.record, channel_loss=loss))

    async def report_thread(self, thread_id: int | None) -> None:
        """With None, a thread cannot be had, or has been lost."""
        async with self._lock:
            if self.record.place.style is TableStyle.THREAD:
                place = TablePlace(TableStyle.THREAD if thread_id else TableStyle.COMPACT, thread_id)
                await self._commit(replace(self.record, place=place))

    async def give_up_full_table(self) -> None:
        """Its latest message becomes a compact table."""
        async with self._lock:
            if not self.result:
                await self._commit(replace(self.record, place=TablePlace(TableStyle.COMPACT)))

    async def report_channel_back(self) -> None:
        async with self._lock:
            # The loss is kept if the game ended because of it.
            if self.record.channel_loss and self.record.no_result is not NoResult.PLAYER_UNREACHABLE:
                log.info("game %d: has its channel again", self.id)
                await self._commit(replace(self.record, channel_loss=None))

    def report_outage(self, cause: OutageCause, unnoticed: float = 0) -> None:
        """`unnoticed` is how many seconds it may have lasted already."""
        if not self.result:
            self._outages.begin(self.id, cause, self._stopwatch.read(), unnoticed)

    async def report_recovery(self, cause: OutageCause) -> None:
        if outage := self._outages.of(self.id).get(cause):
            async with self._lock:
                if self._stopwatch.read() - outage.noticed_at >= BRIEF_SECONDS:
                    await self._give_back_time()
                self._outages.end(self.id, cause)

    async def save_time_owed(self) -> None:
        async with self._lock:
            await self._give_back_time()
            self._outages.end(self.id, Breakdown.SAVING)

    async def report_alerts(self, seat: int, *, possible: bool) -> None:
        """No clock runs while the game waits for someone who cannot be told so."""
        if self.result or possible == (seat not in self.record.unalerted):
            return
        async with self._lock:
            before = self.record
            unalerted = before.unalerted - {seat} if possible else before.unalerted | {seat}
            record = replace(before, unalerted=unalerted)
            if _awaits_unalerted(record) != _awaits_unalerted(before):
                clock = fresh_clock(self.setup, self._stopwatch.read())
                record = _paused_if_need_be(replace(record, clock=clock))
            await self._commit(record)

    async def report_unreachable(self) -> None:
        """A player has never taken DMs, and the table is lost. It is no fault of theirs, so nobody loses."""
        await self.abandon(NoResult.PLAYER_UNREACHABLE)

    async def report_published(self, revision: int) -> None:
        """Note that it is on every screen, unless the game has moved on or is about to."""
        async with self._lock:
            if revision == self.revision and self.computer_to_move is None:
                # A withheld game's panels will change once more, when it opens.
                concluded = self.scene().concluded and not self.setup.policy.withheld
                await self._context.games.mark_published(self.id, concluded=concluded)

    async def _apply(self, seat: int, action: Action, no_result: NoResult | None = None) -> None:
        try:
            game = self.record.game.after(seat, action)
        except CribbageError as error:
            raise Refused(AgainstTheRules(error)) from None
        record = replace(self.record, game=game, no_result=no_result)
        if not isinstance(action, Quit):
            record = with_queue(record, seat, CardQueue())
            if self._is_back_late(seat) and not game.result:
                record = relaxed(record, late=seat)
        await self._commit_move(record)
        log.debug("game %d: seat %d: %s", self.id, seat, type(action).__name__)

    def _is_back_late(self, seat: int) -> bool:
        """Then the game slows: whoever waited may have gone by now, and must not lose it for that."""
        scene = self.scene()
        awaited = seat in scene.view.waiting and seat in self.setup.people.values()
        return awaited and scene.stage is Stage.OVERDUE and scene.may_slow_down

    async def _commit_move(self, record: GameRecord) -> None:
        """The cards that follow unasked are in the same commit, so no crash or alert can come between."""
        before, record = self.record, play_ahead(record)
        game, reading = record.game, self._stopwatch.read()
        if game.result or record.setup is before.setup:
            clock = clock_after_move(before.clock, before.setup, before.game, game, reading)
        else:
            # Its pace has changed.
            clock = fresh_clock(record.setup, reading)
        await self._commit(_paused_if_need_be(replace(record, clock=clock)))
        if game.result:
            log.info("game %d: %s at %s", self.id, game.result.how, "-".join(map(str, game.result.scores)))

    async def _give_back_time(self) -> bool:
        """For the outages that hold up the awaited move, as far as they have gone. False if none is owed."""
        causes = (*Breakdown, *self.record.game.state.waiting)
        outages = [each for cause, each in self._outages.of(self.id).items() if cause in causes]
        clock, reading = self.record.clock, self._stopwatch.read()
        if (interrupted_at := self._outages.interrupted_at) is not None:
            clock = await self._after_outage(clock, interrupted_at, interrupted_at)
        if outages:
            clock = await self._after_outage(clock, min(each.since for each in outages), reading)
        if owed := clock != self.record.clock:
            await self._save(replace(self.record, clock=clock))
        for each in outages:
            each.since = reading
        return owed

    async def _after_outage(self, clock: Clock, since: float, until: float) -> Clock:
        for watcher in self._context.outage_watchers:
            await watcher(self.setup, since, until)
        return clock_after_outage(clock, self.setup.terms.pace, since, until)

    async def _commit(self, record: GameRecord) -> None:
        if outage := self._outages.of(self.id).get(Breakdown.SAVING):
            clock = await self._after_outage(record.clock, outage.since, self._stopwatch.read())
            record = replace(record, clock=clock)
        await self._save(record)

    async def _save(self, record: GameRecord) -> None:
        outages, reading = self._outages, self._stopwatch.read()
        try:
            record = await self._context.games.save(record, self._context.now())
        except StoreError:
            self.report_outage(Breakdown.SAVING, unnoticed=reading - outages.saved_at)
            raise
        outages.saved_at = reading
        outages.end(self.id, *(outages.of(self.id) if record.game.result else [Breakdown.SAVING]))
        self.record, self._scene, self._seat_views = record, None, {}
        self.revision += 1
        self._context.changed(self)


def _awaits_unalerted(record: GameRecord) -> bool:
    """An untimed game waits long enough for anyone, alerted or not."""
    return record.setup.terms.pace is not Pace.UNTIMED and not record.unalerted.isdisjoint(
        record.game.state.waiting
    )


def _paused_if_need_be(record: GameRecord) -> GameRecord:
    return (
        replace(record, clock=no_clock(record.setup, record.clock.moved_at))
        if _awaits_unalerted(record)
        else record
    )
