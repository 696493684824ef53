from bot.render import help
from bot.render.coach import rules
from bot.render.spoken.plain import plain
from bot.render.words import IN_WORDS
from tests.render.extremes import FACES, every_page


def help_pages(_):
    for in_server in (False, True):
        yield help.front_door(in_server=in_server, may_post=in_server)
        yield help.commands_page(in_server=in_server, moderates=in_server, manages=in_server)
        yield help.how_to_play(in_server=in_server)


def rule_pages(_, faces=FACES):
    yield from (rules.topic_screen(topic, faces) for topic in rules.TOPICS)
    yield from every_page(lambda page: rules.lesson_screen(page, faces))


def in_words(chance):
    yield from map(plain, rule_pages(chance, IN_WORDS))


FAMILIES = [help_pages, rule_pages, in_words]
