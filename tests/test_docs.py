"""What the docs show, tried as a reader would try it."""

import json
import re
import shlex
import shutil
import sys

import pytest

from tests.command_line import ROOT, cribbage, json_lines
from tests.positions import ANN_TO_LEAD, at

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def section(page, heading):
    return (ROOT / "docs" / page).read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_example_engine_plays_whole_games(tmp_path):
    exchange, program, command = re.findall(
        r"```\w*\n(.*?)```", section("formats.md", "The engine protocol"), re.S
    )
    (tmp_path / "my_engine.py").write_text(program)
    _, *arguments = shlex.split(command.replace("python3", shlex.quote(sys.executable)))
    (result,) = json_lines(cribbage(*arguments, "--json", cwd=tmp_path))
    assert result["pairs"] == 20
    assert result["wins"] < 0.5

    lines = exchange.splitlines()
    answers = json_lines(cribbage("engine", "--level", "club", typed="\n".join(lines[::2])))
    assert answers == [json.loads(line) for line in lines[1::2]]


async def test_a_bot_that_is_moved_plays_on_with_its_old_buttons_and_the_game_is_rated(club):
    await club.set_up(at(100, 120, ANN_TO_LEAD + "play: 7D"))
    panel, old = club.ben.panel, club.path
    steps = section("hosting.md", "Move it to another machine")

    def move():
        (folder := old.parent / "new").mkdir()
        for name in re.findall(r"`(cribbage\.[\w-]+)`", steps):
            if old.with_name(name).exists():
                shutil.copy(old.with_name(name), folder)
        club.path = folder / old.name

    await club.restart(down_for=3600, meanwhile=move)
    assert club.ben.panel.id == panel.id
    assert "Claim the game" not in [*club.ann.panel.labels, *panel.labels]
    await club.ben.tap("8♣", panel)
    assert "Rematch" in club.ben.panel.labels
    assert len(await club.store.database.run("SELECT * FROM ratings")) == 2
