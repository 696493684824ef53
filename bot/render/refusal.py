"""Wording a refusal. Each part of the product registers its own, beside its screens."""

from functools import singledispatch

from bot.model.limits import COMMAND_SECONDS, COMMANDS
from bot.model.refusal import Refusal, RequestRefusal


@singledispatch
def explain(refusal: Refusal) -> str:
    raise NotImplementedError(f"no wording is registered for {type(refusal).__name__}")


@explain.register
def _refused(refusal: RequestRefusal) -> str:
    match refusal:
        case RequestRefusal.OUTDATED_BUTTON:
            return "That button is out of date. `/cribbage games` has your open games, with new buttons."
        case RequestRefusal.OUTDATED_COMMAND:
            return "That command has changed. Restart Discord, and try it again."
        case RequestRefusal.TOO_MANY_COMMANDS:
            limit = f"{COMMANDS} commands in {COMMAND_SECONDS} seconds"
            return f"That is over the limit of {limit}. Try again in a moment."
        case RequestRefusal.NOT_SAVED:
            return (
                "I couldn't save that, so nothing has changed. "
                "Try again, and tell the bot's host if it goes on."
            )
        case RequestRefusal.FAILED:
            return "Something went wrong on my side. Your game is safe: please try again."
