"""The end of a game: resigning, claiming it or calling it off, a moderator's call, and playing again."""

import asyncio
from dataclasses import replace

from bot.buttons import game as taps
from bot.buttons.game import Rematch, ResumeMatch
from bot.chat.features import offers
from bot.chat.request import Feature, Request
from bot.model.game import GameRefusal, NoResult
from bot.model.offer import ChannelUnusable, LobbyRefusal, Offer, RematchElsewhere
from bot.model.refusal import Refusal, Refused
from bot.play.game.table import Table
from bot.render.game.ending import OWN_GAME, confirm_claim, confirm_end, confirm_resign, tables_to_end
from bot.render.screen import Screen, lines

feature = Feature()


@feature.button
async def resign(request: Request, tap: taps.Resign) -> None:
    table, seat = await request.seat(tap.game)
    await request.aside(_ask_to_resign(table, seat))


@feature.button
async def resign_confirmed(request: Request, tap: taps.ConfirmResign) -> None:
    table, seat = await request.seat(tap.game)
    with request.seat_publisher(table, seat).watched():
        resigned = await table.resign(seat, agreed_skunk=tap.skunk)
    if resigned:
        await request.reply.update("You have resigned.")
    else:
        await request.reply.update(_ask_to_resign(table, seat))


def _ask_to_resign(table: Table, seat: int) -> Screen:
    return confirm_resign(table.scene(), seat, table.if_resigned(seat), may_call_off=table.may_call_off(seat))


@feature.button
async def call_off(request: Request, tap: taps.CallOff) -> None:
    table, seat = await request.seat(tap.game)
    with request.seat_publisher(table, seat).watched():
        await table.call_off(seat)
    await request.reply.update("You have called the game off, with no result.")


@feature.button
async def keep_playing(request: Request, tap: taps.KeepPlaying) -> None:
    table, _ = await request.seat(tap.game)
    table.check_open()
    await request.reply.update("The game goes on.")


@feature.button
async def claim_game(request: Request, tap: taps.ClaimGame) -> None:
    table, seat = await request.seat_from_table(tap.game)
    with request.seat_publisher(table, seat).watched():
        claimed = await table.claim(seat)
    await request.reply.private(
        "You have claimed the game." if claimed else confirm_claim(table.scene(), seat)
    )


@feature.button
async def claim_confirmed(request: Request, tap: taps.ConfirmClaim) -> None:
    table, seat = await request.seat(tap.game)
    with request.seat_publisher(table, seat).watched():
        claimed = await table.claim(seat, agreed_late=tap.late)
    await request.reply.update("You have ended the game." if claimed else confirm_claim(table.scene(), seat))


@feature.command("end", "Moderators: end a game in this channel, with no result")
async def end(request: Request) -> None:
    await request.reply.private(await _games_to_end(request, 0))


@feature.button
async def turn_page(request: Request, tap: taps.TurnGamesToEnd) -> None:
    await request.reply.update(await _games_to_end(request, tap.page))


@feature.button
async def ask_to_end(request: Request, tap: taps.AskToEndGame) -> None:
    table = await _game_to_end(request, tap.game)
    if not await _offered_resignation(request, table):
        await request.reply.update(confirm_end(table.scene()))


@feature.button
async def end_confirmed(request: Request, tap: taps.EndGame) -> None:
    table = await _game_to_end(request, tap.game)
    if not await _offered_resignation(request, table):
        await table.abandon(NoResult.ENDED_BY_MODERATOR)
        await request.reply.update(f"Game {table.id} has been ended, with no result.")


async def _offered_resignation(request: Request, table: Table) -> bool:
    """A moderator can end a game of their own only by resigning, so they are asked that."""
    if (seat := table.setup.people.get(request.user_id)) is None:
        return False
    asked = _ask_to_resign(table, seat)
    await request.reply.update(replace(asked, text=lines(OWN_GAME, asked.text)))
    return True


async def _game_to_end(request: Request, game_id: int) -> Table:
    _check_moderator(request)
    table = await request.room.table(game_id)
    if not table.scene().is_played_in(request.here.channel_id):
        raise Refused(GameRefusal.OTHER_CHANNEL)
    table.check_open()
    if await request.duels.is_rivals(table, request.user_id):
        raise Refused(GameRefusal.OWN_DUEL)
    if await request.events.is_rivals(table, request.user_id):
        raise Refused(GameRefusal.OWN_EVENT)
    return table


async def _games_to_end(request: Request, page: int) -> Screen:
    _check_moderator(request)
    game_ids = await request.store.games.open_in_channel(request.here.channel_id)
    return tables_to_end([table.scene() for table in await request.room.tables(sorted(game_ids))], page)


def _check_moderator(request: Request) -> None:
    if not request.moderates:
        raise Refused(GameRefusal.NOT_MODERATOR)


@feature.button
async def rematch(request: Request, tap: Rematch) -> None:
    table, seat = await request.seat(tap.game)
    # A finished game is never told that its channel has come back.
    loss = table.record.channel_loss
    if loss and not request.services.sender.looks_open(table.setup.venue.channel_id):
        raise Refused(ChannelUnusable(loss))
    await _answer(request, table, await request.lobby.rematch(table, seat))


@feature.button
async def resume(request: Request, tap: ResumeMatch) -> None:
    table, seat = await request.seat(tap.game)
    await _answer(request, table, await request.lobby.resume(table, seat))


async def _answer(request: Request, last: Table, outcome: object) -> None:
    if not isinstance(outcome, Offer):
        await offers.answer_with(outcome, request)
    elif outcome.host.user_id == request.user_id:
        async with offers.closed_if_refused(request, outcome):
            await _ask_everyone(request, last, outcome)
    else:
        await request.reply.private("You have your seat for the rematch. It starts when everyone has theirs.")
        request.publishers.waiting(request.reply)


async def _ask_everyone(request: Request, last: Table, offer: Offer) -> None:
    """Each player is notified once: by DM if they played there, and otherwise in the channel."""
    notifier = request.services.notifier
    by_dm = [user_id for user_id in offer.awaited_ids if await notifier.plays_by_dm(user_id, last.id)]
    if await offers.post(request, offer, unpinged=by_dm):
        telling = [offers.ask(request, offer, user_id, or_mention=True) for user_id in by_dm]
        if request.here.channel_id != offer.venue.channel_id:
            telling.insert(0, offers.tell_host(request, offer))
        await asyncio.gather(*telling)
        return
    # A game that needs no channel can be agreed by DM alone, as can a match that has lost its own.
    dms_will_do = offer.resumes or not offer.venue.takes_posts
    for user_id in offer.awaited_ids:
        if not (dms_will_do and await offers.ask(request, offer, user_id)):
            raise Refused(_why_not_asked(request, last, offer))
    await offers.tell_host(request, offer)


def _why_not_asked(request: Request, last: Table, offer: Offer) -> Refusal:
    venue, loss = offer.venue, last.record.channel_loss
    if venue.needs_taps and request.here.channel_id != venue.channel_id:
        return RematchElsewhere(venue.url)
    if not venue.shared:
        return LobbyRefusal.NO_DM
    if offer.resumes:
        return LobbyRefusal.CANNOT_REACH
    return ChannelUnusable(loss) if loss else offers.why_not_posted(request)
