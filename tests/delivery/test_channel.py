"""The channel's state machine, as tables."""

import pytest

from bot.delivery.channel import (
    ChannelDelivery,
    ChannelEvent,
    ChannelFacts,
    EditPost,
    Posted,
    SendPost,
    StartThread,
    after,
    plan,
)
from bot.model.venue import Reach

TWO_POSTED = ChannelDelivery(posted=2, message_id=77)
STALE = {"due": 2, "last_is_current": False}
ANSWERS_ONLY = {"reach": Reach.INTERACTIONS}

PLANS = {
    "nothing to do": ({"due": 2}, None),
    "the next post": ({"due": 4}, SendPost(2)),
    "the last is edited": (STALE, EditPost(1)),
    "before the next is sent": (STALE | {"due": 3}, EditPost(1, blocking=True)),
    "a DM has no table": (STALE | {"reach": Reach.DM}, None),
    "a lost channel is left alone": (STALE | {"channel_lost": True}, None),
    "until it may be back": (STALE | {"channel_lost": True, "may_be_back": True}, EditPost(1)),
    "a thread is started on the first post": ({"due": 2, "wants_thread": True}, StartThread(77)),
    "a buried post is sent again": ({"due": 2, "buried": 77}, SendPost(1)),
    "but only once": ({"due": 2, "buried": 76}, None),
    "with no token, it waits": (STALE | ANSWERS_ONLY | {"due": 3}, None),
    "a token posts": (ANSWERS_ONLY | {"due": 3, "has_token": True}, SendPost(2)),
    "and edits its own post": (STALE | ANSWERS_ONLY | {"has_edit_handle": True}, EditPost(1)),
    "but posts another's again": (STALE | ANSWERS_ONLY | {"has_token": True}, SendPost(1)),
}


@pytest.mark.parametrize(("facts", "effect"), PLANS.values(), ids=PLANS)
def test_plan(facts, effect):
    assert plan(TWO_POSTED, ChannelFacts(**facts))[1] == effect


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (ChannelEvent.REFUSED, TWO_POSTED),
        (Posted(78), ChannelDelivery(3, 78, reposts=0)),
        (ChannelEvent.UNEDITABLE, ChannelDelivery(1, 0, reposts=1)),
        (ChannelEvent.NONCE_SPENT, ChannelDelivery(2, 77, reposts=1)),
    ],
)
def test_after(outcome, expected):
    assert after(TWO_POSTED, outcome) == expected
