"""One command or tap: who sent it, what it can be served with, and the features that serve it."""

import functools
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, get_args, get_type_hints

import discord
from discord import app_commands

from bot.buttons.codec import ListTap, Tap
from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.install import invite_link
from bot.chat.payloads import to_modal, typed_in
from bot.chat.places import may_send
from bot.chat.publish.seat import SeatPublisher
from bot.chat.reply import Reply
from bot.chat.services import Services
from bot.errors import StoreError
from bot.model.game import GameRefusal
from bot.model.offer import LacksPermission, LobbyRefusal, NotInServer
from bot.model.player import Player, Preferences
from bot.model.refusal import Refused, RequestRefusal
from bot.model.server import NeedsHostRole, ServerSettings
from bot.model.venue import Venue
from bot.play.game.table import Table
from bot.render.game.alerts import GAME_BEGUN, NEXT_GAME
from bot.render.offer import CLOSED
from bot.render.refusal import refused_screen
from bot.render.screen import Form, Screen

log = logging.getLogger(__name__)

_P = ParamSpec("_P")


class _HasServices(Protocol):
    services: Services


class Request:
    def __init__(self, interaction: discord.Interaction) -> None:
        services = cast(_HasServices, interaction.client).services
        self.interaction = interaction
        self.reply = Reply(interaction)
        self.user_id = interaction.user.id
        self.here = self.reply.venue
        # None in a server that has not added the bot, which has no settings or records.
        self.guild_id = self.here.guild_id
        self.services = services
        self.store, self.room, self.lobby = services.store, services.room, services.lobby
        self.publishers, self.coach, self.events = services.publishers, services.coach, services.events
        self.duels, self.daily, self.messages = services.duels, services.daily, services.messages
        self.install_link = services.sender.install_link
        self._seated_at: Table | None = None
        self._redrew_table = False
        # The tap that opens the form which this request has sent, if it has sent one.
        self._form: Tap | None = None

    @property
    def player(self) -> Player:
        return player_of(self.interaction.user)

    @property
    def message_id(self) -> int | None:
        """The message that was tapped."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def moderates(self) -> bool:
        granted = self.interaction.permissions
        return granted.administrator or granted.manage_guild or granted.manage_messages

    @property
    def may_speak(self) -> bool:
        """Whether the player could post here for others to read. Buttons work even where they cannot."""
        interaction = self.interaction
        if interaction.guild_id is None:
            # The bot's own DM has nobody to share with.
            return not interaction.context.dm_channel
        return may_send(interaction)

    def check_may_share(self) -> None:
        if not self.may_speak:
            raise Refused(RequestRefusal.MAY_NOT_SHARE)

    def server(self) -> discord.Guild:
        """Commands can arrive from a server that has them without the bot."""
        if self.guild_id and (guild := self.interaction.client.get_guild(self.guild_id)):
            return guild
        raise Refused(NotInServer(invite_link(self.interaction.application_id)))

    async def server_settings(self) -> ServerSettings:
        return await self.store.servers.settings(self.guild_id) if self.guild_id else ServerSettings()

    async def runs_events(self) -> bool:
        """A moderator, or a member of the server's host role."""
        role, user = (await self.server_settings()).host_role, self.interaction.user
        return self.moderates or bool(role and isinstance(user, discord.Member) and user.get_role(role))

    async def check_may_open_events(self) -> None:
        role, guild = (await self.server_settings()).host_role, self.interaction.guild
        if role and guild and guild.get_role(role) and not await self.runs_events():
            raise Refused(NeedsHostRole(role))

    async def check_games_allowed(self) -> None:
        if self.guild_id:
            await self.room.check_venue(self.here)

    async def venue(self) -> Venue:
        """Where a new game would be played. Commands can arrive from places where the bot cannot post."""
        interaction, channel = self.interaction, self.interaction.channel
        if self.guild_id is None:
            return self.here
        guild = self.server()
        await self.check_games_allowed()
        if isinstance(channel, discord.Thread) and channel.is_private():
            await _check_member_of(channel)
        granted = interaction.app_permissions
        missing = failures.missing_permissions(granted, channel)
        if missing and not granted.administrator:
            raise Refused(LacksPermission(missing))
        # The bot names its threads after players, whose names must go when they are deleted.
        ours = isinstance(channel, discord.Thread) and channel.owner_id == guild.me.id
        named = channel.parent if isinstance(channel, discord.Thread) and ours else channel
        name = f"#{getattr(named, 'name', 'channel')}" + (f" in {guild.name}" if guild.name else "")
        return replace(self.here, name=name)

    async def seat(self, game_id: int) -> tuple[Table, int]:
        """A game, and the seat in it of whoever is asking."""
        table = await self.room.table(game_id)
        seat, self._seated_at = table.seat_of(self.user_id), table
        return table, seat

    async def seat_from_table(self, game_id: int) -> tuple[Table, int]:
        """The same, for a button that the table has. Anyone's tap on it may bring it up to date."""
        await self.publishers.answer_on_table(await self.room.table(game_id), self.reply)
        self._redrew_table = self.interaction.response.type is discord.InteractionResponseType.message_update
        return await self.seat(game_id)

    def seat_publisher(self, table: Table, seat: int) -> SeatPublisher:
        table.check_open()
        return self.publishers.seat(table, seat, self.reply)

    async def open_seats(self) -> list[tuple[Table, int]]:
        return [(table, table.seat_of(self.user_id)) for table in await self.room.open_tables(self.user_id)]

    async def save_preferences(self, preferences: Preferences) -> None:
        """Their open games' panels follow."""
        await self.store.players.save_preferences(self.user_id, preferences)
        self.reply.words_only = preferences.words_only
        for table, seat in await self.open_seats():
            if not table.result:
                self.seat_publisher(table, seat).touch()

    def count_as_command(self) -> None:
        """Refuses a player who is over the limit. A tap that costs as much as a command counts as one."""
        self.services.command_rate.spend(self.user_id, self.room.now())

    async def show_page(self, tap: ListTap, page: Screen) -> None:
        """Answer a tap that opens a long list, or turns its page."""
        answer = self.reply.update if tap.turns else self.reply.private
        await answer(await self.drawn(page))

    async def aside(self, screen: Screen, *, from_aside: bool = False) -> None:
        """Answer privately, in place of the last such answer. It goes when the player next moves."""
        await self.services.asides.show(self.reply, screen, from_aside=from_aside)

    async def filled_in(self, tap: Tap, form: Form) -> dict[str, str] | None:
        """What was typed in each blank, or None if the tap has only now opened the form.

        A form that is sent arrives as the same tap again, so one handler, and its checks, serve both.
        If that handler refuses it, the answer has a button that opens it again with what was typed.
        """
        key = self.user_id, tap
        if self.interaction.type is not discord.InteractionType.modal_submit:
            custom_id = tap.stamped(self.store.runs.stamp)
            await self.reply.open_form(to_modal(form, custom_id, self.services.typed.get(key, {})))
            return None
        sent, self._form = typed_in(self.interaction), tap
        typed = {each.name: sent.get(each.name, "")[: each.longest].strip() for each in form.blanks}
        self.services.typed[key] = typed
        return typed

    async def show_pick(self, screen: Screen) -> None:
        """Answer the picking of a card. If the message has this picture already, it is not sent again."""
        await (self.reply.update(screen) if self.reply.words_only else self.reply.edit(screen, screen))

    async def drawn(self, screen: Screen) -> Screen:
        """The same screen, with its picture already drawn off the event loop."""
        if screen.picture:
            await self.room.workers.run(screen.picture.png)
        return screen

    @asynccontextmanager
    async def served(self) -> AsyncIterator[None]:
        """See that the player gets an answer, whatever becomes of the work."""
        try:
            self.reply.words_only = (await self.store.players.preferences(self.user_id)).words_only
            await self._note_name()
            async with self._leading_to_the_live_hand():
                yield
            if self._form:
                self.services.typed.pop((self.user_id, self._form), None)
        except Refused as refused:
            await self.reply.private(refused_screen(refused.refusal, self._form))
        except StoreError as error:
            log.error("%s", error)
            await self.reply.private(refused_screen(RequestRefusal.NOT_SAVED, self._form))
        except Exception:
            await self.reply.private(refused_screen(RequestRefusal.FAILED, self._form))
            raise
        finally:
            self.reply.keep_only_the_token()

    async def _note_name(self) -> None:
        """Keep the server's boards up to date with it. That is never worth failing a request for."""
        if self.guild_id:
            with suppress(StoreError):
                await self.store.members.rename(self.guild_id, self.player, self.room.now())

    @asynccontextmanager
    async def _leading_to_the_live_hand(self) -> AsyncIterator[None]:
        """A button that is out of date opens the hand in the game that has come of it, if there is one."""
        try:
            yield
        except Refused as refused:
            table = await self._game_since(refused.refusal)
            if refused.refusal is LobbyRefusal.CLOSED and self.message_id:
                await self._correct_offer(table)
            if table is None and refused.refusal is GameRefusal.OVER and self._redrew_table:
                # The tapped table has just been redrawn as the result, which is answer enough.
                return
            if table is None or self.user_id not in table.setup.people:
                raise
            notice = NEXT_GAME if refused.refusal is GameRefusal.OVER else GAME_BEGUN
            await self.seat_publisher(table, table.seat_of(self.user_id)).open(self.reply, notice)

    async def _correct_offer(self, became: Table | None) -> None:
        """A message that is out of reach cannot say that its offer has closed until it is tapped."""
        tapped = self.interaction.message
        assert tapped is not None
        if became:
            await self.publishers.answer_on_table(became, self.reply)
            return
        out_of_reach = not (self.reply.tapped_privately or self.messages.tapped(self.reply).can_edit)
        # Discord sends the message as it now is, which may be a game's result.
        if out_of_reach and self.interaction.custom_id in _custom_ids(tapped):
            await self.reply.edit(CLOSED)

    async def _game_since(self, refusal: object) -> Table | None:
        if refusal is LobbyRefusal.CLOSED and self.message_id:
            tables = await self.room.tables(await self.store.games.open_in_channel(self.here.channel_id))
            return next((each for each in tables if each.setup.opening_id == self.message_id), None)
        table = self._seated_at if refusal in (GameRefusal.OVER, LobbyRefusal.REMATCH_BEGUN) else None
        while table and table.result:
            next_id = await self.store.games.following(table.id)
            table = await self.room.table(next_id) if next_id else None
        return table


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.display_name, user.id)


