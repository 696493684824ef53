"""Two servers and two other places with people in them, the bot, and a watch on all that passes."""

import asyncio
import itertools
import logging
import shutil
import sqlite3
import traceback
from collections import Counter, deque
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Channel
from simcord.backend.serializers import message_payload
from simcord.builders import ChannelHandle, RoleHandle
from simcord.results import InteractionResult

from bot.chat.router import HANDLERS
from bot.model.refusal import RequestRefusal
from bot.render.refusal import explain
from bot.store.backups import back_up
from bot.store.files import copy_database
from tests.chats import COMMAND, COMPONENT, FORM, command_data, form_data
from tests.monkey import hidden, wounds
from tests.monkey.endings import Clocks, Endings
from tests.monkey.host import Life
from tests.monkey.loop import repeatable
from tests.monkey.screens import Screens
from tests.monkey.stored import Memory, Stored
from tests.monkey.trouble import Trouble, explains, http_error
from tests.rig.user_installs import UserInstalls

# Each has a mark that no other name has, and that escaping leaves whole.
NAMES = ("{} the Mod", "{} NoDMs", "**_~`|{}|`~_**[]<>#*_*_*_*", "{} @everyone <@1> שלום", "# {}", "{}")
MODERATOR, CLOSED_DMS, FORCED_PRIVATE, QUIETLY_PRIVATE = range(4)
NO_LONGER_OPEN = "no longer open"
CLOSING = ("CloseAnswer", "BackToHand")
MOST_UPLOAD = 10 * 2**20


@dataclass
class Person:
    user: object
    mark: str
    members: dict

    @property
    def id(self):
        return self.user.id


@dataclass
class Asked:
    """A tap, a command, or a form that has been sent."""

    what: str
    person: Person
    key: object
    at: float
    record: object = None
    # The message that was tapped.
    shown: object = None
    # Set if its answer was refused, or the bot stopped first.
    excused: bool = False
    answers: list = field(default_factory=list)
    # Whether its button names, by its number, something other than what it was made for.
    misdirected: bool = False
    # Whether it was a button that only closes its message, and that has gone.
    closed: bool = False
    # What leads back to it: the tap or command that brought up its button, or a way to type it again.
    after: object = None
    retype: object = None


@dataclass
class Backup:
    kind: str
    # None for an empty database.
    path: object
    memory: Memory


class _Unhurried(simcord.Env):
    """Used for its people and servers alone. A tap returns at once, and the loop is run separately."""

    async def _settle_internal(self, **_):
        pass


