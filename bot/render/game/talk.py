"""Table talk: what can be said, and how a line is shown."""

from collections.abc import Iterable, Iterator, Sequence

from bot.buttons import talk as taps
from bot.model.pace import DAY
from bot.model.player import Preferences, mute_mark
from bot.model.scene import Scene
from bot.model.talk import (
    LONGEST_REMARK,
    MOST_MUTED,
    REMARKS_A_MINUTE,
    TALK_AFTER_RESULT,
    Remark,
    StockLine,
    TalkRefusal,
)
from bot.render.game.pictures import counted_hands
from bot.render.game.voice import Voice
from bot.render.parts import either
from bot.render.refusal import word_each
from bot.render.screen import Blank, Button, Form, Row, Screen, in_rows, lines, some_rows
from bot.render.words import as_text, listed, shortened
from engine.events import Pegged, Reason
from engine.scoring import count_hand

STOCK_LINES = {
    StockLine.GOOD_LUCK: "Good luck",
    StockLine.NICE_HAND: "Nice hand",
    StockLine.NICE_CRIB: "Nice crib",
    StockLine.NINETEEN: "Nineteen!",
    StockLine.NICE_PEGGING: "Nice pegging",
    StockLine.OUCH: "Ouch",
    StockLine.THANKS: "Thanks",
    StockLine.TAKE_YOUR_TIME: "No hurry",
    StockLine.SORRY_TO_KEEP_YOU: "Sorry I'm slow",
    StockLine.GOOD_GAME: "Good game",
    StockLine.WELL_PLAYED: "Well played",
    StockLine.ANOTHER: "Another?",
}
OWN_WORDS = Form("Say", (Blank("words", "Only the game's players will see it", LONGEST_REMARK, "Nice cut"),))

_NICE_HAND, _NICE_CRIB = 8, 6
_OFFERED = 6
# The most lines that a panel has room for, and that the other screens do.
ON_A_PANEL, _ON_A_PAGE = 2, 5


def say_button(scene: Scene) -> Button | None:
    return Button("Say", taps.OpenTalk(scene.id)) if len(scene.setup.people) > 1 else None


def talk_lines(voice: Voice, talk: Iterable[Remark]) -> Iterator[str]:
    """A message that is short of room leaves them out. They can still be read under Say."""
    for remark in () if voice.short_names else talk:
        name = voice.name(remark.seat)
        yield either(f"💬 {name}: ", f"{name} said: ") + f"“{as_text(remark.words)}”"


def talk_screen(
    scene: Scene, seat: int, talk: Sequence[Remark], preferences: Preferences, *, own_words: bool
) -> Screen:
    """`talk` is what this seat hears."""
    voice, people = Voice(scene, seat), scene.setup.people
    others = {at: user_id for user_id, at in people.items() if at != seat}
    (listener,) = people.keys() - others.values()
    muted = [at for at, user_id in others.items() if mute_mark(listener, user_id) in preferences.muted]
    text = lines(
        f"**Say to {listed(map(voice.name, others))}**",
        *talk_lines(voice, talk[-_ON_A_PAGE:]),
        None if own_words else "-# This server allows only these lines.",
        f"-# You have muted {listed(map(voice.name, muted))}." if muted and preferences.hears_talk else None,
        None if preferences.hears_talk else "-# You have muted all talk, so you will see no reply.",
    )
    stock = [Button(STOCK_LINES[line], taps.SayStockLine(scene.id, line)) for line in _suited(scene, seat)]
    mutes: Row = (Button("Unmute all talk", taps.MuteAll(scene.id, on=False)),)
    if preferences.hears_talk:
        each = (_mute_button(voice, at, muted=at in muted) for at in others)
        mutes = (*each, Button("Mute all talk", taps.MuteAll(scene.id, on=True)))
    own = Button("Your own words…", taps.SayOwnWords(scene.id)) if own_words else None
    return Screen(text, rows=some_rows(*in_rows(stock, 2), (own,), mutes))


def _mute_button(voice: Voice, seat: int, *, muted: bool) -> Button:
    label = f"{'Unmute' if muted else 'Mute'} {shortened(voice.label(seat), 20)}"
    return Button(label, taps.Mute(voice.scene.id, seat, on=not muted))


def _suited(scene: Scene, seat: int) -> list[StockLine]:
    """The lines that suit the moment. `Good game` is always one, for a game whose end is plain."""
    if scene.view.result:
        closing = [StockLine.GOOD_GAME, StockLine.WELL_PLAYED, StockLine.THANKS]
        again = [StockLine.ANOTHER] if scene.offers_rematch else []
        return [*closing, *again, *_about_the_cards(scene, seat)][:_OFFERED]
    opening = [StockLine.GOOD_LUCK] if scene.view.deal.number == 1 else []
    waiting = StockLine.SORRY_TO_KEEP_YOU if seat in scene.view.waiting else StockLine.TAKE_YOUR_TIME
    found = [*opening, *_about_the_cards(scene, seat), waiting, StockLine.THANKS, StockLine.OUCH]
    return [*found[: _OFFERED - 1], StockLine.GOOD_GAME]


def _about_the_cards(scene: Scene, seat: int) -> list[StockLine]:
    """Of the latest show, and of the play since. Under muggins, only of hands whose count has been told."""
    view, found = scene.view, []
    shown = [(deal, hands) for deal in view.deals[-2:] if (hands := counted_hands(view, deal))]
    for deal, hands in shown[-1:]:
        for hand in hands:
            worth = count_hand(hand.cards, deal.starter, crib=hand.crib).total
            if not worth:
                found.append(StockLine.NINETEEN)
            elif hand.seat != seat and worth >= (_NICE_CRIB if hand.crib else _NICE_HAND):
                found.append(StockLine.NICE_CRIB if hand.crib else StockLine.NICE_HAND)
    if any(each.reason is Reason.PLAY and each.seat != seat for each in view.deal.every(Pegged)):
        found.append(StockLine.NICE_PEGGING)
    return list(dict.fromkeys(found))


def said_screen(scene: Scene, seat: int, words: str) -> Screen:
    return Screen(lines(*talk_lines(Voice(scene, seat), [Remark(seat, words, None)])))


def last_words_screen(scene: Scene, seat: int, talk: Sequence[Remark]) -> Screen:
    """What the others have said since the result."""
    voice = Voice(scene, seat)
    text = lines(*talk_lines(voice, talk[-_ON_A_PAGE:]), f"-# After game {scene.id}")
    return Screen(text, rows=some_rows((say_button(scene),)))


def last_words_mention(scene: Scene, talk: Sequence[Remark]) -> Screen:
    """The channel is not shown what was said."""
    text = f"{Voice(scene).name(talk[-1].seat)} has a word for you after game {scene.id}."
    return Screen(text, rows=((Button("Read it", taps.OpenTalk(scene.id)),),))


word_each(
    {
        TalkRefusal.NOBODY_TO_HEAR: "There is nobody else in this game to hear it.",
        TalkRefusal.NOTHING_SAID: "That had no words in it, so nothing was said.",
        TalkRefusal.STOCK_LINES_ONLY: "This server allows only the stock lines.",
        TalkRefusal.TOO_FAST: f"That is over the limit of {REMARKS_A_MINUTE} lines a minute. Wait a moment.",
        TalkRefusal.LONG_OVER: f"A game's talk closes {TALK_AFTER_RESULT // DAY} days after its result.",
        TalkRefusal.TOO_MANY_MUTED: (
            f"You are at the limit of {MOST_MUTED} people muted. Mute all talk instead, "
            "or unmute everyone in `/cribbage settings`."
        ),
    }
)
