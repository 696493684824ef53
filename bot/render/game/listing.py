"""A channel's games, for a moderator who would end one."""

from collections.abc import Sequence

from bot.buttons.game import AskToEndGame, TurnGamesToEnd
from bot.model.scene import Scene
from bot.render.names import told_apart
from bot.render.paging import paged
from bot.render.screen import Button, Screen, Style, in_rows, lines
from bot.render.words import as_text


def tables_to_end(scenes: list[Scene], page: int = 0) -> Screen:
    if not scenes:
        return Screen("No game is being played in this channel.")
    names = told_apart((player for scene in scenes for player in scene.setup.players), 16)

    def line(scene: Scene) -> str:
        people = (as_text(names[scene.setup.players[seat]]) for seat in scene.setup.people.values())
        return f"Game {scene.id}: {' v '.join(people)}"

    def draw(some: Sequence[Scene]) -> Screen:
        buttons = [Button(f"End game {scene.id}", AskToEndGame(scene.id), Style.DANGER) for scene in some]
        return Screen(box=lines("**End a game with no result?**", *map(line, some)), rows=in_rows(buttons, 5))

    return paged(scenes, draw, page, TurnGamesToEnd)
