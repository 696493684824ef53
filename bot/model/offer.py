"""Something that is waiting for people to agree to it: a challenge, table, code, rematch, duel or score."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal

from bot.model.duel import DuelScore
from bot.model.history import HistoryEntry, PaperTally
from bot.model.pace import ALLOWANCES, Pace
from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.setup import Terms
from bot.model.stats import Rivalry
from bot.model.venue import ChannelLoss, MessageCopy, Permission, Venue
from engine.computer import Level

# Of an offer whose pace is to fit: how long it stays open once a live one would have closed.
_RELAXED_PART = ALLOWANCES[Pace.RELAXED].offer - ALLOWANCES[Pace.LIVE].offer


@dataclass(frozen=True, slots=True)
class ToGame:
    """A game on the offer's terms."""

    kind: Literal["game"] = "game"


@dataclass(frozen=True, slots=True)
class ToDuel:
    # Between the host and their friend, so far.
    score: DuelScore = field(default_factory=DuelScore)
    # The duel whose *Another duel* was tapped.
    after: int | None = None
    kind: Literal["duel"] = "duel"


@dataclass(frozen=True, slots=True)
class ToHistory:
    """Something for a pair's lifetime score. All its figures are from the host's side."""

    entry: HistoryEntry
    # The tally that a new one would take the place of.
    replaces: PaperTally | None = None
    # Whether the same real-board score went in less than a day ago.
    repeats: bool = False
    # Their lifetime score, once it is confirmed.
    rivalry: Rivalry | None = None
    # The meeting of a real-board game that is to come off the score, and not go on it.
    takes_back: int | None = None
    kind: Literal["history"] = "history"


# What an offer leads to. `kind` tells them apart when one is read from the database.
Lead = ToGame | ToDuel | ToHistory


@dataclass(frozen=True, slots=True)
class Offer:
    # Their pace says how long it stays open, and their rules how many seats it has.
    terms: Terms
    venue: Venue
    seats: tuple[Player | None, ...]
    host: Player
    # The one person who may accept, or None for anyone.
    friend: Player | None = None
    dealer: int | None = None
    follows: int | None = None
    # For any computer players that fill the empty seats.
    level: Level = Level.CLUB
    # It closes at this Unix time, or at this reading of the stopwatch if the host's clock has been set back.
    expires_at: float = 0
    due_at: float | None = None
    # Its message in its venue, if it has one.
    message_id: int | None = None
    id: int = 0
    # Who must have each seat, if it follows a game. `seats` then holds the people who have agreed.
    line_up: tuple[Player, ...] = ()
    copies: tuple[MessageCopy, ...] = ()
    # What must be typed to accept it, if it is posted nowhere.
    code: str | None = None
    lead: Lead = field(default_factory=ToGame)

    @property
    def awaited(self) -> list[Player]:
        """Those who have been asked by name, and have yet to agree."""
        asked = self.line_up or (self.friend,)
        return [each for each in asked if each and each.user_id and each not in self.seats]

    @property
    def awaited_ids(self) -> tuple[int, ...]:
        return tuple(each.user_id for each in self.awaited if each.user_id)

    @property
    def is_table(self) -> bool:
        """Whether people join it seat by seat."""
        return len(self.seats) > 2 and not self.line_up

    @property
    def resumes(self) -> bool:
        """Whether it takes up a match that was waiting."""
        match = self.terms.origin.policy.match
        return match is not None and match.played > 0

    @property
    def live_until(self) -> float:
        """If its pace is to fit: the time by which it must be taken up to be live."""
        return self.expires_at - _RELAXED_PART

    def terms_at(self, now: float, reading: float) -> Terms:
        """Those of its game, if that starts now."""
        live = self.terms.pace_fits and not self.has_expired(now + _RELAXED_PART, reading + _RELAXED_PART)
        return replace(self.terms, pace=Pace.LIVE) if live else self.terms

    def has_expired(self, now: float, reading: float) -> bool:
        return self.expires_at <= now or (self.due_at is not None and self.due_at <= reading)

    def names(self, user_id: int) -> bool:
        return any(each and each.user_id == user_id for each in (self.friend, *self.seats, *self.line_up))


class OfferEnding(Enum):
    AGREED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    PLAYER_DELETED = auto()
    # It could not be shown to everyone whom it asks.
    UNDELIVERED = auto()
    # By a newer one between the same players.
    REPLACED = auto()


@dataclass(frozen=True, slots=True)
class OfferState:
    offer: Offer
    # None while it is open.
    ending: OfferEnding | None = None
    declined_by: Player | None = None


class LobbyRefusal(Refusal, Enum):
    CLOSED = auto()
    CHALLENGED_SELF = auto()
    CHALLENGED_BOT = auto()
    OWN_CODE = auto()
    SCALE_WITHOUT_MATCH = auto()
    TOO_MANY_CHALLENGES = auto()
    PRIVATE_THREAD = auto()
    CANNOT_POST = auto()
    HOST_ACCEPTING = auto()
    HOST_DECLINING = auto()
    HOST_LEAVING = auto()
    NOT_A_CHALLENGE = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    SIDE_FULL = auto()
    STILL_PLAYING = auto()
    NO_REMATCH = auto()
    REMATCH_ASKED = auto()
    REMATCH_BEGUN = auto()
    # Of an offer with a line-up: a rematch, or a match to be resumed.
    SAME_PLAYERS = auto()
    ALREADY_ACCEPTED = auto()
    NOT_WAITING = auto()
    MATCH_STOPPED = auto()
    RESUME_ASKED = auto()
    MATCH_RESUMED = auto()
    MATCH_LAPSED = auto()
    OTHER_OFFER = auto()
    CANNOT_REACH = auto()
    NO_DM = auto()


class NotInvited(DetailedRefusal):
    friend: Player


class OnlyRivalConfirms(DetailedRefusal):
    rival: Player


class OnlyHostStarts(DetailedRefusal):
    host: Player


class OnlyHostWithdraws(DetailedRefusal):
    host: Player


class TooManyGames(DetailedRefusal):
    player: Player


class LacksPermission(DetailedRefusal):
    missing: tuple[Permission, ...]


class ChannelUnusable(DetailedRefusal):
    loss: ChannelLoss


class NotInServer(DetailedRefusal):
    invite_link: str


class ForcedPrivate(DetailedRefusal):
    invite_link: str


class RematchElsewhere(DetailedRefusal):
    url: str


class UnknownCode(DetailedRefusal):
    code: str


class NotACode(DetailedRefusal):
    typed: str


class JoinInDm(DetailedRefusal):
    bot_id: int
