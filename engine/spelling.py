"""Finding the cards in what a person typed or pasted. `cards.parse_cards` makes them into `Card`s."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.errors import BadCards

_RANK_NAMES = {
    "ace": "A",
    "two": "2",
    "deuce": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "six": "6",
    "seven": "7",
    "eight": "8",
    "nine": "9",
    "ten": "T",
    "10": "T",
    "jack": "J",
    "knave": "J",
    "queen": "Q",
    "king": "K",
}
# The rank of an `x`, which players write for any ten-card.
ANY_TEN = "X"
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH")
_UNSEEN = str.maketrans("", "", "\ufe0e\ufe0f\u200b\u2060\u2068\u2069\ufeff")

_FLAGS = re.IGNORECASE | re.ASCII
_SUIT_NAME = "(?:club|diamond|heart|spade)s?"
_RANK = rf"(?:{'|'.join(filter(str.isalpha, _RANK_NAMES))})(?![a-z])|10|[2-9ATJQKX]"
_SUIT = rf"(?: of |[ _])?{_SUIT_NAME}| ?:{_SUIT_NAME}:| ?[♣♦♥♠♧♢♡♤❤]| [CDHS]\b|[CDHS]"
_CARD = re.compile(f"({_RANK})({_SUIT})?", _FLAGS)
_SEPARATORS = r" ,;\-–—、"
_MARKS = r"""+:=.!?·&/|\\*_~`>#()\[\]"“”"""
_WORD = re.compile(
    rf"(?P<cards>(?>{_CARD.pattern})++)(?![^{_SEPARATORS}{_MARKS}])|[{_MARKS}]|[^{_SEPARATORS}{_MARKS}]+",
    _FLAGS,
)
# A card's emoji, as Discord sends it or copies it.
_EMOJI = re.compile(rf"<?:(\w\w?_{_SUIT_NAME})(?:~\d)?:(?:\d{{1,20}}>)?", _FLAGS)
# "with 5H as the starter" is matched as a phrase, since `as` alone is the ace of spades.
_AS_STARTER = re.compile(r"\bwith (.{1,30}?) as (?:the )?(?:starter|cut)\b", _FLAGS)

_STARTER_WORDS = {"cut", "starter", "start", "turned", "turn", "flip", "up"}
_JOINING_WORDS = {"an", "and", "box", "card", "crib", "hand", "in", "is", "my", "of", "plus", "the", "with"}
_MARK = re.compile(f"[{_MARKS}]")
_FROM_A_MESSAGE = re.compile(r"[:=.?*`♣♦♥♠]")
_MISTYPED_CARD = re.compile(r"\d\d?[a-z]|[JQK][a-z]", _FLAGS)
# Players also write `5x` for a five of any suit, so it is not read as two cards.
_ANY_SUIT = re.compile(r"(?:10|[2-9ATJQK])x", _FLAGS)
_LONGEST_QUOTE = 20


class Word(NamedTuple):
    """As it was typed. If it is a card, `rank` is a letter like `T`, and `suit` is one too, or empty."""

    typed: str
    rank: str = ""
    suit: str = ""


def cards_alone(text: str) -> list[Word]:
    """Text that may hold nothing but cards."""
    cards = _all_cards([Word(word.typed) if word.rank == ANY_TEN else word for word in _words(_tidied(text))])
    if bare := _without_suit(cards):
        raise BadCards(f"{bare.typed} has no suit: write it like {bare.rank.replace('T', '10')}H")
    return cards


def hand_in(text: str) -> list[Word]:
    """A hand among the words and marks that people put around one. A card named as the starter goes last."""
    words = _before_total(list(_words(_AS_STARTER.sub(r"+ \1", _tidied(text)))))
    try:
        return _hand(words)
    except BadCards:
        if _FROM_A_MESSAGE.search(text) and (pasted := _only_hand_among(words)):
            return _hand(pasted)
        raise


def _tidied(text: str) -> str:
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise BadCards("a character is in another encoding: send it as UTF-8")
    plain = unicodedata.normalize("NFKC", text).translate(_UNSEEN)
    return " ".join(_EMOJI.sub(r" \1 ", plain).split())


