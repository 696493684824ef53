import pytest

from engine.board_score import read_board_score
from engine.errors import BadScore
from engine.rules import SHORT


@pytest.mark.parametrize(
    "typed",
    [
        ("121", "90"),
        (" 121 ", "090"),
        ("121-90",),
        ("121-90", ""),
        ("121 – 90",),
        ("121 to 90.",),
        ("121 V 90",),
        ("121:90",),
        ("121, 90",),
        ("121 90",),
        ("１２１", "９０"),
        ("１２１－９０",),
        ("١٢١", "\u200f٩٠"),
    ],
)
def test_a_score_is_read_as_people_type_it(typed):
    result = read_board_score(*typed)
    assert (result.scores, result.winner, result.spread, result.skunked) == ((121, 90), 0, 31, (0, 1))


@pytest.mark.parametrize(("loser", "skunked"), [(120, 0), (91, 0), (90, 1), (61, 1), (60, 2), (0, 2)])
def test_either_side_may_win_and_the_loser_is_judged_for_a_skunk(loser, skunked):
    result = read_board_score(str(loser), "121")
    assert (result.winner, result.spread, result.skunked) == (1, 121 - loser, (skunked, 0))


def test_a_short_game_ends_on_61():
    assert read_board_score("61-30", rules=SHORT).skunked == (0, 1)
    with pytest.raises(BadScore, match="the winner stops on 61"):
        read_board_score("121-30", rules=SHORT)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (("122", "90"), "Nobody can finish on 122"),
        (("121", "121"), "Both cannot be on 121"),
        (("120", "90"), "Neither 120 nor 90 wins"),
        (("121", ""), "has only one"),
        (("", " "), "has none"),
        (("121-90", "90"), "has 3"),
        (("121", "-5"), "“-5” is not a number"),
        (("121", "9o"), "“9o” is not a number"),
        (("121", "9" * 5000), "“9{20}…” is not a number"),
    ],
)
def test_what_no_game_could_end_on_is_refused_with_the_cause(typed, why):
    with pytest.raises(BadScore, match=why):
        read_board_score(*typed)
