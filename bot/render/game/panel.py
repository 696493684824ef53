"""A player's private panel: a whole seat at the table, in one message a deal, which ends as its show.

Its text is enough to play by, for a reader who gets no pictures.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bot.buttons import game as taps
from bot.buttons.coach import AskHint
from bot.model.counting import ToCount
from bot.model.pace import Pace, Stage
from bot.model.scene import Scene
from bot.render.coach.show_me import show_me_deal, show_me_in_place, show_me_latest
from bot.render.game.counting import own_keypad, verdicts
from bot.render.game.counts import reopened_line
from bot.render.game.extras import Extras
from bot.render.game.moves import MoveButtons, seat_rows
from bot.render.game.pace import answers_to_finishing_later, pace_line, pace_mark
from bot.render.game.pictures import Painter
from bot.render.game.queue import queue_line
from bot.render.game.reasons import why_lost
from bot.render.game.table import after_game, claim_game, clock_line, my_hand
from bot.render.game.talk import say_button, talk_lines
from bot.render.game.terms import OriginWords, describe_terms, origin_words
from bot.render.game.voice import PlayCall, Voice
from bot.render.parts import ornament
from bot.render.screen import Button, Row, Screen, lines, row_of, some_rows, spoken_as
from bot.render.words import as_text, shortened, show_cards, spelled, with_starter
from engine.cards import Cards
from engine.events import Played, Shown
from engine.queueing import CardQueue
from engine.views import Deal, Phase, SeatView

_MATCH_GOES_ON = "-# The match goes on, and your next hand comes once you have counted."


@dataclass(frozen=True)
class Panel:
    """A `standalone` one, as in a DM, tells the show and the result. Under the table, those are above."""

    scene: Scene
    view: SeatView
    standalone: bool
    # The cards chosen for the crib, but not yet thrown.
    picked: Cards = ()
    # Under muggins, the page of totals that the player has turned to.
    keys_from: int | None = None
    queue: CardQueue = field(default_factory=CardQueue)
    extras: Extras = field(default_factory=Extras)

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.scene, self.view.seat)

    def screen(self, notice: str | None = None) -> Screen:
        if self.scene.view.result:
            return self.voice.fitted(lambda voice: self._result(voice, notice))
        return self.voice.fitted(lambda voice: self._turn(voice, notice))

    def _turn(self, voice: Voice, notice: str | None) -> Screen:
        deal = self.scene.view.deal
        text = lines(
            notice,
            # Early, so that an alert's notification shows it.
            *talk_lines(voice, self.extras.talk),
            self._heading(deal),
            self._lost_table(),
            reopened_line(self.scene),
            *self._before_the_throw(voice, deal),
            voice.scores(),
            *self._state_of_play(voice, deal),
            pace_line(voice),
            self._prompt(),
            queue_line(voice, self.view, self.queue),
            self._clock(),
        )
        picture = Painter(self.scene, self.view.seat).under_way(self.view, self._tip())
        return Screen(text, picture, rows=self._rows())

    def _tip(self) -> str:
        """What the buttons under the picture are for, when that is not a move."""
        if self.scene.is_asked_to_finish_later(self.view.seat):
            return "Finish this game later?"
        return "Queue your next card below" if self._moves.could_queue else ""

    def to_count(self, due: ToCount, notice: str | None = None) -> Screen:
        """In place of the show, for a player who counts their own. Nothing on it tells a hand's worth."""
        deal, shown = due

        def draw(voice: Voice) -> Screen:
            talk = lines(notice, *talk_lines(voice, self.extras.talk))
            question = lines(
                *verdicts(deal, self.extras.counted, called=True),
                pace_line(voice),
                f"{voice.shown(shown)}: {with_starter(shown.cards, deal.starter)}",
            )
            news = () if shown.crib else self._news(voice, deal)
            prompt = f"**Count your {'crib' if shown.crib else 'hand'}, and tap the total**"
            clock = _MATCH_GOES_ON if self.scene.match_goes_on else self._clock()
            text = lines(talk, self._heading(deal), *news, question, prompt, clock)
            picture = Painter(self.scene, self.view.seat).to_count(deal, shown)
            rows = own_keypad(self.scene, due, self.keys_from or 0)
            # Read aloud, the end of the play is left to the next panel, which tells it in sentences.
            aloud = prompt, clock, question, talk, f"**{voice.title(deal)}**, game {self.scene.id}."
            return spoken_as(Screen(text, picture, rows=rows, words_suffice=True), *aloud)

        return self.voice.fitted(draw)

    def _result(self, voice: Voice, notice: str | None) -> Screen:
        scene, deal = self.scene, self.scene.view.deal
        news = (*talk_lines(voice, self.extras.talk), *verdicts(deal, self.extras.counted))
        if scene.has_table and not self.standalone:
            over = f"-# **{voice.title(deal)}** was the last. The result is on the table."
            return Screen(
                lines(*news, over, self._origin.standing),
                rows=some_rows((*self._origin.buttons, self._next_game)),
            )
        ending = (*self._points(voice, deal), *voice.hands(deal))
        text = lines(notice, *news, self._heading(deal), *ending, voice.result(), self._origin.standing)
        rows = some_rows(after_game(scene), (*show_me_deal(scene, deal), self._next_game, self._more))
        return Screen(text, Painter(scene).result(), rows=rows)

    def closed(self, number: int, *, far_from_hand: bool = False) -> Screen:
        """A deal that is over: how its play ended, and its show."""
        scene, deal = self.scene, self.scene.view.deals[number - 1]
        verdict = lines(*verdicts(deal, self.extras.counted))
        if not self.standalone:
            over = f"-# Deal {number} is over. Your new hand is below, or under *My hand*."
            return Screen(lines(verdict, over))
        rows = some_rows((*show_me_in_place(scene, deal), my_hand(scene) if far_from_hand else None))

        def draw(voice: Voice) -> Screen:
            heading = f"**The show** · deal {number} of game {scene.id}"
            text = lines(
                verdict or lines(*self._news(voice, deal)),
                heading,
                *voice.show(deal),
                voice.scores(deal.scores),
            )
            return Screen(text, Painter(scene, self.view.seat).show(deal), rows=rows)

        return self.voice.fitted(draw)

    def moved_on(self) -> Screen:
        title = self.voice.title(self.scene.view.deal)
        return Screen(f"-# {title}: your hand has moved down to a newer message.")

    def _heading(self, deal: Deal) -> str:
        mark = self._origin.heading or (f"{ornament('💡')}hinted" if self.scene.hinted else None)
        marked = f" · {mark}{self.voice.with_rival()}" if mark else ""
        return f"**{self.voice.title(deal)}** · game {self.scene.id}{pace_mark(self.scene)}{marked}"

    @property
    def _origin(self) -> OriginWords:
        return origin_words(self.scene.setup.terms.origin, self.scene.setup.players)

    def _lost_table(self) -> str | None:
        loss = self.scene.channel_loss
        return f"{ornament('⚠️')}{why_lost(loss)} The game goes on here." if loss else None

    def _before_the_throw(self, voice: Voice, deal: Deal) -> Iterator[str | None]:
        """What brought the game here: its terms, or the last deal's points."""
        setup = self.scene.setup
        if self.view.thrown:
            return
        if deal.number == 1:
            place = as_text(shortened(setup.venue.name, 100)) if self.standalone else None
            said = describe_terms(setup.terms, setup.players), place if setup.venue.shared else None
            yield f"-# {' · '.join(filter(None, said))}"
            yield voice.for_last()
        else:
            last = self.scene.view.deals[-2]
            # Someone who plays by turns may come back to this message alone.
            if setup.terms.pace is not Pace.LIVE and not setup.terms.rules.muggins:
                yield from (f"-# {call}" for call in self._points(voice, last))
            yield f"-# Last deal: {voice.totals(last)}"
            # The show that first said so has been pushed up the screen by this panel.
            yield from verdicts(last, self.extras.counted, past=True)
        yield f"-# {match}" if (match := voice.match_score()) else None

    def _state_of_play(self, voice: Voice, deal: Deal) -> Iterator[str]:
        if deal.every(Shown):
            yield from (*self._points(voice, deal), *voice.show(deal))
            return
        partner = " (your side's)" if self.view.own_crib and deal.dealer != self.view.seat else ""
        yield voice.crib_and_starter(deal, partner)
        if self.view.table.phase is Phase.PLAY:
            yield from self._news(voice, deal)
            yield f"**Count {deal.count}** {show_cards(deal.pile)}" if deal.pile else "**Count 0**"

    def _since_my_card(self, voice: Voice, deal: Deal) -> list[PlayCall]:
        """The last card that this player tapped and all that followed, so that no point goes by unseen."""
        mine = [played.card for played in deal.every(Played) if played.seat == self.view.seat]
        tapped = [card for card in mine if card not in self.queue.laid]
        calls = voice.calls(deal, since=tapped[-1] if tapped else None)
        # They know what they have just tapped.
        return calls[1:] if tapped and not calls[0].points else calls

    def _news(self, voice: Voice, deal: Deal) -> list[str]:
        return [call.line for call in self._since_my_card(voice, deal)]

    def _points(self, voice: Voice, deal: Deal) -> list[str]:
        return [call.line for call in self._since_my_card(voice, deal) if call.points]

    def _prompt(self) -> str:
        view = self.view
        if not view.to_move:
            return f"{ornament('⏳')}Waiting for {self.voice.waiting_for()}"
        if view.table.phase is Phase.THROW:
            return f"**Pick {spelled(view.table.rules.thrown)} for the crib**"
        if view.table.phase is Phase.CLAIM:
            return "**Count it, and tap the total**"
        if view.table.phase is Phase.CALL and self.keys_from is None:
            return "**Agree, or call muggins**"
        if view.table.phase is Phase.CALL:
            return "**Tap the total that you make it**"
        if self.extras.asks_first:
            return f"**Your {'turn' if view.table.deal.pile else 'lead'}: pick a card, and tap Lay**"
        return "**Your turn: tap a card**" if view.table.deal.pile else "**Your lead: tap a card**"

    def _clock(self) -> str | None:
        line = clock_line(self.voice)
        if self.scene.late_seat_for(self.view.seat) is not None:
            return f"{line} Claim the game, or keep waiting."
        if self.scene.stage is Stage.OVERDUE and self.view.to_move:
            return f"{line} You can still move, until the game is claimed."
        return line

    @cached_property
    def _moves(self) -> MoveButtons:
        return MoveButtons(
            self.scene, self.view, self.picked, self.keys_from, self.queue.card, self.extras.asks_first
        )

    def _hand(self) -> tuple[Row, ...]:
        dealer = self.scene.view.deal.dealer
        whose = "your" if dealer == self.view.seat else f"{shortened(self.voice.label(dealer), 18)}'s"
        return self._moves.rows(f"Throw to {whose} crib")

    @property
    def _more(self) -> Button:
        return Button("More", taps.OpenMore(self.scene.id))

    @property
    def _next_game(self) -> Button | None:
        return self.extras.next_game(self.scene, self.view, could_queue=self._moves.could_queue)

    def _rows(self) -> tuple[Row, ...]:
        scene, view = self.scene, self.view
        usual = row_of(
            *self._moves.change_of_mind(),
            claim_game(scene) if scene.late_seat_for(view.seat) is not None else None,
            Button("Hint", AskHint(*self._moves.move), enabled=view.to_move) if scene.offers_hint else None,
            *show_me_latest(scene),
            say_button(scene),
            self._more,
        )
        passing = row_of(*answers_to_finishing_later(scene, view.seat), self._next_game)
        return seat_rows(self._hand(), passing, usual)
