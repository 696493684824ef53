import shlex
import sys

import pytest

from tests.command_line import CRIBBAGE, cribbage, json_lines, refusal

# It throws its first two cards, and in the play does as it is told.
ENGINE = """import json, sys, time
for line in sys.stdin:
    asked = json.loads(line)
    if asked["op"] == "discard":
        print(json.dumps(dict(discard=asked["hand"][:2])), flush=True)
    else:
        print({}, flush=True)
"""


def arena(*arguments):
    (found,) = json_lines(cribbage("arena", *arguments, "--json"))
    return found["wins"], found["interval"]


def test_a_level_plays_the_same_games_over_the_protocol_and_with_more_workers():
    wins, interval = arena("club", "random", "--pairs", 6, "--seed", 3)
    assert wins - interval > 0.5
    engine = shlex.join([*CRIBBAGE, "engine", "--level", "club"])
    assert arena(engine, "random", "--pairs", 6, "--seed", 3, "--workers", 2) == (wins, interval)


def test_duplicate_games_leave_equal_players_level():
    assert arena("club", "club", "--pairs", 2) == (0.5, 0)
    assert arena("club", "club", "--pairs", 4, "--deals-from", 100) == (0.5, 0)
    said = cribbage("arena", "club", "club", "--pairs", 2, "--rules", "three-player").stdout
    assert said.startswith("club wins 33.3% ±0.0 against club, over 2 pairs (an even share is 33.3%)")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ('json.dumps(dict(play=asked["starter"]))', "is not in its hand"),
        ('json.dumps(dict(play=asked["hand"][-1]))', "past 31"),
        ('json.dumps(dict(discard=asked["hand"][:2]))', 'there is no "play"'),
        ('json.dumps(dict(error="out of ideas"))', "out of ideas"),
        ("json.dumps(dict(play=5))", "play: Input should be a valid string"),
        ('"hello"', "answered hello: Invalid JSON"),
        ("1 / 0", "exited with status 1, saying 'ZeroDivisionError"),
        ("time.sleep(600)", "gave no answer in 5 s"),
    ],
)
def test_an_engines_fault_is_one_line_that_names_it_and_the_position(tmp_path, answer, cause):
    script = tmp_path / "faulty.py"
    script.write_text(ENGINE.format(answer))
    engine, timeout = shlex.join([sys.executable, str(script)]), 5 if "sleep" in answer else 300
    said = refusal(cribbage("arena", "club", engine, "--timeout", timeout))
    assert cause in said
    assert "faulty.py" in said
    assert 'It was asked {"op":"play","hand":[' in said


def test_a_player_that_cannot_play_is_refused():
    assert "'expret' is no level, and cannot be run" in refusal(
        cribbage("arena", "club", "expret", "--workers", 2)
    )
    assert "only the standard game" in refusal(cribbage("arena", "club", "./mine", "--rules", "partners"))
