"""Stepping through a finished game: by deal for anyone who saw it, and by decision for its players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.buttons.coach import AnswerDecision, BackToReview, ReplayDeal, RetryDecision, ShowDecision
from bot.model.scene import Scene
from bot.render.coach.advice import best_line, do, reasoned
from bot.render.coach.position import choice_rows, choosing, held, position, to_choose, verdict
from bot.render.coach.reasons import GRADES, fault, price
from bot.render.coach.show_me import show_me_deal
from bot.render.game.voice import Voice
from bot.render.parts import either
from bot.render.screen import Button, Row, Screen, Style, lines, some_rows
from bot.render.spoken.story import told
from engine.cards import Cards
from engine.coach.drills import Puzzle
from engine.coach.marks import Grade
from engine.coach.review import Decision
from engine.computer.option import Option
from engine.views import Deal, SeatView


def deal_screen(
    scene: Scene,
    number: int,
    seat: int | None = None,
    decisions: Sequence[Decision] | None = None,
) -> Screen:
    """One deal as the table saw it. A player whose game has a review also gets their own `decisions`."""
    deals = scene.view.deals
    deal = deals[min(max(number, 1), len(deals)) - 1]
    mine = {at: each for at, each in enumerate(decisions or ()) if each.deal == deal.number}
    mattered = [at for at, each in mine.items() if each.mattered]
    turns = (
        Button("Previous deal", ReplayDeal(scene.id, deal.number - 1), enabled=deal.number > 1),
        Button("Next deal", ReplayDeal(scene.id, deal.number + 1), Style.CHOSEN, deal.number < len(deals)),
    )
    own = Button("My choices", ShowDecision(scene.id, mattered[0])) if mattered else None
    back = None if decisions is None else _back(scene)
    rows = some_rows(turns if len(deals) > 1 else (), (own, *show_me_deal(scene, deal), back))
    marks = [_choice(mine[at]) for at in mattered] or ["None of them made much difference."]

    def draw(voice: Voice) -> Screen:
        box = lines(*_deal(voice, deal), lines("### Your choices", *marks) if mine else None)
        return Screen(f"**Game {scene.id}, deal {deal.number} of {len(deals)}**", box=box, rows=rows)

    return Voice(scene, seat).fitted(draw)


def in_place_of_review(screen: Screen) -> Screen:
    why = "The coach reviews only two-player games with six cards, and a winner. Here is the replay."
    return replace(screen, text=lines(why, screen.text))


def _deal(voice: Voice, deal: Deal) -> Iterator[str]:
    view = voice.scene.view
    if deal.number > 1:
        yield f"Before: {voice.scores(view.deals[deal.number - 2].scores)}"
    yield either(
        lines(voice.crib_and_starter(deal), *voice.play(deal), *voice.show(deal)),
        lines(f"It is {voice.whose(deal.dealer, 'your')} crib.", *told(voice, deal)),
    )
    if deal.starter is None:
        yield "The game ended before the play."
    yield f"After: {voice.scores(deal.scores)}"
    if deal.number == len(view.deals):
        yield f"**{voice.outcome()}**"


def _choice(decision: Decision) -> str:
    mark = decision.mark
    cost = "" if mark.sound else f", costing {price(mark)}"
    grade = f"**{GRADES[mark.grade]}**{cost}" if decision.mattered else "as good as anything"
    return f"{choosing(mark)} was {grade}."


def decision_screen(scene: Scene, decisions: Sequence[Decision], number: int, view: SeatView) -> Screen:
    """Its buttons pass over the choices that could not go wrong, as the review's tally does."""
    decision = decisions[number]
    steps = [at for at, each in enumerate(decisions) if each.mattered or at == number]
    step = steps.index(number)
    before, after = steps[max(0, step - 1)], [*steps, number + 1][step + 1]
    said = lines(
        _choice(decision),
        None if decision.mark.grade is Grade.BEST or not decision.mattered else best_line(decision.best),
        reasoned(decision.explained(view), boxed=True),
    )
    turns = (
        Button("Previous", ShowDecision(scene.id, before), enabled=before < number),
        Button("Next", ShowDecision(scene.id, after), Style.CHOSEN, after in steps),
    )
    others = (Button("Whole deal", ReplayDeal(scene.id, decision.deal)), _back(scene))
    title = f"**Game {scene.id}, deal {decision.deal}: choice {step + 1} of {len(steps)}**"
    box = lines(*position(view, scene), held(view)) + f"\n\n{said}"
    return Screen(title, box=box, rows=some_rows(turns if len(steps) > 1 else (), others))


def retry_screen(
    scene: Scene, number: int, puzzle: Puzzle, picked: Cards = (), missed: Option | None = None
) -> Screen:
    """After a try that `missed`, it says what is wrong with that one, and keeps the answer back."""
    view = puzzle.view
    taps = partial(RetryDecision, scene.id, number), partial(AnswerDecision, scene.id, number)
    others = (Button("Show the answer", ShowDecision(scene.id, number)), _back(scene))
    what = "play" if view.playable else "throw"
    text = f"**Deal {view.table.deal.number}: what would you {what} now?**"
    if missed:
        why = fault(puzzle.explained(missed))
        text = lines(verdict(puzzle.mark(missed)), why, f"**Try again: what would you {what}?**")
    rows = (*choice_rows(view, picked, taps), others)
    return Screen(text, box=lines(*to_choose(view, scene)), rows=rows, lit=True)


def answer_screen(
    scene: Scene, number: int, decision: Decision, puzzle: Puzzle, tried: Option, retries: Row
) -> Screen:
    """The verdict on a try, with the answer, and the `retries` that are left."""
    mark = puzzle.mark(tried)
    # Whoever has found the best wants to know why it beats what they did in the game.
    why = puzzle.explained(decision.chosen if mark.grade is Grade.BEST else tried)
    text = lines(
        verdict(mark),
        best_line(decision.best),
        f"In the game you chose to {do(decision.chosen)}.",
        reasoned(why),
    )
    again = [] if mark.sound else [Button("Try again", RetryDecision(scene.id, number), Style.CHOSEN)]
    box = lines(*position(puzzle.view, scene), held(puzzle.view))
    return Screen(text, box=box, rows=((*(again or retries), _back(scene)),))


def _back(scene: Scene) -> Button:
    return Button("Back", BackToReview(scene.id))
