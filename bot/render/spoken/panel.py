"""A whole seat in sentences: what to do, what has happened since its last move, and how it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.buttons import game as taps
from bot.buttons.coach import AskHint
from bot.model.counting import latest_show
from bot.model.pace import Stage
from bot.model.scene import Scene
from bot.render.coach.show_me import show_me_latest
from bot.render.finish import MOST_ROWS
from bot.render.game.counting import verdicts
from bot.render.game.counts import reopened_line
from bot.render.game.extras import Extras
from bot.render.game.moves import MoveButtons, seat_rows
from bot.render.game.pace import answers_to_finishing_later, finish_later_button, pace_line, pace_mark
from bot.render.game.queue import queue_line
from bot.render.game.reasons import why_lost
from bot.render.game.shuffle import check_button
from bot.render.game.table import after_game, claim_game, clock_line
from bot.render.game.talk import say_button, talk_lines
from bot.render.game.terms import describe_terms, origin_words
from bot.render.game.voice import Voice
from bot.render.screen import Button, Row, Screen, lines, row_of, some_rows
from bot.render.spoken.story import holding, since_last_move
from bot.render.words import listed, show_cards, spelled
from engine.cards import Cards
from engine.events import Played, Shown
from engine.queueing import CardQueue
from engine.views import Phase, SeatView


@dataclass(frozen=True, slots=True)
class SpokenPanel:
    """Picking a card, or turning the page of totals, changes only its buttons."""

    scene: Scene
    view: SeatView
    picked: Cards = ()
    keys_from: int | None = None
    queue: CardQueue = field(default_factory=CardQueue)
    extras: Extras = field(default_factory=Extras)

    @property
    def voice(self) -> Voice:
        return Voice(self.scene, self.view.seat)

    def screen(self, notice: str | None = None) -> Screen:
        voice, setup = self.voice, self.scene.setup
        story = self._terms(), *since_last_move(voice, self.view, self.queue.laid)
        news = (
            *verdicts(latest_show(self.view), self.extras.counted, past=True),
            *talk_lines(voice, self.extras.talk),
        )
        if self.scene.view.result:
            standing = origin_words(setup.terms.origin, setup.players).standing
            more = (
                *show_me_latest(self.scene),
                check_button(self.scene) if self.scene.secret else None,
                self._next_game,
            )
            said = lines(*self._result(), standing, notice, *news, *story, self._title())
            return Screen(said, rows=some_rows(after_game(self.scene), more))
        said = lines(
            f"**{self._instruction()}**",
            queue_line(voice, self.view, self.queue),
            self._clock(),
            notice,
            *news,
            pace_line(voice),
            reopened_line(self.scene),
            *story,
            *self._state_of_play(),
            voice.scores(),
            f"{match}." if (match := voice.match_score()) else None,
            f"{why_lost(loss)} The game goes on here." if (loss := self.scene.channel_loss) else None,
            self._title(),
        )
        return Screen(said, rows=self._rows())

    def _instruction(self) -> str:
        view, deal = self.view, self.scene.view.deal
        if self.scene.late_seat_for(view.seat) is not None:
            return "Claim the game, or keep waiting."
        if not view.to_move:
            return f"Waiting for {self.voice.waiting_for()}."
        match view.table.phase:
            case Phase.THROW:
                thrown = view.table.rules.thrown
                cards, them = ("card", "it") if thrown == 1 else ("cards", "them")
                return f"Pick {spelled(thrown)} {cards}, then throw {them} to {self._crib()}."
            case Phase.CLAIM:
                return f"Count your {'crib' if deal.every(Shown)[-1].crib else 'hand'}, and choose the total."
            case Phase.CALL:
                return "Agree, or choose Muggins and then the total that you make it."
        return "Your turn: play a card." if deal.pile else "Your lead: play a card."

    def _crib(self) -> str:
        dealer = self.scene.view.deal.dealer
        ours = ", which is your side's" if self.view.own_crib and dealer != self.view.seat else ""
        return f"{self.voice.whose(dealer, 'your')} crib{ours}"

    def _clock(self) -> str | None:
        line = clock_line(self.voice)
        if self.scene.stage is Stage.OVERDUE and self.view.to_move:
            return f"{line} You can still move, until the game is claimed."
        return line

    def _terms(self) -> str | None:
        setup = self.scene.setup
        return None if self.view.prompt else f"{describe_terms(setup.terms, setup.players)}."

    def _state_of_play(self) -> Iterator[str]:
        view, deal = self.view, self.scene.view.deal
        if view.table.phase is Phase.PLAY and deal.pile:
            laid = f", from {show_cards(deal.pile)}" if len(deal.pile) > 1 else ""
            yield f"The count is {deal.count}{laid}."
        if view.table.phase in (Phase.THROW, Phase.PLAY):
            yield from holding(view)
        if view.table.phase is Phase.PLAY and any(each.seat == view.seat for each in deal.every(Played)):
            assert deal.starter is not None
            yield f"It is {self._crib()}, and the starter is {show_cards([deal.starter])}."

    def _result(self) -> Iterator[str]:
        yield "**The game is over.**"
        result = self.scene.view.result
        assert result is not None
        if margin := self.voice.against_the_expert():
            yield margin
        elif result.winner is None:
            yield f"{self.voice.outcome()}."
        else:
            yield f"{self.voice.does(self.voice.seats_of(result.winner), 'wins', 'win')}."
        yield self.voice.scores(result.scores)
        yield from self.voice.aftermath()

    def _title(self) -> str:
        voice, view = self.voice, self.view
        rivals = [voice.side(side) for side in range(view.table.rules.sides) if side != view.side]
        partners = [voice.name(seat) for seat in voice.seats_of(view.side) if seat != view.seat]
        together = f" with {listed(partners)}," if partners else ""
        duel = f", in your duel{voice.with_rival()}" if self.scene.rival else ""
        deal = f"**Deal {view.table.deal.number} of game {self.scene.id}**"
        return f"{deal},{together} against {listed(rivals)}{duel}{pace_mark(self.scene)}."

    @property
    def _moves(self) -> MoveButtons:
        return MoveButtons(
            self.scene, self.view, self.picked, self.keys_from, self.queue.card, self.extras.asks_first
        )

    @property
    def _next_game(self) -> Button | None:
        return self.extras.next_game(self.scene, self.view, could_queue=self._moves.could_queue)

    def _rows(self) -> tuple[Row, ...]:
        scene, view = self.scene, self.view
        usual = row_of(
            *self._moves.change_of_mind(),
            Button("Hint", AskHint(*self._moves.move)) if scene.offers_hint and view.to_move else None,
            *show_me_latest(scene),
            claim_game(scene) if scene.late_seat_for(view.seat) is not None else None,
            say_button(scene),
            Button("Resign", taps.Resign(scene.id)),
        )
        pace = answers_to_finishing_later(scene, view.seat) or (finish_later_button(scene, view.seat),)
        # Read aloud, the cards take a row more.
        return seat_rows(self._moves.rows("Throw"), row_of(*pace, self._next_game), usual, MOST_ROWS - 1)
