"""A game as it may be shown."""

from dataclasses import dataclass

from bot.model.daily import Placing
from bot.model.game import NoResult
from bot.model.pace import Stage
from bot.model.player import DELETED
from bot.model.setup import Setup
from bot.model.venue import ChannelLoss
from engine.match import Match
from engine.views import Phase, TableView


@dataclass(frozen=True, slots=True)
class Scene:
    """A game as anyone may know it, which is all that a renderer is given."""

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
    placing: Placing | None = None

    @property
    def has_table(self) -> bool:
        """A daily is played in private, even in a server."""
        return (
            self.setup.venue.guild_id is not None and self.channel_loss is None and not self.setup.terms.daily
        )

    @property
    def offers_hint(self) -> bool:
        alone = len(self.setup.people) == 1 and not self.setup.terms.daily
        return alone and self.view.phase in (Phase.THROW, Phase.PLAY)

    @property
    def match(self) -> Match | None:
        """As it stands, with this game counted if it is over."""
        match, result = self.setup.terms.match, self.view.result
        return match.after(result) if match and result else match

    @property
    def match_goes_on(self) -> bool:
        return self.match is not None and not self.match.over

    @property
    def offers_rematch(self) -> bool:
        terms = self.setup.terms
        return not (self.match_goes_on or terms.daily or terms.night or DELETED in self.setup.players)

    def late_seat_for(self, seat: int) -> int | None:
        """An opponent who is out of time, if `seat` may claim the game from them."""
        if self.stage is not Stage.OVERDUE:
            return None
        side_of = self.view.rules.side_of
        if any(side_of(late) == side_of(seat) for late in self.view.waiting):
            return None
        return next(iter(self.view.waiting), None)
