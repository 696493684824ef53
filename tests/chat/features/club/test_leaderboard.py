"""Leaderboards."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.model.limits import SHARE_SECONDS
from bot.model.pace import DAY
from tests.listener import choose_words_only
from tests.positions import ben_wins


async def test_leaderboards_are_paged_always_show_me_and_stay_in_their_server(club):
    others = [club.person(f"P{number}") for number in range(11)]
    for person in [*others, club.ann, club.ann]:
        await ben_wins(club, person)
    board = await club.ann.command("leaderboard")
    ratings = [int(rating) for rating in re.findall(r"\*\*(\d{4})\*\*", board.text)]
    assert len(ratings) == 11
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] > 1500 > ratings[1]
    assert re.search(r"\*\*1\.\*\* Ben · \*\*\d+\*\*\n", board.text), "no longer provisional"
    assert re.search(r"…\n\*\*1\d\.\*\* Ann .* ← you", board.text)
    assert "Page 2 of 2" in await club.ann.tap("Next", board)
    assert "Ben · **13** in 13 games" in await club.ann.command("leaderboard", board="wins", period="week")
    assert "Ben · **12** 2♣" in await club.ann.command("leaderboard", board="hands")

    elsewhere = club.env.create_guild("Far Away")
    lounge = elsewhere.create_text_channel("lounge")
    club.ann.join(elsewhere)
    for name in ("rating", "wins", "skunks", "hands", "solitaire", "squares", "daily", "season"):
        assert "Ben" not in await club.ann.command("leaderboard", lounge, board=name)
    card = await club.ann.command("stats", lounge)
    assert "Rating" not in card
    assert "Ben" not in await club.ann.tap("My recent games", card)
    await club.env.advance_time(8 * DAY)
    assert "Ben" not in await club.ann.command("leaderboard", board="wins", period="week")


async def test_a_solo_best_goes_on_its_board(club):
    screen = await club.ann.command("squares")
    for _ in range(16):
        await club.ann.tap("＋", screen)
    (tally,) = await club.store.solos.tallies(club.ann.id)
    assert f"Ann · **{tally.best}** in 1 game" in await club.ben.command("leaderboard", board="squares")


async def test_menus_switch_the_board_and_the_period(club):
    ann = club.ann
    await ben_wins(club)
    board = await ann.command("leaderboard")
    for label, heading, shown in [
        ("Wins", "Wins · all time", ["Wins", "All time"]),
        ("The daily", "The daily · today", ["The daily", "Today"]),
        ("Best hands", "Best hands · all time", ["Best hands", "All time"]),
        ("This week", "Best hands · this week", ["Best hands", "This week"]),
        ("The daily", "The daily · this week", ["The daily", "This week"]),
        ("Club season", "Club season 1", ["Club season"]),
    ]:
        await ann.tap(label, board)
        assert f"### {heading}\n" in board
        assert board.chosen == shown
        assert board.raw.attachments[0]["description"].startswith(heading.replace(" ·", ","))
        assert ("Today" in board.labels) == ("daily" in heading)
    assert not {"This week", "Share"} & set(board.labels), "a season has no periods, and this one is empty"


async def test_in_words_only_a_board_keeps_its_menus_and_is_said_once(club):
    await ben_wins(club)
    await choose_words_only(club.ann)
    await club.ann.tap("Wins", await club.ann.command("leaderboard"))
    board = club.ann.sees()[-1]
    assert (board.chosen, board.raw.attachments) == (["Wins", "All time"], [])
    assert board.text.count("Ben") == 1


async def test_the_podium_has_the_leaders_and_a_name_for_everyone(club):
    for name in ("山田", "Sam 🎉", "Sam"):
        await ben_wins(club, club.person(name))
    board = await club.ben.command("leaderboard")
    podium = board.raw.attachments[0]["description"]
    assert "山田" in board
    assert re.search(r"1st: Ben, \d+ .* 2nd: Sam \(\d{4}\), .* You are 1st", podium)
    assert "No. 2" in (await club.ben.tap("Wins", board)).raw.attachments[0]["description"]
    shared = await club.ben.tap("Share", board)
    assert "You" not in shared.raw.attachments[0]["description"]


async def test_a_shared_board_is_the_same_for_every_reader(club):
    ann = club.ann
    await ben_wins(club)
    await choose_words_only(club.cat)
    for sharer in (ann, club.cat):
        shared = await sharer.tap("Share", await sharer.command("leaderboard", board="hands"))
        assert not shared.private
        assert "Ben · **12** 2♣" in shared
        assert "you" not in shared.text.lower()
        await club.env.advance_time(SHARE_SECONDS)
    before = shared.text, shared.buttons
    own = await club.ben.tap("Where am I?", shared)
    assert own.private
    assert re.search(r"Best hands.*Ben [^\n]* ← you", own.text, re.S)
    assert (shared.text, shared.buttons) == before


async def test_sharing_waits_for_the_channel_and_for_the_player(club):
    ann, ben, lounge = club.ann, club.ben, club.guild.create_text_channel("lounge")
    await ben_wins(club)

    async def share(person, channel=None, **options):
        return await person.tap("Share", await person.command("leaderboard", channel, **options))

    assert not (await share(ann)).private
    for refused in (await share(ann), await share(ben, board="wins"), await share(ann, lounge)):
        assert refused.private
        assert f"Try again <t:{round(club.env.now().timestamp()) + SHARE_SECONDS}:R>" in refused
    assert not (await share(ben, lounge)).private


async def test_a_share_that_fails_can_be_tried_again(club):
    await ben_wins(club)
    board = await club.ann.command("leaderboard")
    club.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    with pytest.raises(AssertionError, match="this interaction failed"):
        await club.ann.tap("Share", board)
    assert not (await club.ann.tap("Share", board)).private


async def test_nobody_shares_where_they_may_not_write(club):
    await ben_wins(club)
    board = await club.ann.command("leaderboard")
    shared = await club.ben.tap("Share", await club.ben.command("leaderboard"))
    await club.env.advance_time(SHARE_SECONDS)
    muted = Overwrite(club.ann.id, type=1, allow=0, deny=discord.Permissions(send_messages=True).value)
    club.env.backend.set_overwrite(club.channel.id, muted)
    assert "where you can send messages" in await club.ann.tap("Share", board)
    assert "Share" not in (await club.ann.tap("Where am I?", shared)).labels
