"""Every feature: giving its commands to Discord, and one entry for its taps."""

import hashlib
import logging
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any, cast

import discord
from discord import app_commands
from discord.http import Route

from bot.buttons.codec import MENU, STAMP_MARK, decode
from bot.chat import failures
from bot.chat.features import account, daily, duel, help, offers, server, solo
from bot.chat.features.club import events, history, records, scores
from bot.chat.features.coach import hints, learn, practice, retry, review, show_me, tools
from bot.chat.features.game import ending, seat, starting, talk
from bot.chat.install import USER_INSTALL, Payload, user_install_link, user_installs_are_off
from bot.chat.payloads import command_ids
from bot.chat.publish.sender import Sender
from bot.chat.request import Request
from bot.model.offer import OfferState
from bot.model.refusal import RequestRefusal
from bot.render.listing import open_list
from bot.render.refusal import explain

FEATURES = (
    seat.feature,
    starting.feature,
    ending.feature,
    talk.feature,
    offers.feature,
    review.feature,
    retry.feature,
    tools.feature,
    hints.feature,
    show_me.feature,
    practice.feature,
    learn.feature,
    records.feature,
    history.feature,
    events.feature,
    scores.feature,
    daily.feature,
    duel.feature,
    solo.feature,
    account.feature,
    help.feature,
    server.feature,
)
HANDLERS = {kind: handler for feature in FEATURES for kind, handler in feature.handlers.items()}
# This changes whenever a kind of button is added, changed or retired.
BUTTONS = hashlib.sha256(repr(sorted(kind.template for kind in HANDLERS)).encode()).hexdigest()

log = logging.getLogger(__name__)

# How long a start waits for the sync, before it connects and leaves that to go on.
SYNC_SECONDS = 3
# The type of the command that Discord adds for Activities. It refuses any sync that leaves that one out.
_ENTRY_POINT = 4


async def route_tap(interaction: discord.Interaction) -> None:
    """Every button, menu and form comes through here, by its id, so each outlives the process."""
    request = Request(interaction)
    async with request.served():
        custom_id, _, stamp = _tapped_id(interaction).partition(STAMP_MARK)
        tap = decode(custom_id, HANDLERS)
        if tap is None:
            await _answer_unknown(request, RequestRefusal.OUTDATED_BUTTON)
        elif not await request.store.runs.holds(stamp, tap.numbers):
            await _answer_unknown(request, RequestRefusal.LOST_TIME)
        else:
            await HANDLERS[type(tap)](request, tap)


def _tapped_id(interaction: discord.Interaction) -> str:
    """A button's id, or that of the choice made in a menu. Neither is trusted to be one that we sent."""
    custom_id = interaction.custom_id or ""
    if not custom_id.startswith(MENU):
        return custom_id
    match cast(dict[str, Any], interaction.data).get("values"):
        case [str(chosen)]:
            return chosen
    return ""


async def _answer_unknown(request: Request, why: RequestRefusal) -> None:
    # An offer to anyone is in nobody's list but its host's, and this may be the one chance to redraw it.
    if request.message_id and (offer := await request.store.offers.shown_on(request.message_id)):
        await offers.redraw_tapped(OfferState(offer), request)
    await request.reply.private(open_list(await help.open_things(request), why=explain(why)))


def register(tree: app_commands.CommandTree[Any]) -> None:
    group = app_commands.Group(name="cribbage", description="Play cribbage")
    tree.add_command(group)
    for feature in FEATURES:
        for command in feature.commands:
            group.add_command(command)
        for alone in feature.top_level:
            tree.add_command(alone)


def is_entry_point(command: Payload) -> bool:
    return bool(command.get("type") == _ENTRY_POINT)


def serve_user_installs(commands: Iterable[Payload]) -> bool:
    ours = (each for each in commands if not is_entry_point(each))
    return any(int(USER_INSTALL) in (each.get("integration_types") or ()) for each in ours)


async def sync_commands(tree: app_commands.CommandTree[Any], sender: Sender, ids: dict[str, int]) -> None:
    """Until it works, the bot goes on with the commands that Discord has. `ids` is filled in place."""
    client = tree.client

    def adopt(commands: list[Any]) -> None:
        parsed = [app_commands.AppCommand(data=each, state=client._connection) for each in commands]
        ids.clear()
        ids.update(command_ids(parsed))
        link = user_install_link(client.application_id)
        sender.install_link = link if serve_user_installs(commands) else None

    async def attempt() -> None:
        route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
        existing = await client.http.request(route, params={"with_localizations": "true"})
        adopt(existing)
        adopt(await _sync(tree, kept=[each for each in existing if is_entry_point(each)]))

    try:
        await failures.persistently(attempt, "syncing the commands", unknown_too=False)
    except discord.HTTPException as error:
        log.warning("could not sync the commands, so Discord keeps any older ones: %s", failures.brief(error))


async def _sync(tree: app_commands.CommandTree[Any], kept: list[Payload]) -> list[Any]:
    if not user_installs_are_off(tree.client.application):
        try:
            return await _overwrite(tree, kept, user_installs=True)
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            log.warning("Discord refused the commands for user installs: %s", failures.brief(error))
    synced = await _overwrite(tree, kept, user_installs=False)
    log.info("User installs are off, so friends cannot play in their own DMs. See `cribbage doctor`.")
    return synced


async def _overwrite(
    tree: app_commands.CommandTree[Any], kept: list[Payload], *, user_installs: bool
) -> list[Any]:
    """As `tree.sync`, which cannot keep a command that is not the bot's own."""
    # A command may narrow these for itself.
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_installs)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=user_installs
    )
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    client = tree.client
    synced: list[Any] = await client.http.bulk_upsert_global_commands(client.application_id, [*ours, *kept])
    return synced
