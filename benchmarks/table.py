"""What a game asks of its players, in words and taps, and what its pictures cost."""

import asyncio
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer
from PIL import Image

from bot.model.pace import Pace
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.render.game.pictures import Painter
from bot.render.pictures.felt import Felt
from engine.computer import Level, choose
from engine.views import Phase
from tests.club import open_club
from tests.random_games import EVERY_RULES, positions

NAMES = ("Annabel", "Benedict", "Catherine", "Dan")


@dataclass
class Tally:
    # The text of each panel on which its player made a move, and of each that ended a game.
    turns: list = field(default_factory=list)
    last_panels: list = field(default_factory=list)
    # One player's, in each deal that was played to its show.
    taps: list = field(default_factory=list)
    picks: int = 0
    uploads_by_picks: int = 0


async def play(club, seed, pace, tally):
    """The club player chooses the moves, and each is made by tapping the newest DM."""
    await club.challenge(pace=pace.value)
    table, chance, taps = await club.room.table(1), Random(seed), Counter()
    people = {table.seat_of(person.id): person for person in (club.ann, club.ben)}
    while not table.result:
        seat = chance.choice(table.scene().view.waiting)
        person, view = people[seat], table.seat_view(seat)
        panel, action = person.dms[-1], choose(Level.CLUB, view, chance)
        tally.turns.append(panel.text)
        if view.table.phase is Phase.THROW:
            for card in action.cards:
                before = club.uploads()
                await person.tap(panel.cards[view.hand.index(card)], panel)
                tally.uploads_by_picks += len(club.uploads() - before)
                tally.picks += 1
                taps[seat, view.table.deal.number] += 1
            await person.tap(next(label for label in panel.labels if label.startswith("Throw")), panel)
        else:
            await person.tap(panel.cards[view.hand.index(action.card)], panel)
        taps[seat, view.table.deal.number] += 1
    tally.last_panels += [person.dms[-1].text for person in people.values()]
    tally.taps += [count for (_, deal), count in taps.items() if deal < table.scene().view.deal.number]


async def between_people(folder, games, pace):
    tally = Tally()
    for seed in range(games):
        async with open_club(folder / f"{pace}-{seed}.db", seed) as club:
            await play(club, seed, pace, tally)
    return tally


async def left_by_the_computer(folder, seed):
    async with open_club(folder / f"computer-{seed}.db", seed) as club:
        await club.ann.command("vs-bot")
        await club.play(club.ann)
        assert (await club.store.games.load(1)).game.result
        return len(club.messages())


def words(text):
    return len(text.split())


def report(pace, tally, examples):
    turns, last = sorted(tally.turns, key=words), sorted(tally.last_panels, key=words)
    print(f"{pace} games: {len(turns)} turns")
    for name, text, most in (
        ("words on a turn, median", turns[len(turns) // 2], 35),
        ("  in nine turns of ten", turns[len(turns) * 9 // 10], 70),
        ("  most", turns[-1], None),
        ("words on the last panel, median", last[len(last) // 2], None),
        ("  most", last[-1], 80),
    ):
        print(f"  {name:<33}{words(text)}{missed(words(text), most)}")
        if examples:
            print(*(f"      {words(line):>2} | {line}" for line in text.splitlines()), sep="\n")
    print(f"  {'taps a deal':<33}{min(tally.taps)} to {max(tally.taps)}{missed(max(tally.taps), 7)}")
    uploads = tally.uploads_by_picks
    print(f"  {f'uploads by {tally.picks} picks':<33}{uploads}{missed(uploads, 0)}", flush=True)


def missed(figure, most):
    return f"  MISSED: the most is {most}" if most is not None and figure > most else ""


def pictures_of(rules, seed):
    """Each that the channel or a seat is sent in one game, once."""
    players = tuple(Player(f"{NAMES[seat]}{seed}", seat + 1) for seat in range(rules.seats))
    setup, found = Setup(Terms(rules), players, Venue("#cribbage", 1, 1)), []
    for game in positions(rules, seed):
        scene = Scene(1, setup, game.table_view(), "")
        for seat in (None, *range(rules.seats)):
            painter, view = Painter(scene, seat), None if seat is None else game.seat_view(seat)
            found += [painter.show(deal) for deal in scene.view.deals[-2:-1]]
            found.append(Painter(scene).result() if game.result else painter.under_way(view))
    return filter(None, dict.fromkeys(found))


def timed(draw):
    """The PNG, and its milliseconds of CPU."""
    start = time.thread_time()
    return draw(), 1000 * (time.thread_time() - start)


def report_pictures(rules, games):
    # The cards and the board are drawn once in a process's life, so the first game is not timed.
    for picture in pictures_of(rules, 0):
        picture.png()
    sizes, times, blanks = [], [], []
    for seed in range(1, games + 1):
        for picture in pictures_of(rules, seed):
            png, taken = timed(picture.png)
            sizes.append(len(png) / 1000)
            times.append(taken)
            blanks.append(timed(Felt(Image.open(BytesIO(png)).height).png)[1])
    median = statistics.median(times)
    print(
        f"  {rules.kind:<24}{len(sizes):>6}{statistics.median(sizes):>11.0f}{max(sizes):>9.0f}"
        f"{median:>11.1f}{statistics.quantiles(times, n=100)[-1]:>8.1f}"
        f"{median / statistics.median(blanks):>15.1f}{missed(max(sizes), 60)}{missed(median, 5)}",
        flush=True,
    )


def main(games: int = 20, picture_games: int = 3, examples: bool = False):
    """`examples` prints the panel behind each count of words. With 0 games, a part is left out."""
    if games:
        with TemporaryDirectory() as folder:
            for pace in (Pace.LIVE, Pace.RELAXED):
                report(pace, asyncio.run(between_people(Path(folder), games, pace)), examples)
            left = [asyncio.run(left_by_the_computer(Path(folder), seed)) for seed in range(min(games, 5))]
        print(f"messages that a game with the computer leaves in the channel: {min(left)} to {max(left)}")
    if picture_games:
        print(f"{'pictures':<26} drawn  median KB  most KB  median ms  p99 ms  times a blank")
        for rules in EVERY_RULES:
            report_pictures(rules, picture_games)


if __name__ == "__main__":
    typer.run(main)
