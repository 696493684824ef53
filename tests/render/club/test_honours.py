from dataclasses import replace

import pytest

from bot.model.event import ClubEvent
from bot.model.player import DELETED, Player
from bot.model.venue import Venue
from bot.render.club.events.event import final_screen
from bot.render.finish import finished
from engine.tournament.fixtures import Finish, Outcome
from engine.tournament.honours import grand_slams
from engine.tournament.progress import advance, begin, end_early
from engine.tournament.state import Format, Status, Tournament

NAMES = ("Ann", "Ben", "Cat", "Dan")


def played(format=Format.NIGHT, names=NAMES, length=3, rounds=99, drawn_level=False):
    """The lower entrant wins every game: by the same margin if `drawn_level`, and else Ann by the most."""
    tournament = begin(Tournament(format, length, statuses=(Status.IN,) * len(names)), range(len(names)))
    while not tournament.over and len(tournament.every_round) <= rounds:
        results = {}
        for key, fixture in tournament.awaited.items():
            side, spread = int(fixture.other < fixture.one), 9 if drawn_level else 20 - min(fixture.entrants)
            scores = (121 - spread, 121) if side else (121, 121 - spread)
            results[key] = Outcome(Finish.PLAYED, side, 2, spread, scores)
        tournament = advance(tournament, results)
    tournament = tournament if tournament.over else end_early(tournament)
    players = tuple(Player(name, user_id) for user_id, name in enumerate(names, 1))
    slams = tuple(sorted(grand_slams(tournament)))
    return ClubEvent(Venue("#cribbage", 1, 1), players[-1], players, tournament, slams=slams)


def posted(event):
    screen = finished(final_screen(event))
    assert screen.picture is None or len(screen.picture.png()) <= 60_000
    return screen.text, screen.picture and screen.picture.alt


def test_a_nights_winner_and_their_slam_are_on_one_card():
    text, card = posted(played())
    assert "**Ann wins the night!**" in text
    assert card == "Club night. Ann wins the night. A grand slam! 6 points, 3 wins, +60 spread, 4 players."


def test_equal_cards_share_the_night():
    text, card = posted(played(length=1, drawn_level=True))
    assert ("share the night" in text, "share the night" in card) == (True, True)


def test_a_night_that_is_ended_early_has_no_winner_but_keeps_its_slam():
    text, card = posted(played(length=5, rounds=3))
    assert "wins the night" not in text
    assert card.startswith("Club night. Ann won every game. A grand slam!")
    assert posted(played(length=5, rounds=1))[1] is None


def test_someone_who_was_removed_does_not_win_the_night():
    event = played(length=1)
    text, card = posted(replace(event, tournament=event.tournament.with_status(0, Status.REMOVED)))
    assert ("wins the night" in text, card) == (False, None)


def test_a_slam_in_qualifying_is_in_the_words_as_well_as_on_the_champions_card():
    text, card = posted(replace(played(Format.ACC), title_won_at=1))
    assert "**A grand slam** in qualifying for Ann!" in text
    assert card == "ACC tournament. Ann is the champion. A grand slam! Beat Ben in the final, 121–101."


def test_a_winner_with_no_title_is_not_called_champion():
    assert "Ann wins the tournament" in posted(played(Format.KNOCKOUT, NAMES[:2]))[1]


@pytest.mark.parametrize("name", ["さくら", "Ben 🃏"])
def test_a_name_that_cannot_be_drawn_is_left_to_the_words(name):
    text, card = posted(replace(played(Format.KNOCKOUT, (name, "Ben")), name="春の大会", title_won_at=1))
    assert f"{name} wins **春の大会**" in text
    assert card.startswith("Knockout. The champion. Beat Ben")


def test_a_deleted_winner_is_not_on_the_card():
    event = played()
    assert "Ann" not in "".join(posted(replace(event, players=(DELETED, *event.players[1:]))))
