"""Reviews of finished games."""

import json
import re
from dataclasses import replace

import pytest

from bot.model.limits import SHARE_SECONDS
from bot.model.pace import DAY
from bot.render.words import card_label
from engine.coach.drills import habit_drill, habit_seed
from engine.coach.habits import Habit
from engine.coach.marks import Grade
from engine.coach.review import EDITION
from engine.computer import Level
from tests.listener import check_spoken, choose_words_only
from tests.positions import MUGGINS, THREE, at

pytestmark = pytest.mark.usefixtures("expert")

BLUNDER = "dealer: B\nA: 2C 6S 7D 9H / 2D 3H\nB: 8C 9D AH QD / KC 3C\nstarter: KH\n"


async def test_a_review_is_private_and_a_mistake_can_be_tried_again(club, monkeypatch):
    ann = club.ann
    await club.set_up(BLUNDER)
    await club.ben.resign()
    result = club.last
    review = await ann.tap("Review", result)
    assert review.private
    assert "**1.** Deal 1, the throw" in review
    assert "chance to win" in review.raw.attachments[0]["description"]

    monkeypatch.delattr("bot.play.coach.review_game")  # it is worked out only once
    await club.restart()
    await ann.tap("Retry 1", review)
    assert "averages" not in review
    await ann.throw("3♥", "9♥", on=review)
    assert "✅" in review
    assert "Keeping 2-2-6-7 gives 6 points before the cut, from two fifteens and a pair" in review
    assert "averages" not in review
    assert "the hand averages 8.2 against 6.0" in await ann.tap("The figures", review)
    await ann.tap("Back", review)
    file = await ann.tap("Game file", review)
    assert "ended: resigned B" in club.picture(file).decode()
    assert "You resigned in deal 1" in await club.ben.command("review")


async def test_a_game_that_has_no_review_says_why(club):
    assert "no finished game" in await club.ann.command("review")
    await club.set_up(THREE, club.ann, club.ben, club.cat)
    assert "still being played" in await club.ann.command("review", game=1)
    await club.ann.resign()
    assert "Review" not in club.last.labels
    replay = await club.ann.command("review")
    assert "only games that had a winner" in replay
    assert "Game 1, deal 1 of 1" in replay


# Ann throws 5-5 to Ben's crib, and then misses a pair royal. In deal 2 she resigns, holding unseen cards.
TWO_DEALS = """dealer: B
A: 2C 7D 7H JS / 5C 5D
B: 7C 9D AH QD / KC 3C
starter: 7S
play: 7D 7C 2C 9D AH 7H QD JS

A: 4S 6S 8S 9S / 4H 6H
B: 2D 3D TD JD / 8H 9H
starter: QC
"""


async def two_deals(club):
    await club.set_up(TWO_DEALS)
    await club.ann.resign()
    return club.last


async def test_a_wrong_retry_is_explained_and_may_be_tried_again(club):
    await club.set_up("dealer: B\nA: 5H 5S 7C 8D / 6C KD\nB: 8C 9D AH QD / KC 3C\nstarter: KH")
    await club.ben.resign()
    review = await club.ann.command("review")
    await club.ann.tap("Retry 1", review)
    await club.ann.throw("5♥", "5♠", on=review)
    assert "❌ Throwing 5♥ 5♠ is **a blunder**" in review
    assert "5♥ 5♠ gives their crib a pair of 5s" in review
    assert "K♦" not in review, "neither the game's choice nor the answer"
    await club.ann.throw("8♦", "K♦", on=review)
    assert "✅" in review
    assert "In the game you chose to throw 6♣ K♦" in review


