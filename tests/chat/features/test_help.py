"""The front door."""

import re

import pytest

from bot.model import limits
from tests.listener import choose_words_only

pytestmark = pytest.mark.usefixtures("expert")

POST = "Post this for everyone"


async def pinned(club):
    moderator = club.moderator()
    await moderator.tap(POST, await moderator.command("help"))
    return club.last


async def test_practice_opens_privately_and_leads_to_every_drill(club):
    door = await pinned(club)
    drill = await club.ann.tap("Practice", door)
    assert drill.private
    assert "## Cribbage" in door
    await club.ann.tap("0", drill)
    assert drill.labels[-4:] == ["Throwing", "Pegging", "Endgame", "My mistakes"]


@pytest.mark.parametrize("command", ["games", "stats"])
async def test_a_player_with_no_games_is_one_tap_from_their_first(club, command):
    await club.ann.tap("Play the computer", await club.ann.command(command))
    assert len(club.ann.panel.cards) == 6


@pytest.mark.parametrize("label", ["Play the computer", "Today's daily"])
@pytest.mark.parametrize("dms_open", [True, False])
async def test_one_tap_brings_a_hand_to_where_the_player_is(club, label, dms_open):
    ann = club.ann
    if not dms_open:
        ann.close_dms()
    await ann.tap(label, await ann.command("help"))
    assert (len(ann.sees()[-1].cards), ann.sees()[-1].private) == (6, True)
    await club.play(ann, until=lambda: "Deal 2" in ann.panel)
    assert "Deal 2" in ann.sees()[-1]
    assert ann.dms == []
    assert not any(seen.cards for seen in club.ben.sees())


@pytest.mark.parametrize("label", ["Play the computer", "Today's daily"])
async def test_in_a_dm_it_offers_only_what_works_there(club, label):
    moderator = club.moderator()
    door = await moderator.command("help", moderator.user.dm_channel)
    assert POST not in door.labels
    assert "here" not in door
    assert "here" not in await moderator.tap("How a deal goes", await moderator.tap("Commands", door))
    await moderator.tap(label, await moderator.tap("Back", door))
    assert (len(moderator.dms[-1].cards), moderator.dms[-1].private) == (6, False)


async def test_a_second_tap_brings_back_the_game_until_a_move_is_made(club):
    ann = club.ann
    door = await ann.command("help")
    await ann.tap("Play the computer", door)
    cards = ann.panel.cards
    assert (await ann.tap("Play the computer", door)).cards == cards
    assert "Game 2" not in await ann.tap("My games", door)
    await ann.take_turn()
    assert "Game 2" in await ann.tap("Play the computer", door)


async def test_a_first_game_and_its_rematch_leave_nothing_in_the_channel(club):
    ann, door = club.ann, await pinned(club)
    await ann.tap("Play the computer", door)
    await club.play(ann)
    await ann.tap("Rematch")
    await ann.resign()
    assert [seen.id for seen in club.ben.sees()] == [door.id]


async def test_a_first_game_is_found_again_after_a_restart(club):
    ann = club.ann
    await ann.tap("Play the computer", await ann.command("help"))
    cards = ann.panel.cards
    await club.restart()
    assert (await ann.tap("Open game 1", await ann.command("games"))).cards == cards


@pytest.mark.parametrize(
    ("label", "words"),
    [("Solitaire", "solitaire"), ("Squares", "squares"), ("My stats", "no wins"), ("Settings", "pace")],
)
async def test_it_reaches_the_solo_games_and_ones_own_pages(club, label, words):
    assert words in (await club.ann.tap(label, await pinned(club))).text.lower()


async def test_it_is_posted_without_its_picture_where_files_are_refused(club):
    assert (await pinned(club)).raw.attachments
    club.deny(attach_files=False)
    await club.env.settle()
    await pinned(club)
    assert len([seen for seen in club.messages() if "Play the computer" in seen.labels]) == 2


async def test_the_lesson_ends_in_a_game(club):
    ann = club.ann
    lesson = await ann.command("rules")
    while "Next" in lesson.enabled:
        await ann.tap("Next", lesson)
    assert "beginner level" in await ann.tap("Play a beginner", lesson)
    assert len(ann.sees()[-1].cards) == 6
    assert club.ben.sees() == []


async def test_a_friend_is_picked_from_a_menu(club):
    ann, ben = club.ann, club.ben
    page = await ann.tap("Play a friend", await ann.command("help"))
    assert "can't challenge yourself" in await ann.pick(ann.member, page)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    assert "Other bots can't play" in await ann.pick(robot, page)
    challenge = await ann.pick(ben.member, page)
    assert f"This challenge is for <@{ben.id}>" in await club.cat.tap("Accept", challenge)
    await ben.tap("Accept", challenge)
    assert len((await ben.tap("My hand", club.table)).cards) == 6
    await club.cat.tap("Accept", await ann.tap("Challenge anyone", page))
    assert len(club.cat.panel.cards) == 6


