"""Show me."""

import re

import pytest

from bot.model.origin import DailyGame
from engine.coach.drills import count_drill
from engine.computer import Level
from engine.scoring import count_hand
from tests.listener import check_spoken, choose_words_only
from tests.positions import MUGGINS, PLAYED, at, ben_wins

pytestmark = pytest.mark.usefixtures("expert")

SHOW_ME = "Show me"
FIVE_CARD = (
    "rules: five-card\ndealer: B\nA: 4H 5H 6H / 2C 3C\nB: KC QD 9D / 8C TC\nstarter: 7S\nplay: 4H KC 5H\n"
)


def offered(messages):
    return [seen for seen in messages if SHOW_ME in seen.labels]


async def ask(person, custom_id, on):
    return await person.tap_stale({"custom_id": f"crib:{custom_id}"}, on)


async def test_a_count_is_taken_apart(club):
    ann = club.ann
    shown = await ann.tap(SHOW_ME, await ann.command("count", cards="4H 5C 6D JS + 5S"))
    assert shown.private
    assert shown.text.splitlines() == [
        "### This hand is worth 17",
        "4♥ 5♣ 6♦ J♠ + 5♠",
        *("**Four fifteens for 8:**", "5♣ J♠ · 5♠ J♠ · 4♥ 5♣ 6♦", "4♥ 5♠ 6♦"),
        "**A pair for 2:** 5♣ 5♠",
        *("**Two runs of three for 6:**", "4♥ 5♣ 6♦ · 4♥ 5♠ 6♦"),
        "**His nobs for 1:** J♠, the jack of the starter's suit",
    ]
    assert club.picture(shown)
    await ann.tap("Close", shown)
    assert [seen.labels for seen in ann.sees()] == [[SHOW_ME]]


async def test_flushes_cribs_and_hands_with_no_suits(club):
    async def shown(cards, **options):
        return await club.ann.tap(SHOW_ME, await club.ann.command("count", cards=cards, **options))

    assert "**A flush of four hearts for 4:** 2♥ 4♥ 8♥ Q♥" in await shown("2h 4h 8h qh ks")
    crib = await shown("2h 4h 8h qh ks", crib=True)
    assert "crib is worth 0" in crib
    assert "needs the starter to match" in crib
    assert "worth 20" in await shown("3-3-4-5 cut 5")
    assert "worth 0\n`2` `4` `8` `J` + `K`\nIt has no fifteen, pair or run." in await shown("2 4 8 j k")
    assert "worth 29" in await club.ann.tap(SHOW_ME, await club.ann.command("rules", topic="29"))


async def test_a_missed_drill_offers_it_and_keeps_its_place(club):
    ann = club.ann
    drill = await ann.command("practice")
    hand, starter, crib = count_drill((await club.store.coaching.drill(ann.id, "count", 0)).question)
    total = count_hand(hand, starter, crib=crib).total
    assert SHOW_ME not in drill.labels
    await ann.tap(str((total + 1) % 15), drill)
    assert f"{'crib' if crib else 'hand'} is worth {total}\n" in await ann.tap(SHOW_ME, drill)
    assert "Next" in drill.enabled


async def test_anyone_may_ask_of_a_public_show_and_nobody_else_sees_the_answer(club):
    await club.set_up(PLAYED)
    await club.ann.tap("5♥")
    (show,) = offered(club.messages())
    before, requests = (
        [(seen.id, seen.text) for seen in club.messages()],
        len(club.requests("POST", "/channels/")),
    )
    cats = await club.cat.tap(SHOW_ME, show)
    assert (cats.private, cats.labels) == (True, ["Ann's hand", "Ben's hand", "Ben's crib", "Close"])
    assert "Ann's hand is worth 7" in cats
    await club.cat.tap("Ben's crib", cats)
    assert "Ben's crib is worth 12" in cats
    assert "Your hand is worth 0" in await club.ben.tap(SHOW_ME, show)
    assert "Your hand is worth 7" in await club.ann.tap(SHOW_ME)
    assert [(seen.id, seen.text) for seen in club.messages()] == before
    assert len(club.requests("POST", "/channels/")) == requests

    await club.play(until=lambda: "Starter" in club.table)
    assert SHOW_ME not in club.ann.panel.labels
    await club.restart()
    assert "Ann's hand is worth 7" in await club.cat.tap(SHOW_ME, show)


async def next_deal(club):
    await club.set_up(PLAYED)
    await club.ann.tap("5♥")


@pytest.mark.parametrize("words_only", [False, True])
async def test_answers_replace_one_another_and_make_way_for_the_hand(club, words_only):
    ann = club.ann
    if words_only:
        await choose_words_only(ann)
    await club.set_up(PLAYED, ann, Level.CLUB)
    await ann.tap("Five of hearts" if words_only else "5♥")
    hand = ann.panel

    def below():
        (answer,) = (seen for seen in ann.dms if seen.id > hand.id)
        return answer

    await ann.tap(SHOW_ME)
    await ann.tap("Computer's crib", below())
    assert "crib is worth 12" in below()
    await ann.tap("Hint")
    assert "Take a hint?" in below()
    await ann.tap(SHOW_ME)
    await club.restart()
    await ann.tap("Computer's hand", below())
    await ann.tap("Back to my hand", below())
    assert ann.dms[-1].id == hand.id


