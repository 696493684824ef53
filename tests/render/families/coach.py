from bot.model.coach import Drill
from bot.render.coach import advice, practice, review
from bot.render.spoken.plain import plain
from bot.render.words import IN_WORDS
from engine.actions import Quit
from engine.coach.advice import options, rank_throws
from engine.coach.drills import throw_drill
from engine.coach.review import review_game, view_of
from engine.computer import Level, club
from engine.rules import STANDARD
from engine.views import Phase
from tests.random_games import EVERY_RULES
from tests.render import extremes
from tests.render.extremes import FACES, MANY, some_game


def reviews(chance, faces=FACES):
    # Two deals, since the expert is slow.
    game = some_game(chance, STANDARD)[20].after(0, Quit())
    scene, reviewed, seat = extremes.scene(chance, game), review_game(game), chance.randrange(2)
    yield review.review_screen(scene, reviewed, seat)
    for decision in reviewed.of(seat):
        view = view_of(game, decision)
        yield review.retry_screen(scene, 2, view, faces, view.hand[: chance.randrange(3)])
        yield review.answer_screen(scene, decision, view, faces, chance.choice([None, *decision.options]))


def coaching(chance, faces=FACES):
    for each in EVERY_RULES:
        moving = [game for game in some_game(chance, each) if game.state.phase in (Phase.THROW, Phase.PLAY)]
        for game in (moving[0], chance.choice(moving[:-1])):
            view = game.seat_view(game.state.waiting[0])
            yield advice.hint_screen(
                view, (options if Level.EXPERT.plays(each) else club.options)(view), faces
            )
    drill = Drill(chance.choice([practice.COUNT, practice.THROW]), chance.getrandbits(48), MANY, MANY)
    hand, dealing = throw_drill(drill.question)
    throws = rank_throws(hand, dealing=dealing)
    yield advice.discard_screen(hand, throws, faces, dealing=dealing, scores=(120, 120))
    yield from (practice.count_question(drill, faces, start) for start in (0, 15))
    yield from (practice.throw_question(drill, faces, hand[:picked]) for picked in range(3))
    yield practice.count_answer(drill, drill, 29, faces)
    yield from (practice.throw_answer(drill, drill, throws, chosen, faces) for chosen in throws)


def in_words(chance):
    yield from map(plain, reviews(chance, IN_WORDS))
    yield from map(plain, coaching(chance, IN_WORDS))


FAMILIES = [reviews, coaching, in_words]
