"""Finished games, put straight into the store, for tests that need many."""

from dataclasses import replace

from bot.model.pace import Stage
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.model.venue import Reach, Venue
from bot.store.game.games import Clock
from engine.notation import read_game
from tests.positions import PLAYED, at

OUTSIDE = Venue("DM", 77, reach=Reach.DM)


def won_by_dealer(*, skunk=False):
    return replace(read_game(at(69 if skunk else 89, 105, f"{PLAYED} 5H")), secret=bytes(32))


async def store_game(store, game, players, venue, when):
    setup, clock = Setup(Terms(game.rules), players, venue), Clock(0, 0, Stage.UNTIMED, None)
    record = await store.games.save(await store.games.create(setup, game, clock, when), when)
    await store.games.mark_published(record.id, concluded=True)
    return record


async def stored_win(club, winner, loser, *, skunk=False, venue=None):
    players = tuple(Player(each.user.name, each.id) for each in (loser, winner))
    venue = venue or Venue("#cribbage in The Pegs", club.channel.id, club.guild.id)
    return await store_game(
        club.store, won_by_dealer(skunk=skunk), players, venue, club.env.now().timestamp()
    )
