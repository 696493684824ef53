"""A game at the keyboard: print what has happened, in the words that Discord is sent, and ask for a move."""

import asyncio
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.markdown import Markdown

from bot.model.player import Player, with_computers
from bot.model.refusal import Refused
from bot.model.setup import Setup, Terms
from bot.model.venue import Reach, Venue
from bot.play.game.match import play_matches
from bot.play.game.room import Room
from bot.play.game.table import Table
from bot.process.textfile import standard_input
from bot.render.game.terms import describe_terms
from bot.render.game.voice import Voice
from bot.render.parts import drawn_form
from bot.render.refusal import explain
from bot.render.solo import story, title, verdict
from bot.render.words import card_label, show_cards, spelled
from bot.store import open_store
from engine.actions import Action, Call, Claim, Play, Quit, Throw
from engine.cards import PACK, Card, Cards, parse_cards, without, write_cards
from engine.computer import Level
from engine.errors import BadCards, CribbageError, IllegalMove
from engine.events import Shown
from engine.shuffle import SECRET_BYTES, shuffled
from engine.solo import SOLO_GAMES, Squares
from engine.solo.views import solo_view
from engine.views import Phase, SeatView

ME = 0

QUIT_WORDS = ("quit", "exit", "resign")

# How each card is written, where Discord would show its emoji.
_CARDS = {card: f"[{card_label(card)}]" for card in PACK}


def _printed(text: str) -> str:
    return drawn_form(text, _CARDS)


class Heading(str):
    """A line that is printed as a rule across the terminal."""


class Printer:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False)
        self._asking = False

    def tell(self, *lines: str) -> None:
        self._end_question()
        for said in lines:
            if isinstance(said, Heading):
                self._console.rule(_printed(said))
                continue
            # One at a time, or Markdown would run them into a paragraph.
            for line in _printed(said).splitlines():
                self._console.print(Markdown(line, justify="default"))

    def warn(self, warning: str) -> None:
        self._end_question()
        self._console.print(_printed(warning), style="yellow", soft_wrap=True)

    def ask(self, question: str) -> None:
        self._console.print(_printed(question), end="", soft_wrap=True)
        self._asking = True

    def _end_question(self) -> None:
        # A terminal echoes the Enter that answered it, and a pipe does not.
        if self._asking and not self._console.is_terminal:
            self._console.print()
        self._asking = False


async def play_in_terminal(terms: Terms, level: Level, dealer: int | None, pause: float) -> None:
    players = with_computers((Player("You", user_id=1), *[None] * (terms.rules.seats - 1)), level)
    with TemporaryDirectory(prefix="cribbage-") as scratch:
        async with open_store(Path(scratch, "game.db")) as store:
            room = Room(store, time.time, pause)
            play_matches(room)
            changes: asyncio.Queue[Table] = asyncio.Queue()
            room.watchers.append(changes.put_nowait)
            try:
                await room.start_clocks()
                await room.start(Setup(terms, players, Venue("terminal", 0, reach=Reach.DM), dealer))
                await _follow(changes)
            finally:
                await room.close()


async def _follow(changes: asyncio.Queue[Table]) -> None:
    printer = Printer()
    printed: dict[int, int] = {}
    while True:
        table = await changes.get()
        story = list(_story(Voice(table.scene(), ME)))
        printer.tell(*story[printed.get(table.id, 0) :])
        printed[table.id] = len(story)
        if table.result and not table.scene().match_goes_on:
            return
        if changes.empty() and table.seat_view(ME).to_move and not await _take_turn(table, printer):
            printer.tell("The game was left unfinished.")
            return


async def _take_turn(table: Table, printer: Printer) -> bool:
    """Ask until there is a legal move. False at the end of input."""
    view = table.seat_view(ME)
    while True:
        printer.ask(_question(view, Voice(table.scene(), ME)))
        typed = await read_line()
        if typed is None:
            return False
        try:
            await table.move(ME, view.prompt, _action(typed, view))
        except CribbageError as error:
            printer.warn(str(error))
        except Refused as refused:
            printer.warn(explain(refused.refusal))
        else:
            return True


def _story(voice: Voice) -> Iterator[str]:
    """The whole game so far. It only ever grows at the end."""
    scene = voice.scene
    yield f"{voice.line_up()}. {describe_terms(scene.setup.terms, scene.setup.players)}."
    yield "Type cards like 5H, or just 5. Type quit to resign."
    yield from voice.first_deal()
    for deal in scene.view.deals:
        yield Heading(f"Deal {deal.number}: {voice.whose(deal.dealer)} crib")
        if deal.starter:
            yield f"Starter {show_cards([deal.starter])}"
        yield from voice.play(deal)
        yield from voice.show(deal)
        if deal.every(Shown) and (scene.view.result or deal is not scene.view.deal):
            yield voice.scores(deal.scores)
    if scene.view.result:
        yield Heading(voice.outcome())
        yield from voice.aftermath()


def _question(view: SeatView, voice: Voice) -> str:
    table = view.table
    held = f"{'-'.join(map(str, table.scores))}. You hold {write_cards(view.hand)}."
    match table.phase:
        case Phase.THROW:
            whose = voice.whose(table.deal.dealer, "your")
            return f"{held} Throw {spelled(table.rules.thrown)} to {whose} crib: "
        case Phase.CLAIM:
            return "Your count: "
        case Phase.CALL:
            return "Call a higher count, or press Enter to agree: "
    return f"{held} The count is {table.deal.count}. Play ({write_cards(view.playable)}): "


def _action(typed: str, view: SeatView) -> Action:
    phase = view.table.phase
    if typed.lower() in QUIT_WORDS:
        return Quit()
    if phase is Phase.CALL and not typed:
        return Call(None)
    if phase in (Phase.CLAIM, Phase.CALL):
        if not typed.isdecimal() or len(typed) > 2:
            raise IllegalMove("type a number, from 0 to 29")
        return Claim(int(typed)) if phase is Phase.CLAIM else Call(int(typed))
    cards = cards_meant(typed, view.hand)
    if phase is Phase.THROW:
        return Throw(cards)
    if len(cards) != 1:
        raise BadCards("play one card")
    return Play(cards[0])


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


async def read_line() -> str | None:
    """None at the end of input. The thread is a daemon, so that Ctrl+C need not wait for Enter."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[bytes] = loop.create_future()
    descriptor = standard_input().fileno()

    def read() -> None:
        typed = b""
        # Unbuffered: a daemon thread that holds a buffer's lock would abort the interpreter's exit.
        # Input that cannot be read, as under nohup, has ended.
        with suppress(OSError), open(descriptor, "rb", buffering=0, closefd=False) as keys:
            typed = keys.readline()
        if not line.done():
            loop.call_soon_threadsafe(line.set_result, typed)

    threading.Thread(target=read, daemon=True).start()
    typed = await line
    return typed.decode(errors="replace").strip() if typed else None


def cards_meant(typed: str, hand: Cards) -> Cards:
    """The cards of `hand` that were typed. A bare rank means any card of that rank."""
    meant: list[Card] = []
    for card in parse_cards(typed, suits_optional=True):
        left = without(hand, tuple(meant))
        held = next((each for each in left if card in (each, Card(each.rank, ""))), None)
        if held is None:
            raise BadCards(f"{card} is not in your hand")
        meant.append(held)
    return tuple(meant)
