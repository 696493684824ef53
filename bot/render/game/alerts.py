"""Calling a player to their game."""

from collections.abc import Sequence

from bot.model.pace import Stage
from bot.model.scene import Scene
from bot.render.game.table import my_hand
from bot.render.game.voice import Voice
from bot.render.parts import ornament
from bot.render.screen import Screen

_HAND_IS_HERE = "your hand is here in the channel, where only you can see it"
DM_CLOSED = f"{ornament('📪')}I can't DM you, so {_HAND_IS_HERE}."
DM_DELAYED = f"{ornament('📪')}I can't DM you just now, so {_HAND_IS_HERE}."
GAME_BEGUN = "That game has begun. Here is your hand."
NEXT_GAME = "That game is over. Here is your hand in the one that followed it."


def alert(scene: Scene, seat: int) -> str:
    """Why a player is being called, first in the message so that it is what the notification shows."""
    if scene.match_waits:
        return f"{ornament('⏸️')}Nobody threw a card, so the match waits to be resumed."
    if scene.view.result:
        return f"{ornament('🏁')}The game is over."
    if scene.late_seat_for(seat) is not None:
        opponent_is = "opponents are" if len(scene.view.waiting) > 1 else "opponent is"
        return f"{ornament('⏰')}Your {opponent_is} out of time."
    if scene.is_asked_to_finish_later(seat) and seat not in scene.view.waiting:
        return f"{ornament('🕰️')}You are asked to finish this game later."
    if scene.stage is Stage.OVERDUE:
        return f"{ornament('⏰')}Your time has run out."
    if scene.stage.is_warning:
        return f"{ornament('⏰')}Your time is running out."
    return f"{ornament('🔔')}It's your turn."


def mention(scene: Scene, seats: Sequence[int], news: str) -> Screen:
    """Calls those who play in the channel."""
    pings = tuple(user_id for user_id, seat in scene.setup.people.items() if seat in seats)
    text = f"{' '.join(f'<@{user_id}>' for user_id in pings)} {news}\n-# {Voice(scene).line_up()}"
    return Screen(text, rows=() if scene.view.result else ((my_hand(scene),),), pings=pings)
