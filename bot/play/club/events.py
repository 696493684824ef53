"""Running club nights and tournaments.

Every step ends in `_advance`, which looks at what is stored and does whatever is left to do. So a restart at
any point needs only that, too. After a result it looks only at the games that have ended, since a league may
have two thousand others in play.
"""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Set
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from bot.errors import StoreError
from bot.model.counts import Unrated
from bot.model.event import (
    Announcement,
    AnnouncementKind,
    Billing,
    ClubEvent,
    EventOptions,
    EventRefusal,
    HomeThread,
    ScoreRefusal,
)
from bot.model.game import NoResult
from bot.model.origin import EventGame
from bot.model.pace import ALLOWANCES, DAY, Stage
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.scores import Scorer
from bot.model.server import TableStyle
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.play.club import changes, real_boards
from bot.play.game.room import RETRY_SECONDS, Room
from bot.play.game.table import Table
from engine.events import Ending
from engine.tournament.fixtures import Finish, Fixture, GameKey, Outcome
from engine.tournament.progress import advance, all_played, record
from engine.tournament.state import Format, Status, Tournament, TournamentPhase

log = logging.getLogger(__name__)

_FINISHES: dict[Ending | NoResult, Finish] = {
    Ending.WON: Finish.PLAYED,
    Ending.RESIGNED: Finish.RESIGNED,
    Ending.FORFEITED: Finish.TIMED_OUT,
    NoResult.SETTLED: Finish.SETTLED,
    NoResult.SETTLED_BY_HOST: Finish.SETTLED,
    NoResult.NOBODY_THREW: Finish.ABSENT,
    NoResult.LAPSED: Finish.ABSENT,
    NoResult.REAL_BOARD: Finish.REAL_BOARD,
}


