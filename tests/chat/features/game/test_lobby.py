"""Tables of three and four."""

from bot.model.pace import MINUTE
from engine.computer import Level
from engine.notation import read_game, write_game
from tests.positions import THREE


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
    assert "Ben, in orange, on" in club.table.raw.attachments[0]["description"]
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
    assert "Ann & Ben v Computer A & Computer B" in club.messages()[-2]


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
    asked = await club.ben.tap("Claim the game")
    assert "Ann loses, for running out of time.\nYou & Computer get no result." in asked
    assert "Claim the game" in club.table.labels
    await club.ben.tap("End the game", asked)
    assert "Ann loses\nAnn ran out of time.\nBen & Computer get no result." in club.last
    assert await club.store.stats.tallies(club.ben.id) == []


async def test_in_a_rematch_of_three_everyone_has_their_old_seat_and_the_loser_deals(club):
    await club.set_up(THREE, club.ann, club.ben, club.cat)
    await club.ben.resign()
    await club.ann.tap("Rematch")
    lobby = club.last
    await club.cat.tap("Accept", lobby)
    await club.ben.tap("Rematch")
    assert "Ann v Ben v Cat" in lobby
    assert "Ben deals first" in lobby


async def only_ann_throws(club):
    lobby = await club.ann.command("table", players=3)
    for person in (club.ben, club.cat):
        await person.tap("Join", lobby)
    await club.ann.take_turn()
    await club.env.advance_time(5 * MINUTE + 1)
    return await club.ann.tap("Claim the game")


async def test_with_three_everyone_who_is_late_loses(club):
    asked = await only_ann_throws(club)
    assert "Ben & Cat lose, for running out of time.\nYou get no result." in asked
    await club.ann.tap("End the game", asked)
    assert "Ben & Cat lose\nBen and Cat ran out of time.\nAnn gets no result." in club.last
    losses = [await club.store.stats.tallies(person.id) for person in (club.ann, club.ben, club.cat)]
    assert [[each.losses for each in tallies] for tallies in losses] == [[], [1], [1]]
    game = (await club.store.games.load(1)).game
    assert write_game(game).endswith("ended: forfeited B C\n")
    assert read_game(write_game(game)).result == game.result


async def test_a_claim_of_three_is_asked_again_if_it_would_now_beat_fewer(club):
    asked = await only_ann_throws(club)
    await club.ben.take_turn()
    assert "only while you wait" in await club.ann.tap("End the game", asked)
    await club.env.advance_time(48 * 60 * MINUTE + 1)
    await club.ann.tap("End the game", asked)
    assert "Cat loses, for running out of time.\nYou & Ben get no result." in asked
    await club.ann.tap("End the game", asked)
    assert "Cat loses\n" in club.last


async def test_resigning_says_what_it_costs_the_others(club):
    await club.set_up(THREE, club.ann, club.ben, club.cat)
    assert "the other two get no result" in await club.ben.ask_to_resign()
    lobby = await club.ann.command("table")
    await club.cat.tap("Join red", lobby)
    await club.ann.tap("Add computers", lobby)
    assert "Your partner, Cat, takes the same loss." in await club.ann.ask_to_resign()
