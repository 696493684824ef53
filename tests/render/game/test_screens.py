"""Every screen of random games: within Discord's limits, and blind to hidden cards."""

import re
from random import Random

import pytest
from hypothesis import given, settings

from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.render.game.more import more_screen
from bot.render.game.panel import Panel
from bot.render.game.posts import Post, PostKind, full_posts
from bot.render.game.table import post_screen
from bot.render.pictures.table import _png as table_png
from bot.render.screen import in_words
from bot.render.spoken.panel import SpokenPanel
from tests.discord_limits import broken_limits
from tests.random_games import EVERY_RULES, positions, rules_id, seeds, with_unseen_cards_changed


def screens(game, seat):
    # Discord's longest name, and every character of it needs escaping.
    players = tuple(Player("_" * 32, user_id) for user_id in range(1, game.rules.seats + 1))
    setup = Setup(Terms(game.rules), players, Venue(f"#{'c' * 100} in {'s' * 100}", 1, 1))
    scene = Scene(1, setup, game.table_view(), "f" * 64)
    found = [
        post_screen(scene, post)
        for post in [*full_posts(scene)[-3:], Post(PostKind.SUMMARY), Post(PostKind.COMPACT)]
    ]
    for standalone in (False, True):
        panel = Panel(scene, game.seat_view(seat), standalone)
        found += [panel.screen(), *(panel.closed(deal.number) for deal in scene.view.deals[-2:-1])]
    found.append(more_screen(scene, game.seat_view(seat), 1, beside_table=False))
    return [*found, in_words(SpokenPanel(scene, game.seat_view(seat)).screen())]


def drawn(some):
    table_png.cache_clear()
    pictures = [picture.png() for picture in dict.fromkeys(screen.picture for screen in some) if picture]
    assert max(map(len, pictures), default=0) <= 60_000
    return pictures


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
@settings(max_examples=2)
@given(seed=seeds)
def test_screens_fit_and_give_nothing_away(rules, seed):
    chance = Random(seed)
    for game in positions(rules, seed)[::-2]:
        seat = chance.randrange(rules.seats)
        shown = screens(game, seat)
        for screen in shown:
            assert broken_limits(screen) == []
            assert not re.search(r"\bNone\b", screen.text + screen.box)
        if other := with_unseen_cards_changed(game, seat, chance):
            swapped = screens(other, seat)
            assert swapped == shown
            # Drawing is slow, so only some positions' bytes are compared.
            if chance.random() < 0.1:
                assert drawn(swapped) == drawn(shown)
