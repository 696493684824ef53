"""Reaching one player: where their panel goes, and when they are alerted."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from bot.model.pace import Stage
from bot.model.scene import Scene
from engine.events import Shown
from engine.views import SeatView

AWAY_SECONDS = 60


class Route(StrEnum):
    """Where the player's next panel goes."""

    DM = auto()
    CHANNEL = auto()
    # The channel, because a DM was refused.
    FALLBACK = auto()
    # The channel for now, because a DM could not be sent just then.
    DELAYED = auto()
    # The DM, because there is no table to fall back on.
    DM_ONLY = auto()
    NOWHERE = auto()


class SeatEvent(Enum):
    CHOSE_DM = auto()
    CHOSE_CHANNEL = auto()
    TAPPED_DM = auto()
    TAPPED_IN_CHANNEL = auto()
    DM_REFUSED = auto()
    DM_DELAYED = auto()
    DM_DUE = auto()
    NO_TABLE = auto()
    TABLE_BACK = auto()


# Any other pair leaves the route as it is.
TRANSITIONS: dict[SeatEvent, dict[Route, Route]] = {
    SeatEvent.CHOSE_DM: dict.fromkeys(Route, Route.DM),
    SeatEvent.CHOSE_CHANNEL: dict.fromkeys(Route, Route.CHANNEL),
    SeatEvent.TAPPED_DM: dict.fromkeys(Route, Route.DM),
    SeatEvent.TAPPED_IN_CHANNEL: {Route.DM: Route.CHANNEL},
    SeatEvent.DM_REFUSED: {Route.DM: Route.FALLBACK, Route.DM_ONLY: Route.NOWHERE},
    SeatEvent.DM_DELAYED: dict.fromkeys((Route.DM, Route.DM_ONLY), Route.DELAYED),
    SeatEvent.DM_DUE: {Route.DELAYED: Route.DM},
    SeatEvent.TABLE_BACK: dict.fromkeys((Route.DM_ONLY, Route.NOWHERE), Route.DM),
    # Even a DM that was refused is worth one more try, since the game depends on it.
    SeatEvent.NO_TABLE: dict.fromkeys((Route.DM, Route.CHANNEL, Route.FALLBACK), Route.DM_ONLY),
}


class Urgency(IntEnum):
    # These are stored, so a new one takes a new number.
    ASKED_TO_FINISH_LATER = -1
    MAY_CLAIM = 0
    TO_MOVE = 1
    WARNING = 2
    SECOND_WARNING = 3
    GAME_OVER = 4


class SeatTurn(NamedTuple):
    """Something that a player should hear of. Turns are ordered, and none is announced twice."""

    deal: int
    prompt: int
    urgency: Urgency


FIRST_THROW = SeatTurn(1, 0, Urgency.TO_MOVE)


class Occasion(NamedTuple):
    """Why a player who has chosen words only is sent a panel: a screen reader does not announce an edit."""

    turn: SeatTurn | None
    concluded: bool = False
    asked_to_finish_later: bool = False
    # The hand that they are to count for themselves.
    to_count: Shown | None = None


@dataclass(frozen=True, slots=True)
class SeatDelivery:
    """What is remembered, and stored, of reaching a player."""

    route: Route
    told_closed: bool = False
    announced: SeatTurn | None = None
    # The latest DM, after any that may still have their buttons, as (channel, message, deal).
    dms: tuple[tuple[int, int, int], ...] = ()
    # When the database was last restored. The DMs sent since need nonces of their own.
    restored_at: int = 0
    # Whether the latest DM may be buried under dead ones, as it is after a restore.
    resend: bool = False
    # A mention, as (channel, message), to be deleted once it has been answered.
    mention: tuple[int, int] | None = None
    # Whether they took DMs in the game that this one follows.
    took_dms: bool = False
    # Whether their permissions would let them close the game's channel to the bot.
    keeps_channel: bool = False

    @property
    def must_tell_closed(self) -> bool:
        return self.route in (Route.FALLBACK, Route.DELAYED, Route.NOWHERE) and not self.told_closed


