"""Playing a hand: opening it, throwing, laying cards and counting, and checking the shuffle."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.buttons import game as taps
from bot.chat.features.help import open_things
from bot.chat.publish.games import CATCH_UP_SECONDS
from bot.chat.publish.seat import TABLE_WAIT_SECONDS, SeatPublisher
from bot.chat.request import Feature, Request
from bot.model.game import GameRefusal
from bot.model.refusal import Refused
from bot.play.counting import claim_count, due_to_count
from bot.play.game.table import Table
from bot.render.game.more import more_screen
from bot.render.game.pace import NOTHING_WAITS, pace_screen
from bot.render.game.shuffle import shuffle_screen
from bot.render.listing import open_list
from bot.render.refusal import explain
from engine.actions import Action, Call, Claim, Play, Throw

feature = Feature()


@feature.button
async def my_hand(request: Request, tap: taps.OpenHand) -> None:
    table, seat = await request.seat_from_table(tap.game)
    await request.seat_publisher(table, seat).open(request.reply)
    await request.services.asides.clear(request.reply)


@feature.button
async def more(request: Request, tap: taps.OpenMore) -> None:
    table, seat = await request.seat(tap.game)
    scene, table_id = table.scene(), 0
    if scene.has_table and not table.result:
        await (posts := request.publishers.table_in(table, scene.table_venue.channel_id)).load()
        table_id = posts.message_id
    beside_table = scene.has_table and scene.is_played_in(request.here.channel_id)
    await request.aside(more_screen(scene, table.seat_view(seat), table_id, beside_table=beside_table))


@feature.button
async def bring_down(request: Request, tap: taps.BringDown) -> None:
    table, seat = await request.seat_from_table(tap.game)
    publisher = request.seat_publisher(table, seat)
    request.count_as_command()
    posts = request.publishers.table_in(table, request.here.channel_id)
    await posts.load()
    from_panel = request.reply.tapped_privately
    if not (table.scene().has_table and (from_panel or request.message_id == posts.message_id)):
        raise Refused(GameRefusal.TABLE_MOVED)
    if request.here.needs_taps:
        await request.reply.acknowledge()
    posts.bring_down()
    # The answer is their hand, and sits below it.
    await posts.caught_up(TABLE_WAIT_SECONDS)
    await publisher.open(request.reply)
    await request.services.asides.clear(request.reply)


@feature.button
async def pick(request: Request, tap: taps.PickCard | taps.UnpickCard) -> None:
    async with _on_panel(request, tap) as (table, seat, publisher):
        table.check_prompt(seat, tap.prompt)
        publisher.panels.pick(tap.prompt, tap.card, tap.others, chosen=not isinstance(tap, taps.UnpickCard))


@feature.button
async def move(
    request: Request, tap: taps.ThrowCards | taps.PlayCard | taps.ClaimPoints | taps.CallPoints
) -> None:
    action: Action
    match tap:
        case taps.ThrowCards():
            action = Throw(tap.cards)
        case taps.PlayCard():
            action = Play(tap.card)
        case taps.ClaimPoints():
            action = Claim(tap.points)
        case taps.CallPoints():
            action = Call(tap.points)
    async with _on_panel(request, tap) as (table, seat, _):
        await table.move(seat, tap.prompt, action)


@feature.button
async def queue(request: Request, tap: taps.QueueCard | taps.UnqueueCard) -> None:
    async with _on_panel(request, tap) as (table, seat, publisher):
        await table.queue(seat, tap.prompt, tap.card if isinstance(tap, taps.QueueCard) else None)
        publisher.panels.note_queued()


@feature.button
async def turn_keypad(request: Request, tap: taps.TurnKeypad) -> None:
    async with _on_panel(request, tap) as (table, seat, publisher):
        table.check_prompt(seat, tap.prompt)
        publisher.panels.turn_keypad(tap.prompt, tap.start)


@feature.button
async def count_own(request: Request, tap: taps.CountOwn) -> None:
    async with _on_panel(request, tap) as (table, seat, publisher):
        try:
            await claim_count(request.room, table, seat, tap.deal, tap.points, crib=tap.crib)
        finally:
            publisher.panels.note_extras_changed()
        publisher.panels.turn_keypad(table.seat_view(seat).prompt, None)
    if table.result and (following := await request.store.games.following(table.id)):
        # Their hand in the match's next game has been waiting, and goes below this one's result.
        await publisher.caught_up(CATCH_UP_SECONDS)
        for waiting in await request.room.tables([following]):
            if not waiting.result:
                request.seat_publisher(waiting, waiting.seat_of(request.user_id)).touch()


@feature.button
async def turn_own_keypad(request: Request, tap: taps.TurnOwnKeypad) -> None:
    async with _on_panel(request, tap) as (table, seat, publisher):
        publisher.panels.turn_keypad(table.seat_view(seat).prompt, tap.start)


@feature.button
async def finish_later(request: Request, tap: taps.FinishLater) -> None:
    request.count_as_command()
    table, seat = await request.seat(tap.game)
    with request.seat_publisher(table, seat).watched():
        await (table.finish_later(seat, agreeing=False) if tap.on else table.play_on(seat))
    await request.aside(pace_screen(table.scene(), seat))


@feature.button
async def answer_finish_later(request: Request, tap: taps.AnswerFinishLater) -> None:
    async with _on_panel(request, tap) as (table, seat, _):
        await (table.finish_later(seat, agreeing=True) if tap.agreed else table.play_on(seat))


@feature.button
async def next_game(request: Request, tap: taps.NextGame) -> None:
    waiting = await _awaiting_player(request, besides=tap.game)
    if not waiting:
        await request.aside(open_list(await open_things(request), why=NOTHING_WAITS))
        return
    # In order, going round, so that a game which they pass over does not come straight back.
    table, seat = min(waiting, key=lambda each: (each[0].id < tap.game, each[0].id))
    await request.seat_publisher(table, seat).open(request.reply)
    await request.services.asides.clear(request.reply)


async def _awaiting_player(request: Request, besides: int) -> list[tuple[Table, int]]:
    """Their other games in which it is their turn. In a server, only that server's are opened."""
    return [
        (table, seat)
        for table, seat in await request.open_seats()
        if table.id != besides
        and seat in table.record.game.state.waiting
        and request.guild_id in (None, table.setup.venue.guild_id)
    ]


