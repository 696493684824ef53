"""The front door, which `/cribbage help` answers with, and the pages behind it."""

from dataclasses import replace

from bot.buttons import help as taps
from bot.render.game.outside import install_row
from bot.render.pictures.door import DoorPicture
from bot.render.screen import Button, Row, Screen, Style, UserPicker, lines, some_rows

_BACK = Button("Back", taps.ShowFrontDoor())
_COMPUTER = Button("Play the computer", taps.PlayComputer(), Style.GO)
START_A_GAME: Row = (_COMPUTER, Button("Play a friend", taps.PlayFriend()))
_HOW_TO_PLAY = Button("How a deal goes", taps.ShowHowToPlay())
_WHO_SEES = "-# *Play the computer* is private. The daily may post your result here."


def front_door(*, shared: bool = True, may_post: bool = False) -> Screen:
    """Without `may_post`, it is the same for every reader, and so can be public."""
    alone = (
        Button("Today's daily", taps.PlayDaily()),
        Button("Solitaire", taps.PlaySolitaire()),
        Button("Squares", taps.PlaySquares()),
    )
    learn = (
        Button("Learn", taps.OpenLesson()),
        Button("Practice", taps.OpenPractice()),
        Button("Commands", taps.ShowCommands()),
    )
    mine = (
        Button("My games", taps.OpenMyGames()),
        Button("My stats", taps.OpenMyStats()),
        Button("Settings", taps.OpenSettings()),
    )
    post = Button("Post this for everyone", taps.PostFrontDoor()) if may_post else None
    return Screen(
        lines("## Cribbage", "You play. I deal, count and peg.", _WHO_SEES if shared else None),
        DoorPicture(),
        rows=some_rows(START_A_GAME, alone, learn, mine, (post,)),
        words_suffice=True,
    )


POSTED = Screen("It is posted here. Pin it from its menu, and it will keep working.", rows=((_BACK,),))

GREETING = replace(
    front_door(),
    text=lines(
        "## Cribbage",
        "Thanks for having me. Tap to play, now or from `/cribbage help`.",
        _WHO_SEES,
        "-# Managers: my set-up is in *Commands*.",
    ),
)


def play_a_friend(install_link: str | None, *, shared: bool) -> Screen:
    more = "-# `/cribbage challenge` match, muggins, pace"
    if not shared:
        anywhere = "Or add me to your apps, and challenge them in any chat that you share."
        text = lines(
            "### Play a friend",
            "Send them an invite code, and you both play by DM with me. "
            "If they sent you one, use `/cribbage join`.",
            anywhere if install_link else None,
            more,
        )
        code = Button("Make an invite code", taps.ChallengeAnyone(), Style.GO)
        return Screen(text, rows=some_rows((_BACK, code), install_row(install_link)))
    text = lines(
        "### Play a friend",
        "Pick someone, or let anyone here accept. I post the challenge here.",
        more,
        "-# `/cribbage table` three or four players",
        "-# `/cribbage duel` play at different times",
    )
    anyone = Button("Challenge anyone", taps.ChallengeAnyone())
    return Screen(text, rows=((UserPicker("Pick a friend", taps.ChallengePicked()),), (_BACK, anyone)))


def commands_page(*, in_server: bool, moderates: bool, manages: bool) -> Screen:
    return Screen(
        lines(
            "### Play",
            "`/cribbage vs-bot` the computer",
            "`/cribbage table` three or four",
            "`/cribbage daily` same cards for all",
            "`/cribbage solitaire` six deals alone",
            "`/cribbage squares` fill a grid",
            "### With friends",
            "`/cribbage challenge` one of them",
            "`/cribbage duel` same cards, any time",
            "`/cribbage join` by invite code",
            "### In this server" if in_server else "### In a server that has added me",
            "`/cribbage leaderboard` who leads",
            "`/cribbage night` a club night",
            "`/cribbage tournament` or a league",
            "`/cribbage events` past results",
            "### Learn",
            "`/cribbage rules` a lesson, any term",
            "`/cribbage practice` quick drills",
            "`/cribbage review` your last game",
            "`/cribbage count` any hand",
            "`/cribbage discard` the best throw",
            "### Yours",
            "`/cribbage games` under way",
            "`/cribbage stats` wins and skunks",
            "`/cribbage settings` DMs, alerts, pace",
            "`/cribbage privacy` your data",
            "### Moderators" if moderates else None,
            "`/cribbage end` stop a game" if moderates else None,
            "`/cribbage-setup` where and how" if manages else None,
        ),
        rows=((_BACK, _HOW_TO_PLAY),),
    )


def how_to_play(*, has_table: bool) -> Screen:
    where = " They come by DM, or privately here." if has_table else ""
    return Screen(
        lines(
            "### How a deal goes",
            f"1. You get six cards.{where}",
            "2. Pick two, and throw them to the dealer's crib.",
            "3. Take turns to lay cards, up to 31. Fifteens, pairs and runs score.",
            "4. I count both hands and the crib, then deal again.",
            "### Winning",
            "First to 121 wins. A loser on 90 or less is skunked, and on 60 or less double skunked.",
            "### A fair shuffle",
            "Every card is fixed before the first deal. "
            "After the game, *Check the shuffle*, under *More*, shows you how to prove it.",
        ),
        rows=((_BACK, _COMPUTER),),
    )
