"""The daily game's result. It names no card, and nobody but the player."""

from collections.abc import Iterator

from bot.model.daily import DailyRefusal, Placing
from bot.model.scene import Scene
from bot.render.refusal import explain
from bot.render.screen import Screen, lines
from bot.render.words import as_text, counted, ordinal


def standing(scene: Scene, placing: Placing) -> Iterator[str]:
    outcome = f"won by {placing.margin}" if placing.margin > 0 else f"lost by {-placing.margin}"
    yield f"**{as_text(scene.setup.players[0].name)}** {outcome}, with accuracy {placing.accuracy:.0f}."
    if placing.overall is None:
        yield "It was finished too late to be ranked."
        return
    places = ((placing.here, "in this server"), (placing.overall, "overall"))
    yield " · ".join(
        f"**{ordinal(place.place)}** of {place.field} {where}" for place, where in places if place
    )
    yield f"🔥 Streak: {counted(placing.streak, 'day')}"


def daily_result(scene: Scene, placing: Placing) -> Screen:
    day = scene.setup.terms.daily
    assert day is not None
    heading = f"### 📅 Daily cribbage · {day.day} {day:%B}"
    return Screen(
        lines(heading, *standing(scene, placing), "-# Everyone gets the same cards: `/cribbage daily`")
    )


def sealed(opens_at: float) -> str:
    return f"The daily's review and record open <t:{round(opens_at)}:R>, once everyone has played."


@explain.register
def _refused(refusal: DailyRefusal) -> str:
    match refusal:
        case DailyRefusal.TRIED:
            return "You have had today's try. There is a new game at midnight UTC."
