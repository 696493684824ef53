"""Keeping the ledger up to date with deletions, and finding those that a restore has undone."""

import asyncio
import secrets

from bot.store.database import Database, Row, Transaction
from bot.store.ledger import Deletion, mark_of, write_ledger

# People are named inside these documents, and in every table that has a `user_id`.
_DOCUMENTS = {"nights": "night", "invitations": "invitation"}


class DeletionStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_ledger: set[bytes] = set()
        self._reporting = asyncio.Lock()

    async def report(self) -> None:
        """Give the ledger any new deletions, and a count that no earlier copy of the database has reached."""
        async with self._reporting:
            counts = await self._database.run(
                "UPDATE progress SET reports ="
                " (SELECT coalesce(max(reports), 0) + 1 FROM progress WHERE typeof(reports) = 'integer')"
                " RETURNING reports"
            )
            new = await self._unreported()
            await write_ledger(self._database.path, min((row[0] for row in counts), default=0), new)
            self._in_ledger.update(each.id for each in new)

    async def _unreported(self) -> list[Deletion]:
        ((count,),) = await self._database.run("SELECT count(*) FROM deletions")
        if count == len(self._in_ledger):
            return []
        deletions = await self._database.rows("deletions", "TRUE", (), _deletion)
        return [each for each in deletions if each.id not in self._in_ledger]

    async def undone(self) -> list[int]:
        """The players whom a restore has brought back."""
        due = await self._database.rows("deletions_due", "TRUE", (), _deletion)
        if not due:
            return []
        salts, marks = {each.salt for each in due}, {each.mark for each in due}
        everyone = await self._everyone()
        return [user_id for user_id in everyone if any(mark_of(user_id, salt) in marks for salt in salts)]

    async def mark_redone(self) -> None:
        await self._database.run("DELETE FROM deletions_due")

    async def _everyone(self) -> list[int]:
        layouts = await self._database.layouts()
        sources = [f"SELECT user_id FROM {table}" for table, each in layouts.items() if each.has("user_id")]
        sources += ["SELECT one_id FROM meetings", "SELECT other_id FROM meetings"]
        sources += [
            f"SELECT atom FROM {table}, json_tree(iif(json_valid({column}), {column}, 'null'))"
            " WHERE key = 'user_id'"
            for table, column in _DOCUMENTS.items()
        ]
        rows = await self._database.read(" UNION ".join(sources))
        return [user_id for (user_id,) in rows if isinstance(user_id, int)]


async def note_deletion(transaction: Transaction, user_id: int) -> None:
    # One salt serves all, so that a restore hashes each player's id once.
    earlier = await transaction.rows("deletions", "TRUE LIMIT 1", (), _deletion)
    salt = earlier[0].salt if earlier else secrets.token_bytes(16)
    await transaction.run("INSERT INTO deletions VALUES (?, ?, ?)", Deletion.of(user_id, salt))


def _deletion(row: Row) -> Deletion:
    return Deletion(row["id"], row["salt"], row["mark"])