async def test_a_player_steps_through_each_deal_and_each_choice_that_mattered(club):
    ann = club.ann
    screen = await ann.tap("Review", await two_deals(club))
    await ann.tap("Each deal", screen)
    assert "Previous deal" not in screen.enabled
    assert "Ben's crib: " in screen
    assert "Throwing 5♣ 5♦ was **a blunder**" in screen
    await ann.tap("Next deal", screen)
    assert "Ben wins" in screen
    assert "Next deal" not in screen.enabled
    await ann.tap("Previous deal", screen)
    await ann.tap("My choices", screen)
    said = [screen.text]
    while "Next" in screen.enabled:
        await ann.tap("Next", screen)
        said.append(screen.text)
    assert all(f"choice {at} of {len(said)}" in text for at, text in enumerate(said, 1))
    assert any("7♥ makes a pair royal for six" in text for text in said)
    assert not any("as good as anything" in text for text in said)
    assert "You held 4♥ 4♠ 6♥ 6♠ 8♠ 9♠" in said[-1]
    assert "10♦" not in said[-1]
    await ann.tap("Back", screen)
    assert f"{len(said)} choices that mattered" in screen


async def test_a_retry_that_is_right_leads_to_the_next(club):
    ann = club.ann
    screen = await ann.tap("Review", await two_deals(club))
    later = [label for label in screen.labels if label.startswith("Retry")][1:]
    await ann.tap("Show the answer", await ann.tap("Retry 1", screen))
    assert screen.labels == [*later, "The figures", "Back"]
    best = re.search(r"Best: \*\*Throw (.+?)\*\*", screen.text)[1].split()
    await ann.tap("Retry 1", await ann.tap("Back", screen))
    await ann.throw(*best, on=screen)
    assert later
    assert screen.labels == [*later, "The figures", "Back"]


# Ann leads her 5.
LEADS_A_FIVE = "dealer: B\nA: 4C 5D 9H KS / 2C 8D\nB: 8C 9D AH QD / KC 3C\nstarter: 7S\nplay: 5D"


async def retry_the_lead(club):
    await club.set_up(LEADS_A_FIVE)
    await club.ben.resign()
    review = await club.ann.command("review")
    place = re.search(r"\*\*(\d)\.\*\* Deal 1, a card", review.text)[1]
    return await club.ann.tap(f"Retry {place}", review)


async def test_a_near_miss_is_told_so_and_shown_why_the_games_card_was_wrong(club):
    screen = await retry_the_lead(club)
    decision = (await club.store.coaching.review(1)).of(0)[1]
    close = next(o for o in decision.options if replace(decision.mark, chosen=o).grade is Grade.CLOSE)
    await club.ann.tap(card_label(*close.cards), screen)
    assert "Close enough!" in screen
    behind, in_the_game = screen.text.split("In the game you chose to play 5♦.")
    assert re.search(rf"{card_label(*close.cards)} is just behind it.*\. .+ times? in", behind)
    assert "If you lead 5♦," in in_the_game
    assert "they make fifteen with a ten-card" in screen
    assert screen.raw.attachments[0]["description"].startswith("For example, you lead the 5;")
    assert "against 5♦: the play nets" in await club.ann.tap("The figures", screen)


async def test_the_answer_is_whole_in_words_only(club):
    await choose_words_only(club.ann)
    await retry_the_lead(club)
    await club.ann.tap("Show the answer", club.ann.sees()[-1])
    check_spoken(answer := club.ann.sees()[-1])
    assert "If you lead the five of diamonds," in answer
    assert "making fifteen for two" in answer
    assert "Against the same cards, you lead the" in answer


async def test_a_habit_is_named_once_it_is_repeated_and_drilled(club):
    ann = club.ann
    assert "no habit of yours yet" in await ann.command("practice", drill="habit")
    for times in (1, 2):
        await club.set_up(LEADS_A_FIVE.replace("4C 5D 9H KS / 2C 8D", "2C 3D 4H 5D / 9S KH"))
        await club.ben.resign()
        review = await ann.command("review")
        assert ("costliest habit" in review) == (times == 2)
    assert "**You lead into fifteens**, twice" in review
    assert "costliest habit" not in await club.cat.command("review", game=2)
    await club.store.database.run("UPDATE drills SET question = 7")
    await ann.tap("Drill my habit", review)
    puzzle = habit_drill(habit_seed(7, Habit.LEADS_INTO_FIFTEENS))
    assert "Count 0" in review
    await ann.tap(card_label(*puzzle.options[0].cards), review)
    assert "**Habit practice** · streak **1**" in review
    assert "fifteen" in review
    assert card_label(*puzzle.tempting.cards) in await ann.tap("The figures", review)


