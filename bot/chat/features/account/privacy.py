"""What is stored about a player, a copy of it, and its deletion."""

from bot.buttons.account import ConfirmDeleteData, DeleteData, ExportData, KeepData
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.render.account.privacy import CONFIRM_DELETION, export_screen, privacy_screen

feature = Feature()


@feature.command("privacy", "What is stored about you: see it, export it or delete it")
async def privacy(request: Request) -> None:
    await request.reply.private(privacy_screen(request.services.retention.keep_days))


@feature.button
async def export(request: Request, _: ExportData) -> None:
    # This tap costs as much as a command, so it counts against the player's limit on commands.
    request.services.command_rate.spend(request.user_id, request.room.now())
    for name, content in (await request.services.privacy.export(request.user_id)).items():
        await request.reply.private(export_screen(name, content))


@feature.button
async def ask_first(request: Request, _: DeleteData) -> None:
    await request.reply.update(CONFIRM_DELETION)


@feature.button
async def keep(request: Request, _: KeepData) -> None:
    await request.reply.update(privacy_screen(request.services.retention.keep_days))


@feature.button
async def delete(request: Request, _: ConfirmDeleteData) -> None:
    await request.services.privacy.erase(request.player, request.publishers.caught_up)
    await request.reply.update("Your data has been deleted.")
