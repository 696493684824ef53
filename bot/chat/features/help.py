"""The front door, `/cribbage help`, with the buttons that lead from it, and all that is open for a player."""

from bot.buttons import help as taps
from bot.buttons.game import TurnOpenGames
from bot.chat.request import Feature, Request
from bot.model.refusal import Refused, RequestRefusal
from bot.play.game.match import waiting_matches
from bot.render.help import POSTED, commands_page, front_door, how_to_play, play_a_friend
from bot.render.listing import OpenThings, open_list
from bot.render.screen import Screen

feature = Feature()


@feature.command("help", "Start here: play, learn, or see the commands")
async def help_page(request: Request) -> None:
    await request.reply.private(_front_door(request))


@feature.button
async def back(request: Request, _: taps.ShowFrontDoor) -> None:
    await _turn_to(request, _front_door(request))


@feature.button
async def show_commands(request: Request, _: taps.ShowCommands) -> None:
    in_server = request.guild_id is not None
    moderates = in_server and request.moderates
    manages = in_server and request.interaction.permissions.manage_guild
    await _turn_to(request, commands_page(in_server=in_server, moderates=moderates, manages=manages))


@feature.button
async def show_how_to_play(request: Request, _: taps.ShowHowToPlay) -> None:
    await _turn_to(request, how_to_play(has_table=request.here.shared))


@feature.button
async def ask_whom(request: Request, _: taps.PlayFriend) -> None:
    # Any refusal comes now, and not after the player has picked a friend.
    await request.venue()
    await _turn_to(request, play_a_friend(request.install_link, shared=request.here.shared))


@feature.button
async def my_games(request: Request, _: taps.OpenMyGames) -> None:
    await request.reply.private(open_list(await open_things(request)))


@feature.button
async def post(request: Request, _: taps.PostFrontDoor) -> None:
    if not (request.guild_id and request.moderates):
        raise Refused(RequestRefusal.MAY_NOT_POST)
    venue = await request.venue()
    # Named after the message that was tapped, so that a double tap posts it once.
    name = "front door", request.message_id
    if not await request.messages.place(venue).post_now(front_door(), name):
        raise Refused(RequestRefusal.CANNOT_POST)
    await _turn_to(request, POSTED)


def _front_door(request: Request) -> Screen:
    return front_door(shared=request.here.shared, may_post=request.guild_id is not None and request.moderates)


async def _turn_to(request: Request, screen: Screen) -> None:
    """Turn a private copy in place. A public one is everyone's, so its reader gets a private one."""
    await (request.reply.update if request.reply.tapped_privately else request.reply.private)(screen)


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
