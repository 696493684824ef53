"""The truth: the games as committed, read on a connection of the monkey's own."""

import copy
import itertools
import json
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.model.setup import Terms
from bot.store.game.events import load_events
from engine import events as ev
from engine.state import State, evolve

_TERMS = TypeAdapter(Terms)
# The table of each thing that a button can name, by the name of the button's field.
TABLES = {"game": "games", "offer": "invitations", "duel": "duels", "event": "nights", "solo": "solos"}
# The monkey reads these as they were before it damaged them. It reads the record books as they are.
_SOURCES = (*TABLES.values(), "seats")


class StoredGame:
    def __init__(self, row, seats, since):
        self.id, self.guild_id, self.channel_id = row["id"], row["guild_id"], row["channel_id"]
        self.secret, self.reach = row["secret"].hex(), row["reach"]
        self.terms = _TERMS.validate_json(row["terms"])
        # By seat, as the game began: None for the computer.
        self.people = [seat["user_id"] for seat in seats]
        self.state = State.before_start(self.terms.rules)
        self.length = 0
        # By deal: the cards that have been face up, and each seat's cards as dealt.
        self.face_up, self.dealt = defaultdict(set), {}
        # Each hand as dealt, and as it counts with the starter, with its seat.
        self.hands = defaultdict(list)
        # It was dealt, and its awaited move was asked for, no earlier than these Unix times.
        self.dealt_since = self.awaited_since = since
        # Whether a restore has brought it, or its cards, back.
        self.reopened = False
        # Those who have had a hand of it by DM.
        self.dm_takers = frozenset()
        # Whether its ending has been checked.
        self.judged = False

    def copy(self):
        other = copy.copy(self)
        other.face_up, other.hands = copy.deepcopy((self.face_up, self.hands))
        other.dealt = dict(self.dealt)
        return other

    def take(self, events, since):
        for event in load_events(events[self.length :].strip()):
            # Everyone throws on the same clock.
            if isinstance(event, ev.Dealt | ev.Turned | ev.Played | ev.Claimed | ev.Called):
                self.awaited_since = since
            self.state = state = evolve(self.state, event)
            deal = len(state.deals)
            match event:
                case ev.Dealt(hands):
                    self.dealt[deal] = [frozenset(map(str, hand)) for hand in hands]
                    self.hands[deal] += enumerate(self.dealt[deal])
                case ev.Turned(card):
                    self.face_up[deal].add(str(card))
                    counted = (frozenset(map(str, (*hand, card))) for hand in state.kept)
                    self.hands[deal] += enumerate(counted)
                case ev.Played(_, card):
                    self.face_up[deal].add(str(card))
                case ev.Shown(_, cards):
                    self.face_up[deal].update(map(str, cards))
        self.length = len(events)

    @property
    def result(self):
        return self.state.result

    @property
    def awaited(self):
        return [self.people[seat] for seat in self.state.waiting if self.people[seat]]

    def is_open_to_all(self, now):
        return self.result is not None and now >= self.terms.origin.policy.opens_at

    def known_to(self, user_id, deal):
        """`user_id` is None for the whole channel."""
        if user_id and user_id in self.people and deal in self.dealt:
            return self.face_up[deal] | self.dealt[deal][self.people.index(user_id)]
        return self.face_up[deal] if self.terms.origin.policy.public else set()


@dataclass
class Memory:
    """What the monkey knows of one database. A backup takes a copy of it along."""

    games: dict = field(default_factory=dict)
    wounds: list = field(default_factory=list)
    # By field and number. A serial is never given twice, as a number may be.
    serials: dict = field(default_factory=dict)
    # What a restore has brought back: the secrets of daily games, and the numbers of solo games.
    reopened_secrets: set = field(default_factory=set)
    reopened_solos: set = field(default_factory=set)

    def copy(self):
        games = {game_id: game.copy() for game_id, game in self.games.items()}
        rest = (self.wounds, self.serials, self.reopened_secrets, self.reopened_solos)
        return Memory(games, *map(copy.copy, rest))


