"""Ending a game early."""

from collections.abc import Sequence

from bot.buttons import game as taps
from bot.model.counts import margin_of
from bot.model.pace import CALL_OFF, DAY, Pace
from bot.model.scene import Scene
from bot.render.game.voice import Voice
from bot.render.names import told_apart
from bot.render.paging import paged
from bot.render.screen import Button, Screen, Style, in_rows, lines, some_rows
from bot.render.words import as_text
from engine.counts import is_played
from engine.result import Result

OWN_GAME = "This is your own game, so you can end it only by resigning. Another moderator can call it off."
_LONG_WAIT = f"{CALL_OFF // DAY} days"


def confirm_resign(scene: Scene, seat: int, result: Result, *, may_call_off: bool = False) -> Screen:
    voice, side = Voice(scene, seat), scene.view.rules.side_of(seat)
    skunk = result.skunked[side]
    cost = ("a loss, but not a skunk", "a loss and **a skunk**", "a loss and **a double skunk**")[skunk]
    why = (
        f", because an opponent is past the skunk line and you are on {result.scores[side]}" if skunk else ""
    )
    return Screen(
        lines(
            f"**Resign this game{' and the match' if scene.match else ''}?**",
            voice.scores(),
            voice.match_score(),
            f"It counts as {cost}{why}.",
            _cost_to_margin(scene, seat, result) if scene.setup.policy.by_margin else None,
            _cost_so_early(scene, result),
            _cost_to_others(voice, seat, result),
            _instead(voice, seat, may_call_off=may_call_off),
        ),
        rows=some_rows(
            (
                Button("Keep playing", taps.KeepPlaying(scene.id)),
                Button("Call it off", taps.CallOff(scene.id), Style.DANGER) if may_call_off else None,
                Button("Resign", taps.ConfirmResign(scene.id, skunk), Style.DANGER),
            ),
        ),
    )


def _cost_to_margin(scene: Scene, seat: int, result: Result) -> str:
    rules = scene.view.rules
    behind = -margin_of(result, rules, seat)
    return f"Your margin would be **−{behind}**, since a resigned game is reckoned against {rules.target}."


def _cost_so_early(scene: Scene, result: Result) -> str | None:
    """A warning for a game so young that its player might expect resigning to be free."""
    if is_played(scene.view.rules, result.scores, settled=False):
        return None
    if scene.setup.is_for_rating and scene.unrated is None:
        return "Your rating falls, even this early."
    return (
        "Nobody is past half-way, so it would be in no streak." if scene.setup.policy.keeps_streak else None
    )


def _instead(voice: Voice, seat: int, *, may_call_off: bool) -> str | None:
    scene = voice.scene
    instead = f"call off the game{' and the match' if scene.match else ''} instead, with no result"
    if may_call_off:
        return f"You have waited {_LONG_WAIT} for {voice.waiting_for()}, so you can {instead}."
    untimed = scene.setup.terms.pace is Pace.UNTIMED and len(scene.setup.people) > 1
    if untimed and scene.waits_for_opponents(seat):
        return f"-# After {_LONG_WAIT} with no move, you could claim it, or {instead}."
    return None


def _cost_to_others(voice: Voice, seat: int, result: Result) -> str | None:
    rules = voice.scene.view.rules
    if result.winner is None:
        return "It ends the game, and the other two get no result."
    if partners := [each for each in voice.seats_of(rules.side_of(seat)) if each != seat]:
        return f"Your partner, {voice.name(partners[0])}, takes the same loss."
    if voice.scene.match:
        return f"{voice.side(result.winner)} wins the match, whatever its score."
    return None


def confirm_claim(scene: Scene, seat: int) -> Screen:
    """For three players, where a claim is not a win."""
    voice, late = Voice(scene, seat), list(scene.view.waiting)
    rest = [seat, *(each for each in range(scene.view.rules.seats) if each not in (seat, *late))]
    text = lines(
        "**End the game, with no win for you?**",
        voice.scores(),
        f"{voice.does(late, 'loses', 'lose')}, for running out of time.",
        f"{voice.does(rest, 'gets', 'get')} no result.",
    )
    end = Button("End the game", taps.ConfirmClaim(scene.id, len(late)), Style.DANGER)
    return Screen(text, rows=((Button("Keep waiting", taps.KeepPlaying(scene.id)), end),))


def confirm_end(scene: Scene) -> Screen:
    voice = Voice(scene)
    text = lines(
        f"**End game {scene.id}{' and its match' if scene.match else ''}, with no result?**",
        # A daily's scores are left out, because the moderator may have yet to play the same cards.
        None if scene.setup.policy.opens_at else voice.scores(),
        voice.match_score(),
        "The players are told that a moderator ended it. It can't be undone.",
    )
    end = Button("End it", taps.EndGame(scene.id), Style.DANGER)
    return Screen(text, rows=((Button("Back", taps.TurnGamesToEnd(0)), end),))


def tables_to_end(scenes: list[Scene], page: int = 0) -> Screen:
    if not scenes:
        return Screen("No game is being played in this channel.")
    names = told_apart((player for scene in scenes for player in scene.setup.players), 16)

    def line(scene: Scene) -> str:
        people = (as_text(names[scene.setup.players[seat]]) for seat in scene.setup.people.values())
        return f"Game {scene.id}: {' v '.join(people)}"

    def draw(some: Sequence[Scene]) -> Screen:
        buttons = [Button(f"End game {scene.id}", taps.AskToEndGame(scene.id)) for scene in some]
        return Screen(box=lines("**End a game with no result?**", *map(line, some)), rows=in_rows(buttons, 5))

    return paged(scenes, draw, page, taps.TurnGamesToEnd)
