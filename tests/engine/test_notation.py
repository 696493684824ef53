import pytest

from engine.errors import BadNotation
from engine.game import Game
from engine.notation import read_game, write_game
from engine.rules import STANDARD
from tests.positions import ANN_TO_LEAD, UNTHROWN, at

DEAL = ANN_TO_LEAD.strip() + "\n"
PLAYED = DEAL + "play: 7D 8C 6H 9D AH KS QD 5H\n"


@pytest.mark.parametrize(
    "typed",
    [
        PLAYED.lower(),
        PLAYED.upper(),
        PLAYED.replace("\n", "\r\n\r\n"),
        PLAYED.replace(" ", "\t"),
        PLAYED.replace("\n", "  # a note: with a colon\n"),
        "\ufeff" + PLAYED.replace("TD", "10♦").replace(":", " :\xa0"),
    ],
)
def test_a_game_reads_the_same_however_it_is_typed(typed):
    assert read_game(typed) == read_game(PLAYED)


@pytest.mark.parametrize(
    ("typed", "line", "cause"),
    [
        ("", 1, "who deals first"),
        ("dealer: C", 1, "not a seat"),
        ("rules: seven-card\ndealer: A", 1, "unknown rules"),
        ("dealer: A\nscore: 121 0", 2, "already won"),
        ("dealer: A\nscore: 1", 2, "2 whole numbers"),
        ("dealer: A\nsecret: abc", 2, "64 hexadecimal"),
        ("dealer: A\nwinner: A", 2, "unknown key 'winner'"),
        ("dealer: A\ndealer: B", 2, "already given"),
        ("dealer: A\nhello", 2, "key: value"),
        (DEAL + "score: 1 1", 5, "belongs at the top"),
        (DEAL + "C: 2S 3S 4S 5S / 6S 7S", 5, "no seat C"),
        (DEAL.replace("8C", "7D"), 3, "7D is repeated"),
        (DEAL.replace("2H", "4D"), 4, "4D is repeated"),
        (DEAL.replace("/ 4D TD", "4D / TD"), 2, "4 cards kept / 2 thrown"),
        (DEAL + "play: 8C", 5, "A's turn"),
        (DEAL + "play: 4D", 5, "does not hold 4D"),
        (DEAL + "play: KS QD 7D 8C", 5, "past 31"),
        (DEAL + "play: 7D\n" + DEAL.partition("\n")[2], 6, "before the last one is finished"),
        (PLAYED + "claims: 7", 6, "muggins: yes"),
        (UNTHROWN.strip() + "\nstarter: 2H", 4, "still to be thrown"),
        (at(0, 120, DEAL + "play: 7D 8C 6H"), 6, "after the game has ended"),
        (at(0, 120, DEAL + "play: 7D 8C\nended: resigned A"), 7, "already over"),
        (DEAL + "ended: resigned A\nplay: 7D", 6, "nothing may follow"),
        (f"secret: {'0' * 64}\n{DEAL}", 3, "not the cards that the secret deals"),
    ],
)
def test_a_fault_is_named_with_its_line(typed, line, cause):
    with pytest.raises(BadNotation, match=f"^line {line}: .*{cause}"):
        read_game(typed)


def test_a_changed_secret_is_found_out():
    written = write_game(Game.start(STANDARD, bytes(32)))
    assert read_game(written).secret == bytes(32)
    with pytest.raises(BadNotation, match="secret deals"):
        read_game(written.replace("0" * 64, "0" * 63 + "1"))
