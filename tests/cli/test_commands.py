import asyncio
import re
import subprocess

import pytest

from engine.solo.squares import SQUARES
from tests.command_line import CRIBBAGE, ROOT, cribbage, environment, json_lines, refusal
from tests.positions import ANN_TO_LEAD, at


def test_help_describes_each_command_in_full_and_asks_no_value_of_a_flag():
    said = cribbage("--help").stdout
    assert "<bool>" not in said
    assert "Stop the bot first." in " ".join(said.split())


def test_count():
    assert "17. Fifteen two" in cribbage("count", "4h", "5c", "6d", "js", "5s").stdout
    assert json_lines(cribbage("count", "2h4h8hqhks", "--crib", "--json"))[0]["total"] == 0
    assert json_lines(cribbage("count", "2h4h8hks", "--rules", "five-card", "--json"))[0]["total"] == 3


def test_count_says_when_suits_were_left_out():
    assert "flush and nobs were not counted" in cribbage("count", "5 5 5 J 5").stdout
    (answer,) = json_lines(cribbage("count", "555J5", "--json"))
    assert (answer["total"], answer["suits"], answer["starter"]) == (28, False, "5")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_count_reads_a_batch_and_stops_at_the_bad_line(encoding):
    done = cribbage("count", "--json", typed="5♥ 5c 5d js 5s\r\n\r\n5h 5h\r\n2 3 4 5 6\r\n".encode(encoding))
    assert refusal(done) == "cribbage: standard input, line 3: 5h is repeated"
    assert re.findall(r'"total": (\d+)', done.stdout) == ["29"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["count", "5h 6h 7h 8h"], "--rules five-card"),
        (["count", "--rules", "poker", "5h"], "unknown rules"),
        (["count", "--nope"], "--nope"),
        (["replay"], "Missing argument"),
        (["replay", "nowhere.crib"], "nowhere.crib: No such file"),
        (["play", "--level", "grandmaster"], "grandmaster"),
        (["export", "out"], "no database at cribbage.db"),
        (["run"], "DISCORD_TOKEN is not set"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, cause):
    assert cause in refusal(cribbage(*arguments, cwd=tmp_path))
    assert list(tmp_path.iterdir()) == []


def test_replay(tmp_path):
    won, unfinished, bad = (tmp_path / f"{name}.crib" for name in ("won", "unfinished", "bad"))
    won.write_text(at(88, 120, ANN_TO_LEAD + "play: 7D 8C"), "utf-16", newline="\r\n")
    unfinished.write_text("# café\n" + ANN_TO_LEAD, "cp1252")
    bad.write_text(ANN_TO_LEAD + "play: 8C")
    games = json_lines(cribbage("replay", won, unfinished, "--json"))
    assert [(game["score"], game["winner"], game["skunked"]) for game in games] == [
        ([88, 121], 1, [1, 0]),
        ([0, 0], None, [0, 0]),
    ]
    done = cribbage("replay", won, bad, won)
    assert f"{bad}: line 6: it is A's turn" in refusal(done)
    assert done.stdout == f"{won}: A 88, B 121. B wins. A is skunked.\n"


async def test_export_while_the_bot_runs(club, tmp_path):
    await club.challenge()
    await club.play()
    await club.ann.command("vs-bot")
    await club.ann.resign()
    await club.ann.command("vs-bot")
    await asyncio.to_thread(cribbage, "export", tmp_path / "out", CRIBBAGE_DATABASE=club.path)
    files = sorted((tmp_path / "out").iterdir())
    played, resigned = json_lines(await asyncio.to_thread(cribbage, "replay", *files, "--json"))
    assert played["score"] == list((await club.store.games.load(1)).game.result.scores)
    assert (played["shuffle_checked"], resigned["ended"], resigned["winner"]) == (True, "resigned", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_env_file_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / ".env").write_text('CRIBBAGE_DATABASE = "é.db"\nOTHER=1\n', encoding, newline="\r\n")
    assert "no database at é.db" in refusal(cribbage("export", "out", cwd=tmp_path))
    assert "no database at b.db" in refusal(cribbage("export", "out", cwd=tmp_path, CRIBBAGE_DATABASE="b.db"))


def play_in_terminal(*options):
    """Answer each question with the first cards that it offers, and give all that was printed."""
    command, pipe = [*CRIBBAGE, "play", *options], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, env=environment(CRIBBAGE_PAUSE=0), text=True
    ) as game:
        printed = line = ""
        while letter := game.stdout.read(1):
            printed, line = printed + letter, "" if letter == "\n" else line + letter
            if throw := re.search(r"You hold (\w\w) (\w\w).* Throw (\w+) .* crib: $", line):
                typed = throw[1] + throw[2] * (throw[3] == "two")
            elif play := re.search(r"Play \((\w)\w.*\): $", line):
                typed = play[1].lower()
            elif place := re.search(r"card (\d+) of 16[^$]*d4: \Z", printed[-900:].rpartition("Squares")[2]):
                typed = SQUARES[int(place[1]) - 1].upper()
            elif re.search(r"(Your count|Enter to agree): $", line):
                typed = "4" if "Your count" in line else ""
            else:
                continue
            print(typed, file=game.stdin, flush=True)
            line = ""
    assert game.returncode == 0
    return printed


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ("", r"wins?, 121–"),
        ("--game partners --muggins", r"win, 121–"),
        ("--game five-card --match 2 --level beginner", r"wins? the match"),
        ("--game solitaire", r"The last four"),
        ("--game squares", r"The starter is"),
    ],
)
def test_a_whole_game_in_the_terminal(options, ending):
    assert re.search(ending, play_in_terminal(*options.split()))


def test_the_terminal_explains_bad_input_and_leaves_at_the_end_of_it():
    done = cribbage("play", typed="xyz\n\n", CRIBBAGE_PAUSE=0)
    assert done.returncode == 0
    assert "'xyz' is not a card" in done.stdout
    assert "throws 2 to the crib, not 0" in done.stdout
    assert "left unfinished" in done.stdout


def test_discard():
    (answer,) = json_lines(cribbage("discard", "2c 2d 3h 6s 7d 9h", "--pone", "--json"))
    by_throw = {tuple(option["throw"]): option for option in answer["options"]}
    assert (len(by_throw), answer["options"][0]["throw"], by_throw["7D", "9H"]["hand"]) == (
        15,
        ["3H", "9H"],
        6.174,
    )
    assert all(option["crib"] > 0 for option in answer["options"])
    (bare,) = json_lines(cribbage("discard", "223679", "--dealer", "--scores", 115, 118, "--json"))
    assert (bare["suits"], len(bare["options"][0]["throw"][0])) == (False, 1)
    assert "--dealer and --pone" in refusal(cribbage("discard", "223679"))
    assert "expected 6 cards" in refusal(cribbage("discard", "2236", "--pone"))


def test_review():
    game = ROOT / "tests/fixtures/format-1-won.crib"
    assert "Better to " in cribbage("review", game).stdout
    winner, _ = json_lines(cribbage("review", game, "--json"))[0]["players"]
    assert 50 + winner["luck"] + winner["my_play"] + winner["their_play"] == winner["result"] == 100
    assert "not finished" in refusal(cribbage("review", game.with_name("format-1-open.crib")))