class ClubEvents:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._events = room.store.events
        # Each is told the id of an event that may have changed.
        self.watchers: list[Callable[[int], None]] = []
        # Never held across a request to Discord.
        self._lock = asyncio.Lock()
        # When each event next needs looking at.
        self._due: dict[int, float] = {}
        # By event and game: who settled it, until that is stored with its result.
        self._settlers: dict[int, dict[int, Player]] = {}
        # By event: the games that have ended, and have not yet been looked at.
        self._ended: dict[int, set[GameKey]] = {}
        room.jobs.append(self._see_to_due)
        room.on_result(EventGame, self._game_ended)

    async def resume(self) -> None:
        for event in await self._events.active():
            self._changed(event.id)
            self._carry_on_soon(event.id)

    async def open(
        self, venue: Venue, host: Player, format: Format, options: EventOptions, thread: HomeThread | None
    ) -> ClubEvent:
        """The event of this format that is open in this channel, or else a new one."""
        async with self._lock:
            event = await self._events.open_in(venue.channel_id, format)
            event = event or await self._events.create(
                replace(changes.opened(venue, host, format, options, self._room.now()), home_thread=thread)
            )
            self._look_again(event.id, self._next_due(event))
            return event

    async def find(self, event_id: int) -> ClubEvent:
        event = await self._events.load(event_id)
        if event is None or event.tournament.over:
            raise Refused(EventRefusal.OVER)
        return event

    async def event_of(self, table: Table) -> ClubEvent:
        origin = table.setup.terms.origin
        return await self.find(origin.event if isinstance(origin, EventGame) else 0)

    async def is_rivals(self, table: Table, user_id: int) -> bool:
        """Whether this is another's game, in an event that they are playing in."""
        origin = table.setup.terms.origin
        event = await self._events.load(origin.event) if isinstance(origin, EventGame) else None
        if event is None or event.tournament.over or user_id in table.setup.people:
            return False
        return event.entrant(user_id) in event.tournament.draw

    async def open_tables(self, event: ClubEvent, entrant: int | None = None) -> dict[GameKey, Table]:
        """The games that are being played: all of them, or one entrant's."""
        awaited = event.tournament.awaited
        wanted = [key for key in awaited if entrant is None or entrant in awaited[key].entrants]
        return {
            key: table
            for key, game in (await self._events.dealt(event.id, wanted)).items()
            for table in await self._room.tables([game.id])
            if not table.result
        }

    async def amend(self, event_id: int, options: EventOptions, by: Player) -> ClubEvent:
        return await self._change(event_id, lambda it: changes.amended(it, options, by, self._room.now()))

    async def join(self, event_id: int, player: Player) -> ClubEvent:
        return await self._change(event_id, lambda it: changes.joined(it, player))

    async def leave(self, event_id: int, user_id: int) -> ClubEvent:
        return await self._change(event_id, lambda it: changes.left(it, user_id))

    async def add_guests(self, event_id: int, typed: str, by: Player) -> ClubEvent:
        return await self._change(event_id, lambda it: changes.with_guests(it, typed, by))

    async def stop_repeating(self, event_id: int, by: Player) -> None:
        await self._change(event_id, lambda it: changes.stopped_repeating(it, by))

    async def ask_for_board(self, event_id: int, key: GameKey, user_id: int) -> bool:
        """True if the opponent had asked too, so that the dealt game has now given way to a real board."""
        async with self._lock:
            event = await self.find(event_id)
            if key in event.real_tables:
                return True
            entrant = changes.contender(event, user_id)
            table = (await self.open_tables(event, entrant)).get(key)
            if table is None:
                raise Refused(ScoreRefusal.NO_DEALT_GAME)
            # Any later, and two friends could wipe out a rated game that one of them was losing.
            if len(table.record.game.table_view().deals) > 1:
                raise Refused(ScoreRefusal.TOO_LATE_TO_MOVE)
            if (key, event.tournament.awaited[key].opponent_of(entrant)) not in event.boards_asked:
                await self._save(real_boards.asked_for_board(event, key, entrant))
                return False
            await table.abandon(NoResult.REAL_BOARD)
            if table.record.no_result is not NoResult.REAL_BOARD:
                raise Refused(ScoreRefusal.NO_DEALT_GAME)
        await self._carry_on(event_id)
        return True

    async def enter_score(self, event_id: int, key: GameKey, outcome: Outcome, by: Scorer) -> ClubEvent:
        return await self._rescore(event_id, partial(real_boards.entered, key=key, outcome=outcome, by=by))

    async def confirm_score(self, event_id: int, key: GameKey, mark: int, by: Scorer) -> ClubEvent:
        return await self._rescore(event_id, partial(real_boards.confirmed, key=key, mark=mark, by=by))

    async def dispute_score(self, event_id: int, key: GameKey, mark: int, by: Scorer) -> ClubEvent:
        return await self._rescore(event_id, partial(real_boards.disputed, key=key, mark=mark, by=by))

    async def correct_score(self, event_id: int, key: GameKey, outcome: Outcome, by: Scorer) -> ClubEvent:
        return await self._rescore(event_id, partial(real_boards.corrected, key=key, outcome=outcome, by=by))

    async def settle_real_table(self, event_id: int, key: GameKey, loser: int | None, by: Scorer) -> None:
        await self._change(event_id, lambda it: real_boards.settled(it, key, loser, by))

    async def _rescore(self, event_id: int, change: Callable[..., ClubEvent]) -> ClubEvent:
        """A change that may redraw a bracket, and so is told which of its games have `begun`."""
        async with self._lock:
            event = await self.find(event_id)
            awaited = event.tournament.awaited if event.tournament.playoffs else {}
            changed = change(event, begun=await self._events.dealt(event_id, awaited))
            event = await self._save(real_boards.with_time_to_dispute(changed, event, self._room.now()))
        await self._carry_on(event_id)
        return event

    async def finish(self, event_id: int) -> None:
        """Cut short the last look at its scores."""
        async with self._lock:
            event = await self.find(event_id)
            if not all_played(event.tournament):
                raise Refused(EventRefusal.STILL_PLAYING)
            real_boards.check_time_to_dispute(event, self._room.now())
            await self._save(replace(event, tournament=advance(event.tournament, {})))

    async def leave_all(self, user_id: int) -> None:
        for event in await self._events.active():
            if event.entrant(user_id) is not None:
                with suppress(Refused):
                    await self.leave(event.id, user_id)

    async def start(self, event_id: int) -> None:
        await self._room.check_venue((await self.find(event_id)).venue)
        await self._change(event_id, lambda it: changes.started(it, self._room.new_secret, self._room.now()))

    async def remove(self, event_id: int, entrant: int, by: Player) -> None:
        """They lose any game that they are in, and cannot join again."""
        event = await self.find(event_id)
        if entrant == event.entrant(by.user_id):
            await self._resign_and_leave(event, entrant)
        else:
            await self._change(event_id, lambda it: changes.removed(it, entrant, by))

    async def _resign_and_leave(self, event: ClubEvent, entrant: int) -> None:
        """A removal would settle their games, and so save them a rated loss."""
        user_id = event.players[entrant].user_id
        assert user_id is not None
        tables = await self.open_tables(event, entrant)
        await self.leave(event.id, user_id)
        for table in tables.values():
            await table.concede(table.seat_of(user_id))

    async def hand_over(self, event_id: int, entrant: int | None, by: Player) -> None:
        await self._change(event_id, lambda it: changes.handed_over(it, entrant, by))

    async def settle(self, table: Table, loser: int | None, by: Player) -> None:
        """Against one seat, or with None against both. Settling against yourself is resigning."""
        async with self._lock:
            event = await self.event_of(table)
            table.check_open()
            if by.user_id in table.setup.people:
                if loser != table.seat_of(by.user_id):
                    raise Refused(EventRefusal.OWN_GAME)
                await table.concede(table.seat_of(by.user_id))
            elif loser is None and event.tournament.phase is TournamentPhase.PLAYOFFS:
                raise Refused(EventRefusal.NEEDS_A_WINNER)
            else:
                # First, so that no crash can leave the ruling without its cost.
                await self._events.save(changes.ruled_on(event, by))
                if loser is None:
                    await table.abandon(NoResult.SETTLED)
                else:
                    await table.concede(loser, NoResult.SETTLED)
            self._settlers.setdefault(event.id, {})[table.id] = by
        await self._carry_on(event.id)

    async def end(self, event_id: int, by: Player) -> None:
        """The results stand as they are. Games under way may be finished, but no longer count for it."""
        async with self._lock:
            stored = await self.find(event_id)
            real_boards.check_time_to_dispute(stored, self._room.now())
            # Its last game may have ended a moment ago.
            if not (event := await self._with_results(stored, finish=True)).tournament.over:
                event = changes.ended_by(await self._with_results(stored, go_on=False), by)
            await self._save(event)

    @asynccontextmanager
    async def paused(self, user_id: int) -> AsyncIterator[list[ClubEvent]]:
        """Give a player's events to be rewritten, with none changing meanwhile. Then carry them on."""
        async with self._lock:
            theirs = await self._events.naming(user_id)
            try:
                yield theirs
            finally:
                self._events.forget_decoded()
            # The deleted player may have settled a game, and their name must not be stored again.
            self._settlers.clear()
        for event in theirs:
            if not event.tournament.over:
                self._changed(event.id)
                self._carry_on_soon(event.id)

    async def _change(self, event_id: int, change: Callable[[ClubEvent], ClubEvent]) -> ClubEvent:
        async with self._lock:
            event = await self._save(change(await self.find(event_id)))
        await self._carry_on(event_id)
        return event

    async def _save(self, event: ClubEvent) -> ClubEvent:
        if event.tournament.over:
            now = self._room.now()
            following = changes.next_week(event, now)
            event = await self._events.conclude(event, now, following)
            if following and event.followed_by:
                self._look_again(event.followed_by, self._next_due(following))
        else:
            await self._events.save(event)
        self._changed(event.id)
        return event

    def _changed(self, event_id: int) -> None:
        for watcher in self.watchers:
            watcher(event_id)

    def _look_again(self, event_id: int, when: float) -> None:
        if when < math.inf:
            self._due[event_id] = when
            self._room.alarm.set_by(when)

    def _next_due(self, event: ClubEvent) -> float:
        tournament, times = event.tournament, [math.inf]
        if tournament.phase is TournamentPhase.SIGN_UP:
            times.append(changes.due_at(event))
        elif tournament.under_way and event.format is Format.LEAGUE:
            times.append(event.round_opens_at(self._rounds_due(event) + 1))
        if tournament.under_way and event.expires_at:
            times.append(event.expires_at)
        if len(tournament.awaited) > len(event.real_tables):
            # No result comes of a game that is damaged, or that nobody claims.
            times.append(self._room.now() + ALLOWANCES[event.pace].warning)
        return min(times)

    def _rounds_due(self, event: ClubEvent) -> int:
        return 1 + int((self._room.now() - event.starts_at) // (event.days * DAY))

    async def _see_to_due(self) -> None:
        for event_id, when in list(self._due.items()):
            if when <= self._room.now():
                del self._due[event_id]
                self._carry_on_soon(event_id)
            else:
                self._room.alarm.set_by(when)

    def _carry_on_soon(self, event_id: int) -> None:
        """On its own, so that one event's failure holds up no other."""
        self._room.tasks.spawn(self._carry_on(event_id), f"event {event_id}")

    async def _game_ended(self, _: Table, origin: EventGame) -> None:
        key = GameKey(origin.round, origin.table, origin.billing.game if origin.billing else 1)
        self._ended.setdefault(origin.event, set()).add(key)
        await self._carry_on(origin.event, only_ended=True)

    async def _carry_on(self, event_id: int, *, only_ended: bool = False) -> None:
        try:
            async with self._lock:
                if not only_ended:
                    await self._advance(event_id)
                # Games that end together are all seen to by whichever has the lock first.
                elif ended := self._ended.pop(event_id, None):
                    await self._advance(event_id, ended)
        except Exception as error:
            trace = not isinstance(error, StoreError)
            log.error("event %d: %s; trying again in %d s", event_id, error, RETRY_SECONDS, exc_info=trace)
            self._look_again(event_id, self._room.now() + RETRY_SECONDS)

    async def _advance(self, event_id: int, ended: Collection[GameKey] = ()) -> None:
        """Given games that have `ended`, it takes the other awaited games to be in play.

        Whatever could make that untrue, such as a failure, a removal or a restart, is followed by a look at
        every game. So is the passing of time.
        """
        stored = await self._events.load(event_id)
        if stored is None or stored.tournament.over:
            return
        skipped = set(stored.tournament.awaited).difference(ended) if ended else set()
        event = changes.on_time(stored, self._room.new_secret, self._room.now())
        if event.tournament.begun and not stored.tournament.begun:
            try:
                await self._room.check_venue(event.venue)
            except Refused:
                event = changes.called_off(stored, Announcement(AnnouncementKind.NOT_ALLOWED))
        await self._close_games(event, skipped)
        event = await self._with_results(event, skipped)
        if event != stored:
            event = await self._save(event)
        if not skipped:
            self._settlers.pop(event_id, None)
        awaited = event.tournament.awaited
        wanted = sorted(_on_screen(event) - skipped)
        dealt = await self._events.dealt(event.id, wanted)
        for key in wanted:
            if key not in dealt:
                await self._deal(event, key, awaited[key])
        due = self._next_due(event)
        if skipped:
            # A stream of results must not put off the next look at every game.
            due = min(due, self._due.get(event.id, math.inf))
        self._look_again(event.id, due)

    async def _deal(self, event: ClubEvent, key: GameKey, fixture: Fixture) -> None:
        origin = EventGame(event.id, key.round, key.table, _billing(event, key))
        players = tuple(event.players[entrant] for entrant in fixture.entrants)
        thread = event.threads[key.table - 1] if key.table <= len(event.threads) else None
        setup = Setup(
            Terms(pace=event.pace, origin=origin),
            players,
            thread or event.venue,
            event.tournament.dealer(fixture),
        )
        note = partial(self._events.note_game, event.id, key)
        await self._room.start(setup, note, style=TableStyle.FULL if thread else TableStyle.THREAD)

    async def _close_games(self, event: ClubEvent, skipped: Set[GameKey]) -> None:
        """End any game of a player who has been removed, and any that is long out of time."""
        tournament, awaited = event.tournament, event.tournament.awaited
        for key, game in (await self._events.dealt(event.id, _on_screen(event) - skipped)).items():
            statuses = [tournament.statuses[entrant] for entrant in awaited[key].entrants]
            if game.in_play and Status.REMOVED not in statuses:
                continue
            for table in await self._room.tables([game.id]):
                if Status.REMOVED in statuses:
                    await table.concede(statuses.index(Status.REMOVED), NoResult.SETTLED)
                else:
                    await self._claim_if_unclaimed(table)

    async def _claim_if_unclaimed(self, table: Table) -> None:
        """A player may wait for a late opponent, but only for as long again as a move is allowed."""
        clock, waiting = table.record.clock, table.record.game.state.waiting
        patience = ALLOWANCES[table.setup.terms.pace].move
        if clock.stage is not Stage.OVERDUE or self._room.stopwatch.read() < clock.deadline + patience:
            return
        if len(waiting) > 1:
            await table.abandon(NoResult.NOBODY_THREW)
        else:
            with suppress(Refused):
                await table.claim(1 - waiting[0])

    async def _with_results(
        self,
        event: ClubEvent,
        skipped: Set[GameKey] = frozenset(),
        *,
        go_on: bool = True,
        finish: bool = False,
    ) -> ClubEvent:
        """With its finished games recorded, and whatever they give cause to announce."""
        before, now = event.tournament, self._room.now()
        dealt = await self._events.dealt(event.id, _on_screen(event) - skipped)
        results: dict[GameKey, Outcome] = {}
        for key, game in dealt.items():
            if not game.in_play and (outcome := await self._outcome(game.id)):
                results[key] = outcome
        if moved := [key for key, outcome in results.items() if outcome.finish is Finish.REAL_BOARD]:
            event = replace(event, boards_agreed=(*event.boards_agreed, *moved), expires_at=0)
        in_play = (skipped - event.real_tables.keys()) | (dealt.keys() - results.keys())
        results = {key: outcome for key, outcome in results.items() if key not in moved}
        if go_on:
            due = self._rounds_due(event) if event.format is Format.LEAGUE else 1
            in_play |= real_boards.in_play(event)
            finish = finish or real_boards.may_finish(event, now)
            after = advance(before, results, dealt=in_play, rounds_due=due, may_finish=finish)
        else:
            after = record(before, results)
        settled = [
            Announcement(
                AnnouncementKind.SETTLED, by=self._settlers.get(event.id, {}).get(dealt[key].id), game=key
            )
            for key, outcome in results.items()
            # A removal has been announced already.
            if outcome.finish is Finish.SETTLED and not _has_removed(event, before.awaited[key].entrants)
        ]
        event = changes.noted(replace(event, tournament=after), *settled, *_news(before, after))
        return real_boards.followed_up(event, before, now) if go_on else event

    async def _outcome(self, game_id: int) -> Outcome | None:
        for table in await self._room.tables([game_id]):
            if (result := table.result) is None:
                return None
            finish = _FINISHES.get(table.record.no_result or result.how, Finish.VOID)
            return Outcome.of(result, finish, reopened=table.record.unrated is Unrated.REOPENED)
        # The game is damaged, and could not be loaded.
        return Outcome(Finish.VOID)


def _on_screen(event: ClubEvent) -> set[GameKey]:
    """The awaited games that are the bot's to deal."""
    return event.tournament.awaited.keys() - event.real_tables.keys()


def _has_removed(event: ClubEvent, entrants: Collection[int]) -> bool:
    return any(event.tournament.statuses[entrant] is Status.REMOVED for entrant in entrants)


def _news(before: Tournament, after: Tournament) -> Iterator[Announcement]:
    if dropped := tuple(entrant for entrant in before.playing if not after.is_in(entrant)):
        yield Announcement(AnnouncementKind.DROPPED, dropped)
    if after.seeds and not before.seeds:
        yield Announcement(AnnouncementKind.QUALIFIED, after.seeds)


def _billing(event: ClubEvent, key: GameKey) -> Billing | None:
    tournament = event.tournament
    if tournament.phase is TournamentPhase.PLAYOFFS:
        return Billing(event.format, 2 * len(tournament.playoffs[-1]), key.game, tournament.best_of)
    return None if event.format is Format.NIGHT else Billing(event.format)
