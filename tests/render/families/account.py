from itertools import product

from bot.model.counting import CountingRecord
from bot.model.pace import Pace
from bot.model.player import HandPlace, Preferences
from bot.model.server import MOST_CHANNELS, ServerSettings
from bot.model.talk import MOST_MUTED
from bot.render import account
from bot.render.server import STYLES, setup_screen
from tests.render.extremes import MANY, SNOWFLAKE


def accounts(chance):
    yield account.export_screen("cribbage-data.json", b"{}")
    for style in STYLES:
        chosen = ServerSettings(style, (SNOWFLAKE,) * MOST_CHANNELS, SNOWFLAKE)
        yield setup_screen(chosen, SNOWFLAKE, has_threads=False)
    yield account.privacy_screen(chance.uniform(0, MANY))
    yield from (
        account.settings_screen(Preferences(place, on, words_only=on, pace=pace))
        for place, on, pace in product(HandPlace, (False, True), (None, *Pace))
    )
    muted = frozenset(map(str, range(MOST_MUTED)))
    yield account.table_settings_screen(Preferences(muted=muted), CountingRecord(MANY, MANY))


FAMILIES = [accounts]
