"""One seeded run: a time of tapping and trouble, then calm, and then the reckoning."""

import gc
import itertools
import json
from collections import Counter
from dataclasses import dataclass
from random import Random

import discord
from simcord.backend.models import Overwrite
from simcord.builders import UserHandle

from tests.monkey import books, options, trouble
from tests.monkey.curiosity import FAMILIAR, Curiosity, a_recent
from tests.monkey.starts import Start, starts_for
from tests.monkey.stored import Memory
from tests.monkey.world import CLOSED_DMS, MODERATOR, Backup, World

MINUTE, HOUR, DAY = 60, 3600, 86400
# All that a player taps who wants to get on with a game.
MOVES = {"PickCard", "ThrowCards", "PlayCard", "ClaimPoints", "CallPoints", "CountOwn"}
# The game that is being followed is mostly spared these.
ENDINGS = {"ConfirmResign", "EndGame", "ClaimGame", "SettleAgainstOne", "SettleAgainstBoth"}
USER_MENU = 2
OVER = ("finished", "ended_early", "called_off")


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


def run(seed, taps, folder):
    with World(seed, folder.resolve() / f"monkey-{seed}.db").running() as world:
        monkey = Monkey(world, Random(seed))
        for start in starts_for(seed, monkey.chance):
            world.note(f"a start: {start.__name__}")
            start(Start(monkey))
        # Before play or the passing of time can spoil what the starts have left.
        monkey.look_around()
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
        self._curiosity = Curiosity(world)
        self._following = None
        self._backups = []
        # The taps whose forms are still open.
        self._forms = []
        self._restarting = False
        self._roughness = roughness = chance.choice([0.5, 2, 4])
        self._actions = {
            self.play: 90,
            self.try_something_new: 20,
            self.explore: 5,
            self.tap_stale: 4,
            self.command: 7,
            self.jump: 1,
            self.begin_trouble: 1.2 * roughness,
            self.lift_trouble: 1.5,
            # A restart mends much, so some runs have none.
            self.restart: chance.choice([0, 0.5, 0.5]) * roughness,
            self.delete_message: 0.6 * roughness,
            self.change_channel: 0.25 * roughness,
            self.hold_event: 0.8,
            self.decide: 2.5,
            self.keep_score: 2,
            self.play_by_code: 0.3,
            self.duel: 0.15,
            self.add_history: 0.3,
            self.block: 1,
            # Damage excuses a little from the checks, and a restore undoes much, so some runs have neither.
            self.damage: chance.choice([0, 1, 2, 4]),
            self.back_up_or_restore: chance.choice([0, 0.8, 0.8]),
            self.tap_misdirected: 1,
            self.send_old_form: 0.5,
        }
        # Honours take many games that are played past half-way, so some runs keep to one event's.
        self._keen = chance.random() < 0.25
        if self._keen:
            self._actions = {action: weight / 6 for action, weight in self._actions.items()}
            self._actions |= {self.play: 90, self.jump: 0, self.hold_event: 0}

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
        if self._keen:
            games = [game for game in games if game.terms.origin.tag == "event"]
            if not games:
                return self.hold_event() if self.chance.random() < 0.3 else self.explore()
            # All of one event's at once, so that none runs out of time.
            first = min(game.terms.origin.event for game in games)
            self._following = self.chance.choice([game for game in games if game.terms.origin.event == first])
        if not games:
            return self.command() if self.chance.random() < 0.3 else self.explore()
        if self._following is None or self._following.result or self.chance.random() < 0.004:
            self._following = self.chance.choice(games)
        game = self._following if self._following in games else games[0]
        # Past half-way a win counts, however it comes.
        if max(game.state.scores) >= 61 and self.chance.random() < (0.3 if self._keen else 0.01):
            return self._resign(game)
        self.try_to_move(game, self.chance.choice([*filter(None, map(self.world.person, game.awaited))]))
        return self._pause()

    def try_to_move(self, game, person, *, lost=False):
        """Tap the newest panel, or else a way to one. Someone who is `lost` asks for their games."""
        world = self.world
        seen = (each for each in world.screens.newest() if each.reader in (None, person.id))
        for shown in () if lost else (each for each in seen if game.id in each.games):
            keys = [key for key in shown.keys if key.game == game.id and key not in world.dead_keys]
            if moves := [key for key in keys if key.verb in MOVES]:
                throws = [key for key in moves if key.verb == "ThrowCards"]
                return world.tap(person, shown, self.chance.choice(throws or moves))
            if ways := [key for key in keys if key.verb == "OpenHand"]:
                return world.tap(person, shown, ways[0])
        here = [each for each in world.channels if each.guild_id == game.guild_id]
        return world.command(person, self.chance.choice([None, *here]), "cribbage games", {})

    def tap_the(self, person, verb, **fields):
        """The newest button of this kind that they can see, if there is one. Gives time for the answer."""
        world = self.world
        for shown in (each for each in world.screens.newest() if each.reader in (None, person.id)):
            keys = [
                key for key in shown.keys if key.verb == verb and fields.items() <= dict(key.fields).items()
            ]
            if keys := [key for key in keys if key not in world.dead_keys]:
                asked = world.tap(person, shown, self.chance.choice(keys))
                world.wait(1.2)
                return asked
        return None

    def _follow(self, person, asked, *steps):
        """Go on through a menu. Each step is the verbs of which one is to be tapped."""
        for verbs in steps:
            shown = asked.answers[-1] if asked and asked.answers else None
            keys = [key for key in shown.keys if key.verb in verbs] if shown else []
            if not keys or not self.world.screens.exists(shown):
                return
            asked = self.world.tap(person, shown, self.chance.choice(keys))
            self._pause()

    def _resign(self, game):
        person = self.chance.choice([*filter(None, map(self.world.person, game.people))])
        self.tap_the(person, "OpenMore", game=game.id)
        if asked := self.tap_the(person, "Resign", game=game.id):
            self._follow(person, asked, ["ConfirmResign"])
        else:
            self.try_to_move(game, person)
            self._pause()

    def events(self, *phases):
        rows = self.world.stored.rows("SELECT id, night FROM nights")
        events = {number: json.loads(text) for number, text in rows}
        return {number: event for number, event in events.items() if event["tournament"]["phase"] in phases}

    def hold_event(self):
        """With enough players for honours, which taps at random would hardly ever bring together."""
        world, chance = self.world, self.chance
        if not self._keen and self.events("rounds", "playoffs"):
            return
        host, *others = chance.sample(world.people, chance.choice([4, 4, 4, 5]))
        name, given = chance.choice(
            [
                *[("cribbage night", {"rounds": 3})] * 2,
                *[("cribbage tournament", {"format": "knockout"})] * 2,
                ("cribbage tournament", {"format": "acc", "rounds": 3}),
                ("cribbage tournament", {"format": "league", "days": 1}),
            ]
        )
        if not self._keen and chance.random() < 0.4:
            given = given | {"real-boards": True}
        if name == "cribbage night" and chance.random() < 0.5:
            given = given | {"start": "every Tuesday 7pm London"}
        # A league's next round comes only with its day.
        if any(event["tournament"]["format"] == "league" for event in self.events("rounds").values()):
            world.wait(DAY)
            if chance.random() < 0.8:
                return
        world.command(host, chance.choice(world.channels), name, given)
        world.wait(2)
        if number := max(self.events("sign_up"), default=None):
            for person in others:
                self.tap_the(person, "JoinEvent", event=number)
            if (opened := self.tap_the(host, "AddGuests", event=number)) and opened.record.modal:
                self.answer_form(opened)
            if "start" in given and chance.random() < 0.5:
                asked = self.tap_the(host, "ManageEvent", event=number)
                self._follow(host, asked, ["AskToStopRepeating"], ["StopRepeating"])
            self._follow(host, self.tap_the(host, "StartEvent", event=number), ["ConfirmStartEvent"])

    def keep_score(self):
        """At real boards, where each step takes one person's form and another's answer."""
        world, chance = self.world, self.chance
        if not (events := self.events("rounds", "playoffs")):
            if self.events("finished"):
                reader = chance.choice(world.people)
                self._go_on(self._read_the_season(reader))
            return
        number = chance.choice(list(events))
        event, host = events[number], world.person(events[number]["host"]["user_id"])
        people = [*filter(None, (world.person(each["user_id"]) for each in event["players"]))]
        if not (event["real_boards"] or event["boards_agreed"]):
            for person in people if chance.random() < 0.15 else ():
                self.tap_the(person, "AgreeToRealBoard", event=number) or self.tap_the(
                    person, "UseRealBoard", event=number
                )
            return
        for person in chance.choices([*people, host or world.people[MODERATOR]], k=5):
            asked = self.tap_the(person, "OpenScores", event=number)
            self._go_on(self.answer_form(asked) if asked and asked.record.modal else asked)

    def _read_the_season(self, reader):
        channel = self.chance.choice(self.world.channels)
        asked = self.world.command(reader, channel, "cribbage leaderboard", {"board": "season"})
        self._pause()
        return asked

    def decide(self):
        """As an event's host or a moderator, who may well be playing in it."""
        world, chance = self.world, self.chance
        events, moderator = self.events("rounds", "playoffs"), world.people[MODERATOR]
        if not events or chance.random() < 0.15:
            asked = world.command(moderator, chance.choice(world.channels), "cribbage end", {})
            self._pause()
            return self._follow(moderator, asked, ["AskToEndGame"], ["EndGame"])
        number = chance.choice(list(events))
        person = chance.choice([world.person(events[number]["host"]["user_id"]) or moderator, moderator])
        steps = chance.choice(
            [
                *[
                    (
                        ["SettleTable", "AskToSettleRealTable"],
                        ["SettleAgainstOne", "SettleAgainstBoth", "SettleRealTable"],
                    )
                ]
                * 5,
                *[(["ChooseToRemove"], ["AskToRemove"], ["RemoveEntrant"])] * 3,
                (["AskToEndEvent"], ["EndEvent"]),
            ]
        )
        return self._follow(person, self.tap_the(person, "ManageEvent", event=number), *steps)

    def play_by_code(self):
        """A game that has only its players' DMs, so that a block leaves it nowhere to go."""
        world = self.world
        host, friend = self.chance.sample(world.people, 2)
        world.command(host, None, "cribbage challenge", {})
        world.wait(2)
        for (code,) in world.stored.rows("SELECT code FROM invitations WHERE code > '' ORDER BY id")[-1:]:
            world.command(friend, None, "cribbage join", {"code": code})
            world.wait(3)

    def duel(self):
        host, friend = self.chance.sample(self.world.people, 2)
        self.world.command(host, self.chance.choice(self.world.channels), "cribbage duel", {"friend": friend})
        self.world.wait(2)
        self.tap_the(friend, "Accept")

    def add_history(self):
        """It takes a card, a form and the right person's answer, which chance would seldom line up."""
        world, chance = self.world, self.chance
        one, other = chance.sample(world.people, 2)
        world.command(one, chance.choice(world.channels), "cribbage stats", {"versus": other})
        world.wait(2)
        opened = self.tap_the(one, chance.choice(["EnterTally", "EnterBoardGame"]))
        if opened and opened.record.modal and self.answer_form(opened):
            self.tap_the(other, "Accept")
            asked = world.command(other, chance.choice(world.channels), "cribbage stats", {"versus": one})
            self._pause()
            self._go_on(asked)

    def block(self):
        """A player blocks the bot in the middle of a game, or one who has done so relents."""
        world, chance = self.world, self.chance
        if world.blocking and chance.random() < 0.5:
            user_id = chance.choice(sorted(world.blocking))
            self._count("blocks lifted", world.person(user_id) and world.person(user_id).mark)
            world.blocking.remove(user_id)
            return
        takers = [
            (game, person)
            for game in world.stored.open_games
            for person in world.people
            if person.id in game.dm_takers - world.blocking and person is not world.people[CLOSED_DMS]
        ]
        if takers:
            game, person = self._pick(takers, lambda each: 10 if _is_by_code(each[0]) else 1)
            self._count("blocks", f"{person.mark}, in game {game.id}")
            world.counts["blocks in an invite-code game"] += _is_by_code(game)
            world.blocking.add(person.id)
            self._following = game

    def damage(self):
        world, chance = self.world, self.chance
        if chance.random() < 0.4:
            world.restart(clean=chance.random() < 0.5, down_for=30, meanwhile=lambda: self._damage("stopped"))
            return
        with world.clocks_watched():
            self._damage("running")
            if world.rebuild_is_due:
                world.restart(clean=False, down_for=30)
            # The bot holds games weakly, so this has it read again those that nobody is playing.
            gc.collect()
            world.wait(chance.choice([0.01, 3]))

    def _damage(self, state):
        if wound := self.world.damage(self.chance):
            counts = self.world.counts
            counts["damaged rows"] += 1
            counts[f"damaged rows, with the bot {state}"] += 1
            counts[f"damaged rows, with a {'wild number' if wound.wild else 'wrong type'}"] += 1
            counts["damaged table", wound.table] += 1

    def back_up_or_restore(self):
        world, chance = self.world, self.chance
        if self._backups and chance.random() < 0.6:
            self.restore(chance.choice(self._backups[-2:]) if chance.random() < 0.8 else None)
        elif chance.random() < 0.5:
            self._count("backups", "while the bot runs")
            self._backups.append(world.back_up())
        else:
            self._count("backups", "a plain copy, with the bot stopped")
            world.restart(
                clean=True, down_for=30, meanwhile=lambda: self._backups.append(world.back_up(plain=True))
            )

    def restore(self, backup):
        world = self.world
        backup = backup or Backup("an empty database", None, Memory())
        self._count("restores", backup.path.name if backup.path else backup.kind)
        world.counts[f"restores of {backup.kind}"] += 1
        world.counts["restores after a deletion"] += bool(world.deleted)
        world.counts["games reopened"] += sum(not game.result for game in backup.memory.games.values())
        world.restore(backup, down_for=self.chance.choice([30, 20 * MINUTE]))
        self._following = None
        world.wait(10)
        for person in world.deleted:
            world.check("deleted", books.traces(world.stored, person))

    def tap_misdirected(self):
        """A button from before a restore, whose number something newer has been given."""
        world = self.world
        if not world.counts["restores"]:
            return
        found = [
            (shown, key)
            for shown in world.screens.every()
            if shown.reader is None or world.person(shown.reader)
            for key in shown.made_for
            if world.is_misdirected(shown, key)
        ]
        if found:
            verb = self.chance.choice(sorted({key.verb for _, key in found}))
            self._tap(*self.chance.choice([(shown, key) for shown, key in found if key.verb == verb]))

    def _in_sight(self):
        """Each button that someone can see, newest first."""
        for shown in self.world.screens.newest():
            if shown.reader is None or self.world.person(shown.reader):
                yield from ((shown, key) for key in shown.keys)

    def explore(self):
        """Tap anything in sight, favouring the verbs that have worked least."""
        by_verb = {}
        for shown, key in self._in_sight():
            by_verb.setdefault(key.verb, []).append((shown, key))
        if buttons := [a_recent(each, self.chance) for each in by_verb.values()]:
            self._go_on(self._tap(*self._pick(buttons, lambda each: self._curiosity.appeal(*each))))

    def try_something_new(self):
        if not (verbs := self._curiosity.new_verbs()):
            return self.play()
        return self._go_on(self._try(a_recent(verbs, self.chance)))

    def look_around(self):
        """Try all that is new, and then all that this has brought up."""
        for _ in range(2):
            for verb in self._curiosity.new_verbs():
                self._try(verb)

    def _try(self, verb):
        found = self._find_again(*self._curiosity.go_after(verb))
        return found and self._tap(*found)

    def _find_again(self, key, asked, steps_back=4):
        """A button with its message. If it has gone, what was `asked` to bring it up is asked again."""
        if (found := self._find(key)) or not (asked and steps_back and self.world.person(asked.person.id)):
            return found
        if asked.retype:
            asked.retype()
            self._pause()
        elif asked.key and (way := self._find_again(asked.key, asked.after, steps_back - 1)):
            self._tap(*way, by=asked.person)
        return self._find(key)

    def _find(self, key):
        return next((each for each in self._in_sight() if each[1] == key), None)

    def tap_stale(self):
        screens = self.world.screens
        if screens.stale:
            shown, key = screens.stale[-1 - int(len(screens.stale) * self.chance.random() ** 3)]
            if screens.exists(shown) and (shown.reader is None or self.world.person(shown.reader)):
                self._tap(shown, key)

    def _tap(self, shown, key, by=None):
        world = self.world
        game = world.stored.games.get(key.game)
        if game and game is self._following and key.verb in ENDINGS and self.chance.random() < 0.8:
            return None
        person = world.person(shown.reader) or (by and world.person(by.id)) or self._who_taps(shown, key)
        # A rare button would otherwise hardly ever meet trouble.
        if key.verb not in MOVES and self.chance.random() < 0.04 * self._roughness:
            self._begin(self.chance.choice(["failed commits", self.chance.choice(trouble.KINDS)]), 0.3, 1)
        if key.verb == "ConfirmDeleteData":
            return self._delete_data(person, shown, key)
        asked = world.tap(person, shown, key)
        if self.chance.random() < 0.05:
            world.wait(self.chance.uniform(0, 0.1))
            world.tap(person, shown, key)
        self._pause()
        return self.answer_form(asked) if asked.record.modal else asked

    def _who_taps(self, shown, key):
        """In public, those whom it concerns are likelier to than passers-by, above all if it is new."""
        world = self.world
        game = world.stored.games.get(key.game)
        concerned = [world.people[MODERATOR].id, *shown.raw.mention_user_ids, *shown.tapped_by]
        if game:
            concerned += game.people
        if shown.raw.interaction_metadata:
            concerned.append(int(shown.raw.interaction_metadata["user"]["id"]))
        weight = 3
        if not world.counts["served", key.verb]:
            # Whoever has tried it has been refused.
            weight, concerned = 20, [each for each in concerned if shown.tapped_by.get(each) != key]
        return self._pick(world.people, lambda each: weight if each.id in concerned else 1)

    def answer_form(self, opened):
        """Most are sent at once. Of the rest, some are sent much later, and some never."""
        self.world.counts["forms opened"] += 1
        if self.chance.random() < 0.8:
            return self._send_form(opened)
        self._forms.append(opened)
        return None

    def send_old_form(self):
        if self._forms:
            opened = self._forms.pop(self.chance.randrange(len(self._forms)))
            if asked := self._send_form(opened):
                self.world.counts["forms sent late"] += 1
                self._go_on(asked)

    def _send_form(self, opened):
        world = self.world
        if not (world.person(opened.person.id) and world.screens.exists(opened.shown)):
            return None
        asked = world.send_form(opened, options.fill_in(opened.record.modal, self.chance))
        self._pause()
        return asked

    def _go_on(self, asked):
        """Follow where the answers lead, as someone does who is in a menu or a game for one."""
        while asked and asked.answers and (shown := asked.answers[-1]).keys:
            appeals = {key: self._curiosity.appeal(shown, key) for key in shown.keys}
            is_drawn_on = shown.solos or max(appeals.values()) > 10 * FAMILIAR
            if self.chance.random() > (0.95 if is_drawn_on else 0.5) or not self.world.screens.exists(shown):
                return
            asked = self._tap(shown, self._pick(appeals, appeals.get))

    def _delete_data(self, person, shown, key):
        """They never come back, so any later trace of them is a fault. A newcomer takes their place."""
        world = self.world
        # Whatever they asked for just before is finished first.
        world.wait(3)
        deletions = world.stored.rows("SELECT count(*) FROM deletions")[0][0]
        asked = world.tap(person, shown, key)
        world.wait(20)
        # Trouble may have kept the answer from them.
        told = any("data has been deleted" in answer.text for answer in asked.answers)
        if told or world.stored.rows("SELECT count(*) FROM deletions")[0][0] > deletions:
            world.counts["players deleted"] += 1
            role = world.people.index(person)
            world.people[role] = world.newcomer(role)
            world.deleted.append(person)
            world.check("books", books.traces(world.stored, person))

    def command(self):
        world = self.world
        name = self._pick(self.commands, self._curiosity.novelty)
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

    def reckon(self):
        world = self.world
        world.note("the trouble stops")
        world.trouble.lift()
        world.blocking.clear()
        self._restore_permissions()
        if world.stored.wounds:
            # Damage in a row that nobody has asked for is found as the bot starts.
            world.restart(clean=True, down_for=1)
        # Longer than the bot's slowest retry.
        world.wait(6 * MINUTE)
        world.screens.dismiss_private()
        for game in world.stored.open_games:
            if game.id not in world.stored.spoiled and not self._can_go_on(game):
                world.find("sticks", f"game {game.id} cannot be played on ({game.state.phase.name})")
        world.note("everyone leaves")
        # Each round of a night may take two weeks to lapse, and a game with no clock a year.
        for days in [17] * 10 + [365]:
            world.wait(days * DAY)
            if not (world.stored.open_games or self.events("sign_up", "rounds", "playoffs")):
                break
        world.check("sticks", books.unfinished(world.stored))
        loop, stats = world.life.loop, world.life.store.stats
        world.check(
            "books", books.imbalances(world.stored, lambda it: loop.run_until_complete(stats.tallies(it)))
        )
        for person in world.deleted:
            world.check("books", books.traces(world.stored, person))
        self._count_endings()

    def _can_go_on(self, game):
        """Whether it takes two more moves, from nothing but what its players can see or ask for."""
        world, moves = self.world, sum(game.state.prompts)
        for attempt in range(1, 31):
            # Reading the games brings this one up to date.
            if game not in world.stored.open_games or sum(game.state.prompts) >= moves + 2:
                return True
            if people := [*filter(None, map(world.person, game.awaited))]:
                self.try_to_move(game, people[0], lost=attempt % 6 == 0)
            world.wait(3)
        return False

    def _count_endings(self):
        stored, counts = self.world.stored, self.world.counts
        counts.update(f"games {game.result.how}" for game in stored.games.values() if game.result)
        origins = [game.terms.origin for game in stored.games.values()]
        counts.update(f"games of kind {origin.tag}" for origin in origins)
        counts["night games after round 1"] = sum(getattr(each, "round", 0) > 1 for each in origins)
        counts["entrants removed"] = sum(
            event["tournament"]["statuses"].count("removed") for event in self.events(*OVER).values()
        )
        counts["honours: slams"] = sum(len(event["slams"]) for event in self.events(*OVER).values())
        for table in ("season_cards", "titles"):
            counts[f"honours: {table.replace('_', ' ')}"] = stored.rows(f"SELECT count(*) FROM {table}")[0][0]
        counts["solo games finished"] = stored.rows("SELECT count(score) FROM solos")[0][0]


def _is_by_code(game):
    return game.reach == "dm" and len([*filter(None, game.people)]) == 2
