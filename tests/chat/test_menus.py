"""A choice in a menu is routed as a button is, and trusted no further."""

import pytest
import simcord

from bot.buttons.club import ConfirmTakeOffBoards
from bot.buttons.game import OpenHand
from bot.buttons.help import ChallengePicked
from tests.club import MENU


async def choose(person, *values):
    board = await person.command("leaderboard")
    data = {"custom_id": board.buttons[0]["custom_id"], "component_type": MENU, "values": list(values)}
    return person._answer(await simcord.actors._component_interaction(person.member, board.raw, data))


@pytest.mark.parametrize(
    "values", [[], [""], [7], ["crib:menu:0"], [OpenHand(1).custom_id] * 2, [ChallengePicked().custom_id]]
)
async def test_a_value_that_is_no_choice_is_out_of_date(club, values):
    assert "out of date" in await choose(club.ann, *values)


async def test_a_value_has_its_stamp_checked(club):
    await club.challenge()
    assert len((await choose(club.ann, OpenHand(1).stamped(club.store.runs.stamp))).cards) == 6
    assert (await choose(club.ann, OpenHand(1).stamped("other"))).cards == []


async def test_a_value_gives_no_more_rights_than_its_button(club):
    assert "Only a moderator" in await choose(club.ann, ConfirmTakeOffBoards(club.ben.id).custom_id)
