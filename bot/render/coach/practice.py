"""Drills in counting and in throwing."""

from functools import partial

from bot.buttons.coach import AnswerCountDrill, AnswerThrowDrill, AskCountDrill, AskThrowDrill
from bot.model.coach import Drill
from bot.render.coach.advice import best_line, counted_out, reasoned
from bot.render.coach.position import verdict
from bot.render.coach.puzzles import after_answer, streak_line
from bot.render.coach.show_me import show_me_cards, show_me_kept
from bot.render.controls import choosing_rows, keypad
from bot.render.parts import ornament
from bot.render.screen import Row, Screen, lines, spoken_as
from bot.render.words import sentence, show_cards, with_starter
from engine.cards import Cards
from engine.coach.drills import Puzzle, count_drill, throw_drill
from engine.computer.option import Option


def count_question(drill: Drill, keys_from: int = 0) -> Screen:
    hand, starter, crib = count_drill(drill.question)
    keys = keypad(
        0, keys_from, partial(AnswerCountDrill, drill.question), partial(AskCountDrill, drill.question)
    )
    asking = f"**What is this {'crib' if crib else 'hand'} worth?**"
    cards = with_starter(hand, starter)
    drawn = Screen(streak_line(drill), box=lines(f"### {cards}", asking), rows=keys, lit=True)
    return spoken_as(drawn, asking, f"{sentence(cards)}.", streak_line(drill))


def throw_question(drill: Drill, picked: Cards = ()) -> Screen:
    hand, dealing = throw_drill(drill.question)
    taps = partial(AskThrowDrill, drill.question), partial(AnswerThrowDrill, drill.question)
    rows = choosing_rows(hand, picked, f"Throw to {'your' if dealing else 'their'} crib", taps)
    where = f"It is **{'your' if dealing else 'their'} crib**, early in the game."
    asking = "**Which two do you throw?**"
    drawn = Screen(streak_line(drill), box=lines(where, asking), rows=rows, lit=True)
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
