from dataclasses import replace
from itertools import product

from bot.render.club import night
from engine.game import Game
from engine.rules import STANDARD
from tests.render import extremes
from tests.render.extremes import ROW_ID, every_page


def nights(chance):
    turnouts = ((64, 0), (16, 48), (64, 64), (17, 150), (chance.randint(2, 64), chance.randrange(200)))
    for (playing, left), rounds, over in product(turnouts, (0, 9), (False, True)):
        held = replace(extremes.night(chance, playing=playing, left=left, rounds=rounds), over=over)
        yield night.night_screen(held)
        yield from every_page(lambda page, held=held: night.standings_page(held, page))
        yield from every_page(lambda page, held=held: night.tables_page(held, page))
    for count in range(33):
        tables = {number: ROW_ID + number for number in range(1, count + 1)}
        yield from every_page(lambda page, tables=tables: night.manage_screen(held, tables, page))
    yield night.settle_screen(extremes.scene(chance, Game.start(STANDARD, bytes(32))))


FAMILIES = [nights]
