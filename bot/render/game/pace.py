"""Which pace holds, and changing it."""

from bot.buttons import game as taps
from bot.model.game import PaceRefusal
from bot.model.pace import Pace
from bot.model.scene import Scene
from bot.render.game.terms import describe_pace
from bot.render.game.voice import Voice
from bot.render.parts import either, ornament
from bot.render.refusal import word_each
from bot.render.screen import Button, Row, Screen, Style
from bot.render.words import listed
from engine.views import Phase

NOTHING_WAITS = "No other game is waiting for you now."
_RELAXED = describe_pace(Pace.RELAXED)


def pace_mark(scene: Scene) -> str:
    """For the end of a heading. With one person there is no clock, whatever the pace."""
    if len(scene.setup.people) < 2 or scene.view.result:
        return ""
    return either(f", {scene.setup.terms.pace}", f", at the {scene.setup.terms.pace} pace")


def pace_line(voice: Voice) -> str | None:
    """A request that stands, or a change that was made in this deal."""
    scene, change = voice.scene, voice.scene.pace_change
    if change.deal == scene.view.deal.number:
        why = "as agreed" if change.late is None else f"since {voice.whose(change.late, 'your')} time ran out"
        return f"{ornament('🕰️')}The game is now relaxed, {why}: {_RELAXED}."
    if change.refusal and scene.may_slow_down:
        refuser, deal = change.refusal
        if deal == scene.view.deal.number and refuser != voice.listener:
            return f"{ornament('🕰️')}{voice.name(refuser)} would sooner play on, so the game stays live."
    if not (change.willing and scene.may_slow_down):
        return None
    asks = f"{ornament('🕰️')}{voice.does(sorted(change.willing), 'asks', 'ask')} to finish later"
    if voice.listener in change.willing:
        return f"{asks}. The game is live until {_yet_to_agree(voice)}."
    return f"{asks}, at {_RELAXED}."


def _yet_to_agree(voice: Voice) -> str:
    seats = sorted(set(voice.scene.setup.people.values()) - voice.scene.pace_change.willing)
    return f"{listed(map(voice.name, seats))} {'agree' if len(seats) > 1 else 'agrees'}"


def finish_later_button(scene: Scene, seat: int) -> Button | None:
    if not scene.may_slow_down:
        return None
    if seat in scene.pace_change.willing:
        return Button("Play on now", taps.FinishLater(scene.id, on=False))
    return Button("Finish later", taps.FinishLater(scene.id, on=True))


def answers_to_finishing_later(scene: Scene, seat: int) -> Row:
    if not scene.is_asked_to_finish_later(seat):
        return ()
    # Muggins has an Agree of its own.
    agree = "Finish later" if scene.view.phase is Phase.CALL else "Agree"
    return (
        Button(agree, taps.AnswerFinishLater(scene.id, agreed=True), Style.GO),
        Button("Play on", taps.AnswerFinishLater(scene.id, agreed=False)),
    )


def pace_screen(scene: Scene, seat: int) -> Screen:
    """The answer to a tap that was not on the panel. It is never edited, so it must stay true."""
    if scene.may_slow_down and seat in scene.pace_change.willing:
        return Screen("You have asked to finish later. The answer will show above your cards.")
    return Screen(pace_line(Voice(scene, seat)) or "The game goes on live.")


word_each(
    {
        PaceRefusal.NOT_LIVE: "This game has no five-minute clock, so you can finish it later as it is.",
        PaceRefusal.FIXED: "An event's games keep their pace, since the other tables wait for them.",
        PaceRefusal.NOT_ASKED: "Nobody is asking to finish later now, so the game is still live.",
    }
)
