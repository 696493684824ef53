"""Counting your own: asking for a hand's total, and saying whether it was right."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.buttons import game as taps
from bot.model.counting import CountingRecord, CountingRefusal, OwnCount, ToCount
from bot.model.scene import Scene
from bot.render.controls import keypad
from bot.render.game.pace import answers_to_finishing_later
from bot.render.game.voice import call_hand
from bot.render.parts import ornament
from bot.render.refusal import word_each
from bot.render.screen import Button, Row
from bot.render.words import sentence
from engine.events import Shown
from engine.scoring import count_hand
from engine.views import Deal


def own_keypad(scene: Scene, due: ToCount, keys_from: int) -> tuple[Row, ...]:
    claim = partial(taps.CountOwn, scene.id, due.deal.number, due.shown.crib)
    keys = keypad(0, keys_from, claim, partial(taps.TurnOwnKeypad, scene.id))
    return (
        *keys,
        (Button("Count it for me", claim(None)), *answers_to_finishing_later(scene, due.shown.seat)),
    )


def verdicts(
    deal: Deal | None, counted: Iterable[OwnCount], *, called: bool = False, past: bool = False
) -> Iterator[str]:
    """`called` adds the count in words to a miss, for a screen that does not have the show.

    `past` is for a screen that has a new hand, which might be taken for the one that was counted.
    """
    verb = "was" if past else "is"
    for each in counted:
        if deal is None or each.deal != deal.number:
            continue
        what = "crib" if each.crib else "hand"
        if each.claimed == each.worth:
            yield f"{ornament('✅')}**Right:** your {what} {verb} {each.worth}."
            continue
        if each.claimed is not None:
            yield f"{ornament('❌')}**Your {what} {verb} {each.worth}**, not {each.claimed}."
        elif called:
            yield f"Your {what} {verb} {each.worth}."
        for shown in deal.every(Shown):
            if called and (shown.seat, shown.crib) == (each.seat, each.crib):
                yield f"{sentence(call_hand(count_hand(shown.cards, deal.starter, crib=shown.crib)))}."


def counting_line(record: CountingRecord) -> str | None:
    if not record.claims:
        return None
    right, claims = record
    return f"Own counts: right **{right:,}** of {claims:,} ({right * 100 // claims}%)"


word_each({CountingRefusal.ALREADY_COUNTED: "That hand has been counted already."})
