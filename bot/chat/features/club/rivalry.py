"""How two people stand, and who may be looked up where."""

import discord

from bot.buttons.records import ShowHistory
from bot.chat.feature import Feature
from bot.chat.paging import show_page
from bot.chat.request import Request
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.rivalry import RivalryRefusal
from bot.render.club.rivalry import history_screen, with_rivalry
from bot.render.screen import Screen
from bot.store.club.rivalries import RivalryStore

Someone = discord.User | discord.Member

feature = Feature()


async def may_name(request: Request, user: Someone, versus: Someone | None) -> bool:
    """Whether their card may be shown to everyone here, and not just to the asker. It refuses for a stranger.

    A command's option accepts any user's id, so it does not prove that the asker knows that user.
    """
    rivalries, me = RivalryStore(request.store.database), request.user_id
    assert request.interaction.channel_id is not None
    here = request.guild_id, request.interaction.channel_id
    in_public = True
    for each in filter(None, (user, versus)):
        # Discord may not say who is in a DM, but whoever has played there is.
        if _is_here(request, each) or (
            not request.guild_id and await rivalries.have_met_in(me, each.id, *here)
        ):
            continue
        if not await rivalries.have_met(me, each.id):
            raise Refused(RivalryRefusal.STRANGER)
        in_public = False
    if versus and versus.id == user.id:
        raise Refused(RivalryRefusal.SAME_PLAYER)
    if (
        versus
        and me not in (user.id, versus.id)
        and not await rivalries.have_met_in(user.id, versus.id, *here)
    ):
        raise Refused(RivalryRefusal.NOT_MET_HERE)
    # The bot's own DM has no other reader.
    return in_public or request.interaction.context.dm_channel


def _is_here(request: Request, user: Someone) -> bool:
    recipients = getattr(request.interaction.channel, "recipients", ())
    return isinstance(user, discord.Member) or user in (request.interaction.user, *recipients)


async def led_by_rivalry(request: Request, card: Screen, player: Player, rival: Player) -> Screen:
    assert player.user_id is not None
    assert rival.user_id is not None
    rivalry = await RivalryStore(request.store.database).between(player.user_id, rival.user_id)
    return with_rivalry(card, player, rival, rivalry)


@feature.button
async def show_history(request: Request, tap: ShowHistory) -> None:
    if request.user_id not in (tap.one, tap.other):
        raise Refused(RivalryRefusal.NOT_THEIR_HISTORY)
    rival_id = tap.other if request.user_id == tap.one else tap.one
    page = await RivalryStore(request.store.database).history(request.user_id, rival_id, tap.page)
    scenes = [table.scene() for table in await request.room.tables(page.games)]
    await show_page(request, tap, history_screen(page, scenes, request.user_id, rival_id))
