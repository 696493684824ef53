"""A pair's tally from paper, and their games on a real board."""

import json
import re

import pytest

from bot.model.history import UNCONFIRMED_A_DAY, UNCONFIRMED_TO_A_STRANGER
from bot.model.pace import DAY
from bot.store.mending import rebuild_books
from tests.chat.features.game.test_codes import invite, join
from tests.chats import Chat
from tests.listener import check_spoken, choose_words_only
from tests.play.account.test_deletion import delete
from tests.play.account.test_export import exported
from tests.positions import ben_wins
from tests.results import stored_win

BOARD, TALLY = "Add a real-board game", "Carry over a tally"
PAPER = {"wins": "412", "losses": "398", "skunks_given": "30", "skunks_taken": "41"}


async def card_of(person, rival):
    return await person.command("stats", versus=rival)


async def enter_tally(person, rival, **typed):
    card = await card_of(person, rival)
    return await person.fill_in(TALLY if TALLY in card.labels else "Change the tally", card, **PAPER | typed)


async def enter_game(person, rival, mine, theirs):
    return await person.fill_in(BOARD, await card_of(person, rival), mine=str(mine), theirs=str(theirs))


@pytest.mark.parametrize("host", ["ann", "ben"])
async def test_a_tally_counts_once_it_is_confirmed_whichever_has_the_lower_id(club, host):
    one, other = (club.ann, club.ben) if host == "ann" else (club.ben, club.ann)
    name, rival = one.user.name, other.user.name
    offer = await enter_tally(one, other)
    assert f"<@{other.id}>, **{name}** asks you to confirm a tally from paper" in offer
    assert f"{name}: **412 wins**, with 30 skunks\n{rival}: **398 wins**, with 41 skunks" in offer
    assert "yet to finish" in await card_of(one, other)
    for meddler in (one, club.cat):
        assert f"Only <@{other.id}> can confirm" in await meddler.tap("Confirm", offer)
    assert "can confirm" in await one.tap_stale({"custom_id": "crib:fill:1:0:"}, offer)
    await club.restart()
    confirm = offer.buttons[0]
    await other.tap("Confirm", offer)
    assert f"Lifetime: {name} leads 412–398, skunks 30–41." in offer
    assert offer.labels == []
    assert "no longer open" in await other.tap_stale(confirm, offer)
    card = await card_of(other, one)
    assert card.text.startswith(f"## {name} leads 412–398, skunks 30–41")
    assert "810 from a paper tally" in card
    assert "won the last" not in card


async def test_both_are_in_the_lifetime_score_and_the_history_and_in_no_other_book(club):
    ann, ben = club.ann, club.ben
    await stored_win(club, ben, ann)
    books = [f"SELECT * FROM {book}" for book in ("ratings", "boards", "results")]
    before = [await club.store.database.run(sql) for sql in books]
    await ben.tap("Confirm", await enter_tally(ann, ben))
    offer = await enter_game(ben, ann, "９０", " 121 ")
    assert "**Ann won**, 121 to Ben's 90: a skunk" in offer
    await ann.tap("Confirm", offer)
    assert [await club.store.database.run(sql) for sql in books] == before
    assert "Ann won the last one" in await card_of(ann, ben)
    await ben_wins(club)
    assert "Lifetime: Ann leads 413–400, skunks 31–41." in club.last

    await rebuild_books(club.store.database)
    await club.restart()
    card = await card_of(ben, ann)
    assert "## Ann leads 413–400" in card
    assert "That includes 810 from a paper tally and 1 on a real board" in card
    assert re.sub(r"<t:\d+:d> · ", "", (await ben.tap("History", card)).text).splitlines()[2:] == [
        "Ann leads 413–400",
        "**Real board: lost** 90–121, a skunk",
        "Ann leads 413–399",
        "**Game 1: won** 121–100",
        "Ann leads 412–399",
        "**Carried over from paper**",
        "You: **398 wins**, with 41 skunks",
        "Ann: **412 wins**, with 30 skunks",
    ]


