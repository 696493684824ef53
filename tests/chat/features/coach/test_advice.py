"""Hints, and counting or throwing from any hand."""

import re

import pytest

from engine.computer import Level
from tests.positions import ANN_TO_LEAD, MUGGINS, PLAYED, UNTHROWN, at

pytestmark = pytest.mark.usefixtures("expert")


def answers(person):
    return [seen for seen in person.dms if seen.private]


async def with_figures(person):
    return await person.tap("The figures", await person.take_hint())


async def is_hinted(club):
    return (await club.room.table(1)).scene().hinted


async def test_the_first_hint_asks_and_marks_nothing_until_it_is_agreed_to(club):
    ann = club.ann
    await club.set_up(UNTHROWN, ann, Level.CLUB)
    asked = await ann.tap("Hint")
    assert ("kept apart" in asked, "Throw" in asked) == (True, False)
    await ann.tap("No thanks", asked)
    assert (answers(ann), await is_hinted(club)) == ([], False)
    assert "kept apart" in await ann.tap_stale({"custom_id": "crib:hint-figures:1:0:"}, ann.panel)

    asked = await ann.tap("Hint")
    agree = asked.buttons[0]
    assert "not playing" in await club.ben.tap_stale(agree, await club.ben.command("help"))
    await club.restart()
    for _ in range(2):
        await ann.tap_stale(agree, asked)
        assert [(seen.id, "Throw" in seen) for seen in answers(ann)] == [(asked.id, True)]
    assert await is_hinted(club)


async def test_agreeing_once_the_move_is_made_marks_nothing(club):
    ann = club.ann
    await club.set_up(ANN_TO_LEAD, ann, Level.CLUB)
    agree = (await ann.tap("Hint")).buttons[0]
    await ann.take_turn()
    assert answers(ann) == []
    await ann.tap_stale(agree, ann.panel)
    assert not await is_hinted(club)


@pytest.mark.parametrize(
    ("hand", "words"),
    [("KC 2D 9H 9S", "Play 2♦**\nIt is the only card"), ("KC 2D 2H 9S", "all alike")],
)
async def test_a_forced_card_is_no_hint(club, hand, words):
    deal = f"dealer: A\nA: {hand} / AC 3D\nB: QS 8C 9D AH / 4C 3C\nstarter: 7H\nplay: QS KC 8C"
    await club.set_up(deal, club.ann, Level.CLUB)
    told = await club.ann.tap("Hint")
    assert (words in told, told.labels) == (True, [])
    assert words in await club.ann.tap_stale({"custom_id": "crib:hint!:1:2:"}, told)
    assert not await is_hinted(club)


async def test_a_hint_explains_and_marks_the_game(club):
    ann = club.ann
    await club.set_up("dealer: B\nA: 2C 2D 3H 6S 7D 9H\nB: 8C 9D AH QD KC 3C", ann, Level.CLUB)
    hint = await ann.take_hint()
    assert hint.private
    assert "Throw 3♥ 9♥" in hint
    assert len(hint.text.splitlines()) == 2
    assert "averages 8.2" in await ann.tap("The figures", hint)
    await club.play(ann, until=lambda: "Deal 2" in club.table)
    assert "with par at 10" in await ann.tap("The figures", await ann.tap("Hint"))
    await ann.take_turn()
    assert "with par at" not in await with_figures(ann)
    await club.restart()
    await ann.resign()
    assert "Played with hints" in club.last
    stats = await ann.command("stats")
    assert "**Standard** games with hints against the computer" in stats
    assert "Wins:" not in stats


async def test_hints_in_other_games_with_the_computer_and_never_against_people(club):
    await club.ann.command("vs-bot", game="five-card")
    assert "the hand averages" in await with_figures(club.ann)
    await club.set_up(ANN_TO_LEAD)
    assert "Hint" not in club.ann.panel.labels
    assert "only the computer" in await club.ann.tap_stale({"custom_id": "crib:hint:2:1:"}, club.ann.panel)


async def test_count_and_discard_read_cards_as_typed(club):
    ann = club.ann
    assert "**17**" in await ann.command("count", cards="4♥️,5c 6d-JS5s")
    assert "flush and nobs were not counted" in await ann.command("count", cards="5 5 5 j 5")
    assert "'5x' is not a card" in await ann.command("count", cards="5x")
    assert "that is 2 cards" in await ann.command("count", cards="5h 6h")
    table = await ann.command("discard", cards="2c2d3h6s7d9h", crib="theirs")
    assert "throw 3♥ 9♥" in table
    assert len(table.text.split("```")[1].strip().splitlines()) == 16
    assert "Win%" in await ann.command(
        "discard", cards="2 2 3 6 7 9", crib="mine", my_score=110, their_score=115
    )
    assert "both" in await ann.command("discard", cards="2 2 3 6 7 9", crib="mine", my_score=1)


