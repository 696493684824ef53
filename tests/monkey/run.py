"""One seeded run: a time of tapping and trouble, then calm, and then the reckoning."""

import gc
import itertools
from collections import Counter
from dataclasses import dataclass
from random import Random

import discord
from simcord.backend.models import Overwrite
from simcord.builders import UserHandle

from tests.monkey import books, options, trouble
from tests.monkey.screens import RECENT, VERBS
from tests.monkey.world import MODERATOR, World

MINUTE, HOUR, DAY = 60, 3600, 86400
# How much a player who wants to get on with a game likes each verb. They tap no other.
ONWARD = {
    "ThrowCards": 99,
    "PickCard": 9,
    "PlayCard": 9,
    "ClaimPoints": 9,
    "CallPoints": 9,
    "UnpickCard": 0.3,
}
# The game that is being followed is mostly spared these.
ENDINGS = {"ConfirmResign", "EndGame", "ClaimGame", "SettleAgainstOne", "SettleAgainstBoth"}
# How much more or less often than others these are tapped or run, since they start or end so much.
USER_MENU = 2
BIAS = {
    **dict.fromkeys(("Accept", "JoinTable", "JoinEvent", "StartEvent", "ThrowInSolo"), 5),
    **dict.fromkeys(("GiveUpSolo", "EndEvent", "LeaveEvent", "Resign"), 0.15),
    "ConfirmDeleteData": 0.4,
    **dict.fromkeys(("cribbage challenge", "cribbage night"), 2),
}


@dataclass
class Report:
    seed: int
    counts: Counter
    # Each is a check, what it found, and the steps before that.
    findings: list
    commands: list
    last_steps: list

    def __str__(self):
        told = (
            f"seed {self.seed}, {check}: {what}\n" + "\n".join(steps) for check, what, steps in self.findings
        )
        return "\n\n".join(told)


def unreached(counts, commands):
    return [verb for verb in VERBS if not counts["verb", verb]] + [
        f"/{name}" for name in commands if not counts["command", name]
    ]


def run(seed, taps, folder):
    with World(seed, folder.resolve() / f"monkey-{seed}.db").running() as world:
        monkey = Monkey(world, Random(seed))
        for step in itertools.count(1):
            if world.counts["taps"] >= taps:
                break
            monkey.step()
            if step % 50 == 0:
                gc.collect()
        monkey.reckon()
        return Report(seed, world.counts, world.findings, list(monkey.commands), list(world.steps))


