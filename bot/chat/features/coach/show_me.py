"""Show me: the cards that make each point of a count."""

from bot.buttons import coach as taps
from bot.chat.request import Feature, Request
from bot.model.game import GameRefusal
from bot.model.refusal import Refused, RequestRefusal
from bot.model.scene import Scene
from bot.render.coach.show_me import cards_screen, deal_screen, kept_screen
from bot.render.game.panel import Panel
from bot.render.game.pictures import counted_hands
from bot.render.screen import Screen
from engine.events import Shown
from engine.rules import STANDARD
from engine.views import Deal

feature = Feature()


@feature.button
async def show_cards(request: Request, tap: taps.ShowMeCards) -> None:
    cards = tap.cards
    if len(cards) not in (4, 5):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.coach.check_not_in_play(request.user_id, cards, counting=True)
    await request.aside(cards_screen(cards[:-1], cards[-1], crib=tap.crib))


@feature.button
async def show_kept(request: Request, tap: taps.ShowMeKept) -> None:
    if {len(tap.best), len(tap.tried)} != {STANDARD.kept}:
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.aside(kept_screen(tap.best, tap.tried))


@feature.button
async def show_deal(request: Request, tap: taps.ShowMeDeal | taps.ShowMeHand | taps.ShowMeInPlace) -> None:
    scene, deal, hands, seat = await _show(request, tap.game, tap.deal)
    place = None if isinstance(tap, taps.ShowMeDeal) else tap.hand
    if place is None:
        place = next((at for at, shown in enumerate(hands) if shown.seat == seat), 0)
    if place >= len(hands):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    # A screen reader would not announce the edit.
    if isinstance(tap, taps.ShowMeInPlace) and not request.reply.words_only:
        await _redraw_show(request, deal_screen(scene, deal, place, seat, in_place=True))
    else:
        await request.aside(
            deal_screen(scene, deal, place, seat), from_aside=isinstance(tap, taps.ShowMeHand)
        )


@feature.button
async def back_to_show(request: Request, tap: taps.BackToShow) -> None:
    table, seat = await request.seat(tap.game)
    scene = table.scene()
    if not 0 < tap.deal < scene.view.deal.number:
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    near_hand = request.reply.tapped_a_dm or (scene.has_table and scene.is_played_in(request.here.channel_id))
    panel = Panel(scene, table.seat_view(seat), standalone=True)
    await _redraw_show(request, panel.closed(tap.deal, far_from_hand=not near_hand))


async def _redraw_show(request: Request, screen: Screen) -> None:
    reply = request.reply
    if not (reply.tapped_a_dm or reply.tapped_privately):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.messages.tapped(reply).answer(reply, screen)
    await request.services.asides.clear(reply)


async def _show(request: Request, game_id: int, number: int) -> tuple[Scene, Deal, list[Shown], int | None]:
    """A player may ask anywhere, and an onlooker only where the table was there to be seen."""
    scene = (await request.room.table(game_id)).scene()
    seat = scene.setup.people.get(request.user_id)
    if seat is None and not scene.was_shown_in(request.here.channel_id):
        raise Refused(GameRefusal.NOT_PLAYING)
    for deal in scene.view.deals:
        if deal.number == number and (hands := counted_hands(scene.view, deal)):
            return scene, deal, hands, seat
    # A restored backup can take a game back to before the show.
    raise Refused(RequestRefusal.OUTDATED_BUTTON)