async def test_they_decline_only_the_askers_own_cards_where_it_would_be_unfair(club):
    async def declined(person, name, cards):
        options = {"crib": "mine"} if name == "discard" else {}
        return "your cards in a game" in await person.command(name, cards=cards, **options)

    await club.set_up(UNTHROWN)
    assert await declined(club.ann, "discard", "td 4d 5c ks 6h 7d")
    assert await declined(club.ann, "discard", "7 6 k 5 4 10")
    assert await declined(club.ann, "count", "7d 6h ks 5c 2s")
    assert not await declined(club.ann, "discard", "8C 9D AH QS 2C 3C"), "which would give Ben's hand away"
    assert not await declined(club.ben, "discard", "td 4d 5c ks 6h 7d")
    await club.set_up(MUGGINS, club.cat, Level.CLUB)
    assert await declined(club.cat, "count", "7d 6h ks 5h 2h")
    assert not await declined(club.cat, "discard", "7d 6h ks 5h 4d td")


async def test_a_hint_says_throw_for_a_throw_of_one_card(club):
    hands = "A: 2C 2D 3H 6S 7D\nB: 8C 9D AH QD KC\nC: 4C 4D 5H JS TD\ncrib: 3C"
    await club.set_up(f"rules: three-player\ndealer: C\n{hands}", club.ann, Level.CLUB, Level.CLUB)
    assert "💡 **Throw " in await club.ann.take_hint()


async def test_a_hint_in_a_game_that_is_won_either_way_still_names_the_fifteen(club):
    deal = "dealer: A\nA: 5S TD KC / 2C 3D\nB: QH 8C 9D / 4C 3C\nstarter: 7H\nplay: QH"
    await club.set_up("rules: five-card\n" + at(57, 43, deal), club.ann, Level.CLUB)
    hint = await with_figures(club.ann)
    assert "**Play 5♠**\n5♠ makes fifteen for two" in hint
    assert "the play nets" in hint


async def test_a_hint_between_equals_says_that_it_is_close_and_quotes_one_win_chance(club):
    await club.set_up(
        "dealer: B\nA: KC KD QH QS / 2C 3D\nB: 8C 9D AH 7D / 4C 3C\nstarter: 7H", club.ann, Level.CLUB
    )
    hint = await with_figures(club.ann)
    assert "It is close between" in hint
    assert not re.search(r"(\d+%) against \1|more often", hint.text)


async def test_a_hint_gives_par_and_draws_no_advice_from_it(club):
    await club.set_up(at(0, 0, PLAYED) + " 5H\n" + UNTHROWN.replace("dealer: B", ""), club.ann, Level.CLUB)
    hint = await with_figures(club.ann)
    assert "You began this deal on 11, with par at 10; they were on 20, with par at 16." in hint
    assert "defend" not in hint


async def test_discard_gives_a_reason_and_lists_each_throw_once(club):
    table = await club.ann.command("discard", cards="q 5 6 9 q k", crib="theirs")
    throws = [row[:7].split() for row in table.text.split("```")[1].strip().splitlines()[1:]]
    assert len(throws) == len({tuple(sorted(each)) for each in throws}) == 11
    assert "before the cut" in await club.ann.command("discard", cards="5h 5c 5d js 2c 9d", crib="theirs")


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (
            "rules: five-card\n" + at(57, 57, "dealer: B\nA: 5D 6H 9S TS QD\nB: 8C 9D AH 7D 4C"),
            "**Throw 6♥ 9♠**\nYou need 4 and they need 4; you count first. "
            "Keeping 5-10-Q counts out on any cut",
        ),
        (
            at(119, 119, "dealer: A\nA: 2C 7D 9H KS / AC 3D\nB: 6S 8C 9D AH / 4C 3C\nstarter: QS\nplay: 6S"),
            "**Play 9♥**\n9♥ makes fifteen for two, and pegs out",
        ),
    ],
)
async def test_a_hint_goes_out_when_it_can(club, written, words):
    await club.set_up(written, club.ann, Level.CLUB)
    assert words in await club.ann.take_hint()


async def test_x_is_any_ten_card_in_a_count_but_must_be_named_for_a_throw(club):
    counted = await club.ann.command("count", cards="5-5-x-x cut 5")
    assert "**20**" in counted
    assert "The x's were taken as a 10 and a king, which are in no pair or run." in counted
    assert "is worth 20" in await club.ann.tap("Show me", counted)
    assert "in a pair or a run here" in await club.ann.command("count", cards="5 5 j q x")
    assert "depends on which" in await club.ann.command("discard", cards="5 5 x x 2 3", crib="mine")
