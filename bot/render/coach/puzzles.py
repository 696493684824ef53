"""Drills on a position in a game: pegging, the endgame, and a player's own mistakes."""

from functools import partial

from bot.buttons.coach import AnswerPuzzle, AskPuzzle, AskThrowDrill
from bot.model.coach import Drill, MistakesLeft, PuzzleKind, Question
from bot.render.coach.advice import best_line, reasoned
from bot.render.coach.position import choice_rows, held, position, to_choose, verdict
from bot.render.coach.show_me import show_me_kept
from bot.render.screen import Button, Row, Screen, Style, lines
from bot.render.words import IN_WORDS, Faces
from engine.cards import Cards
from engine.computer.option import Option

_NAMES = {PuzzleKind.PEGGING: "Pegging", PuzzleKind.ENDGAME: "Endgame", PuzzleKind.MISTAKES: "My mistakes"}


def puzzle_question(
    asked: Question, standing: Drill | MistakesLeft, faces: Faces, picked: Cards = ()
) -> Screen:
    view = asked.puzzle.view
    taps = partial(AskPuzzle, asked.kind, asked.id), partial(AnswerPuzzle, asked.kind, asked.id)
    rows = choice_rows(view, picked, faces, taps)
    asking = "**Which card do you play?**" if view.playable else "**Which two do you throw?**"
    where = f"From game {asked.game}, deal {view.table.deal.number}." if asked.game else None
    if faces is IN_WORDS:
        return Screen(lines(asking, where, *to_choose(view, faces), _standing(asked, standing)), rows=rows)
    box = lines(where, *to_choose(view, faces), asking)
    return Screen(_standing(asked, standing), box=box, rows=rows, lit=True)


def puzzle_answer(asked: Question, after: Drill | MistakesLeft, chosen: Option, faces: Faces) -> Screen:
    puzzle, mark = asked.puzzle, asked.puzzle.mark(chosen)
    said = lines(
        best_line(puzzle.options[0], faces),
        reasoned(puzzle.explained(chosen), faces, boxed=True),
        "It will come back until you get it right." if asked.game and not mark.sound else None,
    )
    on = Button("Look for more" if after == MistakesLeft(0) else "Next", AskPuzzle(asked.kind), Style.GO)
    rows = (
        (on, *show_me_kept(puzzle.view.hand, mark)),
        (Button("Throwing", AskThrowDrill()), *other_puzzles(asked.kind)),
    )
    if faces is IN_WORDS:
        return Screen(lines(verdict(mark, faces), said, _standing(asked, after)), rows=rows)
    box = lines(*position(puzzle.view, faces), held(puzzle.view, faces)) + f"\n\n{said}"
    return Screen(lines(_standing(asked, after), verdict(mark, faces)), box=box, rows=rows)


def other_puzzles(this: PuzzleKind | None = None) -> Row:
    return tuple(Button(name, AskPuzzle(kind)) for kind, name in _NAMES.items() if kind is not this)


def streak_line(name: str, drill: Drill) -> str:
    return f"**{name} practice** · streak **{drill.streak}** · best {drill.best}"


def _standing(asked: Question, standing: Drill | MistakesLeft) -> str:
    if isinstance(standing, Drill):
        return streak_line(_NAMES[asked.kind], standing)
    left = f"**{standing.number}** to put right" if standing.number else "none waiting"
    return f"**Your own mistakes** · {left}"
