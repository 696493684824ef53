"""Running club nights and tournaments quickly, and working out their results from the channel."""

import re
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from types import SimpleNamespace

from engine.notation import read_game
from engine.tournament.fixtures import Finish, GameKey, Outcome
from engine.tournament.progress import advance, begin
from engine.tournament.state import Format, Status, Tournament
from tests.positions import PLAYED

NAMES = ("Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Joe", "Kim", "Lou")
# A knockout of two, won by the first.
WON = advance(
    begin(Tournament(Format.KNOCKOUT, 3, statuses=(Status.IN,) * 2), [0, 1]),
    {GameKey(1, 1): Outcome(Finish.PLAYED, 0, 2, 1, (121, 120))},
)
_SEMI_FINALS = {GameKey(1, table): Outcome(Finish.PLAYED, 0, 2, 1, (121, 120)) for table in (1, 2)}
# A knockout of four, which is enough for a title, won by the first.
TITLED = advance(
    advance(begin(Tournament(Format.KNOCKOUT, 3, statuses=(Status.IN,) * 4), range(4)), _SEMI_FINALS),
    {GameKey(2, 1): Outcome(Finish.PLAYED, 0, 2, 1, (121, 120))},
)
_MIRRORED = """
dealer: A
A: 8C 9D AH QD / 2C 3C
B: 7D 6H KS 5H / 4D TD
starter: 2H
play: 7D 8C 6H 9D AH KS QD"""


def deal_near_the_end(monkeypatch):
    """Each game starts one card from its end. The pone lays 5♥ and the dealer wins, sometimes by a skunk."""
    chance = Random(0)

    def start(rules, secret, dealer):
        loser = chance.randint(65, 105)
        dealer = chance.randrange(2) if dealer is None else dealer
        written = f"score: {loser} 105{PLAYED}" if dealer else f"score: 105 {loser}{_MIRRORED}"
        return replace(read_game(written), secret=secret)

    monkeypatch.setattr("bot.play.game.room.Game", SimpleNamespace(start=start))


async def gather(club, count, command="night", **options):
    """Ann opens it, and the others join. Gives them all, and its message."""
    people = [club.ann, club.ben, club.cat, *map(club.person, NAMES[: max(0, count - 3)])][:count]
    message = await club.ann.command(command, **options)
    for person in people[1:]:
        await person.tap("Join", message)
    return people, message


def last_cards(people):
    """Each panel on which the game's last card can be laid, with its player."""
    return [(person, seen) for person in people for seen in person.dms if "5♥" in seen.enabled]


async def finish_games(club, people, most=None):
    """Those being played now, and not any that they lead to."""
    for person, panel in last_cards(people)[:most]:
        await person.tap("5♥", panel)
    await club.env.advance_time(1)


async def manage(person, message, *labels):
    screen = await person.tap("Manage", message)
    for label in labels:
        await person.tap(label, screen)
    return screen


async def end(person, message, noun="night"):
    return await manage(person, message, f"End the {noun}", f"End the {noun}")


@asynccontextmanager
async def failing(club, statement):
    """Every commit that has such a statement, like `INSERT ON games`."""
    await club.store.database.run(
        f"CREATE TRIGGER no BEFORE {statement} BEGIN SELECT raise(ABORT, 'no'); END"
    )
    yield
    await club.store.database.run("DROP TRIGGER no")


def cards_on(seen):
    return dict(re.findall(r"\*\* (\w+) `(.+?)`", seen.text))


def announced(club):
    """Each game that the channel was told had been played out, as winner, loser and the loser's score."""
    found = (
        re.search(r"\*\*(\w+) v (\w+)\*\*\n## 🏆 (\w+) wins, 121–(\d+)", seen.text)
        for seen in club.messages()
    )
    return [(it[3], it[1] if it[3] == it[2] else it[2], int(it[4])) for it in found if it]


def worked_out(games, plain_wins=()):
    """The cards that come of these games, the best first."""
    points, wins, spread = Counter(), Counter(), Counter()
    for winner, loser, score in games:
        points[winner] += 3 if score <= 90 else 2
        wins[winner] += 1
        spread[winner] += 121 - score
        spread[loser] -= 121 - score
    for name in plain_wins:
        points[name] += 2
        wins[name] += 1
    names = sorted(
        {*spread, *points}, key=lambda name: (points[name], wins[name], spread[name]), reverse=True
    )
    return {name: f"{points[name]}/{wins[name]} {spread[name]:+}" for name in names}


async def season(person):
    board = await person.command("leaderboard", board="season")
    return {name: int(points) for name, points in re.findall(r"\*\* (\w+) · \*\*(\d+)", board.text)}


async def resign_every_game(club, others):
    """These players resign whatever they are dealt, until the event deals nothing more."""
    while tables := await club.room.tables(await club.store.games.open_in_server(club.guild.id)):
        for table in tables:
            await next(each for each in others if each.id in table.setup.people).resign()
        await club.env.advance_time(1)
