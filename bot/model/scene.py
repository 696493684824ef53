"""A game as it may be shown."""

from dataclasses import dataclass, field, replace

from bot.model.counts import Unrated
from bot.model.game import NoResult
from bot.model.pace import Pace, PaceChange, Stage
from bot.model.player import DELETED, Player
from bot.model.server import TablePlace, TableStyle
from bot.model.setup import Setup
from bot.model.stats import Rivalry
from bot.model.venue import ChannelLoss, Venue
from engine.match import Match
from engine.queueing import has_play_ahead
from engine.views import Phase, SeatView, TableView


@dataclass(frozen=True, slots=True)
class Scene:
    """A game as anyone may know it. A renderer is given this, and at most one seat's view."""

    id: int
    setup: Setup
    view: TableView
    fingerprint: str
    # Only once the game is over, and open.
    secret: str | None = None
    stage: Stage = Stage.UNTIMED
    deadline: int = 0
    channel_loss: ChannelLoss | None = None
    no_result: NoResult | None = None
    hinted: bool = False
    place: TablePlace = field(default_factory=TablePlace)
    # The seats whose players cannot be told of their turn.
    unalerted: frozenset[int] = frozenset()
    unrated: Unrated | None = None
    # Between two people: their lifetime score after this game, from the first seat's side.
    rivalry: Rivalry | None = None
    # In a duel: who plays the same cards at another table, unless they have been deleted.
    rival: Player | None = None
    pace_change: PaceChange = field(default_factory=PaceChange)

    @property
    def public(self) -> bool:
        return self.setup.policy.public and self.place.style is not TableStyle.NONE

    @property
    def has_table(self) -> bool:
        return self.setup.venue.shared and self.public and self.channel_loss is None

    @property
    def table_venue(self) -> Venue:
        """Where the plays and counts are shown."""
        venue = self.setup.venue
        return replace(venue, channel_id=self.place.thread_id) if self.place.thread_id else venue

    def is_played_in(self, channel_id: int | None) -> bool:
        return channel_id in (self.setup.venue.channel_id, self.table_venue.channel_id)

    def was_shown_in(self, channel_id: int) -> bool:
        """Being in its channel is the only sure sign that someone may read that channel."""
        return self.public and self.is_played_in(channel_id)

    def has_full_table_in(self, channel_id: int | None) -> bool:
        full = self.place.style is TableStyle.FULL or self.place.thread_id is not None
        return self.has_table and full and channel_id == self.table_venue.channel_id

    @property
    def concluded(self) -> bool:
        """Over, with nothing more to come."""
        result = self.view.result
        return result is not None and not (self.setup.policy.awaits_sequel and result.winner is not None)

    @property
    def offers_hint(self) -> bool:
        return self.setup.allows_help and self.view.phase in (Phase.THROW, Phase.PLAY)

    @property
    def by_turns(self) -> bool:
        """Whether its players may wait hours for each other. Alone with the computer, nobody does."""
        return self.setup.terms.pace is not Pace.LIVE and len(self.setup.people) > 1

    @property
    def may_slow_down(self) -> bool:
        """Whether it is a live game between people that could go on at the relaxed pace."""
        setup = self.setup
        live = setup.terms.pace is Pace.LIVE and len(setup.people) > 1
        return live and not (setup.policy.fixed_pace or self.view.result)

    def is_asked_to_finish_later(self, seat: int) -> bool:
        return self.may_slow_down and bool(self.pace_change.willing) and seat not in self.pace_change.willing

    def may_queue(self, view: SeatView) -> bool:
        """A last card needs no queue."""
        return self.by_turns and has_play_ahead(view) and not view.to_move and len(view.hand) > 1

    @property
    def match(self) -> Match | None:
        """As it stands, with this game counted if it is over. A break between games leaves it as it was."""
        match, result = self.setup.policy.match, self.view.result
        if match and match.played and self.no_result is NoResult.NOBODY_THREW:
            return match
        return match.after(result) if match and result else match

    @property
    def match_stopped(self) -> bool:
        """Unfinished, and short of a player."""
        return self.match is not None and not self.match.over and DELETED in self.setup.players

    @property
    def match_waits(self) -> bool:
        """Whether nobody came to this game of a match, so that the next waits to be asked for."""
        return self._match_alive and self.no_result is NoResult.NOBODY_THREW

    @property
    def match_goes_on(self) -> bool:
        """Whether the next game is dealt unasked."""
        return self._match_alive and not self.match_waits

    @property
    def _match_alive(self) -> bool:
        return self.match is not None and not (self.match.over or self.match_stopped)

    @property
    def offers_rematch(self) -> bool:
        return bool(self.setup.policy.rematch) and not (self.match_goes_on or DELETED in self.setup.players)

    def late_seat_for(self, seat: int) -> int | None:
        """An opponent who is out of time, if `seat` may claim the game from them."""
        if self.stage is not Stage.OVERDUE or not self.waits_for_opponents(seat):
            return None
        return self.view.waiting[0]

    def waits_for_opponents(self, seat: int) -> bool:
        """Whether a move is awaited, and none from this seat's side."""
        side_of, waiting = self.view.rules.side_of, self.view.waiting
        return bool(waiting) and all(side_of(other) != side_of(seat) for other in waiting)
