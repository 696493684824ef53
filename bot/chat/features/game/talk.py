"""Saying something at the table, and muting those whom one would sooner not hear."""

from dataclasses import replace

from bot.buttons import talk as taps
from bot.chat.request import Feature, Request
from bot.model.player import mute_mark
from bot.model.refusal import Refused
from bot.model.talk import MOST_MUTED, TalkRefusal, heard_by
from bot.play.game.table import Table
from bot.render.game.talk import OWN_WORDS, STOCK_LINES, said_screen, talk_screen
from bot.render.screen import Screen

feature = Feature()


@feature.button
async def open_talk(request: Request, tap: taps.OpenTalk) -> None:
    await request.aside(await _talk_screen(request, *await request.seat(tap.game)))


@feature.button
async def say_stock_line(request: Request, tap: taps.SayStockLine) -> None:
    await _say(request, *await request.seat(tap.game), STOCK_LINES[tap.line])


@feature.button
async def say_own_words(request: Request, tap: taps.SayOwnWords) -> None:
    table, seat = await request.seat(tap.game)
    if not await request.services.talk.allows_own_words(table):
        raise Refused(TalkRefusal.STOCK_LINES_ONLY)
    if typed := await request.filled_in(tap, OWN_WORDS):
        await _say(request, table, seat, typed["words"])


async def _say(request: Request, table: Table, seat: int, words: str) -> None:
    await request.services.talk.say(table, request.user_id, words)
    await request.aside(said_screen(table.scene(), seat, words), from_aside=True)


@feature.button
async def mute(request: Request, tap: taps.Mute | taps.MuteAll) -> None:
    table, seat = await request.seat(tap.game)
    preferences = await request.store.players.preferences(request.user_id)
    if isinstance(tap, taps.MuteAll):
        preferences = replace(preferences, hears_talk=not tap.on)
    else:
        speakers = (user_id for user_id, at in table.setup.people.items() if at == tap.seat != seat)
        marks = {mute_mark(request.user_id, user_id) for user_id in speakers}
        muted = preferences.muted | marks if tap.on else preferences.muted - marks
        if len(muted) > MOST_MUTED:
            raise Refused(TalkRefusal.TOO_MANY_MUTED)
        preferences = replace(preferences, muted=muted)
    await request.save_preferences(preferences)
    await request.aside(await _talk_screen(request, table, seat), from_aside=True)


async def _talk_screen(request: Request, table: Table, seat: int) -> Screen:
    await request.services.talk.check_open(table)
    preferences = await request.store.players.preferences(request.user_id)
    remarks = await request.store.talk.remarks(table.id, len(table.setup.players))
    talk = heard_by(seat, preferences, table.setup, remarks)
    own_words = await request.services.talk.allows_own_words(table)
    return talk_screen(table.scene(), seat, talk, preferences, own_words=own_words)
