"""An event's results, and a season's, as CSV files."""

import csv
import re
from calendar import month_abbr, month_name
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from bot.buttons.club import ExportEveryGame
from bot.model.event import ClubEvent
from bot.model.player import Player
from bot.model.stats import BoardEntry, SeasonHand
from bot.render.club.events import words
from bot.render.names import told_apart
from bot.render.screen import Button, File, Screen
from engine.tournament.fixtures import BIG_HANDS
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


def season_file(season: int, entries: Sequence[BoardEntry], hands: Sequence[SeasonHand]) -> Screen:
    """Someone who has a big hand but no points comes last, with no place."""
    placed = {entry.user_id for entry in entries}
    others = list(
        {hand.player.user_id: hand.player for hand in hands if hand.player.user_id not in placed}.values()
    )
    told = told_apart([*(entry.player for entry in entries), *others])
    held = Counter((hand.player.user_id, hand.points) for hand in hands)

    def row(place: int | str, player: Player, points: int, events: int) -> Cells:
        counts = (held[player.user_id, each] for each in BIG_HANDS)
        return (place, _kept_as_text(told[player]), points, events, *counts)

    rows = [row(entry.place, entry.player, entry.value, entry.games) for entry in entries]
    rows += [row("", player, 0, 0) for player in others]
    header = ("place", "player", "points", "events", *(f"hands_of_{each}" for each in BIG_HANDS))
    return Screen(f"Club season {season}.", file=_file(f"season-{season}.csv", header, rows))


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
    told = told_apart(event.players)
    return [_kept_as_text(told[player]) for player in event.players]


def _kept_as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    return name if name[:1].isalpha() and not _NOT_TEXT.fullmatch(name) else f"'{name}"


def _file(name: str, header: Cells, rows: Iterable[Cells]) -> File:
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *rows])
    # Without the mark, Excel does not take it for UTF-8.
    return File(name, f"\ufeff{text.getvalue()}".encode())
