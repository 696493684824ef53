from dataclasses import replace
from itertools import product

from bot.model.counts import Unrated
from bot.model.duel import DuelScore
from bot.model.history import MOST_WINS, BoardGame, PaperTally
from bot.model.offer import Offer, OfferEnding, OfferState, ToHistory
from bot.model.setup import Terms
from bot.model.stats import (
    Absence,
    Board,
    BoardEntry,
    BoardPage,
    HeadToHead,
    HistoryPage,
    Meeting,
    Offline,
    Period,
    Rivalry,
)
from bot.render.club import history, leaderboard, rivalry, stats
from bot.render.game.panel import Panel
from bot.render.game.posts import Post, PostKind
from bot.render.game.table import post_screen
from bot.render.offer import Reader, state_screen
from bot.render.screen import in_words
from bot.render.spoken.panel import SpokenPanel
from bot.store.club.boards import PAGE
from bot.store.club.rivalries import HISTORY_PAGE
from engine.actions import Quit
from engine.cards import PACK, write_cards
from engine.rules import STANDARD
from tests.render import extremes
from tests.render.extremes import MANY, SNOWFLAKE, every_page

# Level, which takes the most words.
RIVALRY = Rivalry(MANY, MANY, MANY, MANY - 1, -MANY, MANY, MANY)
TALLY = PaperTally(*[MOST_WINS] * 4)


def records(chance):
    versus = (extremes.player(chance), HeadToHead(*[MANY] * 4))
    for tallies, card in product(([], extremes.TALLIES), (None, extremes.player_card())):
        kind, solos = chance.choice(extremes.TALLIES).kind, extremes.SOLOS if tallies else []
        player = extremes.player(chance)
        career = stats.Career(player, kind, tallies, solos, card, accuracies=[100.0] * 50)
        yield stats.card_screen(career, own=True, in_server=True)
        yield stats.figures_screen(replace(career, versus=versus))
        yield (screen := stats.card_screen(replace(career, versus=versus)))
        for standing in (Rivalry(), RIVALRY):
            for offline in (Offline(MANY, TALLY), Offline(MANY, withdrawn=(TALLY, player.user_id))):
                duels = DuelScore((MANY, MANY - 1), MANY)
                yield rivalry.with_rivalry(screen, player, versus[0], standing, offline, duels)
    yield from every_page(lambda page: stats.records_page(SNOWFLAKE, extremes.TALLIES, extremes.SOLOS, page))
    for board, period in product(Board, Period):
        detail = write_cards(PACK[-5:]) if board is Board.HANDS else "100"
        *entries, mine = (
            BoardEntry(MANY, at, extremes.typed(chance), MANY, MANY, detail) for at in range(PAGE + 1)
        )
        page = BoardPage(board, period, chance.choice([0, MANY - 1]), MANY, tuple(entries), mine, MANY)
        absent = replace(page, mine=None, absence=chance.choice([None, *Absence]))
        for each in (page, absent, replace(absent, later_seasons=1)):
            yield leaderboard.leaderboard_screen(each, may_end_season=True, may_share=True, may_manage=True)
        yield leaderboard.choose_player(page)
        yield leaderboard.shared_board(page, extremes.typed(chance))
    yield leaderboard.confirm_new_season(MANY)


def off_the_boards(chance):
    players = [extremes.player(chance) for _ in range(40)]
    yield from (leaderboard.confirm_take_off(players[0]), leaderboard.confirm_put_back(players[0]))
    yield from (leaderboard.changed(players[0], taken_off=each) for each in (True, False))
    for listed in ([], players):
        yield from every_page(lambda page, listed=listed: leaderboard.taken_off_page(listed, page))


def rivalries(chance):
    *under_way, finished = extremes.some_game(chance, STANDARD)
    wordy = extremes.wordy_positions(chance, extremes.WORDY_DEALS[0], muggins=True)[-2]
    for game in (finished, *(each.after(0, Quit()) for each in (under_way[-1], wordy))):
        scene = replace(extremes.scene(chance, game), rivalry=RIVALRY, unrated=Unrated.UNPLAYED)
        yield post_screen(scene, Post(PostKind.RESULT))
        yield Panel(scene, game.seat_view(0), standalone=True).screen()
        yield in_words(SpokenPanel(scene, game.seat_view(0)).screen())
        scenes = [replace(scene, id=scene.id + number) for number in range(HISTORY_PAGE)]
        for games in ([each.id for each in scenes], [BoardGame(10, 121)] * HISTORY_PAGE):
            meetings = tuple(
                Meeting(extremes.ROW_ID - at, each, 2**32, RIVALRY) for at, each in enumerate(games)
            )
            for shown, tally, rival in (([], None, None), (scenes, TALLY, scene.setup.players[1])):
                page = HistoryPage(1, MANY, meetings, tally)
                yield rivalry.history_screen(page, shown, *scene.setup.people, rival)
    for count in (0, rivalry.MOST_RIVALS):
        yield rivalry.rivals_screen([(extremes.player(chance), RIVALRY) for _ in range(count)])


def histories(chance):
    host, friend = pair = extremes.player(chance), extremes.player(chance)
    games = (ToHistory(BoardGame(10, 121), rivalry=RIVALRY, takes_back=each) for each in (None, 1))
    for lead in (ToHistory(TALLY, TALLY, RIVALRY), *games):
        offer = Offer(Terms(), extremes.venue(chance), (host, None), *pair, id=extremes.ROW_ID, lead=lead)
        for ending, reader in product((None, *OfferEnding), (None, host.user_id, friend.user_id)):
            yield state_screen(OfferState(offer, ending, friend), Reader(reader))
    yield history.confirm_withdrawal(*pair, TALLY)
    yield history.withdrawal_notice(*pair, TALLY, RIVALRY)
    yield from (history.withdrawn_screen(*pair, RIVALRY, told=told) for told in (True, False))


FAMILIES = [records, off_the_boards, rivalries, histories]