async def test_a_daily_that_is_still_sealed_gives_way_to_the_game_before_it(club):
    ann = club.ann
    await two_deals(club)
    await club.ben.command("daily")
    await club.ben.take_turn()
    await club.ben.resign()
    await club.cat.command("daily")
    await club.cat.take_turn()
    await club.cat.resign()
    await club.env.advance_time(1)
    review = await club.ben.command("review")
    assert "review and record open" in review
    assert "Review of game 1" in review
    nothing = await club.cat.command("review")
    assert "review and record open" in nothing
    assert "Counting practice" in await club.cat.tap("Practice", nothing)
    assert "review and record open" not in await ann.command("review")


async def test_a_watcher_replays_only_what_the_table_saw_and_only_where_it_was_played(club):
    cat = club.cat
    replay = await cat.tap("Review", await two_deals(club))
    assert replay.private
    assert "Ann's hand: " in replay
    assert replay.labels == ["Previous deal", "Next deal", "Show me"]
    await cat.tap("Next deal", replay)
    assert "Q♣" in replay
    assert not any(card in replay for card in ("4♠", "4♥", "2♦", "8♥", "chose"))
    for verb in ("decision:1:0:", "decision-retry:1:0:", "review-share:1:0:", "review:1:0:back", "file:1:0:"):
        assert "not playing" in await cat.tap_stale({"custom_id": f"crib:{verb}"}, replay)
    elsewhere = club.guild.create_text_channel("lounge")
    assert "only in its own channel" in await cat.command("review", elsewhere, game=1)
    assert "Review of game 1" in await club.ann.command("review", elsewhere, game=1)
    await club.set_up(BLUNDER)
    assert "still being played" in await cat.command("review", game=2)


async def test_a_private_game_is_never_replayed_to_others_nor_to_its_player_before_it_opens(club):
    ann = club.ann
    await ann.command("daily")
    await ann.take_turn()
    await ann.resign()
    await club.env.advance_time(1)
    for verb in ("replay:1:0:", "replay:1:0:-turn", "decision:1:0:", "review-share:1:0:"):
        assert "review and record open" in await ann.tap_stale({"custom_id": f"crib:{verb}"}, ann.panel)
    await club.env.advance_time(2 * DAY)
    assert "not playing" in await club.cat.command("review", game=1)
    shared = await ann.tap("Share", await ann.command("review"))
    assert (shared.private, shared.labels) == (False, [])
    assert not set(shared.text) & set("♣♦♥♠")


async def test_a_dailys_place_stays_when_its_review_is_worked_out_again(club):
    await club.ann.command("daily")
    await club.ann.take_turn()
    await club.ann.resign()
    await club.env.advance_time(2 * DAY)
    await club.store.database.run("UPDATE attempts SET accuracy = 12.5")
    await club.store.database.run("UPDATE reviews SET review = json_remove(review, '$.edition')")
    assert "Review of game 1" in await club.ann.command("review")
    assert (await club.store.coaching.review(1)).edition == EDITION
    assert [tuple(row) for row in await club.store.database.run("SELECT accuracy FROM attempts")] == [(12.5,)]


async def test_a_duel_is_never_replayed_to_the_other_side_or_to_anyone_else(club):
    await club.ben.tap("Accept", await club.ann.command("duel", friend=club.ben))
    await club.ann.tap("My hand", club.last)
    await club.ann.take_turn()
    await club.ann.resign()
    (game,) = await club.store.games.latest_finished(club.ann.id)
    assert "when the duel is over" in await club.ann.command("review", game=game)
    for person in (club.ben, club.cat):
        assert "not playing" in await person.command("review", game=game)


