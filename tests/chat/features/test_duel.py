"""Duels, played by tapping."""

import json
import re

import pytest

from bot.errors import StoreError
from bot.model.duel import OPEN_DUELS
from bot.model.pace import HOUR
from tests.chat.publish.test_alerts import notifications
from tests.chats import Chat
from tests.club import CARD_LABEL
from tests.play.account.test_deletion import delete, traces
from tests.play.account.test_export import exported
from tests.results import stored_win
from tests.uploads import refuse_uploads

pytestmark = pytest.mark.usefixtures("expert")


async def begin(club, host=None, guest=None):
    """Gives the duel's message."""
    host, guest = host or club.ann, guest or club.ben
    message = await host.command("duel", friend=guest)
    await guest.tap("Accept", message)
    return message


async def resign(person, *, in_deal=1):
    await person.club.play(person, until=lambda: f"**Deal {in_deal} " in person.panel)
    await person.resign()
    await person.club.env.advance_time(1)


async def game(club, game_id):
    return (await club.store.games.load(game_id)).game


def alt(seen):
    return "".join(each["description"] for each in seen.raw.attachments)


def results_sent(person):
    return [seen for seen in person.dms if "\n-# Duel " in seen and "Another duel" in seen.labels]


async def test_two_whole_games_are_compared_deal_by_deal(club):
    ann, ben = club.ann, club.ben
    message = await begin(club)
    assert len(ann.panel.cards) == 6
    assert ann.panel.cards == ben.panel.cards
    assert (len(ann.dms), len(ben.dms)) == (2, 1)
    (begun,) = [seen for seen in ann.dms if not seen.cards]
    assert re.fullmatch(r"Your duel is on. Time is up <t:\d+:R>.\n-# Duel 1 · Ann v Ben", begun.text)
    assert begun.text.splitlines()[0] not in notifications(ann)
    assert "Hint" not in ann.panel.labels
    dealt = ann.panel.cards
    await club.play(ann)
    await club.env.advance_time(1)
    await club.restart()
    await ben.throw(*dealt[-2:])
    await club.play(ben)
    await club.env.advance_time(1)

    games = [await game(club, game_id) for game_id in (1, 2)]
    assert games[0].events[:2] == games[1].events[:2]
    margins = {
        name: each.result.scores[0] - each.result.scores[1]
        for name, each in zip(("Ann", "Ben"), games, strict=True)
    }
    winner = max(margins, key=margins.get)
    assert f"{winner} wins the duel by {abs(margins['Ann'] - margins['Ben'])}" in message
    assert f"{winner} leads **1–0** in duels." in message
    for name, margin in margins.items():
        assert f"**{name}** {'beat' if margin > 0 else 'lost to'} the expert by {abs(margin)}." in message
        gains = re.search(rf"-# {name}: (.+)", message.text)[1].split(", ")
        assert sum(int(gain.replace("−", "-")) for gain in gains) == margin
    assert [[seen.text for seen in results_sent(each)] for each in (ann, ben)] == [[message.text]] * 2
    assert alt(message).startswith(f"{winner} wins the duel by")
    assert {club.picture(results_sent(each)[0]) for each in (ann, ben)} == {club.picture(message)}
    assert [seen.id for seen in club.messages()] == [message.id]

    page = await club.cat.tap("See the cards", message)
    assert page.private
    assert f"**Ann** threw {' '.join(dealt[:2])}" in page.text.replace("`", "")
    assert f"**Ben** threw {' '.join(dealt[-2:])}" in page.text.replace("`", "")
    assert "Review my game" not in page.labels
    assert re.match(r"Deal 1, side by side. Ann kept .+ Ben kept", alt(page))
    assert "deal 2" in await club.cat.tap("Next", page)
    assert alt(page).startswith("Deal 2")
    assert "Review my game" in (await ann.tap("See the cards", message)).labels


