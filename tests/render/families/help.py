from bot.buttons.coach import LearnStep
from bot.chat.install import user_install_link
from bot.render import help
from bot.render.coach import learn, rules, show_me
from engine.cards import parse_cards
from engine.coach.guided import guided_deal
from tests.render import extremes
from tests.render.extremes import SNOWFLAKE, every_page

# The most lines, the most cards named, and nothing at all.
COUNTS = ("5C 5D 5H JS 5S", "3C 3D 3H 3S 9C", "4C 4D 5S 5H 6C", "2H 4H 8H QH KS")


def help_pages(_):
    yield from (help.play_a_friend(user_install_link(SNOWFLAKE), shared=shared) for shared in (False, True))
    for in_server in (False, True):
        yield help.front_door(may_post=in_server)
        yield help.commands_page(in_server=in_server, moderates=in_server, manages=in_server)
        yield help.how_to_play(has_table=in_server)


def rule_pages(_):
    yield from (rules.topic_screen(topic) for topic in rules.TOPICS)
    yield from every_page(lambda page: rules.lesson_screen(page))


def guided_pages(chance):
    view = guided_deal()
    moves = tuple(chance.sample(view.hand, 2))
    yield learn.throw_screen(view, moves)
    while True:
        view = guided_deal(moves)
        steps = (step for step in LearnStep if learn.has_reached(view, step))
        yield from (learn.step_screen(view, step) for step in steps)
        if not view.playable:
            return
        moves += (chance.choice(view.playable),)


def counts_taken_apart(chance):
    for *hand, starter in map(parse_cards, COUNTS):
        yield show_me.cards_screen(tuple(hand), starter, crib=True)
    scene = extremes.scene(
        chance, extremes.wordy_positions(chance, extremes.WORDY_DEALS[-1], muggins=False)[-1]
    )
    yield from (show_me.deal_screen(scene, scene.view.deals[0], place, None) for place in range(5))
    yield show_me.deal_screen(scene, scene.view.deals[0], 0, 0, in_place=True)


FAMILIES = [help_pages, rule_pages, guided_pages, counts_taken_apart]
