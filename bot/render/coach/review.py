"""A game's review, and its costliest decisions to try again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.buttons.coach import AnswerMistake, BackToReview, GetGameFile, RetryMistake
from bot.model.scene import Scene
from bot.render.coach.advice import compare, do, percent
from bot.render.controls import choosing_rows, play_rows
from bot.render.game.voice import Voice
from bot.render.pictures.chart import ChartPicture, LineChart
from bot.render.screen import Button, Row, Screen, Style, lines, some_rows
from bot.render.spoken.story import holding, told
from bot.render.words import IN_WORDS, Faces, sentence, without_emoji
from engine.cards import Cards
from engine.coach.review import NEAR_EQUAL, Decision, Review
from engine.computer.option import Option
from engine.views import SeatView


def summary(review: Review, seat: int, bold: str = "**") -> Iterator[str]:
    account = review.account(seat)
    luck, mine, theirs = (f"{part:+}%".replace("-", "−") for part in account[:3])
    yield f"From 50% to {bold}{account.result}%{bold}:"
    yield f"🍀 Cards and cuts {bold}{luck}{bold}"
    yield f"🧠 Your play{', and quitting' if review.quitter == seat else ''} {bold}{mine}{bold}"
    yield f"🎁 Their mistakes{', and quitting' if review.quitter == 1 - seat else ''} {bold}{theirs}{bold}"
    throws, pegging = (review.accuracy(seat, throws=each) for each in (True, False))
    yield f"Accuracy: throws {bold}{_mark(throws)}{bold}, pegging {bold}{_mark(pegging)}{bold}"


def _mark(accuracy: float | None) -> str:
    return "–" if accuracy is None else f"{accuracy:.0f}"


def headline(decision: Decision) -> str:
    what = "the throw" if decision.is_throw else "a card"
    return f"Deal {decision.deal}, {what}: cost {percent(decision.cost)}"


def review_screen(scene: Scene, review: Review, seat: int) -> Screen:
    costliest = review.costliest(seat)
    listed = [f"**{number}.** {headline(decision)}" for number, decision in enumerate(costliest, 1)]
    tries = tuple(
        Button(f"Retry {number + 1}", RetryMistake(scene.id, number), Style.CHOSEN)
        for number in range(len(costliest))
    )
    box = lines(
        *summary(review, seat),
        "### Your costliest decisions" if listed else "### No mistakes. Well played!",
        *listed,
    )
    text = f"**Review of game {scene.id}**\n{Voice(scene, {}, seat).scores()}"
    return Screen(
        text, _chart(review, seat), box, some_rows(tries, (Button("Game file", GetGameFile(scene.id)),))
    )


def _chart(review: Review, seat: int) -> ChartPicture:
    mine = review.of(seat)
    values = (0.5, *(decision.best.win_chance for decision in mine), float(review.winner == seat))
    ticks = tuple((at, str(decision.deal)) for at, decision in enumerate(mine, 1) if decision.is_throw)
    marks = tuple(
        (mine.index(decision) + 1, str(number)) for number, decision in enumerate(review.costliest(seat), 1)
    )
    levels = ((0, "0%"), (0.5, "50%"), (1, "100%"))
    by_deal = ", ".join(f"{values[at]:.0%}" for at, _ in ticks)
    return ChartPicture(
        (LineChart("Your chance to win, deal by deal", values, levels, ticks, marks),),
        f"Your chance to win at each throw: {by_deal}.",
    )


def _position(scene: Scene, view: SeatView, faces: Faces) -> Iterator[str]:
    """As the player saw it then."""
    voice, deal = Voice(replace(scene, view=view.table), faces, view.seat), view.table.deal
    yield voice.scores()
    if faces is IN_WORDS:
        yield from (f"It is {voice.whose(deal.dealer, 'your')} crib.", *told(voice, deal))
    else:
        yield from (voice.crib_and_starter(deal), *voice.play(deal))
    if deal.starter:
        yield f"**Count {deal.count}**"


def retry_screen(scene: Scene, number: int, view: SeatView, faces: Faces, picked: Cards) -> Screen:
    answer = partial(AnswerMistake, scene.id, number)
    rows: tuple[Row, ...]
    if view.playable:
        rows = play_rows(view, faces, lambda card: answer((card,)))
    else:
        rows = choosing_rows(
            view.hand, picked, faces, "Throw these", (partial(RetryMistake, scene.id, number), answer)
        )
    others = (Button("Show the answer", answer()), _back(scene))
    text = f"**Deal {view.table.deal.number}: what would you {'play' if view.playable else 'throw'} now?**"
    box = lines(*_position(scene, view, faces), *(holding(view) if faces is IN_WORDS else ()))
    return Screen(text, box=box, rows=(*rows, others), lit=True)


def answer_screen(
    scene: Scene, decision: Decision, view: SeatView, faces: Faces, tried: Option | None
) -> Screen:
    best, verdict = decision.best, None
    if tried:
        cost = best.win_chance - tried.win_chance
        right = "✅ That's it!" if tried == best else "✅ As good as the best!"
        verdict = right if cost <= NEAR_EQUAL else f"❌ To {do(tried, faces)} costs {percent(cost)}."
    text = lines(
        verdict,
        f"**{sentence(do(best, faces))}**",
        f"In the game you chose to {do(decision.chosen, faces)}.",
        compare(view.hand, best, decision.chosen, faces=without_emoji(faces)),
    )
    box = lines(*_position(scene, view, faces), f"You held {Voice(scene, faces).cards(view.hand)}")
    return Screen(text, box=box, rows=((_back(scene),),))


def _back(scene: Scene) -> Button:
    return Button("Back", BackToReview(scene.id))
