"""Two friends eight hours apart, from a plain challenge to a rematch."""

from bot.model.pace import HOUR
from tests.chat.features.club.test_history import enter_tally

SILENT = 1 << 12


async def visit(person):
    """Do all that can be done, and queue a card before leaving."""
    while await person.take_turn():
        pass
    if "to queue it" in (panel := person.panel):
        await person.tap(panel.cards[0], panel)


async def test_from_a_plain_challenge_to_a_rematch_with_talk_and_a_tally(club):
    ann, ben = club.ann, club.ben
    await ben.tap("Confirm", await enter_tally(ann, ben, wins="412", losses="412"))
    challenge = await ann.command("challenge", friend=ben, game="short")
    await club.env.advance_time(8 * HOUR)
    await ben.tap("Accept", challenge)
    assert "relaxed" in ben.panel
    await ben.say("Just up. Good luck!")
    await visit(ben)
    await club.env.advance_time(8 * HOUR)
    assert "Just up. Good luck!" in ann.panel

    table, turns = await club.room.table(1), 0
    while not table.result:
        await visit((ann, ben)[turns % 2])
        await club.env.advance_time(8 * HOUR)
        turns += 1
    winner, loser = (ann, ben) if table.result.winner == 0 else (ben, ann)
    assert "Lifetime: You lead 413–412" in winner.panel

    assert "Add a real-board game" in (await loser.tap_rare("Our record")).labels
    await loser.say("Good game")
    assert "“Good game”" in winner.dms[-1]
    await loser.tap("Rematch")
    await club.env.advance_time(8 * HOUR)
    await winner.tap("Accept", winner.dms[-1])
    assert "game 2, relaxed" in loser.panel
    assert not loser.panel.raw.flags & SILENT
