"""A venue where the bot can only answer."""

from bot.model.venue import Reach
from tests.positions import ANN_TO_LEAD


async def test_the_table_is_kept_through_tokens_and_the_next_tap_recovers_it(club):
    ann, ben = club.ann, club.ben
    ann.close_dms()
    await club.set_up(ANN_TO_LEAD, reach=Reach.INTERACTIONS)
    assert club.messages() == []

    await ann.tap("Open game 1", await ann.command("games"))
    await ann.tap("7♦")
    await ben.tap("8♣")
    first = club.table
    assert "Ben: fifteen two" in first

    await club.restart()
    await ann.tap("6♥")
    assert club.table.id != first.id
    assert "a run of three" in club.table
    await club.play(until=lambda: "Deal 2" in club.table)
    assert "Ann's hand: 7" in club.messages()[-2]
    assert club.requests("POST", f"/channels/{club.channel.id}") == []
    assert club.requests("PATCH", f"/channels/{club.channel.id}") == []
