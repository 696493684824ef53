"""The seat's state machine, as tables."""

from dataclasses import replace
from itertools import product

import pytest

from bot.delivery.seat import (
    AlertByDm,
    DeleteMention,
    EditPanels,
    Mention,
    Occasion,
    ReportUnreachable,
    Route,
    SeatDelivery,
    SeatEvent,
    SeatFacts,
    SeatTurn,
    SendDm,
    SendPrivate,
    Urgency,
    after,
    needs_new_panel,
    plan,
)

MOVE, WARNING, CLAIM = (
    SeatTurn(2, 5, urgency) for urgency in (Urgency.TO_MOVE, Urgency.WARNING, Urgency.MAY_CLAIM)
)
OVER = SeatTurn(2, 5, Urgency.GAME_OVER)
DM, CHANNEL, FALLBACK, DM_ONLY, NOWHERE = (
    SeatDelivery(Route[name]) for name in ("DM", "CHANNEL", "FALLBACK", "DM_ONLY", "NOWHERE")
)
DELAYED = SeatDelivery(Route.DELAYED)
TOLD = replace(FALLBACK, told_closed=True)
AWAY = {"turn": MOVE, "seconds_away": 60}

OUTSIDE = {"can_mention": False, "dm_due": True, **AWAY}

PLANS = {
    "where nobody can be mentioned, the alert is a DM": (CHANNEL, OUTSIDE, AlertByDm(MOVE)),
    "which is tried even after a refusal": (TOLD, OUTSIDE, AlertByDm(MOVE)),
    "and is still owed while DMs are delayed": (CHANNEL, OUTSIDE | {"dm_due": False}, EditPanels(None)),
    "a new deal comes by DM": (DM, {"turn": MOVE}, SendDm(MOVE)),
    "a player who is here gets an edit": (DM, {"has_dm": True, **AWAY, "seconds_away": 59}, EditPanels(MOVE)),
    "one who is away gets an alert": (DM, {"has_dm": True, **AWAY}, SendDm(MOVE, alert=True)),
    "unless alerts are off": (DM, {"has_dm": True, "alerts_on": False, **AWAY}, EditPanels(MOVE)),
    "and only once": (replace(DM, announced=MOVE), {"has_dm": True, **AWAY}, EditPanels(None)),
    "at a relaxed pace, one who has only just left is waited for": (
        DM,
        {"has_dm": True, "relaxed": True, "turn": MOVE, "seconds_away": 20},
        EditPanels(None, alert_in=40),
    ),
    "unless they saw the turn come": (
        DM,
        {"has_dm": True, "relaxed": True, "turn": MOVE, "turn_seen": True},
        EditPanels(MOVE),
    ),
    "a result is announced to one who is away": (
        CHANNEL,
        {"over": True, "turn": OVER, "seconds_away": 60},
        Mention(OVER),
    ),
    "and not to one who is here": (
        CHANNEL,
        {"over": True, "turn": OVER, "has_token": True},
        EditPanels(OVER),
    ),
    "unless a restart has cut their panel off": (CHANNEL, {"over": True, "turn": OVER}, Mention(OVER)),
    "a warning is always sent": (
        replace(DM, announced=MOVE),
        {"has_dm": True, "alerts_on": False, "turn": WARNING},
        SendDm(WARNING, alert=True),
    ),
    "a restore brings a new DM": (replace(DM, resend=True), {"has_dm": True}, SendDm(None)),
    "a claim is offered at once": (DM, {"has_dm": True, "turn": CLAIM}, SendDm(CLAIM, alert=True)),
    "a token brings a panel in the channel": (CHANNEL, {"has_token": True}, SendPrivate()),
    "with no token, a mention": (CHANNEL, {"turn": MOVE}, Mention(MOVE)),
    "but not with alerts off": (CHANNEL, {"turn": MOVE, "alerts_on": False}, EditPanels(MOVE)),
    "nor with a live panel": (CHANNEL, {"turn": MOVE, "has_private": True}, EditPanels(MOVE)),
    "unless they are away": (CHANNEL, {"has_private": True, **AWAY}, Mention(MOVE)),
    "a channel keeps one mention": (replace(CHANNEL, mention=(1, 2)), AWAY, DeleteMention(1, 2)),
    "until it is answered": (replace(DM, mention=(1, 2)), {"heard_since_mention": True}, DeleteMention(1, 2)),
    "the table has the result": (CHANNEL, {"has_token": True, "over": True}, EditPanels(None)),
    "closed DMs are told privately": (FALLBACK, {"has_token": True}, SendPrivate(tell_closed=True)),
    "or else by a mention": (FALLBACK, {}, Mention(None, tell_closed=True)),
    "and once": (TOLD, {"has_token": True}, SendPrivate()),
    "a delayed DM's hand goes to the channel": (DELAYED, {}, Mention(None, tell_closed=True)),
    "until the DM is due again": (DELAYED, {"dm_due": True}, SendDm(None)),
    "a warning that was taken back": (
        replace(DM, announced=WARNING),
        {"has_dm": True, **AWAY},
        EditPanels(None),
    ),
    "a lost channel sends hands by DM": (CHANNEL, {"channel_lost": True, "has_token": True}, SendDm(None)),
    "even a DM that was closed": (TOLD, {"channel_lost": True}, SendDm(None)),
    "though not for a result": (TOLD, {"channel_lost": True, "over": True}, EditPanels(None)),
    "with neither, play is told": (NOWHERE, {"channel_lost": True}, ReportUnreachable()),
    "a game in the DM has no channel": (
        CHANNEL,
        {"shared": False, "can_mention": False, "has_token": True},
        SendDm(None),
    ),
    "a private game needs no table": (TOLD, {"public": False, "has_token": True}, SendPrivate()),
    "and mentions nobody": (FALLBACK, {"public": False, **AWAY}, EditPanels(MOVE)),
    "interactions alone bring panels": (
        TOLD,
        {"can_mention": False, "has_token": True},
        SendPrivate(),
    ),
}


