"""What an event tells its channel, apart from its own message."""

from collections.abc import Iterable

from bot.buttons import club as taps
from bot.model.event import MOST_WEEKS_MISSED, Announcement, AnnouncementKind, ClubEvent
from bot.render.club.events import scores, words
from bot.render.club.events.event import card_button, join_button
from bot.render.parts import ornament
from bot.render.screen import Button, Row, Screen, lines, some_rows
from bot.render.words import counted, listed, sentence, spelled
from engine.tournament.fixtures import tables
from engine.tournament.state import TournamentPhase

_ABOUT_THE_START = (AnnouncementKind.REMINDER, AnnouncementKind.RESCHEDULED, AnnouncementKind.DELAYED)
_ABOUT_REAL_BOARDS = (
    AnnouncementKind.PAIRED,
    AnnouncementKind.CORRECTED,
    AnnouncementKind.DISPUTED,
    AnnouncementKind.BOARD_ASKED,
    AnnouncementKind.TO_CONFIRM,
)


def announcement_screen(event: ClubEvent, announcement: Announcement) -> Screen | None:
    """None if it is no longer news."""
    tournament, called = event.tournament, words.called(event)
    by = words.name_of(event, announcement.by) if announcement.by else "The host or a moderator"
    names = [words.names(event)[entrant] for entrant in announcement.entrants]
    if announcement.what in _ABOUT_THE_START:
        return (
            _about_the_start(event, announcement, by) if tournament.phase is TournamentPhase.SIGN_UP else None
        )
    if announcement.what in _ABOUT_REAL_BOARDS:
        return scores.announced(event, announcement)
    stops = event.weekly and not event.followed_by
    match announcement.what:
        case AnnouncementKind.TOO_FEW:
            text = f"{sentence(called)} is called off: it needs two players."
            if stops and event.weeks_missed + 1 >= MOST_WEEKS_MISSED:
                text += (
                    f" That is {spelled(MOST_WEEKS_MISSED)} weeks in a row, so it will not come round again."
                )
            return _calling(event, tournament.playing, text)
        case AnnouncementKind.LAPSED:
            return Screen(f"I have ended {called}, since its scores had stopped coming in.")
        case AnnouncementKind.STOPPED_REPEATING:
            return Screen(f"{by} stopped {called} from coming round every week. This one is the last.")
        case AnnouncementKind.GUESTS_ADDED:
            who = listed(names) if len(names) <= 8 else counted(len(names), "guest")
            return Screen(f"{by} added {who} to {called}, to play from the next round.")
        case AnnouncementKind.NOT_ALLOWED:
            text = f"{sentence(called)} is called off: games can no longer be started in this channel."
            return _calling(
                event, tournament.playing, text + (" It will not come round again." if stops else "")
            )
        case AnnouncementKind.ENDED if not tournament.begun:
            return _calling(
                event, tournament.playing if event.starts_at else (), f"{by} called off {called}."
            )
        case AnnouncementKind.ENDED:
            return Screen(f"{by} ended {called} early.")
        case AnnouncementKind.REMOVED:
            return _calling(event, announcement.entrants, f"{by} removed {names[0]} from {called}.")
        case AnnouncementKind.HANDED_OVER:
            text = (
                f"{by} made {names[0]} the host of {called}."
                if names
                else f"{by} took over as host of {called}."
            )
            return _calling(event, announcement.entrants, text)
        case AnnouncementKind.SETTLED:
            return _settled(event, announcement, by)
        case AnnouncementKind.DROPPED:
            return _dropped(event, announcement.entrants)
    text = f"Qualifying for {called} is over. Through to the playoffs, the top seed first: {listed(names)}."
    return Screen(text, rows=((card_button(event.id), Button("Bracket", taps.ShowBracket(event.id))),))


def _about_the_start(event: ClubEvent, announcement: Announcement, by: str) -> Screen:
    called = words.called(event)
    when = words.moment(event.starts_at) if event.starts_at else "when its host taps Start"
    text = {
        AnnouncementKind.RESCHEDULED: f"{by} changed the start of {called}. It now starts {when}.",
        AnnouncementKind.DELAYED: f"I was offline when {called} was to start. It now starts {when}.",
    }.get(announcement.what, f"{ornament('🔔')}{sentence(called)} starts {when}.")
    if announcement.what is AnnouncementKind.RESCHEDULED:
        text = lines(text, words.every_week(event))
    return _calling(event, event.tournament.playing, text, (join_button(event),))


def _settled(event: ClubEvent, announcement: Announcement, by: str) -> Screen:
    assert announcement.game is not None
    fixture = tables(event.tournament.every_round[announcement.game.round - 1])[announcement.game.table]
    winner = fixture.games[announcement.game.game - 1].winner
    ruling = (
        "both lose"
        if winner is None
        else f"{words.names(event)[fixture.entrants[1 - winner]]} loses the game"
    )
    return Screen(f"{by} settled {words.line_up(event, fixture)} in {words.called(event)}: {ruling}.")


def _dropped(event: ClubEvent, entrants: tuple[int, ...]) -> Screen | None:
    tournament = event.tournament
    if not (dropped := [entrant for entrant in entrants if not tournament.is_in(entrant)]):
        return None
    names, one = [words.names(event)[entrant] for entrant in dropped], len(dropped) == 1
    who = listed(names) if len(names) <= 4 else counted(len(names), "player")
    may_return = any(map(tournament.admits, dropped))
    text = f"{who} ran out of time, and {'is' if one else 'are'} out of {words.called(event)}."
    if may_return:
        text += " Tap Join to play again from the next round."
    return _calling(event, dropped, text, (join_button(event),) if may_return else ())


def _calling(event: ClubEvent, entrants: Iterable[int], text: str, row: Row = ()) -> Screen:
    """The news comes first, so that it is what a notification shows."""
    pings = [user_id for entrant in entrants if (user_id := event.players[entrant].user_id)]
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)
    return Screen(lines(text, mentions), rows=some_rows(row), pings=tuple(pings))
