"""Each pair's lifetime score: their games here, their games on a real board, and any tally from paper."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from functools import partial
from itertools import product
from operator import itemgetter
from typing import Any

from bot.model.history import BoardGame, HistoryEntry, PaperTally
from bot.model.player import Player
from bot.model.stats import HistoryPage, Meeting, Offline, Rivalry
from bot.store.database import BaseStore, Database, Row, Transaction

HISTORY_PAGE = 8

_FIGURES = [each.name for each in fields(Rivalry)]
_PAIR = "one_id = min(?1, ?2) AND other_id = max(?1, ?2)"
_SHARED_GAMES = (
    "SELECT game_id FROM seats AS one JOIN seats AS other USING (game_id)"
    " WHERE one.user_id = ?1 AND +other.user_id = ?2"
)
_SHARED_DUELS = (
    "SELECT duel_id FROM duellists AS one JOIN duellists AS other USING (duel_id)"
    " WHERE one.user_id = ?1 AND +other.user_id = ?2"
)
_ON_A_BOARD = "game_id IS NULL AND id IN (SELECT meeting_id FROM board_games)"
# The tables that name both of a pair, as `one_id` and `other_id`.
PAIR_TABLES = ("meetings", "board_games", "paper_tallies")
# Games are large rows, so only a pair's latest are searched for a channel.
_SEARCHED = 200


class RivalryStore(BaseStore):
    """A pair's score is stored as it stood after every game. Their tally is added as that is read."""

    async def between(self, user_id: int, rival_id: int) -> Rivalry:
        return await _lifetime(self._database, user_id, rival_id)

    async def offline(self, user_id: int, rival_id: int) -> Offline:
        pair = [user_id, rival_id]
        ((board_games,),) = await self._database.read(
            f"SELECT count(*) FROM meetings WHERE {_PAIR} AND {_ON_A_BOARD}", pair
        )
        match await self._database.row("paper_tallies", _PAIR, pair, partial(_paper_tally, user_id)):
            case (tally, int(withdrawn_by)):
                return Offline(board_games, withdrawn=(tally, withdrawn_by))
            case (tally, None):
                return Offline(board_games, tally)
        return Offline(board_games)

    async def history(self, user_id: int, rival_id: int, number: int) -> HistoryPage:
        """Pages are numbered from 0, and one past the end gives the last."""
        pair, listed = [user_id, rival_id], f"{_PAIR} AND (game_id IS NOT NULL OR {_ON_A_BOARD})"
        ((count,),) = await self._database.read(f"SELECT count(*) FROM meetings WHERE {listed}", pair)
        pages = max(count - 1, 0) // HISTORY_PAGE + 1
        number = min(number, pages - 1)
        on_page = f"{listed} ORDER BY id DESC LIMIT {HISTORY_PAGE} OFFSET {number * HISTORY_PAGE}"
        tally, meetings = await _tally(self._database, user_id, rival_id), []
        for row in await self._database.rows("meetings", on_page, pair, lambda row: row, slow=True):
            if game := await self._game_of(row, user_id):
                meetings.append(Meeting(row["id"], *game, _rivalry(user_id, row).plus(tally)))
        return HistoryPage(number, pages, tuple(meetings), tally if number == pages - 1 else None)

    async def _game_of(self, meeting: Row, user_id: int) -> tuple[int | BoardGame, float] | None:
        """With when it ended."""
        if (game_id := meeting["game_id"]) is None:
            decode = partial(_board_game, user_id)
            return await self._database.row("board_games", "meeting_id = ?", [meeting["id"]], decode)
        ended = await self._database.read("SELECT ended_at FROM games WHERE id = ? AND ended_at", [game_id])
        return (game_id, ended[0][0]) if ended else None

    async def rivals(self, user_id: int, most: int) -> list[Player]:
        """Those with whom a game is stored, latest first, each as they were called in it."""
        # With one max() in it, SQLite takes the bare column from the row that has the maximum.
        latest = await self._database.read(
            "SELECT iif(one_id = ?1, other_id, one_id) AS rival_id, game_id, max(id) AS latest FROM meetings"
            " WHERE (one_id = ?1 OR other_id = ?1) AND game_id IS NOT NULL"
            " GROUP BY rival_id ORDER BY latest DESC LIMIT ?2",
            [user_id, most],
        )
        found = [await self._seated(rival_id, game_id) for rival_id, game_id, _ in latest]
        return list(filter(None, found))

    async def rival(self, user_id: int, rival_id: int) -> Player | None:
        """As they were called in the latest game that the two shared, if one is stored."""
        shared = await self._database.read(
            f"{_SHARED_GAMES} ORDER BY game_id DESC LIMIT 1", [user_id, rival_id]
        )
        return await self._seated(rival_id, shared[0][0]) if shared else None

    async def _seated(self, user_id: int, game_id: int) -> Player | None:
        return await self._database.row(
            "seats",
            "game_id = ? AND user_id = ?",
            [game_id, user_id],
            lambda row: Player(row["name"], user_id),
        )

    async def enter(
        self, offer_id: int, user_id: int, rival_id: int, entry: HistoryEntry, now: float
    ) -> Rivalry:
        """Store what both have agreed to, and use up its offer. All figures are from the user's side."""
        ids = {"one_id": min(user_id, rival_id), "other_id": max(user_id, rival_id)}
        stored = entry if user_id < rival_id else entry.turned()
        async with self._database.transaction() as transaction:
            await transaction.run("DELETE FROM invitations WHERE id = ?", [offer_id])
            if isinstance(stored, PaperTally):
                await transaction.put("paper_tallies", ids | asdict(stored), "REPLACE")
            else:
                await enter_board_game(transaction, ids["one_id"], ids["other_id"], stored, now)
            return await _lifetime(transaction, user_id, rival_id)

    async def board_game(self, user_id: int, rival_id: int, meeting_id: int) -> BoardGame | None:
        return await _board_game_at(self._database, user_id, rival_id, meeting_id)

    async def take_back(
        self, offer_id: int, user_id: int, rival_id: int, meeting_id: int, game: BoardGame
    ) -> Rivalry:
        """Take a real-board game off their score, if it is still there, and use up the offer."""
        async with self._database.transaction() as transaction:
            await transaction.run("DELETE FROM invitations WHERE id = ?", [offer_id])
            if await _board_game_at(transaction, user_id, rival_id, meeting_id) == game:
                stored = game if user_id < rival_id else game.turned()
                await _unbook(transaction, min(user_id, rival_id), max(user_id, rival_id), meeting_id, stored)
                await transaction.run("DELETE FROM board_games WHERE meeting_id = ?", [meeting_id])
            return await _lifetime(transaction, user_id, rival_id)

    async def withdraw_tally(self, user_id: int, rival_id: int) -> bool:
        """False if they have none."""
        return await self._database.changes(
            f"UPDATE paper_tallies SET withdrawn_by = ?1 WHERE {_PAIR} AND withdrawn_by IS NULL",
            [user_id, rival_id],
        )

    async def have_met(self, user_id: int, other_id: int) -> bool:
        """At any table or in a duel, finished or not, even one that has since been erased; or on paper."""
        scored = (f"SELECT 1 FROM {table} WHERE {_PAIR}" for table in ("meetings", "paper_tallies"))
        sql = f"{' UNION ALL '.join((*scored, _SHARED_GAMES, _SHARED_DUELS))} LIMIT 1"
        return bool(await self._database.read(sql, [user_id, other_id]))

    async def have_met_in(self, user_id: int, other_id: int, guild_id: int | None, channel_id: int) -> bool:
        """To a result anywhere in the server, or with no server, lately in that very channel."""
        if guild_id:
            sql = (
                "SELECT 1 FROM results AS one JOIN results AS other USING (kind, ended_at, game_id)"
                " WHERE one.user_id = ?1 AND other.user_id = ?2 AND one.guild_id = ?3 LIMIT 1"
            )
        else:
            latest = f"{_SHARED_GAMES} ORDER BY game_id DESC LIMIT {_SEARCHED}"
            sql = f"SELECT 1 FROM games WHERE id IN ({latest}) AND channel_id = ?3 LIMIT 1"
        return bool(await self._database.read(sql, [user_id, other_id, guild_id or channel_id]))


