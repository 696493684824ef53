"""A rematch asks the same people, where they were playing."""

from bot.model.pace import MINUTE
from tests.positions import ANN_TO_LEAD


async def four_finish(club):
    lobby, dan = await club.ann.command("table"), club.person("Dan")
    for person, side in ((club.cat, "red"), (club.ben, "blue"), (dan, "blue")):
        await person.tap(f"Join {side}", lobby)
    await dan.take_turn(await dan.tap("My hand", club.table))
    await club.ann.resign()
    return dan


async def test_four_are_asked_where_they_played_and_keep_their_sides(club):
    dan = await four_finish(club)
    await club.restart()
    dms = len(dan.dms)
    offer = await club.ben.tap("Rematch", club.last)
    assert offer.raw.ping_user_ids == [dan.id], "he had moved to the channel"
    assert len(dan.dms) == dms
    stranger = club.person("Eve")
    for label in ("Accept", "Decline"):
        assert "for those who played" in await stranger.tap(label, offer)

    anns, cats = club.ann.dms[-1], club.cat.dms[-1]
    await club.cat.tap("Accept", cats)
    assert cats.labels == ["Decline"]
    assert "You have accepted" in await club.cat.tap("Accept", offer)
    await dan.tap("Accept", offer)
    assert all("Waiting for Ann." in seen for seen in (offer, anns, cats))
    await club.restart()
    await club.ann.tap("Accept", anns)
    assert "Ann & Cat v Ben & Dan" in offer
    assert [(seen.text, seen.labels) for seen in (anns, cats)] == [("The rematch has begun.", [])] * 2
    assert await club.ann.take_turn()


async def test_a_refusal_or_an_expiry_shows_on_every_copy(club):
    await club.set_up(ANN_TO_LEAD)
    await club.ann.resign()
    copies = [await club.ann.tap("Rematch"), club.last, club.ben.dms[-1]]
    assert copies[1].raw.ping_user_ids == []
    await club.ben.tap("Decline", copies[2])
    assert {seen.text for seen in copies} == {"Ben declined Ann's offer of a rematch."}
    copies = [await club.ann.tap("Rematch"), club.last, club.ben.dms[-1]]
    await club.env.advance_time(11 * MINUTE)
    assert {seen.text for seen in copies} == {"Ann's offer of a rematch has expired."}


async def test_an_opponent_who_has_closed_their_dms_is_mentioned(club):
    await club.set_up(ANN_TO_LEAD)
    await club.ann.resign()
    club.ben.close_dms()
    offer = await club.ann.tap("Rematch", club.last)
    mention = club.last
    assert mention.raw.ping_user_ids == [club.ben.id]
    await club.ben.tap("Accept", mention)
    assert "Ann deals first" in offer
    assert not mention.buttons


async def test_a_channel_that_has_come_back_can_have_the_rematch(club):
    await club.set_up(ANN_TO_LEAD)
    club.deny(send_messages=False)
    await club.env.settle()
    await club.ann.resign()
    assert "Send Messages" in await club.ann.tap("Rematch")
    club.deny()
    await club.env.settle()
    await club.ann.tap("Rematch")
    await club.ben.tap("Accept", club.ben.dms[-1])
    assert "Game 2" in club.table
