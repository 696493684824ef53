"""Players' cards."""

import discord
from discord import app_commands

from bot.buttons.club import ShowAllRecords, ShowRecentGames
from bot.chat.feature import Feature
from bot.chat.features.club.rivalry import led_by_rivalry, may_name
from bot.chat.features.coach.review import with_own_accuracy
from bot.chat.features.game.options import choices
from bot.chat.paging import show_page
from bot.chat.request import Request, player_of
from bot.model.leaderboard import RecordsRefusal
from bot.model.origin import RECORDS
from bot.model.refusal import Refused
from bot.render.club.events.history import titles_line
from bot.render.club.stats import card_screen, recent_screen, records_page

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
    screen = card_screen(player_of(user), game, tallies, solos, card, record, titles)
    screen = await with_own_accuracy(request, screen, user.id, game)
    if versus:
        screen = await led_by_rivalry(request, screen, player_of(user), player_of(versus))
    await (request.reply.public if in_public else request.reply.private)(await request.drawn(screen))


@feature.button
async def show_records(request: Request, tap: ShowAllRecords) -> None:
    tallies = await request.store.stats.tallies(tap.player)
    solos = await request.store.solos.tallies(tap.player)
    await show_page(request, tap, records_page(tap.player, tallies, solos, tap.page))


@feature.button
async def recent(request: Request, tap: ShowRecentGames) -> None:
    guild_id = request.guild_id
    card = await request.store.stats.card(request.user_id, tap.kind, guild_id, request.room.now())
    tables = await request.room.tables(card.recent if card else ())
    await request.reply.private(
        recent_screen([(table.scene(), table.seat_of(request.user_id)) for table in tables], guild_id)
    )
