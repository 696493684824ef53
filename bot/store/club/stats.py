"""Players' records, added up from their stored games."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from bot.model.stats import HeadToHead, PlayerCard, Tally, WinRate
from bot.store.database import BaseStore, Transaction
from engine.cards import parse_cards

_G = TypeVar("_G")

RECENT = 5
_COUNTS = ("wins", "losses", "skunks_given", "skunks_taken", "doubles_given", "doubles_taken")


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
