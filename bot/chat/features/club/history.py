"""From a rivalry card: entering a game on a real board or a tally from paper, and taking either back."""

from contextlib import suppress
from dataclasses import replace

from bot.buttons import club as taps
from bot.chat.features import offers
from bot.chat.publish.notifier import Notice
from bot.chat.request import Feature, Request
from bot.model.history import BoardGame, HistoryRefusal, typed_tally
from bot.model.offer import Offer, OfferState, ToHistory
from bot.model.real_board import typed_result
from bot.model.refusal import Refused
from bot.model.venue import BY_DM, Venue
from bot.play.club.history import Rival
from bot.render.club import history as screens
from bot.render.offer import Reader, state_screen
from bot.render.screen import Screen

feature = Feature()


@feature.button
async def enter_board_game(request: Request, tap: taps.EnterBoardGame) -> None:
    rival_id, rival = await _rival(request, tap)
    if typed := await request.filled_in(tap, screens.BOARD_FORM):
        game = BoardGame(*typed_result(typed["mine"], typed["theirs"]).scores)
        lead = await request.services.histories.to_add(request.user_id, rival_id, game)
        await _ask(request, rival_id, rival, lead)


@feature.button
async def enter_tally(request: Request, tap: taps.EnterTally) -> None:
    rival_id, rival = await _rival(request, tap)
    if typed := await request.filled_in(tap, screens.TALLY_FORM):
        lead = await request.services.histories.to_add(request.user_id, rival_id, typed_tally(**typed))
        await _ask(request, rival_id, rival, lead)


@feature.button
async def take_back_board_game(request: Request, tap: taps.TakeBackBoardGame) -> None:
    rival_id, rival = await _rival(request, tap)
    lead = await request.services.histories.to_take_back(request.user_id, rival_id, tap.meeting)
    await _ask(request, rival_id, rival, lead)


async def _rival(request: Request, tap: taps.PairTap) -> tuple[int, Rival]:
    if request.user_id not in (tap.one, tap.other) or tap.one == tap.other:
        raise Refused(HistoryRefusal.NOT_THEIR_SCORE)
    rival_id = tap.other if request.user_id == tap.one else tap.one
    if rival := await request.services.histories.rival(request.user_id, rival_id):
        return rival_id, rival
    raise Refused(HistoryRefusal.CARD_IS_OLD)


async def _ask(request: Request, rival_id: int, rival: Rival, lead: ToHistory) -> None:
    request.count_as_command()
    histories = request.services.histories
    if twin := await histories.twin(request.user_id, rival_id, lead):
        await _answer_twin(request, twin)
        return
    venue = await _shared_venue(request, rival)
    if venue is None and not await request.store.rivalries.have_met(request.user_id, rival_id):
        raise Refused(HistoryRefusal.STRANGER_ELSEWHERE)
    offer = await histories.offer(request.player, rival.player, venue or BY_DM, lead)
    if venue:
        await offers.present(request, offer)
    else:
        async with offers.closed_if_refused(request, offer):
            if not await offers.ask(request, offer, rival_id):
                raise Refused(HistoryRefusal.CANNOT_REACH)
        await offers.tell_host(request, offer)
    await histories.delivered(offer)


async def _answer_twin(request: Request, twin: Offer) -> None:
    """Two who enter the same thing have agreed, and it counts once."""
    if twin.host.user_id == request.user_id:
        await offers.show_privately(request, twin)
        return
    agreed = await request.lobby.accept(twin.id, request.player)
    assert isinstance(agreed, OfferState)
    await request.reply.private(state_screen(agreed, Reader(request.user_id)) or Screen())


async def _shared_venue(request: Request, rival: Rival) -> Venue | None:
    """This place, if the rival is in it, and both the player and the bot may post here."""
    if rival.channel_id == request.here.channel_id and request.may_speak and not request.reply.forced_private:
        with suppress(Refused):
            return await request.venue()
    return None


@feature.button
async def withdraw_tally(request: Request, tap: taps.WithdrawTally | taps.ConfirmWithdrawTally) -> None:
    rival_id, rival = await _rival(request, tap)
    rivalries, pair, players = (
        request.store.rivalries,
        (request.user_id, rival_id),
        (request.player, rival.player),
    )
    if (tally := (await rivalries.offline(*pair)).tally) is None:
        raise Refused(HistoryRefusal.NO_TALLY)
    if not (isinstance(tap, taps.ConfirmWithdrawTally) and tap.games == tally.games):
        await request.reply.private(screens.confirm_withdrawal(*players, tally))
        return
    if not await rivalries.withdraw_tally(*pair):
        raise Refused(HistoryRefusal.NO_TALLY)
    await request.reply.acknowledge()
    rivalry = await rivalries.between(*pair)
    told = await _tell(request, rival_id, rival, screens.withdrawal_notice(*players, tally, rivalry))
    await request.reply.update(screens.withdrawn_screen(*players, rivalry, told=told))


async def _tell(request: Request, rival_id: int, rival: Rival, screen: Screen) -> bool:
    """By DM, or else here, where the bot may be able only to answer."""
    if await request.services.notifier.notify_now(rival_id, Notice(request.interaction.id, screen)):
        return True
    called = replace(screen, text=f"<@{rival_id}>, {screen.text}", pings=(rival_id,))
    return bool(await _shared_venue(request, rival) and await request.reply.for_all(called))


@feature.button
async def keep_tally(request: Request, _: taps.KeepTally) -> None:
    await request.reply.update(screens.TALLY_KEPT)
