"""All that is open for a player."""

from bot.buttons.game import TurnOpenGames
from bot.chat.request import Feature, Request
from bot.play.game.match import waiting_matches
from bot.render.listing import OpenThings, open_list

feature = Feature()


@feature.command("games", "Your open games, offers, duels and events")
async def games(request: Request) -> None:
    await request.reply.private(open_list(await open_things(request)))


@feature.button
async def turn_page(request: Request, tap: TurnOpenGames) -> None:
    await request.reply.update(open_list(await open_things(request), tap.page))


async def open_things(request: Request) -> OpenThings:
    user_id, room, store = request.user_id, request.room, request.store
    tables = await room.open_tables(user_id) + await waiting_matches(room, user_id)
    offers = await request.lobby.open_for(user_id)
    return OpenThings(
        user_id,
        request.here,
        games=[table.scene() for table in tables],
        # An invite code is for its host to pass on, even if it names a friend.
        offers=[offer for offer in offers if offer.code is None or offer.host.user_id == user_id],
        duels=await request.duels.store.open_for(user_id),
        solos=[record.game.NAME for record in await store.solos.open_for(user_id)],
        events=await store.events.open_for(user_id),
    )