@pytest.mark.parametrize(
    ("label", "typed", "why"),
    [
        (BOARD, {"mine": "122", "theirs": "90"}, "Nobody can finish on 122"),
        (BOARD, {"mine": "121", "theirs": "121"}, "Both cannot be on 121"),
        (TALLY, PAPER | {"skunks_taken": "399"}, "Nobody can have 399 skunks from 398 wins"),
        (TALLY, PAPER | {"wins": "**lots**"}, r"“\*\*lots\*\*” is not a number"),
        (TALLY, PAPER | {"losses": "-3"}, "is not a number"),
        (TALLY, PAPER | {"wins": "100000"}, "up to 99,999"),
        (TALLY, dict.fromkeys(PAPER, "0"), "at least one win"),
    ],
)
async def test_bad_figures_are_explained_and_kept(club, label, typed, why):
    refused = await club.ann.fill_in(label, await card_of(club.ann, club.ben), **typed)
    assert why in refused
    assert refused.private
    assert await club.ann.open_form("Try again", refused) == typed


async def test_a_tally_that_is_put_right_is_posted_where_it_was_begun(club):
    refused = await enter_tally(club.ann, club.ben, wins="4o2", skunks_given="", skunks_taken="none")
    offer = await club.ann.fill_in("Try again", refused, wins="1,204")
    assert "Ann: **1,204 wins**\nBen: **398 wins**\n" in offer
    assert not offer.private


async def test_a_second_tally_replaces_the_first(club):
    ann, ben = club.ann, club.ben
    await ben.tap("Confirm", await enter_tally(ann, ben))
    assert "that you have already" in await enter_tally(ann, ben)
    mistyped = await enter_tally(ann, ben, wins="4200")
    offer = await enter_tally(ben, ann, wins="400", losses="420")
    assert ("given way to a newer one" in mistyped, mistyped.labels) == (True, [])
    assert "It replaces your tally of Ben 398, Ann 412." in offer
    await ann.tap("Confirm", offer)
    assert "Lifetime: Ann leads 420–400, skunks 41–30." in offer


async def test_a_game_that_both_enter_counts_once(club):
    ann, ben = club.ann, club.ben
    offer = await enter_game(ann, ben, 121, 100)
    assert "You have asked **Ben**" in await enter_game(ann, ben, 121, 100)
    assert "Lifetime: Ann leads 1–0." in await enter_game(ben, ann, 100, 121)
    assert "have confirmed a game on a real board" in offer
    assert await club.store.offers.every() == []


async def test_one_that_waits_is_in_the_list_and_can_be_declined_or_expire(club):
    ann, ben = club.ann, club.ben
    first, second = await enter_game(ann, ben, 121, 100), await enter_tally(ann, ben)
    listed = await ben.command("games")
    assert "from Ann · real-board score · **yours to answer**" in listed
    await ben.tap("Decline", await ben.tap("Open offer 1", listed))
    assert "Ben declined Ann's real-board score." in first
    assert "**Ben** has declined your real-board score." in ann.dms[-1]
    await club.env.advance_time(7 * DAY + 1)
    assert "Ann's paper tally has expired." in second
    assert "yet to finish" in await card_of(ann, ben)


@pytest.mark.parametrize("takes_dms", [True, False])
async def test_either_may_withdraw_a_tally_and_the_other_is_told(club, takes_dms):
    ann, ben = club.ann, club.ben
    await ben.tap("Confirm", await enter_tally(ann, ben))
    await stored_win(club, ben, ann)
    if not takes_dms:
        ann.close_dms()
    card = await card_of(ann, ben)
    assert "Only those two" in await club.cat.tap("Withdraw the tally", card)
    assert "stays" in await ben.tap("Keep it", await ben.tap("Withdraw the tally", card))
    asked = await ben.tap("Withdraw the tally", card)
    await ben.tap("Withdraw it", asked)
    assert "I have told Ann.\nLifetime: Ben leads 1–0." in asked
    told = ann.dms[-1] if takes_dms else club.last
    assert "**Ben** has withdrawn your tally from paper, which was:\nBen: **398 wins**" in told
    assert "no tally from paper now" in await ann.tap("Withdraw the tally", card)
    card = await card_of(ann, ben)
    assert "Ben withdrew a paper tally: Ann 412, Ben 398." in card
    assert "paper" not in await ann.tap("History", card)
    await ben.tap("Confirm", await enter_tally(ann, ben))
    assert "withdrew" not in await card_of(ann, ben)


