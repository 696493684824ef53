"""The daily game's result. It names no card, and nobody but the player."""

from collections.abc import Iterator, Sequence
from datetime import date

from bot.buttons.game import OpenHand
from bot.buttons.help import PlayDaily
from bot.model.daily import DailyRefusal, OpenDaily, Placing
from bot.model.origin import DailyGame
from bot.model.player import Player
from bot.model.setup import Setup
from bot.render.game.terms import OriginWords, Seats, origin_words, sealed
from bot.render.names import drawn_if_clear, told_apart
from bot.render.parts import ornament
from bot.render.pictures.honour import Figure, HonourPicture
from bot.render.refusal import word_each
from bot.render.reminders import REMIND_ME, STOP, YESTERDAY
from bot.render.screen import Button, Screen, Style, in_rows, lines
from bot.render.words import as_text, counted, day_name, ordinal

_MOST_LISTED = 4


def _outcome(placing: Placing) -> str:
    return f"won by {placing.margin}" if placing.margin > 0 else f"lost by {-placing.margin}"


def _standing(player: Player, placing: Placing, server: str = "in this server") -> Iterator[str]:
    name = as_text(told_apart([player])[player])
    accuracy = "" if placing.accuracy is None else f", with accuracy {placing.accuracy:.0f}"
    yield f"**{name}** {_outcome(placing)}{accuracy}."
    yield from _places(placing, server)


def _places(placing: Placing, server: str = "in this server") -> Iterator[str]:
    if placing.overall is None:
        restored = "It is not ranked, since its cards were dealt before I was restored from a backup."
        yield restored if placing.reopened else "It was finished too late to be ranked."
        return
    places = ((placing.here, server), (placing.overall, "overall"))
    yield " · ".join(
        f"**{ordinal(place.place)}** of {place.field} {where}" for place, where in places if place
    )
    if placing.played:
        yield f"{ornament('🔥')}Streak: {counted(placing.streak, 'day')}"
    else:
        yield "It was given up before half-way, so it is in no streak."
    yield "-# Provisional: those who finish later may change these places."


def _card(player: Player, placing: Placing, day: date) -> HonourPicture:
    (name,) = drawn_if_clear([told_apart([player], 20)[player]])
    places = ((placing.here, "here"), (placing.overall, "overall"))
    figures = [] if placing.accuracy is None else [Figure(f"{placing.accuracy:.0f}", "accuracy")]
    if placing.overall:
        figures += [Figure(ordinal(rank.place), f"of {rank.field} {where}") for rank, where in places if rank]
    if placing.overall and placing.played:
        figures.append(Figure(str(placing.streak), "day streak"))
    headline, detail = (name, _outcome(placing)) if name else (_outcome(placing).capitalize(), "")
    return HonourPicture(
        f"Daily cribbage · {day_name(day)}",
        headline,
        detail,
        has_cup=placing.margin > 0,
        figures=tuple(figures),
        footer="Places are provisional" if placing.overall else "",
    )


def played_today(setup: Setup, placing: Placing, guild_id: int | None, *, reminded: bool) -> Screen:
    """`guild_id` is where the player is asking."""
    begun_here = guild_id == setup.venue.guild_id
    server = "in this server" if begun_here else "in the server where you began it"
    elsewhere = "It is not on this server's board, since a daily counts only where it is begun."
    return Screen(
        lines(
            "You have played today's daily.",
            *_standing(setup.players[0], placing, server),
            elsewhere if guild_id and not begun_here else None,
            f"-# {sealed(setup)}",
        ),
        rows=((YESTERDAY, STOP if reminded else REMIND_ME),),
    )


def still_open(dailies: Sequence[OpenDaily]) -> Screen:
    listed = [
        f"Your daily of {day_name(each.day)} is still open. "
        + (
            f"It is ranked if you finish it by <t:{each.ranked_until}:t>."
            if each.ranked_until
            else "You can finish it, but too late to be ranked."
        )
        for each in dailies[-_MOST_LISTED:]
    ]
    buttons = [
        Button(f"Finish {day_name(each.day)}", OpenHand(each.game_id)) for each in dailies[-_MOST_LISTED:]
    ]
    more = "`/cribbage games` has the earlier ones." if len(dailies) > _MOST_LISTED else None
    return Screen(lines(*listed, more), rows=in_rows(buttons, 2))


@origin_words.register
def _origin(origin: DailyGame, seats: Seats) -> OriginWords:
    words = OriginWords(
        f"the daily of {day_name(origin.day)}: one try, and no hints",
        f"{ornament('📅')}the daily",
        noun="daily",
    )
    if origin.placing is None or seats[0] is None:
        return words
    heading = f"### {ornament('📅')}Daily cribbage · {day_name(origin.day)}"
    text = lines(heading, *_standing(seats[0], origin.placing), "-# A new game daily, the same for all.")
    card = _card(seats[0], origin.placing, origin.day)
    habit = YESTERDAY, REMIND_ME
    announcement = Screen(text, card, rows=((Button("Today's daily", PlayDaily(), Style.GO),), habit))
    accuracy = origin.placing.accuracy
    standing = lines(
        None if accuracy is None else f"Your accuracy was {accuracy:.0f}.", *_places(origin.placing)
    )
    return words._replace(standing=standing, announcement=announcement, buttons=habit)


word_each(
    {
        DailyRefusal.TRIED: "You have had today's try. There is a new game at midnight UTC.",
        DailyRefusal.NOT_OPEN: "That day's cards are not open yet, since some may still be playing them.",
        DailyRefusal.NO_BEST_GAME: "No game of that day is there to replay now.",
        DailyRefusal.NO_DM: (
            "Reminders come by DM, and I can't send you one just now. "
            "Check that you take DMs from me, and ask again."
        ),
    }
)
