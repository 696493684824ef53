"""What a player is told about their data."""

from bot.buttons.account import ConfirmDeleteData, DeleteData, ExportData, KeepData
from bot.render.screen import BinaryFile, Button, Screen, Style, lines


def privacy_screen(keep_days: float) -> Screen:
    box = lines(
        "### What I store about you",
        "- Your Discord id, and your display name as it was in each game",
        "- Your games: the cards, the moves, the result, and where each was played",
        "- What comes of those: records, lifetime scores, ratings, reviews, event results and titles",
        "- Your settings, your practice streaks, and the id of our DM",
        "### What I don't",
        f"I can't read your messages. A server's games are deleted {keep_days:g} days after it removes me.",
        "You keep your totals and your lifetime scores.",
    )
    export = Button("Export my data", ExportData(), Style.CHOSEN)
    return Screen(box=box, rows=((export, Button("Delete my data", DeleteData(), Style.DANGER)),))


def export_screen(name: str, content: bytes) -> Screen:
    text = "Here is your data. A game's cards are added once it is over and open."
    return Screen(text, file=BinaryFile(name, content))


CONFIRM_DELETION = Screen(
    lines(
        "**Delete your data for good?**",
        "Your open games are resigned, and your challenges closed. "
        "Your id and name are removed from everything that I store, and your "
        "records, ratings and settings go. Opponents keep their results, against “Deleted player”.",
        "-# Messages already in Discord stay, and so do the host's backups, for a time. "
        "I keep a scrambled mark in place of your id, so that restoring a backup deletes you again. "
        "You get no second try at today's daily.",
    ),
    rows=((Button("Keep it", KeepData()), Button("Delete it all", ConfirmDeleteData(), Style.DANGER)),),
)
