"""Reviews, hints and practice, and what the coach will not help with."""

import asyncio
import secrets
from collections import Counter
from functools import partial
from weakref import WeakValueDictionary

from bot.model.coach import CoachRefusal, Drill, NoReview
from bot.model.refusal import Refused
from bot.play.game.room import Room
from bot.play.game.table import Table
from engine.cards import Card, Cards
from engine.coach.advice import options
from engine.coach.review import Review, check_reviewable, review_game
from engine.computer import Level, club
from engine.computer.option import Option
from engine.errors import CribbageError
from engine.events import Played, Shown
from engine.views import Phase, SeatView


class Coach:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._coaching = room.store.coaching
        self._reviewing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def review(self, table: Table) -> Review:
        game = table.record.game
        try:
            check_reviewable(game)
        except CribbageError as error:
            raise Refused(NoReview(error)) from None
        async with self._reviewing.setdefault(table.id, asyncio.Lock()):
            review = await self._coaching.review(table.id)
            if review is None:
                review = await self._room.workers.run_expert(partial(review_game, game))
                await self._coaching.save_review(table.id, review)
            return review

    async def hint(self, table: Table, seat: int, prompt: int) -> tuple[SeatView, list[Option]]:
        """The choices, best first. The game is marked as hinted before any is given."""
        view = await table.take_hint(seat, prompt)
        if Level.EXPERT.plays(view.table.rules):
            return view, await self._room.workers.run_expert(partial(options, view))
        return view, await self._room.workers.run(partial(club.options, view))

    async def check_not_in_play(self, user_id: int, cards: Cards, *, counting: bool) -> None:
        """Refuse to count or throw from the asker's own cards in a game where help would be unfair."""
        for table in await self._room.open_tables(user_id):
            view = table.seat_view(table.seat_of(user_id))
            muggins = counting and view.table.rules.muggins
            if table.setup.allows_help and not muggins:
                continue
            # A count has a starter too, which need not be the real one.
            if any(_shared(cards, held) >= len(cards) - counting for held in _hands_at_stake(view)):
                raise Refused(CoachRefusal.OWN_CARDS)

    async def drill(self, user_id: int, kind: str) -> Drill:
        return await self._coaching.drill(user_id, kind, _new_question())

    async def mark_drill(self, user_id: int, asked: Drill, *, right: bool) -> Drill:
        streak = asked.streak + 1 if right else 0
        after = Drill(asked.kind, _new_question(), streak, max(streak, asked.best))
        if not await self._coaching.mark_drill(user_id, asked, after):
            raise Refused(CoachRefusal.ANSWERED)
        return after


def _new_question() -> int:
    return secrets.randbits(48)


def _hands_at_stake(view: SeatView) -> list[Cards]:
    deal = view.table.deal
    laid = tuple(played.card for played in deal.every(Played) if played.seat == view.seat)
    on_show = deal.every(Shown)[-1:] if view.table.phase in (Phase.CLAIM, Phase.CALL) else []
    return [view.hand + view.thrown + laid, *(shown.cards for shown in on_show)]


def _shared(typed: Cards, held: Cards) -> int:
    if typed and not typed[0].suit:
        held = tuple(Card(card.rank, "") for card in held)
    return (Counter(typed) & Counter(held)).total()
