"""Words only: playing by what a screen reader announces."""

import re
from collections import Counter

import pytest

from tests.listener import CARD, Listener, check_spoken, choose_words_only
from tests.positions import ANN_TO_LEAD, MUGGINS, PLAYED, at


@pytest.fixture
async def ann(club):
    await choose_words_only(club.ann)
    return Listener(club.ann)


async def play_by_ear(club, ann, *others):
    """To the end of one game. Gives all that was announced."""
    told = []
    while True:
        new = ann.listen()
        told += new
        if new and new[0].startswith("**The game is over"):
            return told
        assert len(new) <= 1
        assert sum("Resign" in panel.labels for panel in ann.panels) == 1
        if new:
            await ann.obey(new[0])
        else:
            assert any([await other.take_turn() for other in others]), ann.panels


def check_every_point_is_told(told, table):
    seats = {player.name: seat for seat, player in enumerate(table.setup.players)} | {"You": 0}
    rules, points = table.setup.terms.rules, Counter()
    said = "\n".join(told)
    for name, scored in re.findall(r"^(.+) scored (\d+) for", said, re.MULTILINE):
        points[rules.side_of(seats[name])] += int(scored)
    for name in re.findall(r"^(.+) takes? three for last", said, re.MULTILINE):
        points[seats[name]] += 3
    assert tuple(min(points[side], rules.target) for side in range(rules.sides)) == table.result.scores


@pytest.mark.parametrize("place", ["Hand by DM, chosen", "Hand in channel"])
async def test_a_whole_game_against_a_friend_by_ear(club, ann, place):
    await club.ann.tap(place, await club.ann.command("settings"))
    await club.challenge(game="short")
    told = await play_by_ear(club, ann, club.ben)
    check_every_point_is_told(told, await club.room.table(1))
    (left,) = ann.panels
    assert left.private == (place == "Hand in channel")
    assert left.labels == ["Rematch", "Review", "Say", "Show me", "Check the shuffle"]
    assert len(club.ann.dms) == (not left.private)
    assert club.ben.panel.raw.attachments
    assert not any(re.search(CARD, seen.text) for seen in (*club.ben.dms, *club.ben.sees()))


@pytest.mark.parametrize("options", [{"game": "five-card"}, {"game": "short", "muggins": True}], ids=str)
async def test_other_games_for_two_by_ear(club, ann, options):
    await club.ann.command("vs-bot", level="club", **options)
    check_every_point_is_told(await play_by_ear(club, ann), await club.room.table(1))


@pytest.mark.parametrize(("players", "muggins"), [(3, True), (4, False)])
async def test_larger_tables_by_ear(club, ann, players, muggins):
    await club.ann.tap("Add computers", await club.ann.command("table", players=players, muggins=muggins))
    check_every_point_is_told(await play_by_ear(club, ann), await club.room.table(1))


async def test_a_match_keeps_each_games_result(club, ann):
    await club.ann.command("vs-bot", level="club", game="five-card", match=2)
    await play_by_ear(club, ann)
    await club.env.advance_time(1)
    result, hand = ann.panels
    assert "Match to 2: You 0, Computer 1." in result
    assert re.search(r"^\*\*Pick two cards.*Match to 2: You \d, Computer \d\.", hand.text, re.DOTALL)


@pytest.mark.usefixtures("expert")
async def test_the_dailys_placing_is_announced_with_its_result(club, ann):
    await club.ann.command("daily")
    await ann.obey(*ann.listen())
    await club.ann.resign()
    await club.env.advance_time(1)
    assert re.search(r"^\*\*The game is over.*\*\*1st\*\* of 1 overall", ann.listen()[-1], re.DOTALL)


async def test_a_turn_reads_in_this_order(club, ann):
    await club.set_up(ANN_TO_LEAD + "play: 7D 8C 6H")
    await club.ben.tap("A♥")
    assert club.ann.panel.text.splitlines() == [
        "**Your turn: play a card.**",
        "You played the six of hearts.",
        "You scored 3 for a run of three.",
        "Ben played the ace of hearts.",
        "The count is 22, from the seven of diamonds, the eight of clubs, the six of hearts "
        "and the ace of hearts.",
        "You hold the five of hearts and the king of spades.",
        "The king of spades would pass 31, and cannot be played.",
        "It is Ben's crib, and the starter is the two of hearts.",
        "You have 3. Ben has 2.",
        "**Deal 1 of game 1**, against Ben, at the live pace.",
    ]
    assert club.ann.panel.labels == ["Five of hearts", "Say", "Resign", "Finish later"]


async def test_a_hands_worth_is_not_told_until_it_is_settled(club, ann):
    await club.set_up(MUGGINS)
    assert "seven." not in club.ann.panel
    await club.ann.tap("4")
    assert "worth" not in club.ann.panel
    await club.ben.tap("Agree")
    assert "Your hand was worth 7." in club.ann.panel


@pytest.mark.parametrize("place", ["Hand by DM ✓", "Hand in channel"])
async def test_the_setting_can_be_changed_in_mid_game(club, place):
    await club.ann.tap(place, await club.ann.command("settings"))
    await club.challenge()
    ann, others = Listener(club.ann), [(seen.text, seen.labels) for seen in (club.ben.panel, club.table)]
    await choose_words_only(club.ann)
    (said,) = ann.listen()
    assert said.startswith("**Pick two cards")
    assert [(seen.text, seen.labels) for seen in (club.ben.panel, club.table)] == others
    await choose_words_only(club.ann, "off")
    (panel,) = ann.panels
    assert len(panel.cards) == 6