@pytest.mark.parametrize("words_only", [False, True])
async def test_no_tap_changes_the_public_copy(club, words_only):
    if words_only:
        await choose_words_only(club.ann)
    door = await pinned(club)
    before = door.text, door.buttons
    await club.restart()
    assert POST not in door.labels
    for label in door.labels:
        answer = await club.ann.tap(label, door)
        assert answer.id != door.id
        assert answer.private
    (still,) = (seen for seen in club.messages() if seen.id == door.id)
    assert (still.text, still.buttons) == before


async def test_only_a_moderator_posts_it_and_a_double_tap_posts_it_once(club):
    moderator = club.moderator()
    door, anns = await moderator.command("help"), await club.ann.command("help")
    post = door.buttons[door.labels.index(POST)]
    assert POST not in anns.labels
    assert "Only a moderator" in await club.ann.tap_stale(post, anns)
    for _ in range(2):
        assert "It is posted" in await moderator.tap_stale(post, door)
    sent = club.requests("POST", f"/channels/{club.channel.id}/messages")
    assert len({request.json["nonce"] for request in sent}) == 1


async def test_where_no_game_can_start_each_button_says_why(club):
    moderator = club.moderator()
    door = await moderator.command("help")
    club.deny(send_messages=False)
    await club.env.settle()
    for label in ("Play a friend", "Play the computer", "Today's daily", POST):
        assert "Send Messages" in await moderator.tap(label, door)
    assert club.messages() == []


async def test_a_tap_that_starts_a_game_counts_as_a_command(club):
    door = await pinned(club)
    for _ in range(limits.COMMANDS):
        await club.ann.command("games")
    for label in ("Play the computer", "Today's daily"):
        assert "over the limit" in await club.ann.tap(label, door)


async def test_the_list_has_every_command_that_its_reader_may_use(club):
    async def left_out(person):
        page = await person.tap("Commands", await person.command("help"))
        return set(club.env.bot.command_ids) - {*re.findall("`/(.+?)`", page.text), "cribbage help"}

    assert await left_out(club.moderator(manage_guild=True)) == set()
    assert await left_out(club.moderator()) == {"cribbage-setup"}
    assert await left_out(club.ann) == {"cribbage-setup", "cribbage end"}


async def test_a_members_menu_challenges_them(club):
    ann, ben = club.ann, club.ben

    async def challenge(member):
        return ann._answer(await ann.member.context_menu(club.channel, "Challenge to cribbage", member))

    assert "can't challenge yourself" in await challenge(ann.member)
    invitation = await challenge(ben.member)
    assert invitation.raw.ping_user_ids == [ben.id]
    await ben.tap("Accept", invitation)
    assert len(ann.panel.cards) == len(ben.panel.cards) == 6
    await club.configure(add_channel=(lounge := club.guild.create_text_channel("lounge")))
    assert f"<#{lounge.id}>" in await challenge(club.cat.member)


async def test_a_pinned_copy_obeys_the_servers_choice_of_channels(club):
    door = await pinned(club)
    page = await club.ann.tap("Play a friend", door)
    await club.configure(add_channel=(lounge := club.guild.create_text_channel("lounge")))
    for label in ("Play a friend", "Play the computer", "Today's daily"):
        assert f"<#{lounge.id}>" in await club.ann.tap(label, door)
    assert f"<#{lounge.id}>" in await club.ann.tap("Challenge anyone", page)
    assert f"<#{lounge.id}>" in await club.ann.pick(club.ben.member, page)
    assert [seen.id for seen in club.messages()] == [door.id]


@pytest.mark.parametrize(
    "setting", [{"style": "thread"}, {"style": "compact"}, {"computer_games": "private"}]
)
async def test_the_hand_comes_where_the_player_is_at_every_style_of_table(club, setting):
    ann = club.ann
    await club.configure(**setting)
    await ann.tap("Play the computer", await ann.command("help"))
    assert len(ann.sees()[-1].cards) == 6
    await club.play(ann, until=lambda: "Deal 2" in ann.panel)
    assert "Deal 2" in ann.sees()[-1]
    assert ann.dms == []


@pytest.mark.usefixtures("slow_retries")
async def test_a_post_that_keeps_failing_is_given_up_while_the_moderator_is_still_there(club):
    moderator = club.moderator()
    club.refuse("POST", f"/channels/{club.channel.id}/messages", 503)
    assert "would not let me post" in await moderator.tap(POST, await moderator.command("help"))
