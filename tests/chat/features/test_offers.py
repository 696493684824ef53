"""What holds for every kind of offer."""

import pytest

KINDS = ["challenge", "duel"]


@pytest.mark.parametrize("kind", KINDS)
async def test_the_host_is_told_of_a_refusal_in_a_dm_channel_that_had_gone_stale(club, kind):
    await club.store.players.save_dm_channel(club.ann.id, 404)
    await club.ben.tap("Decline", await club.ann.command(kind, friend=club.ben))
    (told,) = club.ann.dms
    assert "**Ben** has declined your" in told


@pytest.mark.parametrize("kind", KINDS)
async def test_an_offer_does_not_start_in_a_channel_that_has_since_been_ruled_out(club, kind):
    offer = await club.ann.command(kind, friend=club.ben)
    await club.configure(add_channel=(lounge := club.guild.create_text_channel("lounge")))
    await club.ben.tap("Accept", offer)
    assert f"<#{lounge.id}>" in club.ben.sees()[-1]
    assert await club.store.database.run("SELECT id FROM games UNION SELECT id FROM duels") == []


@pytest.mark.parametrize("kind", KINDS)
async def test_a_private_copy_has_only_the_buttons_that_its_reader_can_use(club, kind):
    await club.ann.command(kind, friend=club.ben)
    seen = [await each.tap("Open offer 1", await each.command("games")) for each in (club.ann, club.ben)]
    assert [each.labels for each in seen] == [["Withdraw"], ["Accept", "Decline"]]


@pytest.mark.parametrize("kind", KINDS)
async def test_an_answer_on_a_private_copy_shows_in_the_channel(club, kind):
    offer = await club.ann.command(kind, friend=club.ben)
    await club.ben.tap("Accept", await club.ben.tap("Open offer 1", await club.ben.command("games")))
    assert "Accept" not in offer.labels
    assert len(club.ben.panel.cards) == 6


async def test_a_stranger_cannot_open_an_offer(club):
    await club.ann.command("challenge", friend=club.ben)
    (button,) = (listed := await club.ben.command("games")).buttons
    assert "no longer open" in await club.cat.tap_stale(button, await club.cat.command("games"))
    assert "from Ann" in listed


async def test_the_list_has_all_that_is_open_with_what_waits_on_me_first(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    await ann.command("challenge", friend=cat)
    await ann.command("challenge", ann.user.dm_channel)
    await ann.command("solitaire")
    await ben.command("duel", friend=ann)
    await club.challenge(cat, ann)
    await ann.command("night")
    listed = await ann.command("games", ann.user.dm_channel)
    assert listed.labels == [
        *("Open game 1", "Open offer 3", "Open solitaire"),
        *("Open offer 1", "Open offer 2", "Open event 1"),
    ]
    assert "from Ben · duel · **yours to answer**" in listed
    assert "to anyone · invite code" in listed
    for label in listed.labels:
        assert (await ann.tap(label, await ann.command("games", ann.user.dm_channel))).buttons, label


async def test_an_unknown_button_says_so_and_opens_the_list(club):
    await club.challenge()
    answer = await club.ann.tap_stale({"custom_id": "crib:retired:1:0:"}, club.table)
    assert answer.private
    assert answer.text.startswith("That button is out of date.")
    assert answer.labels == ["Open game 1"]


@pytest.mark.parametrize("upgraded", [False, True])
async def test_open_offers_are_drawn_again_only_by_a_release_with_other_buttons(club, upgraded):
    offer = await club.ann.command("challenge")
    offer.raw.content = "As an older release drew it"

    def forget_the_buttons():
        club.run_sql("UPDATE runs SET buttons = NULL")

    await club.restart(meanwhile=forget_the_buttons if upgraded else None)
    assert ("Anyone may accept" in offer) == upgraded
