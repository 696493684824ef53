import pytest

from bot.buttons.club import ShowStandings
from bot.buttons.game import TurnOpenGames
from bot.render.paging import first_page, paged
from bot.render.screen import Screen


def draw(items):
    return Screen(box="".join(items))


@pytest.mark.parametrize("items", [[], ["x" * 4096], ["🂡" * 1024] * 2], ids=["empty", "full", "astral"])
def test_a_list_that_fits_shows_no_sign_of_paging(items):
    assert paged(items, draw, 3, TurnOpenGames) == draw(items)
    assert first_page(items, draw, ShowStandings(1)) == draw(items)


def test_one_unit_more_needs_a_second_page():
    items = ["🂡" * 1024, "🂢" * 1024, "x"]
    assert paged(items, draw, 0, TurnOpenGames).box == f"{items[0]}\n*Page 1 of 2*"
    assert paged(items, draw, 1, TurnOpenGames).box == f"{items[1]}x\n*Page 2 of 2*"
    assert first_page(items, draw, ShowStandings(1)).box == f"{items[0]}\n*…and 2 more*"


def test_a_page_that_is_gone_gives_the_last():
    items = ["a" * 3000, "b" * 3000, "c" * 3000]
    last = paged(items, draw, 7, TurnOpenGames)
    assert last == paged(items, draw, 2, TurnOpenGames)
    back, on = last.rows[0]
    assert (back.tap, back.enabled, on.enabled) == (TurnOpenGames(1), True, False)
