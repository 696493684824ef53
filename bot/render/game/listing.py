"""Lists of open games: a player's own, and a channel's."""

from bot.buttons.game import EndGame, OpenHand
from bot.model.scene import Scene
from bot.render.game.voice import Voice
from bot.render.screen import Button, Screen, Style, in_rows, lines
from bot.render.words import as_text, shortened

MOST_BUTTONS = 25


def open_games(seats: list[tuple[Scene, int]], guild_id: int | None) -> Screen:
    if not seats:
        return Screen("You have no open games. Start one with `/cribbage challenge` or `/cribbage vs-bot`.")
    rows, hands = [], []
    for scene, seat in seats:
        venue, voice = scene.setup.venue, Voice(scene, {}, seat)
        turn = " · **your turn**" if seat in scene.view.waiting else ""
        rows.append(
            f"[Game {scene.id}]({venue.url}) {voice.against(guild_id)} · {voice.score_from(seat)}{turn}"
        )
        if venue.guild_id == guild_id or guild_id is None:
            hands.append(Button(f"Open game {scene.id}", OpenHand(scene.id)))
    return Screen(box=lines("### Your open games", *rows), rows=in_rows(hands, 5))


def _short(scene: Scene, seat: int) -> str:
    """Cut, so that a full list of games still fits in one message."""
    return as_text(shortened(scene.setup.players[seat].name, 16))


def tables_to_end(scenes: list[Scene]) -> Screen:
    if not scenes:
        return Screen("No game is being played in this channel.")
    rows = (
        f"Game {scene.id}: {' v '.join(_short(scene, seat) for seat in scene.setup.people.values())}"
        for scene in scenes
    )
    ends = [Button(f"End game {scene.id}", EndGame(scene.id), Style.DANGER) for scene in scenes]
    return Screen(box=lines("**End a game with no result?**", *rows), rows=in_rows(ends, 5))