async def test_in_a_channel_the_hand_comes_again_in_place_of_the_answer(club):
    ann = club.ann
    await next_deal(club)
    shown = await ann.tap(SHOW_ME, *offered(club.messages()))
    back = shown.buttons[-1]
    await ann.tap("Back to my hand", shown)
    (hand,) = (seen for seen in ann.sees() if seen.private)
    assert len(hand.cards) == 6

    public = [seen.id for seen in club.messages()]
    for button in (back, {"custom_id": "crib:close-answer:0:0:"}, {"custom_id": "crib:back-to-show:1:1:"}):
        await ann.tap_stale(button, club.last)
    assert [seen.id for seen in club.messages()] == public


async def test_a_show_in_the_dm_is_taken_apart_where_it_stands(club):
    ann = club.ann
    await next_deal(club)
    *_, show, hand = ann.dms
    before = show.text, show.labels, club.picture(show)
    await ann.tap(SHOW_ME, show)
    assert "Your hand is worth 7" in show
    assert club.picture(show) != before[2]
    await club.ben.take_turn()
    await club.restart()
    await ann.tap("Ben's crib", show)
    assert "Ben's crib is worth 12" in show
    await ann.tap("Back to the show", show)
    assert (show.text, show.labels, club.picture(show)) == before
    assert ann.dms[-1].id == hand.id
    assert "out of date" in await ask(ann, "back-to-show:1:2:", show)


async def test_the_last_show_of_a_game_has_it_too(club):
    await ben_wins(club)
    assert "Your hand is worth 7" in await club.ann.tap(SHOW_ME)
    assert "Ben's crib" in (await club.cat.tap(SHOW_ME, *offered(club.messages()))).labels


async def test_hands_that_the_game_ended_before_stay_hidden(club):
    await club.set_up(at(112, 60, PLAYED))
    await club.ann.tap("5♥")
    assert (await club.ben.tap(SHOW_ME)).labels == ["Ann's hand", "Close"]
    assert "out of date" in await ask(club.ben, "show-me-hand:1:1:2", club.last)


async def test_under_muggins_a_count_is_not_told_until_it_is_settled(club):
    ann, ben = club.ann, club.ben
    await club.set_up(MUGGINS)
    for settled, (person, label) in zip(
        (0, 0, 1, 1, 2, 2),
        [(ann, "4"), (ben, "Agree"), (ben, "0"), (ann, "Agree"), (ben, "8"), (ann, "Agree")],
        strict=True,
    ):
        assert not offered([*club.messages(), *ann.dms, *ben.dms])
        told = [await ask(ben, f"show-me-hand:1:1:{hand}", ben.panel) for hand in range(settled, 3)]
        assert all("out of date" in answer for answer in told)
        answer = await ask(ben, "show-me:1:1:", club.last)
        assert len(answer.labels[:-1]) == settled
        if not settled:
            assert "your cards in a game" in await ask(ben, "show-me-cards:0:0:7D6HKS5H2H off on", club.last)
        await person.tap(label)
    assert "Your hand is worth 7" in await ann.tap(SHOW_ME)


async def test_a_private_game_is_shown_to_its_player_alone(club):
    ann = club.ann
    await club.set_up(PLAYED, ann, Level.CLUB, origin=DailyGame(club.env.now().date()))
    await ann.tap("5♥")
    assert not offered(club.messages())
    assert "Your hand is worth 7" in await ann.tap(SHOW_ME)
    door = await club.ben.command("help")
    for custom_id in ("show-me:1:1:", "show-me-hand:1:1:0"):
        assert "not playing" in await ask(club.ben, custom_id, door)


async def test_an_onlooker_must_be_where_the_table_is(club):
    await club.set_up(PLAYED)
    await club.ann.tap("5♥")
    door = await club.cat.command("help", club.guild.create_text_channel("lounge"))
    assert "not playing" in await ask(club.cat, "show-me:1:1:", door)


async def test_hands_of_three_in_words_only(club):
    ann = club.ann
    await choose_words_only(ann)
    await club.set_up(FIVE_CARD)
    await club.ben.tap("Q♦")
    check_spoken(shown := await ann.tap(SHOW_ME))
    assert "Your hand is worth 9." in shown
    assert (
        "**A flush of three hearts for 3:** The four of hearts, the five of hearts and the six of hearts."
        in shown
    )
    await ann.tap("Ben's crib", shown)
    check_spoken(crib := ann.dms[-1])
    assert "In a crib, a flush needs the starter to match too." in crib


@pytest.mark.parametrize("style", ["compact", "thread"])
async def test_every_style_of_table_offers_it_for_every_hand(club, style):
    ann = club.ann
    await club.configure(style=style)
    lobby = await ann.command("table", players=4)
    await ann.tap(next(label for label in lobby.labels if "computer" in label), lobby)
    await club.play(ann, until=lambda: "Deal 2" in ann.panel)
    (show,) = offered(club.messages(*club.threads))
    shown = await club.cat.tap(SHOW_ME, show)
    totals = []
    for label in shown.labels[:-1]:
        if label in shown.enabled:
            await club.cat.tap(label, shown)
        totals += re.findall(r"is worth (\d+)", shown.text)
    assert len(totals) == 5
    assert totals == re.findall(r"(?:hand|crib): (\d+)", show.text)
