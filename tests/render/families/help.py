from bot.chat.install import user_install_link
from bot.model.venue import Reach
from bot.render import help
from bot.render.coach import rules
from bot.render.spoken.plain import plain
from bot.render.words import IN_WORDS
from tests.render.extremes import FACES, SNOWFLAKE, every_page


def help_pages(_):
    yield from (help.play_a_friend(reach, user_install_link(SNOWFLAKE)) for reach in Reach)
    for in_server in (False, True):
        yield help.front_door(may_post=in_server)
        yield help.commands_page(in_server=in_server, moderates=in_server, manages=in_server)
        yield help.how_to_play(has_table=in_server)


def rule_pages(_, faces=FACES):
    yield from (rules.topic_screen(topic, faces) for topic in rules.TOPICS)
    yield from every_page(lambda page: rules.lesson_screen(page, faces))


def in_words(chance):
    yield from map(plain, rule_pages(chance, IN_WORDS))


FAMILIES = [help_pages, rule_pages, in_words]
