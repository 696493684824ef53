"""Show me: a count taken apart, for whoever asks and nobody else."""

from bot.buttons.show_me import ShowMeCards, ShowMeDeal, ShowMeHand, ShowMeKept
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.game import GameRefusal
from bot.model.refusal import Refused, RequestRefusal
from bot.model.scene import Scene
from bot.render.coach.show_me import cards_screen, counted_hands, deal_screen, kept_screen
from engine.events import Shown
from engine.rules import STANDARD
from engine.views import Deal

feature = Feature()


@feature.button
async def show_cards(request: Request, tap: ShowMeCards) -> None:
    cards = tap.cards
    if len(cards) not in (4, 5):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.coach.check_not_in_play(request.user_id, cards, counting=True)
    await request.reply.private(cards_screen(cards[:-1], cards[-1], crib=tap.crib))


@feature.button
async def show_kept(request: Request, tap: ShowMeKept) -> None:
    if {len(tap.best), len(tap.tried)} != {STANDARD.kept}:
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.private(kept_screen(tap.best, tap.tried))


@feature.button
async def show_deal(request: Request, tap: ShowMeDeal) -> None:
    scene, deal, hands, seat = await _show(request, tap)
    own = next((at for at, shown in enumerate(hands) if shown.seat == seat), 0)
    await request.reply.private(deal_screen(scene, deal, own, seat))


@feature.button
async def turn_to_hand(request: Request, tap: ShowMeHand) -> None:
    scene, deal, hands, seat = await _show(request, tap)
    if tap.hand >= len(hands):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.update(deal_screen(scene, deal, tap.hand, seat))


async def _show(
    request: Request, tap: ShowMeDeal | ShowMeHand
) -> tuple[Scene, Deal, list[Shown], int | None]:
    """A player may ask anywhere, and an onlooker only where the table was there to be seen."""
    scene = (await request.room.table(tap.game)).scene()
    seat = scene.setup.people.get(request.user_id)
    if seat is None and not (scene.public and scene.is_played_in(request.interaction.channel_id)):
        raise Refused(GameRefusal.NOT_PLAYING)
    for deal in scene.view.deals:
        if deal.number == tap.deal and (hands := counted_hands(scene.view, deal)):
            return scene, deal, hands, seat
    # A restored backup can take a game back to before the show.
    raise Refused(RequestRefusal.OUTDATED_BUTTON)
