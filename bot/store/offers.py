"""Offers that are waiting for an answer. They are stored in the table `invitations`."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.model.offer import Offer
from bot.store.database import BaseStore, Row, Transaction
from bot.store.game.games import check_nobody_deleted

_OFFER = TypeAdapter(Offer)


class OfferStore(BaseStore):
    async def create(self, offer: Offer) -> Offer:
        async with self._database.transaction() as transaction:
            await check_nobody_deleted(transaction, offer.follows)
            row = {name: getattr(offer, name) for name in ("follows", "expires_at", "due_at", "code")}
            row |= {"host_id": offer.host.user_id, "invitation": _dump(offer)}
            new_id = await transaction.insert("invitations", row)
        return replace(offer, id=new_id)

    async def save(self, offer: Offer) -> None:
        await self._database.run(
            "UPDATE invitations SET follows = ?, invitation = ? WHERE id = ?",
            [offer.follows, _dump(offer), offer.id],
        )

    async def delete(self, offer_id: int) -> None:
        await self._database.run("DELETE FROM invitations WHERE id = ?", [offer_id])

    async def use_up(self, offer_id: int, transaction: Transaction, _begun_id: int) -> None:
        await transaction.run("DELETE FROM invitations WHERE id = ?", [offer_id])

    async def load(self, offer_id: int) -> Offer | None:
        return next(iter(await self._where("id = ?", offer_id)), None)

    async def following(self, game_id: int) -> Offer | None:
        return next(iter(await self._where("follows = ?", game_id)), None)

    async def with_code(self, code: str) -> Offer | None:
        return next(iter(await self._where("code = ?", code)), None)

    async def hosted_by(self, user_id: int) -> list[Offer]:
        return await self._where("host_id = ?", user_id)

    async def naming(self, user_id: int) -> list[Offer]:
        """Those that they have made, joined, or been asked to accept."""
        likely = await self._where("instr(invitation, ?) ORDER BY id", str(user_id))
        return [offer for offer in likely if offer.names(user_id)]

    async def shown_on(self, message_id: int) -> Offer | None:
        for offer in await self._where("instr(invitation, ?)", str(message_id)):
            if message_id in (offer.message_id, *(copy.message_id for copy in offer.copies)):
                return offer
        return None

    async def every(self) -> list[Offer]:
        return await self._database.rows("invitations", "TRUE", (), _offer, slow=True)

    async def rematches_for(self, user_id: int) -> list[Offer]:
        """Those that follow a game of theirs."""
        return await self._where("follows IN (SELECT game_id FROM seats WHERE user_id = ?)", user_id)

    async def expired(self, now: float, reading: float) -> list[Offer]:
        return await self._where("expires_at <= ? OR due_at <= ?", now, reading)

    async def next_expiry(self) -> tuple[float | None, float | None]:
        """As a Unix time, and as a reading of the stopwatch."""
        # SQLite sorts text and blobs last, so `>= ''` finds any that is not a number.
        await self._database.sift("invitations", "expires_at >= '' OR due_at >= ''", slow=False)
        ((expires_at, due_at),) = await self._database.run(
            "SELECT (SELECT min(expires_at) FROM invitations), (SELECT min(due_at) FROM invitations)"
        )
        return expires_at, due_at

    async def _where(self, condition: str, *values: float | str) -> list[Offer]:
        return await self._database.rows("invitations", condition, values, _offer)


def _offer(row: Row) -> Offer:
    offer = _OFFER.validate_json(row["invitation"])
    people = filter(None, (offer.host, offer.friend, *offer.seats))
    if len(offer.seats) != offer.terms.rules.seats or not all(each.user_id for each in people):
        raise ValueError("a seat or a player is missing")
    if len(offer.line_up) not in (0, len(offer.seats)):
        raise ValueError("the line-up is cut short")
    return replace(offer, id=row["id"])


def _dump(offer: Offer) -> str:
    return _OFFER.dump_json(offer).decode()
