"""Starting a game: a challenge, an invite code, a table or the computer, by command or by a tap."""

from dataclasses import replace
from typing import Any, Literal, cast

import discord
from discord import app_commands

from bot.buttons.help import ChallengeAnyone, ChallengePicked, PlayComputer
from bot.chat.features.offers import answer_with, present
from bot.chat.locks import KeyedLocks
from bot.chat.request import Feature, Request, choices, player_of
from bot.model.offer import JoinInDm, LobbyRefusal, Offer
from bot.model.origin import Casual, MatchGame
from bot.model.pace import Pace
from bot.model.player import HandPlace, Player, with_computers
from bot.model.refusal import Refused, RequestRefusal
from bot.model.server import TableStyle
from bot.model.setup import FIRST_DEALERS, Setup, Terms
from bot.model.venue import BY_DM
from bot.play.game.codes import new_code
from bot.play.game.table import Table
from bot.render.game.terms import describe_pace
from engine.computer import Level
from engine.match import Match, Scale
from engine.rules import PARTNERS, RULES, THREE_PLAYER

FirstDeal = Literal["computer", "me", "cut"]
MatchPoints = app_commands.Range[int, 2, 21]


PACES = choices({pace.value: f"{pace}: {describe_pace(pace)}" for pace in Pace})
GAMES = choices({"standard": "standard: to 121", "short": "short: to 61", "five-card": "five-card: to 61"})
SCALES = choices(
    {
        "wins": "wins: 1 a game",
        "casual": "casual: win 1, skunk 2, double skunk 3",
        "casual-4": "casual-4: win 1, skunk 2, double skunk 4",
        "acc": "ACC: win 2, skunk 3",
    }
)
DESCRIPTIONS = {
    "game": "Which game (standard by default)",
    "muggins": "Count your own hands, and take the points that the other misses. It is unrated.",
    "match": "Play a match: first to this many game points",
    "scale": "What each game of a match is worth (1 by default)",
}
PACE_DESCRIPTION = (
    "Time for each move (your saved pace, or else live if it is taken up soon and relaxed if not)"
)


# A player's taps are served in turn, so that the second of two finds the game that the first began.
_starting = KeyedLocks()

feature = Feature()


async def saved_pace(request: Request) -> Pace | None:
    return (await request.store.players.preferences(request.user_id)).pace


async def pace_for(request: Request, given: str | None = None) -> Pace | None:
    """The one that was asked for, or else the player's own. With neither, it fits itself to the players."""
    if given:
        return Pace(given)
    saved = await saved_pace(request)
    # An invite code is redeemed whenever it is read, and its host may be away by then.
    return Pace.RELAXED if saved is Pace.LIVE and not request.here.shared else saved


async def usual_terms(request: Request) -> Terms:
    """For a challenge that has no options."""
    return terms_from(await pace_for(request))


def terms_from(
    pace: Pace | None,
    game: str = "standard",
    *,
    muggins: bool = False,
    match: int | None = None,
    scale: str | None = None,
) -> Terms:
    if scale and not match:
        raise Refused(LobbyRefusal.SCALE_WITHOUT_MATCH)
    origin = MatchGame(Match(match, Scale(scale or Scale.WINS))) if match else Casual()
    return Terms(replace(RULES[game], muggins=muggins), pace or Pace.LIVE, origin, pace_fits=pace is None)


@feature.command("challenge", "Challenge a friend, or anyone, to a game")
@app_commands.describe(friend="Leave this out to let anyone accept", pace=PACE_DESCRIPTION, **DESCRIPTIONS)
@app_commands.choices(pace=PACES, game=GAMES, scale=SCALES)
async def challenge(
    request: Request,
    friend: discord.User | None = None,
    pace: str | None = None,
    game: str = "standard",
    muggins: bool = False,
    match: MatchPoints | None = None,
    scale: str | None = None,
) -> None:
    terms = terms_from(await pace_for(request, pace), game, muggins=muggins, match=match, scale=scale)
    invited = player_of(friend) if friend else None
    await send_challenge(request, terms, invited, is_bot=bool(friend and friend.bot))


async def send_challenge(
    request: Request, terms: Terms, friend: Player | None, *, is_bot: bool = False
) -> None:
    me = request.interaction.client.user
    if friend and me and friend.user_id == me.id:
        await _play_computer(request, terms, Level.CLUB, "computer")
        return
    if friend and friend.user_id == request.user_id:
        raise Refused(LobbyRefusal.CHALLENGED_SELF)
    if is_bot:
        raise Refused(LobbyRefusal.CHALLENGED_BOT)
    host, venue = request.player, await request.venue()
    offer = Offer(terms, venue, (host, None), host, friend)
    if not venue.shared:
        offer = replace(offer, venue=BY_DM, code=new_code())
    await present(request, await request.lobby.make(offer))


