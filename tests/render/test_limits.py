"""Every screen, at its longest, is one that Discord accepts. A new one must be added to a family."""

import ast
import cProfile
import pstats
from importlib import import_module
from random import Random

import pytest

import bot.chat.router  # noqa: F401 - it brings in every feature, and so every wording
from bot.buttons.game import OpenHand
from bot.render.pictures.chart import ChartPicture
from bot.render.screen import Button, Choice, File, Link, Menu, Screen
from tests.command_line import ROOT
from tests.discord_limits import broken_limits
from tests.render.families import every_family

MODULES = sorted(ROOT.glob("bot/render/**/*.py"))


def constants(_):
    for path in MODULES:
        module = import_module(
            ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        )
        yield from (value for value in vars(module).values() if isinstance(value, Screen))


def screen_makers():
    """Each function in `bot/render` that returns a screen or builds one, by its file and first line."""
    for path in MODULES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef):
                called = [call.func for call in ast.walk(node) if isinstance(call, ast.Call)]
                if any("Screen" in ast.unparse(each) for each in (node.returns, *called) if each):
                    first = min(each.lineno for each in (node, *node.decorator_list))
                    yield (str(path), first), f"{path.relative_to(ROOT)}: {node.name}"


def test_every_screen_is_within_discords_limits(expert):
    with cProfile.Profile(subcalls=False, builtins=False) as profile:
        broken = [
            (family.__name__, limit, (screen.text or screen.box)[:40])
            for family in (*every_family(), constants)
            for screen in family(Random(0))
            for limit in broken_limits(screen)
        ]
    assert broken == []
    called = {(path, line) for path, line, _ in pstats.Stats(profile).stats}
    makers = dict(screen_makers())
    assert makers
    assert [name for place, name in makers.items() if place not in called] == [], "add these to a family"


def buttons(count, start=0):
    return tuple(Button("Hand", OpenHand(start + number)) for number in range(count))


def menu(*choices, label="x"):
    return Screen("x", rows=((Menu(label, choices),),))


@pytest.mark.parametrize(
    ("screen", "broken"),
    [
        (Screen("🂡" * 1000, box="x" * 4096, rows=tuple(buttons(5, 5 * row) for row in range(5))), []),
        (Screen("🂡" * 1000 + "x"), ["content of 2001"]),
        (Screen("`/cribbage stats`".ljust(2000, "x")), ["content of 2021"]),
        (Screen(box="x" * 4097), ["embed of 4097"]),
        (Screen("x", rows=tuple(buttons(1, row) for row in range(6))), ["rows of 6"]),
        (Screen("x", rows=(buttons(6), ())), ["row of 6", "row of 0"]),
        (Screen("x", rows=(buttons(1), buttons(1))), ["repeated custom id"]),
        (Screen("x", rows=((Button("x" * 81, OpenHand(10**90)),),)), ["label of 81", "custom id of 117"]),
        (Screen("x", rows=((Link("x", "x" * 513),),)), ["link of 513"]),
        (Screen(picture=ChartPicture((), "x" * 1025)), ["alt text of 1025"]),
        (Screen(file=File("../game 1", b"")), ["file name"]),
        (menu(*(Choice("x", OpenHand(number)) for number in range(26))), ["menu of 26"]),
        (menu(label="x" * 151), ["placeholder of 151", "menu of 0"]),
        (menu(*[Choice("x", OpenHand(1), chosen=True)] * 2), ["defaults of 2", "repeated values of 1"]),
        (
            menu(Choice("x" * 101, OpenHand(10**90), detail="x" * 101)),
            ["option of 101", "description of 101", "value of 117"],
        ),
        (
            Screen("x", rows=((Menu("x", (Choice("x", OpenHand(1)),)), *buttons(1)),)),
            ["row with a menu of 2"],
        ),
        (Screen(" "), ["empty message"]),
    ],
)
def test_each_limit_can_be_broken(screen, broken):
    assert broken_limits(screen) == broken
