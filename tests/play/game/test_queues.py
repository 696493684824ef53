"""Cards that are laid unasked: a queued one, and a player's last."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from benchmarks.visits import measure
from bot.model.pace import HOUR, MINUTE, Pace
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.play.game.room import Room
from bot.store import open_store
from engine.computer import Level
from engine.events import Played
from tests.chat.publish.test_alerts import notifications
from tests.listener import Listener, choose_words_only
from tests.play.account.test_export import exported
from tests.positions import ANN_TO_LEAD, THREE, at
from tests.random_games import EVERY_RULES, random_action, rules_id

# Ben is to lead, with A♥ and Q♦ against K♠ and 5♥.
TWO_EACH = ANN_TO_LEAD + "play: 7D 8C 6H 9D"


async def relaxed(club, written=ANN_TO_LEAD, *players):
    await club.set_up(written, *players, pace=Pace.RELAXED)
    return club.ann, club.ben


async def stored_play(club):
    game = (await club.store.games.load(1)).game
    return " ".join(str(each.card) for each in game.state.deals[0].every(Played))


def button(seen, label):
    return seen.buttons[seen.labels.index(label)]


async def test_a_queued_card_is_laid_at_its_turn_and_its_player_is_not_alerted(club):
    ann, ben = await relaxed(club)
    assert "Tap your next card to queue it" in ben.panel
    queued = await ben.tap("8♣")
    assert "You have queued 8♣" in queued
    assert (queued.cards, queued.enabled) == (["A♥", "8♣", "9♦", "Q♦"], ["Unqueue 8♣", "Say", "More"])
    await club.env.advance_time(HOUR)
    assert "Ben: fifteen two" in await ann.tap("7♦")
    assert await stored_play(club) == "7D 8C"
    await club.env.advance_time(2 * MINUTE)
    assert notifications(ben) == []

    await ann.tap("6♥")
    assert notifications(ben) == ["🔔 It's your turn."]
    # All since he last looked, and not only since his card.
    assert "7♦ Ann: 7\n8♣ You: fifteen two" in ben.panel


@pytest.mark.parametrize(
    ("play", "queued", "answer", "why"),
    [
        ("", "Q♦", "7♦", "You queued Q♦, but 8♣ would score more: 2 points."),
        ("play: KS QD", "8♣", "7♦", "You queued 8♣, but it would make 35, past 31."),
    ],
)
async def test_a_player_is_asked_after_all_and_told_why(club, play, queued, answer, why):
    ann, ben = await relaxed(club, ANN_TO_LEAD + play)
    await ben.tap(queued)
    await club.env.advance_time(HOUR)
    await ann.tap(answer)
    assert notifications(ben) == ["🔔 It's your turn."]
    await club.restart()
    assert why in ben.panel
    assert not any("queued" in seen for seen in (*ann.dms, *club.messages()))
    assert "You queued" not in await ben.tap("A♥")
    assert (await club.store.games.load(1)).queues == {}


async def test_a_queue_can_be_undone_and_a_second_tap_changes_nothing(club):
    ann, ben = await relaxed(club)
    eight = button(ben.panel, "8♣")
    for _ in range(2):
        assert "You have queued 8♣" in await ben.tap_stale(eight, ben.panel)
    undo = button(ben.panel, "Unqueue 8♣")
    for _ in range(2):
        assert "8♣" in (await ben.tap_stale(undo, ben.panel)).enabled
    await ann.tap("7♦")
    assert await stored_play(club) == "7D"


async def test_a_tap_that_crosses_with_the_turn_is_judged_as_any_queued_card_is(club):
    ann, ben = await relaxed(club)
    queen, eight = button(ben.panel, "Q♦"), button(ben.panel, "8♣")
    await ann.tap("7♦")
    assert "8♣ would score more" in await ben.tap_stale(queen, ben.panel)
    await ben.tap_stale(eight, ben.panel)
    assert "already been made" in await ben.tap_stale(eight, ben.panel)
    assert await stored_play(club) == "7D 8C"


async def test_it_is_too_late_to_undo_a_card_that_has_been_laid(club):
    ann, ben = await relaxed(club)
    undo = button(await ben.tap("8♣"), "Unqueue 8♣")
    await ann.tap("7♦")
    assert "already been made" in await ben.tap_stale(undo, ben.panel)


async def test_nobody_can_queue_a_card_of_anothers_or_at_the_live_pace(club):
    ann, ben = await relaxed(club)
    eight = button(ben.panel, "8♣")
    assert "no longer yours to lay" in await ann.tap_stale(eight, ann.panel)
    assert "not playing in this game" in await club.cat.tap_stale(eight, club.table)
    await club.set_up(ANN_TO_LEAD)
    assert "queue" not in ben.panel
    assert "8♣" not in ben.panel.enabled
    assert "only in a slower game" in await ben.tap_stale({"custom_id": "crib:queue:2:1:8C"}, ben.panel)


@pytest.mark.parametrize("idle", [0, HOUR])
async def test_queueing_sends_nothing_to_anyone_else_and_is_only_in_its_players_export(club, idle):
    ann, ben = await relaxed(club)
    await club.env.advance_time(idle)
    export, clock = await exported(ann), (await club.store.games.load(1)).clock
    sent = len(club.env.http_requests)
    await ben.tap("Unqueue 9♦", await ben.tap("9♦"))
    await ben.tap("8♣")
    assert {each.path.split("/")[1] for each in club.env.http_requests[sent:]} <= {"interactions", "webhooks"}
    assert (await exported(ann), (await club.store.games.load(1)).clock) == (export, clock)
    assert [row["card"] for row in json.loads(await exported(ben))["queues"]] == ["8C"]


async def test_a_queue_survives_a_crash(club):
    ann, ben = await relaxed(club)
    await ben.tap("8♣")
    await club.restart(clean=False)
    assert "You have queued 8♣" in await ben.tap("My hand", club.table)
    await ann.tap("7♦")
    assert await stored_play(club) == "7D 8C"


@pytest.mark.logs_errors
async def test_a_move_and_the_card_queued_behind_it_are_stored_together_or_not_at_all(club):
    ann, ben = await relaxed(club)
    await ben.tap("8♣")
    run = club.store.database.run
    await run("CREATE TRIGGER fail BEFORE INSERT ON queues BEGIN INSERT INTO missing VALUES (1); END")
    assert "couldn't save that" in await ann.tap("7♦")
    assert await stored_play(club) == ""
    await run("DROP TRIGGER fail")
    await club.restart(clean=False)
    await ann.tap("7♦")
    assert await stored_play(club) == "7D 8C"


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", ["card = '7D'", "card = '8'", "seat = 2", "laid = '?'"])
async def test_a_damaged_queue_costs_only_itself(club, damage):
    ann, ben = await relaxed(club)
    await ben.tap("8♣")
    await club.store.database.run(f"UPDATE queues SET {damage}")
    await club.restart()
    await ann.tap("7♦")
    assert "Your turn" in ben.panel


async def test_a_lead_can_be_queued_straight_after_the_throw(club):
    await club.challenge(pace="relaxed")
    dealer, pone = (club.ann, club.ben) if "Your crib" in club.ann.panel else (club.ben, club.ann)
    await pone.take_turn()
    await pone.tap(lead := pone.panel.cards[0])
    assert lead not in dealer.panel
    await dealer.take_turn()
    assert f"** {lead}\n**Your turn" in dealer.panel


@pytest.mark.parametrize(
    ("pace", "laid"), [(Pace.LIVE, "AH KS"), (Pace.RELAXED, "AH KS QD 5H"), (Pace.UNTIMED, "AH KS QD 5H")]
)
async def test_a_last_card_plays_itself_outside_the_live_pace(club, pace, laid):
    await club.set_up(TWO_EACH, pace=pace)
    await club.ben.tap("A♥")
    assert ("Your last card plays itself." in club.ben.panel) == (pace is not Pace.LIVE)
    await club.ann.tap("K♠")
    assert await stored_play(club) == f"7D 8C 6H 9D {laid}"


async def test_a_queued_card_can_win_and_nothing_of_it_is_kept(club):
    ann, ben = await relaxed(club, at(100, 120))
    await ben.tap("8♣")
    await club.env.advance_time(HOUR)
    await ann.tap("7♦")
    assert notifications(ben) == ["🏁 The game is over."]
    assert "You win" in ben.panel
    assert await club.store.database.run("SELECT * FROM queues") == []


async def test_deletion_takes_a_queue_with_it(club):
    _, ben = await relaxed(club)
    await ben.tap("8♣")
    await ben.tap("Delete it all", await ben.tap("Delete my data", await ben.command("privacy")))
    assert await club.store.database.run("SELECT * FROM queues") == []
    assert await stored_play(club) == ""


async def test_one_card_sets_off_every_queue_behind_it(club):
    ann, ben = await relaxed(club, THREE, club.ann, club.ben, club.cat)
    await ben.tap("A♥")
    await club.cat.tap("7♠")
    assert "Count 17" in await ann.tap("9♥")


async def test_the_computers_card_sets_off_a_queue(club):
    ann, _ = await relaxed(club, THREE, club.ann, Level.CLUB, club.cat)
    await club.cat.tap("8♣")
    await ann.tap("9♥")
    assert (await stored_play(club)).startswith("9H QD 8C")


@pytest.mark.parametrize("by_dm", [True, False])
async def test_in_words_only_queueing_and_its_undoing_are_announced_to_that_player_alone(club, by_dm):
    ann, ben, listener = club.ann, club.ben, Listener(club.ben)
    await choose_words_only(ben)
    if not by_dm:
        await ben.tap("Hand in channel", await ben.command("settings"))
    await relaxed(club)
    await club.restart()
    if not by_dm:
        await ben.tap("My hand", club.table)
    listener.listen()
    before = [repr(seen) for seen in (*ann.sees(), *ann.dms)]
    await ben.tap("Eight of clubs")
    (said,) = listener.listen()
    assert "You have queued the eight of clubs." in said
    await ben.tap("Unqueue the eight of clubs")
    (said,) = listener.listen()
    assert "Tap your next card to queue it" in said
    assert len(listener.panels) == 1
    assert [repr(seen) for seen in (*ann.sees(), *ann.dms)] == before


async def test_in_words_only_nothing_that_a_queue_passed_over_goes_unsaid(club):
    ann, ben, listener = club.ann, club.ben, Listener(club.ben)
    await choose_words_only(ben)
    await relaxed(club)
    listener.listen()
    await ben.tap("Eight of clubs")
    listener.listen()
    assert ben.panel.labels == ["Unqueue the eight of clubs", "Say", "Resign"]
    await ann.tap("7♦")
    assert listener.listen() == []
    await ben.tap("Queen of diamonds")
    listener.listen()
    await club.restart()
    await ann.tap("6♥")
    (said,) = listener.listen()
    assert "You queued the queen of diamonds, but the nine of diamonds would score more: 4 points." in said
    assert "Ann played the seven of diamonds.\nYou played the eight of clubs.\nYou scored 2" in said

    await ben.tap("Nine of diamonds")
    await ben.tap("Ace of hearts")
    listener.listen()
    await ann.tap("K♠")
    (said,) = listener.listen()
    assert said.startswith("**Pick two cards")
    assert re.findall(r"played the (\w+)", said) == ["ace", "king", "queen", "five"]


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
async def test_whole_games_with_queues_are_legal_and_stored_as_they_stand(rules, tmp_path):
    chance, players = Random(3), tuple(Player(f"P{seat}", seat + 1) for seat in range(rules.seats))
    async with open_store(tmp_path / "cribbage.db") as store:
        room = Room(store, lambda: 0, 0)
        setup = Setup(Terms(replace(rules, target=31), Pace.RELAXED), players, Venue("#cribbage", 1))
        table, laid = await room.start(setup, secret=bytes(32)), set()
        while not table.result:
            view = table.seat_view(chance.randrange(rules.seats))
            if view.to_move:
                assert not (view.playable and len(view.hand) == 1)
                await table.move(view.seat, view.prompt, random_action(view, chance))
            elif table.scene().may_queue(view):
                await table.queue(view.seat, view.prompt, chance.choice([None, *view.hand]))
            else:
                continue
            laid.update(table.queue_of(view.seat).laid)
            stored = await store.games.load(table.id)
            assert (stored.game, stored.queues) == (table.record.game, table.record.queues)
        await room.close()
    assert laid


async def test_two_who_queue_finish_in_at_most_fifty_visits(tmp_path):
    tallies = await measure(tmp_path, 2, Pace.RELAXED, queueing=True)
    assert max(tally["visits"] for tally in tallies) <= 50


@pytest.mark.parametrize("ben_has", [0, 105])
async def test_the_alert_has_the_points_of_a_last_card_that_ended_the_deal(club, ben_has):
    ann, ben = await relaxed(club, at(0, ben_has, TWO_EACH))
    await ben.tap("A♥")
    await club.env.advance_time(HOUR)
    await ann.tap("5♥")
    await club.env.advance_time(2 * MINUTE)
    assert len(notifications(ben)) == 1
    assert "Q♦ You: fifteen two **+2**" in ben.panel
    assert "Ann: one for last card **+1**" in ben.panel
