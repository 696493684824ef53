"""All that is open for one person, with what waits on them first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from bot.buttons.club import OpenEvent
from bot.buttons.duel import DuelAnyone, OpenDuel
from bot.buttons.game import OpenHand, ResumeMatch, TurnOpenGames
from bot.buttons.lobby import OpenOffer
from bot.buttons.solo import StartSolo
from bot.model.duel import Duel, DuelStage
from bot.model.event import ClubEvent
from bot.model.offer import Offer
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.venue import Venue
from bot.render.club.events.words import title
from bot.render.game.terms import origin_words
from bot.render.game.voice import Voice
from bot.render.help import START_A_GAME
from bot.render.names import told_apart
from bot.render.offer import noun_for
from bot.render.paging import paged
from bot.render.parts import score
from bot.render.screen import Button, Screen, Style, in_rows, lines, some_rows
from bot.render.words import as_text, listed

_NAME_LETTERS = 12


@dataclass(frozen=True, slots=True)
class OpenThings:
    user_id: int
    # Where the list is read.
    here: Venue
    # Open games, and the last game of each match that waits to be resumed.
    games: Sequence[Scene] = ()
    offers: Sequence[Offer] = ()
    duels: Sequence[Duel] = ()
    # The kind of each.
    solos: Sequence[str] = ()
    events: Sequence[ClubEvent] = ()


class _Waits(IntEnum):
    ON_ME = auto()
    # It can be taken up at any time.
    ON_NOBODY = auto()
    ON_OTHERS = auto()


class _Entry(NamedTuple):
    waits: _Waits
    line: str
    button: Button | None


def open_list(things: OpenThings, page: int = 0, *, why: str = "", duel_anyone: bool = False) -> Screen:
    """`why` says why it is shown, if it was not asked for."""
    anyone = (Button("Duel anyone", DuelAnyone(), Style.GO),) if duel_anyone else ()
    entries = sorted(_Lister(things).entries(), key=lambda entry: entry.waits)
    if not entries:
        return Screen(lines(why, "You have no open games."), rows=(START_A_GAME,))

    def draw(some: Sequence[_Entry]) -> Screen:
        buttons = [entry.button for entry in some if entry.button]
        box = lines("### Your open games", *(entry.line for entry in some))
        return Screen(why, box=box, rows=some_rows(*in_rows(buttons, 5), anyone))

    return paged(entries, draw, page, TurnOpenGames)


class _Lister:
    """In a server, whatever is played elsewhere has a link and no button, and names nobody."""

    def __init__(self, things: OpenThings) -> None:
        self._things, self._user_id = things, things.user_id
        self._players = [
            *(player for scene in things.games for player in scene.setup.players),
            *(player for offer in things.offers for player in (offer.host, *offer.awaited)),
            *(side.player for duel in things.duels for side in duel.sides),
        ]

    def entries(self) -> Iterator[_Entry]:
        things = self._things
        in_duels = {game_id for duel in things.duels for game_id in duel.games}
        offered = {offer.follows for offer in things.offers}
        for scene in sorted(things.games, key=lambda scene: scene.id):
            if scene.id not in in_duels | offered:
                yield self._match(scene) if scene.match_waits else self._game(scene)
        yield from map(self._offer, things.offers)
        yield from map(self._duel, things.duels)
        yield from map(self._event, things.events)
        for kind in things.solos:
            yield _Entry(
                _Waits.ON_NOBODY, f"{kind.title()} · unfinished", Button(f"Open {kind}", StartSolo(kind))
            )

    def _game(self, scene: Scene) -> _Entry:
        seat = scene.setup.people[self._user_id]
        state, voice = None, Voice(scene, seat)
        if seat in scene.view.waiting:
            state = "**your turn**"
        elif scene.late_seat_for(seat) is not None:
            state = "**yours to claim**"
        kind = origin_words(scene.setup.terms.origin, scene.setup.players).heading
        return self._entry(
            _Waits.ON_ME if state else _Waits.ON_OTHERS,
            scene.table_venue,
            f"Game {scene.id}",
            [voice.against(self._things.here.guild_id, self._players), kind, voice.score_from(seat), state],
            Button(f"Open game {scene.id}", OpenHand(scene.id)),
        )

    def _match(self, scene: Scene) -> _Entry:
        seat, match = scene.setup.people[self._user_id], scene.match
        assert match is not None
        against = Voice(scene, seat).against(self._things.here.guild_id, self._players)
        return self._entry(
            _Waits.ON_NOBODY,
            scene.table_venue,
            f"Match {scene.id}",
            [against, score(match.points[seat], match.points[1 - seat]), "waiting to be resumed"],
            Button(f"Resume match {scene.id}", ResumeMatch(scene.id), Style.GO),
        )

    def _offer(self, offer: Offer) -> _Entry:
        mine, to_answer = offer.host.user_id == self._user_id, self._user_id in offer.awaited_ids
        if not self._is_here(offer.venue):
            whose = "elsewhere"
        elif not mine:
            whose = f"from {self._name(offer.host)}"
        else:
            whose = f"to {listed(map(self._name, offer.awaited))}" if offer.awaited else "to anyone"
        noun = "invite code" if offer.code else noun_for(offer).removeprefix("offer ").removeprefix("of a ")
        return self._entry(
            _Waits.ON_ME if to_answer else _Waits.ON_OTHERS,
            offer.venue,
            f"Offer {offer.id}",
            [whose, noun, "**yours to answer**" if to_answer else f"expires <t:{round(offer.expires_at)}:R>"],
            Button(f"Open offer {offer.id}", OpenOffer(offer.id)),
        )

    def _duel(self, duel: Duel) -> _Entry:
        side = duel.people[self._user_id]
        rival, game_id = duel.sides[1 - side].player, duel.games[side]
        button = Button(f"Open duel {duel.id}", OpenDuel(duel.id))
        if duel.stage is DuelStage.OVER:
            waits, state = _Waits.ON_ME, "**the result is in**"
        elif duel.sides[side].done:
            waits, state = _Waits.ON_OTHERS, "waiting for them"
        else:
            waits, state = _Waits.ON_ME, "**yours to play**"
            button = Button(f"Play duel {duel.id}", OpenHand(game_id)) if game_id else button
        against = f"against {self._name(rival)}" if self._is_here(duel.venue) else "elsewhere"
        return self._entry(waits, duel.venue, f"Duel {duel.id}", [against, state], button)

    def _event(self, event: ClubEvent) -> _Entry:
        if event.tournament.begun:
            state = "under way"
        else:
            state = f"starts <t:{round(event.starts_at)}:R>" if event.starts_at else "taking entries"
        return self._entry(
            _Waits.ON_OTHERS,
            event.venue,
            f"Event {event.id}",
            [f"· {title(event)}" if self._is_here(event.venue) else "in another server", state],
            Button(f"Open event {event.id}", OpenEvent(event.id)),
        )

    def _entry(
        self, waits: _Waits, venue: Venue, name: str, facts: list[str | None], button: Button
    ) -> _Entry:
        linked = f"[{name}]({venue.url})" if venue.channel_id else name
        line = f"{linked} {' · '.join(filter(None, facts))}"
        return _Entry(waits, line, button if self._is_here(venue) else None)

    def _is_here(self, venue: Venue) -> bool:
        return self._things.here.guild_id in (None, venue.guild_id)

    def _name(self, player: Player) -> str:
        return as_text(told_apart(self._players, _NAME_LETTERS)[player])
