"""What any release stored must open whole. Fixtures are never regenerated: a new format adds its own."""

import shutil
from pathlib import Path

import pytest

from bot.model.pace import Pace
from bot.model.player import Preferences
from bot.model.stats import Tally
from bot.store import open_store
from bot.store.game.games import finished_games
from bot.store.schema import VERSION
from engine.actions import Play
from engine.notation import read_game, write_game

FIXTURES = Path(__file__).parent.parent / "fixtures"
ANN, CAT = 1456074443980800059, 1456074443980800061


@pytest.mark.parametrize("version", range(1, VERSION + 1))
async def test_a_database_of_each_format_opens_whole(tmp_path, version):
    path = Path(shutil.copy(FIXTURES / f"format-{version}.db", tmp_path))
    assert [record.id async for record in finished_games(path)][:2] == [1, 2], "before it is migrated"
    async with open_store(path) as store:
        won, resigned, still_open = [await store.games.load(game_id) for game_id in (1, 2, 3)]
        for name, record in {"won": won, "resigned": resigned, "open": still_open}.items():
            assert write_game(record.game) == (FIXTURES / f"format-1-{name}.crib").read_text()
        assert [player.name for player in won.setup.players] == ["Ann", "Ben"]
        assert still_open.setup.terms.pace is Pace.RELAXED
        (seat,) = still_open.game.state.waiting
        assert still_open.game.after(seat, Play(still_open.game.seat_view(seat).playable[0]))
        assert await store.stats.tallies(ANN) == [
            Tally("standard", False, 1, 0, 0, 0, 0, 0),
            Tally("standard", True, 0, 1, 0, 0, 0, 0),
        ]
        assert [solo.best for solo in await store.solos.tallies(ANN)] == [93] * (version >= 2)
        card = await store.stats.card(ANN, "standard", won.setup.venue.guild_id, now=float("inf"))
        assert (card.streak, card.recent, len(card.ratings), card.hands.total() > 8) == (-1, (2, 1), 1, True)
        assert await store.players.preferences(CAT) == Preferences(alerts=False)
        assert (await store.offers.hosted_by(CAT))[0].host.name == "Cat"


@pytest.mark.parametrize(
    ("name", "scores", "winner"), [("won", (121, 102), 0), ("resigned", (0, 0), 1), ("open", (12, 5), None)]
)
def test_a_written_game_of_the_first_format_replays(name, scores, winner):
    game = read_game((FIXTURES / f"format-1-{name}.crib").read_text())
    assert (game.state.scores, game.result and game.result.winner) == (scores, winner)