async def test_nothing_opens_until_both_are_done_and_then_it_all_does(club):
    ann, mo = club.ann, club.moderator()
    message = await begin(club, ann, mo)
    await club.play(ann, until=lambda: "**Deal 2 " in ann.panel)
    asked = await mo.tap("End game 1", await mo.command("end"))
    assert not re.search(r"\*\*\d+\*\*", asked.text)
    await resign(ann, in_deal=2)
    await club.restart()
    secret, score = (over := await game(club, 1)).secret.hex(), over.result.scores[0]
    assert f"margin for the duel is **−{121 - score}**" in ann.panel
    assert "**Ann** is done" in message

    async def opened():
        shuffle = await mo.tap_stale({"custom_id": "crib:shuffle:1:0:"}, message)
        data = json.loads(await exported(ann))
        return [
            secret in shuffle,
            "Review" in next(seen for seen in reversed(ann.dms) if "**Deal 2 " in seen).labels,
            "Review of game 1" in await ann.command("review"),
            bool((await ann.tap_stale({"custom_id": "crib:file:1:0:"}, ann.panel)).raw.attachments),
            "Losses: **1**" in await mo.command("stats", player=ann, game="duel"),
            bool(message.raw.attachments),
            "threw" in await mo.tap_stale({"custom_id": "crib:duel:1:0:deals"}, message),
            secret in json.dumps(data),
            data["duellists"][0]["margin"] is not None,
            bool(await club.store.database.run("SELECT * FROM all_hands")),
        ]

    assert not any(await opened())
    assert not any(CARD_LABEL.search(seen.text) or str(121 - score) in seen for seen in club.messages())
    await resign(mo)
    assert all(await opened())
    assert "You win the duel" in ann.panel
    assert "You lose the duel" in mo.panel
    assert "Check the shuffle" in (await ann.tap("More")).labels
    assert len([seen for seen in ann.dms if "You win the duel" in seen]) == 1


async def test_a_panel_names_the_rival_and_its_end_is_not_taken_for_the_duels(club):
    ann, ben = club.ann, club.person("*Ben*")
    await begin(club, ann, ben)
    assert ("duel 1 with \\*Ben\\*" in ann.panel, "duel 1 with Ann" in ben.panel) == (True, True)
    await club.restart()
    await resign(ann)
    assert "duel 1 with \\*Ben\\*" in ann.panel
    assert "**You lost to the expert by 121.**" in ann.panel
    assert "Computer wins" not in ann.panel.text + alt(ann.panel)
    assert alt(ann.panel).startswith("Your margin: −121.")


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_deleted_loser_goes_from_the_card_which_is_then_left_alone(club, restarts):
    ann, gone = club.ann, club.person("Quillfeather")
    message = await begin(club, ann, gone)
    await resign(gone)
    await resign(ann, in_deal=2)
    assert "Quillfeather" in alt(message)
    table = await club.room.table(1)
    if restarts:
        await club.restart()
    await delete(gone)
    assert (await club.room.table(table.id)).scene().rival is None
    page = await ann.tap("See the cards", message)
    assert "Quillfeather" not in message.text + alt(message) + page.text + alt(page)
    (card,) = message.raw.attachments
    await ann.tap("See the cards", message)
    assert message.raw.attachments == [card]


async def test_a_result_has_its_card_where_the_bot_can_only_answer(club):
    dee, eli = Chat(club, "Dee", "Eli").people
    message = await begin(club, dee, eli)
    await resign(dee)
    await club.restart()
    await eli.tap("My hand", message)
    await resign(eli, in_deal=2)
    assert alt(message).startswith("Eli wins the duel by")
    assert alt(await dee.tap("See the cards", message)).startswith("Deal 1, side by side")


async def test_a_name_that_cannot_be_drawn_has_a_number_on_the_card(club):
    sakura = club.person("さくら")
    message = await begin(club, club.ann, sakura)
    await resign(club.ann)
    await resign(sakura, in_deal=2)
    assert alt(message).startswith("Player 2 wins the duel")
    assert "Player 2 is さくら" in message
    assert "Player 2 is さくら" in await sakura.tap("See the cards", message)


