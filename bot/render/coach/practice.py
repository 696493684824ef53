"""Drills in counting and in throwing."""

from functools import partial

from bot.buttons.coach import AnswerCountDrill, AnswerThrowDrill, AskCountDrill, AskThrowDrill
from bot.model.coach import Drill
from bot.render.coach.advice import compare, counted_out, do
from bot.render.coach.show_me import show_me_cards
from bot.render.controls import choosing_rows, keypad
from bot.render.screen import Button, Row, Screen, Style, lines
from bot.render.words import IN_WORDS, Faces, sentence, show_cards, with_starter, without_emoji
from engine.cards import Cards
from engine.coach.drills import count_drill, throw_drill
from engine.computer.option import Option

COUNT, THROW = "count", "throw"


def count_question(drill: Drill, faces: Faces, keys_from: int = 0) -> Screen:
    hand, starter, crib = count_drill(drill.question)
    keys = keypad(
        0, keys_from, partial(AnswerCountDrill, drill.question), partial(AskCountDrill, drill.question)
    )
    asking, cards = (
        f"**What is this {'crib' if crib else 'hand'} worth?**",
        with_starter(hand, starter, faces),
    )
    if faces is IN_WORDS:
        return Screen(lines(asking, f"{sentence(cards)}.", _streak(drill)), rows=keys)
    box = lines(f"### {cards}", asking)
    return Screen(_streak(drill), box=box, rows=keys, lit=True)


def throw_question(drill: Drill, faces: Faces, picked: Cards = ()) -> Screen:
    hand, dealing = throw_drill(drill.question)
    taps = partial(AskThrowDrill, drill.question), partial(AnswerThrowDrill, drill.question)
    rows = choosing_rows(hand, picked, faces, f"Throw to {'your' if dealing else 'their'} crib", taps)
    where = f"It is **{'your' if dealing else 'their'} crib**, early in the game."
    asking = "**Which two do you throw?**"
    if faces is IN_WORDS:
        return Screen(lines(asking, where, f"You hold {show_cards(hand, faces)}.", _streak(drill)), rows=rows)
    return Screen(_streak(drill), box=lines(where, asking), rows=rows, lit=True)


def count_answer(asked: Drill, after: Drill, said: int, faces: Faces) -> Screen:
    hand, starter, crib = count_drill(asked.question)
    return _answer(
        after,
        faces,
        "✅ **Right!**" if after.streak else f"❌ **Not {said}.**",
        *counted_out(hand, starter, faces, crib=crib),
        more=() if after.streak else ((show_me_cards(hand, starter, crib=crib),),),
    )


def throw_answer(asked: Drill, after: Drill, options: list[Option], chosen: Option, faces: Faces) -> Screen:
    hand, best = throw_drill(asked.question).hand, options[0]
    near = "✅ **Close enough!**" if after.streak else "❌ **There is better.**"
    verdict = "✅ **Right!**" if chosen == best else near
    other, whose = (options[1], "the next-best") if chosen == best else (chosen, "your")
    why = compare(hand, best, other, whose, without_emoji(faces))
    return _answer(
        after, faces, verdict, f"From {show_cards(hand, faces)}", f"**{sentence(do(best, faces))}**", why
    )


def _answer(after: Drill, faces: Faces, *said: str, more: tuple[Row, ...] = ()) -> Screen:
    count, throw = AskCountDrill(), AskThrowDrill()
    same, other = (count, throw) if after.kind == COUNT else (throw, count)
    switch = Button("Practise throwing" if after.kind == COUNT else "Practise counting", other)
    rows = ((Button("Next", same, Style.GO), switch), *more)
    if faces is IN_WORDS:
        return Screen(lines(*said, _streak(after)), rows=rows)
    return Screen(_streak(after), box=lines(*said), rows=rows)


def _streak(drill: Drill) -> str:
    name = "Counting" if drill.kind == COUNT else "Throwing"
    return f"**{name} practice** · streak **{drill.streak}** · best {drill.best}"
