"""All that is stored about a player. Nothing here names anyone else, or shows a card that is still hidden."""

import asyncio
from dataclasses import asdict
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from bot.model.offer import Offer, ToHistory
from bot.model.setup import Terms
from bot.store.club.events import ClubEventStore
from bot.store.club.rivalries import export_rivalries
from bot.store.damage import Layout
from bot.store.database import Database, Row
from bot.store.game.events import load_events
from bot.store.offers import OfferStore
from engine.cards import write_cards
from engine.coach.review import Review
from engine.events import Ended
from engine.notation.writer import write_events

Entry = dict[str, Any]
PlayerData = dict[str, list[Entry]]

_TERMS = TypeAdapter(Terms)
_REVIEW = TypeAdapter(Review)
_HIDDEN = {"results": "AND opens_at <= :now", "solos": "AND score IS NOT NULL"}
_GAME_COLUMNS = (
    "guild_id",
    "outside_guild_id",
    "channel_id",
    "venue",
    "started_at",
    "ended_at",
    "no_result",
    "unrated",
    "hinted",
)
# Read a few games at a time, so that no other query waits long, and few are in memory.
_BATCH = 50


class ExportStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Exports take turns by the batch: side by side, their threads would crowd out the event loop.
        self._turn = asyncio.Lock()

    async def gather(self, user_id: int, now: float) -> PlayerData:
        found: PlayerData = {"games": [], "dailies": [], "reviews": []}
        for table, layout in (await self._database.layouts()).items():
            if layout.has("user_id"):
                where, values = f"user_id = :id {_HIDDEN.get(table, '')}", {"id": user_id, "now": now}
                found[table] = await self._database.rows(
                    table, where, values, partial(_entry, layout), slow=True
                )
        seats = {seat["game_id"]: seat["seat"] for seat in found["seats"]}
        results = {result["game_id"]: result for result in found["results"]}
        game_ids = sorted(seats)
        for start in range(0, len(game_ids), _BATCH):
            async with self._turn:
                await self._add_games(found, game_ids[start : start + _BATCH], seats, results, now)
        found |= await export_rivalries(self._database, user_id)
        found["nights"] = await ClubEventStore(self._database).export(user_id)
        offers = await OfferStore(self._database).naming(user_id)
        found["invitations"] = [_offer(user_id, offer) for offer in offers]
        return found

    async def _add_games(
        self,
        found: PlayerData,
        game_ids: list[int],
        seats: dict[int, int],
        results: dict[int, Entry],
        now: float,
    ) -> None:
        rows = partial(self._database.rows, slow=True)
        games = await rows("games", f"id IN {_listed(game_ids)}", (), partial(_game, now))
        shown = [game["game_id"] for game in games if "crib" in game]
        for game in games:
            # Written once: with its result, if it has one.
            if "crib" in game and game["game_id"] in results:
                results[game["game_id"]]["crib"] = game.pop("crib")
        found["games"] += games
        found["dailies"] += await rows("attempts", f"game_id IN {_listed(game_ids)}", (), _daily)
        found["reviews"] += await rows("reviews", f"game_id IN {_listed(shown)}", (), partial(_review, seats))


def _listed(ids: list[int]) -> str:
    return f"({', '.join(map(str, ids))})"


def _entry(layout: Layout, row: Row) -> Entry:
    return {
        each.name: list(row[each.name]) if each.type == "blob" else row[each.name] for each in layout.columns
    }


def _game(now: float, row: Row) -> Entry:
    terms, events = _TERMS.validate_json(row["terms"]), load_events(row["events"])
    entry = {"game_id": row["id"], "kind": terms.kind, **{name: row[name] for name in _GAME_COLUMNS}}
    if row["ended_at"] is not None and isinstance(events[-1], Ended) and terms.origin.policy.opens_at <= now:
        entry["crib"] = write_events(terms.rules, events, row["secret"])
    return entry


def _offer(user_id: int, offer: Offer) -> Entry:
    hosts = offer.host.user_id == user_id
    entry = {"venue": offer.venue.name, "expires_at": offer.expires_at, "host": hosts}
    if isinstance(lead := offer.lead, ToHistory):
        entry |= asdict(lead.entry if hosts else lead.entry.turned())
        if lead.takes_back:
            entry["takes_back"] = True
    return entry


def _daily(row: Row) -> Entry:
    return {name: row[name] for name in ("game_id", "day", "margin", "accuracy")}


def _review(seats: dict[int, int], row: Row) -> Entry:
    review, seat = _REVIEW.validate_json(row["review"]), seats[row["game_id"]]
    decisions = [
        {
            "deal": each.deal,
            "chosen": write_cards(each.chosen.cards),
            "best": write_cards(each.best.cards),
            "win_chance": round(each.chosen.win_chance, 4),
            "cost": round(each.cost, 4),
            "habit": each.habit,
        }
        for each in review.of(seat)
    ]
    return {"game_id": row["game_id"], "accuracy": review.accuracy(seat), "decisions": decisions}