def _custom_ids(message: discord.Message) -> list[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [child.custom_id for row in rows for child in row.children]


async def _check_member_of(thread: discord.Thread) -> None:
    """Permissions do not show it, but only a member may join a private thread."""
    try:
        await thread.join()
    except failures.FAILURES as error:
        if fault_of(error) in (Fault.NO_ACCESS, Fault.NO_PERMISSION):
            raise Refused(LobbyRefusal.PRIVATE_THREAD) from None


_Handler = TypeVar("_Handler", bound=Callable[[Request, Any], Awaitable[None]])
Command = app_commands.Command[Any, ..., None]


class Feature:
    """One feature's commands and button handlers, collected by decorators."""

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.top_level: list[Command | app_commands.ContextMenu] = []
        self.handlers: dict[type[Tap], Callable[[Request, Any], Awaitable[None]]] = {}

    def command(
        self, name: str, description: str, *, top_level: bool = False
    ) -> Callable[[Callable[Concatenate[Request, _P], Awaitable[None]]], None]:
        """Make a command from a function that takes a `Request`. It goes under `/cribbage` by default."""

        def add(command: Callable[Concatenate[Request, _P], Awaitable[None]]) -> None:
            callback = _as_callback(command)
            made: Command = app_commands.Command(name=name, description=description, callback=callback)
            (self.top_level if top_level else self.commands).append(made)

        return add

    def user_menu(self, name: str) -> Callable[[Callable[[Request, discord.User], Awaitable[None]]], None]:
        """Add an item to a person's Apps menu."""

        def add(command: Callable[[Request, discord.User], Awaitable[None]]) -> None:
            menu = app_commands.ContextMenu(
                name=name,
                callback=_as_callback(command),
                allowed_contexts=app_commands.AppCommandContext(dm_channel=False),
            )
            self.top_level.append(menu)

        return add

    def button(self, handler: _Handler) -> _Handler:
        """Handle the taps that the handler's second parameter is annotated with."""
        _, kinds, _ = get_type_hints(handler).values()
        self.handlers |= dict.fromkeys(get_args(kinds) or [kinds], handler)
        return handler


def _as_callback(
    command: Callable[Concatenate[Request, _P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction, _P], Coroutine[Any, Any, None]]:
    @functools.wraps(command)
    async def callback(interaction: discord.Interaction, /, *args: _P.args, **options: _P.kwargs) -> None:
        request = Request(interaction)
        async with request.served():
            request.count_as_command()
            await command(request, *args, **options)

    return callback


def choices(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]
