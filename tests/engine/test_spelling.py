"""Hands as people write and paste them."""

from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.coach.advice import counted_out
from bot.render.parts import drawn_form, spoken_form
from bot.render.pictures.faces import face_name
from bot.render.words import show_cards, with_starter
from engine.cards import PACK, Card, parse_cards, write_cards
from engine.errors import BadCards
from tests.discord_limits import EMOJIS

# What Discord's desktop app puts on the clipboard for an emoji.
COPIED = {card: f":{face_name(card)}:" for card in PACK}


def read(typed):
    return write_cards(parse_cards(typed, suits_optional=True))


@pytest.mark.parametrize(
    "typed",
    [
        "3C 3D 4H 5S + 5C",
        "3c3d4h5s+5c",
        "3c+3d+4h+5s+5c",
        "3c 3d 4h 5s (5c)",
        "3c 3d 4h 5s / 5c",
        "3c 3d 4h 5s | 5c",
        "[3♣] [3♦] [4♥] [5♠] [5♣]",
        "hand: 3c, 3d, 4h, 5s; starter: 5c",
        "cut 5c, hand 3c 3d 4h 5s",
        "5c cut, 3c 3d 4h 5s",
        "5c + 3c 3d 4h 5s",
        "3c 3d 4h 5s with a 5c cut",
        "3c 3d 4h 5s and the cut card is 5c",
        "3 clubs, 3 of diamonds, Four Of Hearts, five spades, 5club",
        "||3♣️ 3♦️ 4♥️ 5♠️|| **5♣️**",
        "> `3♣` `3♦` `4♥` `5♠` + `5♣`",
        "### 3:clubs: 3:diamonds: 4:hearts: 5:spades: 5:clubs:",
        "3C 3D 4H 5S + 5C = 20",
        "Best: **20** `3♣` `3♦` `4♥` `5♠` + `5♣`",
        "Ann's hand: 8 3♣ 3♦ 4♥ 5♠ + 5♣ Fifteen two, fifteen four, and a double-double run is twenty. 🔥",
        "<@123> what is 3♣ 3♦ 4♥ 5♠ 5♣ worth?",
    ],
)
def test_one_hand_in_many_spellings(typed):
    assert read(typed) == "3C 3D 4H 5S 5C"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3-3-4-5 cut 5", "3 3 4 5 5"),
        ("3-3-4-5 cut: 6", "3 3 4 5 6"),
        ("starter K, 3-3-4-5", "3 3 4 5 K"),
        ("ace two three jack king", "A 2 3 J K"),
        ("ace ace 6 7 8", "A A 6 7 8"),
        ("3 3 4 5 cut a 6", "3 3 4 5 6"),
        ("3 3 4 5 cut a", "3 3 4 5 A"),
        ("3 3 4 a 6", "3 3 4 A 6"),
        ("3 3 4 a cut 6", "3 3 4 A 6"),
        ("hand a 2 3 4 5", "A 2 3 4 5"),
        ("2c 3c 4c as starter 5h", "2C 3C 4C AS 5H"),
        ("2 3 4 + 9: 5. Fifteen two, and a run of three is five.", "2 3 4 9"),
    ],
)
def test_ranks_and_small_words_are_told_apart(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    "form",
    [partial(drawn_form, emojis=EMOJIS), partial(drawn_form, emojis=COPIED), drawn_form, spoken_form],
    ids=["sent", "copied", "text", "words"],
)
def test_every_hand_that_the_bot_prints_reads_back(form):
    chance = Random(1)
    for _ in range(200):
        *hand, starter = cards = tuple(chance.sample(PACK, 5))
        counted = list(counted_out(tuple(hand), starter, crib=chance.random() < 0.5))
        for line in (with_starter(hand, starter), counted[0], " ".join(counted)):
            assert parse_cards(form(line), suits_optional=True) == cards, line
        assert parse_cards(form(f"You hold {show_cards(cards)}."), suits_optional=True) == cards


@pytest.mark.parametrize("form", [drawn_form, spoken_form], ids=["text", "words"])
def test_a_count_with_no_suits_reads_back(form):
    chance = Random(2)
    for _ in range(200):
        *hand, starter = cards = tuple(Card(card.rank, "") for card in chance.sample(PACK, 5))
        counted = form(" ".join(counted_out(tuple(hand), starter)))
        assert parse_cards(counted, suits_optional=True) == cards


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3c 3d 4h 5s 5x", "'5x' is not a card"),
        ("3♣ 3♦ 4♥ 5♠ 5♣ 6x", "'6x' is not a card"),
        ("3♣ 3♦ 4♥ 5♠ Fiev", "'Fiev' is not a card"),
        ("3♣ 3♦ banana 4♥ 5♠ 5♣", "'banana' is not a card"),
        ("3c 3d 4h 5s 5c banana", "'banana' is not a card"),
        ("three fives", "'fives' is not a card"),
        ("3c 3d 4h 5s 10", "10 has no suit"),
        ("3c 3d 4h 5s + Ace", "Ace has no suit"),
        ("10♥ 10h", "10♥ is repeated"),
        ("jack " * 5, "jack is repeated 5 times"),
        ("Ann: 3♣ 3♦ 4♥ 5♠ + 5♣ Ben: 7♣ 7♦ 8♥ 9♠ + 5♣", "'Ann' is not a card"),
        pytest.param("jack" * 50_000 + "z", "'jackjackjackjackjack…' is not a card", id="a long word"),
    ],
)
def test_an_error_quotes_what_was_typed(typed, said):
    with pytest.raises(BadCards) as refused:
        read(typed)
    assert str(refused.value).startswith(said)


@pytest.mark.parametrize("typed", ["5H cut 6C", "5H / 6C", "5H 6C 7D 8S 9H: 9"])
def test_files_and_programs_give_nothing_but_cards(typed):
    with pytest.raises(BadCards, match="is not a card"):
        parse_cards(typed)


PIECES = ["5", "10", "a", "as", "ace", "fıve", "h", "♥", " ", " of ", "+", ":", "cut", "with ", "_", "hearts"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=20).map("".join))
def test_any_text_is_cards_or_is_refused(typed):
    try:
        cards = parse_cards(typed, suits_optional=True)
    except BadCards:
        return
    assert parse_cards(write_cards(cards), suits_optional=True) == cards
