"""Ending a game early."""

from bot.buttons.game import ConfirmResign, KeepPlaying
from bot.model.scene import Scene
from bot.render.game.voice import Voice
from bot.render.screen import Button, Screen, Style, lines
from engine.result import Result


def confirm_resign(scene: Scene, seat: int, result: Result) -> Screen:
    voice, side = Voice(scene, {}, seat), scene.view.rules.side_of(seat)
    skunk = result.skunked[side]
    cost = ("a loss, but not a skunk", "a loss and **a skunk**", "a loss and **a double skunk**")[skunk]
    why = (
        f", because an opponent is past the skunk line and you are on {result.scores[side]}" if skunk else ""
    )
    others = "It ends the game for everyone at the table." if scene.view.rules.seats > 2 else None
    return Screen(
        lines(
            f"**Resign this game{' and the match' if scene.match else ''}?**",
            voice.scores(),
            f"It counts as {cost}{why}.",
            others,
        ),
        rows=(
            (
                Button("Keep playing", KeepPlaying(scene.id)),
                Button("Resign", ConfirmResign(scene.id, skunk), Style.DANGER),
            ),
        ),
    )
