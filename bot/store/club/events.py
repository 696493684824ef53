"""Club nights and tournaments. Each is one JSON document, so a step of it is stored whole or not at all."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from operator import itemgetter
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json

from bot.model.event import TYPED_HONOURS_SECONDS, BigHand, ClubEvent, Posting, Title
from bot.model.history import BoardGame
from bot.model.pace import Stage
from bot.model.player import DELETED, Player
from bot.model.stats import SeasonHand
from bot.store.club.boards import add_season_cards
from bot.store.club.released_events import ReleasedNight, released_slams
from bot.store.club.rivalries import enter_board_game
from bot.store.database import Database, Row, Transaction
from bot.store.server import note_server
from engine.tournament.fixtures import BIG_HANDS, Finish, GameKey, Outcome, Round
from engine.tournament.honours import (
    gives_honours,
    grand_slams,
    real_board_winners,
    season_points,
    why_no_title,
)
from engine.tournament.memo import once_a_round
from engine.tournament.ranking import cards, champion
from engine.tournament.state import Format, Status

_EVENT = TypeAdapter(ClubEvent)
_ROUND: TypeAdapter[Round] = TypeAdapter(Round)


class DealtGame(NamedTuple):
    id: int
    # Open, sound and in time, so that there is no need to load it.
    in_play: bool


class _Decoded(NamedTuple):
    document: str
    event: ClubEvent


class ClubEventStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # By id, for events that are not over. One is used only while its row still holds that very document,
        # so the database stays the only truth, and any damage to it is still met.
        self._decoded: dict[int, _Decoded] = {}

    def forget_decoded(self) -> None:
        """After a deletion, since they hold names."""
        self._decoded.clear()

    async def create(self, event: ClubEvent) -> ClubEvent:
        async with self._database.transaction() as transaction:
            await note_server(transaction, event.venue.guild_id)
            return replace(event, id=await _insert(transaction, event))

    async def save(self, event: ClubEvent) -> None:
        document = _dump(event)
        async with self._database.transaction() as transaction:
            written = await _write(transaction, event, document)
        if written:
            self._keep(document, event)

    async def conclude(self, event: ClubEvent, now: float, following: ClubEvent | None = None) -> ClubEvent:
        """Save one that has just ended. All that it gives, and next week's night, are in the same commit."""
        guild_id = event.venue.guild_id
        assert guild_id is not None
        event = await self._judged(event, now)
        earned = [(event.players[entrant], points) for entrant, points in _season_cards(event).items()]
        event = replace(event, season_cards=len(earned), big_hands=await self._big_hands(event), slips=())
        await self._database.sift("servers", "guild_id = ?", [guild_id], slow=False)
        async with self._database.transaction() as transaction:
            # Its server may have been erased since it was read.
            if not await transaction.run("SELECT 1 FROM nights WHERE id = ?", [event.id]):
                return event
            ((season,),) = await transaction.run(
                "SELECT coalesce(max(season), 1) FROM servers WHERE guild_id = ?", [guild_id]
            )
            followed_by = await _insert(transaction, following) if following else 0
            event = replace(event, season=season, followed_by=followed_by)
            await _write(transaction, event, _dump(event))
            await add_season_cards(transaction, guild_id, event.id, season, earned)
            await _write_title(transaction, event)
            await _enter_lifetime_scores(transaction, event)
        self._decoded.pop(event.id, None)
        return event

    async def _judged(self, event: ClubEvent, now: float) -> ClubEvent:
        """With its slams and its title, and whatever comes too soon after the last from real boards."""
        tournament, since = event.tournament, now - TYPED_HONOURS_SECONDS
        first, typed = champion(tournament), real_board_winners(tournament)
        titled = first is not None and why_no_title(tournament, first) is None
        if titled and first in typed and event.winner and event.winner.user_id:
            titled = not any(each.won_at > since for each in await self.titles(event.winner.user_id))
            event = replace(event, title_too_soon=not titled)
        if at_stake := typed & season_points(tournament).keys():
            lately = f"guild_id = ? AND {_stored('ended_at')} > ?"
            earlier = await self._database.rows("nights", lately, [event.venue.guild_id, since], _event)
            spent = {
                each.players[entrant].user_id
                for each in earlier
                for entrant in real_board_winners(each.tournament) & _season_cards(each).keys()
            }
            too_soon = (entrant for entrant in sorted(at_stake) if event.players[entrant].user_id in spent)
            event = replace(event, cards_too_soon=tuple(too_soon))
        slams = tuple(sorted(grand_slams(tournament)))
        return replace(event, ended_at=now, slams=slams, title_won_at=now if titled else 0)

    async def _big_hands(self, event: ClubEvent) -> tuple[BigHand, ...]:
        """Of the games that were played for the cards, in an event that counts for the season."""
        tournament = event.tournament
        if not gives_honours(tournament):
            return ()
        played = [
            each
            for each in tournament.results()
            if each[0].round <= len(tournament.rounds) and each[2].played
        ]
        hands = [
            BigHand(entrant, points, on_real_board=True)
            for _, fixture, outcome in played
            for entrant, held in zip(fixture.entrants, outcome.big_hands, strict=False)
            for points in held
            if event.players[entrant].user_id and entrant not in event.cards_too_soon
        ]
        dealt = await self.dealt(event.id, (key for key, _, _ in played))
        games = f"game_id IN ({', '.join(str(each.id) for each in dealt.values())})"
        for user_id, held in await self._database.rows("results", games, (), itemgetter("user_id", "hands")):
            if (holder := event.entrant(user_id)) is not None:
                hands += [
                    BigHand(holder, points, on_real_board=False) for points in held if points in BIG_HANDS
                ]
        return tuple(hands)

    async def season_hands(self, guild_id: int, season: int) -> list[SeasonHand]:
        """The best first, and then the earliest. Those who are off the server's boards are left out."""
        where = f"guild_id = ? AND {_stored('season')} = ? AND {_stored('big_hands[0]')} IS NOT NULL"
        events = await self._database.rows("nights", where, [guild_id, season], _event, slow=True)
        members = await self._database.rows("members", "guild_id = ?", [guild_id], dict, slow=True)
        names = {each["user_id"]: each["name"] for each in members}
        taken_off = {each["user_id"] for each in members if each["taken_off"]}
        hands = [
            SeasonHand(
                replace(player, name=names.get(player.user_id, player.name)),
                hand.points,
                event.starts_at,
                hand.on_real_board,
            )
            for event in events
            for hand in event.big_hands
            if (player := event.players[hand.entrant]).user_id and player.user_id not in taken_off
        ]
        return sorted(hands, key=lambda hand: (-hand.points, hand.held_at))

    async def load(self, event_id: int) -> ClubEvent | None:
        if found := await self._where("id = ?", event_id):
            return found[0]
        self._decoded.pop(event_id, None)
        return None

    async def active(self) -> list[ClubEvent]:
        """Those whose final message is still to be posted."""
        return await self._where("active")

    async def open_for(self, user_id: int) -> list[ClubEvent]:
        """Those that they host, or are still playing in."""
        likely = await self._where("active AND instr(night, ?)", user_id)
        return [event for event in likely if event.is_open_for(user_id)]

    async def open_in(self, channel_id: int, format: Format) -> ClubEvent | None:
        here = await self._where("active AND channel_id = ?", channel_id)
        return next((each for each in here if each.format is format and not each.tournament.over), None)

    async def count_listed(self, guild_id: int) -> int:
        ((count,),) = await self._database.run(
            "SELECT count(*) FROM nights WHERE guild_id = ? AND listed", [guild_id]
        )
        return int(count)

    async def listed(self, guild_id: int, skip: int, most: int) -> list[ClubEvent]:
        """A server's, apart from those that were called off. Open ones come first, and then the newest."""
        where = "guild_id = ? AND listed ORDER BY active DESC, id DESC LIMIT ? OFFSET ?"
        return await self._database.rows("nights", where, [guild_id, most, skip], _event, slow=True)

    async def naming(self, user_id: int) -> list[ClubEvent]:
        """Those that they had any part in. Any that is not JSON might be one, and so is set aside."""
        holds_id = (
            "iif(json_valid(CAST(night AS TEXT)),"
            " EXISTS (SELECT 1 FROM json_tree(CAST(night AS TEXT)) WHERE atom = ?), TRUE)"
        )
        return await self._database.rows("nights", holds_id, [user_id], _event, slow=True)

    async def export(self, user_id: int) -> list[dict[str, Any]]:
        return [_part_in(event, user_id) for event in await self.naming(user_id)]

    async def titles(self, user_id: int) -> list[Title]:
        """The newest first."""
        return await self._database.rows("titles", "user_id = ? ORDER BY won_at DESC", [user_id], _title)

    async def posting(self, event_id: int) -> Posting | None:
        return await self._database.row("nights", "id = ?", [event_id], _posting)

    async def save_posting(self, event_id: int, posting: Posting) -> None:
        await self._database.run(
            "UPDATE nights SET message_id = :message_id, shown = :shown, announced = :announced,"
            " active = :active WHERE id = :id",
            {"id": event_id, **asdict(posting)},
        )

    async def note_game(self, event_id: int, key: GameKey, transaction: Transaction, game_id: int) -> None:
        await transaction.run(
            "UPDATE games SET night_table = ? WHERE id = ?", [_place(event_id, key), game_id]
        )

    async def dealt(self, event_id: int, among: Iterable[GameKey]) -> dict[GameKey, DealtGame]:
        """Those of these games that have been dealt."""
        keys = {_place(event_id, key): key for key in among}
        if not keys:
            return {}
        rows = await self._database.run(
            "SELECT night_table, id, ended_at IS NULL AND stage != ?"
            " AND id NOT IN (SELECT game_id FROM damaged WHERE source = 'games' AND game_id IS NOT NULL)"
            f" FROM games WHERE night_table IN ({', '.join('?' * len(keys))})",
            [Stage.OVERDUE, *keys],
        )
        found = {keys[place]: DealtGame(game_id, bool(in_play)) for place, game_id, in_play in rows}
        return dict(sorted(found.items()))

    async def _where(self, condition: str, *values: int) -> list[ClubEvent]:
        return await self._database.rows("nights", condition, values, self._decode)

    def _decode(self, row: Row) -> ClubEvent:
        known = self._decoded.get(row["id"])
        if known and known.document == row["night"]:
            return known.event
        self._decoded.pop(row["id"], None)
        event = _event(row)
        self._keep(row["night"], event)
        return event

    def _keep(self, document: str, event: ClubEvent) -> None:
        if not event.tournament.over:
            self._decoded[event.id] = _Decoded(document, event)


