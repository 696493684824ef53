"""The options that the commands which start a game have in common."""

from dataclasses import replace
from typing import Literal

from discord import app_commands

from bot.chat.request import Request
from bot.model.lobby import LobbyRefusal
from bot.model.origin import Casual, MatchGame
from bot.model.pace import Pace
from bot.model.refusal import Refused
from bot.model.setup import Terms
from bot.render.game.terms import describe_pace
from engine.match import Match, Scale
from engine.rules import RULES

FirstDeal = Literal["computer", "me", "cut"]
MatchPoints = app_commands.Range[int, 2, 21]


def choices(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


PACES = choices({pace.value: f"{pace}: {describe_pace(pace)}" for pace in Pace})
GAMES = choices({"standard": "standard: to 121", "short": "short: to 61", "five-card": "five-card: to 61"})
SCALES = choices(
    {
        "wins": "wins: 1 a game",
        "casual": "casual: win 1, skunk 2, double skunk 3",
        "casual-4": "casual-4: win 1, skunk 2, double skunk 4",
        "acc": "ACC: win 2, skunk 3",
    }
)
DESCRIPTIONS = {
    "game": "Which game (standard by default)",
    "muggins": "Count your own hands, and take the points that the other misses",
    "match": "Play a match: first to this many game points",
    "scale": "What each game of a match is worth (1 by default)",
}
PACE_DESCRIPTION = "Time for each move (live, unless you have saved another in settings)"


async def saved_pace(request: Request) -> Pace:
    return (await request.store.players.preferences(request.user_id)).pace


async def pace_for(request: Request, given: str | None = None) -> Pace:
    """The one that was asked for, or else the player's own default."""
    if given:
        return Pace(given)
    saved = await saved_pace(request)
    # An invite code is redeemed whenever it is read, and its host may be away by then.
    return Pace.RELAXED if saved is Pace.LIVE and not request.here.shared else saved


async def usual_terms(request: Request) -> Terms:
    """For a challenge that has no options."""
    return Terms(pace=await pace_for(request))


def terms_from(
    game: str, muggins: bool, pace: Pace, match: int | None = None, scale: str | None = None
) -> Terms:
    if scale and not match:
        raise Refused(LobbyRefusal.SCALE_WITHOUT_MATCH)
    origin = MatchGame(Match(match, Scale(scale or Scale.WINS))) if match else Casual()
    return Terms(replace(RULES[game], muggins=muggins), pace, origin)