async def test_a_tally_that_has_changed_since_the_question_is_asked_about_again(club):
    ann, ben = club.ann, club.ben
    await ben.tap("Confirm", await enter_tally(ann, ben))
    asked = await ben.tap("Withdraw the tally", await card_of(ben, ann))
    await ben.tap("Confirm", await enter_tally(ann, ben, wins="500"))
    assert "Ann: **500 wins**" in await ben.tap("Withdraw it", asked)
    assert "leads 500–398" in await card_of(ann, ben)


@pytest.mark.parametrize(("met", "most"), [(False, UNCONFIRMED_TO_A_STRANGER), (True, UNCONFIRMED_A_DAY)])
async def test_nobody_can_be_pestered(club, met, most):
    ann, ben = club.ann, club.ben
    if met:
        await stored_win(club, ben, ann)
    for number in range(most):
        await ann.tap("Withdraw", await enter_game(ann, ben, 121, number))
    assert "They have not confirmed the last ones" in await enter_tally(ann, ben)
    assert ben.dms == []
    await club.env.advance_time(DAY)
    for number in range(most + 1):
        await ben.tap("Confirm", await enter_game(ann, ben, 121, number))


async def test_a_stranger_is_asked_only_where_the_asker_could_write_to_them(club):
    ann, ben = club.ann, club.ben
    card = await card_of(ann, ben)
    assert "Only those two" in await club.cat.tap(BOARD, card)
    await club.configure(add_channel=club.guild.create_text_channel("games"))
    assert "I won't DM them" in await ann.fill_in(BOARD, card, mine="121", theirs="0")
    await club.restart()
    assert "out of date" in await ann.tap(BOARD, card)
    assert ben.dms == []


async def test_in_their_own_chat_one_who_has_not_added_the_app_does_it_all(club):
    dee, eli = Chat(club, "Dee", "Eli").people
    await dee.chat.challenge()
    await dee.resign()
    card = await card_of(dee, eli)
    offer = await eli.fill_in(TALLY, card, **PAPER)
    assert not offer.private
    await club.env.advance_time(DAY / 2)
    await dee.tap("Confirm", offer)
    assert "Lifetime: Eli leads 413–398" in offer
    await dee.tap("Withdraw it", await dee.tap("Withdraw the tally", await card_of(dee, eli)))
    assert f"<@{eli.id}>, **Dee** has withdrawn" in dee.chat.public[-1]


async def test_a_pair_by_invite_code_does_it_by_dm_and_in_words_only(club):
    dee, eli = Chat(club, "Dee", "Eli").people
    eli.install()
    await eli.tap("Words only on", await eli.command("settings", eli.user.dm_channel))
    await join(eli, (await invite(dee))[1])
    await dee.resign()
    await club.restart()
    rivals = await dee.tap("My rivals", await dee.command("stats", dee.user.dm_channel))
    card = await dee.tap("Eli", rivals)
    mine = await dee.fill_in(BOARD, card, mine="121", theirs="60")
    assert "You have asked **Eli**" in mine
    check_spoken(theirs := eli.dms[-1])
    assert "**Dee won**, 121 to Eli's 60: a double skunk" in theirs
    await eli.tap("Confirm", theirs)
    assert "Level at 1 to 1. Dee leads 1 to 0 on skunks" in theirs
    assert "Level at 1–1" in mine

    eli.close_dms()
    assert "I can't DM them" in await dee.fill_in(TALLY, card, **PAPER)
    assert await club.store.offers.every() == []