def _words(text: str) -> Iterator[Word]:
    for word in _WORD.finditer(text):
        if not word["cards"] or _ANY_SUIT.fullmatch(word[0]):
            yield Word(word[0])
            continue
        for card in _CARD.finditer(word[0]):
            rank, suit = card[1].lower(), (card[2] or "").lower().removeprefix(" of ").strip(" _:")
            yield Word(card[0], _RANK_NAMES.get(rank, rank.upper()), suit[:1].upper().translate(_SUIT_SIGNS))


def _all_cards(words: list[Word]) -> list[Word]:
    for word in words:
        if not word.rank:
            quoted = word.typed if len(word.typed) <= _LONGEST_QUOTE else f"{word.typed[:_LONGEST_QUOTE]}…"
            raise BadCards(
                f"{quoted!r} is not a card: write a rank (A, 2-10, J, Q, K), then a suit (C, D, H, S)"
            )
    return words


def _hand(words: list[Word]) -> list[Word]:
    words = _without_article(words)
    cards = _all_cards([word for word in words if not _joins(word)])
    if (bare := _without_suit(cards)) and any(card.suit for card in cards):
        raise BadCards(f"{bare.typed} has no suit: give every card a suit, or none")
    return _starter_last(cards, words)


def _without_suit(cards: list[Word]) -> Word | None:
    """The first card that was given no suit, other than an `x`, which needs none."""
    return next((card for card in cards if not card.suit and card.rank != ANY_TEN), None)


def _joins(word: Word) -> bool:
    typed = word.typed.lower()
    return typed in _STARTER_WORDS or typed in _JOINING_WORDS or bool(_MARK.match(typed))


def _without_article(words: list[Word]) -> list[Word]:
    """In `cut a 5`, the `a` is no ace."""
    places = [at for at, word in enumerate(words) if word.rank]
    if len(places) > 2 and words[at := places[-2]].typed == "a" and places[-1] == at + 1:
        before = words[at - 1]
        if not before.rank and before.typed.isalpha():
            return words[:at] + words[at + 1 :]
    return words


def _starter_last(cards: list[Word], words: list[Word]) -> list[Word]:
    """`cut 5, 3-3-4-5`, `5 cut, 3-3-4-5` and `5 + 3-3-4-5` all begin with the starter. Move it last."""
    named = [at for at, word in enumerate(words) if word.typed.lower() in _STARTER_WORDS]
    pluses = [at for at, word in enumerate(words) if word.typed == "+"]
    if not named and len(pluses) != 1:
        return cards
    before = sum(bool(word.rank) for word in words[: (named or pluses)[0]])
    if before > 1 and not named:
        return cards
    at = before if before > 1 else 0
    return cards[:at] + cards[at + 1 :] + cards[at : at + 1]


def _before_total(words: list[Word]) -> list[Word]:
    """A counted hand is followed by its total and its call, as in `+ 5: 20. Fifteen two`."""
    cards, has_starter, after_plus = 0, False, False
    for at, word in enumerate(words):
        if word.typed in (":", "=") and (cards >= 5 or has_starter):
            rest = words[at + 1 :]
            total = next((each.typed for each in rest if not _MARK.match(each.typed)), "")
            return words[:at] if total.isdecimal() and not any(each.suit for each in rest) else words
        if word.rank:
            cards += 1
            has_starter = after_plus
        elif word.typed == "+":
            after_plus = True
    return words


def _only_hand_among(words: list[Word]) -> list[Word] | None:
    """In a message, the one unbroken row of cards with suits, if it is a whole hand."""
    if any(_MISTYPED_CARD.fullmatch(word.typed) for word in words if not word.rank):
        return None
    rows = (list(row) for _, row in groupby(words, lambda word: bool(word.suit) or _joins(word)))
    hands = [row for row in rows if any(word.suit for word in row)]
    if len(hands) != 1:
        return None
    # What joins the hand to the rest of the message says nothing of its starter.
    places = [at for at, word in enumerate(hands[0]) if word.suit]
    enough = 4 if Word("+") in hands[0][: places[-1]] else 5
    return hands[0][: places[-1] + 1] if len(places) >= enough else None