async def book_meeting(transaction: Transaction, game_id: int, row_id: int | None = None) -> Rivalry:
    """Gives how the two now stand, from the first seat's side. `row_id` is a lost row's, to mend."""
    first, second = await transaction.run(
        "SELECT user_id, outcome = 'won' AS won, skunks + double_skunks > 0 AS skunk FROM seats"
        " WHERE game_id = ? ORDER BY seat",
        [game_id],
    )
    user_ids = first["user_id"], second["user_id"]
    won, skunk = bool(first["won"]), bool(first["skunk"])
    await _book(transaction, *user_ids, won=won, skunk=skunk, game_id=game_id, row_id=row_id)
    return await _lifetime(transaction, *user_ids)


async def enter_board_game(
    transaction: Transaction, user_id: int, rival_id: int, game: BoardGame, now: float
) -> None:
    """One that both have confirmed, from the user's side."""
    one_id, other_id = sorted((user_id, rival_id))
    stored = game if user_id == one_id else game.turned()
    row = {
        "meeting_id": await _book_board_game(transaction, one_id, other_id, stored),
        "one_id": one_id,
        "other_id": other_id,
        "one_score": stored.mine,
        "other_score": stored.theirs,
        "entered_at": now,
    }
    await transaction.put("board_games", row, "REPLACE")


