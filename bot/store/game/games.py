"""Stored games: their records, clocks, queued cards and results."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache, partial
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.errors import UnreadableGame
from bot.model.counts import Unrated
from bot.model.game import NoResult
from bot.model.offer import LobbyRefusal
from bot.model.pace import UNTIMED_LAPSE, Pace, PaceChange, Stage
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.server import TablePlace, TableStyle
from bot.model.setup import Setup, Terms
from bot.model.stats import Rivalry
from bot.model.venue import ChannelLoss, Reach, Venue
from bot.store.club.boards import add_solos
from bot.store.club.books import book_game
from bot.store.club.rivalries import rivalry_after
from bot.store.database import BaseStore, Database, Row, Transaction, open_read_only
from bot.store.game.events import dump_events, load_events, replay
from bot.store.server import note_server
from engine.cards import parse_cards, write_cards
from engine.computer import Level
from engine.game import Game
from engine.queueing import CardQueue, has_play_ahead

# Statements to be committed with a new game, given its id.
Alongside = Callable[[Transaction, int], Awaitable[None]]

_TERMS = TypeAdapter(Terms)
_SEATS = TypeAdapter(frozenset[int])
_PACE_CHANGE = TypeAdapter(PaceChange)
_LOSS = TypeAdapter(ChannelLoss)
# How a seat is reached, or last was: its bookmark says so, for as long as it has one.
_ROUTE = (
    "coalesce((SELECT json_extract(bookmark, '$.route') FROM bookmarks WHERE game_id = seats.game_id"
    " AND bookmarks.name = 'seat ' || seat AND json_valid(bookmark)), route)"
)
_DELETED_SEATS = "SELECT seat FROM seats WHERE game_id = ? AND user_id IS NULL AND level IS NULL"

_B = TypeVar("_B")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True, slots=True)
class Clock:
    """Stopwatch readings. `due_at` is when the game next needs looking at, if ever."""

    moved_at: float
    deadline: float
    stage: Stage
    due_at: float | None


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: int
    setup: Setup
    game: Game
    clock: Clock
    channel_loss: ChannelLoss | None = None
    no_result: NoResult | None = None
    hinted: bool = False
    place: TablePlace = field(default_factory=TablePlace)
    unalerted: frozenset[int] = frozenset()
    # By seat. A live game has none.
    queues: Mapping[int, CardQueue] = field(default_factory=dict)
    unrated: Unrated | None = None
    rivalry: Rivalry | None = None
    # Never stored with the game, so that their name has only one place to be deleted from.
    rival: Player | None = None
    pace_change: PaceChange = field(default_factory=PaceChange)


class GameStore(BaseStore):
    async def create(
        self,
        setup: Setup,
        game: Game,
        clock: Clock,
        now: float,
        alongside: Alongside | None = None,
        style: TableStyle = TableStyle.FULL,
        unrated: Unrated | None = None,
    ) -> GameRecord:
        async with self._database.transaction() as transaction:
            await check_nobody_deleted(transaction, setup.follows)
            await note_server(transaction, setup.venue.guild_id)
            game_id = await transaction.insert(
                "games",
                {
                    **venue_columns(setup.venue),
                    **asdict(clock),
                    "opening_id": setup.opening_id,
                    "follows": setup.follows,
                    "terms": _TERMS.dump_json(setup.terms).decode(),
                    "secret": game.secret,
                    "style": style,
                    "unrated": unrated,
                    "started_at": now,
                    "events": dump_events(game.events),
                },
            )
            await transaction.run_many(
                "INSERT INTO seats (game_id, seat, user_id, name, level, kind, against_computer)"
                " VALUES (:game_id, :seat, :user_id, :name, :level, :kind, :against_computer)",
                [
                    {
                        **asdict(player),
                        "game_id": game_id,
                        "seat": seat,
                        "kind": setup.terms.kind,
                        "against_computer": _faces_only_computers(setup, seat),
                    }
                    for seat, player in enumerate(setup.players)
                ],
            )
            if alongside:
                await alongside(transaction, game_id)
            rival = await _rival(transaction, game_id, setup)
        return GameRecord(game_id, setup, game, clock, place=TablePlace(style), unrated=unrated, rival=rival)

    async def save(self, record: GameRecord, now: float) -> GameRecord:
        """Write the game as it now stands. Its queues and any result are part of the same commit."""
        columns = {
            **{name: getattr(record.clock, name) for name in Clock.__slots__},
            "events": dump_events(record.game.events),
            "channel_loss": record.channel_loss and _LOSS.dump_json(record.channel_loss).decode(),
            "no_result": record.no_result,
            "hinted": record.hinted,
            "style": record.place.style,
            "unalerted": _SEATS.dump_json(record.unalerted).decode(),
            "thread_id": record.place.thread_id,
            "pace_change": _PACE_CHANGE.dump_json(record.pace_change, exclude_defaults=True).decode(),
            "terms": _TERMS.dump_json(record.setup.terms).decode(),
        }
        sql = (
            f"UPDATE games SET {', '.join(f'{name} = :{name}' for name in columns)}, published = 0,"
            " ended_at = CASE WHEN :over THEN coalesce(ended_at, :now) END WHERE id = :id"
        )
        values = columns | {"id": record.id, "over": record.game.result is not None, "now": now}
        if record.game.result is None and not _has_queues(record):
            await self._database.run(sql, values)
            return record
        async with self._database.transaction() as transaction:
            await transaction.run(sql, values)
            if _has_queues(record):
                await write_queues(transaction, record.id, record.queues)
            if record.game.result is None:
                return record
            await _write_outcomes(transaction, record)
            booking = await book_game(transaction, record.id, record.setup, record.game)
        return replace(record, unrated=booking.unrated, rivalry=booking.rivalry) if booking else record

    async def book_earlier_games(self) -> None:
        """Enter the games that ended before there were record books, oldest first, as ratings need."""
        unbooked = "SELECT id FROM games WHERE booked = 0 AND ended_at IS NOT NULL ORDER BY ended_at, id"
        for game_id in await self._database.ids(unbooked):
            with suppress(UnreadableGame):
                if record := await self.load(game_id):
                    async with self._database.transaction() as transaction:
                        await book_game(transaction, game_id, record.setup, record.game)
        async with self._database.transaction() as transaction:
            await add_solos(transaction)

    async def load(self, game_id: int) -> GameRecord | None:
        """Raises `UnreadableGame` if it is damaged, having set it aside."""
        # Asked first, since a game's seats are committed with it.
        if not await self._database.ids("SELECT id FROM games WHERE id = ?", game_id):
            return None
        if (record := await read_game(self._database, game_id)) is None:
            raise UnreadableGame(f"game {game_id} is unreadable")
        return replace(
            record,
            queues=await load_queues(self._database, game_id, record.game) if _has_queues(record) else {},
            rivalry=await rivalry_after(self._database, game_id, record.setup.players),
            rival=await _rival(self._database, game_id, record.setup),
        )

    async def has_deleted_player(self, game_id: int) -> bool:
        return bool(await self._database.run(_DELETED_SEATS, [game_id]))

    async def mark_published(self, game_id: int, *, concluded: bool) -> None:
        async with self._database.transaction() as transaction:
            await transaction.run("UPDATE games SET published = 1 WHERE id = ?", [game_id])
            if concluded:
                await transaction.run(f"UPDATE seats SET route = {_ROUTE} WHERE game_id = ?", [game_id])
                await transaction.run("DELETE FROM bookmarks WHERE game_id = ?", [game_id])
                await transaction.run("DELETE FROM queues WHERE game_id = ?", [game_id])

    async def clear_due(self, game_id: int) -> None:
        await self._database.run("UPDATE games SET due_at = NULL WHERE id = ?", [game_id])

    async def unpublished(self) -> list[int]:
        """Results first, since a game may follow one, and then those whose clocks are nearest their end."""
        return await self._database.ids(
            "SELECT id FROM games WHERE published = 0 ORDER BY ended_at IS NULL, due_at, id"
        )

    async def due(self, reading: float) -> list[int]:
        return await self._database.ids("SELECT id FROM games WHERE due_at <= ? ORDER BY due_at", reading)

    async def next_due(self, after: float) -> float | None:
        return await self._database.next_due("games", after)

    async def open_for(self, user_id: int) -> list[int]:
        return await self._database.rows(
            "seats", "user_id = ? AND outcome = 'open'", [user_id], itemgetter("game_id")
        )

    async def open_in_channel(self, channel_id: int, style: TableStyle | None = None) -> list[int]:
        """Those started there, in any style unless one is named, and any whose own thread it is."""
        return await self._database.ids(
            "SELECT id FROM games WHERE channel_id = ?1 AND ended_at IS NULL AND style = coalesce(?2, style)"
            " UNION SELECT id FROM games WHERE thread_id = ?1 AND ended_at IS NULL",
            channel_id,
            style,
        )

    async def open_in_server(self, guild_id: int) -> list[int]:
        return await self._database.ids(
            "SELECT id FROM games INDEXED BY games_open_by_server WHERE guild_id = ? AND ended_at IS NULL",
            guild_id,
        )

    async def following(self, game_id: int) -> int | None:
        return next(iter(await self._database.ids("SELECT id FROM games WHERE follows = ?", game_id)), None)

    async def unplayed(self, user_id: int) -> list[int]:
        """A player's games that nobody came to, and that nothing has followed."""
        return await self._database.ids(
            "SELECT id FROM games WHERE id IN (SELECT game_id FROM seats WHERE user_id = ?"
            " AND outcome = 'void') AND no_result = ?"
            " AND NOT EXISTS (SELECT 1 FROM games AS next WHERE next.follows = games.id)",
            user_id,
            NoResult.NOBODY_THREW,
        )

    async def last_route(self, game_id: int, user_id: int) -> str | None:
        """The `Route` by which a player's hand last went, if that is known."""
        sql = f"SELECT {_ROUTE} FROM seats WHERE game_id = ? AND user_id = ?"
        return next((row[0] for row in await self._database.run(sql, [game_id, user_id])), None)

    async def was_sent_a_dm(self, game_id: int, seat: int) -> bool:
        """Known only while the game is open, from the seat's bookmark."""
        sql = (
            "SELECT 1 FROM bookmarks WHERE game_id = ? AND name = 'seat ' || ?"
            " AND iif(json_valid(bookmark), json_array_length(bookmark, '$.dms'), 0)"
        )
        return bool(await self._database.run(sql, [game_id, seat]))

    async def latest_finished(self, user_id: int) -> list[int]:
        """The last to end is first."""
        return await self._database.ids(
            "SELECT id FROM games WHERE id IN (SELECT game_id FROM seats WHERE user_id = ?"
            " AND outcome IN ('won', 'lost') ORDER BY game_id DESC LIMIT 50) ORDER BY ended_at DESC, id DESC",
            user_id,
        )

    async def with_results(self) -> list[int]:
        return await self._database.ids(
            "SELECT id FROM games WHERE id IN (SELECT game_id FROM seats WHERE outcome = 'lost') ORDER BY id"
        )

    async def ahead_of(self, reading: float) -> list[int]:
        """Open games whose clocks have times that a stopwatch at this reading cannot have given."""
        return await self._database.ids(
            "SELECT id FROM games INDEXED BY games_open_by_server WHERE ended_at IS NULL"
            " AND (moved_at > ?1 OR max(deadline, due_at) > ?1 + ?2)",
            reading,
            UNTIMED_LAPSE,
        )


