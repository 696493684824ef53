from dataclasses import replace

from bot.chat.install import user_install_link
from bot.model.lobby import Invitation
from bot.play.game.codes import new_code
from bot.render.account import privacy
from bot.render.game import lobby, rematch
from bot.render.game.codes import code_screen
from engine.game import Game
from engine.rules import STANDARD
from tests.random_games import EVERY_RULES
from tests.render import extremes
from tests.render.extremes import ROW_ID, SNOWFLAKE


def lobbies(chance):
    for each in EVERY_RULES:
        host, *guests = (extremes.player(chance) for _ in range(each.seats))
        friend = chance.choice([None, guests[0]])
        terms, venue = extremes.terms(chance, each), extremes.venue(chance)
        asked = Invitation(terms, venue, (host, *guests[1:], None), host, friend, expires_at=2**32, id=ROW_ID)
        yield from (lobby.invitation_screen(asked), lobby.withdrawn(asked), lobby.expired(asked))
        yield code_screen(replace(asked, code=new_code()), user_install_link(SNOWFLAKE))
        yield privacy.closed_by_deletion(asked)
        yield lobby.declined(asked, extremes.player(chance))
        offer = replace(asked, seats=(host, *[None] * len(guests)), line_up=(host, *guests))
        yield from (rematch.offer_screen(offer, reader) for reader in (None, host.user_id, guests[0].user_id))
        yield from (rematch.begun(offer), lobby.withdrawn(offer), lobby.expired(offer))
    yield rematch.match_stopped(extremes.scene(chance, Game.start(STANDARD, bytes(32))))


FAMILIES = [lobbies]
