"""Matches, which go on from game to game by themselves."""

from bot.model.origin import MatchGame
from bot.model.pace import DAY, MINUTE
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


async def a_break_after_game_one(club):
    await club.set_up(at(80, 120, ANN_TO_LEAD + "play: 7D"), origin=MatchGame(Match(3, Scale.CASUAL)))
    await club.ben.tap("8♣")
    await club.env.advance_time(1)
    await club.env.advance_time(6 * MINUTE)


async def test_a_match_waits_with_its_score_until_both_agree_to_resume(club):
    await a_break_after_game_one(club)
    result = club.last
    assert "Match to 3: Ann 0, Ben 2.\nThe match waits" in result
    assert "The match waits" in club.ann.panel
    assert "Rematch" not in result.labels
    assert "not playing" in await club.cat.tap("Resume the match", result)
    await club.ann.tap("Resume the match")
    assert "already asked" in await club.ann.tap("Resume the match", result)
    await club.ben.tap("Decline", club.ben.dms[-1])
    await club.restart(down_for=30 * DAY)

    games = await club.ben.command("games")
    assert "against Ann · 2–0 · waiting to be resumed" in games
    await club.ben.tap("Resume match 2", games)
    assert await club.store.games.open_for(club.ann.id) == []
    asked = club.ann.dms[-1]
    assert "It stands at Ann 0, Ben 2." in asked
    await club.ann.tap("Accept", asked)
    assert "Game 2 of the match.\nAnn deals first." in club.messages()[-2]
    assert "Match to 3: You 0, Ben 2" in club.ann.panel
    assert "waiting" not in await club.ben.command("games")
    assert "Play has gone on" in await club.ann.tap("Resume the match", result)


async def test_a_match_that_lost_its_channel_is_resumed_by_dm(club):
    await a_break_after_game_one(club)
    club.refuse("POST", f"/channels/{club.channel.id}/messages", 403, 50001)
    assert "You have asked to resume" in await club.ann.tap("Resume the match")
    await club.ben.tap("Accept", club.ben.dms[-1])
    assert "Match to 3: Ann 0, You 2" in club.ben.panel
    assert await club.ben.take_turn()


async def test_a_match_that_nobody_began_does_not_wait(club):
    await club.challenge(match=3)
    await club.env.advance_time(6 * MINUTE)
    assert "The match ends with no winner." in club.last
    assert "Rematch" in club.last.labels
    assert "no open games" in await club.ann.command("games")


async def test_a_waiting_match_stops_when_a_player_is_deleted(club):
    await a_break_after_game_one(club)
    page = await club.ann.command("privacy")
    for label in ("Delete my data", "Delete it all"):
        await club.ann.tap(label, page)
    assert "deleted their data" in await club.ben.tap("Resume the match")
    assert "waiting" not in await club.ben.command("games")


async def test_resigning_shows_the_score_of_the_match_that_it_gives_up(club):
    await club.set_up(ANN_TO_LEAD, origin=MatchGame(Match(3, points=(2, 0), played=2)))
    asked = await club.ann.ask_to_resign()
    assert "Match to 3: You 2, Ben 0" in asked
    assert "Ben wins the match" in asked


async def test_a_short_match_offers_no_double_skunk(club):
    options = {"friend": club.ben, "match": 7, "scale": "casual-4"}
    assert "(win 1, skunk 2)" in await club.ann.command("challenge", game="short", **options)
    assert "double skunk 4)" in await club.ann.command("challenge", **options)


async def test_a_waiting_match_lapses_as_a_game_does(club):
    await a_break_after_game_one(club)
    result = club.last
    assert "waits at that score for 14 days" in result
    await club.env.advance_time(13 * DAY)
    await club.restart(down_for=30 * DAY)
    assert "waiting to be resumed" in await club.ann.command("games")
    await club.env.advance_time(DAY)
    assert "no open games" in await club.ann.command("games")
    assert "This match has lapsed" in await club.ann.tap("Resume the match", result)
    await club.restart()
    assert "no open games" in await club.ben.command("games")


async def test_an_offer_to_resume_that_was_made_in_time_stands(club):
    await a_break_after_game_one(club)
    await club.env.advance_time(14 * DAY - 5 * MINUTE)
    await club.ann.tap("Resume the match")
    await club.env.advance_time(6 * MINUTE)
    await club.ben.tap("Accept", club.ben.dms[-1])
    assert "Match to 3: Ann 0, You 2" in club.ben.panel
