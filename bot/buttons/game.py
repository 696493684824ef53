"""The buttons on a game's table and panels."""

from bot.buttons.codec import Tap
from engine.cards import Card, Cards


class MoveTap(Tap):
    game: int
    # Which of the seat's decisions it answers, so that a second tap does nothing.
    prompt: int


class OpenHand(Tap, id="hand:{game}:0:"):
    game: int


class PickCard(MoveTap, id="pick:{game}:{prompt}:{card}{others}"):
    card: Card
    # Those picked already, which a restart would otherwise forget.
    others: Cards


class UnpickCard(PickCard, id="unpick:{game}:{prompt}:{card}{others}"):
    pass


class ThrowCards(MoveTap, id="throw:{game}:{prompt}:{cards}"):
    cards: Cards


class PlayCard(MoveTap, id="play:{game}:{prompt}:{card}"):
    card: Card


class TurnKeypad(MoveTap, id="keypad:{game}:{prompt}:{start}"):
    start: int


class ClaimPoints(MoveTap, id="count:{game}:{prompt}:{points}"):
    points: int


class CallPoints(MoveTap, id="call:{game}:{prompt}:{points}"):
    # None to agree.
    points: int | None


class Resign(Tap, id="resign:{game}:0:"):
    game: int


class ConfirmResign(Tap, id="resign!:{game}:{skunk}:"):
    game: int
    # What the player was warned that it would cost.
    skunk: int


class KeepPlaying(Tap, id="stay:{game}:0:"):
    game: int


class ClaimGame(Tap, id="claim:{game}:0:"):
    game: int


class EndGame(Tap, id="end!:{game}:0:"):
    game: int


class Rematch(Tap, id="rematch:{game}:0:"):
    game: int
