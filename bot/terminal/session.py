"""One game in the terminal: print what has happened, and ask for the next move."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.markdown import Markdown

from bot.errors import Refusal
from bot.play.room import Room
from bot.play.table import Table
from bot.records import Player, Setup, Terms, Venue
from bot.render.terms import describe_terms
from bot.render.voice import Voice
from bot.render.words import card_label, spelled
from bot.store import open_store
from bot.terminal.keyboard import cards_meant, read_line
from engine.actions import Action, Play, Quit, Throw
from engine.cards import PACK, write_cards
from engine.computer import Level
from engine.errors import BadCards, CribbageError
from engine.events import Shown
from engine.views import Phase, SeatView

ME = 0
FACES = {card: f"[{card_label(card)}]" for card in PACK}
QUIT_WORDS = ("quit", "exit", "resign")


async def play_in_terminal(terms: Terms, level: Level, dealer: int | None, pause: float) -> None:
    players = (Player("You", user_id=1), Player.computer(level))
    with TemporaryDirectory(prefix="cribbage-") as scratch:
        async with open_store(Path(scratch, "game.db")) as store:
            room = Room(store, time.time, pause)
            changed = asyncio.Event()
            room.watchers.append(lambda _: changed.set())
            try:
                table = await room.start(Setup(terms, players, Venue("terminal", 0), dealer))
                await _Session(table, changed).run()
            finally:
                await room.close()


class _Session:
    def __init__(self, table: Table, changed: asyncio.Event) -> None:
        self._table = table
        self._changed = changed
        self._console = Console(highlight=False, markup=False)
        self._printed = 0

    async def run(self) -> None:
        while True:
            self._changed.clear()
            self._catch_up()
            view = self._table.seat_view(ME)
            if view.table.result:
                return
            if not view.to_move:
                await self._changed.wait()
            elif not await self._take_turn(view):
                self._console.print("\nThe game was left unfinished.")
                return

    def _catch_up(self) -> None:
        story = list(_story(Voice(self._table.scene(), FACES, ME)))
        for line in story[self._printed :]:
            if line.startswith("#"):
                self._console.rule(line.lstrip("# "))
            else:
                self._console.print(Markdown(line, justify="default"))
        self._printed = len(story)

    async def _take_turn(self, view: SeatView) -> bool:
        """False at the end of input."""
        self._console.print(_question(view), end="", soft_wrap=True)
        typed = await read_line()
        if typed is None:
            return False
        try:
            await self._table.move(ME, view.prompt, _action(typed, view))
        except (CribbageError, Refusal) as error:
            self._console.print(f"{error}", style="yellow", soft_wrap=True)
        return True


def _story(voice: Voice) -> Iterator[str]:
    """The whole game so far. It only ever grows at the end."""
    scene = voice.scene
    yield f"{describe_terms(scene.setup.terms, scene.setup.players)}. Type cards like 5H, or quit."
    yield from voice.first_deal()
    for deal in scene.view.deals:
        yield f"# Deal {deal.number}: {voice.whose(deal.dealer)} crib"
        if deal.starter:
            yield f"Starter {voice.cards([deal.starter])}"
        yield from voice.play(deal)
        if deal.every(Shown):
            yield from voice.show(deal)
            yield voice.scores(deal.scores)
    if scene.view.result:
        yield from voice.result()


def _question(view: SeatView) -> str:
    table = view.table
    held = f"{'-'.join(map(str, table.scores))}. You hold {write_cards(view.hand)}."
    if table.phase is Phase.THROW:
        whose = "your" if view.own_crib else "the computer's"
        return f"{held} Throw {spelled(table.rules.thrown)} to {whose} crib: "
    return f"{held} The count is {table.deal.count}. Play ({write_cards(view.playable)}): "


def _action(typed: str, view: SeatView) -> Action:
    if typed.lower() in QUIT_WORDS:
        return Quit()
    cards = cards_meant(typed, view.hand)
    if view.table.phase is Phase.THROW:
        return Throw(cards)
    if len(cards) != 1:
        raise BadCards("play one card")
    return Play(cards[0])