@pytest.mark.parametrize("code", [None, 400001, 50013])
async def test_a_result_whose_card_cannot_be_attached_is_all_in_words(club, monkeypatch, code):
    message = await begin(club)
    await resign(club.ann)
    await club.play(club.ben, until=lambda: "**Deal 2 " in club.ben.panel)
    if code:
        refuse_uploads(monkeypatch, code)
    else:
        club.deny(attach_files=False)
    await resign(club.ben, in_deal=2)
    assert ("Ben wins the duel by" in message, message.raw.attachments) == (True, [])
    assert "-# Ben: " in message
    assert [seen.text for seen in results_sent(club.ann)] == [message.text]


async def test_a_card_is_not_uploaded_again_while_the_news_is_held_up(club):
    message = await begin(club)
    await resign(club.ann)
    club.refuse("POST", f"/channels/{club.ann.user.dm_channel.id}/messages", 418)
    await resign(club.ben)
    (card,) = message.raw.attachments
    await club.env.advance_time(60)
    club.relent()
    await club.env.advance_time(120)
    assert (message.raw.attachments, len(results_sent(club.ann))) == ([card], 1)


async def test_equal_margins_draw_and_another_duel_keeps_the_score(club):
    ann, ben = club.ann, club.ben
    first = await begin(club)
    await resign(ann)
    await resign(ben)
    assert "The duel is a draw" in first
    assert "not playing in this duel" in await club.cat.tap("Another duel", first)

    second = await ben.tap("Another duel", first)
    assert not second.private
    assert second.raw.mention_user_ids == [ann.id]
    assert (await ben.tap("Another duel", first)).private
    await ann.tap("Another duel", first)
    assert "Duel 2 · Ben v Ann" in second
    assert (await game(club, 3)).secret != (await game(club, 1)).secret
    await resign(ann, in_deal=2)
    await resign(ben)
    assert "Ann leads **1–0** in duels, with 1 draw." in second
    assert "Level at **0–0**" in await ann.tap_stale({"custom_id": "crib:duel:1:0:open"}, first)


async def test_another_duel_from_a_dm_goes_to_the_rivals_but_not_again_and_again(club):
    ann, ben = club.ann, club.ben
    message = await begin(club)
    await resign(ann)
    await resign(ben)
    (result,) = results_sent(ann)
    await ann.tap("Withdraw", await ann.tap("Another duel", result))
    assert [(each.dms[-1].text, each.dms[-1].labels) for each in (ann, ben)] == [
        ("Ann withdrew the offer of a duel.", [])
    ] * 2
    assert "can send another" in await ann.tap("Another duel", result)
    await club.env.advance_time(HOUR)
    copies = await ann.tap("Another duel", result), ben.dms[-1]
    await ben.tap("Accept", ben.dms[-1])
    assert len(ann.panel.cards) == 6
    assert ann.panel.cards == ben.panel.cards
    assert [seen.id for seen in club.messages()] == [message.id]
    await club.restart()
    await resign(ben)
    assert ["**Ben** is done" in each for each in copies] == [True, True]


@pytest.mark.parametrize("ending", ["declined", "expired"])
async def test_both_copies_of_an_offer_by_dm_close_untapped(club, ending):
    ann, ben = club.ann, club.ben
    await begin(club)
    await resign(ann)
    await resign(ben)
    before = len(ann.dms)
    await ann.tap("Another duel", results_sent(ann)[0])
    await club.restart()
    if ending == "declined":
        await ben.tap("Decline", ben.dms[-1])
        said = ["**Ben** has declined your offer of a duel.", "Ben declined Ann's offer of a duel."]
    else:
        await club.env.advance_time(48 * HOUR + 1)
        said = ["Ann's offer of a duel has expired."] * 2
    assert [(each.dms[-1].text, each.dms[-1].labels) for each in (ann, ben)] == [(text, []) for text in said]
    assert len(ann.dms) == before + 1


@pytest.mark.parametrize("takes", ["DMs", "mentions", "no alerts"])
async def test_a_host_hears_that_their_offer_is_declined(club, takes):
    ann = club.ann
    if takes == "mentions":
        ann.close_dms()
    elif takes == "no alerts":
        await ann.tap("Alerts off", await ann.command("settings"))
    await club.ben.tap("Decline", await ann.command("duel", friend=club.ben))
    told = [
        seen for seen in (*ann.dms, *club.messages()) if "**Ben** has declined your offer of a duel." in seen
    ]
    expected = {"DMs": [[]], "mentions": [[ann.id]], "no alerts": []}
    assert [seen.raw.mention_user_ids for seen in told] == expected[takes]


