"""What a game counts for, when that is less than its players would expect."""

from bot.model.counts import RATED_A_DAY, Unrated
from bot.model.scene import Scene
from bot.render.parts import ornament
from bot.render.words import spelled
from engine.counts import halfway
from engine.rules import STANDARD

_COUNTS_FOR_NOTHING = "it counts for no rating, leaderboard, season or title"
_UNRATED = {
    Unrated.UNPLAYED: (
        f"Nobody reached {halfway(STANDARD)}, so the win is unrated, and on no leaderboard. "
        "The loss is rated."
    ),
    Unrated.SETTLED: "A settled game is unrated, and on no leaderboard.",
    Unrated.DAILY_LIMIT: (
        f"Unrated: two players get {spelled(RATED_A_DAY)} rated games a day together, resignations included."
    ),
}


def reopened_line(scene: Scene) -> str | None:
    """For a game that is still being played."""
    if scene.unrated is not Unrated.REOPENED or scene.view.result:
        return None
    return f"{ornament('⚠️')}This game was restored from a backup, so {_COUNTS_FOR_NOTHING}."


def unrated_line(scene: Scene) -> str | None:
    """For a game that somebody won."""
    if scene.unrated is Unrated.REOPENED:
        return f"A restore reopened this game, so {_COUNTS_FOR_NOTHING}."
    return _UNRATED.get(scene.unrated) if scene.unrated and scene.setup.is_for_rating else None