async def _book_board_game(
    transaction: Transaction, user_id: int, rival_id: int, game: BoardGame, row_id: int | None = None
) -> int:
    won, skunk = game.result.winner == 0, any(game.result.skunked)
    return await _book(transaction, user_id, rival_id, won=won, skunk=skunk, game_id=None, row_id=row_id)


async def _book(
    transaction: Transaction,
    user_id: int,
    rival_id: int,
    *,
    won: bool,
    skunk: bool,
    game_id: int | None,
    row_id: int | None,
) -> int:
    """Gives the id of the meeting."""
    rivalry = (await _latest(transaction, user_id, rival_id, before=row_id)).after(won=won, skunk=skunk)
    values = {
        **asdict(rivalry if user_id < rival_id else rivalry.turned()),
        "id": row_id,
        "one_id": min(user_id, rival_id),
        "other_id": max(user_id, rival_id),
        "game_id": game_id,
    }
    return await transaction.put("meetings", values)


async def _unbook(
    transaction: Transaction, one_id: int, other_id: int, meeting_id: int, game: BoardGame
) -> None:
    """Make each later row read as if this game had not been played.

    Erased games have left only their totals, in the next row. There, the streaks cannot be worked out again.
    """
    won, skunk = game.result.winner == 0, any(game.result.skunked)
    rows = await transaction.rows(
        "meetings",
        f"{_PAIR} AND id >= ?3 ORDER BY id",
        [one_id, other_id, meeting_id],
        lambda row: (row["id"], _rivalry(one_id, row)),
    )
    before = amended = await _latest(transaction, one_id, other_id, before=meeting_id)
    for row_id, stored in rows:
        added = _game_between(before, stored)
        before = stored
        if row_id == meeting_id and added:
            await transaction.run("DELETE FROM meetings WHERE id = ?", [row_id])
            continue
        if added:
            amended = amended.after(**added)
        elif row_id == meeting_id:
            shortened = stored.streak - (1 if won else -1)
            amended = replace(stored, streak=shortened).without(won=won, skunk=skunk)
        else:
            amended = stored.without(won=won, skunk=skunk)
        await transaction.run(
            f"UPDATE meetings SET {', '.join(f'{name} = :{name}' for name in _FIGURES)} WHERE id = :id",
            asdict(amended) | {"id": row_id},
        )


def _game_between(before: Rivalry, after: Rivalry) -> dict[str, bool] | None:
    """The one game that leads from one score to the other, if one does."""
    games = ({"won": won, "skunk": skunk} for won, skunk in product((True, False), repeat=2))
    return next((game for game in games if before.after(**game) == after), None)


async def mend_meetings(transaction: Transaction, lost: Sequence[Row]) -> None:
    """A lost row is known by its game, or if that is the damaged part, by its two players."""
    for row in sorted(lost, key=itemgetter("id")):
        if boards := await transaction.rows("board_games", "meeting_id = ?", [row["id"]], dict):
            one_id, other_id, *scores = itemgetter("one_id", "other_id", "one_score", "other_score")(
                boards[0]
            )
            await _book_board_game(transaction, one_id, other_id, BoardGame(*scores), row["id"])
            continue
        games = await transaction.run(
            "SELECT game_id FROM seats GROUP BY game_id"
            " HAVING count(*) = 2 AND count(user_id) = 2 AND sum(outcome = 'won') = 1"
            " AND (game_id = :game_id OR (min(user_id) = :one_id AND max(user_id) = :other_id))"
            " AND NOT EXISTS (SELECT 1 FROM meetings WHERE meetings.game_id = seats.game_id)"
            " AND (SELECT booked FROM games WHERE id = game_id) ORDER BY game_id IS NOT :game_id, game_id",
            dict(row),
        )
        if games:
            await book_meeting(transaction, games[0][0], row["id"])