async def remove_player(transaction: Transaction, event: ClubEvent, user_id: int) -> None:
    """Their card stays, with nobody's name on it. An event that they were hosting passes to a player."""

    def nameless(player: Player) -> Player:
        return DELETED if player.user_id == user_id else player

    tournament, entrant = event.tournament, event.entrant(user_id)
    if entrant is not None and not tournament.over:
        tournament = tournament.with_status(entrant, Status.LEFT)
    heirs = (
        []
        if tournament.over
        else [event.players[each] for each in tournament.playing if each not in tournament.guests]
    )
    event = replace(
        event,
        host=next(iter(heirs), DELETED) if event.host.user_id == user_id else event.host,
        players=tuple(map(nameless, event.players)),
        tournament=tournament,
        announcements=tuple(replace(each, by=each.by and nameless(each.by)) for each in event.announcements),
    )
    await _write(transaction, event, _dump(event))


async def mend_titles(transaction: Transaction) -> None:
    missing = f"id NOT IN (SELECT event_id FROM titles) AND {_stored('title_won_at')}"
    for event in await transaction.rows("nights", missing, (), _event):
        await _write_title(transaction, event)


async def _write_title(transaction: Transaction, event: ClubEvent) -> None:
    holder, guild_id = event.winner, event.venue.guild_id
    if event.title_won_at and holder and holder.user_id and guild_id:
        # Without guests, or a host could be champion of as many as they cared to invent.
        players = len(event.tournament.field.difference(event.tournament.guests))
        title = Title(guild_id, event.name, event.format, players, event.title_won_at)
        await transaction.put(
            "titles", {"user_id": holder.user_id, "event_id": event.id, **asdict(title)}, "REPLACE"
        )


