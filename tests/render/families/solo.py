from datetime import date

from bot.model.daily import OpenDaily
from bot.model.limits import OPEN_GAMES
from bot.render import daily, solo
from engine.cards import PACK, write_cards
from engine.game import Game
from engine.rules import STANDARD
from engine.solo.solitaire import Solitaire
from engine.solo.squares import SQUARES, Squares
from engine.solo.views import solo_view
from tests.render import extremes
from tests.render.extremes import ROW_ID


def games_for_one(chance):
    for kind in (Solitaire, Squares):
        game = kind(tuple(chance.sample(PACK, len(PACK))))
        yield from (solo.confirm_give_up(ROW_ID, solo_view(game)), solo.given_up(solo_view(game)))
        while not game.over:
            yield solo.solo_screen(ROW_ID, solo_view(game), 170)
            game = game.after(SQUARES[len(game.moves)] if kind is Squares else write_cards(game.hand[:2]))
        yield solo.solo_screen(ROW_ID, solo_view(game), 170)
        yield solo.shared(extremes.player(chance), solo_view(game), 0)
    setup = extremes.scene(chance, Game.start(STANDARD, bytes(32))).setup
    yield daily.played_today(setup, extremes.PLACING, guild_id=1, reminded=True)
    days = range(1, OPEN_GAMES + 1)
    yield daily.still_open([OpenDaily(ROW_ID + day, date(2026, 9, day), day % 2 * 2**32) for day in days])


FAMILIES = [games_for_one]
