"""Players' records, added up from their stored games, and each pair's lifetime score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from bot.model.player import Player
from bot.model.stats import HeadToHead, HistoryPage, PlayerCard, Rivalry, Tally, WinRate
from bot.store.database import BaseStore, Database, Row, Transaction
from engine.cards import parse_cards

_G = TypeVar("_G")

RECENT = 5
_COUNTS = ("wins", "losses", "skunks_given", "skunks_taken", "doubles_given", "doubles_taken")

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
# Games are large rows, so only a pair's latest are searched for a channel.
_SEARCHED = 200


class StatsStore(BaseStore):
    async def tallies(self, user_id: int) -> list[Tally]:
        """Across all servers, including those whose games have been erased."""
        await self._database.sift("results", "user_id = ?", [user_id])
        await self._database.sift("kept_totals", "user_id = ?", [user_id])
        rows = await self._database.read(
            f"SELECT kind, against_computer, {', '.join(f'sum({each})' for each in _COUNTS)}"
            f" FROM (SELECT * FROM kept_totals WHERE user_id = ?1 UNION ALL {_totals('user_id = ?1')})"
            " GROUP BY kind, against_computer ORDER BY kind, against_computer",
            [user_id],
        )
        return [Tally(kind, bool(computer), *totals) for kind, computer, *totals in rows]

    async def card(self, user_id: int, kind: str, guild_id: int | None, now: float) -> PlayerCard | None:
        """It leaves out any daily that is not yet open, whose hands it would give away."""
        await self._database.sift("results", "user_id = ? AND kind = ?", [user_id, kind])
        games = " FROM results WHERE user_id = :user_id AND kind = :kind AND opens_at <= :now"
        values = {"user_id": user_id, "kind": kind, "now": now, "guild_id": guild_id}
        rows = await self._database.read(
            "SELECT game_id, won, dealt_first, level, CASE WHEN guild_id = :guild_id THEN rating END, hands"
            f"{games} ORDER BY ended_at, game_id",
            values,
        )
        if not rows:
            return None
        game_ids, wins, dealt_first, levels, ratings, hands = zip(*rows, strict=True)
        # With one max() in it, SQLite takes the bare column from the row that has the maximum.
        ((best, best_cards, dealt, *dealers, led, hand, pegging),) = await self._database.read(
            "SELECT max(best), best_cards, sum(dealer_deals), sum(dealer_hands), sum(dealer_cribs),"
            f" sum(dealer_pegging), sum(pone_deals), sum(pone_hands), sum(pone_pegging){games}",
            values,
        )
        everyone = await self._database.rows(
            "all_hands", "kind = ?", [kind], itemgetter("points", "hands"), slow=True
        )
        all_hands: Counter[int] = Counter(dict(everyone))
        mine = Counter(b"".join(hands))
        runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(wins)]
        return PlayerCard(
            streak=runs[-1],
            longest_streak=max(0, *runs),
            by_first_deal=_win_rates(map(bool, dealt_first), wins),
            by_level={level: rate for level, rate in _win_rates(levels, wins).items() if level},
            as_dealer=(dealers[0] / dealt, dealers[1] / dealt, dealers[2] / dealt) if dealt else None,
            as_pone=(hand / led, pegging / led) if led else None,
            best=(best, parse_cards(best_cards)),
            hands=mine,
            # Theirs are among everyone's, even if that row has been set aside.
            all_hands=all_hands | mine,
            ratings=tuple(rating for rating in ratings if rating is not None),
            recent=game_ids[: -RECENT - 1 : -1],
        )

    async def head_to_head(self, user_id: int, other_id: int, kind: str) -> HeadToHead:
        """Over the games that one of them won and the other lost."""
        (row,) = await self._database.read(
            "SELECT total(mine.won), total(theirs.won),"
            " total(mine.won AND theirs.skunks + theirs.double_skunks),"
            " total(theirs.won AND mine.skunks + mine.double_skunks)"
            " FROM results AS mine JOIN results AS theirs USING (kind, ended_at, game_id)"
            " WHERE mine.user_id = ? AND theirs.user_id = ? AND kind = ? AND mine.won != theirs.won",
            [user_id, other_id, kind],
        )
        return HeadToHead(*map(int, row))


async def keep_totals(transaction: Transaction, games: str) -> None:
    """Before the games that this SQL selects are erased, so that their players' totals stay whole."""
    theirs = f"game_id IN ({games})"
    # Read first, to set aside any that are damaged.
    await transaction.rows("results", theirs, (), dict)
    await transaction.run(
        f"INSERT INTO kept_totals {_totals(theirs)} ON CONFLICT (user_id, kind, against_computer)"
        f" DO UPDATE SET {', '.join(f'{each} = {each} + excluded.{each}' for each in _COUNTS)}"
    )