async def _enter_lifetime_scores(transaction: Transaction, event: ClubEvent) -> None:
    """Only as the event ends, since until then a score may be corrected."""
    for _, fixture, outcome in event.tournament.results():
        one, other = (event.players[entrant].user_id for entrant in fixture.entrants)
        if one and other and outcome.finish is Finish.REAL_BOARD and not outcome.unconfirmed:
            await enter_board_game(transaction, one, other, BoardGame(*outcome.scores), event.ended_at)


def _season_cards(event: ClubEvent) -> dict[int, int]:
    return {
        entrant: points
        for entrant, points in season_points(event.tournament).items()
        if event.players[entrant].user_id and entrant not in event.cards_too_soon
    }


def _stored(path: str) -> str:
    """SQL for a part of the document, which may be damaged."""
    return f"iif(json_valid(night), json_extract(night, '$.{path}'), NULL)"


async def _insert(transaction: Transaction, event: ClubEvent) -> int:
    place = {"guild_id": event.venue.guild_id, "channel_id": event.venue.channel_id}
    return await transaction.insert("nights", {**place, "night": _dump(event)})


async def _write(transaction: Transaction, event: ClubEvent, document: str) -> bool:
    listed = event.tournament.begun or not event.tournament.over
    return await transaction.changes(
        "UPDATE nights SET night = ?, listed = ? WHERE id = ?", [document, listed, event.id]
    )


