"""Timing a load from Discord's side: what each move is still waiting to see."""

import re
import time
from bisect import bisect_left
from collections import defaultdict

from tests.rig.players import UPDATE

THROWS, SHOW = 2, 10
# By whether it went through a token, and whether it made a new message.
_KINDS = {(True, True): "follow-up", (True, False): "token", (False, True): "post", (False, False): "edit"}


class Gauges:
    """Progress through a game is (deal, moves made in it): two throws, then eight cards."""

    def __init__(self, crowd, pairs):
        self.panel_waits, self.table_waits, self.calls = [], [], []
        self._pairs = {user_id: pair for pair in pairs for user_id in pair.people}
        self._channels = crowd.backend.channels
        self._moves = defaultdict(int)
        self._awaited_panels, self._awaited_tables = defaultdict(list), defaultdict(list)
        crowd.watchers.append(self._sent)
        crowd.discord.watchers.append(self._called)

    def _sent(self, sent):
        if not sent.is_move or sent.user_id not in self._pairs:
            return
        pair, game_id = self._pairs[sent.user_id], sent.custom_id.split(":")[2]
        deal, made = divmod(self._moves[game_id], SHOW)
        self._moves[game_id] += 1
        self._awaited_tables[pair.number].append((sent.at, (deal + 1, made + 1)))
        # The first throw of a deal changes nothing on the other panel.
        if made:
            self._awaited_panels[pair.dms[1 - pair.people.index(sent.user_id)]].append(sent.at)

    def _called(self, call):
        self.calls.append(call)
        message = call.result if isinstance(call.result, dict) else {}
        if "channel_id" not in message:
            return
        channel_id, now = int(message["channel_id"]), time.monotonic()
        self.panel_waits += [(at, now - at) for at in self._awaited_panels.pop(channel_id, ())]
        progress, named = _progress(message["content"]), re.search(r"(?:Ann|Ben)(\d+)", message["content"])
        if not (progress and named and self._channels[channel_id].guild_id):
            return
        # Players are named for their pair, which tells apart the games that share a channel.
        awaited = self._awaited_tables[int(named[1])]
        self.table_waits += [(at, now - at) for at, move in awaited if move <= progress]
        awaited[:] = [(at, move) for at, move in awaited if move > progress]

    def waits(self, sent, start, end):
        """Seconds, for all that the pairs sent in the window. What never came counts as waiting until now."""
        now = time.monotonic()
        panels = self.panel_waits + [(at, now - at) for ats in self._awaited_panels.values() for at in ats]
        tables = self.table_waits + [
            (at, now - at) for moves in self._awaited_tables.values() for at, _ in moves
        ]
        answers = [
            (each.at, (each.answered_at or now) - each.at) for each in sent if each.user_id in self._pairs
        ]
        return [
            sorted(wait for at, wait in found if start <= at < end) for found in (answers, panels, tables)
        ]

    def picture_shares(self, start, end):
        """Of the panels that were written in the window, and of the tables, the share that had a picture."""
        panels, tables = [], []
        for call in self.calls:
            # A message with no buttons is over, and has no picture at the best of times.
            if start <= call.at < end and call.message.get("components"):
                in_server = self._channels[int(call.message["channel_id"])].guild_id
                (tables if in_server else panels).append(bool(call.message["attachments"]))
        return [sum(found) / max(1, len(found)) for found in (panels, tables)]

    def pictures(self, start, end):
        return [file.fp.getvalue() for call in self.calls if start <= call.at < end for file in call.files]


def _progress(text):
    """From a full table, a show or a compact table. A thread's summary shows no plays, so it has none."""
    if re.search(r"^## ", text, re.M):
        return (float("inf"), 0)
    if not (heading := re.search(r"^(?:### |\*\*)Deal (\d+)(?: · (the show))?", text, re.M)):
        return None
    deal, text = int(heading[1]), text[heading.end() :]
    if heading[2]:
        return (deal, SHOW)
    if "starter" in text.lower():
        return (deal, min(SHOW - 1, THROWS + len(re.findall(r"^(<:|`)", text, re.M))))
    return (deal, 0 if " and " in text else 1)


def p99(waits):
    return waits[int(0.99 * len(waits))]


def busiest_second(times):
    return max(bisect_left(times, at + 1) - index for index, at in enumerate(times))


def recorded_taps(sent, calls):
    """Each tap with its answer, and whatever other requests came before the next, for `bare` to repeat."""
    taps = [each for each in sent if each.callback == UPDATE]
    times, by_id = [each.at for each in taps], {str(each.record.id): index for index, each in enumerate(taps)}
    recorded = [{"move": each.is_move, "requests": []} for each in taps]
    for call in calls:
        _, area, first, *rest = call.path.split("/")
        request = {"body": call.body, "picture": bool(call.files), "channel": call.channel_id or 0}
        if area == "interactions" and first in by_id:
            recorded[by_id[first]]["requests"].insert(
                0, request | {"kind": "answer", "body": call.body["data"]}
            )
        elif area != "interactions" and times[0] <= call.at <= times[-1]:
            kind = _KINDS[area == "webhooks", call.method == "POST"]
            request |= {"kind": kind, "message": int(rest[-1]) if kind == "edit" else 0}
            recorded[bisect_left(times, call.at) - 1]["requests"].append(request)
    return taps, recorded
