"""Pictures are sent only when they are new, give way under load, and are never needed."""

import re
from collections import Counter
from unittest.mock import patch

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.chat.uplink import BACKLOG, Uplink
from engine.events import Pegged
from tests.positions import ANN_TO_LEAD, UNTHROWN, at


def waiting_for(seconds):
    return patch.object(Uplink, "wait", seconds)


def pictured(club):
    """Ann's panel, Ben's and the table."""
    return [bool(seen.raw.attachments) for seen in (club.ann.panel, club.ben.panel, club.table)]


async def test_picking_a_card_uploads_nothing(club):
    await club.set_up(UNTHROWN)
    before = club.uploads()
    assert len(before) == 3
    for label in ("4♦", "10♦", "4♦ ✓", "K♠"):
        await club.ann.tap(label)
        assert club.uploads() == before


def test_only_a_backlog_that_is_mostly_old_counts_as_waiting():
    uplink, work = Uplink(), [object() for _ in range(2 * BACKLOG)]
    with patch("bot.chat.uplink.time") as time:
        time.monotonic.return_value = 0
        for each in work[: BACKLOG - 1]:
            uplink.begin(each)
        time.monotonic.return_value = 2
        assert uplink.wait == 0
        uplink.begin(work[BACKLOG - 1])
        assert uplink.wait == 2
        for each in work[BACKLOG:]:
            uplink.begin(each)
        assert uplink.wait == 0


async def test_the_table_gives_way_first_and_says_nothing_of_it(club):
    await club.set_up(ANN_TO_LEAD)
    with waiting_for(0.7):
        await club.ann.tap("7♦")
    await club.ben.tap("8♣")
    assert pictured(club) == [True, True, False]
    assert "pictures" not in club.table
    await club.env.advance_time(46)
    await club.ann.tap("6♥")
    assert pictured(club) == [True, True, True]


async def test_no_table_has_a_picture_while_many_panels_go_without(club):
    await club.set_up(ANN_TO_LEAD)
    dan = club.person("Dan")
    with waiting_for(1):
        await club.challenge(club.cat, dan)
    assert (club.cat.panel.raw.attachments, dan.panel.raw.attachments) == ([], [])
    table = next(seen for seen in club.messages() if "Starter 2♥" in seen)
    await club.ann.tap("7♦")
    assert (bool(club.ann.panel.raw.attachments), table.raw.attachments) == (True, [])
    await club.env.advance_time(46)
    await club.cat.take_turn()
    await club.ben.tap("8♣")
    assert all(seen.raw.attachments for seen in (club.cat.panel, dan.panel, table))


async def test_a_result_gets_its_picture_once_the_backlog_has_gone(club):
    await club.set_up(at(60, 120, ANN_TO_LEAD))
    with waiting_for(1):
        await club.ann.tap("7♦")
    assert pictured(club) == [False, False, False]
    await club.ben.tap("8♣")
    assert all(seen.raw.attachments for seen in (club.ann.dms[-1], club.ben.dms[-1], club.last))


def refuse_uploads(monkeypatch):
    dispatch = router.dispatch

    def without_files(*arguments, **parts):
        if parts.get("files"):
            raise BackendError(403, 400001, "Access to file uploads has been limited")
        return dispatch(*arguments, **parts)

    monkeypatch.setattr(router, "dispatch", without_files)


def points_called(texts):
    """By name: the points of the play, and then those of the show."""
    points = Counter()
    for text in texts:
        for name, scored in re.findall(r"(\w+): .*\*\*\+(\d+)\*\*", text):
            points[name] += int(scored)
        for name, scored in re.findall(r"\*\*(\w+)'s (?:hand|crib): (\d+)\*\*", text):
            points[name] += int(scored)
    return points


@pytest.mark.parametrize("trouble", ["no permission", "refused"])
async def test_with_no_pictures_a_game_ends_with_every_point_in_the_messages_own_text(
    club, monkeypatch, trouble
):
    if trouble == "refused":
        refuse_uploads(monkeypatch)
    else:
        club.deny(attach_files=False)
    await club.challenge()
    table = await club.room.table(1)
    people = {table.seat_of(person.id): person for person in (club.ann, club.ben)}
    while not table.result:
        view = table.scene().view
        person = people[view.waiting[0]]
        text = person.panel.raw.content
        assert all(f"**{score}**" in text for score in view.scores), text
        assert f"Count {view.deal.count}" in text or not view.deal.starter, text
        assert await person.take_turn()

    pegged = Counter()
    for event in (await club.store.games.load(1)).game.events:
        if isinstance(event, Pegged):
            pegged[people[event.seat].user.name] += event.points
    assert points_called(seen.raw.content for seen in club.messages()) == pegged
    assert not any(seen.raw.attachments for seen in club.messages())
    assert bool(club.uploads()) == (trouble == "no permission")
    for seen in (club.last, club.ann.dms[-1], club.ben.dms[-1]):
        assert re.search(r"wins?, 121–", seen.raw.content), seen
