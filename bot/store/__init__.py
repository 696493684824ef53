"""All of the SQL. One `Store` is the only writer of its database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.bookmarks import Bookmarks
from bot.store.coaching import Coaching
from bot.store.dailies import Dailies
from bot.store.database import Database, open_database
from bot.store.games import Games
from bot.store.invitations import Invitations
from bot.store.leaderboards import Leaderboards
from bot.store.nights import Nights
from bot.store.players import Players
from bot.store.privacy import Privacy
from bot.store.solos import Solos
from bot.store.stats import Stats


class Store:
    def __init__(self, database: Database) -> None:
        self.games = Games(database)
        self.bookmarks = Bookmarks(database)
        self.invitations = Invitations(database)
        self.players = Players(database)
        self.solos = Solos(database)
        self.coaching = Coaching(database)
        self.dailies = Dailies(database)
        self.leaderboards = Leaderboards(database)
        self.nights = Nights(database)
        self.privacy = Privacy(database)
        self.stats = Stats(database)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """Create or migrate the database, and keep every other writer out until the block ends."""
    async with open_database(path) as database:
        store = Store(database)
        await store.games.book_earlier_games()
        yield store
