"""A player's settings, and their data: what is stored, a copy of it, and its deletion."""

from dataclasses import replace
from typing import Any

from bot.buttons import account as taps
from bot.buttons.help import OpenSettings
from bot.chat.request import Feature, Request
from bot.render.account import (
    CONFIRM_DELETION,
    export_screen,
    privacy_screen,
    settings_screen,
    table_settings_screen,
)

feature = Feature()


@feature.command(
    "settings", "Your hand, alerts, pace, counting your own, talk, and words only for screen readers"
)
async def settings(request: Request) -> None:
    await open_settings(request, OpenSettings())


@feature.button
async def open_settings(request: Request, _: OpenSettings) -> None:
    await request.reply.private(settings_screen(await request.store.players.preferences(request.user_id)))


@feature.button
async def set_hand_place(request: Request, tap: taps.SetHandPlace) -> None:
    await _change(request, hand_place=tap.place)
    for table, seat in await request.open_seats():
        if table.scene().has_table and not table.result:
            await request.seat_publisher(table, seat).move_to(tap.place)


@feature.button
async def set_alerts(request: Request, tap: taps.SetAlerts) -> None:
    await _change(request, alerts=tap.on)


@feature.button
async def set_pace(request: Request, tap: taps.SetPace | taps.LetPaceFit) -> None:
    await _change(request, pace=tap.pace if isinstance(tap, taps.SetPace) else None)


@feature.button
async def set_words_only(request: Request, tap: taps.SetWordsOnly) -> None:
    await _change(request, words_only=tap.on)


@feature.button
async def turn_page(request: Request, tap: taps.TurnSettings) -> None:
    await _show(request, at_the_table=tap.at_the_table)


@feature.button
async def set_counts_own(request: Request, tap: taps.SetCountsOwn) -> None:
    await _change(request, at_the_table=True, counts_own=tap.on)


@feature.button
async def set_asks_first(request: Request, tap: taps.SetAsksFirst) -> None:
    await _change(request, at_the_table=True, asks_first=tap.on)


@feature.button
async def set_hears_talk(request: Request, tap: taps.SetHearsTalk) -> None:
    await _change(request, at_the_table=True, hears_talk=tap.on)


@feature.button
async def unmute_everyone(request: Request, _: taps.UnmuteEveryone) -> None:
    await _change(request, at_the_table=True, muted=frozenset())


async def _change(request: Request, *, at_the_table: bool = False, **changes: Any) -> None:
    preferences = await request.store.players.preferences(request.user_id)
    await request.save_preferences(replace(preferences, **changes))
    await _show(request, at_the_table=at_the_table)


async def _show(request: Request, *, at_the_table: bool) -> None:
    preferences = await request.store.players.preferences(request.user_id)
    if at_the_table:
        record = await request.store.counting.record(request.user_id)
        await request.reply.update(table_settings_screen(preferences, record))
    else:
        await request.reply.update(settings_screen(preferences))


@feature.command("privacy", "What is stored about you: see it, export it or delete it")
async def privacy(request: Request) -> None:
    await request.reply.private(privacy_screen(request.services.retention.keep_days))


@feature.button
async def export(request: Request, _: taps.ExportData) -> None:
    request.count_as_command()
    for name, content in (await request.services.privacy.export(request.user_id)).items():
        await request.reply.private(export_screen(name, content))


@feature.button
async def ask_first(request: Request, _: taps.DeleteData) -> None:
    await request.reply.update(CONFIRM_DELETION)


@feature.button
async def keep(request: Request, _: taps.KeepData) -> None:
    await request.reply.update(privacy_screen(request.services.retention.keep_days))


@feature.button
async def delete(request: Request, _: taps.ConfirmDeleteData) -> None:
    await request.services.privacy.erase(request.player, request.publishers.caught_up)
    request.services.histories.forget_player(request.user_id)
    await request.reply.update("Your data has been deleted.")