def _dump(event: ClubEvent) -> str:
    """The rounds are nearly all of a large event, so only one that has changed is encoded again."""
    rounds = ",".join(map(_dump_round, event.tournament.rounds))
    without_rounds = replace(event, tournament=replace(event.tournament, rounds=()))
    rest = _EVENT.dump_json(without_rounds, by_alias=True).decode()
    # No name can look like this, since a quote within a string is escaped.
    before, after = rest.split('"rounds":[]')
    return f'{before}"rounds":[{rounds}]{after}'


@once_a_round
def _dump_round(fixtures: Round) -> str:
    return _ROUND.dump_json(fixtures).decode()


def _event(row: Row) -> ClubEvent:
    stored = from_json(row["night"])
    event = _EVENT.validate_python(stored) if "tournament" in stored else ReleasedNight(**stored).upgraded()
    if event.tournament.over and "slams" not in stored:
        event = replace(event, slams=released_slams(event.tournament, stored))
    tournament, entrants = event.tournament, set(range(len(event.players)))
    named = {
        *tournament.field,
        *tournament.draw,
        *tournament.guests,
        *(each.entrant for each in event.big_hands),
        *(at for each in event.announcements for at in each.entrants),
    }
    members = (each for at, each in enumerate(event.players) if at not in tournament.guests)
    people = all(each.user_id or each == DELETED for each in (event.host, *members))
    if not (people and named <= entrants and len(tournament.statuses) == len(entrants)):
        raise ValueError("a player is missing")
    return replace(event, id=row["id"])


def _posting(row: Row) -> Posting:
    return Posting(row["message_id"], row["shown"], row["announced"], bool(row["active"]))


def _title(row: Row) -> Title:
    return Title(row["guild_id"], row["event_name"], Format(row["format"]), row["players"], row["won_at"])


def _part_in(event: ClubEvent, user_id: int) -> dict[str, Any]:
    entrant = event.entrant(user_id)
    part = {
        "night": event.id,
        "format": event.format,
        "host": event.host.user_id == user_id,
        "actions": [each.what for each in event.announcements if each.by and each.by.user_id == user_id],
    }
    if entrant is None:
        return part
    return part | {
        "name": event.players[entrant].name,
        "card": str(cards(event.tournament)[entrant]),
        "status": event.tournament.statuses[entrant],
        "big_hands": [each.points for each in event.big_hands if each.entrant == entrant],
        "games": [
            _game_for(fixture.entrants.index(entrant), number, game)
            for number, fixtures in enumerate(event.tournament.every_round, 1)
            for fixture in fixtures
            if entrant in fixture.entrants
            for game in fixture.games
        ],
    }


def _game_for(side: int, number: int, game: Outcome) -> dict[str, Any]:
    """A dealt game's scores are exported with the game itself."""
    entry = {"round": number, "finish": game.finish, "won": game.winner == side}
    if game.finish is not Finish.REAL_BOARD:
        return entry
    held = game.big_hands[side] if game.big_hands else ()
    return entry | {"score": game.scores[side], "against": game.scores[1 - side], "big_hands": held}


def _place(event_id: int, key: GameKey) -> str:
    """Like 4/2/1 for event, round and table, and 4/2/1/3 for the third game of a match there."""
    return "/".join(map(str, (event_id, *(key if key.game > 1 else key[:2]))))
