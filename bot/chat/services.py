"""The bot's long-lived parts, built once and joined up."""

from collections.abc import Callable
from functools import partial

from cachetools import TTLCache

from bot.buttons.codec import Tap
from bot.chat.asides import Asides
from bot.chat.publish.duels import DuelPublisher
from bot.chat.publish.games import GamePublishers, tell_match_stopped
from bot.chat.publish.live import Messages
from bot.chat.publish.notifier import Notifier
from bot.chat.publish.offers import OfferPublisher
from bot.chat.publish.publisher import PublisherPool
from bot.chat.publish.reminders import ReminderPublisher
from bot.chat.publish.sender import Sender
from bot.chat.publish.standings import StandingsPublisher
from bot.chat.publish.talk import TalkPublisher
from bot.chat.reply import now
from bot.model.limits import COMMAND_SECONDS, COMMANDS, SHARE_SECONDS
from bot.model.pace import HOUR
from bot.model.refusal import RequestRefusal
from bot.play.account import Privacy, Retention
from bot.play.club.events import ClubEvents
from bot.play.club.history import Histories
from bot.play.coach import Coach
from bot.play.counting import has_hand_to_count
from bot.play.daily import Daily
from bot.play.duel import Duels
from bot.play.game.lobby import Lobby
from bot.play.game.match import play_matches
from bot.play.game.room import Room
from bot.play.limits import Cooldown, Rate
from bot.play.reminders import Reminders
from bot.play.talk import Talk
from bot.settings import Settings
from bot.store import Store


class Services:
    def __init__(
        self, store: Store, settings: Settings, sender: Sender, shuffle: Callable[[], bytes]
    ) -> None:
        self.store, self.sender = store, sender
        # Whether this is the first start of an install or an upgrade. It is known once games are resumed.
        self.is_new_release = False
        self.command_rate = Rate(COMMANDS, COMMAND_SECONDS, RequestRefusal.TOO_MANY_COMMANDS)
        self.asides = Asides()
        # By user and tap: what was typed in a form, until it is accepted.
        self.typed: TTLCache[tuple[int, Tap], dict[str, str]] = TTLCache(10**4, HOUR, timer=now)
        self.board_shares = Cooldown(SHARE_SECONDS)
        self.messages = messages = Messages(sender)
        self.notifier = Notifier(messages)
        self.room = Room(
            store, now, settings.cribbage_pause, shuffle, lambda it: sender.client.get_channel(it) is not None
        )
        self.publishers = GamePublishers(messages, partial(has_hand_to_count, self.room))
        play_matches(self.room, partial(tell_match_stopped, messages))
        self.talk_publishers = PublisherPool(partial(TalkPublisher, self.room.table, messages))
        self.talk = Talk(self.room, self.publishers.said, self.talk_publishers.changed)
        self.lobby = Lobby(self.room)
        self.offer_publishers = PublisherPool(partial(OfferPublisher, messages))
        self.lobby.watchers.append(lambda state: self.offer_publishers.of(state.offer.id).changed(state))
        self.coach = Coach(self.room)
        self.daily = Daily(self.room, self.coach)
        self.reminders = Reminders(self.room, self.daily)
        self.reminder_publishers = PublisherPool(partial(ReminderPublisher, self.reminders, messages))
        self.reminders.watchers.append(
            lambda user_id, due_at: self.reminder_publishers.of(user_id).remind(due_at)
        )
        self.duels = Duels(self.room, self.lobby)
        self.duel_publishers = PublisherPool(partial(DuelPublisher, self.duels, self.publishers))
        self.duels.watchers.append(self.duel_publishers.changed)
        self.histories = Histories(self.room, self.lobby)
        self.retention = Retention(self.room, settings.cribbage_keep_days)
        self.events = ClubEvents(self.room)
        self.privacy = Privacy(self.room, self.lobby, self.events)
        self.standings: PublisherPool[StandingsPublisher] = PublisherPool(
            partial(StandingsPublisher, messages, lambda event_id: self.standings.changed(event_id))
        )

    async def open(self) -> None:
        await self.room.open()
        # Before the publishers are listening, so that nothing is sent to or about anyone who was deleted.
        await self.privacy.erase_again()
        self.room.watchers.append(self.publishers.changed)
        self.events.watchers.append(self.standings.changed)

    async def resume_games(self, buttons: str) -> None:
        """`buttons` is a digest of those that this release knows."""
        self.is_new_release = await self.store.runs.note_buttons(buttons)
        if self.is_new_release:
            await self.lobby.redraw_all()
        await self.room.resume(self.publishers.caught_up)
        await self.talk.resume()
