"""Playing a hand: opening it, picking for the crib, throwing, laying cards and counting."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.features.details import cards_named, number_named
from bot.chat.publish.seat import SeatPublisher
from bot.chat.request import Request, TapHandler
from bot.model.refusal import Refused
from bot.play.game.table import Table
from bot.render.refusal import explain
from bot.render.taps import Tap, Verb
from engine.actions import Call, Claim, Play, Throw


async def my_hand(request: Request, tap: Tap) -> None:
    table, seat = await request.seat(tap)
    await request.publisher.hand(table, seat, request.reply).open(request.reply)


async def pick(request: Request, tap: Tap) -> None:
    async with on_panel(request, tap) as (table, seat, hand):
        table.check_prompt(seat, tap.prompt)
        hand.panels.pick(tap.prompt, cards_named(tap), chosen=tap.verb is Verb.PICK)


async def throw(request: Request, tap: Tap) -> None:
    async with on_panel(request, tap) as (table, seat, _):
        await table.move(seat, tap.prompt, Throw(cards_named(tap)))


async def play(request: Request, tap: Tap) -> None:
    async with on_panel(request, tap) as (table, seat, _):
        await table.move(seat, tap.prompt, Play(cards_named(tap)[0]))


async def turn_keypad(request: Request, tap: Tap) -> None:
    async with on_panel(request, tap) as (table, seat, hand):
        table.check_prompt(seat, tap.prompt)
        hand.panels.turn_keypad(tap.prompt, number_named(tap))


async def claim(request: Request, tap: Tap) -> None:
    async with on_panel(request, tap) as (table, seat, _):
        await table.move(seat, tap.prompt, Claim(number_named(tap)))


async def call(request: Request, tap: Tap) -> None:
    async with on_panel(request, tap) as (table, seat, _):
        await table.move(seat, tap.prompt, Call(number_named(tap) if tap.detail else None))


@asynccontextmanager
async def on_panel(request: Request, tap: Tap) -> AsyncIterator[tuple[Table, int, SeatPublisher]]:
    """Serve a tap on a panel, and answer it with that panel redrawn."""
    table, seat = await request.seat(tap)
    hand, reply = request.publisher.hand(table, seat, request.reply), request.reply
    deal = table.seat_view(seat).table.deal.number
    with hand.held():
        try:
            yield table, seat, hand
        except Refused as refused:
            message = request.interaction.message
            if table.result or message is None or not message.flags.ephemeral:
                hand.panels.doubt()
                raise
            # A private panel may be beyond our reach to edit, so the answer brings a fresh one.
            await hand.open(reply, explain(refused.refusal))
        else:
            await hand.answer(reply, deal)


TAPS: dict[Verb, TapHandler] = {
    Verb.HAND: my_hand,
    Verb.PICK: pick,
    Verb.UNPICK: pick,
    Verb.THROW: throw,
    Verb.PLAY: play,
    Verb.KEYPAD: turn_keypad,
    Verb.CLAIM: claim,
    Verb.CALL: call,
}
