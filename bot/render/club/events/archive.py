"""Events that have been held: a server's list of them, and a player's titles."""

from collections.abc import Sequence

from bot.buttons import club as taps
from bot.model.event import ClubEvent, Title
from bot.model.stats import Board
from bot.render.club.events import words
from bot.render.club.events.honours import winners
from bot.render.paging import as_page
from bot.render.parts import ornament
from bot.render.screen import Button, Screen, in_rows, lines
from bot.render.words import as_text, counted, sentence
from engine.tournament.state import TournamentPhase

EVENTS_A_PAGE = 8
_MOST_TITLES = 3


def events_page(events: Sequence[ClubEvent | None], page: int, pages: int) -> Screen:
    """None stands for one that this reader may not see."""
    if not events:
        return Screen(
            "This server has held no events yet. Open one with `/cribbage night` or `/cribbage tournament`."
        )
    numbered = list(enumerate(events, page * EVENTS_A_PAGE + 1))
    buttons = [Button(f"Open {number}", taps.OpenEvent(event.id)) for number, event in numbered if event]
    screen = Screen(
        box=lines(
            "### This server's events", *(f"**{number}.** {_summary(event)}" for number, event in numbered)
        ),
        rows=(*in_rows(buttons, 4), (Button("Season", taps.ShowBoard(Board.SEASON)),)),
    )
    return as_page(screen, page, pages, taps.TurnEvents)


def _summary(event: ClubEvent | None) -> str:
    if event is None:
        return "*In a private channel or thread*"
    tournament = event.tournament
    if len(won := winners(event)) == 1:
        state = f"won by {words.names(event)[won[0]]}"
    elif tournament.phase is TournamentPhase.SIGN_UP:
        state = "open to join"
    else:
        state = {TournamentPhase.ENDED_EARLY: "ended early", TournamentPhase.FINISHED: "over"}.get(
            tournament.phase, "under way"
        )
    date = f" · <t:{round(event.starts_at)}:d>" if event.starts_at else ""
    players = counted(len(tournament.field or tournament.playing), "player")
    return f"{words.title(event)}{date} · {players} · {state}"


def titles_line(titles: Sequence[Title], guild_id: int | None) -> str:
    """For a player's card. An event's name is its own server's business, so others are only counted."""
    shown = [title for title in titles if title.guild_id == guild_id][:_MOST_TITLES]
    more = len(titles) - len(shown)
    return lines(
        *map(_title_line, shown),
        f"{ornament('🏆')}{counted(more, 'other title' if shown else 'tournament title')}" if more else None,
    )


def _title_line(title: Title) -> str:
    if title.event_name:
        won = f"Champion of **{as_text(title.event_name)}**"
    else:
        won = f"{sentence(words.FORMATS[title.format])} champion"
    return f"{ornament('🏆')}{won} · {counted(title.players, 'player')} · <t:{round(title.won_at)}:d>"
