"""A club's event: a club night or a tournament, with its people, its place and its times."""

from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.model.pace import DAY, HOUR, Pace
from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.venue import Venue
from bot.model.weekly import Weekly
from engine.tournament.fixtures import Fixture, GameKey, Outcome
from engine.tournament.ranking import champion
from engine.tournament.state import Format, Tournament

MOST_PLAYERS = 64
LONGEST_EVENT_NAME = 40
LONGEST_GUEST_NAME = 32
# Typing scores takes no time, so a player gets one season card, and one title, from them in this long.
TYPED_HONOURS_SECONDS = 20 * HOUR
# A weekly night stops by itself when too few have come this many times in a row.
MOST_WEEKS_MISSED = 4


class AnnouncementKind(StrEnum):
    REMINDER = auto()
    RESCHEDULED = auto()
    # The bot was away at the time that was set.
    DELAYED = auto()
    TOO_FEW = auto()
    # At the time that was set, games were no longer allowed in its channel.
    NOT_ALLOWED = auto()
    QUALIFIED = auto()
    DROPPED = auto()
    SETTLED = auto()
    REMOVED = auto()
    HANDED_OVER = auto()
    ENDED = auto()
    # It waited too long for a score from a real board.
    LAPSED = auto()
    STOPPED_REPEATING = auto()
    GUESTS_ADDED = auto()
    # Who plays whom on real boards, in a round that has begun.
    PAIRED = auto()
    CORRECTED = auto()
    DISPUTED = auto()
    # These two go only to whoever is to answer them.
    BOARD_ASKED = auto()
    TO_CONFIRM = auto()


@dataclass(frozen=True, slots=True)
class Announcement:
    """Something to be announced in the event's channel."""

    what: AnnouncementKind
    # The entrants whom it is about.
    entrants: tuple[int, ...] = ()
    by: Player | None = None
    game: GameKey | None = None
    # A corrected game, as it was and as it is.
    outcomes: tuple[Outcome, ...] = ()


@dataclass(frozen=True, slots=True)
class Slip:
    """A player's own score, or a correction, that is not on the cards until it is confirmed."""

    game: GameKey
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class BigHand:
    """A 24, 28 or 29 that went into the season."""

    entrant: int
    points: int
    on_real_board: bool


@dataclass(frozen=True, slots=True)
class HomeThread:
    """The thread that an event is held in. Once that is archived, Discord no longer says who can see it."""

    parent_id: int
    private: bool


