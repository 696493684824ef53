import re

import pytest

from bot.model.event import ClubEvent
from bot.model.player import Player
from bot.model.venue import Venue
from bot.render.club.events.bracket import bracket_page, page_for
from engine.tournament.fixtures import Finish, Outcome
from engine.tournament.progress import advance, begin
from engine.tournament.state import Format, Status, Tournament


def knockout(names, *, finished=False):
    tournament = begin(Tournament(Format.KNOCKOUT, statuses=(Status.IN,) * len(names)), range(len(names)))
    while finished and not tournament.over:
        win = Outcome(Finish.PLAYED, 1, 2, 9, (112, 121))
        tournament = advance(tournament, dict.fromkeys(tournament.awaited, win))
    players = tuple(Player(name, user_id) for user_id, name in enumerate(names, 1))
    return ClubEvent(Venue("#cribbage", 1, 1), players[0], players, tournament)


def drawn(screen):
    return [match for column in screen.picture.columns for match in column.matches]


@pytest.mark.parametrize(("count", "pages"), [(2, 1), (5, 1), (16, 2), (17, 3), (64, 5)])
def test_the_pages_hold_every_match_and_the_words_say_what_is_drawn(count, pages):
    event, losers = knockout([f"P{number}" for number in range(count)], finished=True), set()
    for page in range(pages):
        screen = bracket_page(event, page)
        said = re.findall(r"\*\*(\w+)\*\* beat (\w+)", screen.box)
        assert said == [(lower.name, upper.name) for upper, lower in drawn(screen) if lower.won]
        assert screen.picture.png()
        losers |= {loser for _, loser in said}
    assert len(losers) == count - 1


def test_a_player_is_shown_their_own_part_first():
    event = knockout([f"P{number}" for number in range(64)])
    for entrant in range(64):
        assert f"P{entrant}" in bracket_page(event, page_for(event, entrant)).box.split()


def test_names_that_the_font_cannot_tell_apart_are_numbered_in_the_picture_and_the_words():
    screen = bracket_page(knockout(["さくら", "Sam さ", "Sam く", "Zoë 🃏"]), 0)
    names = [line.name for match in drawn(screen) for line in match if line.name]
    assert names == ["Player 1", "Zoë", "Player 2", "Player 3"]
    assert "さくら (player 1) v Zoë 🃏\nSam さ (player 2) v Sam く (player 3)" in screen.box
