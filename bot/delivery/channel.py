"""A game's posts in its channel. The last is edited until it is right, and only then is the next one sent."""

from dataclasses import dataclass, replace
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class ChannelDelivery:
    """What is remembered, and stored, of a game's posts."""

    posted: int = 0
    # The last post's message. It is 0 if there is none to edit.
    message_id: int = 0
    # How many times a post has had to be sent again. Each needs a nonce of its own.
    reposts: int = 0
    # A message that has been posted again further down, and is still to be deleted.
    superseded: int = 0


@dataclass(frozen=True, slots=True)
class ChannelFacts:
    # How many posts the game has come to.
    due: int
    channel_lost: bool = False
    # Whether a channel that was lost may have come back.
    may_be_back: bool = False
    last_is_current: bool = True
    # Whether a message can be posted just now, and whether the last one can be edited.
    can_post: bool = True
    can_edit: bool = True
    # Whether the last post may be out of reach by the next move, after which it could not be deleted.
    should_renew: bool = False
    wants_thread: bool = False
    # A message that a player has asked to have brought down.
    buried: int = 0


@dataclass(frozen=True, slots=True)
class SendPost:
    index: int


@dataclass(frozen=True, slots=True)
class EditPost:
    index: int
    # Whether a newer post is waiting for it.
    blocking: bool = False


@dataclass(frozen=True, slots=True)
class DeletePost:
    message_id: int


@dataclass(frozen=True, slots=True)
class StartThread:
    message_id: int


ChannelEffect = SendPost | EditPost | DeletePost | StartThread


@dataclass(frozen=True, slots=True)
class Posted:
    message_id: int


@dataclass(frozen=True, slots=True)
class Tapped:
    """Where the bot can only answer, a tap on any copy of the table gives a hold on that copy."""

    message_id: int


class ChannelEvent(Enum):
    DONE = auto()
    DELETED = auto()
    REFUSED = auto()
    # The last post is deleted, or in an archived thread, which only a new message opens again.
    UNEDITABLE = auto()
    # An earlier attempt did get through, and has been deleted since.
    NONCE_SPENT = auto()


def plan(delivery: ChannelDelivery, facts: ChannelFacts) -> tuple[ChannelDelivery, ChannelEffect | None]:
    """The next request, if one is needed and can be made. Give what comes of it to `after`."""
    if delivery.posted > facts.due:
        # A full table has become a compact one. Later posts take places in the list that others have had.
        delivery = replace(delivery, posted=facts.due, reposts=delivery.reposts + 1)
    if facts.channel_lost and not facts.may_be_back:
        return delivery, None
    if delivery.superseded and not (delivery.message_id or facts.can_post):
        # It could not be posted again after all.
        delivery = replace(after(delivery, Posted(delivery.superseded)), superseded=0)
    if facts.wants_thread and delivery.message_id:
        return delivery, StartThread(delivery.message_id)
    if delivery.superseded and delivery.message_id:
        return delivery, DeletePost(delivery.superseded)
    stale = bool(delivery.message_id) and not facts.last_is_current
    moves = facts.buried == delivery.message_id or (stale and (facts.should_renew or not facts.can_edit))
    if delivery.message_id and moves and facts.can_post:
        delivery = replace(after(delivery, ChannelEvent.UNEDITABLE), superseded=delivery.message_id)
    elif stale and facts.can_edit:
        return delivery, EditPost(delivery.posted - 1, blocking=delivery.posted < facts.due)
    return delivery, SendPost(delivery.posted) if facts.can_post and delivery.posted < facts.due else None


def after(delivery: ChannelDelivery, outcome: Posted | Tapped | ChannelEvent) -> ChannelDelivery:
    match outcome:
        case Posted(message_id):
            return replace(delivery, posted=delivery.posted + 1, message_id=message_id)
        case Tapped(message_id):
            # The newest copy is the table.
            *older, newest = sorted({message_id, delivery.message_id or delivery.superseded})
            return replace(delivery, posted=1, message_id=newest, superseded=max(older, default=0))
        case ChannelEvent.UNEDITABLE:
            return replace(delivery, posted=delivery.posted - 1, message_id=0, reposts=delivery.reposts + 1)
        case ChannelEvent.DELETED:
            return replace(delivery, superseded=0)
        case ChannelEvent.NONCE_SPENT:
            return replace(delivery, reposts=delivery.reposts + 1)
    return delivery