def _totals(where: str) -> str:
    """SQL that adds up results, into the columns of `kept_totals`."""
    return (
        "SELECT user_id, kind, level IS NOT NULL AS computer, sum(won), sum(NOT won),"
        " sum(skunks * won), sum(skunks * (NOT won)), sum(double_skunks * won),"
        f" sum(double_skunks * (NOT won)) FROM results WHERE {where} GROUP BY user_id, kind, computer"
    )


def _win_rates(groups: Iterable[_G], wins: Iterable[int]) -> dict[_G, WinRate]:
    counts = Counter(zip(groups, wins, strict=True))
    return {group: WinRate(counts[group, 1], counts[group, 1] + counts[group, 0]) for group, _ in counts}


class RivalryStore(BaseStore):
    """A pair's score is stored as it stood after every game, so nothing is ever added up."""

    async def between(self, user_id: int, rival_id: int) -> Rivalry:
        return await _latest(self._database, user_id, rival_id)

    async def history(self, user_id: int, rival_id: int, number: int) -> HistoryPage:
        """Pages are numbered from 0, and one past the end gives the last."""
        pair, games = [user_id, rival_id], f"FROM meetings WHERE {_PAIR} AND game_id IS NOT NULL"
        ((count,),) = await self._database.read(f"SELECT count(*) {games}", pair)
        pages = max(count - 1, 0) // HISTORY_PAGE + 1
        number = min(number, pages - 1)
        rows = await self._database.read(
            f"SELECT game_id, (SELECT ended_at FROM games WHERE id = game_id) {games}"
            f" ORDER BY id DESC LIMIT {HISTORY_PAGE} OFFSET ?3",
            [*pair, number * HISTORY_PAGE],
        )
        return HistoryPage(number, pages, {game_id: ended_at for game_id, ended_at in rows if ended_at})

    async def have_met(self, user_id: int, other_id: int) -> bool:
        """At any table or in a duel, finished or not, and even one that has since been erased."""
        shared = f"{_SHARED_GAMES} UNION ALL {_SHARED_DUELS}"
        sql = f"SELECT 1 FROM meetings WHERE {_PAIR} UNION ALL {shared} LIMIT 1"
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
    before = await _latest(transaction, *user_ids, before=row_id)
    rivalry = before.after(won=bool(first["won"]), skunk=bool(first["skunk"]))
    values = {
        **asdict(rivalry if user_ids[0] < user_ids[1] else rivalry.turned()),
        "id": row_id,
        "one_id": min(user_ids),
        "other_id": max(user_ids),
        "game_id": game_id,
    }
    await transaction.put("meetings", values)
    return rivalry


async def mend_meetings(transaction: Transaction, lost: Sequence[Row]) -> None:
    """A lost row is known by its game, or if that is the damaged part, by its two players."""
    for row in sorted(lost, key=itemgetter("id")):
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
    return await database.row("meetings", "game_id = ?", [game_id], partial(_rivalry, players[0].user_id))


async def forget_meetings(transaction: Transaction, games: str) -> None:
    """Of the games that this SQL selects, leaving each pair only the row that holds their totals."""
    await transaction.run(
        f"DELETE FROM meetings WHERE game_id IN ({games}) AND EXISTS (SELECT 1 FROM meetings AS later"
        " WHERE (one_id, other_id) = (meetings.one_id, meetings.other_id) AND later.id > meetings.id)"
    )


async def export_meetings(database: Database, user_id: int) -> list[dict[str, Any]]:
    """From the player's own side. Each rival has a number, in place of an id."""
    numbers: dict[int, int] = {}

    def entry(row: Row) -> dict[str, Any]:
        rival_id = row["other_id"] if row["one_id"] == user_id else row["one_id"]
        rival = numbers.setdefault(rival_id, len(numbers) + 1)
        figures = asdict(_rivalry(user_id, row))
        return {"rival": rival, "game_id": row["game_id"], **figures}

    theirs = "one_id = ?1 OR other_id = ?1 ORDER BY id"
    return await database.rows("meetings", theirs, [user_id], entry, slow=True)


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
