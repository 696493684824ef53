"""Why a game has lost its channel or has no result, and why a move is refused."""

from collections.abc import Iterable

from bot.model.game import AgainstTheRules, ClaimTooSoon, GameRefusal, NoResult
from bot.model.pace import CALL_OFF, DAY, LAPSE, UNTIMED_LAPSE
from bot.model.scene import Scene
from bot.model.venue import ChannelLoss, LossCause, Permission
from bot.render.refusal import word, word_each
from bot.render.words import listed

MATCH_STOPPED = "The match stops here, because a player has deleted their data."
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
    NoResult.LAPSED_UNTIMED: f"Nobody moved for {UNTIMED_LAPSE // DAY} days.",
    NoResult.CALLED_OFF: f"The game was called off, after {CALL_OFF // DAY} days with no move.",
    NoResult.NOBODY_THREW: "Time ran out before anyone threw a card.",
    NoResult.NOBODY_TO_CLAIM: "Time ran out, and the computer claims no games.",
    NoResult.DUEL_TIME_UP: "The duel's time ran out before this game was finished.",
    NoResult.DUEL_UNANNOUNCED: "The duel's time ran out, and I had no way to remind you.",
    NoResult.PLAYER_UNREACHABLE: "I can't DM every player, so the game can't go on.",
    NoResult.PLAYER_DELETED: "Its player's data has been deleted.",
    NoResult.SERVER_ERASED: "The game's server has removed me.",
    NoResult.ENDED_BY_MODERATOR: "A moderator ended the game.",
    NoResult.SETTLED_BY_HOST: "The night's host settled this table, and both players lose.",
    NoResult.SETTLED: "The event's host or a moderator settled this game, and both players lose.",
    NoResult.REAL_BOARD: "It is played on a real board instead. Its players enter the score from My card.",
}
# These end a game with no winner, but its duel or event counts a result, so "No result" would be untrue.
NO_WINNER_HEADINGS: dict[NoResult | None, str] = {
    NoResult.DUEL_TIME_UP: "Time is up",
    NoResult.SETTLED_BY_HOST: "Settled",
    NoResult.SETTLED: "Settled",
    NoResult.REAL_BOARD: "On a real board",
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


_REFUSALS = {
    GameRefusal.DAMAGED: "This game's record is damaged, so it can't go on. It won't count.",
    GameRefusal.UNKNOWN: "I have no record of this game. `/cribbage games` lists your open ones.",
    GameRefusal.NOT_PLAYING: "You are not playing in this game. Start your own with `/cribbage challenge`.",
    GameRefusal.OVER: "This game is over. Start another with `/cribbage challenge` or `/cribbage vs-bot`.",
    GameRefusal.ALREADY_MADE: "That move has already been made, so nothing has changed.",
    GameRefusal.NOBODY_LATE: "You can claim the game only while you wait for someone who is out of time.",
    GameRefusal.NOT_KEPT_WAITING: (
        "You can call off a game with no clock only when you have waited "
        f"{CALL_OFF // DAY} days for an opponent's move."
    ),
    GameRefusal.TABLE_MOVED: "The table is no longer there. `/cribbage games` has a link to it.",
    GameRefusal.OTHER_CHANNEL: "That game is not in this channel.",
    GameRefusal.OWN_DUEL: (
        "That game is part of your own duel, and nobody decides their own game. Another moderator can end it."
    ),
    GameRefusal.OWN_EVENT: (
        "You are playing in that game's event, so settle it from the event's Manage, which is announced."
    ),
    GameRefusal.NOT_MODERATOR: (
        "Only a moderator, with the Manage Messages permission, can end a game. "
        "To leave one of your own, tap Resign under your hand."
    ),
}
word_each(_REFUSALS)
word(AgainstTheRules, lambda it: f"You can't do that now: {it.error}.")
word(ClaimTooSoon, lambda it: f"I was cut off for a while, which doesn't count. You can claim <t:{it.at}:R>.")
