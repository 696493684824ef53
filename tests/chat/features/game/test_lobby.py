"""Three and four players, muggins, matches and the solo games, each played to its end."""

import pytest

from bot.model.origin import MatchGame
from bot.model.pace import MINUTE
from engine.computer import Level
from engine.match import Match, Scale
from tests.positions import ANN_TO_LEAD, MUGGINS, THREE, at


async def test_three_people_fill_a_table_and_play_it_out(club):
    lobby = await club.ann.command("table", players=3)
    await club.ben.tap("Join", lobby)
    assert "already have" in await club.ben.tap("Join", lobby)
    await club.ben.tap("Leave", lobby)
    assert lobby.text.count("empty seat") == 2
    await club.restart()
    for person in (club.cat, club.ben):
        await person.tap("Join", lobby)
    assert "Ann v Cat v Ben" in lobby
    assert "Orange on" in club.table.raw.attachments[0]["description"]
    await club.play(club.ann, club.ben, club.cat)
    assert "wins, 121–" in club.last
    assert "Three-player" in await club.ben.command("stats")


async def test_partners_choose_sides_and_computers_fill_the_rest(club):
    lobby = await club.ann.command("table", muggins=True)
    await club.ben.tap("Join blue", lobby)
    await club.ben.tap("Join red", lobby)
    assert "Join red" not in lobby.enabled
    assert "Only" in await club.ben.tap("Add computers", lobby)
    await club.ann.tap("Add computers", lobby)
    assert "Ann & Ben v Computer A & Computer B" in lobby
    assert not set(club.ann.panel.cards) & set(club.ben.panel.cards)
    await club.play(until=lambda: "Deal 2" in club.table)
    await club.restart()
    await club.play()
    assert "win, 121–" in club.last
    ann, ben = [(await club.store.stats.tallies(person.id)) for person in (club.ann, club.ben)]
    assert ann == ben
    assert (ann[0].kind, ann[0].against_computer, ann[0].games) == ("partners+muggins", True, 1)

    await club.ben.tap("Rematch", club.last)
    await club.ann.tap("Rematch")
    assert "Ann & Ben" in club.last


async def test_with_three_the_winner_alone_is_credited(club):
    await club.set_up("score: 95 120 80\n" + THREE + "play: KS QD 8C", club.ann, club.ben, club.cat)
    await club.ben.tap("A♥")
    tallies = [(await club.store.stats.tallies(person.id))[0] for person in (club.ann, club.ben, club.cat)]
    assert [(each.wins, each.losses, each.skunks_given, each.skunks_taken) for each in tallies] == [
        (0, 1, 0, 0),
        (1, 0, 1, 0),
        (0, 1, 0, 1),
    ]


async def test_with_three_an_absent_player_loses_and_the_others_get_no_result(club):
    await club.set_up(THREE, club.ann, club.ben, Level.CLUB)
    await club.env.advance_time(5 * MINUTE + 1)
    await club.ben.tap("Claim the game")
    assert "Ann loses\nAnn ran out of time.\nThe others get no result." in club.last
    assert await club.store.stats.tallies(club.ben.id) == []


@pytest.mark.parametrize(
    ("game", "terms"), [("short", "Short game to 61"), ("five-card", "Five-card cribbage to 61")]
)
async def test_a_challenge_states_its_terms_and_is_played_to_61(club, game, terms):
    challenge = await club.ann.command("challenge", friend=club.ben, game=game, muggins=True)
    assert f"{terms} · muggins · 5 minutes a move" in challenge
    await club.ben.tap("Accept", challenge)
    await club.play()
    assert "wins, 61–" in club.last
    assert "Against people" not in await club.ann.command("stats")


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


async def test_options_that_make_no_sense_are_explained(club):
    assert "six-card" in await club.ann.command("vs-bot", level="expert", game="five-card")
    assert "Add `match`" in await club.ann.command("vs-bot", scale="acc")
    assert "match to 7 ACC points (win 2, skunk 3" in await club.ann.command("vs-bot", match=7, scale="acc")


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


async def test_in_a_rematch_of_three_everyone_has_their_old_seat_and_the_loser_deals(club):
    await club.set_up(THREE, club.ann, club.ben, club.cat)
    await club.ben.resign()
    await club.ann.tap("Rematch")
    lobby = club.last
    await club.cat.tap("Join", lobby)
    await club.ben.tap("Rematch")
    assert "Ann v Ben v Cat" in lobby
    assert "Ben deals first" in lobby
