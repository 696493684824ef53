"""The pages that commands answer with: help, settings and open games."""

from bot.records import HandPlace, Preferences, Scene
from bot.render.screen import Button, Screen, Style, in_rows, lines
from bot.render.taps import Tap, Verb
from bot.render.voice import Voice
from bot.render.words import as_text, shortened

MOST_BUTTONS = 25

HELP = Screen(
    box=lines(
        "## Cribbage",
        "`/cribbage challenge` a friend",
        "`/cribbage vs-bot` play the computer",
        "`/cribbage table` three or four players",
        "`/cribbage solitaire` and `squares`",
        "`/cribbage daily` the same cards for all",
        "`/cribbage review` your last game",
        "`/cribbage practice`, `count`, `discard`",
        "`/cribbage rules` learn to play",
        "`/cribbage games` your open games",
        "`/cribbage stats` wins and skunks",
        "`/cribbage leaderboard` this server's",
        "`/cribbage night` a club night",
        "`/cribbage privacy` your data",
        "`/cribbage settings` DMs and alerts",
        "### How a deal goes",
        "1. Your six cards come by DM, or tap *My hand* on the table.",
        "2. Pick two, and throw them to the dealer's crib.",
        "3. Take turns to lay cards, up to 31. Fifteens, pairs and runs score.",
        "4. I count both hands and the crib, then deal again.",
        "### Winning",
        "First to 121 wins. A loser on 90 or less is skunked, and on 60 or less double skunked.",
        "### A fair shuffle",
        "Each game shows its shuffle's fingerprint at the start, and its secret at the end. "
        "The secret's SHA-256 is the fingerprint, so no card was changed on the way.",
    )
)


def settings(preferences: Preferences) -> Screen:
    def choice(label: str, detail: str, chosen: bool) -> Button:
        style = Style.CHOSEN if chosen else Style.PLAIN
        return Button(f"{label} ✓" if chosen else label, Tap(Verb.SETTING, detail=detail), style)

    by_dm, alerts = preferences.hand_place is HandPlace.DM, preferences.alerts
    where = "by DM" if by_dm else "in the channel, where only you see it"
    text = lines(
        f"Your hand comes **{where}**.",
        f"Turn alerts are **{'on' if alerts else 'off'}**.",
        "-# An alert comes when your turn finds you away for a minute or more. "
        "The warning before your time runs out is always sent.",
    )
    places = (choice("Hand by DM", "dm", by_dm), choice("Hand in channel", "channel", not by_dm))
    switches = (choice("Alerts on", "alerts-on", alerts), choice("Alerts off", "alerts-off", not alerts))
    return Screen(text, rows=(places, switches))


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
            hands.append(Button(f"Open game {scene.id}", Tap(Verb.HAND, scene.id)))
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
    ends = [Button(f"End game {scene.id}", Tap(Verb.END_GAME, scene.id), Style.DANGER) for scene in scenes]
    return Screen(box=lines("**End a game with no result?**", *rows), rows=in_rows(ends, 5))
