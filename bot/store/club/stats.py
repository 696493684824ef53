"""Players' records, added up from their stored games."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from bot.model.stats import HeadToHead, PlayerCard, Tally, WinRate
from bot.store.database import Database
from engine.cards import parse_cards

_G = TypeVar("_G")

RECENT = 5


class StatsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tallies(self, user_id: int) -> list[Tally]:
        """Across all servers."""
        await self._database.sift("results", "user_id = ?", [user_id])
        rows = await self._database.read(
            "SELECT kind, level IS NOT NULL AS computer, sum(won), sum(NOT won),"
            " sum(skunks * won), sum(skunks * (NOT won)),"
            " sum(double_skunks * won), sum(double_skunks * (NOT won))"
            " FROM results WHERE user_id = ? GROUP BY kind, computer ORDER BY kind, computer",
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


def _win_rates(groups: Iterable[_G], wins: Iterable[int]) -> dict[_G, WinRate]:
    counts = Counter(zip(groups, wins, strict=True))
    return {group: WinRate(counts[group, 1], counts[group, 1] + counts[group, 0]) for group, _ in counts}
