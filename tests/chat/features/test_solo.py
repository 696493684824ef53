"""Solitaire and squares."""

import pytest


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
    assert f"your best {tally.best}" in await club.ann.tap("Play again", screen)


async def test_a_double_tap_places_one_card(club):
    screen = await club.ann.command("squares")
    one, other = screen.buttons[:2]
    await club.ann.tap_stale(one, screen)
    await club.ann.tap_stale(other, screen)
    assert "card 2 of 16" in screen
