"""The front door: `/cribbage help`, its public copy, and the buttons that lead from it."""

from bot.buttons import help as taps
from bot.chat.features.listing import open_things
from bot.chat.request import Feature, Request
from bot.model.refusal import Refused, RequestRefusal
from bot.render.help import POSTED, commands_page, front_door, how_to_play, play_a_friend
from bot.render.listing import open_list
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
    return front_door(may_post=request.guild_id is not None and request.moderates)


async def _turn_to(request: Request, screen: Screen) -> None:
    """Turn a private copy in place. A public one is everyone's, so its reader gets a private one."""
    await (request.reply.update if request.reply.tapped_privately else request.reply.private)(screen)