@feature.command("vs-bot", "Play the computer")
@app_commands.rename(first_deal="first-deal")
@app_commands.describe(
    level="How well it plays (club by default)", first_deal="Who deals first (the computer by default)"
)
@app_commands.describe(**DESCRIPTIONS)
@app_commands.choices(game=GAMES, scale=SCALES)
async def vs_bot(
    request: Request,
    level: Literal["beginner", "club", "expert"] = "club",
    first_deal: FirstDeal = "computer",
    game: str = "standard",
    muggins: bool = False,
    match: MatchPoints | None = None,
    scale: str | None = None,
) -> None:
    terms = terms_from(await saved_pace(request), game, muggins=muggins, match=match, scale=scale)
    await _play_computer(request, terms, Level(level), first_deal)


async def _play_computer(request: Request, terms: Terms, level: Level, first_deal: FirstDeal) -> None:
    players = with_computers((request.player, None), level)
    table = await request.room.start(Setup(terms, players, await request.venue(), FIRST_DEALERS[first_deal]))
    await request.publishers.open_game(table, request.reply)


@feature.command("join", "Play the friend who sent you an invite code")
@app_commands.describe(code="The code, or the whole message that it came in")
async def join(request: Request, code: app_commands.Range[str, 1, 1000]) -> None:
    # That they can write to the bot is the best sign that it can write to them.
    if request.here.shared:
        me = request.interaction.client.user
        assert me is not None
        raise Refused(JoinInDm(me.id))
    await answer_with(await request.lobby.redeem(code, request.player), request)


@feature.command("table", "Open a table for three, or for four in partnerships")
@app_commands.describe(
    players="Three each alone, or four in pairs (four by default)",
    level="For any computer players (club by default)",
    muggins=DESCRIPTIONS["muggins"],
    pace=PACE_DESCRIPTION,
)
@app_commands.choices(pace=PACES)
async def open_table(
    request: Request,
    players: Literal[3, 4] = 4,
    level: Literal["beginner", "club", "expert"] = "club",
    muggins: bool = False,
    pace: str | None = None,
) -> None:
    rules = THREE_PLAYER if players == 3 else PARTNERS
    terms = terms_from(await pace_for(request, pace), rules.name, muggins=muggins)
    host, venue = request.player, await request.venue()
    seats = (host, *[None] * (players - 1))
    offer = await request.lobby.make(Offer(terms, venue, seats, host, level=Level(level)))
    if venue.shared:
        await present(request, offer)
    else:
        # Nobody could join in the bot's DM.
        await answer_with(await request.lobby.fill(offer.id, request.user_id), request)


@feature.button
async def play_computer(request: Request, tap: PlayComputer) -> None:
    """This is most people's first game, so it has no table in the channel."""
    request.count_as_command()
    players = with_computers((request.player, None), tap.level)
    terms = terms_from(await saved_pace(request))
    setup = Setup(terms, players, await request.venue(), FIRST_DEALERS["computer"])
    async with _starting.hold(request.user_id):
        for table, seat in await request.open_seats():
            if table.setup == setup and not table.scene().has_table and table.seat_view(seat).prompt == 0:
                await request.seat_publisher(table, seat).open(request.reply)
                return
        style = TableStyle.NONE if setup.venue.shared else None
        await open_here(request, await request.room.start(setup, style=style))


@feature.button
async def challenge_anyone(request: Request, _: ChallengeAnyone) -> None:
    request.count_as_command()
    await send_challenge(request, await usual_terms(request), None)


@feature.button
async def challenge_picked(request: Request, _: ChallengePicked) -> None:
    request.count_as_command()
    # discord.py resolves a menu's users only for a view that it keeps in memory.
    data = cast(dict[str, Any], request.interaction.data)
    if "resolved" not in data:
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    (picked,), resolved = data["values"], data["resolved"]
    user, member = resolved["users"][picked], resolved.get("members", {}).get(picked, {})
    name = member.get("nick") or user.get("global_name") or user["username"]
    friend = Player(name, int(picked))
    await send_challenge(request, await usual_terms(request), friend, is_bot=user.get("bot", False))


@feature.user_menu("Challenge to cribbage")
async def challenge_member(request: Request, friend: discord.User) -> None:
    await send_challenge(request, await usual_terms(request), player_of(friend), is_bot=friend.bot)


async def open_here(request: Request, table: Table) -> None:
    """Open a game that has just started, with the player's hand where they tapped."""
    with (seat := request.seat_publisher(table, table.seat_of(request.user_id))).held():
        await request.publishers.open_game(table, request.reply)
        if table.setup.venue.shared:
            await seat.move_to(HandPlace.CHANNEL)
