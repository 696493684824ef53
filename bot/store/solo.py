"""Stored games of solitaire and squares."""

from dataclasses import dataclass

from bot.model.player import Player
from bot.model.stats import SoloTally
from bot.store.club.boards import add_solos
from bot.store.database import BaseStore, Row
from bot.store.server import note_server
from engine.cards import PACK, parse_cards, write_cards
from engine.solo import SOLO_GAMES, Solo


@dataclass(frozen=True, slots=True)
class SoloRecord:
    id: int
    user_id: int
    game: Solo


class SoloStore(BaseStore):
    async def open_or_create(self, player: Player, guild_id: int | None, game: Solo) -> SoloRecord:
        """A player has one open game of each kind. `game` is stored only if there is none.

        It will count on the boards of the last server in which it was taken up.
        """
        async with self._database.transaction() as transaction:
            await note_server(transaction, guild_id)
            is_open, key = "user_id = ? AND kind = ? AND score IS NULL", [player.user_id, game.NAME]
            if found := await transaction.rows("solos", is_open, key, _record):
                if guild_id:
                    await transaction.run(
                        "UPDATE solos SET guild_id = ?, name = ? WHERE id = ?",
                        [guild_id, player.name, found[0].id],
                    )
                return found[0]
            owner = {"user_id": player.user_id, "guild_id": guild_id, "name": player.name}
            solo_id = await transaction.insert(
                "solos", owner | {"kind": game.NAME, "pack": write_cards(game.pack)}
            )
        assert player.user_id is not None
        return SoloRecord(solo_id, player.user_id, game)

    async def load(self, solo_id: int) -> SoloRecord | None:
        return await self._database.row("solos", "id = ?", [solo_id], _record)

    async def open_for(self, user_id: int) -> list[SoloRecord]:
        return await self._database.rows("solos", "user_id = ? AND score IS NULL", [user_id], _record)

    async def save_move(self, solo_id: int, game: Solo, now: float) -> bool:
        """False if another tap got there first."""
        async with self._database.transaction() as transaction:
            moved = await transaction.changes(
                "UPDATE solos SET moves = ?, score = ?, ended_at = ? WHERE id = ? AND moves = ?",
                [
                    ",".join(game.moves),
                    *((game.score, now) if game.over else (None, None)),
                    solo_id,
                    ",".join(game.moves[:-1]),
                ],
            )
            if game.over:
                await add_solos(transaction)
            return moved

    async def set_shared(self, solo_id: int, *, shared: bool) -> bool:
        """False if it is not finished, or is so marked already."""
        return await self._database.changes(
            "UPDATE solos SET shared = ?1 WHERE id = ?2 AND score IS NOT NULL AND shared != ?1",
            [shared, solo_id],
        )

    async def discard(self, solo_id: int) -> bool:
        """False if it is finished, or gone already."""
        return await self._database.changes("DELETE FROM solos WHERE id = ? AND score IS NULL", [solo_id])

    async def best_before(self, record: SoloRecord) -> int | None:
        await self._database.sift("solos", "user_id = ?", [record.user_id])
        rows = await self._database.run(
            "SELECT max(score) FROM solos WHERE user_id = ? AND kind = ? AND id < ?",
            [record.user_id, record.game.NAME, record.id],
        )
        return None if rows[0][0] is None else int(rows[0][0])

    async def tallies(self, user_id: int) -> list[SoloTally]:
        await self._database.sift("solos", "user_id = ?", [user_id])
        found = []
        for name, kind in SOLO_GAMES.items():
            ((games, wins, best),) = await self._database.read(
                "SELECT count(score), sum(score >= ?), max(score) FROM solos WHERE user_id = ? AND kind = ?",
                [kind.TARGET, user_id, name],
            )
            if games:
                found.append(SoloTally(name, games, wins, best))
        return found


def _record(row: Row) -> SoloRecord:
    pack = parse_cards(row["pack"])
    if len(pack) != len(PACK):
        raise ValueError("a card is missing")
    game = SOLO_GAMES[row["kind"]](pack)
    for move in filter(None, row["moves"].split(",")):
        game = game.after(move)
    return SoloRecord(row["id"], row["user_id"], game)
