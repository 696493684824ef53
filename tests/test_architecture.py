"""The claims of docs/architecture.md that import-linter cannot hold."""

import ast
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from bot.buttons.codec import _NUMBERED
from bot.model.origin import Casual, MatchGame, Origin
from bot.store.runs import _TABLES
from tests.command_line import ROOT

SOURCES = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in ROOT.glob("bot/**/*.py")}


def nodes(source, kind):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, kind)]


def test_a_name_means_one_class():
    def names(sources):
        return Counter(node.name for source in sources for node in nodes(source, ast.ClassDef))

    ours, engines = names(SOURCES.values()), names(p.read_text("utf-8") for p in ROOT.glob("engine/**/*.py"))
    assert [name for name, count in ours.items() if count + engines[name] > 1] == []


def test_a_name_means_one_class_within_the_engine():
    # The expert's compiled records are private to it.
    sources = [p.read_text("utf-8") for p in ROOT.glob("engine/**/*.py") if "expert" not in p.parts[-3:]]
    names = Counter(node.name for source in sources for node in nodes(source, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("kind", [kind for kind in get_args(Origin) if kind not in (Casual, MatchGame)])
def test_only_its_own_feature_names_a_kind_of_game(kind):
    naming = {path for path, source in SOURCES.items() if kind.__name__ in source} - {"bot/model/origin.py"}
    assert len({Path(path).stem.removesuffix("s") for path in naming}) == 1, naming


def test_play_holds_no_sentence_for_a_player():
    for path, source in SOURCES.items():
        if path.startswith(("bot/play/", "bot/delivery/", "bot/model/")):
            statements = nodes(source, ast.Expr)
            docs = {
                (each.lineno, each.col_offset) for each in statements if isinstance(each.value, ast.Constant)
            }
            logs = {each.lineno for each in statements if ast.unparse(each).startswith("log.")}
            for text in nodes(source, ast.Constant):
                if (text.lineno, text.col_offset) not in docs and text.lineno not in logs:
                    assert not re.search(r"\w \w.*[.?!]$|<[@#t]|`", str(text.value)), (path, text.value)


def test_renderers_are_given_no_solo_games_pack():
    for path, source in SOURCES.items():
        imported = {name.name for node in nodes(source, ast.ImportFrom) for name in node.names}
        assert not (path.startswith("bot/render/") and imported & {"Solo", "Solitaire", "Squares"}), path


@pytest.mark.parametrize("name", ["architecture", "developing"])
def test_every_file_that_the_page_names_is_there(name):
    page = (ROOT / f"docs/{name}.md").read_text("utf-8")
    named = re.findall(r"`((?:bot|tests|engine)/[\w/.]+)`", page)
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_only_a_venue_tests_how_it_is_reached():
    comparing = (path for path, source in SOURCES.items() if re.search(r"(is|is not|==|!=) Reach\.", source))
    assert list(comparing) == ["bot/model/venue.py"]


def test_only_a_live_message_is_posted_or_edited_by_id():
    writing = (path for path, source in SOURCES.items() if re.search(r"sender\.(send|edit|delete)\b", source))
    assert list(writing) == ["bot/chat/publish/live.py"]


def test_every_number_that_a_button_is_stamped_for_is_checked():
    assert set(_NUMBERED) - {"entrant"} == set(_TABLES)