async def read_game(source: Database | Transaction, game_id: int) -> GameRecord | None:
    """Without its queues or its rivalry. None if it is damaged, having been set aside."""
    players = await source.rows("seats", "game_id = ? ORDER BY seat", [game_id], _player)
    return next(iter(await source.rows("games", "id = ?", [game_id], partial(_record, players))), None)


async def check_nobody_deleted(transaction: Transaction, follows: int | None) -> None:
    """What follows a game takes its players from memory, where a deletion may not have reached."""
    if follows and await transaction.run(_DELETED_SEATS, [follows]):
        raise Refused(LobbyRefusal.NO_REMATCH)


async def _rival(source: Database | Transaction, game_id: int, setup: Setup) -> Player | None:
    if (duel_id := setup.policy.duel) is None:
        return None
    found = await source.rows(
        "duellists",
        "duel_id = ?1 AND side = (SELECT host_game IS ?2 FROM duels WHERE id = ?1)",
        [duel_id, game_id],
        lambda row: Player(row["name"], row["user_id"]),
    )
    return next(iter(found), None)


def _has_queues(record: GameRecord) -> bool:
    return record.setup.terms.pace is not Pace.LIVE


def _faces_only_computers(setup: Setup, seat: int) -> bool:
    side_of = setup.terms.rules.side_of
    return all(player.level for other, player in enumerate(setup.players) if side_of(other) != side_of(seat))