async def test_the_history_is_read_aloud_and_only_its_last_page_has_the_tally(club):
    ann, ben = club.ann, club.ben
    await choose_words_only(ann)
    await ben.tap("Confirm", await enter_tally(ann, ben))
    for score in range(100, 109):
        await ben.tap("Confirm", await enter_game(ann, ben, 121, score))
        await club.env.advance_time(30)
    first = await ann.tap("History", await card_of(ann, ben))
    assert "**Real board: won** 121 to 108" in first
    assert "paper" not in first
    last = await ann.tap("Next", first)
    assert re.search(r"121 to 100\n.*You lead 413 to 398\n\*\*Carried over from paper", last.text)


@pytest.mark.parametrize("who", ["ann", "ben"])
async def test_it_is_exported_from_ones_own_side_and_deleted_with_either(club, who):
    ann, ben = club.ann, club.ben
    await ben.tap("Confirm", await enter_tally(ann, ben))
    await ben.tap("Confirm", await enter_game(ann, ben, 121, 100))
    await enter_game(ann, ben, 121, 99)
    text = (await exported(ben)).decode()
    data = json.loads(text)
    figures = {"wins": 398, "losses": 412, "skunks_given": 41, "skunks_taken": 30}
    assert data["paper_tallies"] == [{"rival": 1, **figures, "withdrawn": False}]
    assert [(each["mine"], each["theirs"]) for each in data["board_games"] + data["invitations"]] == [
        (100, 121),
        (99, 121),
    ]
    assert str(ann.id) not in text
    card, gone = await card_of(ann, ben), getattr(club, who)
    await delete(gone)
    assert "out of date" in await (ben if gone is ann else ann).tap(BOARD, card)
    await club.store.database.empty_log()
    assert gone.id.to_bytes(8) not in club.path.read_bytes()


@pytest.mark.logs_errors
async def test_a_damaged_total_is_derived_again_from_the_real_board_score(club):
    await club.ben.tap("Confirm", await enter_game(club.ann, club.ben, 121, 80))
    await club.store.database.run("UPDATE meetings SET wins = 'one'")
    assert "## Ann leads 1–0, skunks 1–0" in await card_of(club.ann, club.ben)


async def test_a_score_that_is_entered_again_says_so_and_its_host_hears_that_it_was_confirmed(club):
    ann, ben = club.ann, club.ben
    first = await enter_game(ann, ben, 121, 95)
    assert "within the last day" not in first
    await ben.tap("Confirm", first)
    assert "have confirmed a game on a real board" in ann.dms[-1]
    assert "recorded within the last day" in await enter_game(ben, ann, 95, 121)


async def take_back(person, rival, game):
    return await person.tap(game, await person.tap("History", await card_of(person, rival)))


async def test_a_mistyped_game_is_taken_back_once_both_agree(club):
    ann, ben = club.ann, club.ben
    await stored_win(club, ben, ann)
    await ben.tap("Confirm", await enter_game(ann, ben, 121, 19))
    await stored_win(club, ben, ann)
    history = await ben.tap("History", await card_of(ben, ann))
    offer = await ben.tap("Lost 19–121", history)
    assert "**Ben** asks you to take back a game on a real board.\n**Ann won**, 121 to Ben's 19" in offer
    assert "can confirm" in await ben.tap("Confirm", offer)
    await ann.tap("Decline", offer)
    assert "## Ben leads 2–1" in await card_of(ann, ben)

    offer = await take_back(ben, ann, "Lost 19–121")
    await club.restart()
    await ann.tap("Confirm", offer)
    assert "have taken back a game on a real board" in offer
    assert "Lifetime: Ben leads 2–0." in offer
    assert "Ben has won the last **2**" in await card_of(ann, ben)
    assert "not in your lifetime score now" in await ben.tap("Lost 19–121", history)
    assert "Real board" not in await ann.tap("History", await card_of(ann, ben))


async def test_two_who_ask_to_take_back_one_game_have_agreed_and_adding_it_again_is_no_answer(club):
    ann, ben = club.ann, club.ben
    await ben.tap("Confirm", await enter_game(ann, ben, 121, 19))
    await take_back(ann, ben, "Won 121–19")
    assert "asks you to confirm" in await enter_game(ben, ann, 19, 121)
    assert "have taken back" in await take_back(ben, ann, "Lost 19–121")
    assert "yet to finish" in await card_of(ann, ben)
