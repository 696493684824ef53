"""What a seat's panels show that is not of the game itself."""

from dataclasses import dataclass

from bot.buttons.game import NextGame
from bot.model.counting import OwnCount
from bot.model.scene import Scene
from bot.model.talk import Remark
from bot.render.screen import Button, Style
from engine.views import SeatView


@dataclass(frozen=True, slots=True)
class Extras:
    # The lines that are fresh for this seat, from those whom it hears.
    talk: tuple[Remark, ...] = ()
    counted: tuple[OwnCount, ...] = ()
    # Whether a card that is tapped waits for a second tap before it is laid.
    asks_first: bool = False
    # Whether another game was waiting for this player when they last moved here.
    awaited_elsewhere: bool = False

    def next_game(self, scene: Scene, view: SeatView, *, could_queue: bool) -> Button | None:
        """It is the step that we expect only when there is nothing more to do here."""
        if view.to_move or not self.awaited_elsewhere:
            return None
        return Button(
            "Next game", NextGame(scene.id), Style.PLAIN if could_queue or scene.view.result else Style.GO
        )
