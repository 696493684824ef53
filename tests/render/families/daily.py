from datetime import date
from itertools import product

from bot.model.daily import DayTable, Finisher, Reminder
from bot.play.daily import LEADERS
from bot.render.day_table import best_game_screen, day_table_screen
from bot.render.reminders import reminder_screen, started_screen
from engine.rules import STANDARD
from tests.render import extremes
from tests.render.extremes import MANY

DAY = date(2026, 9, 30)


def day_tables(chance):
    *leaders, mine = (Finisher(at, MANY, extremes.player(chance), -121, 100) for at in range(LEADERS + 1))
    for final, in_server in product((True, False), repeat=2):
        table = DayTable(DAY, final, in_server, tuple(leaders), mine, MANY, leaders[0], MANY)
        yield day_table_screen(table, is_latest=False, read_in_server=False)
    scene = extremes.scene(chance, extremes.some_game(chance, STANDARD)[-1])
    for page in range(len(scene.view.deals) + 1):
        yield best_game_screen(DAY, scene, mine, page)


def reminders(chance):
    yield started_screen(2**32)
    for venue in (None, extremes.venue(chance)):
        yield reminder_screen(Reminder(DAY, MANY, last=True, venue=venue))


FAMILIES = [day_tables, reminders]
