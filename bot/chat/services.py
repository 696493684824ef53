"""The bot's long-lived parts, built once and joined up."""

from collections.abc import Callable

from bot.chat.publish.duels import DuelPublishers
from bot.chat.publish.games import GamePublishers
from bot.chat.publish.invitations import InvitationPublisher
from bot.chat.publish.sender import Sender
from bot.chat.publish.standings import StandingsPublishers
from bot.chat.reply import now
from bot.model.limits import SHARE_SECONDS
from bot.play.account.privacy import Privacy
from bot.play.account.retention import Retention
from bot.play.club.events import ClubEvents
from bot.play.coach import Coach
from bot.play.command_rate import CommandRate
from bot.play.cooldown import Cooldown
from bot.play.daily import Daily
from bot.play.duel.duel import Duels
from bot.play.game.lobby import Lobby
from bot.play.game.match import play_matches
from bot.play.game.room import Room
from bot.settings import Settings
from bot.store import Store


class Services:
    def __init__(
        self, store: Store, settings: Settings, sender: Sender, shuffle: Callable[[], bytes]
    ) -> None:
        self.store, self.sender = store, sender
        self.command_rate = CommandRate()
        self.board_shares = Cooldown(SHARE_SECONDS)
        self.publishers = GamePublishers(sender)
        self.room = Room(
            store, now, settings.cribbage_pause, shuffle, lambda it: sender.client.get_channel(it) is not None
        )
        self.invitations = InvitationPublisher(sender)
        play_matches(self.room, self.invitations.match_stopped)
        self.lobby = Lobby(self.room, self.invitations.changed)
        self.coach = Coach(self.room)
        self.daily = Daily(self.room, self.coach)
        self.duels = Duels(self.room)
        self.duel_publishers = DuelPublishers(self.duels, self.publishers)
        self.duels.watchers.append(self.duel_publishers.changed)
        self.duels.offer_watchers.append(self.duel_publishers.offer_closed)
        self.retention = Retention(self.room, settings.cribbage_keep_days)
        self.events = ClubEvents(self.room)
        self.privacy = Privacy(self.room, self.lobby, self.events)
        self.standings = StandingsPublishers(sender)

    async def open(self) -> None:
        await self.room.open()
        # Before the publishers are listening, so that nothing is sent to or about anyone who was deleted.
        await self.privacy.erase_again()
        self.room.watchers.append(self.publishers.changed)
        self.events.watchers.append(self.standings.changed)

    async def resume_games(self) -> None:
        await self.room.resume(self.publishers.caught_up)
