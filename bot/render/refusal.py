"""Wording a refusal. Each part of the product registers its own, beside its screens."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from bot.buttons.codec import Tap
from bot.model.limits import COMMAND_SECONDS, COMMANDS
from bot.model.real_board import NotAScore
from bot.model.refusal import Refusal, RequestRefusal
from bot.render.screen import Button, Screen, Style, some_rows
from bot.render.words import as_text

_R = TypeVar("_R", bound=Refusal)
_WORDINGS: dict[type, Callable[[Any], str]] = {}


def explain(refusal: Refusal) -> str:
    return _WORDINGS[type(refusal)](refusal)


def refused_screen(refusal: Refusal, form: Tap | None) -> Screen:
    """`form` is the tap that opens the form which was refused, if one was."""
    return Screen(explain(refusal), rows=some_rows((Button("Try again", form, Style.GO) if form else None,)))


def word(kind: type[_R], wording: Callable[[_R], str]) -> None:
    _WORDINGS[kind] = wording


def word_each(sentences: Mapping[_R, str]) -> None:
    """Register the wording of each member of one enum of refusals."""
    word(type(next(iter(sentences))), sentences.__getitem__)


_REFUSALS = {
    RequestRefusal.OUTDATED_BUTTON: "That button is out of date.",
    RequestRefusal.LOST_TIME: (
        "That is no longer open here: my records have been restored or begun afresh since I sent it."
    ),
    RequestRefusal.OUTDATED_COMMAND: "That command has changed. Restart Discord, and try it again.",
    RequestRefusal.TOO_MANY_COMMANDS: (
        f"That is over the limit of {COMMANDS} commands in {COMMAND_SECONDS} seconds. Try again in a moment."
    ),
    RequestRefusal.NO_FILES: "Discord would not take the file here. Try again in a DM with me.",
    RequestRefusal.FORM_TOO_LATE: "I was too slow to open the box for typing. Please tap again.",
    RequestRefusal.MAY_NOT_SHARE: "You can share it only in a channel where you can send messages.",
    RequestRefusal.NOT_SAVED: (
        "I couldn't save that, so nothing has changed. Try again, and tell the bot's host if it goes on."
    ),
    RequestRefusal.MAY_NOT_POST: "Only a moderator can post this for everyone.",
    RequestRefusal.CANNOT_POST: "Discord would not let me post it here. Check my permissions, or try again.",
    RequestRefusal.FAILED: "Something went wrong on my side. Your game is safe: please try again.",
}
word_each(_REFUSALS)
word(NotAScore, lambda it: f"{as_text(str(it.error))}.")