@dataclass(frozen=True, slots=True)
class ClubEvent:
    venue: Venue
    host: Player
    # By entrant.
    players: tuple[Player, ...]
    tournament: Tournament
    name: str = ""
    # A league's, between one round and the next.
    days: int = 7
    # Times, or 0 for none. Once it has begun, `starts_at` is when it did, and it expires only while
    # it waits on real boards: for a score, or for a last look at them all.
    starts_at: float = 0
    reminder_at: float = 0
    expires_at: float = 0
    # Only ever added to, so that a count says which have been posted. The alias is its key when stored.
    announcements: tuple[Announcement, ...] = field(default=(), metadata={"alias": "notices"})
    # Release 1.0 opened a thread for each table, which a night that it began keeps to.
    threads: tuple[Venue, ...] = ()
    # How many cards went into the season when it ended.
    season_cards: int = 0
    # The entrants who made a grand slam, as that was judged when it ended.
    slams: tuple[int, ...] = ()
    # When its winner was given a title, or 0 if they were not.
    title_won_at: float = 0
    home_thread: HomeThread | None = None
    # Whether every table plays on a real board.
    real_boards: bool = False
    # Dealt games, with the entrant who has asked to move each to a real board. Then those that have moved.
    boards_asked: tuple[tuple[GameKey, int], ...] = ()
    boards_agreed: tuple[GameKey, ...] = ()
    slips: tuple[Slip, ...] = ()
    # Nobody can end it before this while a score rests on its loser's silence.
    disputes_until: float = 0
    weekly: Weekly | None = None
    # Of a weekly night: the last one's guests, how many in a row too few came to, and the next one's id.
    past_guests: tuple[str, ...] = ()
    weeks_missed: int = 0
    followed_by: int = 0
    # Set as it ends.
    ended_at: float = 0
    season: int = 0
    big_hands: tuple[BigHand, ...] = ()
    # The entrants whose season card or title came too soon after their last from real boards.
    cards_too_soon: tuple[int, ...] = ()
    title_too_soon: bool = False
    id: int = 0

    @property
    def format(self) -> Format:
        return self.tournament.format

    @property
    def pace(self) -> Pace:
        return Pace.RELAXED if self.format is Format.LEAGUE else Pace.LIVE

    @property
    def winner(self) -> Player | None:
        """Whoever came first, unless they too had withdrawn."""
        entrant = champion(self.tournament)
        return self.players[entrant] if entrant is not None and self.tournament.is_in(entrant) else None

    def entrant(self, user_id: int | None) -> int | None:
        return next((at for at, each in enumerate(self.players) if each.user_id == user_id), None)

    @property
    def has_real_boards(self) -> bool:
        return bool(self.real_boards or self.boards_agreed or self.tournament.guests)

    @property
    def real_tables(self) -> dict[GameKey, Fixture]:
        """The awaited games that are on real boards."""
        awaited = self.tournament.awaited if self.has_real_boards else {}
        return {key: fixture for key, fixture in awaited.items() if self.is_on_real_board(key, fixture)}

    def is_never_dealt(self, fixture: Fixture) -> bool:
        return self.real_boards or any(entrant in self.tournament.guests for entrant in fixture.entrants)

    def is_on_real_board(self, key: GameKey, fixture: Fixture) -> bool:
        """A match that has moved to one stays there."""
        moved = any(each[:2] == key[:2] and each.game <= key.game for each in self.boards_agreed)
        return moved or self.is_never_dealt(fixture)

    def slip_for(self, key: GameKey) -> Outcome | None:
        return next((each.outcome for each in self.slips if each.game == key), None)

    @property
    def scores_on_silence(self) -> set[tuple[GameKey, Outcome]]:
        return {(key, outcome) for key, _, outcome in self.tournament.results() if outcome.rests_on_silence}

    def may_yet_be_disputed(self, now: float) -> bool:
        return now < self.disputes_until and bool(self.scores_on_silence)

    def score_at(self, key: GameKey) -> Outcome | None:
        """The latest word on a game, whether or not that counts yet."""
        return self.slip_for(key) or self.tournament.outcome_at(key)

    def involves(self, user_id: int) -> bool:
        return any(each.user_id == user_id for each in (self.host, *self.players))

    def is_open_for(self, user_id: int) -> bool:
        entrant = self.entrant(user_id)
        playing = entrant is not None and self.tournament.is_in(entrant)
        return not self.tournament.over and (playing or self.host.user_id == user_id)

    def round_opens_at(self, number: int) -> float:
        """In a league."""
        return self.starts_at + (number - 1) * self.days * DAY


@dataclass(frozen=True, slots=True)
class EventOptions:
    """What a host has asked for. Whatever is None is left as it is."""

    name: str | None = None
    length: int | None = None
    best_of: int | None = None
    days: int | None = None
    # 0 for when the host taps Start.
    starts_at: float | None = None
    weekly: Weekly | None = None
    real_boards: bool | None = None

    def hold_for(self, event: ClubEvent) -> bool:
        tournament = event.tournament
        held = EventOptions(
            event.name,
            tournament.length,
            tournament.best_of,
            event.days,
            event.starts_at,
            event.weekly,
            event.real_boards,
        )
        return all(getattr(self, each.name) in (None, getattr(held, each.name)) for each in fields(self))