async def test_who_does_not_finish_is_reminded_and_loses_but_not_for_downtime(club):
    ann, ben = club.ann, club.ben
    message = await begin(club)
    await resign(ann)
    await ben.take_turn()
    await club.restart(down_for=72 * HOUR)
    await club.env.advance_time(35 * HOUR)
    assert not any("Finish your duel" in seen for seen in ben.dms)
    await club.env.advance_time(2 * HOUR)
    await club.restart()
    assert [sum("Finish your duel" in seen for seen in each.dms) for each in (ann, ben)] == [0, 1]
    await club.env.advance_time(11 * HOUR - 60)
    assert "has yet to finish" in message
    await club.env.advance_time(61)
    assert "Ann wins the duel\n" in message
    assert "**Ben** did not finish." in message
    assert not ben.panel.cards
    assert "Time is up\nThe duel's time ran out before this game was finished." in ben.panel
    assert "You lose the duel" in ben.panel
    assert "No result" not in ben.panel
    assert "**Duels**: won **0**, lost **1**" in await ben.command("stats")
    await club.restart()
    assert [len(results_sent(each)) for each in (ann, ben)] == [1, 1]


async def test_a_deal_that_was_given_up_is_not_compared(club):
    ann, ben = club.ann, club.ben
    message = await begin(club)
    await ann.take_turn()
    await ann.resign()
    await resign(ben, in_deal=2)
    assert re.search(r"-# Ann: stopped\n-# Ben: [+−]\d+$", message.text)
    assert "to the expert's 0, then stopped" in await ben.tap("See the cards", message)


@pytest.mark.parametrize("looks", [False, True])
async def test_nobody_loses_a_duel_of_which_they_could_not_be_reminded(club, looks):
    dee, eli = Chat(club, "Dee", "Eli").people
    first = await begin(club, dee, eli)
    assert "[add me to your apps](<https://discord.com/oauth2/" in first
    await resign(dee)
    await resign(eli)
    second = await eli.tap("Another duel", first)
    await club.env.advance_time(HOUR)
    await dee.tap("Accept", second)
    await resign(dee)
    await eli.tap("Refresh", second)
    await club.env.advance_time(40 * HOUR)
    if looks:
        await eli.tap("Refresh", second)
    await club.env.advance_time(8 * HOUR + 1)
    await dee.tap("Refresh", second)
    if looks:
        assert "Dee wins the duel\n**Eli** did not finish." in second
    else:
        assert "The duel was called off\n**Eli** did not finish, and I had no way to remind them." in second
        assert "Level at **0–0**" in second


async def test_an_offer_outside_closes_when_it_is_withdrawn_from_the_list(club):
    dee, eli = Chat(club, "Dee", "Eli").people
    offer = await dee.command("duel", friend=eli)
    await dee.tap("Withdraw", await dee.tap("Open offer 1", await dee.command("duel")))
    assert (offer.text, offer.labels) == ("Dee withdrew the offer of a duel.", [])


async def test_an_export_is_the_same_whatever_the_rival_has_done(club):
    ann = club.ann
    await begin(club)
    await resign(ann)
    before = await exported(ann)
    await club.play(club.ben, until=lambda: "**Deal 2 " in club.ben.panel)
    assert await exported(ann) == before
    assert not re.search(r'"(crib|secret)"', before.decode())


@pytest.mark.logs_errors
async def test_a_damaged_duel_is_called_off_and_its_finished_game_opens(club):
    ann, ben = club.ann, club.ben
    await begin(club)
    await resign(ann, in_deal=2)
    await club.store.database.run("UPDATE duels SET secret = x'00'")
    await club.env.advance_time(37 * HOUR)
    assert "The duel has no result" in ann.panel
    assert "Review of game 1" in await ann.command("review")
    await resign(ben)
    assert "The duel has no result" in ben.panel