@dataclass(frozen=True, slots=True)
class SeatFacts:
    # Whether the game has a place that its players share, and whether the bot can mention them there.
    shared: bool = True
    can_mention: bool = True
    public: bool = True
    channel_lost: bool = False
    # From the server, which can also stop DMs to its members.
    bot_removed: bool = False
    # Whether another player could have closed the channel, and so might gain if the game had no result.
    other_keeps_channel: bool = False
    over: bool = False
    turn: SeatTurn | None = None
    alerts_on: bool = True
    words_only: bool = False
    seconds_away: float = 0
    # Whether they might put the game down for hours, so that an edit is not enough to tell them.
    relaxed: bool = False
    # Whether the turn was shown in answer to a tap of theirs.
    turn_seen: bool = False
    # Whether this deal's panel is in the DM, and in the channel, where it can still be edited.
    has_dm: bool = False
    has_private: bool = False
    # Whether a recent interaction can bring a private panel.
    has_token: bool = False
    # Whether a DM that was delayed should be tried again now.
    dm_due: bool = False
    heard_since_mention: bool = False
    # Whether the match's last game is still asking them to count a hand, and nothing here is pressing.
    counting_last_game: bool = False

    @property
    def has_table(self) -> bool:
        return self.public and self.shared and not self.channel_lost

    @property
    def alerts_need_dms(self) -> bool:
        """Whether even someone who plays at the table can be alerted only by DM."""
        return self.shared and not self.can_mention


@dataclass(frozen=True, slots=True)
class SendDm:
    turn: SeatTurn | None
    alert: bool = False


@dataclass(frozen=True, slots=True)
class AlertByDm:
    """For someone who plays in a place where the bot cannot mention them."""

    turn: SeatTurn
    # As an outcome, False if they take no DMs.
    delivered: bool = True


@dataclass(frozen=True, slots=True)
class SendPrivate:
    tell_closed: bool = False


@dataclass(frozen=True, slots=True)
class Mention:
    turn: SeatTurn | None
    tell_closed: bool = False


@dataclass(frozen=True, slots=True)
class DeleteMention:
    channel_id: int
    message_id: int


@dataclass(frozen=True, slots=True)
class ReportUnreachable:
    pass


@dataclass(frozen=True, slots=True)
class EditPanels:
    """Always the last step."""

    turn: SeatTurn | None
    # Seconds until the player, if not heard from, will count as away and be due an alert.
    alert_in: float | None = None


SeatEffect = SendDm | AlertByDm | SendPrivate | Mention | DeleteMention | ReportUnreachable | EditPanels


def plan(delivery: SeatDelivery, facts: SeatFacts) -> tuple[SeatDelivery, SeatEffect]:
    """The next thing to do. Give what comes of it to `after`, and plan again."""
    delivery, has_table = _up_to_date(delivery, facts), facts.has_table
    turn = facts.turn if facts.turn and facts.turn > (delivery.announced or ()) else None
    alert = turn is not None and _is_worth_an_alert(turn, facts)
    alert_later = turn is not None and not alert and facts.alerts_on and facts.relaxed and not facts.turn_seen
    edit = EditPanels(None, AWAY_SECONDS - facts.seconds_away) if alert_later else EditPanels(turn)

    if delivery.mention and (facts.over or facts.heard_since_mention):
        return delivery, DeleteMention(*delivery.mention)
    if delivery.route in (Route.DM, Route.DM_ONLY):
        if facts.counting_last_game and not delivery.dms:
            return delivery, EditPanels(None)
        wanted = alert or delivery.resend or not facts.has_dm
        # A game's first DM is a notification in itself.
        return delivery, SendDm(edit.turn if delivery.dms else turn, alert) if wanted else edit
    if delivery.route is Route.NOWHERE and not facts.over:
        if not (has_shut_us_out(delivery, facts) or facts.other_keeps_channel):
            return delivery, ReportUnreachable()
        if turn and alert and facts.dm_due:
            # They may have relented.
            return delivery, AlertByDm(turn)
    result_on_table = facts.over and has_table and not facts.words_only
    if facts.has_token and not facts.has_private and not result_on_table:
        return delivery, SendPrivate(delivery.must_tell_closed)
    # With no panel and no recent tap, a player would not otherwise learn of their turn, or the result.
    unseen = turn is not None and facts.alerts_on and not (facts.has_private or facts.has_token)
    tell_closed = delivery.must_tell_closed and not facts.over
    if has_table and facts.can_mention and (tell_closed or alert or unseen):
        return delivery, DeleteMention(*delivery.mention) if delivery.mention else Mention(turn, tell_closed)
    if turn and has_table and facts.alerts_need_dms and (alert or unseen):
        # Tried even if the last was refused, since they may have installed the app by now.
        return delivery, AlertByDm(turn) if facts.dm_due else EditPanels(None)
    return delivery, edit


