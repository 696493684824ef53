"""One feature's commands and button handlers, collected by decorators."""

import functools
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar, get_args, get_type_hints

import discord
from discord import app_commands

from bot.buttons.codec import Tap
from bot.chat.request import Request

_P = ParamSpec("_P")
_Handler = TypeVar("_Handler", bound=Callable[[Request, Any], Awaitable[None]])
Command = app_commands.Command[Any, ..., None]


class Feature:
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
