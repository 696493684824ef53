"""Commands named in messages, as Discord is sent them."""

import re

import pytest

from bot.render.finish import MOST_TEXT, clickable, fits
from bot.render.screen import Screen
from tests.command_line import ROOT


def sent(seen):
    return "\n".join([seen.raw.content or "", *(box["description"] for box in seen.raw.embeds)])


async def test_a_command_is_clickable_in_a_text_and_in_a_box(club):
    with club.env._bot_scope():
        synced = await club.env.bot.tree.fetch_commands()
    cribbage = next(command.id for command in synced if command.name == "cribbage")
    assert f"Try </cribbage vs-bot:{cribbage}>." in sent(await club.ann.command("review"))
    assert f"</cribbage challenge:{cribbage}>" in sent(await club.ann.command("leaderboard"))
    assert f"</cribbage rules:{cribbage}> `topic`" in sent(await club.ann.command("rules"))


async def test_every_command_that_the_wording_names_exists(club):
    wording = (path for path in (ROOT / "bot").rglob("*") if path.suffix in (".py", ".toml"))
    named = {
        name for path in wording for name in re.findall(r"`/([a-z][a-z -]*[^`{]*`)", path.read_text("utf-8"))
    }
    assert len(named) > 10
    id_of = club.env.bot.command_ids.get
    assert [
        name for name in named - {"cribbage`"} if not clickable(f"`/{name}", id_of).startswith("</")
    ] == []


@pytest.mark.parametrize("typed", ["`/cribbage end`", "\\`/cribbage end`", "</cribbage end:1>"])
async def test_nothing_that_a_user_types_becomes_a_command(club, typed):
    person = club.person(typed)
    for seen in (await person.command("challenge"), await person.command("rules", topic=typed + " xyzzy")):
        assert "/cribbage end" in sent(seen)
        assert not re.search(r"(?<!\\)</cribbage end", sent(seen))


def test_a_command_with_no_id_stays_as_written():
    text = "`/cribbage stats` or `/cribbage rules topic`"
    assert clickable(text, {"cribbage stats": 7}.get) == "</cribbage stats:7> or `/cribbage rules topic`"


def test_a_screen_is_measured_with_its_commands_at_their_longest():
    assert fits(Screen("x" * MOST_TEXT))
    assert not fits(Screen("`/cribbage stats`".ljust(MOST_TEXT, "x")))