def after(delivery: SeatDelivery, outcome: SeatEvent | SeatEffect) -> SeatDelivery:
    """An effect, as an outcome, is one that was carried out."""
    if isinstance(outcome, SeatEvent):
        chose = outcome in (SeatEvent.CHOSE_DM, SeatEvent.CHOSE_CHANNEL)
        route = TRANSITIONS[outcome].get(delivery.route, delivery.route)
        if route is delivery.route and not chose:
            return delivery
        return replace(delivery, route=route, told_closed=delivery.told_closed and not chose)
    if isinstance(outcome, SendPrivate | Mention) and outcome.tell_closed:
        delivery = replace(delivery, told_closed=True)
    if isinstance(outcome, DeleteMention):
        delivery = replace(delivery, mention=None)
    if isinstance(outcome, SendDm):
        delivery = replace(delivery, resend=False)
    if isinstance(outcome, AlertByDm):
        delivery = replace(delivery, route=Route.CHANNEL if outcome.delivered else Route.FALLBACK)
    if isinstance(outcome, SendDm | AlertByDm | Mention | EditPanels) and outcome.turn:
        delivery = replace(delivery, announced=outcome.turn)
    return delivery


def is_cut_off(delivery: SeatDelivery, facts: SeatFacts) -> bool:
    """Whether the player cannot be shown their turn just now, though all that can be done has been."""
    if facts.alerts_need_dms and not facts.dm_due:
        return True
    return delivery.route is Route.DELAYED and not (facts.has_table or facts.has_private)


def can_be_alerted(delivery: SeatDelivery, facts: SeatFacts) -> bool:
    no_mention = facts.alerts_need_dms and delivery.route is Route.FALLBACK
    no_way = no_mention or delivery.route is Route.NOWHERE
    return not no_way or has_shut_us_out(delivery, facts)


def has_shut_us_out(delivery: SeatDelivery, facts: SeatFacts) -> bool:
    """Of a player who cannot be reached: whether that is their own doing, so that their clock runs on."""
    took_dms = bool(delivery.dms) or delivery.took_dms
    return delivery.keeps_channel or (took_dms and not facts.bot_removed)


def is_due_a_mention(delivery: SeatDelivery, facts: SeatFacts) -> bool:
    """Whether it will come to one, once any earlier mention has been deleted."""
    return isinstance(plan(replace(delivery, mention=None), facts)[1], Mention)


def turn_of(scene: Scene, view: SeatView, *, counting: bool) -> SeatTurn | None:
    """`counting` says that the player has a hand of their own to count."""
    # In a match, the next game's first hand is the notification, unless that is waiting for their count.
    if scene.concluded and (counting or not scene.match_goes_on):
        urgency = Urgency.GAME_OVER
    elif view.to_move and scene.stage is Stage.WARNED_AGAIN:
        urgency = Urgency.SECOND_WARNING
    elif view.to_move:
        urgency = Urgency.WARNING if scene.stage >= Stage.WARNED else Urgency.TO_MOVE
    elif scene.late_seat_for(view.seat) is not None:
        urgency = Urgency.MAY_CLAIM
    elif scene.is_asked_to_finish_later(view.seat):
        urgency = Urgency.ASKED_TO_FINISH_LATER
    else:
        return None
    return SeatTurn(scene.view.deal.number, view.prompt, urgency)


def occasion_of(scene: Scene, view: SeatView, to_count: Shown | None) -> Occasion:
    turn = turn_of(scene, view, counting=to_count is not None)
    return Occasion(turn, scene.concluded, scene.is_asked_to_finish_later(view.seat), to_count)


def needs_new_panel(now: Occasion | None, sent: Occasion | None) -> bool:
    """None stands for a panel with pictures, so a change of setting needs a new one. Waiting does not."""
    return now != sent and not (sent is not None and now == Occasion(None))


def _up_to_date(delivery: SeatDelivery, facts: SeatFacts) -> SeatDelivery:
    if facts.dm_due:
        delivery = after(delivery, SeatEvent.DM_DUE)
    if facts.has_table:
        delivery = after(delivery, SeatEvent.TABLE_BACK)
    elif facts.public and not (facts.over and delivery.route is Route.FALLBACK):
        delivery = after(delivery, SeatEvent.NO_TABLE)
    elif facts.channel_lost and delivery.route is Route.CHANNEL:
        delivery = replace(delivery, route=Route.DM)
    # Time that is given back can take a warning away, and it must then be given again.
    if delivery.announced and (facts.turn or ()) < delivery.announced:
        delivery = replace(delivery, announced=facts.turn)
    return delivery


def _is_worth_an_alert(turn: SeatTurn, facts: SeatFacts) -> bool:
    if turn.urgency in (Urgency.WARNING, Urgency.SECOND_WARNING):
        return True
    return facts.alerts_on and (turn.urgency is Urgency.MAY_CLAIM or facts.seconds_away >= AWAY_SECONDS)
