"""Drills: counting, throwing, pegging, the endgame, and a player's own mistakes."""

from functools import partial

from bot.buttons import coach as taps
from bot.buttons.codec import Tap
from bot.model.coach import Drill, MistakesLeft, PuzzleKind, Question
from bot.render.coach.advice import (
    best_and_tempting,
    best_line,
    choice_rows,
    counted_out,
    figures_button,
    held,
    position,
    to_choose,
    verdict,
)
from bot.render.coach.example import example_picture
from bot.render.coach.reasons import reason
from bot.render.coach.show_me import show_me_cards, show_me_kept
from bot.render.controls import choosing_rows, keypad
from bot.render.parts import ornament
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines, spoken_as
from bot.render.words import sentence, show_cards, with_starter
from engine.cards import Cards
from engine.coach.drills import Puzzle, count_drill, throw_drill
from engine.coach.reasons import Explanation
from engine.computer.option import Option

COUNT, THROW = "count", "throw"
_NAMES: dict[str, str] = {
    COUNT: "Counting",
    THROW: "Throwing",
    PuzzleKind.PEGGING: "Pegging",
    PuzzleKind.ENDGAME: "Endgame",
    PuzzleKind.MISTAKES: "My mistakes",
    PuzzleKind.HABIT: "Habit",
}


def count_question(drill: Drill, keys_from: int = 0) -> Screen:
    hand, starter, crib = count_drill(drill.question)
    keys = keypad(
        0,
        keys_from,
        partial(taps.AnswerCountDrill, drill.question),
        partial(taps.AskCountDrill, drill.question),
    )
    asking = f"**What is this {'crib' if crib else 'hand'} worth?**"
    cards = with_starter(hand, starter)
    drawn = Screen(streak_line(drill), box=lines(f"### {cards}", asking), rows=keys)
    return spoken_as(drawn, asking, f"{sentence(cards)}.", streak_line(drill))


def throw_question(drill: Drill, picked: Cards = ()) -> Screen:
    hand, dealing = throw_drill(drill.question)
    choices = partial(taps.AskThrowDrill, drill.question), partial(taps.AnswerThrowDrill, drill.question)
    rows = choosing_rows(hand, picked, f"Throw to {'your' if dealing else 'their'} crib", choices)
    where = f"It is **{'your' if dealing else 'their'} crib**, early in the game."
    asking = "**Which two do you throw?**"
    drawn = Screen(streak_line(drill), box=lines(where, asking), rows=rows)
    return spoken_as(drawn, asking, where, f"You hold {show_cards(hand)}.", streak_line(drill))


def count_answer(asked: Drill, after: Drill, said: int) -> Screen:
    hand, starter, crib = count_drill(asked.question)
    return _answer(
        after,
        f"{ornament('✅')}**Right!**" if after.streak else f"{ornament('❌')}**Not {said}.**",
        *counted_out(hand, starter, crib=crib),
        more=() if after.streak else (show_me_cards(hand, starter, crib=crib),),
    )


def throw_answer(asked: Drill, after: Drill, puzzle: Puzzle, chosen: Option) -> Screen:
    figures = figures_button(taps.AskThrowFigures(asked.question, chosen.cards))
    return _answer(
        after,
        verdict(puzzle.mark(chosen)),
        f"From {show_cards(puzzle.view.hand)}, to {'your' if puzzle.view.own_crib else 'their'} crib",
        best_line(puzzle.options[0]),
        reason(puzzle.explained(chosen)),
        more=(*show_me_kept(puzzle.view.hand, puzzle.mark(chosen)), figures),
    )


def _answer(after: Drill, *said: str, more: Row) -> Screen:
    drawn = Screen(streak_line(after), box=lines(*said), rows=after_answer(after.kind, more))
    return spoken_as(drawn, *said, streak_line(after))


def puzzle_question(asked: Question, standing: Drill | MistakesLeft, picked: Cards = ()) -> Screen:
    view = asked.puzzle.view
    choices = partial(taps.AskPuzzle, asked.kind, asked.id), partial(taps.AnswerPuzzle, asked.kind, asked.id)
    rows = choice_rows(view, picked, choices)
    asking = "**Which card do you play?**" if view.playable else "**Which two do you throw?**"
    where = f"From game {asked.mistake.game}, deal {view.table.deal.number}." if asked.mistake else None
    choice = lines(*to_choose(view))
    drawn = Screen(_standing(standing), box=lines(where, choice, asking), rows=rows)
    return spoken_as(drawn, asking, where, choice, _standing(standing))


def puzzle_answer(
    asked: Question,
    after: Drill | MistakesLeft,
    chosen: Option,
    why: Explanation,
    near: Explanation | None = None,
) -> Screen:
    puzzle, mark, mistake = asked.puzzle, asked.puzzle.mark(chosen), asked.mistake
    if puzzle.tempting and mark.sound:
        said = best_and_tempting(why, near, in_the_game=mistake is not None)
    else:
        again = "It will come back until you get it right." if mistake and not mark.sound else None
        said = lines(best_line(puzzle.options[0]), reason(why), again)
    figures = figures_button(
        taps.AskDecisionFigures(mistake.game, mistake.number, chosen.cards)
        if mistake
        else taps.AskPuzzleFigures(asked.kind, asked.id, chosen.cards)
    )
    on = "Look for more" if after == MistakesLeft(0) else "Next"
    rows = after_answer(asked.kind, (*show_me_kept(puzzle.view.hand, mark), figures), on)
    # A phone shows the foot of a long message, so the verdict comes after the position.
    box = lines(*position(puzzle.view), held(puzzle.view)) + f"\n\n{lines(verdict(mark), said)}"
    drawn = Screen(_standing(after), example_picture(why), box, rows)
    return spoken_as(drawn, verdict(mark), said, _standing(after))


def after_answer(kind: str, more: Row, on: str = "Next") -> tuple[Row, ...]:
    """The same drill again, `more` about this answer, and then the other drills that anyone can do."""
    asks: dict[str, Tap] = {COUNT: taps.AskCountDrill(), THROW: taps.AskThrowDrill()}
    asks |= {each: taps.AskPuzzle(each) for each in PuzzleKind}
    others = [Button(_NAMES[each], tap) for each, tap in asks.items() if each not in (kind, PuzzleKind.HABIT)]
    return (Button(on, asks[kind], Style.GO), *more), *in_rows(others, 2)


def streak_line(drill: Drill) -> str:
    return f"**{_NAMES[drill.kind]} practice** · streak **{drill.streak}** · best {drill.best}"


def _standing(standing: Drill | MistakesLeft) -> str:
    if isinstance(standing, Drill):
        return streak_line(standing)
    left = f"**{standing.number}** to put right" if standing.number else "none waiting"
    return f"**Your own mistakes** · {left}"