@pytest.mark.parametrize(("delivery", "facts", "effect"), PLANS.values(), ids=PLANS)
def test_plan(delivery, facts, effect):
    assert plan(delivery, SeatFacts(**facts))[1] == effect


@pytest.mark.parametrize(
    ("before", "outcome", "expected"),
    [
        (DM, SeatEvent.DM_REFUSED, FALLBACK),
        (DM_ONLY, SeatEvent.DM_DELAYED, DELAYED),
        (DELAYED, SeatEvent.TAPPED_IN_CHANNEL, DELAYED),
        (DM_ONLY, SeatEvent.TABLE_BACK, DM),
        (DM_ONLY, SeatEvent.DM_REFUSED, NOWHERE),
        (DM, SeatEvent.TAPPED_IN_CHANNEL, CHANNEL),
        (TOLD, SeatEvent.TAPPED_IN_CHANNEL, TOLD),
        (TOLD, SeatEvent.TAPPED_DM, replace(DM, told_closed=True)),
        (TOLD, SeatEvent.CHOSE_DM, DM),
        (TOLD, SeatEvent.CHOSE_CHANNEL, CHANNEL),
        (FALLBACK, SendPrivate(tell_closed=True), TOLD),
        (FALLBACK, Mention(MOVE, tell_closed=True), replace(TOLD, announced=MOVE)),
        (replace(DM, resend=True), SendDm(None), DM),
        (CHANNEL, AlertByDm(MOVE, delivered=False), replace(FALLBACK, announced=MOVE)),
        (FALLBACK, AlertByDm(MOVE), replace(CHANNEL, announced=MOVE)),
        (DM, SendDm(MOVE), replace(DM, announced=MOVE)),
        (DM, EditPanels(MOVE), replace(DM, announced=MOVE)),
    ],
)
def test_after(before, outcome, expected):
    assert after(before, outcome) == expected


def every_start():
    flags = ("public", "channel_lost", "over", "has_dm", "has_private", "has_token", "dm_due")
    places = (True, True), (True, False), (False, False)
    for route, place, turn, *values in product(Route, places, (None, MOVE), *[(False, True)] * len(flags)):
        yield (
            SeatDelivery(route),
            SeatFacts(*place, turn=turn, seconds_away=60, **dict(zip(flags, values, strict=True))),
        )


@pytest.mark.parametrize("dms_open", [True, False])
def test_from_any_state_it_settles_and_repeats_no_step(dms_open):
    for delivery, facts in every_start():
        steps = []
        while EditPanels not in steps:
            delivery, effect = plan(delivery, facts)
            assert type(effect) not in steps, (delivery, facts)
            steps.append(type(effect))
            refused = isinstance(effect, SendDm) and not dms_open
            delivery = after(delivery, SeatEvent.DM_REFUSED if refused else effect)
            changed = {SendDm: "has_dm", SendPrivate: "has_private", ReportUnreachable: "over"}
            if type(effect) in changed and not refused:
                facts = replace(facts, **{changed[type(effect)]: True})
        assert Mention not in steps or (facts.can_mention and not facts.channel_lost)


FIRST, SECOND = (Occasion(SeatTurn(1, prompt, Urgency.TO_MOVE)) for prompt in (0, 1))


@pytest.mark.parametrize(
    ("now", "sent", "expected"),
    [
        (None, None, False),
        (FIRST, FIRST, False),
        (Occasion(None), FIRST, False),
        (SECOND, FIRST, True),
        (Occasion(None, concluded=True), FIRST, True),
        (Occasion(None), None, True),
        (None, FIRST, True),
    ],
)
def test_words_only_takes_a_new_panel_for_a_turn_a_result_or_a_change_of_setting(now, sent, expected):
    assert needs_new_panel(now, sent) is expected
