"""Whether each game ended for a good reason, and whether anything moved a clock that it should not have."""

from typing import NamedTuple

from engine.events import Ending

MINUTE, HOUR, DAY = 60, 3600, 86400
MOVE_SECONDS = {"live": 5 * MINUTE, "relaxed": 48 * HOUR, "untimed": 30 * DAY}
# How long a move must have been awaited, for a game to end like this.
_WAITS = {"lapsed": 14 * DAY, "lapsed_untimed": 365 * DAY, "called_off": 30 * DAY}
# A duel has 48 hours, but trouble may put off the dealing of its games.
_DUEL_SECONDS = 47 * HOUR
_DECIDING = ("SettleAgainstOne", "SettleAgainstBoth", "RemoveEntrant", "EndGame")
_QUITTING = ("ConfirmResign", "ConfirmDeleteData")


class Deed(NamedTuple):
    """A tap that may end a game."""

    user_id: int
    verb: str
    # As `Stored.things_named` gives them.
    things: dict


class Endings:
    def __init__(self, stored, counts):
        self._stored, self._counts = stored, counts
        self._deeds = []

    def note_tap(self, user_id, verb, things):
        if verb in (*_DECIDING, *_QUITTING):
            self._deeds.append(Deed(user_id, verb, things))

    def note_dm(self, shown):
        for game in filter(None, map(self._stored.games.get, shown.games)):
            if not game.result:
                game.dm_takers |= {shown.reader}

    def faults(self):
        """In the games that have ended since this was last asked. Each comes with the name of its check."""
        for game in list(self._stored.games.values()):
            if game.result and not game.judged:
                game.judged = True
                ((why, ended_at),) = self._stored.rows(
                    "SELECT no_result, ended_at FROM games WHERE id = ?", game.id
                )
                if game.id not in self._stored.spoiled:
                    yield from self._faults_in(game, why, ended_at)

    def _faults_in(self, game, why, ended_at):
        how = why or game.result.how
        if why in ("settled", "ended_by_moderator"):
            yield from self._decided(game, why)
        elif how is Ending.RESIGNED or why == "player_deleted":
            quitter = game.people[game.result.seat]
            if not any(self._gives_up(deed, game) for deed in self._deeds if deed.user_id == quitter):
                yield "fair play", f"game {game.id} was resigned for a player who had not asked for that"
        if why in ("player_unreachable", "duel_unannounced") and self._could_reach_everyone(game):
            yield "fair play", f"game {game.id} is void ({why}), though all its players had been taking DMs"
        if why in ("duel_time_up", "duel_unannounced"):
            waited, due = ended_at - game.dealt_since, 0 if self._has_damaged_duel(game) else _DUEL_SECONDS
        elif how is Ending.FORFEITED or why in ("nobody_threw", "nobody_to_claim"):
            waited, due = ended_at - game.awaited_since, MOVE_SECONDS[game.terms.pace]
        else:
            waited, due = ended_at - game.awaited_since, _WAITS.get(why, 0)
        # Two readings of the time that should be equal may differ by a hair.
        if waited < due - 1:
            yield "clocks", f"game {game.id} ended ({how}) after only {waited:.0f} s"
        if why == "server_erased":
            yield "clocks", f"game {game.id} ended for its server's removing the bot, which none has done"

    def _decided(self, game, why):
        """Somebody with no stake in it must have done it. A player's own decision is a resignation."""
        # Ending one game of a duel calls off the other.
        games = [each for each in self._stored.games.values() if each is game or _share_a_duel(each, game)]
        players = {user_id for each in games for user_id in each.people}
        deeds = [deed for deed in self._deeds if any(self._is_aimed_at(deed, each) for each in games)]
        verbs = {deed.verb for deed in deeds if deed.verb in _DECIDING and deed.user_id not in players}
        if not verbs:
            yield "fair play", f"game {game.id} was decided ({why}), but by nobody outside it"
        elif why == "ended_by_moderator":
            self._counts["games ended by a moderator"] += 1
        else:
            self._counts["games settled by a removal" if "RemoveEntrant" in verbs else "games settled"] += 1

    def _is_aimed_at(self, deed, game):
        if deed.verb != "RemoveEntrant":
            return deed.things == self._stored.things_named({"game": game.id})
        event = self._stored.things_named({"event": getattr(game.terms.origin, "event", 0)})["event"]
        return deed.things["event"] == event and deed.things["entrant"] in game.people

    def _gives_up(self, deed, game):
        if deed.verb == "ConfirmDeleteData":
            return True
        removes_another = deed.verb == "RemoveEntrant" and deed.things["entrant"] != deed.user_id
        return self._is_aimed_at(deed, game) and not removes_another

    def _could_reach_everyone(self, game):
        # A damaged bookmark takes with it the bot's only note of the DMs that it had sent.
        forgotten = any(wound.game == game.id for wound in self._stored.wounds)
        return game.dm_takers.issuperset(filter(None, game.people)) and not forgotten

    def _has_damaged_duel(self, game):
        return game.terms.origin.duel in {wound.number_in("duels") for wound in self._stored.wounds}


def _share_a_duel(one, other):
    origins = one.terms.origin, other.terms.origin
    return all(origin.tag == "duel" for origin in origins) and origins[0].duel == origins[1].duel


class Clocks:
    """The clock of every open game at one moment, and the stopwatch that they all go by."""

    def __init__(self, stored, reading, elapsed):
        self._stored, self._reading, self._elapsed = stored, reading, elapsed
        self._rows = {
            row["id"]: row
            for row in stored.rows(
                "SELECT id, length(events), unalerted, stage, moved_at, deadline FROM games"
                " WHERE ended_at IS NULL"
            )
        }

    def moved_since(self, before):
        run = self._reading - before._reading
        # A crash loses the time since the last save, which trouble may have put off.
        if not -HOUR < run < self._elapsed - before._elapsed + 1:
            yield f"the stopwatch moved by {run:.0f} s in {self._elapsed - before._elapsed:.0f} s"
        for game_id in sorted((self._rows.keys() & before._rows.keys()) - self._stored.spoiled):
            old, new = before._rows[game_id], self._rows[game_id]
            # A move starts a new clock, and so does a change in who can be alerted.
            if old[:3] != new[:3]:
                continue
            # An outage may give time back, though never more than a move has. An untimed game's warning
            # brings its deadline forward from the day when it would lapse.
            latest = max(
                old["deadline"], self._reading + MOVE_SECONDS[self._stored.games[game_id].terms.pace]
            )
            earliest = old["deadline"] if old["stage"] or not new["stage"] else 0
            if new["moved_at"] != old["moved_at"] or not earliest <= new["deadline"] <= latest + HOUR:
                yield f"the clock of game {game_id} went from {old[3:]} to {new[3:]}"
