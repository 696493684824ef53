"""An event's results, as CSV files."""

import csv
import re
from calendar import month_abbr, month_name
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from bot.buttons.club import ExportEveryGame
from bot.model.event import ClubEvent
from bot.render.club.events import words
from bot.render.names import told_apart
from bot.render.screen import Button, File, Screen
from engine.tournament.ranking import placings

Cells = Sequence[str | int]

_MONTHS = "|".join([*month_name[1:], *month_abbr[1:], "Sept"])
# These begin with a letter, and a spreadsheet still takes them for a truth value or a date.
_NOT_TEXT = re.compile(rf"true|false|({_MONTHS})\W*\d[\d\W]*", re.IGNORECASE)


def standings_file(event: ClubEvent) -> Screen:
    tournament, names = event.tournament, _names(event)
    out = set(tournament.playing) - set(tournament.contenders)
    statuses = ["out" if entrant in out else status for entrant, status in enumerate(tournament.statuses)]
    rows: list[Cells] = [
        (place, names[entrant], card.points, card.wins, card.spread, statuses[entrant])
        for place, entrant, card in placings(tournament)
    ]
    header: Cells = ("place", "player", "points", "wins", "spread", "status")
    if not tournament.rounds:
        # A knockout has no cards.
        header, rows = ("place", "player", "status"), [(*row[:2], row[-1]) for row in rows]
    return Screen(
        f"The places in {words.called(event)}.",
        rows=((Button("Every game", ExportEveryGame(event.id)),),),
        file=_file(f"event-{event.id}-standings.csv", header, rows),
    )


def games_file(event: ClubEvent) -> Screen:
    header = ("round", "game", "player", "opponent", "player_score", "opponent_score", "winner", "how")
    return Screen(
        f"Every game of {words.called(event)}.",
        file=_file(f"event-{event.id}-games.csv", header, _games(event)),
    )


def _games(event: ClubEvent) -> Iterator[Cells]:
    tournament, names = event.tournament, _names(event)
    for number, fixtures in enumerate(tournament.every_round, 1):
        for fixture in fixtures:
            pair = (names[fixture.one], "" if fixture.bye else names[fixture.other])
            for count, game in enumerate(fixture.games, 1):
                winner = "" if game.winner is None else pair[game.winner]
                yield (
                    words.round_name(tournament, number),
                    count,
                    *pair,
                    *(game.scores or ("", "")),
                    winner,
                    game.finish,
                )


def _names(event: ClubEvent) -> list[str]:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    told = told_apart(event.players)
    names = (told[player] for player in event.players)
    return [name if name[:1].isalpha() and not _NOT_TEXT.fullmatch(name) else f"'{name}" for name in names]


def _file(name: str, header: Cells, rows: Iterable[Cells]) -> File:
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *rows])
    # Without the mark, Excel does not take it for UTF-8.
    return File(name, f"\ufeff{text.getvalue()}".encode())
