"""The Python names that docs/formats.md promises to keep."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import engine

PAGE = (Path(__file__).parents[1] / "docs" / "formats.md").read_text("utf-8")
PUBLIC = [
    "engine.Card",
    "engine.CribbageError",
    "engine.count_hand",
    "engine.parse_cards",
    "engine.computer.expert.player.options",
    "engine.computer.expert.warm.warm_up",
    "bot.cli.main",
    "bot.chat.client.CribbageBot",
    "bot.settings.Settings",
    "bot.settings.load_settings",
    "bot.store.open_store",
]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_imports(name):
    assert callable(resolve_name(name))


def test_the_page_lists_them_and_all_that_the_engine_exports():
    assert re.findall(r"`((?:engine|bot)\.[\w.]+)`", PAGE) == PUBLIC
    assert {f"engine.{name}" for name in engine.__all__} <= set(PUBLIC)
