"""All of the SQL. One `Store` is the only writer of its database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.account.erasure import DeletionStore
from bot.store.account.players import PlayerStore
from bot.store.club.boards import LeaderboardStore, MemberStore
from bot.store.club.events import ClubEventStore
from bot.store.club.rivalries import RivalryStore
from bot.store.club.stats import StatsStore
from bot.store.coach import CoachStore
from bot.store.database import Database, open_database
from bot.store.game.counting import CountingStore
from bot.store.game.games import BookmarkStore, GameStore
from bot.store.game.talk import TalkStore
from bot.store.mending import MENDERS, check_books
from bot.store.offers import OfferStore
from bot.store.runs import Runs
from bot.store.server import ServerStore
from bot.store.solo import SoloStore


class Store:
    """The stores that features share. A feature builds one that only it uses from `database`."""

    def __init__(self, database: Database) -> None:
        self.database = database
        database.menders = MENDERS
        self.games = GameStore(database)
        self.talk = TalkStore(database)
        self.counting = CountingStore(database)
        self.bookmarks = BookmarkStore(database)
        self.offers = OfferStore(database)
        self.players = PlayerStore(database)
        self.servers = ServerStore(database)
        self.solos = SoloStore(database)
        self.coaching = CoachStore(database)
        self.leaderboards = LeaderboardStore(database)
        self.members = MemberStore(database)
        self.rivalries = RivalryStore(database)
        self.events = ClubEventStore(database)
        self.stats = StatsStore(database)
        self.runs = Runs(database)
        self.deletions = DeletionStore(database)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """Create or migrate the database, and keep every other writer out until the block ends."""
    async with open_database(path) as database:
        store = Store(database)
        await store.runs.begin()
        await check_books(database)
        await store.games.book_earlier_games()
        yield store