class Monkey:
    def __init__(self, world, chance):
        self.world, self.chance = world, chance
        self.commands = options.commands(world.backend)
        self._following = None
        self._deleted = []
        self._restarting = False
        self._roughness = roughness = chance.choice([0.5, 2, 4])
        self._actions = {
            self.play: 90,
            self.explore: 14,
            self.tap_stale: 4,
            self.command: 8,
            self.jump: 1,
            self.begin_trouble: 1.2 * roughness,
            self.lift_trouble: 1.5,
            # A restart mends much, so some runs have none.
            self.restart: chance.choice([0, 0.5, 0.5]) * roughness,
            self.delete_message: 0.6 * roughness,
            self.change_channel: 0.25 * roughness,
        }

    def step(self):
        self._pick(self._actions, self._actions.get)()

    def _pick(self, items, weight):
        items = list(items)
        return self.chance.choices(items, [weight(each) for each in items])[0]

    def _pause(self):
        """Sometimes the next thing happens while the bot is still in the middle of this one."""
        hurried = self._restarting or self.chance.random() < 0.15
        self.world.wait(0.3 * self.chance.random() ** 2 if hurried else 1.2)
        if self._restarting:
            self._restarting = False
            self._restart_now()

    def play(self):
        """Stay with one game, so that games reach their ends."""
        games = [game for game in self.world.stored.open_games if any(map(self.world.person, game.awaited))]
        if not games:
            return self.command() if self.chance.random() < 0.3 else self.explore()
        if self._following is None or self._following.result or self.chance.random() < 0.004:
            self._following = self.chance.choice(games)
        game = self._following if self._following in games else games[0]
        self._try_to_move(game, self.chance.choice([*filter(None, map(self.world.person, game.awaited))]))
        return self._pause()

    def _try_to_move(self, game, person, *, lost=False):
        """Tap the newest panel, or else a way to one. Someone who is `lost` asks for their games."""
        world = self.world
        seen = (each for each in world.screens.newest() if each.reader in (None, person.id))
        for shown in () if lost else (each for each in seen if game.id in each.games):
            keys = [key for key in shown.keys if key.game == game.id]
            if moves := [key for key in keys if key.verb in ONWARD]:
                return world.tap(person, shown, self._pick(moves, lambda key: ONWARD[key.verb]))
            if ways := [key for key in keys if key.verb == "OpenHand"]:
                return world.tap(person, shown, ways[0])
        here = [each for each in world.channels if each.guild_id == game.guild_id]
        return world.command(person, self.chance.choice([None, *here]), "cribbage games", {})

    def _appeal(self, verb):
        return BIAS.get(verb, 1) / (3 + self.world.counts["verb", verb])

    def explore(self):
        """Tap anything in sight, favouring the verbs that have been tapped least."""
        by_verb = {}
        for shown in itertools.islice(self.world.screens.newest(), RECENT):
            if shown.reader is None or self.world.person(shown.reader):
                for key in shown.keys:
                    by_verb.setdefault(key.verb, []).append((shown, key))
        if by_verb:
            self._go_on(self._tap(*self.chance.choice(by_verb[self._pick(by_verb, self._appeal)])))

    def tap_stale(self):
        screens = self.world.screens
        if screens.stale:
            shown, key = screens.stale[-1 - int(len(screens.stale) * self.chance.random() ** 3)]
            if screens.exists(shown) and (shown.reader is None or self.world.person(shown.reader)):
                self._tap(shown, key)

    def _tap(self, shown, key):
        world = self.world
        game = world.stored.games.get(key.game)
        if game and game is self._following and key.verb in ENDINGS and self.chance.random() < 0.8:
            return None
        # In public, those whom it concerns are likelier to tap than passers-by.
        concerned = (game.people if game else []) + shown.raw.mention_user_ids
        if shown.raw.interaction_metadata:
            concerned.append(int(shown.raw.interaction_metadata["user"]["id"]))
        person = world.person(shown.reader) or self._pick(
            world.people, lambda each: 3 if each.id in concerned or each is world.people[0] else 1
        )
        # A rare button would otherwise hardly ever meet trouble.
        if key.verb not in ONWARD and self.chance.random() < 0.04 * self._roughness:
            self._begin(self.chance.choice(["failed commits", self.chance.choice(trouble.KINDS)]), 0.3, 1)
        if key.verb == "ConfirmDeleteData":
            return self._delete_data(person, shown, key)
        asked = world.tap(person, shown, key)
        if self.chance.random() < 0.05:
            world.wait(self.chance.uniform(0, 0.1))
            world.tap(person, shown, key)
        self._pause()
        return asked

    def _go_on(self, asked):
        """Follow where the answers lead, as someone does who is in a menu or a game for one."""
        while asked and asked.answers and (shown := asked.answers[-1]).keys:
            if self.chance.random() > (0.95 if shown.solos else 0.75) or not self.world.screens.exists(shown):
                return
            asked = self._tap(shown, self._pick(shown.keys, lambda key: BIAS.get(key.verb, 1)))

    def _delete_data(self, person, shown, key):
        """They never come back, so any later trace of them is a fault. A newcomer takes their place."""
        world = self.world
        # Whatever they asked for just before is finished first.
        world.wait(3)
        asked = world.tap(person, shown, key)
        world.wait(20)
        if any("data has been deleted" in answer.text for answer in asked.answers):
            world.counts["players deleted"] += 1
            role = world.people.index(person)
            world.people[role] = world.newcomer(role)
            self._deleted.append(person)
            self._check("books", books.traces(world.stored, person))

    def command(self):
        world = self.world
        name = self._pick(self.commands, lambda it: BIAS.get(it, 1) / (1 + world.counts["command", it]) ** 2)
        users = [*world.people, UserHandle(world.env, world.backend.bot_user)]
        root = options.root_of(world.backend, name)
        in_server = (
            root.get("contexts") == [0] or root.get("type") == USER_MENU or self.chance.random() < 0.85
        )
        outside = name.startswith("cribbage ") and self.chance.random() < 0.25
        channel = self.chance.choice(world.channels) if in_server and not outside else None
        person = self._pick(world.people, lambda each: 2 if each is world.people[0] else 1)
        if root.get("default_member_permissions"):
            person = world.people[MODERATOR]
        if root.get("type") == USER_MENU:
            asked = world.menu(person, channel, name, self.chance.choice(world.people))
        else:
            given = options.fill(
                self.commands[name], self.chance, {"user": users, **world.things_in(channel)}
            )
            if "code" in given and (
                codes := world.stored.rows("SELECT code FROM invitations WHERE code > ''")
            ):
                given["code"], channel, outside = self.chance.choice(codes)[0], None, False
            if outside:
                asked = world.command_outside(person, self.chance.choice(world.outside), name, given)
            else:
                asked = world.command(person, channel, name, given)
        self._pause()
        self._go_on(asked)

    def _count(self, what, detail):
        self.world.counts[what] += 1
        self.world.note(f"{what}: {detail}")

    def jump(self):
        seconds = self.chance.choice([20, 70, 250, 310, 310, 16 * MINUTE, 3 * HOUR, 28 * HOUR, 3 * DAY])
        self._count("time jumps", f"{seconds} s")
        self.world.wait(seconds)

    def begin_trouble(self):
        pick = self.chance.choice
        self._begin(pick(trouble.KINDS), pick([0.2, 0.5, 1]), pick([5, 30, 2 * MINUTE, 10 * MINUTE]))

    def _begin(self, kind, share, seconds):
        self._count("spells of trouble", f"{kind}, striking {share:.0%}, for {seconds} s")
        self.world.trouble.begin(kind, share, seconds)

    def lift_trouble(self):
        self.world.note("trouble is lifted")
        self.world.trouble.lift()
        if self.chance.random() < 0.3:
            self._restore_permissions()

    def _restore_permissions(self):
        for channel in self.world.channels:
            if channel.overwrites:
                self.world.note(f"permissions are restored in #{channel.id % 9973}")
                self.world.backend.delete_overwrite(channel.id, self.world.backend.bot_user.id)

    def restart(self):
        """In the middle of the next tap or command."""
        self._restarting = True

    def _restart_now(self):
        clean, down_for = self.chance.random() < 0.4, self.chance.choice([1, 30, 20 * MINUTE, 2 * DAY])
        self._count("clean restarts" if clean else "crashes", f"down for {down_for} s")
        self.world.restart(clean=clean, down_for=down_for)

    def delete_message(self):
        recent = [
            each for each in itertools.islice(self.world.screens.newest(), 10) if not each.raw.is_ephemeral
        ]
        if recent:
            shown = self.chance.choice(recent)
            self._count("messages deleted", repr(shown.text[:50]))
            self.world.backend.delete_message(shown.raw.channel_id, shown.id)

    def change_channel(self):
        world, backend = self.world, self.world.backend
        channel = self.chance.choice(world.channels)
        if channel.is_thread or self.chance.random() < 0.5:
            self._count("channels deleted", f"#{channel.id % 9973}")
            for each in [*(each for each in world.channels if each.parent_id == channel.id), channel]:
                backend.delete_channel(each.id)
            if not channel.is_thread:
                world.people[0].members[channel.guild_id].guild.create_text_channel("cribbage")
            return
        name = self.chance.choice(
            ["view_channel", "send_messages", "attach_files", "embed_links", "create_public_threads"]
        )
        self._count("permissions taken", f"{name} in #{channel.id % 9973}")
        denied = discord.Permissions(**{name: True}).value
        backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, type=1, allow=0, deny=denied))

    def _check(self, check, faults):
        for fault in faults:
            self.world.find(check, fault)

    def reckon(self):
        world = self.world
        world.note("the trouble stops")
        world.trouble.lift()
        self._restore_permissions()
        # Longer than the bot's slowest retry.
        world.wait(6 * MINUTE)
        world.screens.dismiss_private()
        for game in world.stored.open_games:
            if not self._can_go_on(game):
                world.find("sticks", f"game {game.id} cannot be played on ({game.state.phase.name})")
        world.note("everyone leaves")
        # Each round of a night may take two weeks to lapse, and a game with no clock a year.
        for days in [17] * 10 + [365]:
            world.wait(days * DAY)
            if not world.stored.open_games:
                break
        self._check("sticks", books.unfinished(world.stored))
        loop, stats = world.life.loop, world.life.store.stats
        self._check(
            "books", books.imbalances(world.stored, lambda it: loop.run_until_complete(stats.tallies(it)))
        )
        for person in self._deleted:
            self._check("books", books.traces(world.stored, person))
        self._count_endings()

    def _can_go_on(self, game):
        """Whether it takes two more moves, from nothing but what its players can see or ask for."""
        world, moves = self.world, sum(game.state.prompts)
        for attempt in range(1, 31):
            # Reading the games brings this one up to date.
            if game not in world.stored.open_games or sum(game.state.prompts) >= moves + 2:
                return True
            if people := [*filter(None, map(world.person, game.awaited))]:
                self._try_to_move(game, people[0], lost=attempt % 6 == 0)
            world.wait(3)
        return False

    def _count_endings(self):
        stored, counts = self.world.stored, self.world.counts
        counts.update(f"games {game.result.how}" for game in stored.games.values() if game.result)
        origins = [game.terms.origin for game in stored.games.values()]
        counts.update(f"games of kind {origin.tag}" for origin in origins)
        counts["night games after round 1"] = sum(getattr(each, "round", 0) > 1 for each in origins)
        counts["solo games finished"] = stored.rows("SELECT count(score) FROM solos")[0][0]