async def test_a_restart_repeats_no_turn_and_misses_none(club, ann):
    await club.set_up(ANN_TO_LEAD)
    (said,) = ann.listen()
    await club.restart()
    assert ann.listen() == []
    await ann.obey(said)
    await club.restart()
    assert ann.listen() == []
    await club.ben.take_turn()
    assert len(ann.listen()) == len(club.ann.dms) == 1


async def test_the_clock_is_announced_to_both_players(club, ann):
    await choose_words_only(club.ben)
    await club.set_up(ANN_TO_LEAD + "play: 7D 8C")
    ben = Listener(club.ben)
    ann.listen(), ben.listen()
    await club.env.advance_time(241)
    assert "Time runs out" in ann.listen()[0]
    await club.env.advance_time(61)
    assert ben.listen()[0].startswith("**Claim the game, or keep waiting.**\nAnn is out of time.")
    await club.ben.tap("Claim the game")
    assert "You ran out of time." in ann.listen()[-1]


async def test_closed_dms_are_told_in_words_too(club, ann):
    club.ann.close_dms()
    await club.challenge()
    assert "I can't DM you" in ann.listen()[0]


async def test_a_name_that_starts_with_an_emoji_keeps_it(club, ann):
    await club.set_up(at(0, 0, PLAYED), club.ann, club.person("🔥"))
    assert "🔥 played the queen of diamonds." in club.ann.panel


async def announced(person, label, on):
    """The message that takes the place of the one that is tapped."""
    before = {seen.id for seen in (*person.sees(), *person.dms)}
    await person.tap(label, on)
    after = {seen.id: seen for seen in (*person.sees(), *person.dms)}
    (new,) = (after[each] for each in after.keys() - before)
    assert (new.private, before - after.keys()) == (True, {on.id})
    check_spoken(new)
    return new


async def throw_by_ear(person, screen):
    for card in re.findall(CARD, re.search(r"You hold.*", screen.text)[0])[:2]:
        await person.tap(card.capitalize(), screen)
        assert f"{card.capitalize()}, picked" in screen.labels
    return await announced(
        person, next(label for label in screen.labels if label.startswith("Throw")), screen
    )


@pytest.mark.usefixtures("ann")
async def test_solitaire_by_ear_is_shared_as_anyone_elses_is(club):
    screen, points = await club.ann.command("solitaire"), 0
    while screen.text.startswith("**Pick two"):
        screen = await throw_by_ear(club.ann, screen)
        points += sum(map(int, re.findall(r"(?:: |\*\*\+)(\d+)\*\*", screen.text)))
    assert screen.text.startswith(f"### You scored {points}, ")
    assert f"scored **{points}**" in await club.ann.tap("Share", screen)


@pytest.mark.usefixtures("ann")
async def test_squares_by_ear(club):
    screen = await club.ann.command("squares")
    card = re.match(rf"\*\*Place the ({CARD})", screen.text)[1]
    screen = await announced(club.ann, "Row 2, column 3", screen)
    assert f"Row 2, 0 points: empty, empty, {card}, empty." in screen
    assert f"Column 3, 0 points: empty, {card}, empty, empty." in screen
    assert "Row 2, column 3" not in screen.labels
    for _ in range(15):
        screen = await announced(club.ann, screen.labels[0], screen)
    points = sum(map(int, re.findall(r"(\d+) (?:point|for his heels)", screen.text)))
    assert screen.text.startswith(f"### You scored {points}, ")
    assert not re.search(CARD, (await club.ann.tap("Share", screen)).text)


@pytest.mark.usefixtures("ann", "expert")
async def test_the_coach_by_ear(club):
    ann = club.ann
    answer = await throw_by_ear(ann, await ann.command("practice", drill="throw"))
    assert "averages" in await ann.tap("The figures", answer)
    question = await ann.command("practice")
    assert re.match(rf"\*\*What is this.*\nThe {CARD}", question.text)
    await announced(ann, "Next", await announced(ann, "4", question))
    lesson = await ann.command("rules")
    while "Next" in lesson.labels:
        lesson = await announced(ann, "Next", lesson)
    check_spoken(await ann.command("count", cards="5h 5c 5d js 5s"))
    check_spoken(await ann.command("discard", cards="2 2 3 6 7 9", crib="mine"))
    await ann.command("vs-bot", level="club")
    check_spoken(await ann.tap("Hint"))
    check_spoken(await ann.take_hint())
    await play_by_ear(club, Listener(ann))
    review = await ann.tap("Review")
    check_spoken(review)
    assert "Your chance to win at each throw" in review
    retry = await announced(ann, "Retry 1", review)
    assert re.search(f"You hold the {CARD}", retry.text)
    assert "Best: **Throw the " in await announced(ann, "Show the answer", retry)


@pytest.mark.usefixtures("ann")
async def test_a_screen_is_not_deleted_until_the_next_has_arrived(club):
    screen = await club.ann.command("squares")
    club.refuse("POST", "/webhooks/*", 403, 50013)
    await club.ann.tap("Row 1, column 1", screen)
    assert club.ann.sees()[-1].id == screen.id
    club.relent()
    await club.ann.tap("Row 1, column 1", screen)
    assert "card 2 of 16" in club.ann.sees()[-2]


async def test_the_turn_after_a_restart_is_announced_in_the_channel(club, ann):
    await club.ann.tap("Hand in channel", await club.ann.command("settings"))
    await club.ann.command("vs-bot", level="club")
    await ann.obey(*ann.listen())
    (said,) = ann.listen()
    await club.restart()
    await ann.obey(said)
    assert len(ann.listen()) == len(ann.panels) == 1
