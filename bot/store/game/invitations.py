"""Challenges that are waiting for an answer."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.model.lobby import Invitation
from bot.store.database import Database, Transaction

_INVITATION = TypeAdapter(Invitation)


class InvitationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, invitation: Invitation) -> Invitation:
        async with self._database.transaction() as transaction:
            new_id = await transaction.insert(
                "INSERT INTO invitations (host_id, follows, expires_at, invitation) VALUES (?, ?, ?, ?)",
                [invitation.host.user_id, invitation.follows, invitation.expires_at, _dump(invitation)],
            )
        return replace(invitation, id=new_id)

    async def save(self, invitation: Invitation) -> None:
        await self._database.run(
            "UPDATE invitations SET invitation = ? WHERE id = ?", [_dump(invitation), invitation.id]
        )

    async def delete(self, invitation_id: int) -> None:
        await self._database.run("DELETE FROM invitations WHERE id = ?", [invitation_id])

    async def use_up(self, invitation_id: int, transaction: Transaction, _game_id: int) -> None:
        await transaction.run("DELETE FROM invitations WHERE id = ?", [invitation_id])

    async def load(self, invitation_id: int) -> Invitation | None:
        return next(iter(await self._where("id = ?", invitation_id)), None)

    async def following(self, game_id: int) -> Invitation | None:
        return next(iter(await self._where("follows = ?", game_id)), None)

    async def hosted_by(self, user_id: int) -> list[Invitation]:
        return await self._where("host_id = ?", user_id)

    async def expired(self, now: float) -> list[Invitation]:
        return await self._where("expires_at <= ?", now)

    async def next_expiry(self) -> float | None:
        rows = await self._database.run("SELECT min(expires_at) FROM invitations")
        return None if rows[0][0] is None else float(rows[0][0])

    async def _where(self, condition: str, value: float) -> list[Invitation]:
        rows = await self._database.run(f"SELECT id, invitation FROM invitations WHERE {condition}", [value])
        return [replace(_INVITATION.validate_json(text), id=found) for found, text in rows]


def _dump(invitation: Invitation) -> str:
    return _INVITATION.dump_json(invitation).decode()
