"""Matches, which go on from game to game by themselves."""

from bot.model.origin import MatchGame
from engine.match import Match, Scale
from tests.positions import ANN_TO_LEAD, at


async def test_a_match_goes_on_by_itself_with_the_loser_dealing(club):
    await club.set_up(at(80, 120, ANN_TO_LEAD + "play: 7D"), origin=MatchGame(Match(3, Scale.CASUAL)))
    await club.ben.tap("8♣")
    await club.env.advance_time(1)
    *_, result, opening, table = club.messages()
    assert "Match to 3: Ann 0, Ben 2" in result
    assert "Rematch" not in result.labels
    assert "Game 2 of the match.\nAnn deals first." in opening
    assert "Match to 3: Ann 0, Ben 2" in table
    await club.restart(clean=False)
    await club.play()
    assert "wins the match!" in club.last
    await club.ann.tap("Rematch", club.last)
    await club.ben.tap("Accept", club.last)
    assert "Match to 3: Ann 0, Ben 0" in club.table


async def test_a_crash_between_the_games_of_a_match_loses_neither(club):
    await club.set_up(at(100, 120, ANN_TO_LEAD + "play: 7D"), origin=MatchGame(Match(2)))
    club.room.stop_clocks()
    await club.ben.tap("8♣")
    assert await club.store.games.following(1) is None
    for _ in range(2):
        await club.restart(clean=False)
    assert await club.store.games.open_for(club.ann.id) == [2]
