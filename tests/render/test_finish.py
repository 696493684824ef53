"""Parts, and the step that makes a screen drawn or spoken."""

from bot.buttons.game import OpenHand
from bot.model.player import Player
from bot.render.controls import card_button
from bot.render.finish import finished, fits
from bot.render.names import told_apart
from bot.render.parts import drawn_form, either, only_spoken, ornament, score, spoken_form
from bot.render.pictures.chart import ChartPicture
from bot.render.screen import Button, Screen, in_rows, in_words, lines
from bot.render.words import as_text, sentence, show_cards
from engine.cards import parse_cards
from tests.discord_limits import EMOJIS

HAND = parse_cards("5H JC AS KD")


def forms(text):
    return drawn_form(text), spoken_form(text)


def test_a_part_may_hold_parts():
    said = either(f"{ornament('🏆')}{score(121, 90)}", f"won {score(121, 90)} with {show_cards(HAND[:1])}")
    assert forms(f"Ann: {said}!") == ("Ann: 🏆 121–90!", "Ann: won 121 to 90 with the five of hearts!")


def test_a_sentence_may_start_with_a_part():
    assert forms(sentence(f"{show_cards(HAND[:1])} fits.")) == ("`5♥` fits.", "The five of hearts fits.")


def test_an_empty_part_takes_its_line_with_it():
    assert forms(lines("one\n", only_spoken("two"), "three")) == ("one\n\nthree", "one\n\ntwo\nthree")


def test_nothing_typed_is_taken_for_a_part():
    typed = Player(f"🏆 {either('a', 'b')}", user_id=1)
    for shown in (as_text(typed.name), told_apart([typed])[typed]):
        assert forms(shown) == ("🏆 �a�b�", "🏆 �a�b�")


def test_cards_are_text_when_their_emojis_would_not_fit():
    assert finished(Screen(show_cards(HAND)), EMOJIS).text.startswith(EMOJIS[HAND[0]])
    assert finished(Screen(show_cards(HAND * 20)), EMOJIS).text.startswith("`5♥` `J♣`")


def test_a_spoken_screen_is_all_text_with_only_the_buttons_that_work():
    cards = [card_button(card, OpenHand(1), enabled=card != HAND[0]) for card in HAND]
    rows = (*in_rows(cards, 4), (Button("Hint", OpenHand(2), enabled=False),))
    heard = finished(in_words(Screen("Text", ChartPicture((), "A chart."), "Box", rows)), EMOJIS)
    assert (heard.text, heard.picture, heard.box) == ("Text\nBox\nA chart.", None, "")
    labels = [[button.label for button in row] for row in heard.rows]
    assert labels == [["Jack of clubs", "Ace of spades"], ["King of diamonds"]]


def test_spoken_lines_that_the_text_cannot_hold_go_on_in_the_box():
    heard = finished(in_words(Screen(lines("a" * 999, "b" * 1000, "c"), box="d")))
    assert (len(heard.text), heard.box) == (2000, "c\nd")


def test_a_screen_fits_only_if_both_its_forms_do():
    assert fits(Screen(box=either("x", "x" * 4096)))
    assert not fits(Screen(box=either("x", "x" * 4097)))
    assert not fits(Screen(box=either("x" * 4097, "x")))