@asynccontextmanager
async def _on_panel(request: Request, tap: taps.GameTap) -> AsyncIterator[tuple[Table, int, SeatPublisher]]:
    """Serve a tap on a panel, and answer it with that panel redrawn."""
    table, seat = await request.seat(tap.game)
    # A seat outlasts its game only while the last hand is to be counted.
    if not (
        isinstance(tap, taps.CountOwn | taps.TurnOwnKeypad) and await due_to_count(request.room, table, seat)
    ):
        table.check_open()
    publisher, reply = request.publishers.seat(table, seat, request.reply), request.reply
    deal = tap.deal if isinstance(tap, taps.CountOwn) else publisher.panels.deal
    with publisher.watched():
        request.room.take_up(table)
        try:
            yield table, seat, publisher
        except Refused as refused:
            if table.result or not reply.tapped_privately:
                publisher.panels.invalidate()
                raise
            # A private panel may be beyond our reach to edit, so the answer brings a fresh one.
            await publisher.open(reply, explain(refused.refusal))
        else:
            if table.scene().by_turns and not table.seat_view(seat).to_move:
                publisher.panels.awaited_elsewhere = bool(await _awaiting_player(request, besides=table.id))
            await publisher.answer(reply, deal)
    # A hint is still wanted while its cards are being picked.
    if not isinstance(tap, taps.PickCard):
        await request.services.asides.clear(reply)


@feature.button
async def check_shuffle(request: Request, tap: taps.CheckShuffle) -> None:
    await request.aside(shuffle_screen((await request.room.table(tap.game)).scene()))
