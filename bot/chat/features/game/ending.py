"""Ending a game early: resigning, claiming from an absent player, and a moderator's call."""

from discord import app_commands

from bot.chat.request import Command, Request, TapHandler, served
from bot.model.game import GameRefusal, NoResult
from bot.model.refusal import Refused
from bot.render.game.ending import confirm_resign
from bot.render.game.listing import MOST_BUTTONS, tables_to_end
from bot.render.taps import Tap, Verb


async def resign(request: Request, tap: Tap) -> None:
    table, seat = await request.seat(tap)
    await request.reply.private(confirm_resign(table.scene(), seat, table.if_resigned(seat)))


async def resign_confirmed(request: Request, tap: Tap) -> None:
    table, seat = await request.seat(tap)
    # The number that a move's button gives to the prompt is here the skunk that the player was warned of.
    if await table.resign(seat, agreed_skunk=tap.prompt):
        await request.reply.update("You have resigned.")
    else:
        await request.reply.update(confirm_resign(table.scene(), seat, table.if_resigned(seat)))


async def keep_playing(request: Request, tap: Tap) -> None:
    table, _ = await request.seat(tap)
    table.check_open()
    await request.reply.update("The game goes on.")


async def claim_game(request: Request, tap: Tap) -> None:
    table, seat = await request.seat(tap)
    await table.claim(seat)
    await request.reply.private("You have claimed the game.")


@app_commands.command(description="Moderators: end a game in this channel, with no result")
@served
async def end(request: Request) -> None:
    _check_moderator(request)
    game_ids = await request.store.games.open_in_channel(request.interaction.channel_id or 0)
    tables = await request.room.tables(game_ids[:MOST_BUTTONS])
    await request.reply.private(tables_to_end([table.scene() for table in tables]))


async def end_confirmed(request: Request, tap: Tap) -> None:
    _check_moderator(request)
    table = await request.room.table(tap.subject)
    if table.setup.venue.channel_id != request.interaction.channel_id:
        raise Refused(GameRefusal.OTHER_CHANNEL)
    table.check_open()
    await table.abandon(NoResult.ENDED_BY_MODERATOR)
    await request.reply.update(f"Game {table.id} has been ended, with no result.")


def _check_moderator(request: Request) -> None:
    if not request.moderates:
        raise Refused(GameRefusal.NOT_MODERATOR)


COMMANDS: list[Command] = [end]
TAPS: dict[Verb, TapHandler] = {
    Verb.RESIGN: resign,
    Verb.CONFIRM_RESIGN: resign_confirmed,
    Verb.STAY: keep_playing,
    Verb.CLAIM_GAME: claim_game,
    Verb.END_GAME: end_confirmed,
}
