"""Drills on a position in a game: pegging, the endgame, and a player's own mistakes."""

from functools import partial

from bot.buttons.coach import AnswerPuzzle, AskCountDrill, AskPuzzle, AskThrowDrill
from bot.buttons.codec import Tap
from bot.model.coach import Drill, MistakesLeft, PuzzleKind, Question
from bot.render.coach.advice import best_line, reasoned
from bot.render.coach.position import choice_rows, held, position, to_choose, verdict
from bot.render.coach.show_me import show_me_kept
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines, spoken_as
from engine.cards import Cards
from engine.computer.option import Option

COUNT, THROW = "count", "throw"
_NAMES: dict[str, str] = {
    COUNT: "Counting",
    THROW: "Throwing",
    PuzzleKind.PEGGING: "Pegging",
    PuzzleKind.ENDGAME: "Endgame",
    PuzzleKind.MISTAKES: "My mistakes",
}


def puzzle_question(asked: Question, standing: Drill | MistakesLeft, picked: Cards = ()) -> Screen:
    view = asked.puzzle.view
    taps = partial(AskPuzzle, asked.kind, asked.id), partial(AnswerPuzzle, asked.kind, asked.id)
    rows = choice_rows(view, picked, taps)
    asking = "**Which card do you play?**" if view.playable else "**Which two do you throw?**"
    where = f"From game {asked.game}, deal {view.table.deal.number}." if asked.game else None
    choice = lines(*to_choose(view))
    drawn = Screen(_standing(standing), box=lines(where, choice, asking), rows=rows, lit=True)
    return spoken_as(drawn, asking, where, choice, _standing(standing))


def puzzle_answer(asked: Question, after: Drill | MistakesLeft, chosen: Option) -> Screen:
    puzzle, mark = asked.puzzle, asked.puzzle.mark(chosen)
    said = lines(
        best_line(puzzle.options[0]),
        reasoned(puzzle.explained(chosen), boxed=True),
        "It will come back until you get it right." if asked.game and not mark.sound else None,
    )
    on = "Look for more" if after == MistakesLeft(0) else "Next"
    rows = after_answer(asked.kind, show_me_kept(puzzle.view.hand, mark), on)
    box = lines(*position(puzzle.view), held(puzzle.view)) + f"\n\n{said}"
    drawn = Screen(lines(_standing(after), verdict(mark)), box=box, rows=rows)
    return spoken_as(drawn, verdict(mark), said, _standing(after))


def after_answer(kind: str, show_me: Row, on: str = "Next") -> tuple[Row, ...]:
    """The same drill again, and then each of the others."""
    asks: dict[str, Tap] = {COUNT: AskCountDrill(), THROW: AskThrowDrill()}
    asks |= {each: AskPuzzle(each) for each in PuzzleKind}
    others = [Button(_NAMES[each], tap) for each, tap in asks.items() if each != kind]
    return (Button(on, asks[kind], Style.GO), *show_me), *in_rows(others, 2)


def streak_line(drill: Drill) -> str:
    return f"**{_NAMES[drill.kind]} practice** · streak **{drill.streak}** · best {drill.best}"


def _standing(standing: Drill | MistakesLeft) -> str:
    if isinstance(standing, Drill):
        return streak_line(standing)
    left = f"**{standing.number}** to put right" if standing.number else "none waiting"
    return f"**Your own mistakes** · {left}"
