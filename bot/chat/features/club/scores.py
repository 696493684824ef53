"""An event's real boards: moving a game to one, and entering, confirming and correcting scores."""

from bot.buttons import club as taps
from bot.chat.features.club.events import answer_in_private, hosted, may_run, say_done
from bot.chat.request import Feature, Request
from bot.model.event import ClubEvent, EventRefusal, ScoreRefusal
from bot.model.refusal import Refused
from bot.model.scores import Scorer, may_vouch, to_confirm, to_enter, typed_outcome
from bot.play.club.changes import contender
from bot.play.club.real_boards import check_may_enter, real_table
from bot.render.club.events import managing, scores
from engine.tournament.fixtures import GameKey, Outcome
from engine.tournament.progress import all_played

feature = Feature()


@feature.button
async def use_real_board(request: Request, tap: taps.UseRealBoard) -> None:
    event = await request.events.find(tap.event)
    keys = list(await request.events.open_tables(event, contender(event, request.user_id)))
    if not keys:
        raise Refused(ScoreRefusal.NO_DEALT_GAME)
    if len(keys) > 1:
        await request.reply.private(scores.choose_game(event, keys))
        return
    agreed = await request.events.ask_for_board(event.id, keys[0], request.user_id)
    await request.reply.private(scores.board_asked(event, keys[0], agreed=agreed))


@feature.button
async def agree_to_real_board(request: Request, tap: taps.AgreeToRealBoard) -> None:
    agreed = await request.events.ask_for_board(tap.event, tap.key, request.user_id)
    event = await request.events.find(tap.event)
    await answer_in_private(request, scores.board_asked(event, tap.key, agreed=agreed))


@feature.button
async def open_scores(request: Request, tap: taps.OpenScores) -> None:
    """Someone who has just the one score to enter goes straight to its form."""
    event = await request.events.find(tap.event)
    reader = await _scorer(request, event)
    keys = to_enter(event, reader)
    asked = [key for key in to_confirm(event, reader) if not may_vouch(event, key, reader)]
    if len(keys) == 1 and not (reader.runs_it or asked):
        await enter_score(request, taps.EnterScore(event.id, keys[0]))
    else:
        await request.reply.private(scores.scores_page(event, reader))


@feature.button
async def show_scores(request: Request, tap: taps.ShowScores) -> None:
    event = await request.events.find(tap.event)
    await request.reply.update(scores.scores_page(event, await _scorer(request, event), tap.page))


@feature.button
async def enter_score(request: Request, tap: taps.EnterScore) -> None:
    event = await request.events.find(tap.event)
    by = await _scorer(request, event)
    check_may_enter(event, tap.key, by)
    if outcome := await _typed_score(request, event, tap):
        await _answer(request, await request.events.enter_score(event.id, tap.key, outcome, by), tap.key, by)


@feature.button
async def confirm_score(request: Request, tap: taps.ConfirmScore) -> None:
    by = await _scorer(request, await request.events.find(tap.event))
    await _answer(request, await request.events.confirm_score(tap.event, tap.key, tap.mark, by), tap.key, by)


@feature.button
async def dispute_score(request: Request, tap: taps.DisputeScore) -> None:
    by = await _scorer(request, await request.events.find(tap.event))
    event = await request.events.dispute_score(tap.event, tap.key, tap.mark, by)
    said = "I have told the channel that you dispute it."
    await answer_in_private(request, scores.scores_page(event, by, said=said))


@feature.button
async def choose_to_correct(request: Request, tap: taps.ChooseToCorrect) -> None:
    event = await hosted(request, tap.event)
    await request.reply.update(scores.corrections_page(event, Scorer(request.player, runs_it=True), tap.page))


@feature.button
async def correct_score(request: Request, tap: taps.CorrectScore) -> None:
    event, by = await hosted(request, tap.event), Scorer(request.player, runs_it=True)
    real_table(event, tap.key)
    if outcome := await _typed_score(request, event, tap):
        await _answer(
            request, await request.events.correct_score(event.id, tap.key, outcome, by), tap.key, by
        )


@feature.button
async def settle(request: Request, tap: taps.AskToSettleRealTable | taps.SettleRealTable) -> None:
    event = await hosted(request, tap.event)
    if tap.key not in event.real_tables:
        raise Refused(ScoreRefusal.COUNTED)
    if isinstance(tap, taps.AskToSettleRealTable):
        await request.reply.update(managing.settle_real_table(event, tap.key, request.user_id))
        return
    await request.events.settle_real_table(event.id, tap.key, tap.loser, Scorer(request.player, runs_it=True))
    await say_done(request, event.id, "That table is settled.")


@feature.button
async def finish(request: Request, tap: taps.AskToFinishEvent | taps.FinishEvent) -> None:
    event = await hosted(request, tap.event)
    if isinstance(tap, taps.FinishEvent):
        await request.events.finish(event.id)
        await request.reply.update("It is over, and the results are in the channel.")
    elif all_played(event.tournament):
        await answer_in_private(request, scores.confirm_finish(event, request.room.now()))
    else:
        raise Refused(EventRefusal.STILL_PLAYING)


async def _scorer(request: Request, event: ClubEvent) -> Scorer:
    return Scorer(request.player, await may_run(request, event))


async def _typed_score(request: Request, event: ClubEvent, tap: taps.EventTableTap) -> Outcome | None:
    """None if the tap has only now opened the form."""
    typed = await request.filled_in(tap, scores.score_form(event, tap.key))
    if typed is None:
        return None
    totals, hands = ([typed[name] for name in names] for names in (scores.SCORE_BLANKS, scores.HAND_BLANKS))
    return typed_outcome(totals, hands)


async def _answer(request: Request, scored: ClubEvent, key: GameKey, by: Scorer) -> None:
    """With whatever they could do next, by which time another round may have begun."""
    event = await request.store.events.load(scored.id) or scored
    await answer_in_private(request, scores.scores_page(event, by, said=scores.after_scoring(scored, key)))
