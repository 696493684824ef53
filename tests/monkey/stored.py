"""The truth: the games as committed, read on a connection of the monkey's own."""

import sqlite3
from collections import defaultdict

from pydantic import TypeAdapter

from bot.model.setup import Terms
from bot.store.game.events import load_events
from engine import events as ev
from engine.state import State, evolve

_TERMS = TypeAdapter(Terms)


class StoredGame:
    def __init__(self, row, seats):
        self.id, self.guild_id, self.channel_id = row["id"], row["guild_id"], row["channel_id"]
        self.secret = row["secret"].hex()
        self.terms = _TERMS.validate_json(row["terms"])
        # By seat, as the game began: None for the computer.
        self.people = [seat["user_id"] for seat in seats]
        self.state = State.before_start(self.terms.rules)
        self.length = 0
        # By deal: the cards that have been face up, and each seat's cards as dealt.
        self.face_up, self.dealt = defaultdict(set), {}
        # Each hand as dealt, and as it counts with the starter, with its seat.
        self.hands = defaultdict(list)

    def take(self, events):
        for event in load_events(events[self.length :].strip()):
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


class Stored:
    def __init__(self, path):
        self.path = path
        self._connection = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
        self._connection.row_factory = sqlite3.Row
        self._games, self._version = {}, None

    def close(self):
        self._connection.close()

    def rows(self, sql, *parameters):
        return self._connection.execute(sql, parameters).fetchall()

    @property
    def games(self):
        if (version := self.rows("PRAGMA data_version")[0][0]) != self._version:
            self._version = version
            for game_id, length, terms in self.rows("SELECT id, length(events), terms FROM games"):
                if game_id not in self._games or self._games[game_id].length != length:
                    self._read(game_id)
                if self._games[game_id].terms.origin.policy.withheld:
                    self._games[game_id].terms = _TERMS.validate_json(terms)
        return self._games

    def _read(self, game_id):
        (row,) = self.rows("SELECT * FROM games WHERE id = ?", game_id)
        if game_id not in self._games:
            seats = self.rows("SELECT * FROM seats WHERE game_id = ? ORDER BY seat", game_id)
            self._games[game_id] = StoredGame(row, seats)
        self._games[game_id].take(row["events"])

    @property
    def open_games(self):
        return [game for game in self.games.values() if not game.result]