async def _write_outcomes(transaction: Transaction, record: GameRecord) -> None:
    result, rules = record.game.result, record.game.rules
    assert result is not None
    # A kind of its own keeps a hinted game out of every record.
    kind = record.setup.terms.kind + ("+hints" if record.hinted else "")
    rows = []
    for seat in range(rules.seats):
        side = rules.side_of(seat)
        outcome = "won" if side == result.winner else "lost" if side in result.losers else "void"
        skunks = result.skunked if outcome == "won" else (result.skunked[side],)
        rows.append((kind, outcome, skunks.count(1), skunks.count(2), record.id, seat))
    await transaction.run_many(
        "UPDATE seats SET kind = ?, outcome = ?, skunks = ?, double_skunks = ?"
        " WHERE game_id = ? AND seat = ?",
        rows,
    )


def venue_columns(venue: Venue) -> dict[str, object]:
    columns = asdict(venue)
    columns["venue"] = columns.pop("name")
    return columns


def venue_of(row: Row) -> Venue:
    return Venue(
        row["venue"],
        row["channel_id"],
        row["guild_id"],
        Reach(row["reach"]),
        row["outside_guild_id"],
        row["parent_id"],
    )


def _player(seat: Row) -> Player:
    return Player(seat["name"], seat["user_id"], Level(seat["level"]) if seat["level"] else None)


