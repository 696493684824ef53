"""The channel's state machine, as tables."""

import pytest

from bot.delivery.channel import (
    ChannelDelivery,
    ChannelEvent,
    ChannelFacts,
    DeletePost,
    EditPost,
    Posted,
    SendPost,
    StartThread,
    Tapped,
    after,
    plan,
)

TWO_POSTED = ChannelDelivery(posted=2, message_id=77)
STALE = {"due": 2, "last_is_current": False}
ANSWERS_ONLY = {"can_post": False, "can_edit": False}

PLANS = {
    "nothing to do": ({"due": 2}, None),
    "the next post": ({"due": 4}, SendPost(2)),
    "the last is edited": (STALE, EditPost(1)),
    "before the next is sent": (STALE | {"due": 3}, EditPost(1, blocking=True)),
    "a lost channel is left alone": (STALE | {"channel_lost": True}, None),
    "until it may be back": (STALE | {"channel_lost": True, "may_be_back": True}, EditPost(1)),
    "a thread is started on the first post": ({"due": 2, "wants_thread": True}, StartThread(77)),
    "a buried post is sent again": ({"due": 2, "buried": 77}, SendPost(1)),
    "but only once": ({"due": 2, "buried": 76}, None),
    "with no token, it waits": (STALE | ANSWERS_ONLY | {"due": 3}, None),
    "a token posts": (ANSWERS_ONLY | {"due": 3, "can_post": True}, SendPost(2)),
    "and edits its own post": (STALE | ANSWERS_ONLY | {"can_edit": True}, EditPost(1)),
    "but posts another's again": (STALE | ANSWERS_ONLY | {"can_post": True}, SendPost(1)),
    "as it does one whose token is about to die": (
        STALE | ANSWERS_ONLY | {"can_post": True, "can_edit": True, "should_renew": True},
        SendPost(1),
    ),
    "with no token, a buried post stays": (ANSWERS_ONLY | {"due": 2, "buried": 77}, None),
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


@pytest.mark.parametrize(
    ("tapped", "table", "effect"), [(76, 77, DeletePost(76)), (77, 77, None), (78, 78, DeletePost(77))]
)
def test_the_newest_copy_that_is_tapped_is_the_table(tapped, table, effect):
    delivery = after(ChannelDelivery(1, 77), Tapped(tapped))
    assert (delivery.message_id, plan(delivery, ChannelFacts(1, **ANSWERS_ONLY))[1]) == (table, effect)


def test_a_post_that_could_not_be_sent_again_is_still_the_table():
    moving, _ = plan(TWO_POSTED, ChannelFacts(**STALE, can_edit=False))
    delivery, effect = plan(moving, ChannelFacts(**STALE, can_post=False))
    assert (delivery.message_id, delivery.superseded, effect) == (77, 0, EditPost(1))
