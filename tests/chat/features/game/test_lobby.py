"""Tables of three and four."""

from bot.model.pace import MINUTE
from engine.computer import Level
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


async def test_in_a_rematch_of_three_everyone_has_their_old_seat_and_the_loser_deals(club):
    await club.set_up(THREE, club.ann, club.ben, club.cat)
    await club.ben.resign()
    await club.ann.tap("Rematch")
    lobby = club.last
    await club.cat.tap("Join", lobby)
    await club.ben.tap("Rematch")
    assert "Ann v Ben v Cat" in lobby
    assert "Ben deals first" in lobby
