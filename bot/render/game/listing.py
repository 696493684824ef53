"""Lists of open games: a player's own, and a channel's."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bot.buttons.game import AskToEndGame, OpenHand, ResumeMatch, TurnGamesToEnd, TurnOpenGames
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.venue import Venue
from bot.render.game.terms import origin_words
from bot.render.game.voice import Voice
from bot.render.help import START_A_GAME
from bot.render.names import told_apart
from bot.render.paging import paged
from bot.render.parts import score
from bot.render.screen import Button, Screen, Style, in_rows, lines
from bot.render.words import as_text


class _ListedGame(NamedTuple):
    line: str
    button: Button | None


def open_games(seats: list[tuple[Scene, int]], guild_id: int | None, page: int = 0) -> Screen:
    if not seats:
        return Screen("You have no open games.", rows=(START_A_GAME,))
    players = [player for scene, _ in seats for player in scene.setup.players]
    games = [_to_open(scene, seat, guild_id, players) for scene, seat in sorted(seats, key=_place)]
    return paged(games, partial(_draw, "### Your open games"), page, TurnOpenGames)


def tables_to_end(scenes: list[Scene], page: int = 0) -> Screen:
    if not scenes:
        return Screen("No game is being played in this channel.")
    names = told_apart((player for scene in scenes for player in scene.setup.players), 16)
    games = [_to_end(scene, names) for scene in scenes]
    return paged(games, partial(_draw, "**End a game with no result?**"), page, TurnGamesToEnd)


def _place(seated: tuple[Scene, int]) -> tuple[bool, bool, int]:
    """First the games that wait for this player, then the matches that either may resume."""
    scene, seat = seated
    return _waits_for(scene, seat) is None, not scene.match_waits, scene.id


def _waits_for(scene: Scene, seat: int) -> str | None:
    if seat in scene.view.waiting:
        return "your turn"
    return None if scene.late_seat_for(seat) is None else "yours to claim"


def _to_open(scene: Scene, seat: int, guild_id: int | None, among: list[Player]) -> _ListedGame:
    venue, voice = scene.table_venue, Voice(scene, seat)
    against = voice.against(guild_id, among)
    if scene.match_waits and (match := scene.match):
        points = score(match.points[seat], match.points[1 - seat])
        resume = Button(f"Resume match {scene.id}", ResumeMatch(scene.id), Style.GO)
        return _ListedGame(
            f"{_linked(f'Match {scene.id}', venue)} {against} · {points} · waiting to be resumed",
            resume if guild_id in (None, venue.guild_id) else None,
        )
    turn = f" · **{why}**" if (why := _waits_for(scene, seat)) else ""
    if kind := origin_words(scene.setup.terms.origin, scene.setup.players).heading:
        against += f" · {kind}"
    return _ListedGame(
        f"{_linked(f'Game {scene.id}', venue)} {against} · {voice.score_from(seat)}{turn}",
        Button(f"Open game {scene.id}", OpenHand(scene.id)) if guild_id in (None, venue.guild_id) else None,
    )


def _linked(text: str, venue: Venue) -> str:
    return f"[{text}]({venue.url})" if venue.channel_id else text


def _to_end(scene: Scene, names: Mapping[Player, str]) -> _ListedGame:
    people = (as_text(names[scene.setup.players[seat]]) for seat in scene.setup.people.values())
    return _ListedGame(
        f"Game {scene.id}: {' v '.join(people)}",
        Button(f"End game {scene.id}", AskToEndGame(scene.id), Style.DANGER),
    )


def _draw(heading: str, games: Sequence[_ListedGame]) -> Screen:
    buttons = [game.button for game in games if game.button]
    return Screen(box=lines(heading, *(game.line for game in games)), rows=in_rows(buttons, 5))
