"""Solitaire and squares."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.club import CARD_LABEL
from tests.listener import check_spoken, choose_words_only


async def play_solo(person, screen):
    while "Share" not in screen.labels:
        if "Throw to your crib" in screen.labels:
            await person.throw(*screen.cards[:2], on=screen)
        else:
            await person.tap("＋", screen)


@pytest.mark.parametrize("game", ["solitaire", "squares"])
async def test_a_solo_game_is_resumed_finished_and_shared(club, game):
    first = await club.ann.command(game)
    await club.restart()
    screen = await club.ann.command(game)
    assert screen.private
    assert (screen.text, screen.labels) == (first.text, first.labels)
    await play_solo(club.ann, screen)
    (tally,) = await club.store.solos.tallies(club.ann.id)
    shared = await club.ann.tap("Share", screen)
    assert not shared.private
    assert (await club.ann.tap("Share", screen)).private
    assert f"**Ann** scored **{tally.best}**" in shared
    assert f"best **{tally.best}**" in await club.ann.command("stats")
    assert f"Your best is {tally.best}" in await club.ann.tap("Play again", screen)


async def test_a_double_tap_places_one_card(club):
    screen = await club.ann.command("squares")
    one, other = screen.buttons[:2]
    await club.ann.tap_stale(one, screen)
    await club.ann.tap_stale(other, screen)
    assert "card 2 of 16" in screen


@pytest.mark.parametrize("game", ["solitaire", "squares"])
async def test_giving_up_asks_first(club, game):
    ann = club.ann
    screen = await ann.command(game)
    await (ann.tap("＋", screen) if game == "squares" else ann.throw(*screen.cards[:2], on=screen))
    before = screen.text, screen.labels
    assert f"Give up this game of {game}?" in await ann.tap("Give up", screen)
    await ann.tap("Keep playing", screen)
    assert (screen.text, screen.labels) == before
    await ann.tap("Give up", screen)
    confirm = screen.buttons[-1]
    assert "won't count" in await ann.tap("Give up", screen)
    assert " 1 of " in await ann.tap("Play again", screen)
    assert "That game is gone" in await ann.tap_stale(confirm, screen)
    assert " 1 of " in screen


@pytest.mark.parametrize("asked", [False, True])
async def test_a_game_that_was_finished_in_another_message_cannot_be_given_up(club, asked):
    old = await club.ann.command("squares")
    if asked:
        await club.ann.tap("Give up", old)
    await play_solo(club.ann, await club.ann.command("squares"))
    await club.ann.tap("Give up", old)
    assert old.labels == ["Play again", "Share"]
    assert "Its score stands" in club.ann.sees()[-1]
    assert [tally.games for tally in await club.store.solos.tallies(club.ann.id)] == [1]


async def test_the_buttons_are_the_only_grid(club):
    screen = await club.ann.command("squares")
    placed = []
    for _ in range(9):
        (card,) = CARD_LABEL.finditer(screen.text)
        placed.append(card[0])
        await club.ann.tap("＋", screen)
    assert screen.labels == [*placed, *["＋"] * 7, "Give up"]
    await club.ann.tap(placed[0], screen)
    assert ("that square is taken" in club.ann.sees()[-1], "card 10 of 16" in screen) == (True, True)
    assert re.search(r"You have \*\*\d+ points\*\*, and need \d+ more to win", screen.text)
    await play_solo(club.ann, screen)
    assert all(card in screen for card in placed)
    assert re.search(r"You scored \d+, and needed 61 to win", screen.text)


async def test_picking_a_card_uploads_nothing(club):
    screen = await club.ann.command("solitaire")
    first = screen.raw.attachments[0]["id"]
    for card in screen.cards[:2]:
        await club.ann.tap(card, screen)
        assert [each["id"] for each in screen.raw.attachments] == [first]
    await club.ann.tap("Throw to your crib", screen)
    assert screen.raw.attachments[0]["id"] != first


@pytest.mark.parametrize("game", ["solitaire", "squares"])
async def test_in_words_only_a_picture_is_not_told_as_well(club, game):
    await choose_words_only(club.ann)
    check_spoken(screen := await club.ann.command(game))
    assert screen.text.splitlines()[-1].startswith("Cribbage")
    if game == "squares":
        await club.ann.tap("Row 1, column 1", screen)
        assert club.ann.sees()[-1].labels == screen.labels[1:]


async def test_a_share_that_is_refused_or_fails_is_not_spent(club):
    ann = club.ann
    screen = await ann.command("squares")
    await play_solo(ann, screen)
    muted = discord.Permissions(send_messages=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(ann.id, type=1, allow=0, deny=muted))
    assert "where you can send messages" in await ann.tap("Share", screen)
    club.env.backend.set_overwrite(club.channel.id, Overwrite(ann.id, type=1, allow=0, deny=0))
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000, times=1)
    assert "has not been shared" in await ann.tap("Share", screen)
    assert club.messages() == []
    assert not (await ann.tap("Share", screen)).private
