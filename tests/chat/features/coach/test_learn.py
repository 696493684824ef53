"""The guided deal."""

import pytest

from tests.listener import check_spoken, choose_words_only

pytestmark = pytest.mark.usefixtures("expert")


async def test_one_deal_teaches_each_rule_and_ends_in_a_game(club):
    ann = club.ann
    page = await ann.tap("Learn", await ann.command("help"))
    assert "Throw to your crib" not in page.enabled
    table = page.raw.attachments[0]["id"]
    await ann.tap("2♣", page)
    assert [each["id"] for each in page.raw.attachments] == [table], "a pick uploads nothing"
    await ann.throw("8♦", on=page)
    assert "worth **7** already, for two fifteens and a run of three" in page
    for label, said in (
        ("Start the play", "I lay K♥, and the count is 10"),
        ("4♥", "5♣ would have scored 2, for fifteen"),
        ("Back", "Can you find a card that makes fifteen?"),
        ("5♣", "You score **2** for making it exactly **15**"),
        ("6♦", "You score **3** for a **run**: the last three cards are 5, 6 and 7"),
        ("J♠", "You score **2** for a **pair**"),
        ("4♥", "You score **2** for making it exactly **31**"),
        ("Count the hands", "My hand is worth 6"),
        ("Count yours", "Your hand is worth 17"),
        ("Count the crib", "Your crib is worth 7"),
        ("One more way to score", "a **flush**"),
        ("See the score", "You **34** · 🟦 Coach **6**"),
    ):
        if label == "J♠":
            await club.restart()
        await ann.tap(label, page)
        assert said in page
        assert club.picture(page)
    assert (page.private, club.messages(), await club.store.games.open_for(ann.id)) == (True, [], [])
    assert "beginner level" in await ann.tap("Play a beginner", page)
    assert {"Hint", "More"} <= set(ann.panel.labels)


async def test_in_words_only_each_step_is_a_new_message(club):
    ann = club.ann
    await choose_words_only(ann)
    page = await ann.tap("Learn", await ann.command("help"))
    assert "You hold the two of clubs" in page
    await ann.throw("Five of clubs", "Jack of spades", on=page)
    heard = []
    while "Play a beginner" not in (page := ann.sees()[-1]).labels:
        check_spoken(page)
        heard.append(page.id)
        await ann.tap(next(label for label in page.labels if label != "Back"), page)
    check_spoken(page)
    assert len(set(heard)) == len(heard) == 10
    await ann.tap("Play a beginner", page)
    assert "Pick two cards" in ann.panel


async def test_it_leads_to_the_rules_and_back(club):
    ann = club.ann
    page = await ann.command("rules")
    await ann.tap("Learn by playing", page)
    await ann.tap_stale({"custom_id": "crib:learn:0:0:race 2C8D5C6DJS4H"}, page)
    await ann.tap("The rules", page)
    assert ("page 1 of 5" in page, page.raw.attachments) == (True, [])


async def test_moves_that_the_deal_does_not_allow_are_out_of_date(club):
    page = await club.ann.command("rules")
    for moves in ("play ", "play 2C", "play ACAD", "play 2C8D5CJS", "crib 2C8D", "starter 2C8D5C"):
        assert "out of date" in await club.ann.tap_stale({"custom_id": f"crib:learn:0:0:{moves}"}, page)