class World(logging.Handler):
    def __init__(self, seed, path):
        super().__init__()
        self.chance = Random(f"world {seed}")
        self.counts, self.findings, self.steps = Counter(), [], deque(maxlen=25)
        self.env = _Unhurried(discord.Client(intents=discord.Intents.none()))
        self.backend, self.clock, self._path = self.env.backend, self.env.backend.clock, path
        self.trouble = Trouble(self.clock, self.chance, self.counts)
        self.screens = Screens(self.backend)
        self.guilds = [self.env.create_guild(name) for name in ("The Pegs", "*Muggins* _Arms_")]
        for guild in (*self.guilds, self.guilds[0]):
            guild.create_text_channel("crib_bage_")
        self.installs = UserInstalls(self.backend)
        self.outside = [self.installs.dm(), self.installs.server()]
        self._numbers = itertools.count(100)
        self.people = [self.newcomer(role) for role in range(len(NAMES))]
        # The ids of those who have blocked the bot, for now.
        self.blocking = set()
        # Those who have deleted their data, and those of them who had by the last restore.
        self.deleted, self._deleted_before_restore = [], []
        self.stored = Stored(path, lambda: self.clock.now().timestamp())
        self.rebuild_is_due = False
        # Those that the bot has disowned, which nobody who wants to get on taps again.
        self.dead_keys = set()
        # By verb, oldest first: the last such button to be shown, and what its message answered.
        self.sightings = {}
        self.endings = Endings(self.stored, self.counts)
        # The tokens with a message that was posted without the bot hearing so.
        self._unheard = set()
        self._asked, self._answering, self._starting = {}, None, False
        for name in ("commit_message", "edit_message"):
            setattr(self.backend, name, self._watched(getattr(self.backend, name)))

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            stack.enter_context(repeatable(self.clock, self.chance, self._run_statement))
            watched = {kind: partial(self._serve, handler) for kind, handler in HANDLERS.items()}
            stack.enter_context(patch.dict(HANDLERS, watched))
            logging.getLogger().addHandler(self)
            stack.callback(logging.getLogger().removeHandler, self)
            self._start()
            stack.callback(lambda: self.life.end(clean=False))
            stack.callback(self.stored.close)
            self.wait(10)
            yield self

    def newcomer(self, role):
        mark = f"Qz{next(self._numbers)}x"
        user = self.env.create_user(mark.lower(), global_name=NAMES[role].format(mark))
        members = {}
        for guild in self.guilds:
            granted = discord.Permissions(manage_messages=True, manage_guild=True)
            roles = [guild.create_role("mods", permissions=granted)] if role == MODERATOR else []
            members[guild.id] = guild.add_member(user, roles=roles)
        for place in self.outside:
            place.people.add(user.id)
        server = self.outside[-1]
        {FORCED_PRIVATE: server.restricted, QUIETLY_PRIVATE: server.quietly_restricted}.get(role, set()).add(
            user.id
        )
        return Person(user, mark, members)

    def person(self, user_id):
        return next((each for each in self.people if each.id == user_id), None)

    @property
    def channels(self):
        return [each for each in self.backend.channels.values() if each.guild_id]

    def note(self, step):
        self.steps.append(f"{self.clock.elapsed:11.2f}  {step}")

    def find(self, check, what):
        if not any(what == other for _, other, _ in self.findings):
            self.findings.append((check, what, list(self.steps)))

    def check(self, check, faults):
        for fault in faults:
            self.find(check, fault)

    def _start(self):
        self.life = Life(self.backend, self.chance, self._path, self._carry)
        self._starting = True
        self.life.start(rebuild=self.rebuild_is_due)
        self._starting = self.rebuild_is_due = False

    def restart(self, *, clean, down_for, meanwhile=lambda: None):
        """`meanwhile` is called with the bot stopped."""
        with self.clocks_watched():
            self._stop(clean=clean, down_for=down_for)
            meanwhile()
            self._start()
            self.wait(1)

    def _stop(self, *, clean, down_for):
        self.life.end(clean=clean)
        for asked in self._asked.values():
            asked.excused |= self.clock.elapsed - asked.at < 60
        self._judge_endings()
        self.clock.advance(down_for)

    @contextmanager
    def clocks_watched(self):
        before = Clocks(self.stored, self.life.stopwatch.read(), self.clock.elapsed)
        yield
        after = Clocks(self.stored, self.life.stopwatch.read(), self.clock.elapsed)
        self.check("clocks", after.moved_since(before))

    def damage(self, chance):
        """Gives the wound, if one could be made."""
        self.stored.refresh()
        if wound := wounds.inflict(self._path, chance, self.stored.wounds):
            self.note(f"damage: {wound}")
            self.stored.note_wound(wound)
            # The bot cannot see such damage. `cribbage rebuild` is its host's remedy, and so is tried here.
            self.rebuild_is_due = wound.table in wounds.BOOKS and wound.looks_sound
            self.counts["damaged rows that looked sound, and were rebuilt"] += self.rebuild_is_due
        return wound

    def back_up(self, *, plain=False):
        """A plain copy has nothing to mark it as a backup, like one that `cp` has made."""
        path = self._path.with_name(f"backup-{next(self._numbers)}.db")
        (copy_database if plain else back_up)(self._path, path)
        return Backup("a plain copy" if plain else "a backup", path, self.stored.memory_for_a_backup())

    def restore(self, backup, *, down_for=60):
        """By the documented steps."""
        self._stop(clean=True, down_for=down_for)
        self.stored.go_back_to(backup.memory)
        for file in self._path.parent.glob(f"{self._path.name}*"):
            file.unlink()
        if backup.path:
            shutil.copy(backup.path, self._path)
        self._deleted_before_restore = list(self.deleted)
        self._start()
        self.wait(1)

    def _judge_endings(self):
        for check, fault in self.endings.faults():
            self.find(check, fault)

    def wait(self, seconds):
        self.life.run_for(seconds)
        self._judge_endings()
        for token, asked in list(self._asked.items()):
            age, record = self.clock.elapsed - asked.at, asked.record
            if age > 15 * 60:
                del self._asked[token]
            # Asking Discord to wait is not yet an answer.
            waiting = record.loading or not (asked.answers or asked.closed or record.modal)
            late = (age > 3 and not record.responded) or (age > 15 * 60 and waiting)
            if late and not asked.excused:
                asked.excused = True
                self.find("answers", f"no answer to {asked.what}")
        while self.installs.violations:
            self.find("limits", f"where it can only answer: {self.installs.violations.pop()}")
        # simcord keeps these for ever.
        self.backend.transcript.clear()
        self.backend.http_requests.clear()

    def tap(self, person, shown, key):
        self.counts["taps"] += 1
        self.counts["verb", key.verb] += 1
        shown.tapped_by[person.id] = key
        actor = person.members.get(self.backend.channels[shown.raw.channel_id].guild_id, person.user)
        data = {"custom_id": key.custom_id, "component_type": 2}
        if key.menu:
            data = {"custom_id": key.menu, "component_type": 3, "values": [key.custom_id]}
        if key.verb == "ChallengePicked":
            picked, resolved = self.chance.choice(self.people).user, {}
            simcord.interactions.resolve_handle(actor, picked, resolved, channel_id=shown.raw.channel_id)
            data |= {"component_type": 5, "values": [str(picked.id)], "resolved": resolved}
        if place := self.installs.places.get(shown.raw.channel_id):
            sending = self._send_outside(place, person, COMPONENT, data, shown.raw)
        else:
            sending = simcord.actors._component_interaction(actor, shown.raw, data)
        stale = "" if key in shown.keys else " (stale)"
        self.counts["stale taps"] += bool(stale)
        misdirected = self.is_misdirected(shown, key)
        self.counts["taps on a button whose number has been given again"] += misdirected
        self.endings.note_tap(person.id, key.verb, shown.made_for[key])
        what = f"{key.verb} {key.custom_id}{stale}"
        asked = self._ask(what, person, shown.raw.channel_id, sending, key)
        asked.shown, asked.misdirected, asked.after = shown, misdirected, shown.answer_to
        return asked

    def send_form(self, opened, typed):
        """`opened` is the tap that was answered with the form."""
        person, shown, key = opened.person, opened.shown, opened.key
        self.counts["forms sent"] += 1
        data, channel = form_data(opened.record.modal, typed), self.backend.channels[shown.raw.channel_id]
        if place := self.installs.places.get(channel.id):
            self.counts["forms sent outside"] += 1
            sending = self._send_outside(place, person, FORM, data, shown.raw)
        else:
            actor = person.members.get(channel.guild_id, person.user)
            sending = simcord.actors._dispatch_actor_interaction(
                actor,
                FORM,
                ChannelHandle(self.env, getattr(actor, "guild", None), channel),
                data,
                extra={"message": message_payload(self.backend, shown.raw)},
                source_message_id=shown.id,
            )
        self.endings.note_tap(person.id, key.verb, shown.made_for[key])
        what = f"the form of {opened.what}, with {typed}"[:200]
        asked = self._ask(what, person, channel.id, sending, key)
        asked.misdirected, asked.after = self.is_misdirected(shown, key), opened.after
        return asked

    def is_misdirected(self, shown, key):
        now = self.stored.things_named(dict(key.fields))
        return any(now[name] not in (None, thing) for name, thing in shown.made_for[key].items())

    def command(self, person, channel, name, options):
        """In the bot's DM, if `channel` is None."""
        self.counts["commands"] += 1
        self.counts["command", name] += 1
        actor = person.members[channel.guild_id] if channel else person.user
        where = [ChannelHandle(self.env, actor.guild, channel)] if channel else []
        given = {key: value.user if isinstance(value, Person) else value for key, value in options.items()}
        told = {key: getattr(value, "mark", value) for key, value in options.items()}
        # An invite code is drawn from no seed, so it would differ when a run is repeated.
        told.pop("code", None)
        channel_id = (channel or person.user.dm_channel).id
        asked = self._ask(f"/{name} {told}"[:200], person, channel_id, actor.slash(*where, name, **given))
        asked.retype = partial(self._retype, person, channel, name, options)
        return asked

    def _retype(self, person, channel, name, options):
        """Unless someone or somewhere that it names may have gone."""
        named = [person, channel, *options.values()]
        people = [each for each in named if isinstance(each, Person)]
        places = [each for each in named if isinstance(each, Channel | ChannelHandle)]
        if all(self.person(it.id) for it in people) and all(it.id in self.backend.channels for it in places):
            self.command(person, channel, name, options)

    def command_outside(self, person, place, name, options):
        self.counts["commands"] += 1
        self.counts["commands outside"] += 1
        self.counts["command", name] += 1
        data = command_data(person.user, place.id, name.split()[1], options)
        told = {key: getattr(value, "mark", value) for key, value in options.items()}
        sending = self._send_outside(place, person, COMMAND, data)
        return self._ask(f"/{name} {told} outside"[:200], person, place.id, sending)

    async def _send_outside(self, place, person, kind, data, message=None):
        record, payload = self.installs.payload(place, person.id, kind, data, message)
        self.backend.emit("INTERACTION_CREATE", payload)
        return InteractionResult(self.env, record)

    def menu(self, person, channel, name, target):
        self.counts["commands"] += 1
        self.counts["command", name] += 1
        actor = person.members[channel.guild_id]
        sending = actor.context_menu(
            ChannelHandle(self.env, actor.guild, channel), name, target.members[channel.guild_id]
        )
        return self._ask(f"{name} on {target.mark}", person, channel.id, sending)

    def things_in(self, channel):
        """The channels and roles that a command's option can name there."""
        guild = next((each for each in self.guilds if channel and each.id == channel.guild_id), None)
        if guild is None:
            return {}
        texts = [each for each in self.channels if each.guild_id == guild.id and not each.thread_metadata]
        roles = self.backend.guilds[guild.id].roles.values()
        return {
            "channel": [ChannelHandle(self.env, guild, each) for each in texts],
            "role": [RoleHandle(self.env, guild, each) for each in roles],
        }

    def _ask(self, what, person, channel_id, sending, key=None):
        place = self.backend.channels[channel_id]
        where = "DM" if place.recipient_ids else f"#{channel_id % 9973}"
        self.note(f"{person.mark} in {where}: {what}")
        asked = Asked(what, person, key, self.clock.elapsed)
        asked.record = self.life.loop.run_until_complete(sending)._interaction
        self._asked[asked.record.token] = asked
        return asked

    async def _serve(self, handler, request, tap):
        """A refusal is raised, and so is not counted. Nor is a form, until it has been sent."""
        await handler(request, tap)
        if (asked := self._asked.get(request.interaction.token)) and not asked.record.modal:
            self.counts["served", type(tap).__name__] += 1

    def _run_statement(self, work):
        if self.life.dead and hasattr(work, "func") and work.func.__name__ != "close":
            raise sqlite3.OperationalError("the process is dead")
        if not self._starting:
            self.trouble.check_disk(work)
        return work()

    async def _carry(self, send, route, *arguments, **options):
        await asyncio.sleep(self.chance.uniform(0.02, 0.12))
        if self.life.dead:
            raise asyncio.CancelledError
        self.counts["requests"] += 1
        asked = self._asked.get(route.webhook_token)
        try:
            self._answering = asked
            if not self._starting and (error := self._refusal(route, options)):
                # A connection may drop after the request has been carried out.
                if not isinstance(error, discord.HTTPException) and self.chance.random() < 0.5:
                    await send(route, *arguments, **options)
                    if route.method == "POST":
                        self._unheard.add(route.webhook_token)
                raise error
            response = await send(route, *arguments, **options)
            if asked and asked.key and asked.key.verb in CLOSING:
                asked.closed |= route.method == "DELETE" and route.path.endswith("@original")
            return response
        except Exception as error:
            if getattr(error, "code", None) == 40094 and route.webhook_token in self._unheard:
                # The bot could not have counted this token's follow-ups.
                self.installs.violations.pop()
            if getattr(error, "code", None) in (50035, 50006):
                # Another edit may have just replaced a file. That breaks no limit, and excuses no answer.
                if "unknown attachment" not in str(error):
                    self.find("limits", f"Discord rejected {route.method} {route.path}: {error}")
            elif asked and getattr(error, "code", None) != 10062:
                asked.excused = True
            raise
        finally:
            self._answering = None

    def _refusal(self, route, options):
        channel = self.backend.channels.get(int(route.channel_id or 0))
        place = "channel" if channel and channel.guild_id else "dm"
        path = route.path.replace("channels/{channel_id}", place).lstrip("/")
        request = f"{route.method} {path}{' files' * bool(options.get('files'))}"
        if channel and route.method == "POST" and any(map(self._refuses_dms, channel.recipient_ids)):
            self.counts["DMs refused by a block"] += bool(self.blocking.intersection(channel.recipient_ids))
            return http_error(403, 50007)
        return self.trouble.refusal(request)

    def _refuses_dms(self, user_id):
        return user_id == self.people[CLOSED_DMS].id or user_id in self.blocking

    def _watched(self, write):
        def watched(*arguments, **options):
            message = write(*arguments, **options)
            self._inspect(self.screens.note(message))
            return message

        return watched

    def _inspect(self, shown):
        self.counts["messages checked"] += 1
        asked, attached = self._answering, shown.raw.attachments
        if asked:
            shown.answer_to = asked
            asked.answers.append(shown)
        for key in shown.keys:
            self.sightings.pop(key.verb, None)
            self.sightings[key.verb] = key, shown.answer_to
            if key not in shown.made_for:
                shown.made_for[key] = self.stored.things_named(dict(key.fields))
        if asked and asked.misdirected and not _only_refuses(shown):
            self.find("buttons", f"{asked.what} was made for something else, but gave {shown.text!r}")
        for person in self._deleted_before_restore:
            if shown.reader == person.id or person.mark in shown.text or str(person.id) in shown.text:
                self.find(
                    "deleted", f"after a restore, a message is to or about {person.mark}: {shown.text!r}"
                )
        if asked and asked.key and NO_LONGER_OPEN in shown.text:
            self.dead_keys.add(asked.key)
        # An answer reaches their DM even if they take none, and so is no sign that they do.
        if shown.reader and not (shown.raw.is_ephemeral or asked or self._refuses_dms(shown.reader)):
            self.endings.note_dm(shown)
        if explain(RequestRefusal.FAILED) in shown.text:
            self.find("answers", f"'Something went wrong' in answer to {asked and asked.what}")
        if sum(each["size"] for each in attached) > MOST_UPLOAD:
            self.find("limits", "an upload is too large")
        written = (each for each in attached if not each["filename"].endswith(".png"))
        files = [self.backend.cdn.get(each["url"]).decode() for each in written]
        for leak in hidden.leaks(self.stored, shown, files, asked, self.clock.now().timestamp()):
            reader = self.person(shown.reader).mark if self.person(shown.reader) else "others"
            self.find("hidden", f"{leak} shown to {reader} in {shown.text!r} {shown.custom_ids}")

    def emit(self, record):
        """Each line of the log."""
        if record.levelno < logging.WARNING:
            return
        error = record.exc_info[1] if record.exc_info else None
        if cards := hidden.cards_in(f"{record.getMessage()} {error}"):
            self.find("hidden", f"cards {sorted(cards)} in the log: {record.getMessage()}")
        if record.levelno < logging.ERROR:
            return
        if explains(record):
            self.counts["errors logged for injected faults"] += 1
        elif wounds.explain(self.stored.wounds, record):
            self.counts["errors logged for damaged rows"] += 1
        else:
            trace = "".join(traceback.format_exception(error, limit=-4)) if error else ""
            self.find("errors", f"{record.getMessage()}: {error!r}\n{trace}")


def _only_refuses(shown):
    """The player's own list comes with the word that a button is from lost time."""
    if shown.text.startswith(explain(RequestRefusal.LOST_TIME)):
        return True
    refusals = (NO_LONGER_OPEN, explain(RequestRefusal.NOT_SAVED))
    return not shown.keys and any(words in shown.text for words in refusals)
