from itertools import product

from bot.model.leaderboard import Board, BoardEntry, BoardPage, Period
from bot.model.stats import HeadToHead
from bot.render.club import leaderboard, stats
from bot.store.club.leaderboards import PAGE
from engine.cards import PACK, write_cards
from tests.render import extremes
from tests.render.extremes import FACES, MANY, SNOWFLAKE, every_page


def records(chance):
    versus = (extremes.player(chance), HeadToHead(*[MANY] * 4))
    for tallies, card in product(([], extremes.TALLIES), (None, extremes.player_card())):
        kind, solos = chance.choice(extremes.TALLIES).kind, extremes.SOLOS if tallies else []
        yield stats.card_screen(extremes.player(chance), kind, tallies, solos, card, versus, FACES)
    yield from every_page(lambda page: stats.records_page(SNOWFLAKE, extremes.TALLIES, extremes.SOLOS, page))
    for board, period in product(Board, Period):
        detail = write_cards(PACK[-5:]) if board is Board.HANDS else "100"
        *entries, mine = (
            BoardEntry(MANY, at, extremes.typed(chance), MANY, MANY, detail) for at in range(PAGE + 1)
        )
        page = BoardPage(board, period, chance.choice([0, MANY - 1]), MANY, tuple(entries), mine, MANY)
        yield leaderboard.leaderboard_screen(page, FACES, may_end_season=True, may_share=True)
        yield leaderboard.shared_board(page, FACES, extremes.typed(chance))
    yield leaderboard.confirm_new_season(MANY)


FAMILIES = [records]
