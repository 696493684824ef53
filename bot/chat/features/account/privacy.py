"""What is stored about a player, a copy of it, and its deletion."""

from bot.buttons.account import ConfirmDeleteData, DeleteData, ExportData, KeepData
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.render.account.privacy import CONFIRM_DELETION, privacy_screen
from bot.render.screen import Screen, TextFile

feature = Feature()


@feature.command("privacy", "What is stored about you: see it, export it or delete it")
async def privacy(request: Request) -> None:
    await request.reply.private(privacy_screen(request.services.privacy.keep_days))


@feature.button
async def export(request: Request, _: ExportData) -> None:
    # As costly as a command, so it counts as one.
    request.services.command_rate.spend(request.user_id, request.room.now())
    file = TextFile("cribbage-data.json", await request.services.privacy.export(request.user_id))
    await request.reply.private(
        Screen("Here is your data. A game's cards are added once it is over and open.", file=file)
    )


@feature.button
async def ask_first(request: Request, _: DeleteData) -> None:
    await request.reply.update(CONFIRM_DELETION)


@feature.button
async def keep(request: Request, _: KeepData) -> None:
    await request.reply.update(privacy_screen(request.services.privacy.keep_days))


@feature.button
async def delete(request: Request, _: ConfirmDeleteData) -> None:
    services = request.services
    # Before resigning, which could end a round and deal them into the next.
    await request.nights.leave_all(request.user_id)
    # The results are shown first, so that showing them stores nothing after the deletion.
    await request.publishers.caught_up(
        table.id for table in await services.privacy.leave_games(request.user_id)
    )
    async with request.nights.paused():
        await services.privacy.erase(request.user_id)
    await request.reply.update("Your data has been deleted.")
