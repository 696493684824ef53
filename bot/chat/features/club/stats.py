"""Players' cards, how two people stand, and who may be looked up where."""

import discord
from discord import app_commands

from bot.buttons.club import ShowAllRecords, ShowHistory, ShowRecentGames
from bot.chat.features.coach.review import with_own_accuracy
from bot.chat.request import Feature, Request, choices, player_of
from bot.model.origin import RECORDS
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.rivalry import RivalryRefusal
from bot.model.stats import RecordsRefusal
from bot.render.club.events.event import titles_line
from bot.render.club.rivalry import history_screen, with_rivalry
from bot.render.club.stats import card_screen, recent_screen, records_page
from bot.render.duel.result import duel_record
from bot.render.screen import Screen

Someone = discord.User | discord.Member

feature = Feature()


@feature.command("stats", "A player's card: wins, skunks, form and best hands")
@app_commands.describe(
    player="Whose card (yours by default)",
    versus="Lead with their lifetime score against this player",
    game="Which kind of game (standard by default)",
)
@app_commands.choices(game=choices({kind: kind.replace("+", " with ") for kind in RECORDS}))
async def stats(
    request: Request,
    player: discord.User | None = None,
    versus: discord.User | None = None,
    game: str = "standard",
) -> None:
    user, books = player or request.interaction.user, request.store.stats
    if user.bot or (versus and versus.bot):
        raise Refused(RecordsRefusal.BOTS_HAVE_NONE)
    in_public = await may_name(request, user, versus)
    card = await books.card(user.id, game, request.guild_id, request.room.now())
    record = (player_of(versus), await books.head_to_head(user.id, versus.id, game)) if versus else None
    tallies, solos = await books.tallies(user.id), await request.store.solos.tallies(user.id)
    titles = titles_line(await request.store.events.titles(user.id), request.guild_id)
    duels = duel_record(await request.duels.store.outcomes(user.id))
    screen = card_screen(player_of(user), game, tallies, solos, card, record, titles, duels)
    screen = await with_own_accuracy(request, screen, user.id, game)
    if versus:
        screen = await led_by_rivalry(request, screen, player_of(user), player_of(versus))
    await (request.reply.public if in_public else request.reply.private)(await request.drawn(screen))


@feature.button
async def show_records(request: Request, tap: ShowAllRecords) -> None:
    tallies = await request.store.stats.tallies(tap.player)
    solos = await request.store.solos.tallies(tap.player)
    await request.show_page(tap, records_page(tap.player, tallies, solos, tap.page))


@feature.button
async def recent(request: Request, tap: ShowRecentGames) -> None:
    guild_id = request.guild_id
    card = await request.store.stats.card(request.user_id, tap.kind, guild_id, request.room.now())
    tables = await request.room.tables(card.recent if card else ())
    await request.reply.private(
        recent_screen([(table.scene(), table.seat_of(request.user_id)) for table in tables], guild_id)
    )


async def may_name(request: Request, user: Someone, versus: Someone | None) -> bool:
    """Whether their card may be shown to everyone here, and not just to the asker. It refuses for a stranger.

    A command's option accepts any user's id, so it does not prove that the asker knows that user.
    """
    rivalries, me = request.store.rivalries, request.user_id
    here = request.guild_id, request.here.channel_id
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
    rivalry = await request.store.rivalries.between(player.user_id, rival.user_id)
    duels = await request.duels.store.score(player.user_id, rival.user_id)
    return with_rivalry(card, player, rival, rivalry, duels)


@feature.button
async def show_history(request: Request, tap: ShowHistory) -> None:
    if request.user_id not in (tap.one, tap.other):
        raise Refused(RivalryRefusal.NOT_THEIR_HISTORY)
    rival_id = tap.other if request.user_id == tap.one else tap.one
    page = await request.store.rivalries.history(request.user_id, rival_id, tap.page)
    scenes = [table.scene() for table in await request.room.tables(page.games)]
    await request.show_page(tap, history_screen(page, scenes, request.user_id, rival_id))
