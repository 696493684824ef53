from dataclasses import replace
from itertools import product

from bot.chat.install import user_install_link
from bot.model.duel import DuelScore, DuelStage
from bot.model.event import LONGEST_EVENT_NAME, ClubEvent
from bot.model.limits import OPEN_GAMES
from bot.model.offer import Offer, OfferEnding, OfferState, ToDuel
from bot.model.setup import Terms
from bot.model.venue import Venue
from bot.play.game.codes import new_code
from bot.render.game import lobby
from bot.render.listing import OpenThings, open_list
from bot.render.offer import Reader, news_for_host, offer_screen, state_screen
from engine.game import Game
from engine.rules import STANDARD
from engine.tournament.state import Format, Status, Tournament
from tests.random_games import EVERY_RULES
from tests.render import extremes
from tests.render.extremes import MANY, ROW_ID, SNOWFLAKE
from tests.render.families.duel import some_duel


def some_offers(chance, host):
    for each in EVERY_RULES:
        guests = [extremes.player(chance) for _ in range(each.seats - 1)]
        friend = chance.choice([None, guests[0]])
        terms, venue = extremes.terms(chance, each), extremes.venue(chance)
        asked = Offer(terms, venue, (host, *guests[1:], None), host, friend, expires_at=2**32, id=ROW_ID)
        yield from (asked, replace(asked, code=new_code()))
        yield replace(asked, seats=(host, *[None] * len(guests)), line_up=(host, *guests))
    duel = replace(asked, terms=Terms(), seats=(host, None), friend=None, lead=ToDuel())
    yield from (duel, replace(duel, friend=guests[0], lead=ToDuel(DuelScore((9999, MANY), MANY))))


def offers(chance):
    for offer in some_offers(chance, host := extremes.player(chance)):
        readers = [
            Reader(user_id, user_install_link(SNOWFLAKE))
            for user_id in (None, host.user_id, *offer.awaited_ids)
        ]
        states = [OfferState(offer, ending, extremes.player(chance)) for ending in (None, *OfferEnding)]
        yield offer_screen(offer, Reader())
        yield from filter(None, (state_screen(state, reader) for state, reader in product(states, readers)))
        yield news_for_host(OfferState(offer, OfferEnding.DECLINED, extremes.player(chance)))
    yield lobby.match_stopped(extremes.scene(chance, Game.start(STANDARD, bytes(32))))


def lists(chance):
    me = extremes.player(chance)

    def game(number):
        scene = extremes.scene(chance, Game.start(chance.choice(EVERY_RULES), bytes(32)), number)
        return replace(scene, setup=replace(scene.setup, players=(me, *scene.setup.players[1:])))

    def event(number):
        tournament, name = (
            Tournament(Format.LEAGUE, 9, 1, (Status.IN,)),
            extremes.typed(chance, LONGEST_EVENT_NAME),
        )
        return ClubEvent(
            extremes.venue(chance), me, (me,), tournament, name, starts_at=2**32, id=ROW_ID + number
        )

    for count in (0, 1, OPEN_GAMES, chance.randrange(60)):
        things = OpenThings(
            me.user_id,
            Venue("here", 1),
            games=[game(number) for number in range(count)],
            offers=[replace(each, id=ROW_ID + at) for at, each in enumerate(some_offers(chance, me))][:count],
            duels=[some_duel(chance, chance.choice(list(DuelStage)), 100 + at, me) for at in range(count)],
            solos=["solitaire", "squares"][:count],
            events=[event(number) for number in range(count // 5)],
        )
        for guild_id in (None, SNOWFLAKE, 1):
            here = replace(things, here=Venue("here", 1, guild_id))
            yield from extremes.every_page(
                lambda page, here=here: open_list(here, page, why="Why.", duel_anyone=True)
            )


FAMILIES = [offers, lists]
