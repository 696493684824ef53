"""What a game counts for, when that is less than its players would expect."""

from bot.model.counts import RATED_A_DAY, Unrated
from bot.model.scene import Scene
from bot.render.words import spelled
from engine.counts import halfway
from engine.rules import STANDARD

REOPENED = (
    "I have been restored from a backup, so these cards may have been seen. "
    "This game counts in your own stats, but for no rating, leaderboard, season or title."
)
_UNRATED = {
    Unrated.UNPLAYED: f"Nobody reached {halfway(STANDARD)}, so the win is unrated, and on no leaderboard.",
    Unrated.SETTLED: "A settled game is unrated, and on no leaderboard.",
    Unrated.DAILY_LIMIT: f"Unrated: two players get {spelled(RATED_A_DAY)} rated games a day together.",
}


def reopened_line(scene: Scene) -> str | None:
    """For a game that is still being played."""
    return f"⚠️ {REOPENED}" if scene.unrated is Unrated.REOPENED and not scene.view.result else None


def unrated_line(scene: Scene) -> str | None:
    """For a game that somebody won."""
    if scene.unrated is Unrated.REOPENED:
        return "A restore reopened this game, so it counts for no rating, leaderboard, season or title."
    return _UNRATED.get(scene.unrated) if scene.unrated and scene.setup.is_for_rating else None