async def test_a_review_is_shared_without_hidden_cards_and_not_too_often(club):
    ann = club.ann
    review = await ann.tap("Review", await two_deals(club))
    assert "Deal 2, the throw" in review
    shared = await ann.tap("Share", review)
    assert not shared.private
    assert "**Ann's review of game 1**: lost" in shared
    assert "Deal 2, the throw" in shared
    assert "7♥ makes a pair royal" in shared
    assert not any(word in shared for word in ("4♥", "6♥", "8♠", "Ben"))
    replay = await club.cat.tap("Replay", shared)
    assert (replay.private, "deal 1 of 2" in replay, "review of game 1" in shared) == (True, True, True)
    assert "shared a review lately" in await ann.tap("Share", review)
    await club.env.advance_time(SHARE_SECONDS)
    lounge = club.guild.create_text_channel("lounge")
    assert (await ann.tap("Share", await ann.command("review", lounge))).labels == []
    assert "Share" not in (await ann.command("review", ann.user.dm_channel)).labels


async def test_short_games_and_muggins_games_are_reviewed(club):
    await club.set_up(f"rules: short\n{BLUNDER}")
    await club.ben.resign()
    review = await club.ann.tap("Review", club.last)
    await club.ann.tap("Retry 1", review)
    assert "The game is to 61" in review

    # Ann claims 4 of her 7, Ben takes the rest, and then counts out with his crib.
    await club.set_up(at(90, 100, MUGGINS) + "claims: 4>7 0")
    await club.ben.tap("12")
    review = await club.ann.tap("Review", club.last)
    assert "Miscounts cost you **6 points**, and them nothing" in review
    await club.ann.tap("Each deal", review)
    assert "You claim 4" in review


async def test_a_review_by_an_older_formula_is_worked_out_again(club):
    result = await two_deals(club)
    await club.store.database.run("""INSERT INTO reviews VALUES (1, '{"decisions": [], "winner": 1}')""")
    assert "a blunder" in await club.ann.tap("Review", result)


async def test_my_card_charts_my_accuracy_when_i_ask_for_it_myself(club):
    ann, marks = club.ann, []
    for _ in range(2):
        game = await club.set_up(TWO_DEALS + "play: 2D 4S 3D", ann, Level.CLUB)
        await ann.take_turn()
        await ann.resign()
        assert f"in {game} review" not in await ann.command("stats")
        await ann.command("review")
        marks.append((await club.store.coaching.review(game)).accuracy(0))
        assert f"Accuracy: **{marks[-1]:.0f}**" in await ann.command("stats")
    card = await ann.command("stats")
    assert "in 2 reviews" in card
    assert f"Accuracy: {marks[1]:.0f}, from {marks[0]:.0f}" in card.raw.attachments[0]["description"]
    assert "Accuracy" not in await club.ben.command("stats", player=ann)
    assert "Accuracy" not in await ann.command("stats", game="short")


async def test_my_accuracy_and_my_mistakes_are_exported_and_deleted(club):
    review = await club.ann.tap("Review", await two_deals(club))
    stored = "SELECT user_id FROM reviewed UNION ALL SELECT user_id FROM mistakes"
    assert len(await club.store.database.run(stored)) > 2
    page = await club.ann.command("privacy")
    exported = json.loads(club.picture(await club.ann.tap("Export my data", page)))
    assert [each["game_id"] for each in exported["reviewed"]] == [1]
    assert [each["number"] for each in exported["mistakes"]] == [0, 2, 4]
    await club.ann.tap("Delete my data", page)
    await club.ann.tap("Delete it all", page)
    await club.store.coaching.note_reviewed(club.ann.id, 1, 50, {0: Grade.MISTAKE})
    assert await club.store.database.run(stored) == []
    assert "not playing" in await club.ann.tap("Retry 1", review)


async def test_a_game_is_stepped_through_by_ear(club):
    result = await two_deals(club)
    await choose_words_only(club.ann)
    await club.ann.tap("Review", result)
    for label in ("Each deal", "Next deal", "My choices", "Previous", "Whole deal", "Back", "Retry 1"):
        await club.ann.tap(label, club.ann.sees()[-1])
        check_spoken(club.ann.sees()[-1])
