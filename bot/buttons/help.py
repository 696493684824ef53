"""The buttons of the front door. Anyone may tap them, on any copy of it."""

from bot.buttons.codec import Tap
from engine.computer import Level


class PlayFriend(Tap, id="door:0:0:friend"): ...


class ChallengePicked(Tap, id="door:0:0:picked"): ...


class ChallengeAnyone(Tap, id="door:0:0:anyone"): ...


class PlayComputer(Tap, id="door:0:0:computer {level}"):
    level: Level = Level.CLUB


class PlayDaily(Tap, id="door:0:0:daily"): ...


class PlaySolitaire(Tap, id="door:0:0:solitaire"): ...


class PlaySquares(Tap, id="door:0:0:squares"): ...


class OpenMyStats(Tap, id="door:0:0:stats"): ...


class OpenSettings(Tap, id="door:0:0:settings"): ...


class OpenLesson(Tap, id="door:0:0:learn"): ...


class OpenPractice(Tap, id="door:0:0:practice"): ...


class OpenMyGames(Tap, id="door:0:0:games"): ...


class ShowCommands(Tap, id="door:0:0:commands"): ...


class ShowHowToPlay(Tap, id="door:0:0:deal"): ...


class ShowFrontDoor(Tap, id="door:0:0:back"): ...


class PostFrontDoor(Tap, id="door:0:0:post"): ...
