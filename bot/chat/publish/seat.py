"""One player's panels and alerts: gathering the facts for `delivery.seat`, and carrying out its plan."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.locks import KeyedLocks
from bot.chat.places import may_close_channel
from bot.chat.publish.channel import THREAD_SECONDS, ChannelPublisher
from bot.chat.publish.dms import DmSender
from bot.chat.publish.live import Messages
from bot.chat.publish.panels import Headline, PanelLayout, Panels, SentPanel
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.sender import nonce_for
from bot.chat.reply import Reply, now
from bot.chat.uplink import BEHIND_SECONDS, uplink_of
from bot.delivery.seat import (
    AWAY_SECONDS,
    FIRST_THROW,
    AlertByDm,
    DeleteMention,
    EditPanels,
    Mention,
    Occasion,
    ReportUnreachable,
    Route,
    SeatDelivery,
    SeatEffect,
    SeatEvent,
    SeatFacts,
    SeatTurn,
    SendDm,
    SendPrivate,
    after,
    can_be_alerted,
    is_cut_off,
    is_due_a_mention,
    plan,
)
from bot.model.player import HandPlace, Preferences
from bot.model.server import TablePlace, TableStyle
from bot.model.venue import ChannelLoss, LossCause
from bot.render.game.alerts import DM_CLOSED, DM_DELAYED, alert, mention
from bot.render.game.outside import cannot_alert

# How long a new panel in the channel waits for the new table, so as to sit below it.
TABLE_WAIT_SECONDS = 0.6
# One late picture may be Discord's doing. A second within this shows a link that is too slow for one game.
LATE_AGAIN_SECONDS = 90
# One tap may bring panels for many games. They take turns, so that each knows if a follow-up is left for it.
_following_up = KeyedLocks()

# Given a game's id and a seat.
HasHandToCount = Callable[[int, int], Awaitable[bool]]


class SeatPublisher(Publisher):
    def __init__(
        self,
        game: PublishedGame,
        seat: int,
        table: Callable[[], ChannelPublisher],
        others: Callable[[], list["SeatPublisher"]],
        has_hand_to_count: HasHandToCount,
        messages: Messages,
        settled: Callable[[], None],
    ) -> None:
        super().__init__(f"game {game.id}: seat {seat}", messages, settled)
        self.panels = Panels(
            game,
            seat,
            messages,
            lambda: self.may_upload and not self.is_giving_way,
            lambda: table().message_id,
        )
        # The latest interaction, bar taps on DMs. A private panel goes wherever that was.
        self._token: Reply | None = None
        self._game, self._seat, self._table, self._setup = game, seat, table, game.scene().setup
        self._others, self._has_hand_to_count = others, has_hand_to_count
        self._counting_last_game = False
        self._user_id = {at: user_id for user_id, at in self._setup.people.items()}[seat]
        self._delivery = SeatDelivery(Route.DM)
        self._saved: SeatDelivery | None = None
        self._last_heard: Reply | None = None
        self._heard_since_mention = False
        self._dms = DmSender(self, game, seat, self._user_id, self.panels, self._nonce)
        self._turn_seen: SeatTurn | None = None
        self._away_timer: asyncio.TimerHandle | None = None
        self._gone_away = False
        self._picture_late_at = 0.0
        # From the game that this one follows.
        self._carried_over: SeatDelivery | None = None
        # Each is added to the delivery once that has been loaded.
        self._took_dms = self._keeps_channel = False

    @property
    def busy(self) -> bool:
        retrying = self._dms.is_delayed and self._game.scene().view.result is None
        return super().busy or retrying or self._away_timer is not None

    def heard(self, reply: Reply) -> None:
        self._last_heard, self._heard_since_mention, self._gone_away = reply, True, False
        self.panels.words_only = reply.words_only
        if reply.venue.guild_id and self._game.scene().is_played_in(reply.interaction.channel_id):
            self._keeps_channel |= may_close_channel(reply.interaction)
        if not (reply.tapped_a_dm and self._game.scene().public):
            self._token = reply

    def carry_on_from(self, before: "SeatPublisher") -> None:
        """A match's next game is played where the last one was."""
        route, told = before._delivery.route, before._delivery.told_closed
        if before._saved and route in (Route.DM, Route.CHANNEL, Route.FALLBACK):
            self._carried_over = SeatDelivery(route, told)
        self._took_dms = bool(before._delivery.dms) or before._delivery.took_dms
        self._keeps_channel = before._delivery.keeps_channel
        self._token, self._last_heard = before._token, before._last_heard

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Serve a tap whose answer shows the player how the game stands."""
        with self.held():
            yield
            self._turn_seen = self.panels.turn

    async def answer(self, reply: Reply, deal: int) -> None:
        """Answer a tap on this deal's panel. Later deals go to wherever the player is tapping."""
        await self._load()
        layout = await self.panels.answer(reply, deal, self._new_private(reply))
        if reply.picture_was_late:
            self._note_late_picture()
        in_channel = layout.beside_table or reply.venue.shared
        self._note(SeatEvent.TAPPED_IN_CHANNEL if in_channel else SeatEvent.TAPPED_DM)

    def _note_late_picture(self) -> None:
        """The next refresh sends it after all, unless that would add to the trouble."""
        late_again = now() - self._picture_late_at < LATE_AGAIN_SECONDS
        if late_again or uplink_of(self.sender.client).wait > BEHIND_SECONDS:
            self.give_way()
        self._picture_late_at = now()

    async def open(self, reply: Reply, headline: str | None = None) -> None:
        """Answer with a private copy of the panel."""
        with self.watched():
            await self._load()
            tell_closed = self._delivery.must_tell_closed and not headline
            layout = self._new_private(reply, self._why_no_dm if tell_closed else headline)
            screen = self.panels.screen(layout)
            if handle := await reply.private(screen):
                self.panels.add_private(SentPanel(layout, self.messages.sent(handle, screen, private=True)))
                self._note(SendPrivate(tell_closed))

    async def has_dm(self) -> bool:
        """Whether the panel for this deal is in the player's DMs."""
        await self._load()
        return self.panels.is_current(self.panels.dm)

    async def move_to(self, place: HandPlace) -> None:
        await self._load()
        self._note(SeatEvent.CHOSE_DM if place is HandPlace.DM else SeatEvent.CHOSE_CHANNEL)
        self.touch()

    async def refresh(self) -> None:
        try:
            facts = await self._follow_plan()
        except Exception:
            self._game.report_outage(self._seat, self.sender.seconds_since_success)
            raise
        await self._game.report_alerts(self._seat, possible=can_be_alerted(self._delivery, facts))
        if is_cut_off(self._delivery, facts):
            self._game.report_outage(self._seat)
        elif not self.is_held:
            await self._game.report_recovery(self._seat)

    async def _follow_plan(self) -> SeatFacts:
        await self._load()
        if self._took_dms and not self._delivery.took_dms:
            self._delivery = replace(self._delivery, took_dms=True)
        if self._keeps_channel and not self._delivery.keeps_channel:
            self._delivery = replace(self._delivery, keeps_channel=True)
        for other in self._others():
            await other._load()
        preferences = await self.sender.store.players.preferences(self._user_id)
        self.panels.preferences, self.panels.words_only = preferences, preferences.words_only
        self._counting_last_game = await self._is_counting_last_game(preferences)
        outcome = None
        while not (isinstance(outcome, EditPanels) or self.is_held):
            self._delivery, effect = plan(self._delivery, self._facts(preferences))
            if outcome := await self._carry_out(effect):
                self._note(outcome)
            if isinstance(outcome, SendDm | AlertByDm | Mention | EditPanels):
                await self._save(announced=not isinstance(outcome, EditPanels))
        return self._facts(preferences)

    async def _is_counting_last_game(self, preferences: Preferences) -> bool:
        """A match's next hand waits for a player's own count, until their time is short."""
        scene, follows = self._game.scene(), self._setup.follows
        if not (preferences.counts_own and follows and scene.match and scene.match.played):
            return False
        unhurried = self.panels.turn == FIRST_THROW and not scene.is_asked_to_finish_later(self._seat)
        return unhurried and await self._has_hand_to_count(follows, self._seat)

    def _facts(self, preferences: Preferences) -> SeatFacts:
        scene, turn = self._game.scene(), self.panels.turn
        away = self._last_heard.age if self._last_heard else self._game.unheard_for
        return SeatFacts(
            shared=self._setup.venue.shared,
            can_mention=self._setup.venue.takes_posts,
            public=scene.public,
            channel_lost=scene.channel_loss is not None,
            bot_removed=scene.channel_loss == ChannelLoss(LossCause.BOT_REMOVED),
            other_keeps_channel=any(other._may_close_channel for other in self._others()),
            over=scene.view.result is not None,
            turn=turn,
            turn_seen=turn == self._turn_seen,
            relaxed=scene.by_turns,
            alerts_on=preferences.alerts,
            words_only=self.panels.words_only,
            seconds_away=AWAY_SECONDS if self._gone_away else away,
            has_dm=self.panels.is_current(self.panels.dm),
            has_private=self.panels.is_current(self.panels.private),
            has_token=self._token is not None and self._token.can_send,
            heard_since_mention=self._heard_since_mention,
            dm_due=not self._dms.is_delayed,
            counting_last_game=self._counting_last_game,
        )

    async def _carry_out(self, effect: SeatEffect) -> SeatEffect | SeatEvent | None:
        """The effect if it was done, an event if it was refused, or None if the facts have changed."""
        match effect:
            case SendDm():
                return await self._dms.send(effect)
            case AlertByDm():
                outcome = await self._dms.send(SendDm(effect.turn, alert=True))
                delivered = isinstance(outcome, SendDm)
                return outcome if outcome is SeatEvent.DM_DELAYED else replace(effect, delivered=delivered)
            case SendPrivate():
                sent = await self._send_private(self._why_no_dm if effect.tell_closed else None)
                return effect if sent else None
            case EditPanels():
                self._wait_to_alert(effect.alert_in)
                return effect if await self.panels.update() else None
            case Mention():
                return effect if await self._mention(effect) else None
            case DeleteMention():
                await self.messages.get(effect.message_id, effect.channel_id).delete()
            case ReportUnreachable():
                await self._game.report_unreachable()
        return effect

    def _wait_to_alert(self, seconds: float | None) -> None:
        def due() -> None:
            self._gone_away = True
            self.touch()

        if self._away_timer:
            self._away_timer.cancel()
        self._away_timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, due)

    async def _send_private(self, headline: str | None) -> bool:
        await self._table().caught_up(TABLE_WAIT_SECONDS)
        assert self._token is not None
        async with _following_up.hold(self._token.interaction.id):
            if not self._token.can_send:
                return False
            screen = self.panels.screen(layout := self._new_private(self._token, headline))
            with failures.unless_shut_out(self._name):
                handle = await self._token.send(screen, private=True)
                self.panels.add_private(SentPanel(layout, self.messages.sent(handle, screen, private=True)))
                return True
        self._token = None
        return False

    async def _mention(self, effect: Mention) -> bool:
        over = self._game.scene().view.result is not None
        if over or self._game.scene().place == TablePlace(TableStyle.THREAD):
            await self._table().caught_up(THREAD_SECONDS)
        # The result's mention stays in the channel, so one serves everyone who is away.
        others = [other for other in self._others() if over and await other._is_due_a_mention()]
        if over and not await self._is_due_a_mention():
            return False
        scene, seats = self._game.scene(), sorted(each._seat for each in (self, *others))
        channel_id = scene.table_venue.channel_id
        news = self._why_no_dm if effect.tell_closed else alert(scene, self._seat)
        key = "closed" if effect.tell_closed else effect.turn
        nonce = nonce_for(scene.fingerprint, scene.id, "over", seats) if over else self._nonce(key)
        self._heard_since_mention = False
        try:
            message = await self.notifier.mention(channel_id, mention(scene, seats, news), nonce)
        except discord.HTTPException as error:
            if loss := failures.channel_loss(fault_of(error), self.sender.missing_permissions(channel_id)):
                await (
                    self._game.report_thread(None)
                    if scene.place.thread_id
                    else self._game.report_channel_loss(loss)
                )
                return False
            # Otherwise an earlier attempt did get through, and has been deleted since.
            if fault_of(error) is not Fault.MESSAGE_GONE:
                raise
            return True
        for other in others:
            other._note(Mention(other.panels.turn))
            other.touch()
        if not over:
            self._delivery = replace(self._delivery, mention=(channel_id, message.id))
        return True

    async def _is_due_a_mention(self) -> bool:
        await self._load()
        preferences = await self.sender.store.players.preferences(self._user_id)
        return is_due_a_mention(self._delivery, self._facts(preferences))

    @property
    def _may_close_channel(self) -> bool:
        return self._keeps_channel or self._delivery.keeps_channel

    @property
    def _why_no_dm(self) -> str:
        if self._delivery.route is Route.DELAYED:
            return DM_DELAYED
        outside = self._setup.venue.needs_taps and len(self._setup.people) > 1
        return cannot_alert(self.sender.install_link) if outside else DM_CLOSED

    def _nonce(self, key: object) -> str:
        game = self._game.scene().fingerprint, self._game.id
        return nonce_for(*game, "seat", self._seat, key, self._delivery.restored_at, self._dms.spent_nonces)

    def _new_private(self, reply: Reply, headline: str | None = None) -> PanelLayout:
        scene, channel_id = self._game.scene(), reply.interaction.channel_id
        beside_table = scene.has_table and scene.is_played_in(channel_id)
        standalone = not scene.has_full_table_in(channel_id)
        return PanelLayout(
            self.panels.deal,
            in_dm=False,
            standalone=standalone,
            beside_table=beside_table,
            headline=Headline(headline, self.panels.turn) if headline else None,
            occasion=self.panels.occasion,
        )

    def _note(self, outcome: SeatEvent | SeatEffect) -> None:
        self._delivery = after(self._delivery, outcome)

    async def _load(self) -> None:
        await self.panels.read_extras()
        if self._saved:
            return
        store = self.sender.store
        stored = await store.bookmarks.load(self._game.id, f"seat {self._seat}", SeatDelivery)
        self.panels.preferences = preferences = await store.players.preferences(self._user_id)
        route = Route(preferences.hand_place) if self._setup.venue.shared else Route.DM
        follows = None if stored else self._setup.follows
        last_route = follows and await store.games.last_route(follows, self._user_id)
        self._took_dms |= last_route in (Route.DM, Route.DM_ONLY)
        if last_route == Route.CHANNEL:
            self._carried_over = self._carried_over or SeatDelivery(Route.CHANNEL)
        elif last_route == Route.FALLBACK and self._setup.venue.needs_taps:
            self._carried_over = self._carried_over or SeatDelivery(Route.DM, told_closed=True)
        delivery = stored or self._carried_over or SeatDelivery(route)
        # A tap and the worker may both have been loading.
        if not self._saved:
            # A route that is carried over has yet to be stored.
            self._saved, self._delivery = stored or SeatDelivery(route), delivery
            occasion = Occasion(delivery.announced) if preferences.words_only else None
            for channel_id, message_id, deal in delivery.dms:
                message = self.messages.get(message_id, channel_id)
                self.panels.add_dm(SentPanel(PanelLayout(deal, occasion=occasion), message))

    async def _save(self, *, announced: bool) -> None:
        dms, delivery = self.panels.open_dms, self._delivery
        if dms and dms[-1] not in delivery.dms:
            self._delivery = delivery = replace(delivery, dms=dms)
        assert self._saved is not None
        # A turn that was shown only by an edit is not worth a commit.
        if announced or replace(self._saved, announced=delivery.announced) != delivery:
            await self.sender.store.bookmarks.save(self._game.id, f"seat {self._seat}", delivery)
            self._saved = delivery
