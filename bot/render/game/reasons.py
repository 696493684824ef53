"""Why a game has lost its channel or has no result, and why a move is refused."""

from collections.abc import Iterable

from bot.model.game import AgainstTheRules, ClaimTooSoon, GameRefusal, NoResult
from bot.model.pace import DAY, LAPSE
from bot.model.scene import Scene
from bot.model.venue import ChannelLoss, LossCause, Permission
from bot.render.refusal import explain
from bot.render.words import listed

_LOSSES = {
    LossCause.CHANNEL_DELETED: "The game's channel has been deleted.",
    LossCause.THREAD_DELETED: "The game's thread has been deleted.",
    LossCause.THREAD_LOCKED: "The game's thread has been locked.",
    LossCause.BOT_REMOVED: "I have been removed from the game's server.",
    LossCause.AUTOMOD: "The server's AutoMod is blocking the game's messages.",
}
_NO_RESULTS = {
    None: "The game was called off.",
    NoResult.LAPSED: f"Nobody moved for {LAPSE // DAY} days.",
    NoResult.NOBODY_THREW: "Time ran out before anyone threw a card.",
    NoResult.NOBODY_TO_CLAIM: "Time ran out, and the computer claims no games.",
    NoResult.PLAYER_UNREACHABLE: "I can't DM every player, so the game can't go on.",
    NoResult.PLAYER_DELETED: "Its player's data has been deleted.",
    NoResult.SERVER_ERASED: "The game's server has removed me.",
    NoResult.ENDED_BY_MODERATOR: "A moderator ended the game.",
    NoResult.SETTLED_BY_HOST: "The night's host settled this table, and both players lose.",
}


def permission_names(permissions: Iterable[Permission]) -> str:
    """As Discord's settings show them."""
    return listed(
        " ".join(word if word == "in" else word.title() for word in permission.split("_"))
        for permission in permissions
    )


def why_lost(loss: ChannelLoss) -> str:
    if loss.cause is LossCause.NO_PERMISSION:
        return f"I can't post in the game's channel without the {permission_names(loss.missing)} permission."
    return _LOSSES[loss.cause]


def why_no_result(scene: Scene) -> str:
    if scene.no_result is NoResult.PLAYER_UNREACHABLE and scene.channel_loss:
        return f"{why_lost(scene.channel_loss)} {_NO_RESULTS[scene.no_result]}"
    return _NO_RESULTS[scene.no_result]


@explain.register
def _refused(refusal: GameRefusal | AgainstTheRules | ClaimTooSoon) -> str:
    match refusal:
        case GameRefusal.DAMAGED:
            return "This game's record is damaged, so it can't go on. It won't count."
        case GameRefusal.UNKNOWN:
            return "I have no record of this game. `/cribbage games` lists your open ones."
        case GameRefusal.NOT_PLAYING:
            return "You are not playing in this game. Start your own with `/cribbage challenge`."
        case GameRefusal.OVER:
            return "This game is over. Start another with `/cribbage challenge` or `/cribbage vs-bot`."
        case GameRefusal.ALREADY_MADE:
            return "That move has already been made, so nothing has changed."
        case GameRefusal.NOBODY_LATE:
            return "You can claim the game only while you wait for someone who is out of time."
        case GameRefusal.OTHER_CHANNEL:
            return "That game is not in this channel."
        case GameRefusal.NOT_MODERATOR:
            return (
                "Only a moderator, with the Manage Messages permission, can end a game. "
                "To leave one of your own, tap Resign under your hand."
            )
        case AgainstTheRules(error):
            return f"You can't do that now: {error}."
        case ClaimTooSoon(when):
            return f"I was cut off for a while, which doesn't count. You can claim <t:{when}:R>."
