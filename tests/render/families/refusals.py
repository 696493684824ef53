from dataclasses import fields
from enum import Enum

from bot.buttons.game import OpenHand
from bot.model.event import StartReading
from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.server import MOST_CHANNELS
from bot.model.setup import Setup
from bot.model.venue import ChannelLoss, Permission
from bot.render.coach import rules
from bot.render.refusal import refused_screen
from engine.errors import CribbageError
from engine.game import Game
from engine.rules import STANDARD
from tests.render import extremes
from tests.render.extremes import SNOWFLAKE


def refusals(chance):
    # As much as a command's option takes.
    typed = extremes.typed(chance, 200)
    samples = {
        int: 2**32,
        tuple[int, ...]: (SNOWFLAKE,) * MOST_CHANNELS,
        str: typed,
        str | None: "https://discord.com/" + "x" * 110,
        CribbageError: CribbageError(typed),
        Player: extremes.player(chance),
        Setup: extremes.scene(chance, Game.start(STANDARD, bytes(32))).setup,
        # Three zones, two dates, and morning or evening.
        tuple[StartReading, ...]: (StartReading(2**32, "30 Sep 12:30pm Buenos Aires", True),) * 12,
        ChannelLoss: extremes.LOSS,
        tuple[Permission, ...]: tuple(Permission),
    }
    for kind in Refusal.__subclasses__():
        yield from (refused_screen(member, None) for member in (kind if issubclass(kind, Enum) else ()))
    for kind in DetailedRefusal.__subclasses__():
        values = {each.name: 5 if each.name == "wanted" else samples[each.type] for each in fields(kind)}
        yield refused_screen(kind(**values), OpenHand(2**32))


def topics_not_found(chance):
    typed = extremes.typed(chance, 200)
    longest_names = sorted(rules.TOPICS, key=lambda topic: -len(topic.name))
    for topic in rules.TOPICS:
        yield rules.nearest_screen(typed, [topic, *longest_names])


FAMILIES = [refusals, topics_not_found]
