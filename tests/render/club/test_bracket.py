import re
import unicodedata
from dataclasses import replace

import pytest

from bot.model.event import ClubEvent
from bot.model.player import Player
from bot.model.venue import Venue
from bot.render.club.events.bracket import bracket_page, page_for
from bot.render.club.events.event import event_screen
from bot.render.words import as_text
from engine.tournament.fixtures import Finish, Outcome
from engine.tournament.progress import advance, begin
from engine.tournament.state import Format, Status, Tournament

WIN = Outcome(Finish.PLAYED, 1, 2, 9, (112, 121))


def knockout(names, *, finished=False):
    tournament = begin(Tournament(Format.KNOCKOUT, statuses=(Status.IN,) * len(names)), range(len(names)))
    while finished and not tournament.over:
        tournament = advance(tournament, dict.fromkeys(tournament.awaited, WIN))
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


@pytest.mark.parametrize(
    "name",
    [
        *("שרה", "محمد", "प्रिया", "कमल", "สมชาย", "김민수7", "さくら", "Sam さ", "Ben 🃏", "You 🃏", "Ann ٣"),
        *("\u3164", "𝓐𝓷𝓷", "W" * 14, "Player 2"),
    ],
)
def test_a_name_that_cannot_be_drawn_whole_is_a_number_in_the_picture_and_the_words(name):
    screen = bracket_page(knockout([name, "Ben"]), 0)
    assert [line.name for line in drawn(screen)[0]] == ["Player 1", "Ben"]
    assert f"{as_text(name)} (player 1) v Ben" in screen.box


@pytest.mark.parametrize(
    "name",
    ["Zoë", "Zoe\u0308", "Łukasz", "Nguyễn", "Дмитрий", "Νίκος", "ნინო", "x_x (7)", "Christopher Robin"],
)
def test_other_names_are_drawn_as_the_words_give_them(name):
    screen = bracket_page(knockout([name, "Ben"]), 0)
    said = screen.box.splitlines()[1].removesuffix(" v Ben").replace("\\", "")
    assert drawn(screen)[0][0].name == unicodedata.normalize("NFC", said)


@pytest.mark.parametrize("name", ["Ann 🃏", "\u202eAnn", "A\u200bnn", "A\u0351\u036bn\u0321n"])
def test_a_name_is_drawn_without_its_ornaments(name):
    assert drawn(bracket_page(knockout([name, "Ben"]), 0))[0][0].name == "Ann"


def test_a_finished_bracket_has_its_scores_and_only_its_last_page_the_champion():
    event = replace(knockout([f"P{number}" for number in range(16)], finished=True), title_won_at=1)
    first, last = (bracket_page(event, page) for page in range(2))
    assert {(upper.note, lower.note) for upper, lower in drawn(first)} == {("112", "121")}
    assert (first.picture.champion, last.picture.champion) == ("", f"{event.winner.name} is the champion")
    assert last.picture.champion in last.text
    assert max(len(each.picture.png()) for each in (first, last)) <= 60_000


@pytest.mark.parametrize("count", [3, 8, 16, 33, 64])
def test_every_number_in_a_picture_is_explained_beside_it(count):
    event = knockout([f"김민수{number}" for number in range(count)])
    while True:
        live = [] if event.tournament.over else [event_screen(event)]
        for screen in (*live, *(bracket_page(event, page) for page in range(5))):
            numbers = {line.name.lower() for match in drawn(screen) for line in match if line.name}
            assert numbers <= set(re.findall(r"player \d+", screen.box.lower()))
        if event.tournament.over:
            break
        # Half at a time, so that some have gone through to a round that has not begun.
        awaited = list(event.tournament.awaited)
        results = dict.fromkeys(awaited[len(awaited) // 2 :], WIN)
        event = replace(event, tournament=advance(event.tournament, results))