class Stored:
    def __init__(self, path, now):
        self.path, self._now = path, now
        self._memory = Memory()
        self._connection = self._version = None
        self._looked_at = now()
        self._serials = itertools.count(1)

    def close(self):
        """It is opened again when it is next read."""
        if self._connection:
            self._connection.close()
        self._connection = self._version = None

    def rows(self, sql, *parameters):
        if self._connection is None:
            self._connection = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
            self._connection.row_factory = sqlite3.Row
            for table in _SOURCES:
                self._undo_wounds(table)
        return self._connection.execute(sql, parameters).fetchall()

    def _undo_wounds(self, table):
        """With a view of the same name, which only this connection has. `main.games` is the table itself."""
        if wounds := [wound for wound in self.wounds if wound.table == table]:
            columns = []
            for name in wounds[0].row:
                cases = [f"WHEN {it.locator} THEN {it.old_literal}" for it in wounds if it.column == name]
                columns.append(f"CASE {' '.join(cases)} ELSE {name} END AS {name}" if cases else name)
            self.rows(f"CREATE TEMP VIEW {table} AS SELECT {', '.join(columns)} FROM main.{table}")

    @property
    def wounds(self):
        return self._memory.wounds

    def note_wound(self, wound):
        self.wounds.append(wound)
        self.close()

    @property
    def spoiled(self):
        """The games whose own record has been damaged. Nothing else may suffer with them."""
        spoiled = {wound.game for wound in self.wounds if wound.table in ("games", "seats")}
        # A duel deals its games to the ids that it has, so a wild one becomes part of a game's record.
        if nobody := {
            wound.value for wound in self.wounds if wound.table == "duellists" and wound.is_wild_id
        }:
            spoiled |= {game.id for game in self._memory.games.values() if nobody.intersection(game.people)}
        return spoiled

    @property
    def reopened_solos(self):
        return self._memory.reopened_solos

    def memory_for_a_backup(self):
        """As it is to be once that has been restored."""
        self.refresh()
        memory = self._memory.copy()
        for game in memory.games.values():
            game.reopened |= not game.result
        secrets = self.rows("SELECT secret FROM days WHERE typeof(secret) = 'blob'")
        memory.reopened_secrets |= {secret.hex() for (secret,) in secrets}
        memory.reopened_secrets |= {it.secret for it in memory.games.values() if it.terms.kind == "daily"}
        memory.reopened_solos |= {row[0] for row in self.rows("SELECT id FROM solos WHERE score IS NULL")}
        return memory

    def go_back_to(self, memory):
        self.close()
        self._memory = memory.copy()

    @property
    def games(self):
        self.refresh()
        return self._memory.games

    def refresh(self):
        if (version := self.rows("PRAGMA data_version")[0][0]) != self._version:
            self._version, games = version, self._memory.games
            for game_id, length, terms in self.rows("SELECT id, length(events), terms FROM games"):
                if game_id not in games or games[game_id].length != length:
                    self._read(game_id)
                if games[game_id].terms.origin.policy.withheld:
                    games[game_id].terms = _TERMS.validate_json(terms)
            numbers = " UNION ALL ".join(f"SELECT '{name}', id FROM {TABLES[name]}" for name in TABLES)
            known = self._memory.serials
            self._memory.serials = {
                thing: known.get(thing) or next(self._serials) for thing in map(tuple, self.rows(numbers))
            }
        self._looked_at = self._now()

    def _read(self, game_id):
        games = self._memory.games
        (row,) = self.rows("SELECT * FROM games WHERE id = ?", game_id)
        if game_id not in games:
            seats = self.rows("SELECT * FROM seats WHERE game_id = ? ORDER BY seat", game_id)
            games[game_id] = game = StoredGame(row, seats, self._looked_at)
            game.reopened = game.secret in self._memory.reopened_secrets
        games[game_id].take(row["events"], self._looked_at)

    @property
    def open_games(self):
        """Apart from any that the bot has given up as damaged."""
        games = [game for game in self.games.values() if not game.result]
        if spoiled := self.spoiled:
            still_open = self.rows(
                "SELECT id FROM main.games JOIN main.seats ON game_id = id WHERE outcome = 'open'"
            )
            given_up = spoiled - {game_id for (game_id,) in still_open}
            return [game for game in games if game.id not in given_up]
        return games

    def things_named(self, numbers):
        """What a button's numbers stand for now, by field: a serial, or an entrant's id. None is nothing."""
        self.refresh()
        things = {name: self._memory.serials.get((name, numbers[name])) for name in TABLES if name in numbers}
        if "entrant" in numbers:
            nights = self.rows("SELECT night FROM nights WHERE id = ?", numbers["event"])
            players = json.loads(nights[0][0])["players"] if nights else []
            entered = numbers["entrant"] < len(players)
            things["entrant"] = players[numbers["entrant"]]["user_id"] if entered else None
        return things
