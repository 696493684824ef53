"""Table talk."""

import json

import pytest

from bot.model.game import GameRefusal
from bot.model.pace import DAY, HOUR, MINUTE, Pace
from bot.model.talk import REMARKS_A_MINUTE
from bot.render.refusal import explain
from engine.computer import Level
from tests.chats import Chat
from tests.positions import ANN_TO_LEAD, MUGGINS, PLAYED, THREE, ben_wins

SILENT = 1 << 12


def everything_in(messages):
    return "\n".join(seen.text for seen in messages)


async def stored(club):
    return [row[0] for row in await club.store.database.run("SELECT words FROM remarks ORDER BY id")]


async def test_a_line_is_on_the_others_panel_with_no_new_message_and_never_in_the_channel(club):
    await club.set_up(ANN_TO_LEAD)
    before = len(club.ben.dms), len(club.messages())
    assert "💬 You: “Good game”" in await club.ann.say("Good game")
    await club.ann.say("Cut a five for me")
    assert "💬 Ann: “Good game”\n💬 Ann: “Cut a five for me”" in club.ben.panel
    assert (len(club.ben.dms), len(club.messages())) == before
    assert "five for me" not in everything_in(club.cat.sees())


async def test_a_line_outlasts_one_move_and_a_restart(club):
    ann, ben = club.ann, club.ben
    await club.set_up(ANN_TO_LEAD)
    await ben.say("Good luck")
    await club.restart()
    await ann.tap("7♦")
    await ben.tap("8♣")
    assert "Good luck" in ann.panel
    await ann.tap("6♥")
    assert "Good luck" not in ann.panel
    assert "Ben: “Good luck”" in await ann.tap("Say")


async def test_a_line_travels_with_the_next_alert(club):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    await club.env.advance_time(8 * HOUR)
    old = club.ben.panel
    await club.ann.say("Morning!")
    assert club.ben.panel.id == old.id
    await club.ann.tap("7♦")
    alert = club.ben.panel
    assert alert.id != old.id
    assert not alert.raw.flags & SILENT
    assert alert.text.startswith("🔔 It's your turn.\n💬 Ann: “Morning!”")


async def test_the_stock_lines_suit_the_moment(club):
    await club.set_up(PLAYED)
    assert {"Good luck", "Good game"} <= set((await club.ann.tap("Say")).labels)
    assert "Nineteen!" not in (await club.ann.tap("Say")).labels
    await club.ann.tap("5♥")
    assert {"Nineteen!", "Nice crib", "Good game"} <= set((await club.ann.tap("Say")).labels)
    assert "Nice crib" not in (await club.ben.tap("Say")).labels


async def test_no_stock_line_betrays_a_count_under_muggins(club):
    await club.set_up(MUGGINS)
    await club.ann.tap("7")
    await club.ben.tap("Agree")
    assert "Nineteen!" not in (await club.ben.tap("Say")).labels, (
        "his hand, which is worth nothing, is to claim"
    )


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone <@1> **hi**", "@\u200beveryone \\<@\u200b1\\> \\*\\*hi\\*\\*"),
        ("https://example.com", "https\\://example.com"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("two\n# lines", "two \\# lines"),
    ],
)
async def test_own_words_stay_plain_text(club, typed, shown):
    await club.set_up(ANN_TO_LEAD)
    await club.ann.say(typed)
    assert f"“{shown}”" in club.ben.panel.raw.content


async def test_talk_is_limited_and_a_refused_line_is_kept(club):
    await club.set_up(ANN_TO_LEAD)
    await club.env.advance_time(MINUTE - club.env.now().timestamp() % MINUTE)
    assert "no words" in await club.ann.say("\u200b ")
    for number in range(REMARKS_A_MINUTE):
        await club.ann.say(f"line {number}")
    refused = await club.ann.say("one more")
    assert "limit" in refused
    await club.env.advance_time(MINUTE)
    await club.ann.fill_in("Try again", refused)
    assert await stored(club) == [*(f"line {number}" for number in range(1, 6)), "one more"]


async def test_after_the_result_there_is_one_notification_however_much_is_said(club):
    ann, ben = club.ann, club.ben
    await ben_wins(club)
    result, before = ann.panel, len(ben.dms)
    await ann.say("Good game", result)
    await club.restart()
    await ann.say("That crib!", result)
    (told,) = ben.dms[before:]
    assert "💬 Ann: “Good game”\n💬 Ann: “That crib!”" in told
    assert not told.raw.flags & SILENT
    await ben.say("Thanks", told)
    assert "💬 Ben: “Thanks”" in ann.dms[-1]
    assert "Good game" not in everything_in(club.cat.sees())
    assert (await club.cat.tap("Say", club.last)).text == explain(GameRefusal.NOT_PLAYING)


