"""The coach's reasons, on the command line."""

from tests.command_line import cribbage, json_lines, refusal

# At 21, A lays the 5 when the king makes 31.
MISSED_31 = """dealer: A
A: 4S 5C 8H KH / 2C 3D
B: TD 7D 9C QS / AH 6C
starter: 2S
play: TD 4S 7D 5C
ended: resigned B
"""


def test_a_mistakes_reason_is_the_one_that_a_player_reads(tmp_path):
    (file := tmp_path / "game.crib").write_text(MISSED_31)
    dealer, _ = json_lines(cribbage("review", file, "--json"))[0]["players"]
    (missed,) = (mistake for mistake in dealer["mistakes"] if mistake["chosen"] == ["5C"])
    assert missed["why"].startswith("K♥ makes 31 for two; 5♣ scores nothing.")
    assert missed["inferred"] is None
    assert missed["figures"].startswith("K♥ against 5♣: the play nets")
    assert dealer["grades"][missed["grade"]] >= 1


def test_the_table_lists_a_throw_once_and_the_json_keeps_its_rows():
    asked = ("discard", *"569QQK", "--pone")
    _, *rows, why, _ = cribbage(*asked).stdout.splitlines()
    assert len(rows) == len({row[:7] for row in rows}) == 11
    (answer,) = json_lines(cribbage(*asked, "--json"))
    assert (len(answer["options"]), answer["why"]) == (15, why)


def test_x_is_any_ten_card_in_a_count_but_must_be_named_for_a_throw():
    counted = cribbage("count", "5-5-x-x", "cut", "5").stdout
    assert counted.startswith("5 5 T K + 5: 20.")
    assert "The x's were taken as a 10 and a king" in counted
    (answer,) = json_lines(cribbage("count", "2c 4c 6c x", "--no-starter", "--json"))
    assert (answer["total"], answer["x"]) == (0, ["TD"])
    assert "depends on which" in refusal(cribbage("discard", "5 5 x x 2 3", "--dealer"))
