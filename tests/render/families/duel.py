from dataclasses import replace
from itertools import product

from bot.model.duel import (
    DealPoints,
    Duel,
    DuelDeal,
    Duellist,
    DuelMilestone,
    DuelOutcome,
    DuelScene,
    DuelScore,
    DuelStage,
)
from bot.model.origin import DuelGame
from bot.model.player import DELETED
from bot.model.setup import Terms
from bot.model.venue import Reach
from bot.render.duel import duel, result
from bot.render.game.panel import Panel
from bot.render.screen import in_words
from bot.render.spoken.panel import SpokenPanel
from engine.cards import PACK
from engine.rules import STANDARD
from tests.render import extremes
from tests.render.extremes import MANY, ROW_ID

# Twice as many as a long game has.
DEALS = tuple(
    DuelDeal(
        PACK[-6:], True, (DealPoints(PACK[-2:], 29, 29, 29, 10), DealPoints(PACK[-2:], 1, 1, 1, 87)), PACK[0]
    )
    for _ in range(30)
)


def some_duel(chance, stage, number=0, host=None):
    sides = (Duellist(host or extremes.player(chance)), Duellist(extremes.player(chance), done=True))
    games = (ROW_ID + 2 * number, ROW_ID + 2 * number + 1)
    return Duel(ROW_ID + number, extremes.venue(chance), stage, sides, "f" * 64, 0, games)


def duels(chance):
    scene = DuelScene(some_duel(chance, DuelStage.PLAYING), 2**32, DuelScore((MANY, 9999), MANY))
    yield duel.duel_screen(scene)
    outside = replace(scene.duel, venue=replace(scene.duel.venue, reach=Reach.INTERACTIONS), message_id=1)
    yield duel.duel_screen(replace(scene, duel=outside), "https://discord.com/" + "x" * 110)
    for outcome, margin, gone in product(DuelOutcome, (None, -121), (False, True)):
        host, guest = (replace(each, outcome=outcome, margin=margin) for each in scene.duel.sides)
        over = replace(scene.duel, stage=DuelStage.OVER, sides=(host, Duellist(DELETED) if gone else guest))
        ended = replace(scene, duel=over, deals=DEALS, resigned=(0,))
        yield duel.duel_screen(ended)
        yield from (duel.news_screen(replace(ended, news=news)) for news in DuelMilestone)
        yield result.deal_screen(ended, MANY, host.player.user_id)
        yield result.deal_screen(ended, 0, 1)
    yield result.deal_screen(scene, 0, 1)


def last_panels(chance):
    game = extremes.some_game(chance, STANDARD)[-1]
    scene = extremes.scene(chance, game)
    for outcome in (None, *DuelOutcome):
        ended = replace(
            scene, setup=replace(scene.setup, terms=Terms(origin=DuelGame(ROW_ID, -121, outcome)))
        )
        ended = replace(ended, rival=extremes.player(chance))
        yield Panel(ended, game.seat_view(0), standalone=True).screen()
        yield in_words(SpokenPanel(ended, game.seat_view(0)).screen())


FAMILIES = [duels, last_panels]
