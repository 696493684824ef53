import pytest

from engine.computer import Level
from tests.command_line import cribbage, json_lines, refusal
from tests.positions import MUGGINS, SURE_WIN

DEALT = "dealer: B\nA: 5H 5C JS 2C 9D KD\nB: AS 4S 8S TS QS KS\n"


@pytest.fixture
def hint(tmp_path):
    def run(written, *options):
        (tmp_path / "game.crib").write_text(written)
        return cribbage("hint", "game.crib", *options, cwd=tmp_path)

    return run


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize("level", Level)
def test_every_level_says_what_it_would_play_and_why(hint, level):
    (said,) = json_lines(hint(SURE_WIN, "--json", *(() if level is Level.EXPERT else ("--level", level))))
    assert (said["seat"], said["cards"]) == ("A", ["9C"])
    assert said.get("win_chance") == (1 if level is Level.EXPERT else None)
    assert "peg out" in said["why"]


def test_a_throw_needs_a_seat_only_while_several_are_to_throw(hint):
    assert "A and B are to throw: choose one with --seat" in refusal(hint(DEALT))
    said = hint(DEALT, "--seat", "a", "--level", "club").stdout
    assert said.startswith("Seat A: throw 2♣ 9♦.\nOn average")
    assert hint(DEALT.replace("QS KS", "/ QS KS"), "--level", "club").stdout == said


def test_under_muggins_it_counts_the_hand(hint):
    (said,) = json_lines(hint(MUGGINS, "--json"))
    assert (said["cards"], said["claim"]) == ([], 7)


@pytest.mark.parametrize(
    ("written", "options", "cause"),
    [
        (SURE_WIN, ("--seat", "B"), "it is not B's turn: the game is waiting for A"),
        (SURE_WIN, ("--seat", "D"), "there is no seat 'D'"),
        (SURE_WIN + "ended: resigned A", (), "the game is over"),
        (DEALT.replace("QS KS", "/ QS KS").replace("9D KD", "/ 9D KD"), (), "until the starter is written"),
    ],
)
def test_a_position_with_no_such_choice_is_refused(hint, written, options, cause):
    assert cause in refusal(hint(written, *options))