def _record(players: list[Player], row: Row) -> GameRecord:
    terms = _TERMS.validate_json(row["terms"])
    game = replay(terms.rules, load_events(row["events"]), row["secret"])
    if len(players) != terms.rules.seats or (row["ended_at"] is not None and game.result is None):
        raise ValueError("a seat or the result is missing")
    venue = venue_of(row)
    started = game.state.started
    dealer = None if started.cuts else started.dealer
    setup = Setup(terms, tuple(players), venue, dealer, row["follows"], row["opening_id"])
    clock = Clock(row["moved_at"], row["deadline"], Stage(row["stage"]), row["due_at"])
    loss = _LOSS.validate_json(row["channel_loss"]) if row["channel_loss"] else None
    no_result = NoResult(row["no_result"]) if row["no_result"] else None
    style = TableStyle(row["style"])
    # A stray thread id under another style could never be given up.
    place = TablePlace(style, row["thread_id"] if style is TableStyle.THREAD else None)
    return GameRecord(
        row["id"],
        setup,
        game,
        clock,
        loss,
        no_result,
        bool(row["hinted"]),
        place,
        _SEATS.validate_json(row["unalerted"]),
        unrated=Unrated(row["unrated"]) if row["unrated"] else None,
        pace_change=_pace_change(row, len(players)),
    )


def _pace_change(row: Row, seats: int) -> PaceChange:
    change = _PACE_CHANGE.validate_json(row["pace_change"])
    if not change.willing | {change.late, change.refusal and change.refusal[0]} <= {None, *range(seats)}:
        raise ValueError("its change of pace names no seat")
    return change


async def load_queues(database: Database, game_id: int, game: Game) -> dict[int, CardQueue]:
    return dict(await database.rows("queues", "game_id = ?", [game_id], partial(_queue, game)))


async def write_queues(transaction: Transaction, game_id: int, queues: Mapping[int, CardQueue]) -> None:
    await transaction.run("DELETE FROM queues WHERE game_id = ?", [game_id])
    await transaction.run_many(
        # From `seats`, so that a player who has been deleted is not brought back.
        "INSERT INTO queues (game_id, seat, user_id, card, laid) SELECT game_id, seat, user_id, ?, ?"
        " FROM seats WHERE game_id = ? AND seat = ? AND user_id IS NOT NULL",
        [
            (queue.card and str(queue.card), write_cards(queue.laid), game_id, seat)
            for seat, queue in queues.items()
        ],
    )


def _queue(game: Game, row: Row) -> tuple[int, CardQueue]:
    seat = range(game.rules.seats).index(row["seat"])
    view, (card,) = game.seat_view(seat), parse_cards(row["card"]) if row["card"] else (None,)
    if card and not (card in view.hand and has_play_ahead(view)):
        raise ValueError("the seat has no such card to lay")
    return seat, CardQueue(card, parse_cards(row["laid"]))


async def finished_games(path: Path) -> AsyncGenerator[GameRecord | UnreadableGame, None]:
    """Every game that has a result. A damaged one comes as its error, so that it stops no other."""
    async with open_read_only(path) as database:
        games = GameStore(database)
        for game_id in await games.with_results():
            try:
                if record := await games.load(game_id):
                    yield record
            except UnreadableGame as error:
                yield error


class BookmarkStore(BaseStore):
    """Which of a game's messages have been sent, so that a restart carries on from there."""

    async def load(self, game_id: int, name: str, kind: type[_B]) -> _B | None:
        return await self._database.row(
            "bookmarks",
            "game_id = ? AND name = ?",
            [game_id, name],
            lambda row: _adapter(kind).validate_json(row["bookmark"]),
        )

    async def save(self, game_id: int, name: str, bookmark: object) -> None:
        await self._database.run(
            # It does nothing if the game has just been erased with its server, or the seat's player deleted.
            "INSERT OR REPLACE INTO bookmarks SELECT id, :name, :bookmark FROM games WHERE id = :id"
            " AND (:name NOT LIKE 'seat %' OR :name IN"
            " (SELECT 'seat ' || seat FROM seats WHERE game_id = :id AND user_id IS NOT NULL))",
            {"id": game_id, "name": name, "bookmark": _adapter(type(bookmark)).dump_json(bookmark).decode()},
        )
