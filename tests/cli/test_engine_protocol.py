import json

import pytest

from bot.cli.protocol import answer
from engine.computer import Level
from engine.events import Played
from engine.positions import play_view
from engine.rules import STANDARD
from tests.command_line import cribbage, json_lines
from tests.random_games import positions

DISCARD = {"op": "discard", "hand": ["5H", "5C", "JS", "2C", "3D", "KD"], "dealer": True, "scores": [10, 14]}
PLAY = DISCARD | {
    "op": "play",
    "hand": ["5H", "5C", "JS", "KD"],
    "discards": ["2C", "3D"],
    "starter": "8S",
    "history": [[1, "TH"]],
}


@pytest.mark.parametrize("level", Level)
def test_each_line_gets_one_answer_and_a_bad_one_stops_nothing(level):
    typed = f"{json.dumps(DISCARD | {'extra': 1})}\nnonsense\n{json.dumps(PLAY)}\n"
    discard, error, play = json_lines(cribbage("engine", "--level", level, typed=typed))
    if level is Level.EXPERT:
        assert all(0.3 < each.pop("win_chance") < 0.9 for each in (discard, play))
    assert (discard, list(error), play["play"][0]) == ({"discard": ["2C", "3D"]}, ["error"], "5")


def test_a_card_that_does_not_fit_means_that_the_count_was_reset():
    history = [[0, "5H"], [1, "TH"], [0, "5C"], [1, "6D"], [0, "2S"]]
    assert answer(
        Level.CLUB, json.dumps(PLAY | {"hand": ["KD"], "dealer": False, "history": [*history, [1, "AS"]]})
    ) == {"play": "KD"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"op": "cut"}, "cut"),
        ({"scores": [121, 0]}, "0 to 120"),
        ({"scores": [1]}, "scores"),
        ({"hand": ["5H", "5C", "JS"]}, "keeps 4"),
        ({"starter": "5H"}, "5H is repeated"),
        ({"starter": "8S 9S"}, "not one card"),
        ({"history": []}, "opponent's turn"),
        ({"history": [[1, "TH"], [1, "2H"]]}, "2H out of turn"),
        ({"history": [[2, "TH"]]}, "history"),
    ],
)
def test_a_bad_request_is_told_why(change, cause):
    assert cause in answer(Level.CLUB, json.dumps(PLAY | change))["error"]


@pytest.mark.parametrize("seed", range(5))
def test_gos_follow_from_the_history(seed):
    for game in positions(STANDARD, seed)[:-1]:
        real = game.seat_view(game.state.waiting[0])
        if real.playable:
            deal = real.table.deal
            history = [(int(played.seat != real.seat), played.card) for played in deal.every(Played)]
            made = play_view(
                real.hand, real.thrown, deal.starter, history, dealer=real.own_crib, scores=(0, 0)
            )
            assert (made.playable, made.table.deal.pile) == (real.playable, deal.pile)
            assert len(made.table.deal.said_go) == len(deal.said_go)
