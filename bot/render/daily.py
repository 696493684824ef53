"""The daily game's result. It names no card, and nobody but the player."""

from collections.abc import Iterator

from bot.buttons.help import PlayDaily
from bot.model.daily import DailyRefusal, Placing
from bot.model.origin import DailyGame
from bot.model.player import Player
from bot.model.setup import Setup
from bot.render.game.terms import OriginWords, Seats, origin_words, sealed
from bot.render.names import told_apart
from bot.render.refusal import word_each
from bot.render.screen import Button, Screen, Style, lines
from bot.render.words import as_text, counted, ordinal


def _standing(player: Player, placing: Placing) -> Iterator[str]:
    outcome = f"won by {placing.margin}" if placing.margin > 0 else f"lost by {-placing.margin}"
    yield f"**{as_text(told_apart([player])[player])}** {outcome}, with accuracy {placing.accuracy:.0f}."
    if placing.overall is None:
        yield "It was finished too late to be ranked."
        return
    places = ((placing.here, "in this server"), (placing.overall, "overall"))
    yield " · ".join(
        f"**{ordinal(place.place)}** of {place.field} {where}" for place, where in places if place
    )
    yield f"🔥 Streak: {counted(placing.streak, 'day')}"


def played_today(setup: Setup, placing: Placing) -> Screen:
    standing = _standing(setup.players[0], placing)
    return Screen(lines("You have played today's daily.", *standing, f"-# {sealed(setup)}"))


@origin_words.register
def _origin(origin: DailyGame, seats: Seats) -> OriginWords:
    words = OriginWords("today's daily: one try, and no hints", "📅 the daily", noun="daily")
    if origin.placing is None or seats[0] is None:
        return words
    standing = lines(*_standing(seats[0], origin.placing))
    heading = f"### 📅 Daily cribbage · {origin.day.day} {origin.day:%B}"
    text = lines(heading, standing, "-# A new game daily, the same for all.")
    announcement = Screen(text, rows=((Button("Play", PlayDaily(), Style.GO),),))
    return words._replace(standing=standing, announcement=announcement)


word_each({DailyRefusal.TRIED: "You have had today's try. There is a new game at midnight UTC."})
