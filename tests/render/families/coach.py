from bot.model.coach import Drill, MistakesLeft, OldMistake, PuzzleKind, Question
from bot.render.coach import advice, practice, review, show_me
from engine.actions import Quit
from engine.coach.advice import is_forced, rank_throws, view_to_throw
from engine.coach.drills import Puzzle, endgame_drill, pegging_drill, throw_drill
from engine.coach.habits import Costliest, Habit
from engine.coach.reasons import advise
from engine.coach.review import review_game, view_of
from engine.rules import PARTNERS, STANDARD
from engine.views import Phase
from tests.random_games import EVERY_RULES
from tests.render import extremes
from tests.render.extremes import MANY, ROW_ID, some_game


def reviews(chance):
    # Two deals, since the expert is slow.
    game = some_game(chance, chance.choice([STANDARD, PARTNERS]))[20].after(0, Quit())
    scene, reviewed, seat = extremes.scene(chance, game), review_game(game), chance.randrange(2)
    decisions = reviewed.of(seat)
    yield review.review_screen(
        scene, reviewed, seat, Costliest(chance.choice([*Habit]), MANY), may_share=True
    )
    yield from (review.until_it_opens(scene.setup, each) for each in (None, review.deal_screen(scene, 1)))
    reasons = [each.explained(view_of(game, each)) for each in reviewed.costliest(seat)]
    yield review.shared_review(scene, reviewed, seat, reasons, replayable=True)
    yield review.deal_screen(scene, 1, seat, decisions)
    for number, decision in enumerate(decisions):
        view = view_of(game, decision)
        why = decision.explained(view)
        yield review.decision_screen(scene, decisions, number, why)
        yield advice.figures_screen(why)
        if decision.options:
            puzzle, picked = Puzzle(view, decision.options), view.hand[: chance.randrange(3)]
            yield review.retry_screen(scene, number, puzzle, picked, why)
            left = review.retries(scene, reviewed, seat, after=decision)
            yield review.answer_screen(scene, number, chance.choice([None, why.mark]), why, left, why)


def replays(chance):
    for written in extremes.WORDY_DEALS:
        game = extremes.wordy_positions(chance, written, muggins=chance.random() < 0.5)[-1]
        scene = extremes.scene(chance, game if game.result else game.after(0, Quit()))
        yield from (review.in_place_of_review(review.deal_screen(scene, deal)) for deal in (1, 2, MANY))


def coaching(chance):
    for each in EVERY_RULES:
        moving = [game for game in some_game(chance, each) if game.state.phase in (Phase.THROW, Phase.PLAY)]
        for game in (moving[0], chance.choice(moving[:-1])):
            view = game.seat_view(game.state.waiting[0])
            if not is_forced(view):
                why = advise(view)
                yield from (advice.hint_screen(ROW_ID, why, with_figures=more) for more in (False, True))
            if view.playable:
                yield advice.forced_screen(view)
    yield advice.ask_before_hint(ROW_ID, MANY)
    drill = Drill(chance.choice([practice.COUNT, practice.THROW]), chance.getrandbits(48), MANY, MANY)
    hand, dealing = throw_drill(drill.question)
    throws = rank_throws(hand, dealing=dealing)
    yield advice.discard_screen(hand, throws, dealing=dealing, scores=(120, 120))
    yield from (practice.count_question(drill, start) for start in (0, 15))
    yield from (practice.throw_question(drill, hand[:picked]) for picked in range(3))
    yield show_me.kept_screen(hand[:4], hand[2:])
    yield practice.count_answer(drill, drill, 29)
    puzzle = Puzzle(view_to_throw(hand, dealing=dealing), tuple(throws))
    yield from (practice.throw_answer(drill, drill, puzzle, chosen) for chosen in throws)
    for asked, standing in (
        (Question(PuzzleKind.PEGGING, drill.question, pegging_drill(0)), drill),
        (
            Question(PuzzleKind.MISTAKES, ROW_ID, endgame_drill(1), OldMistake(ROW_ID, ROW_ID, MANY)),
            MistakesLeft(MANY),
        ),
    ):
        yield practice.puzzle_question(asked, standing, asked.puzzle.view.hand[:2])
        for chosen in asked.puzzle.options[0], asked.puzzle.options[-1]:
            yield practice.puzzle_answer(asked, standing, chosen, asked.puzzle.explained(chosen))


FAMILIES = [reviews, replays, coaching]
