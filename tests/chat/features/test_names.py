"""Players who would read the same are told apart, on every screen that names them."""

import re

import pytest

from bot.store.club.boards import PAGE
from engine.computer import Level
from tests.positions import THREE, UNTHROWN, ben_wins


def sams_in(text):
    found = re.findall(r"Sam(?: \(\d+\))?", text)
    assert "Sam" not in found, text
    return set(found)


@pytest.fixture
def sams(club):
    return club.person("Sam"), club.person("Sam")


async def test_two_sams_at_a_table(club, sams):
    one, other = sams
    lobby = await one.command("table", players=3)
    await other.tap("Join", lobby)
    both = sams_in(lobby.text)
    assert len(both) == 2
    await club.ann.tap("Join", lobby)
    for text in (
        lobby.text,
        club.table.text,
        club.table.raw.attachments[0]["description"],
        club.ann.panel.text,
    ):
        assert sams_in(text) == both
    assert sams_in((await club.moderator().command("end")).text) == both


async def test_the_crib_button_says_which_sam(club, sams):
    await club.set_up(UNTHROWN, *sams)
    assert sams_in(" ".join(sams[0].panel.labels)) == sams_in(sams[0].panel.text) != set()


async def test_two_sams_in_different_games_of_one_list(club, sams):
    for sam in sams:
        await club.set_up(UNTHROWN, club.ann, sam)
    assert len(sams_in((await club.ann.command("games")).text)) == 2


async def test_two_sams_at_a_club_night(club, sams):
    standings = await sams[0].command("night", rounds=3)
    await sams[1].tap("Join", standings)
    both = sams_in(standings.text)
    assert len(both) == 2
    await sams[0].tap("Start", standings)
    moderator = club.moderator()
    settle = await moderator.tap("Settle table 1", await moderator.tap("Manage", standings))
    assert sams_in(" ".join(settle.labels)) == both


async def test_two_sams_on_different_pages_of_a_leaderboard(club, sams):
    for loser in (sams[0], *(club.person(f"Player {number}") for number in range(PAGE)), sams[1]):
        await ben_wins(club, loser)
    board = await club.ann.command("leaderboard")
    first = sams_in(board.text)
    second = sams_in((await club.ann.tap("Next", board)).text)
    assert len(first) == len(second) == 1
    assert first != second
    assert sams_in((await sams[0].command("stats", versus=sams[1])).text) == first | second


async def test_long_names_keep_the_part_that_differs(club):
    await club.set_up(THREE, club.ann, club.person("Christopher Smith"), club.person("Christopher Stone"))
    assert "against Christo… Smith and Christo… Stone" in club.ann.panel


async def test_a_person_is_not_taken_for_the_reader_or_the_computer(club):
    await club.set_up(THREE, club.person("You"), Level.CLUB, club.person("Computer"))
    assert re.search(r"You \(\d+\) v Computer v Computer \(\d+\)", club.messages()[0].text)


async def test_two_games_with_one_opponent(club):
    await club.challenge()
    await club.challenge()
    tables = [seen for seen in club.messages() if "My hand" in seen.labels]
    for messages in (club.ann.dms, tables):
        assert [re.findall(r"[Gg]ame (\d+)", seen.text) for seen in messages] == [["1"], ["2"]]
