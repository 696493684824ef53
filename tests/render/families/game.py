from dataclasses import replace
from itertools import product

from bot.model.counting import OwnCount, next_to_count
from bot.model.game import NoResult
from bot.model.limits import OPEN_GAMES
from bot.model.pace import PaceChange
from bot.model.player import Preferences
from bot.model.talk import LONGEST_REMARK, Remark
from bot.render.club import stats
from bot.render.game import alerts, ending, shuffle, table
from bot.render.game.extras import Extras
from bot.render.game.more import more_screen
from bot.render.game.pace import pace_screen
from bot.render.game.panel import Panel
from bot.render.game.posts import Post, PostKind, full_posts
from bot.render.game.talk import ON_A_PANEL, last_words_mention, last_words_screen, said_screen, talk_screen
from bot.render.screen import in_words
from bot.render.spoken.panel import SpokenPanel
from bot.store.club.stats import RECENT
from engine.actions import Quit
from engine.events import Ending
from engine.game import Game
from engine.queueing import CardQueue
from tests.random_games import EVERY_RULES
from tests.render import extremes
from tests.render.extremes import every_page, some_game


def at_the_table(chance, game):
    scene, seat = extremes.scene(chance, game), chance.randrange(game.rules.seats)
    if game.result and not game.result.losers:
        scene = replace(scene, no_result=chance.choice(list(NoResult)))
    for post in [
        *full_posts(scene)[-3:],
        Post(PostKind.SUMMARY),
        Post(PostKind.COMPACT),
        Post(PostKind.SINGLE),
    ]:
        yield (screen := table.post_screen(scene, post))
        yield table.without_picture(screen, table.NO_PERMISSION)
    yield shuffle.shuffle_screen(scene)
    view = game.seat_view(seat)
    yield more_screen(scene, view, 10**18, beside_table=chance.random() < 0.5)
    # As if every card so far had been laid unasked, which makes the story longest.
    queue = CardQueue(chance.choice([None, *view.hand]), game.state.kept[seat])
    talk = [Remark(at, extremes.typed(chance, LONGEST_REMARK), None) for at in range(game.rules.seats)] * 2
    counted = tuple(OwnCount(seat, deal.number, True, 28, 29) for deal in scene.view.deals for _ in "12")
    extras = Extras(tuple(talk[:ON_A_PANEL]), counted, chance.random() < 0.5, awaited_elsewhere=True)
    if seat in scene.setup.people.values():
        yield talk_screen(scene, seat, talk, Preferences(), own_words=True)
        yield from (said_screen(scene, seat, talk[0].words), last_words_screen(scene, seat, talk))
        yield last_words_mention(scene, talk)
    willing = frozenset(chance.sample(range(game.rules.seats), chance.randrange(game.rules.seats)))
    scene = replace(scene, pace_change=PaceChange(willing))
    yield pace_screen(scene, seat)
    for standalone in (False, True):
        panel = Panel(
            scene, view, standalone, keys_from=chance.choice([None, 0, 15]), queue=queue, extras=extras
        )
        if due := next_to_count(view, ()):
            yield panel.to_count(due, alerts.DM_DELAYED)
        yield panel.screen(alerts.DM_DELAYED)
        yield from (panel.closed(deal.number) for deal in scene.view.deals[-2:-1])
        yield panel.moved_on()
    picked = view.hand[: game.rules.thrown]
    yield in_words(SpokenPanel(scene, view, picked, panel.keys_from, queue, extras).screen(alerts.DM_DELAYED))
    if not game.result:
        yield alerts.mention(scene, [seat], alerts.alert(scene, seat))
        for may in (False, scene.waits_for_opponents(seat)):
            yield ending.confirm_resign(scene, seat, game.after(seat, Quit()).result, may_call_off=may)
        yield from (ending.confirm_claim(scene, seat), ending.confirm_end(scene))


def games(chance):
    for each in EVERY_RULES:
        *under_way, finished = some_game(chance, each)
        stopped = (chance.choice(under_way).after(0, Quit(how)) for how in Ending if how is not Ending.WON)
        for game in (under_way[0], *chance.sample(under_way, 8), finished, *stopped):
            yield from at_the_table(chance, game)


def wordy_games(chance):
    for written, muggins in product(extremes.WORDY_DEALS, (False, True)):
        for game in extremes.wordy_positions(chance, written, muggins=muggins):
            yield from at_the_table(chance, game)


def lists_of_games(chance):
    for count in (0, 1, OPEN_GAMES, OPEN_GAMES + 1, chance.randrange(100)):
        started = (Game.start(chance.choice(EVERY_RULES), bytes(32)) for _ in range(count))
        scenes = [extremes.scene(chance, game, number) for number, game in enumerate(started)]
        yield from every_page(lambda page, scenes=scenes: ending.tables_to_end(scenes, page))
    finished = some_game(chance)[-1]
    yield stats.recent_screen([(extremes.scene(chance, finished, at), 0) for at in range(RECENT)], None)


FAMILIES = [games, wordy_games, lists_of_games]