async def test_one_who_takes_no_dms_is_called_to_read_it_privately(club):
    club.ben.close_dms()
    await ben_wins(club)
    await club.ann.say("Good game")
    await club.ann.say("Well played")
    assert f"<@{club.ben.id}> Ann has a word for you" in club.last
    assert "Good game" not in everything_in(club.cat.sees())
    assert "Ann: “Well played”" in await club.ben.tap("Read it", club.last)


async def test_one_person_or_all_talk_can_be_muted(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    await club.set_up(THREE, ann, ben, cat)
    await ben.say("from Ben")
    await cat.say("from Cat")
    offered = await ann.tap("Mute Ben", await ann.tap("Say"))
    assert ("from Ben" in ann.panel, "from Cat" in ann.panel, "from Ben" in cat.panel) == (False, True, True)
    await ann.tap("Mute all talk", offered)
    assert "💬" not in ann.panel
    await ann.set("Talk on")
    await ann.set("Unmute everyone (1)")
    assert "from Ben" in ann.panel


async def test_a_muted_player_brings_no_notification(club):
    await ben_wins(club)
    await club.ben.tap("Mute Ann", await club.ben.tap("Say"))
    before = len(club.ben.dms), len(club.messages())
    await club.ann.say("Good game")
    assert (len(club.ben.dms), len(club.messages())) == before


async def test_a_moderator_can_allow_only_stock_lines(club):
    await club.set_up(ANN_TO_LEAD)
    earlier = await club.ann.tap("Say")
    _, settings = await club.configure(talk="stock")
    assert "stock lines only" in settings
    assert "only the stock lines" in await club.ann.tap("Your own words…", earlier)
    assert "Your own words…" not in (await club.ann.tap("Say")).labels
    await club.ann.say("Good luck")
    assert "Good luck" in club.ben.panel


async def test_there_is_nobody_to_talk_to_but_the_computer(club):
    await club.set_up(ANN_TO_LEAD, club.ann, Level.CLUB)
    assert "Say" not in club.ann.panel.labels


async def test_talk_is_read_aloud_in_words_only(club):
    await club.ben.set("Words only on")
    await club.set_up(ANN_TO_LEAD)
    await club.ann.say("Good luck")
    assert "Ann said: “Good luck”" in club.ben.panel
    await club.ben.say("Thanks")
    assert "Ben: “Thanks”" in club.ann.panel


async def test_talk_goes_a_week_after_its_game(club):
    await ben_wins(club)
    result = club.ann.panel
    await club.ann.say("Good game")
    offered = await club.ann.tap("Say", result)
    await club.env.advance_time(7 * DAY + 1)
    assert "talk closes 7 days" in await club.ann.tap("Thanks", offered)
    assert "talk closes 7 days" in await club.ann.tap("Say", result)
    await club.env.advance_time(DAY)
    assert await stored(club) == []


async def test_a_speaker_exports_their_lines_and_deletes_them_but_stays_muted(club):
    ann, ben = club.ann, club.ben
    await club.set_up(ANN_TO_LEAD)
    await ann.say("mine")
    await ben.say("his")
    await ben.tap("Mute Ann", await ben.tap("Say"))
    page = await ann.command("privacy")
    await ann.tap("Export my data", page)
    exported = json.loads(club.picture(ann.sees()[-1]))
    assert [row["words"] for row in exported["remarks"]] == ["mine"]
    await ann.tap("Delete it all", await ann.tap("Delete my data", page))
    assert await stored(club) == ["his"]
    await club.challenge()
    await ann.say("back again")
    assert "back again" not in ben.panel


async def test_own_words_are_heard_in_a_chat_that_the_bot_is_not_in(club):
    chat = Chat(club, "Al", "Bo")
    await chat.challenge()
    al, bo = chat.people
    await bo.say("What a cut")
    assert "Bo: “What a cut”" in al.panel


async def test_friends_talk_in_their_own_chat_where_only_they_read_it(club):
    dee, eli, fay = Chat(club, "Dee", "Eli", "Fay").people
    await eli.tap("Accept", await dee.command("challenge", friend=eli))
    await dee.say("In our own chat")
    assert "Dee: “In our own chat”" in eli.panel
    assert "own chat" not in everything_in(fay.sees())
    await eli.tap_rare("Finish later")
    await dee.tap("Agree")
    assert "now relaxed" in eli.panel
