"""Calling a player to their game."""

from bot.model.pace import Stage
from bot.model.scene import Scene
from bot.render.game.table import my_hand
from bot.render.game.voice import Voice
from bot.render.screen import Screen

DM_CLOSED = "📪 I can't DM you, so your hand is here in the channel, where only you can see it."
DM_DELAYED = "📪 I can't DM you just now, so your hand is here in the channel, where only you can see it."


def alert(scene: Scene, seat: int) -> str:
    """Why a player is being called, first in the message so that it is what the notification shows."""
    if scene.late_seat_for(seat) is not None:
        return "⏰ Your opponent is out of time."
    return "⏰ Your time is running out." if scene.stage >= Stage.WARNED else "🔔 It's your turn."


def mention(scene: Scene, seat: int, news: str) -> Screen:
    """Calls a player who plays in the channel."""
    user_id = scene.setup.players[seat].user_id
    assert user_id is not None
    text = f"<@{user_id}> {news}\n-# {Voice(scene, {}).line_up()} · game {scene.id}"
    return Screen(text, rows=((my_hand(scene),),), pings=(user_id,))
