"""Duels, and the people in them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter

from bot.model.duel import (
    GUEST,
    HOST,
    Duel,
    Duellist,
    DuelMilestone,
    DuelOutcome,
    DuelRefusal,
    DuelScore,
    DuelStage,
)
from bot.model.offer import Offer
from bot.model.player import DELETED, Player
from bot.model.refusal import Refused
from bot.model.venue import MessageCopy
from bot.store.database import BaseStore, Row, Transaction
from bot.store.game.games import venue_columns, venue_of
from bot.store.offers import OfferStore
from engine.shuffle import SECRET_BYTES, fingerprint

_GAME_COLUMNS = ("host_game", "guest_game")
_HEAD_COUNT = "(SELECT count(*) FROM duellists WHERE duel_id = duels.id)"


class DuelStore(BaseStore):
    """A player's row goes when they are deleted, and nothing here brings it back."""

    async def begin(self, offer: Offer, players: Sequence[Player], secret: bytes, deadline: float) -> int:
        """In the offer's place. It falls due at once, for its games to be dealt."""
        values = {
            "message_id": offer.message_id,
            "stage": DuelStage.PLAYING,
            "secret": secret,
            "deadline": deadline,
            "due_at": 0,
        }
        copies = {copy.user_id: copy for copy in offer.copies}
        async with self._database.transaction() as transaction:
            duel_id = await transaction.insert("duels", venue_columns(offer.venue) | values)
            for side, player in enumerate(players):
                assert player.user_id is not None
                # Whoever has just accepted needs no telling.
                heard = DuelMilestone.BEGUN if side == GUEST else DuelMilestone.NOTHING
                row = {"duel_id": duel_id, "side": side, "user_id": player.user_id, "name": player.name}
                if copy := copies.get(player.user_id):
                    row |= {"copy_channel_id": copy.channel_id, "copy_message_id": copy.message_id}
                await transaction.put("duellists", row | {"heard": heard})
            await OfferStore(self._database).use_up(offer.id, transaction, duel_id)
        return duel_id

    async def load(self, duel_id: int) -> Duel | None:
        async with self._database.transaction() as transaction:
            sides = dict(await transaction.rows("duellists", "duel_id = ?", [duel_id], _duellist))
            found = await transaction.rows("duels", "id = ?", [duel_id], partial(_duel, sides))
        return next(iter(found), None)

    async def secret(self, duel_id: int) -> bytes:
        return bytes((await self._database.run("SELECT secret FROM duels WHERE id = ?", [duel_id]))[0][0])

    async def note_game(self, duel_id: int, side: int, transaction: Transaction, game_id: int) -> None:
        """Refuses the game if its player has been deleted since they were read."""
        if not await transaction.changes(
            f"UPDATE duels SET {_GAME_COLUMNS[side]} = ? WHERE id = ?"
            " AND id IN (SELECT duel_id FROM duellists WHERE duel_id = duels.id AND side = ?)",
            [game_id, duel_id, side],
        ):
            raise Refused(DuelRefusal.RIVAL_DELETED)

    async def remove(self, duel_id: int, side: int) -> None:
        await self._database.run("DELETE FROM duellists WHERE duel_id = ? AND side = ?", [duel_id, side])

    async def save(self, duel: Duel, due_at: float | None) -> None:
        """If a player has been deleted since it was read, an unfinished duel stays due."""
        async with self._database.transaction() as transaction:
            await transaction.run_many(
                "UPDATE duellists SET done = ?, outcome = ?, margin = ? WHERE duel_id = ? AND side = ?",
                [
                    (each.done, each.outcome, each.margin, duel.id, side)
                    for side, each in enumerate(duel.sides)
                ],
            )
            await transaction.run(
                f"UPDATE duels SET stage = ?1, due_at = iif(?2 IS NULL OR {_HEAD_COUNT} = ?3, ?2, 0)"
                " WHERE id = ?4",
                [duel.stage, due_at, len(duel.people), duel.id],
            )

    async def repay(
        self, duel_id: int, since: float, until: float, extended: Callable[[float, float], float]
    ) -> bool:
        """Move the deadline for an outage, less any part of it that the other game has reported already.

        `extended` is given the deadline and the start of that part. If it has moved, the duel falls due.
        """
        async with self._database.transaction() as transaction:
            playing = await transaction.rows(
                "duels",
                "id = ? AND stage = ?",
                [duel_id, DuelStage.PLAYING],
                itemgetter("deadline", "repaid_to"),
            )
            for deadline, repaid_to in playing:
                if repaid_to <= until and (later := extended(deadline, max(since, repaid_to))) > deadline:
                    await transaction.run(
                        "UPDATE duels SET deadline = ?, repaid_to = ?, due_at = 0 WHERE id = ?",
                        [later, until, duel_id],
                    )
                    return True
        return False

    async def note_heard(self, duel_id: int, user_id: int, news: DuelMilestone) -> None:
        await self._database.run(
            "UPDATE duellists SET heard = ?1 WHERE duel_id = ?2 AND user_id = ?3 AND heard < ?1",
            [news, duel_id, user_id],
        )

    async def note_announced(self, duel_id: int) -> None:
        await self._database.run("UPDATE duels SET announced = 1 WHERE id = ?", [duel_id])

    async def unannounced(self) -> list[int]:
        return await self._database.ids(
            "SELECT id FROM duels WHERE announced = 0 AND stage = ?", DuelStage.OVER
        )

    async def due(self, reading: float) -> list[int]:
        return await self._database.ids("SELECT id FROM duels WHERE due_at <= ? ORDER BY due_at", reading)

    async def next_due(self, after: float) -> float | None:
        return await self._database.next_due("duels", after)

    async def open_for(self, user_id: int) -> list[Duel]:
        """Those that are not over, and those whose result has not reached this player."""
        duel_ids = await self._database.rows(
            "duellists",
            "user_id = ? AND heard < ? ORDER BY duel_id",
            [user_id, DuelMilestone.RESULT],
            itemgetter("duel_id"),
        )
        # Loading one may find that their place in it is damaged.
        return [duel for duel_id in duel_ids if (duel := await self.load(duel_id)) and user_id in duel.people]

    async def score_after(self, duel: Duel) -> DuelScore:
        """Between its two players, up to and including it."""
        return await self.score(duel.sides[HOST].player.user_id, duel.sides[GUEST].player.user_id, duel.id)

    async def score(self, user_id: int | None, rival_id: int | None, up_to: int | None = None) -> DuelScore:
        rows = await self._database.run(
            "SELECT mine.outcome, theirs.outcome FROM duellists AS mine JOIN duellists AS theirs"
            " ON theirs.duel_id = mine.duel_id AND theirs.side = 1 - mine.side"
            " WHERE mine.user_id = ?1 AND +theirs.user_id = ?2 AND (?3 IS NULL OR mine.duel_id <= ?3)",
            [user_id, rival_id, up_to],
        )
        hosts, guests = (Counter(row[side] for row in rows) for side in range(2))
        return DuelScore((hosts[DuelOutcome.WON], guests[DuelOutcome.WON]), hosts[DuelOutcome.DRAWN])

    async def outcomes(self, user_id: int) -> Counter[DuelOutcome]:
        """Of all a player's duels that are over."""
        sides = await self._database.rows("duellists", "user_id = ?", [user_id], _duellist, slow=True)
        return Counter(each.outcome for _, each in sides if each.outcome)


def _duellist(row: Row) -> tuple[int, Duellist]:
    if row["side"] not in (HOST, GUEST):
        raise ValueError("a duel has no such side")
    outcome = DuelOutcome(row["outcome"]) if row["outcome"] else None
    player = Player(row["name"], row["user_id"])
    place = row["copy_channel_id"], row["copy_message_id"]
    copy = MessageCopy(row["user_id"], *place) if all(place) else None
    heard = DuelMilestone(row["heard"])
    return row["side"], Duellist(player, bool(row["done"]), heard, outcome, row["margin"], copy)


def _duel(sides: dict[int, Duellist], row: Row) -> Duel:
    if len(row["secret"]) != SECRET_BYTES:
        raise ValueError("the secret is cut short")
    stage, gone = DuelStage(row["stage"]), Duellist(DELETED, done=True)
    return Duel(
        row["id"],
        venue_of(row),
        stage,
        tuple(sides.get(side, gone) for side in (HOST, GUEST)),
        fingerprint(row["secret"]),
        row["deadline"],
        tuple(row[column] for column in _GAME_COLUMNS),
        row["message_id"],
    )