@dataclass(frozen=True, slots=True)
class Posting:
    """How far an event's channel has been brought up to date."""

    message_id: int = 0
    # A digest of what that message shows.
    shown: str = ""
    announced: int = 0
    # Until its final message has been posted.
    active: bool = True


@dataclass(frozen=True, slots=True)
class Billing:
    """What a game says of its tournament."""

    format: Format
    # In playoffs: how many places its round has, and which game of its match it is.
    last: int = 0
    game: int = 1
    best_of: int = 1


@dataclass(frozen=True, slots=True)
class Title:
    guild_id: int
    event_name: str
    format: Format
    players: int
    won_at: float


class EventRefusal(Refusal, Enum):
    NEEDS_SERVER = auto()
    NEEDS_EMBEDS = auto()
    OVER = auto()
    UNKNOWN = auto()
    OUT_OF_SIGHT = auto()
    BEGUN = auto()
    LAST_ROUND = auto()
    ENTRIES_CLOSED = auto()
    FULL = auto()
    TOO_FEW = auto()
    ALREADY_IN = auto()
    NOT_IN = auto()
    NO_CARD = auto()
    REMOVED = auto()
    PLAYER_GONE = auto()
    ALREADY_HOST = auto()
    NOT_NIGHTS_HOST = auto()
    NOT_HOST = auto()
    NEEDS_A_WINNER = auto()
    OWN_GAME = auto()
    OWN_OPPONENT = auto()
    OWN_FINAL = auto()
    NO_ROUNDS = auto()
    NO_PLAYOFFS = auto()
    NO_DAYS = auto()
    NOT_WEEKLY = auto()
    STILL_PLAYING = auto()
    GUEST_CANNOT_HOST = auto()
    NO_GUEST_NAMED = auto()


class ScoreRefusal(Refusal, Enum):
    NO_SUCH_TABLE = auto()
    NOT_YOUR_TABLE = auto()
    NO_DEALT_GAME = auto()
    TOO_LATE_TO_MOVE = auto()
    COUNTED = auto()
    CHANGED = auto()
    CONFIRMED = auto()
    NOT_YOURS_TO_CONFIRM = auto()
    NOT_YOURS_TO_DISPUTE = auto()
    UNCHANGED = auto()
    BRACKET_MOVED_ON = auto()


class MayYetBeDisputed(DetailedRefusal):
    until: int


class BadGuestName(DetailedRefusal):
    typed: str


class GuestNameTaken(DetailedRefusal):
    typed: str


class NotBigHands(DetailedRefusal):
    typed: str


class TooManyBigHands(DetailedRefusal):
    total: int
    score: int


# The rest are reasons why a time to start at is not taken.
class UnreadableStart(DetailedRefusal):
    # The words that were not understood.
    typed: str


class NoSuchStart(DetailedRefusal):
    # Only the date or the time of day, like `April 31` or `25:00`.
    typed: str


class StartRepeats(DetailedRefusal):
    word: str


class WeeklyNeedsPlace(DetailedRefusal):
    zone: str


class SeveralStarts(DetailedRefusal):
    typed: str


class StartInMonths(DetailedRefusal):
    typed: str


class StartNeedsTime(DetailedRefusal):
    typed: str


class StartNeedsZone(DetailedRefusal):
    typed: str


class StartClashes(DetailedRefusal):
    one: str
    other: str


class WrongWeekday(DetailedRefusal):
    date: str
    actual: str
    stated: str


class StartIsSkipped(DetailedRefusal):
    written: str


class StartReading(NamedTuple):
    at: int
    # What to type to mean this and no other.
    written: str
    # False if it has just passed, or is too far ahead.
    can_start: bool


class AmbiguousStart(DetailedRefusal):
    readings: tuple[StartReading, ...]


class StartHasPassed(DetailedRefusal):
    at: int


class StartTooFar(DetailedRefusal):
    at: int
    days: int
