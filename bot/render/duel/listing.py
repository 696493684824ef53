"""A player's open duels."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.buttons import duel as taps
from bot.model.duel import HOST, Duel, DuelStage
from bot.model.player import Player
from bot.render.limits import MOST_ROWS
from bot.render.names import told_apart
from bot.render.paging import paged
from bot.render.screen import Button, Screen, Style, in_rows, lines, some_rows
from bot.render.words import as_text, counted


def open_duels(
    duels: Sequence[Duel],
    user_id: int,
    guild_id: int | None,
    channel_id: int | None,
    *,
    shared: bool,
    page: int = 0,
) -> Screen:
    """`shared` is whether others could accept a duel here. A server is shown only its own players."""
    names = told_apart((each.player for duel in duels for each in duel.sides), 16)
    anyone = (Button("Duel anyone", taps.DuelAnyone(), Style.GO),) * shared
    hint = f"For a new duel, use `/cribbage duel` with a friend{'' if shared else ', in a shared chat'}."

    def is_here(duel: Duel) -> bool:
        return guild_id in (None, duel.venue.guild_id) or channel_id == duel.venue.channel_id

    def line(duel: Duel) -> str:
        against = _against(duel, user_id, names) if is_here(duel) else "elsewhere"
        return f"Duel {duel.id} {against} · {_state(duel, user_id)}"

    def draw(some: Sequence[Duel]) -> Screen:
        buttons = [Button(f"Open duel {duel.id}", taps.OpenDuel(duel.id)) for duel in some if is_here(duel)]
        heading = "### Your open duels" if some else "You have no open duels."
        return Screen(
            hint, box=lines(heading, *map(line, some)), rows=some_rows(*in_rows(buttons, 3), anyone)
        )

    return paged(duels, draw, page, taps.TurnMyDuels)


def _against(duel: Duel, user_id: int, names: Mapping[Player, str]) -> str:
    rivals = [each.player for each in duel.sides if each.player.user_id != user_id]
    return f"against {as_text(names[rivals[0]])}" if rivals else "for anyone"


def _state(duel: Duel, user_id: int) -> str:
    side = duel.people[user_id]
    if duel.is_offer:
        return "not yet accepted" if side == HOST else "**yours to accept**"
    if duel.stage is DuelStage.OVER:
        return "**the result is in**"
    return "waiting for them" if duel.sides[side].done else "**yours to play**"


def with_duels(games: Screen, count: int) -> Screen:
    """A list of open games, with the way to any open duels."""
    if not count:
        return games
    rows = (*games.rows, (Button("My duels", taps.OpenMyDuels()),))[:MOST_ROWS]
    return replace(
        games,
        text=lines(games.text, f"`/cribbage duel` lists your {counted(count, 'open duel')}."),
        rows=rows,
    )
