"""Challenges that are waiting for an answer."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.model.lobby import Invitation
from bot.store.database import Database, Row, Transaction
from bot.store.game.games import check_nobody_deleted

_INVITATION = TypeAdapter(Invitation)


class InvitationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, invitation: Invitation) -> Invitation:
        async with self._database.transaction() as transaction:
            await check_nobody_deleted(transaction, invitation.follows)
            new_id = await transaction.insert(
                "INSERT INTO invitations (host_id, follows, expires_at, due_at, code, invitation)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                [
                    invitation.host.user_id,
                    invitation.follows,
                    invitation.expires_at,
                    invitation.due_at,
                    invitation.code,
                    _dump(invitation),
                ],
            )
        return replace(invitation, id=new_id)

    async def save(self, invitation: Invitation) -> None:
        await self._database.run(
            "UPDATE invitations SET follows = ?, invitation = ? WHERE id = ?",
            [invitation.follows, _dump(invitation), invitation.id],
        )

    async def delete(self, invitation_id: int) -> None:
        await self._database.run("DELETE FROM invitations WHERE id = ?", [invitation_id])

    async def use_up(self, invitation_id: int, transaction: Transaction, _game_id: int) -> None:
        await transaction.run("DELETE FROM invitations WHERE id = ?", [invitation_id])

    async def load(self, invitation_id: int) -> Invitation | None:
        return next(iter(await self._where("id = ?", invitation_id)), None)

    async def following(self, game_id: int) -> Invitation | None:
        return next(iter(await self._where("follows = ?", game_id)), None)

    async def with_code(self, code: str) -> Invitation | None:
        return next(iter(await self._where("code = ?", code)), None)

    async def hosted_by(self, user_id: int) -> list[Invitation]:
        return await self._where("host_id = ?", user_id)

    async def every(self) -> list[Invitation]:
        return await self._database.rows("invitations", "TRUE", (), _invitation, slow=True)

    async def rematches_for(self, user_id: int) -> list[Invitation]:
        """Those that follow a game of theirs."""
        return await self._where("follows IN (SELECT game_id FROM seats WHERE user_id = ?)", user_id)

    async def expired(self, now: float, reading: float) -> list[Invitation]:
        return await self._where("expires_at <= ? OR due_at <= ?", now, reading)

    async def next_expiry(self) -> tuple[float | None, float | None]:
        """As a Unix time, and as a reading of the stopwatch."""
        # Whatever is not a number sorts after the empty text.
        await self._database.sift("invitations", "expires_at >= '' OR due_at >= ''", slow=False)
        ((expires_at, due_at),) = await self._database.run(
            "SELECT (SELECT min(expires_at) FROM invitations), (SELECT min(due_at) FROM invitations)"
        )
        return expires_at, due_at

    async def _where(self, condition: str, *values: float | str) -> list[Invitation]:
        return await self._database.rows("invitations", condition, values, _invitation)


def _invitation(row: Row) -> Invitation:
    invitation = _INVITATION.validate_json(row["invitation"])
    people = filter(None, (invitation.host, invitation.friend, *invitation.seats))
    if len(invitation.seats) != invitation.terms.rules.seats or not all(each.user_id for each in people):
        raise ValueError("a seat or a player is missing")
    if len(invitation.line_up) not in (0, len(invitation.seats)):
        raise ValueError("the line-up is cut short")
    return replace(invitation, id=row["id"])


def _dump(invitation: Invitation) -> str:
    return _INVITATION.dump_json(invitation).decode()
