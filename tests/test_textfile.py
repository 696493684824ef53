"""Files and standard input, however they were saved."""

import io
import os
import sys
import threading
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.process.textfile import read_text, stdin_lines
from bot.settings import load_settings
from engine import CribbageError, parse_cards
from engine.notation import read_game

GAME = (Path(__file__).parent / "fixtures" / "format-1-open.crib").read_text()
SIGNS = GAME.replace("H ", "♥ ").replace("S ", "♠️ ") + "# " + "🎉♣♦" * 40
MARKED = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
UNICODE = [*MARKED, ("", "utf-16-le"), ("", "utf-16-be")]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CRIBBAGE_DATABASE", raising=False)

    def save(data, name="game.crib"):
        Path(name).write_bytes(data)
        return Path(name)

    return save


@pytest.fixture
def pipe(monkeypatch):
    reading, writing = os.pipe()
    with io.FileIO(writing, "w") as writer, io.TextIOWrapper(io.BufferedReader(io.FileIO(reading))) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield writer


@pytest.mark.parametrize(("mark", "encoding"), UNICODE)
@pytest.mark.parametrize("text", ["", "dealer: A", GAME, "# café\r\n" + GAME])
def test_a_game_in_unicode(saved, text, mark, encoding):
    assert read_text(saved((mark + text).encode(encoding))) == text


@pytest.mark.parametrize(("mark", "encoding"), UNICODE)
@pytest.mark.parametrize("text", ["5♥", "# ½ £\r\ndealer: A", "5♥ 5♣ 5♦ J♠ 5♠\n" * 30, SIGNS])
def test_a_file_full_of_signs(saved, text, mark, encoding):
    assert read_text(saved((mark + text).encode(encoding))) == text


@pytest.mark.parametrize("padding", ["", "\n"])
def test_a_comment_in_cp1252_leaves_the_game_alone(saved, padding):
    file = saved(f"# Zoë’s ÀÉÎ\n{GAME}{padding}".encode("cp1252"))
    assert read_game(read_text(file)) == read_game(GAME)


def test_cp1252_outside_a_comment_is_refused_by_its_line(saved):
    with pytest.raises(CribbageError, match=r"line 2: .*save the file as UTF-8"):
        read_game(read_text(saved("dealer: A\nscore: 10–14\n".encode("cp1252"))))


@pytest.mark.parametrize("comment", [b"\xe9", b"\x81", "設定、メモ".encode("shift_jis")])
def test_stray_bytes_in_a_comment_leave_the_game_alone(saved, comment):
    assert read_text(saved(b"# " + comment + b"\n" + GAME.encode())).partition("\n")[2] == GAME


@pytest.mark.parametrize(("mark", "encoding"), UNICODE)
def test_a_setting_keeps_its_accent(saved, mark, encoding):
    saved(f"{mark}CRIBBAGE_DATABASE=José.db\r\n".encode(encoding), ".env")
    assert load_settings().cribbage_database == Path("José.db")


@pytest.mark.parametrize(
    "text",
    ["CRIBBAGE_DATABASE=José.db", 'CRIBBAGE_DATABASE="a #é.db"', "WHO=José\nCRIBBAGE_DATABASE=${WHO}.db"],
)
def test_a_setting_in_cp1252_never_names_another_file(saved, text):
    saved(text.encode("cp1252"), ".env")
    with pytest.raises(HostError, match="save it as UTF-8"):
        load_settings()


@pytest.mark.parametrize("comment", ["設定、メモ".encode("shift_jis"), "Zoë’s".encode("cp1252")])
def test_a_comment_in_another_encoding_leaves_the_settings_alone(saved, comment):
    saved(b"# %b\nCRIBBAGE_DATABASE=a.db # %b\n" % (comment, comment), ".env")
    assert load_settings().cribbage_database == Path("a.db")


def test_standard_input_in_cp1252_is_refused_with_the_cause(pipe):
    pipe.write("5h–5c\n".encode("cp1252"))
    _, line = next(stdin_lines())
    with pytest.raises(CribbageError, match="send it as UTF-8"):
        parse_cards(line)


@pytest.mark.timeout(10)
@pytest.mark.parametrize(("mark", "encoding"), UNICODE)
@pytest.mark.parametrize("first", ["\n", "555J5\n", "5H 5C 5D JS 5S\n", "5♥ 5♣ 5♦ J♠ 5♠\n"])
def test_each_line_is_given_as_it_arrives(pipe, first, mark, encoding):
    pipe.write((mark + first).encode(encoding))
    lines = stdin_lines()
    assert next(lines) == (1, first)
    pipe.write("5♥\r\n".encode(encoding))
    assert next(lines) == (2, "5♥\n")


@pytest.mark.timeout(10)
@pytest.mark.parametrize(("mark", "encoding"), UNICODE)
def test_a_first_chunk_cut_inside_a_character(pipe, mark, encoding):
    data = f"{mark}5h 5c 5d js 5♠".encode(encoding)
    pipe.write(data[:-1])
    lines = stdin_lines()
    sys.stdin.buffer.peek()
    pipe.write(data[-1:] + "\n".encode(encoding))
    assert next(lines) == (1, "5h 5c 5d js 5♠\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_read_in_silence(saved, caplog, encoding):
    assert (read_text(saved("".encode(encoding))), caplog.text) == ("", "")


@pytest.mark.parametrize("added", ["\n", "CRIBBAGE_DATABASE=a.db\n", "CRIBBAGE_DATABASE=ab.db\n"])
@pytest.mark.parametrize(("first", "then"), [("utf-16", "utf-8"), ("utf-8", "utf-16-le")])
def test_a_line_added_in_another_encoding_is_never_passed_over(saved, added, first, then):
    saved("CRIBBAGE_PAUSE=2\n".encode(first) + added.encode(then), ".env")
    with pytest.raises(HostError, match="save it as UTF-8"):
        load_settings()


def test_utf_16_with_a_byte_too_many_is_refused_on_standard_input(pipe):
    pipe.write("5h\n".encode("utf-16") + b"\n")
    pipe.close()
    with pytest.raises(CribbageError, match="send it as UTF-8"):
        [parse_cards(line) for _, line in stdin_lines()]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_the_env_file_may_be_a_pipe(saved):
    os.mkfifo(".env")
    threading.Thread(target=saved, args=(b"CRIBBAGE_DATABASE=a.db", ".env"), daemon=True).start()
    assert load_settings().cribbage_database == Path("a.db")
