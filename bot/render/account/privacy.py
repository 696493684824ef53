"""What a player is told about their data."""

from bot.buttons.account import ConfirmDeleteData, DeleteData, ExportData, KeepData
from bot.render.screen import Button, Screen, Style, lines


def privacy_screen(keep_days: float) -> Screen:
    box = lines(
        "### What I store about you",
        "- Your Discord id, and your display name as it was in each game",
        "- Your games: the cards, the moves, the result, and where each was played",
        "- What comes of those: records, ratings, reviews and club night cards",
        "- Your settings, your practice streaks, and the id of our DM",
        "### What I don't",
        f"I can't read your messages. A server's games are deleted {keep_days:g} days after it removes me.",
    )
    export = Button("Export my data", ExportData(), Style.CHOSEN)
    return Screen(box=box, rows=((export, Button("Delete my data", DeleteData(), Style.DANGER)),))


CONFIRM_DELETION = Screen(
    lines(
        "**Delete your data for good?**",
        "Your open games are resigned. Your id and name are removed from everything that I store, and your "
        "records, ratings and settings go. Opponents keep their results, against “Deleted player”.",
        "-# Messages already in Discord stay. You get no second try at today's daily.",
    ),
    rows=((Button("Keep it", KeepData()), Button("Delete it all", ConfirmDeleteData(), Style.DANGER)),),
)
