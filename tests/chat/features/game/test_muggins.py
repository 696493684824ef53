"""Counting one's own hands."""

from engine.computer import Level
from tests.positions import MUGGINS


async def test_muggins_is_settled_hand_by_hand_and_the_true_count_waits(club):
    ann, ben = club.ann, club.ben
    await club.set_up(MUGGINS)
    await ann.tap("4")
    for seen in (club.table, ann.panel, ben.panel):
        assert "claim" in seen
        assert not any(tell in seen for tell in ("worth", "Fifteen two,", "Ben's hand", "Your hand**\nA♥"))
    await ben.tap("Muggins!")
    await club.restart()
    await ben.tap("7")
    assert "Ben calls 7.\nBen: muggins! **+3**\nIt is worth **7**. Fifteen two" in club.table
    await ben.tap("15+")
    await ben.tap("20")
    assert "Ben claims 20, which is too many.\nAnn: muggins! **+20**" in club.table
    await ben.tap("12")
    await ann.tap("Agree")
    assert "You **28** · 🟦 Ben **23**" in ann.panel


async def test_the_computer_calls_muggins(club):
    await club.set_up(MUGGINS, club.ann, Level.CLUB)
    assert "Computer: muggins! **+5**" in await club.ann.tap("2")
