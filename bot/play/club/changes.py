"""What people, and the time of day, do to an event. Each function gives the event as it then stands."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from bot.model.event import (
    LONGEST_GUEST_NAME,
    MOST_PLAYERS,
    MOST_WEEKS_MISSED,
    Announcement,
    AnnouncementKind,
    BadGuestName,
    ClubEvent,
    EventOptions,
    EventRefusal,
    GuestNameTaken,
)
from bot.model.pace import DAY, MINUTE
from bot.model.player import RESERVED_NAMES, Player, reading_of
from bot.model.refusal import Refused
from bot.model.venue import Venue
from engine.tournament.honours import gives_honours
from engine.tournament.progress import all_played, begin, end_early
from engine.tournament.state import Format, Status, Tournament, TournamentPhase

SIGN_UP_SECONDS = 2 * DAY
REMINDER_SECONDS = 15 * MINUTE
# Any later than this, and its players have stopped waiting.
LATE_SECONDS = 5 * MINUTE
EXTRA_NIGHT_SECONDS = 3.5 * DAY

_BETWEEN_NAMES = re.compile(r"[,;，、\n]| and | & ")

Shuffle = Callable[[], bytes]


def opened(venue: Venue, host: Player, format: Format, options: EventOptions, now: float) -> ClubEvent:
    event = ClubEvent(
        venue, host, (host,), Tournament(format).with_newcomer(), expires_at=now + SIGN_UP_SECONDS
    )
    return _with_options(event, options, now)


def amended(event: ClubEvent, options: EventOptions, by: Player, now: float) -> ClubEvent:
    if event.tournament.begun:
        raise Refused(EventRefusal.BEGUN)
    changed = _with_options(event, options, now)
    if (changed.starts_at, changed.weekly) == (event.starts_at, event.weekly):
        return changed
    return noted(changed, Announcement(AnnouncementKind.RESCHEDULED, by=by))


def next_week(event: ClubEvent, now: float) -> ClubEvent | None:
    """The night that follows one that is over, if one does."""
    tournament, last_news = event.tournament, [each.what for each in event.announcements[-1:]]
    missed = event.weeks_missed + 1 if last_news == [AnnouncementKind.TOO_FEW] else 0
    shut_out = last_news == [AnnouncementKind.NOT_ALLOWED]
    if not (event.weekly and event.host.user_id) or shut_out or missed >= MOST_WEEKS_MISSED:
        return None
    # One that was played long before its time was an extra night, and the usual one is still to come.
    extra = tournament.begun and event.weekly.at > max(now, event.starts_at + EXTRA_NIGHT_SECONDS)
    weekly = event.weekly if extra else event.weekly.following(now)
    options = EventOptions(
        length=tournament.length, starts_at=weekly.at, weekly=weekly, real_boards=event.real_boards
    )
    guests = tuple(event.players[each].name for each in tournament.guests if each in tournament.draw)
    following = replace(
        opened(event.venue, event.host, event.format, options, now),
        home_thread=event.home_thread,
        past_guests=guests or event.past_guests,
        weeks_missed=missed,
    )
    # A host who only runs the night need not leave it every week.
    host = event.entrant(event.host.user_id)
    played = host is not None and (host in tournament.draw or tournament.is_in(host))
    return following if played else left(following, event.host.user_id)


def stopped_repeating(event: ClubEvent, by: Player) -> ClubEvent:
    if not event.weekly:
        raise Refused(EventRefusal.NOT_WEEKLY)
    return noted(replace(event, weekly=None), Announcement(AnnouncementKind.STOPPED_REPEATING, by=by))


def check_options(format: Format, options: EventOptions) -> None:
    if options.length and format not in (Format.NIGHT, Format.ACC):
        raise Refused(EventRefusal.NO_ROUNDS)
    if options.best_of and format not in (Format.KNOCKOUT, Format.ACC):
        raise Refused(EventRefusal.NO_PLAYOFFS)
    if options.days and format is not Format.LEAGUE:
        raise Refused(EventRefusal.NO_DAYS)


def _with_options(event: ClubEvent, options: EventOptions, now: float) -> ClubEvent:
    old = event.tournament
    tournament = replace(old, length=options.length or old.length, best_of=options.best_of or old.best_of)
    event = replace(
        event,
        tournament=tournament,
        name=options.name or event.name,
        days=options.days or event.days,
        weekly=options.weekly or event.weekly,
        real_boards=event.real_boards if options.real_boards is None else options.real_boards,
    )
    if options.starts_at is None or options.starts_at == event.starts_at:
        return event
    if not options.starts_at:
        return replace(event, starts_at=0, reminder_at=0, expires_at=now + SIGN_UP_SECONDS)
    warning = min(REMINDER_SECONDS, (options.starts_at - now) / 2)
    return replace(event, starts_at=options.starts_at, reminder_at=options.starts_at - warning, expires_at=0)


def joined(event: ClubEvent, player: Player) -> ClubEvent:
    """A late joiner plays from the next round."""
    return _admitted(event, player, event.entrant(player.user_id))


def with_guests(event: ClubEvent, typed: str, by: Player) -> ClubEvent:
    """From names with commas between them. A guest who has left comes back to their own card."""
    names = [name for part in _BETWEEN_NAMES.split(typed) if (name := " ".join(part.split()))]
    if not names:
        raise Refused(EventRefusal.NO_GUEST_NAMED)
    added = []
    for name in names:
        entrant = _guest_called(event, name)
        if entrant is None and len(event.tournament.guests) >= MOST_PLAYERS:
            raise Refused(EventRefusal.FULL)
        event = _admitted(event, Player(name), entrant)
        if entrant is None:
            entrant, tournament = len(event.players) - 1, event.tournament
            event = replace(event, tournament=replace(tournament, guests=(*tournament.guests, entrant)))
        added.append(entrant)
    # Before the start, the list of players says it.
    news = [Announcement(AnnouncementKind.GUESTS_ADDED, tuple(added), by)] if event.tournament.begun else []
    return noted(event, *news)


def _guest_called(event: ClubEvent, name: str) -> int | None:
    """One who has left, or None for a newcomer. It refuses a name that would not say who is meant."""
    reading, tournament = reading_of(name), event.tournament
    if len(name) > LONGEST_GUEST_NAME or not any(map(str.isalnum, name)) or RESERVED_NAMES.fullmatch(reading):
        raise Refused(BadGuestName(name))
    namesakes = [at for at, each in enumerate(event.players) if reading_of(each.name) == reading]
    if any(map(tournament.is_in, namesakes)):
        raise Refused(GuestNameTaken(name))
    return next((each for each in namesakes if each in tournament.guests), None)


def _admitted(event: ClubEvent, player: Player, entrant: int | None) -> ClubEvent:
    tournament = event.tournament
    if entrant in tournament.contenders:
        raise Refused(EventRefusal.ALREADY_IN)
    if entrant is not None and tournament.statuses[entrant] is Status.REMOVED:
        raise Refused(EventRefusal.REMOVED)
    if not tournament.admits(entrant):
        raise Refused(
            EventRefusal.LAST_ROUND if event.format is Format.NIGHT else EventRefusal.ENTRIES_CLOSED
        )
    if len(tournament.playing) >= MOST_PLAYERS:
        raise Refused(EventRefusal.FULL)
    if entrant is None:
        return replace(event, players=(*event.players, player), tournament=tournament.with_newcomer())
    return replace(event, tournament=tournament.with_status(entrant, Status.IN))


def left(event: ClubEvent, user_id: int) -> ClubEvent:
    """Their card stays, and so does any game that they have been dealt."""
    return replace(event, tournament=event.tournament.with_status(contender(event, user_id), Status.LEFT))


def contender(event: ClubEvent, user_id: int) -> int:
    entrant = event.entrant(user_id)
    if entrant is None or entrant not in event.tournament.contenders:
        raise Refused(EventRefusal.NOT_IN)
    return entrant


def removed(event: ClubEvent, entrant: int, by: Player) -> ClubEvent:
    if entrant not in event.tournament.contenders:
        raise Refused(EventRefusal.PLAYER_GONE)
    check_may_remove(event, entrant, by)
    event = ruled_on(event, by)
    # A guest has no other way to go home.
    status = Status.LEFT if entrant in event.tournament.guests else Status.REMOVED
    event = replace(event, tournament=event.tournament.with_status(entrant, status))
    return noted(event, Announcement(AnnouncementKind.REMOVED, (entrant,), by))


def ruled_on(event: ClubEvent, by: Player) -> ClubEvent:
    """A player who rules on their rivals can take no title from it."""
    tournament, entrant = event.tournament, event.entrant(by.user_id)
    if entrant is None or not tournament.begun or entrant in tournament.ruled_by:
        return event
    return replace(event, tournament=replace(tournament, ruled_by=(*tournament.ruled_by, entrant)))


def check_may_remove(event: ClubEvent, entrant: int, by: Player) -> None:
    own = event.entrant(by.user_id)
    if any({own, entrant} == set(fixture.entrants) for fixture in event.tournament.awaited.values()):
        raise Refused(EventRefusal.OWN_OPPONENT)


def check_may_end(event: ClubEvent, by: Player) -> None:
    """Whoever is about to miss the title could otherwise keep it from its winner."""
    tournament, entrant = event.tournament, event.entrant(by.user_id)
    if tournament.playoffs:
        deciding = len(tournament.playoffs[-1]) == 1 and entrant in tournament.playoffs[-1][0].entrants
    else:
        last_round = event.format is Format.LEAGUE and len(tournament.rounds) == tournament.length
        deciding = last_round and entrant in tournament.draw
    if deciding and gives_honours(tournament) and not all_played(tournament):
        raise Refused(EventRefusal.OWN_FINAL)


def handed_over(event: ClubEvent, entrant: int | None, by: Player) -> ClubEvent:
    """With no entrant, to whoever asks."""
    if entrant is not None and entrant not in event.tournament.playing:
        raise Refused(EventRefusal.PLAYER_GONE)
    if entrant in event.tournament.guests:
        raise Refused(EventRefusal.GUEST_CANNOT_HOST)
    host = by if entrant is None else event.players[entrant]
    if host.user_id == event.host.user_id:
        raise Refused(EventRefusal.ALREADY_HOST)
    return noted(
        replace(event, host=host),
        Announcement(AnnouncementKind.HANDED_OVER, () if entrant is None else (entrant,), by),
    )


def started(event: ClubEvent, shuffle: Shuffle, now: float) -> ClubEvent:
    players = event.tournament.playing
    if event.tournament.begun:
        raise Refused(EventRefusal.BEGUN)
    if len(players) < 2:
        raise Refused(EventRefusal.TOO_FEW)
    tournament = begin(event.tournament, Random(shuffle()).sample(players, len(players)))
    return replace(event, tournament=tournament, starts_at=now, reminder_at=0, expires_at=0)


def ended_by(event: ClubEvent, by: Player) -> ClubEvent:
    check_may_end(event, by)
    tournament = end_early(event.tournament, event.entrant(by.user_id))
    return noted(replace(event, tournament=tournament), Announcement(AnnouncementKind.ENDED, by=by))


def called_off(event: ClubEvent, *announcements: Announcement) -> ClubEvent:
    return noted(replace(event, tournament=end_early(event.tournament)), *announcements)


def noted(event: ClubEvent, *announcements: Announcement) -> ClubEvent:
    return replace(event, announcements=(*event.announcements, *announcements))


def on_time(event: ClubEvent, shuffle: Shuffle, now: float) -> ClubEvent:
    """With its reminder given, or started, or called off, if it is time for that."""
    if event.tournament.phase is not TournamentPhase.SIGN_UP or now < due_at(event):
        return event
    if not event.starts_at:
        # Release 1.0 gave a night no such time.
        return called_off(event) if event.expires_at else replace(event, expires_at=now + SIGN_UP_SECONDS)
    if now < event.starts_at:
        return noted(replace(event, reminder_at=0), Announcement(AnnouncementKind.REMINDER))
    if now > event.starts_at + LATE_SECONDS:
        delayed = replace(event, starts_at=now + REMINDER_SECONDS, reminder_at=0)
        return noted(delayed, Announcement(AnnouncementKind.DELAYED))
    if len(event.tournament.playing) < 2:
        return called_off(event, Announcement(AnnouncementKind.TOO_FEW))
    return started(event, shuffle, now)


def due_at(event: ClubEvent) -> float:
    return event.reminder_at or event.starts_at or event.expires_at