async def test_if_neither_finishes_nobody_wins(club):
    message = await begin(club)
    await club.env.advance_time(48 * HOUR + 1)
    assert "Neither finished, so nobody wins" in message
    assert "in duels" not in message
    assert message.labels == ["Another duel"]


async def test_an_offer_is_for_its_friend_and_closes_unanswered(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    assert "can't duel yourself" in await ann.command("duel", friend=ann)
    assert "between two people" in await ann.command("duel", friend=club.bot_user)
    in_dm = await ann.command("duel", ann.user.dm_channel)
    assert re.search(r"in a server that you share .*add me to your apps.* in your DM with them", in_dm.text)
    offer = await ann.command("duel", friend=ben)
    for person, label, answer in (
        (cat, "Accept", "This challenge is for"),
        (cat, "Decline", "This challenge is for"),
        (ann, "Accept", "your own challenge"),
        (ben, "Withdraw", "can call this off"),
    ):
        await person.tap(label, offer)
        assert answer in person.sees()[-1]
    await ben.tap("Decline", offer)
    assert (offer.text, offer.labels) == ("Ben declined Ann's offer of a duel.", [])

    offer = await ann.command("duel")
    await club.restart()
    await club.env.advance_time(48 * HOUR + 1)
    assert (offer.text, offer.labels) == ("Ann's offer of a duel has expired.", [])
    assert await club.store.database.run("SELECT * FROM duellists") == []


async def test_anyone_may_take_an_open_offer_but_only_the_first(club):
    offer = await club.ann.command("duel")
    accept, withdraw = offer.buttons
    await club.cat.tap("Accept", offer)
    for person, button in ((club.ben, accept), (club.cat, accept), (club.ann, withdraw)):
        await person.tap_stale(button, offer)
        assert "no longer open" in person.sees()[-1]
    await club.ben.tap("My hand", offer)
    assert "not playing in this duel" in club.ben.sees()[-1]
    assert "Ann v Cat" in offer
    assert len(await club.store.database.run("SELECT id FROM games")) == 2


async def test_players_who_take_no_dms_play_and_are_told_in_the_channel(club):
    ann, ben = club.ann, club.ben
    ann.close_dms()
    ben.close_dms()
    message = await ann.command("duel", friend=ben)
    await club.env.advance_time(HOUR)
    await ben.tap("Accept", message)
    assert len(ben.panel.cards) == 6
    assert ("Your duel is on" in club.last, club.last.raw.mention_user_ids) == (True, [ann.id])
    await ann.tap("My hand", message)
    await resign(ann, in_deal=2)
    await resign(ben)
    assert "You lose the duel" in ben.panel
    assert "Ann wins the duel" in club.last
    assert set(club.last.raw.mention_user_ids) == {ann.id, ben.id}
    assert (await ben.tap("Duel result", club.last)).text == message.text


async def test_open_duels_can_be_found_and_are_limited(club):
    ann, ben = club.ann, club.ben
    await begin(club)
    assert (await ben.command("duel", friend=ann)).private
    listed = await ann.command("duel")
    assert "against Ben · **yours to play**" in listed
    assert listed.text == (await ann.command("games")).text
    await ben.tap("Accept", await ann.tap("Duel anyone", listed))
    assert "have a duel open already" in ben.sees()[-1]
    assert (await ann.tap("Duel anyone", listed)).private
    await ann.tap("Play duel 1", await ann.command("duel"))
    assert len(ann.sees()[-1].cards) == 6

    for number in range(OPEN_DUELS - 2):
        await ann.command("duel", friend=club.person(f"Rival {number}"))
    assert "at the limit" in await ann.command("duel", friend=club.cat)
    assert not (await club.cat.command("duel", friend=ann)).private

    elsewhere = club.env.create_guild("Far Away")
    ann.join(elsewhere)
    listed = await ann.command("duel", elsewhere.create_text_channel("lounge"))
    assert re.search(r"Duel 1\]\S+ elsewhere", listed.text)
    assert "Ben" not in listed


async def test_a_duel_starts_only_in_an_allowed_channel(club):
    message = await begin(club)
    await club.configure(add_channel=(lounge := club.guild.create_text_channel("lounge")))
    await resign(club.ann)
    await resign(club.ben)
    assert f"<#{lounge.id}>" in await club.ann.tap("Another duel", message)
    assert f"<#{lounge.id}>" in await club.cat.command("duel")
    assert "Accept" in (await club.cat.command("duel", lounge)).labels


async def test_a_moderator_who_ends_one_game_calls_the_duel_off(club):
    message, mo = await begin(club), club.moderator()
    await mo.tap("End it", await mo.tap("End game 1", await mo.command("end")))
    await club.env.advance_time(1)
    assert "The duel was called off" in message
    assert "The duel has no result" in club.ben.panel


@pytest.mark.parametrize("done", ["neither", "gone", "other"])
@pytest.mark.parametrize("hosts", [True, False])
async def test_a_deletion_is_final_and_the_other_wins_by_finishing(club, done, hosts):
    ann, gone = club.ann, club.person("Quillfeather")
    message = await begin(club, *((gone, ann) if hosts else (ann, gone)))
    if done != "neither":
        await resign(gone if done == "gone" else ann, in_deal=2)
    earlier = len(ann.dms)
    await delete(gone)
    await club.env.advance_time(1)
    if done != "other":
        assert "the other has only to finish" in message
        assert "Quillfeather" not in ann.panel
        await resign(ann)
    assert "Ann wins the duel\n" in message
    assert [seen for seen in (message, *ann.dms[earlier:]) if "Quillfeather" in seen] == []
    assert "Quillfeather" not in ann.panel
    assert "Deleted player has no margin" in alt(message)
    assert "Another duel" not in message.labels
    assert "has deleted their data" in await ann.tap("Another duel", ann.panel)
    assert results_sent(gone) == []
    await club.restart()
    assert traces(gone) == []
    assert await club.store.database.run("SELECT id FROM games WHERE NOT booked") == []


async def test_a_tap_on_a_result_takes_a_deleted_players_name_off_it(club):
    gone, ann = Chat(club, "Quillfeather", "Ann").people
    message = await begin(club, gone, ann)
    await resign(gone, in_deal=2)
    await resign(ann)
    assert "Quillfeather wins" in message
    assert "Quillfeather wins" in alt(message)
    await club.restart()
    await delete(gone)
    assert "rival has deleted their data" in await ann.tap("Another duel", message)
    assert ("The duel is over" in message, "Quillfeather" in message, message.labels) == (True, False, [])
    assert not message.raw.attachments
    assert await club.store.database.run("SELECT 1 FROM duels WHERE channel_id") == []


@pytest.mark.parametrize("hosts", [True, False])
async def test_a_deletion_takes_the_chat_off_the_rivals_game_too_which_can_still_be_played(club, hosts):
    gone, ann = Chat(club, "Quillfeather", "Ann", server=True).people
    ann.install()
    message = await begin(club, *((gone, ann) if hosts else (ann, gone)))
    where = "SELECT 1 FROM games WHERE channel_id OR outside_guild_id"
    assert len(await club.store.database.run(where)) == 2
    await delete(gone)
    await club.restart()
    assert len((await ann.tap("My hand", message)).cards) == 6
    await resign(ann, in_deal=2)
    assert "Ann wins the duel" in message
    assert await club.store.database.run(where) == []


async def test_a_deletion_closes_offers_to_and_from_the_player(club):
    gone = club.person("Quillfeather")
    offers = [await gone.command("duel"), await club.ann.command("duel", friend=gone)]
    await delete(gone)
    assert [("has deleted their data" in each, each.labels) for each in offers] == [(True, [])] * 2
    assert traces(gone) == []


async def test_where_the_bot_can_only_answer_each_tap_redraws_the_message(club):
    ann, ben, cat = Chat(club, "Ann", "Ben", "Cat", server=True).people
    cat.install()
    message, unanswered = await begin(club, ann, ben), await cat.command("duel")
    await club.restart()
    await resign(ann)
    assert "**Ann** is done" not in message
    await ben.tap("My hand", message)
    assert "**Ann** is done" in message
    await club.env.advance_time(48 * HOUR + 1)
    assert len(results_sent(ann)) == 1
    ben.install()
    assert "the result is in" in await ben.command("duel")
    await ben.tap("Refresh", message)
    assert "The duel was called off" in message
    assert "Duel 1" not in await ben.command("duel", ben.user.dm_channel)
    await ben.tap("Accept", unanswered)
    assert ("no longer open" in unanswered, unanswered.labels) == (True, [])
    assert "Accept" in (await ben.tap("Another duel", message)).labels


async def test_words_only_hears_the_result_without_ornament(club):
    ann = club.ann
    settings = await ann.command("settings")
    await ann.tap(next(label for label in settings.labels if "words" in label.lower()), settings)
    await begin(club)
    await ann.tap("Resign", await ann.ask_to_resign())
    await club.env.advance_time(1)
    assert "You lost to the expert by 121." in ann.dms[-1]
    assert "Your margin for the duel" in ann.dms[-1]
    assert "in your duel with Ben" in ann.dms[-1]
    await resign(club.ben, in_deal=2)
    (result,) = results_sent(ann)
    assert result.text.startswith("### Ben wins the duel by")
    assert (result.raw.embeds, result.raw.attachments) == ([], [])
    assert re.search(r"threw the \w+ of \w+ and the", (await ann.tap("See the cards", result)).text)


@pytest.mark.logs_errors
@pytest.mark.parametrize("step", ["note_game", "save"])
async def test_a_duel_that_is_cut_short_carries_on_after_a_restart(club, monkeypatch, step):
    async def fail(*_):
        raise StoreError("the disk is full")

    with monkeypatch.context() as broken:
        broken.setattr(f"bot.store.duel.DuelStore.{step}", fail)
        message = await begin(club)
        if step == "save":
            await resign(club.ann)
            await resign(club.ben)
    await club.restart(clean=False)
    if step == "note_game":
        await resign(club.ann)
        await resign(club.ben)
    await club.env.advance_time(1)
    assert "The duel is a draw" in message
    assert [len(results_sent(each)) for each in (club.ann, club.ben)] == [1, 1]


async def test_a_result_that_could_not_be_sent_is_sent_after_a_restart(club, slow_retries):
    message = await begin(club)
    await resign(club.ann)
    club.refuse("PATCH", f"/channels/{club.channel.id}/messages/{message.id}", 418)
    await resign(club.ben)
    assert results_sent(club.ann) == []
    club.relent()
    await club.restart(clean=False)
    assert "The duel is a draw" in message
    assert len(results_sent(club.ann)) == 1


async def test_a_servers_erasure_takes_its_duels(club):
    await begin(club)
    await resign(club.ann)
    retention = club.env.bot.services.retention
    retention.keep_days = 0
    await club.as_bot(retention.note_servers(set()))
    await club.env.advance_time(1)
    for table in ("duels", "duellists", "games"):
        assert await club.store.database.run(f"SELECT * FROM {table}") == []


@pytest.mark.parametrize("kind", ["duel", "daily"])
async def test_resigning_says_first_what_margin_would_stand(club, kind):
    ann = club.ann
    await (begin(club) if kind == "duel" else ann.command("daily"))
    await club.play(ann, until=lambda: "**Deal 2 " in ann.panel)
    asked = await ann.ask_to_resign()
    said = re.search(r"Your margin would be \*\*−(\d+)\*\*, since .* against 121", asked.text)
    await ann.tap("Resign", asked)
    assert int(said[1]) == 121 - (await game(club, 1)).result.scores[0] < 121


async def test_cards_count_duels_and_not_the_games_with_the_expert(club):
    ann, ben = club.ann, club.ben
    await begin(club)
    await resign(ann, in_deal=2)
    assert "Duel" not in await ann.command("stats")
    await resign(ben)
    card = await ann.command("stats")
    assert "**Duels**: won **1**, lost **0**" in card
    assert "computer" not in card
    assert "Ann leads **1–0** in duels." in await ben.command("stats", versus=ann)
    await stored_win(club, ben, ann)
    card = await ben.command("stats", versus=ann)
    assert card.text.startswith("## Ben leads 1–0")
    assert "Ann leads **1–0** in duels." in card
    assert "**Duels**: won **0**, lost **1**" in await ben.tap("All figures", card)
