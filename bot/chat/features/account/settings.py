"""A player's settings."""

from dataclasses import replace
from typing import Any

from bot.buttons.account import SetAlerts, SetHandPlace
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.render.account.settings import settings_screen

feature = Feature()


@feature.command("settings", "Choose where your hand goes, and whether you get turn alerts")
async def settings(request: Request) -> None:
    await request.reply.private(settings_screen(await request.store.players.preferences(request.user_id)))


@feature.button
async def set_hand_place(request: Request, tap: SetHandPlace) -> None:
    await _change(request, hand_place=tap.place)
    for table, seat in await request.open_seats():
        if table.scene().has_table and not table.result:
            await request.seat_publisher(table, seat).move_to(tap.place)


@feature.button
async def set_alerts(request: Request, tap: SetAlerts) -> None:
    await _change(request, alerts=tap.on)


async def _change(request: Request, **changes: Any) -> None:
    preferences = replace(await request.store.players.preferences(request.user_id), **changes)
    await request.store.players.save_preferences(request.user_id, preferences)
    await request.reply.update(settings_screen(preferences))
