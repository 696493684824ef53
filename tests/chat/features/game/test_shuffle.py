"""Checking a game's shuffle."""

import re
import subprocess
import sys

import pytest

from bot.model.pace import DAY, HOUR
from tests.listener import choose_words_only

WHOLE_HASH = re.compile("[0-9a-f]{64}")


def run_as_written(seen):
    """The fingerprint and the cards that the screen's program prints, with the cards as buttons name them."""
    program = seen.text.split("```")[1]
    printed = subprocess.run(
        [sys.executable, "-I", "-c", program], capture_output=True, text=True, check=True
    )
    fingerprint, cards = printed.stdout.splitlines()
    return fingerprint, cards.translate(str.maketrans(dict(zip("CDHS", "♣♦♥♠", strict=True), T="10"))).split()


async def test_the_instructions_give_the_fingerprint_and_the_cards_that_were_dealt(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    opening = await club.challenge()
    short = re.search("fingerprint `([0-9a-f]{20})`", opening.text)[1]
    dealer, other = (ann, ben) if "Ann deals first" in opening else (ben, ann)
    hands = [set(person.panel.cards) for person in (other, dealer)]
    early = await cat.tap("Check the shuffle", opening)
    (whole,) = WHOLE_HASH.findall(early.text)
    assert early.private
    await club.play(until=lambda: "Starter" in club.table)
    starter = re.search(r"Starter (\S+)", club.table.text)[1]
    await ann.resign()

    await choose_words_only(cat)
    assert not any(WHOLE_HASH.search(seen.text) for seen in (*ann.sees(), *ann.dms))
    for person, on in ((cat, opening), (cat, club.last), (ben, ben.panel)):
        fingerprint, cards = run_as_written(await person.tap_rare("Check the shuffle", on))
        assert (fingerprint, fingerprint[:20]) == (whole, short)
        assert [set(cards[0:12:2]), set(cards[1:12:2]), cards[12:]] == [*hands, [starter]]


async def test_the_instructions_fit_the_game(club):
    ann = club.ann
    await ann.tap("Add computers", await ann.command("table", players=3))
    hand = set(ann.panel.cards)
    await club.play(ann, until=lambda: "starter" in club.table)
    starter = re.search(r"starter (\S+)", club.table.text)[1]
    await ann.resign()
    _, (*dealt, _, last) = run_as_written(proof := await ann.tap_rare("Check the shuffle"))
    assert "then one for the crib" in proof
    assert hand in [set(dealt[seat::3]) for seat in range(3)]
    assert last == starter


@pytest.mark.usefixtures("expert")
async def test_a_sealed_secret_is_not_shown_until_it_opens(club):
    ann = club.ann
    opening = await ann.command("daily")
    secret = (await club.store.games.load(1)).game.secret.hex()
    assert secret not in await ann.tap("Check the shuffle", opening)
    await ann.resign()
    # Held in memory, as it is while anything is using it.
    table = await club.room.table(1)
    await club.env.advance_time(DAY + 3 * HOUR - 1)
    assert secret not in await ann.tap("Check the shuffle", opening)
    await club.env.advance_time(1)
    assert run_as_written(await ann.tap("Check the shuffle", opening))[0] == table.scene().fingerprint
