"""Reviews, hints and practice, and what the coach will not help with."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.model.coach import CoachRefusal, Drill, MistakesLeft, NoReview, OldMistake, PuzzleKind, Question
from bot.model.limits import SHARE_SECONDS
from bot.model.refusal import Refused
from bot.play.game.room import Room
from bot.play.game.table import Table
from bot.play.limits import Cooldown
from engine.cards import Cards
from engine.coach.drills import Puzzle, endgame_drill, habit_drill, habit_seed, pegging_drill
from engine.coach.habits import Costliest, costliest
from engine.coach.marks import BLUNDER_OVER
from engine.coach.reasons import Explanation, advise
from engine.coach.review import EDITION, Decision, Review, check_reviewable, review_game, reviewable, view_of
from engine.computer.option import Option
from engine.errors import CribbageError
from engine.events import Played, Shown
from engine.solo import Solitaire
from engine.views import Phase, SeatView

# A game with fewer marked decisions than this says too little to be charted.
FEWEST_CHARTED = 5
# How far back practice looks for games to review, when no mistake is waiting.
LATEST_GAMES = 5
# How many reviewed games a habit is looked for in. One that has been cured should drop out.
HABIT_GAMES = 10

_Found = TypeVar("_Found")

_DRILLS = {
    PuzzleKind.PEGGING: pegging_drill,
    PuzzleKind.ENDGAME: endgame_drill,
    PuzzleKind.HABIT: habit_drill,
}


class Coach:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._coaching = room.store.coaching
        self._reviewing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.shares = Cooldown(SHARE_SECONDS)

    async def review(self, table: Table) -> Review:
        game = table.record.game
        try:
            check_reviewable(game)
        except CribbageError as error:
            raise Refused(NoReview(error)) from None
        async with self._reviewing.setdefault(table.id, asyncio.Lock()):
            review = await self._coaching.review(table.id)
            if review is None or review.edition < EDITION:
                review = await self._room.workers.run_expert(partial(review_game, game))
                await self._coaching.save_review(table.id, review)
            return review

    async def review_for(self, table: Table, user_id: int) -> Review:
        """The review, which now counts towards this player's accuracy, and their mistakes to practise."""
        review, seat = await self.review(table), table.seat_of(user_id)
        accuracy = review.accuracy(seat) if review.grades(seat).total() >= FEWEST_CHARTED else None
        slips = {at: each.mark.grade for at, each in enumerate(review.of(seat)) if not each.mark.sound}
        await self._coaching.note_reviewed(user_id, table.id, accuracy, slips)
        return review

    async def habit(self, user_id: int) -> Costliest | None:
        """No slip counts for more than a blunder, or one lost endgame would outweigh all the rest."""
        decisions = await self._coaching.decisions(user_id, HABIT_GAMES)
        return costliest((each.habit, min(each.mark.loss, BLUNDER_OVER)) for each in decisions if each.habit)

    async def explain_decision(self, table: Table, decision: Decision) -> Explanation:
        return await self._room.workers.run_expert(
            partial(decision.explained, view_of(table.record.game, decision))
        )

    async def explain_try(self, puzzle: Puzzle, tried: Option) -> Explanation:
        return await self._think(puzzle, partial(puzzle.explained, tried))

    async def explain_near_miss(self, puzzle: Puzzle, tried: Option) -> Explanation | None:
        return await self._think(puzzle, partial(puzzle.near_miss, tried))

    async def _think(self, puzzle: Puzzle, work: Callable[[], _Found]) -> _Found:
        """A throw is explained from its figures alone, and so need not wait for the expert."""
        workers = self._room.workers
        return await (workers.run_expert(work) if puzzle.view.playable else workers.run(work))

    async def hint(self, table: Table, seat: int, prompt: int) -> Explanation:
        """The best choice against the next best. The game is marked as hinted before it is given."""
        view = await table.take_hint(seat, prompt)
        return await self._room.workers.run_expert(partial(advise, view))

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
        # Solitaire has a leaderboard. It counts each hand for the player, so only a throw is any help.
        for solo in [] if counting else await self._room.store.solos.open_for(user_id):
            if isinstance(solo.game, Solitaire) and _shared(cards, solo.game.hand) == len(cards):
                raise Refused(CoachRefusal.OWN_CARDS)

    async def drill(self, user_id: int, kind: str) -> Drill:
        return await self._coaching.drill(user_id, kind, _new_question())

    async def mark_drill(self, user_id: int, asked: Drill, *, right: bool) -> Drill:
        streak = asked.streak + 1 if right else 0
        after = Drill(asked.kind, _new_question(), streak, max(streak, asked.best))
        if not await self._coaching.mark_drill(user_id, asked, after):
            raise Refused(CoachRefusal.ANSWERED)
        return after

    async def question(self, user_id: int, kind: PuzzleKind) -> tuple[Question, Drill | MistakesLeft]:
        """The puzzle that is waiting for this player's answer, and how they stand."""
        if kind is PuzzleKind.MISTAKES:
            return await self._next_mistake(user_id)
        drill = await self.drill(user_id, kind)
        seed = drill.question
        if kind is PuzzleKind.HABIT:
            if (found := await self.habit(user_id)) is None:
                raise Refused(CoachRefusal.NO_HABIT)
            seed = habit_seed(seed, found.habit)
        return Question(kind, seed, await self.puzzle(kind, seed)), drill

    async def puzzle(self, kind: PuzzleKind, seed: int) -> Puzzle:
        """Of any drill but a player's own mistakes."""
        if kind not in _DRILLS:
            raise Refused(CoachRefusal.OUTDATED_QUESTION)
        return await self._room.workers.run_expert(partial(_DRILLS[kind], seed))

    async def mark_question(
        self, user_id: int, asked: Question, standing: Drill | MistakesLeft, *, right: bool
    ) -> Drill | MistakesLeft:
        if isinstance(standing, Drill):
            return await self.mark_drill(user_id, standing, right=right)
        if not await self._coaching.take_mistake(user_id, asked.id, again=not right):
            raise Refused(CoachRefusal.ANSWERED)
        return MistakesLeft(standing.number - right)

    async def _next_mistake(self, user_id: int) -> tuple[Question, MistakesLeft]:
        waiting = await self._coaching.mistakes(user_id) or await self._find_mistakes(user_id)
        for done, mistake in enumerate(waiting):
            if puzzle := await self._as_puzzle(user_id, mistake):
                question = Question(PuzzleKind.MISTAKES, mistake.id, puzzle, mistake)
                return question, MistakesLeft(len(waiting) - done)
            await self._coaching.take_mistake(user_id, mistake.id, again=False)
        raise Refused(CoachRefusal.NO_MISTAKES)

    async def _find_mistakes(self, user_id: int) -> list[OldMistake]:
        for table in await self._room.tables(await self._coaching.unreviewed(user_id, LATEST_GAMES)):
            if reviewable(table.result) and not table.sealed:
                await self.review_for(table, user_id)
                if found := await self._coaching.mistakes(user_id):
                    return found
        return []

    async def _as_puzzle(self, user_id: int, mistake: OldMistake) -> Puzzle | None:
        """None if its game is damaged, or if a newer review finds nothing wrong with it."""
        with suppress(Refused):
            table = await self._room.table(mistake.game)
            decisions = (await self.review(table)).of(table.seat_of(user_id))
            if 0 <= mistake.number < len(decisions) and (decision := decisions[mistake.number]).options:
                return Puzzle(view_of(table.record.game, decision), decision.options, decision.chosen)
        return None


def _new_question() -> int:
    return secrets.randbits(48)


def _hands_at_stake(view: SeatView) -> list[Cards]:
    deal = view.table.deal
    laid = tuple(played.card for played in deal.every(Played) if played.seat == view.seat)
    on_show = deal.every(Shown)[-1:] if view.table.phase in (Phase.CLAIM, Phase.CALL) else []
    return [view.hand + view.thrown + laid, *(shown.cards for shown in on_show)]


def _shared(typed: Cards, held: Cards) -> int:
    """By what the cards are worth, since other suits, or a king for a queen, get much the same advice."""
    return (Counter(card.value for card in typed) & Counter(card.value for card in held)).total()
