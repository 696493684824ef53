"""The coach: reviews and replays, hints and advice on any cards, drills, and the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.buttons import coach as taps
from bot.buttons.help import OpenLesson, OpenPractice
from bot.chat.request import Feature, Request
from bot.model.coach import (
    CoachRefusal,
    Drill,
    NotCards,
    NotOpenYet,
    PuzzleKind,
    ReviewSharedLately,
    UnknownTopic,
    WrongCardCount,
)
from bot.model.game import GameRefusal
from bot.model.refusal import Refused, RequestRefusal
from bot.model.scene import Scene
from bot.play.game.table import Table
from bot.render.coach import practice as drills
from bot.render.coach import review as screens
from bot.render.coach.advice import (
    ask_before_hint,
    counted_out,
    discard_screen,
    figures_screen,
    forced_screen,
    hint_screen,
    taken_as,
)
from bot.render.coach.learn import has_reached, step_screen, throw_screen
from bot.render.coach.practice import COUNT, THROW
from bot.render.coach.review import retries, review_screen, shared_review
from bot.render.coach.rules import (
    asks_how_to_play,
    find_topics,
    lesson_screen,
    look_up,
    nearest_screen,
    topic_screen,
)
from bot.render.coach.show_me import cards_screen, deal_screen, kept_screen, show_me_cards
from bot.render.game.panel import Panel
from bot.render.game.pictures import counted_hands
from bot.render.screen import File, Screen, lines
from engine.cards import Cards, parse_cards
from engine.coach.advice import is_forced, rank_throws
from engine.coach.drills import Puzzle, count_drill, throw_puzzle
from engine.coach.guided import guided_deal
from engine.coach.marks import Mark
from engine.coach.review import Decision, reviewable, view_of
from engine.computer.option import Option
from engine.errors import BadCards, CribbageError
from engine.events import Shown
from engine.notation import write_game
from engine.rules import STANDARD
from engine.scoring import count_hand
from engine.ten_cards import hand_to_count
from engine.views import Deal

Typed = app_commands.Range[str, 1, 200]
Score = app_commands.Range[int, 0, 120]


MOST_CHOICES = 25

feature = Feature()


@feature.command("review", "Go over a finished game with the coach, or replay one that you watched")
@app_commands.describe(game="Its number (your last game by default)")
async def review(request: Request, game: app_commands.Range[int, 1] | None = None) -> None:
    if game:
        await open_review(request, taps.OpenReview(game))
        return
    waiting: Table | None = None
    screen: Screen | None = None
    for game_id in await request.store.games.latest_finished(request.user_id):
        table = await request.room.table(game_id)
        if not table.sealed:
            screen = await _review_or_replay(request, game_id)
            break
        waiting = waiting or table
    if waiting:
        screen = screens.until_it_opens(waiting.setup, screen)
    if screen is None:
        raise Refused(CoachRefusal.NOTHING_TO_REVIEW)
    await request.reply.private(screen)


@feature.button
async def open_review(request: Request, tap: taps.OpenReview) -> None:
    await request.reply.private(await _review_or_replay(request, tap.game))


async def _review_or_replay(request: Request, game_id: int) -> Screen:
    """Whoever can have no review of the game gets its replay."""
    table, seat = await _witnessed(request, game_id)
    if seat is not None and reviewable(table.result):
        return await _review(request, game_id)
    first = screens.deal_screen(table.scene(), 1, seat)
    return first if seat is None else screens.in_place_of_review(first)


@feature.button
async def back_to_review(request: Request, tap: taps.BackToReview) -> None:
    await request.reply.update(await _review(request, tap.game))


@feature.button
async def open_replay(request: Request, tap: taps.OpenReplay) -> None:
    table, seat = await _witnessed(request, tap.game)
    decisions = None
    if seat is not None and reviewable(table.result):
        decisions = (await request.coach.review(table)).of(seat)
    await request.show_page(tap, screens.deal_screen(table.scene(), tap.page + 1, seat, decisions))


@feature.button
async def show_decision(request: Request, tap: taps.ShowDecision) -> None:
    table, decisions = await _decisions(request, tap)
    why = await request.coach.explain_decision(table, decisions[tap.number])
    await request.reply.update(screens.decision_screen(table.scene(), decisions, tap.number, why))


@feature.button
async def retry(request: Request, tap: taps.RetryDecision) -> None:
    table, puzzle = await _puzzle(request, tap)
    await request.reply.update(screens.retry_screen(table.scene(), tap.number, puzzle, tap.picked))


@feature.button
async def answer(request: Request, tap: taps.AnswerDecision) -> None:
    table, puzzle = await _puzzle(request, tap)
    tried = _tried(puzzle, tap.tried, CoachRefusal.OUTDATED_REVIEW) if tap.tried else None
    if tried and not puzzle.mark(tried).sound:
        missed = await request.coach.explain_try(puzzle, tried)
        screen = screens.retry_screen(table.scene(), tap.number, puzzle, missed=missed)
    else:
        screen = await _answered(request, table, tap.number, puzzle.mark(tried) if tried else None)
    await request.reply.update(screen)


@feature.button
async def decision_figures(request: Request, tap: taps.AskDecisionFigures) -> None:
    if tap.tried:
        _, puzzle = await _puzzle(request, tap)
        why = await request.coach.explain_try(puzzle, _tried(puzzle, tap.tried, CoachRefusal.OUTDATED_REVIEW))
    else:
        table, decisions = await _decisions(request, tap)
        why = await request.coach.explain_decision(table, decisions[tap.number])
    await request.aside(figures_screen(why))


def _tried(puzzle: Puzzle, cards: Cards, otherwise: CoachRefusal) -> Option:
    if (tried := puzzle.option(cards)) is None:
        raise Refused(otherwise)
    return tried


@feature.button
async def share(request: Request, tap: taps.ShareReview) -> None:
    table, seat = await _finished(request, tap.game)
    request.check_may_share()
    found = await request.coach.review(table)
    reasons = [await request.coach.explain_decision(table, each) for each in found.costliest(seat)]
    here = table.scene().was_shown_in(request.here.channel_id)
    screen = await request.drawn(shared_review(table.scene(), found, seat, reasons, replayable=here))
    if again_at := request.coach.shares.take(request.room.now(), request.user_id):
        raise Refused(ReviewSharedLately(round(again_at)))
    if not await request.reply.public(screen):
        request.coach.shares.give_back(request.user_id)


@feature.button
async def game_file(request: Request, tap: taps.GetGameFile) -> None:
    table, seat = await _finished(request, tap.game)
    file = File(f"game-{table.id}.crib", write_game(table.record.game).encode())
    await request.reply.private(
        Screen(f"Game {table.id}, written down. You are seat {'ABCD'[seat]}.", file=file)
    )


async def _review(request: Request, game_id: int) -> Screen:
    table, seat = await _finished(request, game_id)
    found = await request.coach.review_for(table, request.user_id)
    habit = await request.coach.habit(request.user_id)
    return await request.drawn(review_screen(table.scene(), found, seat, habit, may_share=request.may_speak))


async def _answered(request: Request, table: Table, number: int, tried: Mark | None) -> Screen:
    scene, seat, found = table.scene(), table.seat_of(request.user_id), await request.coach.review(table)
    decision = found.of(seat)[number]
    why = await request.coach.explain_decision(table, decision)
    return screens.answer_screen(scene, number, tried, why, retries(scene, found, seat, after=decision))


async def _witnessed(request: Request, game_id: int) -> tuple[Table, int | None]:
    """A finished game that the asker played in or could have watched, and any seat of theirs."""
    table = await request.room.table(game_id)
    seat = table.setup.people.get(request.user_id)
    if seat is None and not table.scene().was_shown_in(request.here.channel_id):
        raise Refused(CoachRefusal.NOT_A_WITNESS)
    _check_open_to_see(table)
    return table, seat


async def _finished(request: Request, game_id: int) -> tuple[Table, int]:
    table, seat = await request.seat(game_id)
    _check_open_to_see(table)
    return table, seat


def _check_open_to_see(table: Table) -> None:
    if table.result is None:
        raise Refused(CoachRefusal.STILL_PLAYING)
    if table.sealed:
        raise Refused(NotOpenYet(table.setup))


async def _decisions(request: Request, tap: taps.DecisionTap) -> tuple[Table, list[Decision]]:
    table, seat = await _finished(request, tap.game)
    decisions = (await request.coach.review(table)).of(seat)
    if tap.number >= len(decisions):
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, decisions


async def _puzzle(request: Request, tap: taps.DecisionTap) -> tuple[Table, Puzzle]:
    table, decisions = await _decisions(request, tap)
    decision = decisions[tap.number]
    if not decision.options:
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, Puzzle(view_of(table.record.game, decision), decision.options, decision.chosen)


@feature.command("count", "Count any hand, spelled out")
@app_commands.describe(
    cards="Four cards and then the starter, like 5h 5c 5d js 5s", crib="Count it as a crib"
)
async def count(request: Request, cards: Typed, crib: bool = False) -> None:
    with _refusing_bad_cards():
        read, stand_ins = hand_to_count(cards)
    _check_size(read, 5)
    await request.coach.check_not_in_play(request.user_id, read, counting=True)
    said = lines(*counted_out(read[:4], read[4], crib=crib), taken_as(stand_ins))
    await request.reply.private(Screen(said, rows=((show_me_cards(read[:4], read[4], crib=crib),),)))


@feature.command("discard", "Rank all 15 throws from a hand")
@app_commands.rename(my_score="my-score", their_score="their-score")
@app_commands.describe(
    cards="Six cards, like 2c 2d 3h 6s 7d 9h",
    crib="Whose crib it is",
    my_score="Give both scores to see win chances",
    their_score="Give both scores to see win chances",
)
async def discard(
    request: Request,
    cards: Typed,
    crib: Literal["mine", "theirs"],
    my_score: Score | None = None,
    their_score: Score | None = None,
) -> None:
    with _refusing_bad_cards():
        hand = parse_cards(cards, suits_optional=True)
    _check_size(hand, 6)
    dealing = crib == "mine"
    if (my_score is None) != (their_score is None):
        raise Refused(CoachRefusal.ONE_SCORE)
    scores = None if my_score is None or their_score is None else (my_score, their_score)
    await request.coach.check_not_in_play(request.user_id, hand, counting=False)
    think = request.room.workers.run_expert if scores else request.room.workers.run
    options = await think(partial(rank_throws, tuple(sorted(hand)), dealing=dealing, scores=scores))
    await request.reply.private(discard_screen(hand, options, dealing=dealing, scores=scores))


@contextmanager
def _refusing_bad_cards() -> Iterator[None]:
    try:
        yield
    except BadCards as error:
        raise Refused(NotCards(error)) from None


def _check_size(cards: Cards, size: int) -> None:
    if len(cards) != size:
        raise Refused(WrongCardCount(len(cards), size))


@feature.button
async def hint(request: Request, tap: taps.AskHint | taps.AcceptHint | taps.AskHintFigures) -> None:
    table, seat = await request.seat(tap.game)
    view = table.view_for_hint(seat, tap.prompt)
    if is_forced(view):
        screen = forced_screen(view)
    elif table.scene().hinted or isinstance(tap, taps.AcceptHint):
        why = await request.coach.hint(table, seat, tap.prompt)
        screen = hint_screen(tap.game, why, with_figures=isinstance(tap, taps.AskHintFigures))
    else:
        screen = ask_before_hint(tap.game, tap.prompt)
    await request.aside(screen, from_aside=isinstance(tap, taps.AcceptHint | taps.AskHintFigures))


@feature.button
async def close_answer(request: Request, _: taps.CloseAnswer) -> None:
    await request.services.asides.close(request.reply)


@feature.button
async def back_to_hand(request: Request, tap: taps.BackToHand) -> None:
    """In the DM, the hand is just above. Anywhere else, others may have written since, so it comes again."""
    table, seat = await request.seat(tap.game)
    await request.reply.acknowledge()
    if not table.result:
        publisher = request.seat_publisher(table, seat)
        if request.here.shared or not await publisher.has_dm():
            await publisher.open(request.reply)
    await request.services.asides.close(request.reply)


@feature.button
async def show_cards(request: Request, tap: taps.ShowMeCards) -> None:
    cards = tap.cards
    if len(cards) not in (4, 5):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.coach.check_not_in_play(request.user_id, cards, counting=True)
    await request.aside(cards_screen(cards[:-1], cards[-1], crib=tap.crib))


@feature.button
async def show_kept(request: Request, tap: taps.ShowMeKept) -> None:
    if {len(tap.best), len(tap.tried)} != {STANDARD.kept}:
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.aside(kept_screen(tap.best, tap.tried))


@feature.button
async def show_deal(request: Request, tap: taps.ShowMeDeal | taps.ShowMeHand | taps.ShowMeInPlace) -> None:
    scene, deal, hands, seat = await _show(request, tap.game, tap.deal)
    place = None if isinstance(tap, taps.ShowMeDeal) else tap.hand
    if place is None:
        place = next((at for at, shown in enumerate(hands) if shown.seat == seat), 0)
    if place >= len(hands):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    # A screen reader would not announce the edit.
    if isinstance(tap, taps.ShowMeInPlace) and not request.reply.words_only:
        await _redraw_show(request, deal_screen(scene, deal, place, seat, in_place=True))
    else:
        await request.aside(
            deal_screen(scene, deal, place, seat), from_aside=isinstance(tap, taps.ShowMeHand)
        )


@feature.button
async def back_to_show(request: Request, tap: taps.BackToShow) -> None:
    table, seat = await request.seat(tap.game)
    scene = table.scene()
    if not 0 < tap.deal < scene.view.deal.number:
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    near_hand = request.reply.tapped_a_dm or (scene.has_table and scene.is_played_in(request.here.channel_id))
    panel = Panel(scene, table.seat_view(seat), standalone=True)
    await _redraw_show(request, panel.closed(tap.deal, far_from_hand=not near_hand))


async def _redraw_show(request: Request, screen: Screen) -> None:
    reply = request.reply
    if not (reply.tapped_a_dm or reply.tapped_privately):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.messages.tapped(reply).answer(reply, screen)
    await request.services.asides.clear(reply)


async def _show(request: Request, game_id: int, number: int) -> tuple[Scene, Deal, list[Shown], int | None]:
    """A player may ask anywhere, and an onlooker only where the table was there to be seen."""
    scene = (await request.room.table(game_id)).scene()
    seat = scene.setup.people.get(request.user_id)
    if seat is None and not scene.was_shown_in(request.here.channel_id):
        raise Refused(GameRefusal.NOT_PLAYING)
    for deal in scene.view.deals:
        if deal.number == number and (hands := counted_hands(scene.view, deal)):
            return scene, deal, hands, seat
    # A restored backup can take a game back to before the show.
    raise Refused(RequestRefusal.OUTDATED_BUTTON)


@feature.command("practice", "Quick drills: counting, throwing, pegging, the endgame and your own mistakes")
@app_commands.describe(drill="What to practise (counting by default)")
async def practice(
    request: Request, drill: Literal["count", "throw", "pegging", "endgame", "mistakes", "habit"] = "count"
) -> None:
    if drill not in (COUNT, THROW):
        asked, standing = await request.coach.question(request.user_id, PuzzleKind(drill))
        await request.reply.private(drills.puzzle_question(asked, standing))
        return
    question = drills.count_question if drill == COUNT else drills.throw_question
    await request.reply.private(question(await request.coach.drill(request.user_id, drill)))


@feature.button
async def open_practice(request: Request, _: OpenPractice) -> None:
    drill = await request.coach.drill(request.user_id, COUNT)
    await request.reply.private(drills.count_question(drill))


@feature.button
async def ask_count(request: Request, tap: taps.AskCountDrill) -> None:
    drill = await request.coach.drill(request.user_id, COUNT)
    await request.reply.update(drills.count_question(drill, tap.keys_from))


@feature.button
async def ask_throw(request: Request, tap: taps.AskThrowDrill) -> None:
    drill = await request.coach.drill(request.user_id, THROW)
    picked = tap.picked if tap.question == drill.question else ()
    await request.reply.update(drills.throw_question(drill, picked))


@feature.button
async def mark_count(request: Request, tap: taps.AnswerCountDrill) -> None:
    asked, said = await _asked(request, tap.question, COUNT), tap.total
    hand, starter, crib = count_drill(asked.question)
    right = said == count_hand(hand, starter, crib=crib).total
    after = await request.coach.mark_drill(request.user_id, asked, right=right)
    await request.reply.update(drills.count_answer(asked, after, said))


@feature.button
async def mark_throw(request: Request, tap: taps.AnswerThrowDrill) -> None:
    asked = await _asked(request, tap.question, THROW)
    puzzle = await request.room.workers.run(partial(throw_puzzle, asked.question))
    chosen = _tried(puzzle, tap.cards, CoachRefusal.NOT_PICKED)
    after = await request.coach.mark_drill(request.user_id, asked, right=puzzle.mark(chosen).sound)
    await request.reply.update(drills.throw_answer(asked, after, puzzle, chosen))


@feature.button
async def drill_figures(request: Request, tap: taps.AskThrowFigures | taps.AskPuzzleFigures) -> None:
    if isinstance(tap, taps.AskThrowFigures):
        puzzle = await request.room.workers.run(partial(throw_puzzle, tap.question))
    else:
        puzzle = await request.coach.puzzle(tap.kind, tap.question)
    tried = _tried(puzzle, tap.tried, CoachRefusal.OUTDATED_QUESTION)
    await request.aside(figures_screen(await request.coach.explain_try(puzzle, tried)))


@feature.button
async def ask_puzzle(request: Request, tap: taps.AskPuzzle) -> None:
    asked, standing = await request.coach.question(request.user_id, tap.kind)
    picked = tap.picked if tap.question == asked.id else ()
    await request.reply.update(drills.puzzle_question(asked, standing, picked))


@feature.button
async def mark_puzzle(request: Request, tap: taps.AnswerPuzzle) -> None:
    asked, standing = await request.coach.question(request.user_id, tap.kind)
    chosen = asked.puzzle.option(tap.cards)
    if asked.id != tap.question or chosen is None:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    right = asked.puzzle.mark(chosen).sound
    why = await request.coach.explain_try(asked.puzzle, chosen)
    after = await request.coach.mark_question(request.user_id, asked, standing, right=right)
    await request.reply.update(drills.puzzle_answer(asked, after, chosen, why))


async def _asked(request: Request, question: int, kind: str) -> Drill:
    drill = await request.coach.drill(request.user_id, kind)
    if drill.question != question:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    return drill


async def _suggest_topics(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = [topic.name for topic in find_topics(typed)]
    if asks_how_to_play(typed):
        names.insert(0, "How to play")
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_CHOICES]]


@feature.command("rules", "Learn to play, or look up any term")
@app_commands.describe(topic="Leave this out for a first lesson")
@app_commands.autocomplete(topic=_suggest_topics)
async def rules(request: Request, topic: app_commands.Range[str, 1, 200] | None = None) -> None:
    await request.reply.private(_page_for(topic))


def _page_for(typed: str | None) -> Screen:
    if typed is None or asks_how_to_play(typed):
        return lesson_screen(0)
    meant, near = look_up(typed)
    if meant:
        return topic_screen(meant[0], meant[1:])
    if not near:
        raise Refused(UnknownTopic(typed))
    return nearest_screen(typed, near)


@feature.button
async def turn_lesson(request: Request, tap: taps.TurnLesson) -> None:
    await request.reply.update(lesson_screen(tap.page))


@feature.button
async def open_guided_deal(request: Request, _: OpenLesson) -> None:
    await request.reply.private(throw_screen(guided_deal(), ()))


@feature.button
async def pick(request: Request, tap: taps.LearnToThrow) -> None:
    view = guided_deal()
    picked = tuple(card for card in tap.picked if card in view.hand)
    await request.show_pick(throw_screen(view, picked))


@feature.button
async def go_on(request: Request, tap: taps.LearnOn) -> None:
    try:
        view = guided_deal(tap.moves)
    except CribbageError:
        raise Refused(RequestRefusal.OUTDATED_BUTTON) from None
    if not has_reached(view, tap.step):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.update(step_screen(view, tap.step))
