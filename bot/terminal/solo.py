"""Solitaire and squares at the keyboard."""

import secrets

from bot.render.solo import story, title, verdict
from bot.terminal.keyboard import QUIT_WORDS, cards_meant, read_line
from bot.terminal.printer import Heading, Printer
from engine.cards import write_cards
from engine.errors import CribbageError
from engine.shuffle import SECRET_BYTES, shuffled
from engine.solo import SOLO_GAMES, Squares
from engine.solo.views import solo_view


async def play_solo(kind: str) -> None:
    game, printer = SOLO_GAMES[kind](shuffled(secrets.token_bytes(SECRET_BYTES), kind)), Printer()
    while True:
        view = solo_view(game)
        printer.tell(Heading(title(view)), *story(view))
        if game.over:
            printer.tell(Heading(verdict(view)))
            return
        if isinstance(game, Squares):
            printer.ask(f"{game.score} so far. Place {game.card}, from a1 (top left) to d4: ")
        else:
            printer.ask(f"{game.score} so far. You hold {write_cards(game.hand)}. Throw two to your crib: ")
        typed = await read_line()
        if typed is None or typed.lower() in QUIT_WORDS:
            printer.tell("The game was left unfinished.")
            return
        try:
            game = game.after(
                typed.lower() if isinstance(game, Squares) else write_cards(cards_meant(typed, game.hand))
            )
        except CribbageError as error:
            printer.warn(str(error))
