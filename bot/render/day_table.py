"""An earlier day's table of the daily, and its best game. Players in other servers are not named."""

from dataclasses import replace
from datetime import date

from bot.buttons import daily as taps
from bot.buttons.help import PlayDaily
from bot.model.daily import DayTable, Finisher, closes_at
from bot.model.player import Player
from bot.model.scene import Scene
from bot.render.coach.review import deal_screen
from bot.render.names import told_apart
from bot.render.parts import either
from bot.render.screen import Button, Screen, Style, lines, some_rows
from bot.render.words import as_text, counted, day_name, ordinal

_YOU = either(" ← you", ", which is you")
_UNNAMED = Player("The leader")


def day_table_screen(table: DayTable, *, is_latest: bool, read_in_server: bool) -> Screen:
    day = table.day.toordinal()
    shown = [*table.leaders, *([table.mine] if table.mine and table.mine not in table.leaders else [])]
    names = told_apart(each.player for each in (*shown, table.best) if each)

    def line(each: Finisher) -> str:
        name = as_text(names[each.player]) if each.player else "A player"
        figures = _outcome(each) + ("" if each.accuracy is None else f", accuracy {each.accuracy:.0f}")
        return f"**{each.place}.** {name} · {figures}{_YOU if each == table.mine else ''}"

    which = "Final table" if table.final else "Provisional table"
    server = "in this server" if read_in_server else "in the server where you played"
    which += f", {server if table.in_server else 'overall'}"
    still_open = f"It is final, and its best game can be replayed, <t:{round(closes_at(table.day))}:R>."
    box = lines(
        f"### The daily of {day_name(table.day)}",
        which if shown else "Nobody has a ranked game on that day.",
        *map(line, shown),
        _overall(table),
        None if table.final else f"-# {still_open}",
    )
    best = Button("Replay the best game", taps.ReplayBestDaily(day)) if table.final and table.best else None
    days = (
        Button("Day before", taps.ShowDayTable(day - 1)),
        None if is_latest else Button("Day after", taps.ShowDayTable(day + 1)),
    )
    return Screen(box=box, rows=some_rows((Button("Today's daily", PlayDaily(), Style.GO), best), days))


def _overall(table: DayTable) -> str | None:
    if table.best is None:
        return None
    finished = f"Overall, {counted(table.field, 'player')} finished"
    if not table.in_server:
        return f"{finished}."
    mine = f" You came **{ordinal(table.my_place)}**." if table.my_place else ""
    return f"{finished}, and the best {_outcome(table.best)}.{mine}"


def _outcome(finisher: Finisher) -> str:
    return f"{'won' if finisher.margin > 0 else 'lost'} by **{abs(finisher.margin)}**"


def best_game_screen(day: date, scene: Scene, best: Finisher, page: int) -> Screen:
    """A deal of it, as an onlooker would have seen it."""
    played_by, expert = scene.setup.players
    player = replace(played_by, name=(best.player or _UNNAMED).name)
    scene = replace(scene, setup=replace(scene.setup, players=(player, expert)))
    deals, turn = len(scene.view.deals), taps.ReplayBestDaily(day.toordinal()).turned_to
    page = min(page, deals - 1)
    turns = (
        Button("Previous deal", turn(max(page - 1, 0)), enabled=page > 0),
        Button("Next deal", turn(page + 1), Style.CHOSEN, page + 1 < deals),
    )
    text = f"**The best daily of {day_name(day)}, deal {page + 1} of {deals}**"
    return replace(deal_screen(scene, page + 1), text=text, rows=(turns,) if deals > 1 else ())
