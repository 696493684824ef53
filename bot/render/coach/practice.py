"""Drills: counting, throwing, pegging, the endgame, and a player's own mistakes."""

from functools import partial

from bot.buttons import coach as taps
from bot.buttons.codec import Tap
from bot.model.coach import Drill, MistakesLeft, PuzzleKind, Question
from bot.render.coach.advice import (
    best_line,
    choice_rows,
    counted_out,
    held,
    position,
    reasoned,
    to_choose,
    verdict,
)
from bot.render.coach.show_me import show_me_cards, show_me_kept
from bot.render.controls import choosing_rows, keypad
from bot.render.parts import ornament
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines, spoken_as
from bot.render.words import sentence, show_cards, with_starter
from engine.cards import Cards
from engine.coach.drills import Puzzle, count_drill, throw_drill
from engine.computer.option import Option

COUNT, THROW = "count", "throw"
_NAMES: dict[str, str] = {
    COUNT: "Counting",
    THROW: "Throwing",
    PuzzleKind.PEGGING: "Pegging",
    PuzzleKind.ENDGAME: "Endgame",
    PuzzleKind.MISTAKES: "My mistakes",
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
        show_me=() if after.streak else (show_me_cards(hand, starter, crib=crib),),
    )


def throw_answer(after: Drill, puzzle: Puzzle, chosen: Option) -> Screen:
    return _answer(
        after,
        verdict(puzzle.mark(chosen)),
        f"From {show_cards(puzzle.view.hand)}, to {'your' if puzzle.view.own_crib else 'their'} crib",
        best_line(puzzle.options[0]),
        reasoned(puzzle.explained(chosen), boxed=True),
        show_me=show_me_kept(puzzle.view.hand, puzzle.mark(chosen)),
    )


def _answer(after: Drill, *said: str, show_me: Row) -> Screen:
    drawn = Screen(streak_line(after), box=lines(*said), rows=after_answer(after.kind, show_me))
    return spoken_as(drawn, *said, streak_line(after))


def puzzle_question(asked: Question, standing: Drill | MistakesLeft, picked: Cards = ()) -> Screen:
    view = asked.puzzle.view
    choices = partial(taps.AskPuzzle, asked.kind, asked.id), partial(taps.AnswerPuzzle, asked.kind, asked.id)
    rows = choice_rows(view, picked, choices)
    asking = "**Which card do you play?**" if view.playable else "**Which two do you throw?**"
    where = f"From game {asked.game}, deal {view.table.deal.number}." if asked.game else None
    choice = lines(*to_choose(view))
    drawn = Screen(_standing(standing), box=lines(where, choice, asking), rows=rows)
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
    asks: dict[str, Tap] = {COUNT: taps.AskCountDrill(), THROW: taps.AskThrowDrill()}
    asks |= {each: taps.AskPuzzle(each) for each in PuzzleKind}
    others = [Button(_NAMES[each], tap) for each, tap in asks.items() if each != kind]
    return (Button(on, asks[kind], Style.GO), *show_me), *in_rows(others, 2)


def streak_line(drill: Drill) -> str:
    return f"**{_NAMES[drill.kind]} practice** · streak **{drill.streak}** · best {drill.best}"


def _standing(standing: Drill | MistakesLeft) -> str:
    if isinstance(standing, Drill):
        return streak_line(standing)
    left = f"**{standing.number}** to put right" if standing.number else "none waiting"
    return f"**Your own mistakes** · {left}"