async def rivalry_after(database: Database, game_id: int, players: Sequence[Player]) -> Rivalry | None:
    user_id, rival_id, *_ = (player.user_id for player in players)
    rivalry = await database.row("meetings", "game_id = ?", [game_id], partial(_rivalry, user_id))
    return (
        rivalry.plus(await _tally(database, user_id, rival_id))
        if rivalry and user_id and rival_id
        else rivalry
    )


async def forget_meetings(transaction: Transaction, games: str) -> None:
    """Of the games that this SQL selects, leaving each pair only the row that holds their totals."""
    await transaction.run(
        f"DELETE FROM meetings WHERE game_id IN ({games}) AND EXISTS (SELECT 1 FROM meetings AS later"
        " WHERE (one_id, other_id) = (meetings.one_id, meetings.other_id) AND later.id > meetings.id)"
    )


async def export_rivalries(database: Database, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """By table, and from the player's own side. Each rival has a number, in place of an id."""
    numbers: dict[int, int] = {}

    def rival(row: Row) -> int:
        rival_id = row["other_id"] if row["one_id"] == user_id else row["one_id"]
        return numbers.setdefault(rival_id, len(numbers) + 1)

    def meeting(row: Row) -> dict[str, Any]:
        return {"rival": rival(row), "game_id": row["game_id"], **asdict(_rivalry(user_id, row))}

    def board_game(row: Row) -> dict[str, Any]:
        game, entered_at = _board_game(user_id, row)
        return {"rival": rival(row), **asdict(game), "entered_at": entered_at}

    def paper_tally(row: Row) -> dict[str, Any]:
        tally, withdrawn_by = _paper_tally(user_id, row)
        return {"rival": rival(row), **asdict(tally), "withdrawn": withdrawn_by is not None}

    return {
        table: await database.rows(
            table, "one_id = ?1 OR other_id = ?1 ORDER BY 1", [user_id], entry, slow=True
        )
        for table, entry in zip(PAIR_TABLES, (meeting, board_game, paper_tally), strict=True)
    }


async def _lifetime(source: Database | Transaction, user_id: int, rival_id: int) -> Rivalry:
    return (await _latest(source, user_id, rival_id)).plus(await _tally(source, user_id, rival_id))


async def _tally(source: Database | Transaction, user_id: int, rival_id: int) -> PaperTally | None:
    found = await source.rows("paper_tallies", _PAIR, [user_id, rival_id], partial(_paper_tally, user_id))
    return next((tally for tally, withdrawn_by in found if withdrawn_by is None), None)


async def _board_game_at(
    source: Database | Transaction, user_id: int, rival_id: int, meeting_id: int
) -> BoardGame | None:
    where, values = f"{_PAIR} AND meeting_id = ?3", [user_id, rival_id, meeting_id]
    found = await source.rows("board_games", where, values, partial(_board_game, user_id))
    return next((game for game, _ in found), None)


async def _latest(
    source: Database | Transaction, user_id: int, rival_id: int, before: int | None = None
) -> Rivalry:
    # Several are read, since the newest may be damaged, and cannot be mended if its game is erased.
    newest = f"{_PAIR} AND (?3 IS NULL OR id < ?3) ORDER BY id DESC LIMIT 5"
    found = await source.rows("meetings", newest, [user_id, rival_id, before], partial(_rivalry, user_id))
    return next(iter(found), Rivalry())


def _rivalry(user_id: int | None, row: Row) -> Rivalry:
    stored = Rivalry(*(row[name] for name in _FIGURES))
    return stored if row["one_id"] == user_id else stored.turned()


def _paper_tally(user_id: int, row: Row) -> tuple[PaperTally, int | None]:
    """With the id of anyone who has withdrawn it."""
    stored = PaperTally(*(row[each.name] for each in fields(PaperTally)))
    return stored if row["one_id"] == user_id else stored.turned(), row["withdrawn_by"]


def _board_game(user_id: int, row: Row) -> tuple[BoardGame, float]:
    """With when it was confirmed."""
    stored = BoardGame(row["one_score"], row["other_score"])
    return stored if row["one_id"] == user_id else stored.turned(), row["entered_at"]
