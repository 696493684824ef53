import pytest

from bot.model.player import DELETED, Player
from bot.render.names import told_apart
from engine.computer import Level


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", "Christopher Smith", "Youssef"], ["Ann", "Christopher S…", "Youssef"]),
        (["Sam", "Sam", "Ann"], ["Sam (1111)", "Sam (2222)", "Ann"]),
        (["Sam", "ＳＡＭ\u200b"], ["Sam (1111)", "ＳＡＭ\u200b (2222)"]),
        (["Christopher Smith", "Christopher Stone"], ["Christo… Smith", "Christo… Stone"]),
        (["Christopher A Smith", "Christopher B Smith"], ["Christopher A…", "Christopher B…"]),
        (
            ["Christopher James Smith", "Christopher John Smith"],
            ["Christophe… (1111)", "Christophe… (2222)"],
        ),
        (["You", "computer", "Computer B"], ["You (1111)", "computer (2222)", "Computer B (3333)"]),
        (["Sam", "Sam", "Sam (1111)"], ["Sam (11111)", "Sam (2222)", "Sam (1111) (3333)"]),
    ],
)
def test_only_names_that_could_be_mistaken_change(names, shown):
    players = [Player(name, 111111 * number) for number, name in enumerate(names, 1)]
    assert list(told_apart(players, 14).values()) == shown


def test_ids_that_end_alike_show_more_digits():
    assert list(told_apart([Player("Sam", 510000), Player("Sam", 520000)]).values()) == [
        "Sam (10000)",
        "Sam (20000)",
    ]


def test_the_bots_own_players_keep_their_names():
    players = [Player("Computer", level=Level.CLUB), DELETED, Player(DELETED.name, 1234)]
    assert list(told_apart(players).values()) == ["Computer", DELETED.name, f"{DELETED.name} (1234)"]


def test_one_person_in_two_games_is_not_their_own_namesake():
    assert list(told_apart([Player("Sam", 1), Player("sam", 1)]).values()) == ["Sam", "sam"]
