"""How a run may begin: with a past that taps at random would hardly ever make.

Each is made by commands and taps, like the rest of a run. It leaves its rare buttons on someone's screen, or
a few taps away, for the monkey's curiosity to find.
"""

from bot.model.event import MOST_PLAYERS
from bot.model.limits import OPEN_CHALLENGES
from bot.model.pace import CALL_OFF, DAY, MINUTE
from bot.render.club.events.archive import EVENTS_A_PAGE
from engine.views import Phase
from tests.monkey.world import CLOSED_DMS, MODERATOR

# Seconds enough for an answer, however slow its picture.
SLOWEST = 5


class Start:
    """The people are drawn by chance, but the moderator is left to moderate."""

    def __init__(self, monkey):
        self.monkey, self.world, self.chance = monkey, monkey.world, monkey.chance
        self.moderator = self.world.people[MODERATOR]
        self.people = self.chance.sample(self.world.people[CLOSED_DMS + 1 :], 4)
        self.channel = self.chance.choice([each for each in self.world.channels if not each.is_thread])

    def command(self, person, name, given=None):
        self.world.command(person, self.channel, f"cribbage {name}", given or {})
        self.world.wait(SLOWEST)

    def tap(self, person, *verbs, **fields):
        for verb in verbs:
            asked = self.monkey.tap_the(person, verb, **fields)
            self.world.wait(SLOWEST)
        return asked

    def send(self, opened, **typed):
        """Any other blank gets its example."""
        if opened and opened.record.modal:
            blanks = (label["component"] for label in opened.record.modal["components"])
            examples = {blank["custom_id"]: blank.get("placeholder", "") for blank in blanks}
            self.world.send_form(opened, examples | typed)
            self.world.wait(SLOWEST)

    def challenge(self, host, friend, **given):
        self.command(host, "challenge", {"friend": friend, **given})
        self.tap(friend, "Accept")
        return self.newest_game(host)

    def newest_game(self, person):
        games = (game for game in self.world.stored.open_games if person.id in game.people)
        return max(games, key=lambda game: game.id)

    def play(self, game, until=lambda _: False):
        while game in self.world.stored.open_games and not until(game.state):
            if game.awaited:
                self.monkey.try_to_move(game, self.world.person(game.awaited[0]))
            self.world.wait(1.2)

    def resign(self, person, game):
        self.tap(person, "OpenHand", "OpenMore", "Resign", "ConfirmResign", game=game.id)

    def begin_event(self, name, given, guests=()):
        host, *others = self.people
        self.command(host, name, given)
        number = max(self.monkey.events("sign_up"))
        for person in others:
            self.tap(person, "JoinEvent", event=number)
        if guests:
            self.send(self.tap(host, "AddGuests", event=number), names=", ".join(guests))
        self.tap(host, "StartEvent", "ConfirmStartEvent", event=number)
        return number

    def score_a_round(self, number, *, all_confirm=True):
        """The host enters each score. Their own opponent confirms it, and perhaps the others do."""
        host = self.people[0]
        opened = self.tap(host, "OpenScores", event=number)
        for key in [key for key in opened.answers[-1].keys if key.verb == "EnterScore"]:
            table = dict(key.fields)
            self.send(self.tap(host, "EnterScore", **table))
            disputed, _ = self.world.sightings.get("DisputeScore", (None, None))
            if all_confirm or not (disputed and table.items() <= dict(disputed.fields).items()):
                for person in self.people:
                    self.tap(person, "ConfirmScore", **table)


def deserted_games(start):
    """An untimed game that has waited a month, a match that nobody came back to, and a late table."""
    one, other, third, _ = start.people
    untimed = start.challenge(one, other, pace="untimed")
    while one.id in untimed.awaited:
        start.monkey.try_to_move(untimed, one)
        start.world.wait(1.2)
        start.world.stored.refresh()
    start.world.wait(CALL_OFF + DAY)
    start.play(start.challenge(other, third, pace="live", game="short", match=3))
    start.world.wait(SLOWEST)
    start.tap(other, "OpenReview")
    start.command(third, "table", {"players": 3, "pace": "live"})
    for person in (one, other):
        start.tap(person, "JoinTable")
    table = start.newest_game(one)
    start.play(table, until=lambda state: len(state.waiting) == 1)
    start.world.wait(6 * MINUTE)
    start.tap(one if third.id in table.awaited else third, "ClaimGame", game=table.id)
    start.tap(one, "OpenHand", "OpenMore", "Resign", game=untimed.id)


def a_club_with_a_past(start):
    """More than a page of events, of which the last has given out season points."""
    for _ in range(EVENTS_A_PAGE):
        host, other = start.chance.sample(start.people, 2)
        start.command(host, "tournament", {"format": "knockout"})
        start.tap(other, "JoinEvent")
        start.tap(host, "StartEvent", "ConfirmStartEvent")
        # Neither plays, and so it ends.
        start.world.wait(7 * DAY)
    number = start.begin_event("night", {"rounds": 3, "real-boards": True})
    for _ in range(3):
        start.score_a_round(number)
    start.tap(start.people[0], "AskToFinishEvent", "FinishEvent", event=number)
    start.command(start.moderator, "events")
    start.command(start.moderator, "leaderboard", {"board": "season"})
    start.tap(start.moderator, "ManageBoard", "TakeOffBoards", "ConfirmTakeOffBoards", "ShowTakenOff")


def games_against_the_expert(start):
    """A daily whose day is over, and a duel and a game of solitaire that have just ended."""
    player, friend, *_ = start.people
    start.command(player, "daily")
    daily = start.newest_game(player)
    start.play(daily, until=lambda state: len(state.deals) > 1)
    start.resign(player, daily)
    start.world.wait(2 * DAY)
    start.command(player, "duel", {"friend": friend})
    start.tap(friend, "Accept")
    for person in (player, friend):
        start.tap(person, "OpenDuelHand")
        start.play(game := start.newest_game(person), until=lambda state: len(state.deals) > 1)
        start.resign(person, game)
    start.tap(player, "OpenDuelDeals")
    start.command(player, "solitaire")
    while start.tap(player, "ThrowInSolo") or start.tap(player, "PickInSolo"):
        pass


def a_full_hall(start):
    """As many entrants as an event can take, so that its lists have pages. The moderator takes it over."""
    guests = [f"{number}{'_*' * 15}" for number in range(MOST_PLAYERS - len(start.people))]
    weekly = {"rounds": 3, "real-boards": True, "start": "every Tuesday 7pm London"}
    number = start.begin_event("night", weekly, guests)
    start.tap(start.people[1], "LeaveEvent", event=number)
    start.tap(start.moderator, "ManageEvent", "ChooseHost", "AskToTakeOver", "TakeOver", event=number)
    start.tap(start.moderator, "ManageEvent", event=number)


def playoffs(start):
    """With a qualifying score that has been corrected, and one that may yet be disputed."""
    number = start.begin_event("tournament", {"format": "acc", "rounds": 1, "real-boards": True})
    start.score_a_round(number, all_confirm=False)
    opened = start.tap(start.people[0], "OpenScores", "ChooseToCorrect", "CorrectScore", event=number)
    start.send(opened, second="94", first_hands="", second_hands="")


def a_league_just_dealt(start):
    """It has a new host, one player would sooner use a real board, and a game is about to be settled."""
    number = start.begin_event("tournament", {"format": "league", "days": 1})
    start.tap(start.people[1], "UseRealBoard", event=number)
    start.tap(start.people[0], "ManageEvent", "ChooseHost", "AskToHandOver", "HandOver", event=number)
    start.tap(start.moderator, "ManageEvent", "SettleTable")


def a_busy_player(start):
    """More is open than one page can list."""
    player, *friends = start.people
    for _ in range(OPEN_CHALLENGES):
        start.command(player, "challenge", {"pace": "live"})
    for friend in friends:
        for name in ("challenge", "duel"):
            start.command(friend, name, {"friend": player})
    for _ in range(10):
        start.command(player, "vs-bot", {"level": "beginner"})
    start.command(friends[0], "table")
    start.tap(friends[1], "JoinTable")
    start.command(player, "duel")


def old_rivals(start):
    """With dealt games and a real one behind them, a tally from paper, and one of them muted."""
    one, other, *_ = start.people
    start.resign(one, start.challenge(one, other, game="short"))
    game = start.challenge(one, other)
    start.tap(other, "OpenHand", "OpenTalk", "SayStockLine", game=game.id)
    start.tap(one, "OpenHand", "OpenTalk", "Mute", game=game.id)
    start.resign(other, game)
    start.command(one, "settings")
    start.tap(one, "TurnSettings")
    start.command(one, "stats", {"versus": other})
    for verb in ("EnterTally", "EnterBoardGame"):
        start.send(start.tap(one, verb))
        start.tap(other, "Accept")
    start.command(one, "stats")
    start.command(other, "stats", {"versus": one})
    start.tap(other, "ShowHistory", "WithdrawTally", "KeepTally")


def sticklers(start):
    """One player practises throws, one counts their own hands, and two are about to claim at muggins."""
    one, other, third, student = start.people
    start.command(student, "practice", {"drill": "throw"})
    for _ in range(2):
        start.tap(student, "AskThrowDrill")
    start.command(third, "settings")
    start.tap(third, "TurnSettings")
    start.tap(third, "SetCountsOwn", on=True)
    start.command(third, "vs-bot", {"level": "beginner"})
    start.play(start.newest_game(third), until=lambda state: len(state.deals) > 1)
    muggins = start.challenge(one, other, muggins=True, pace="live")
    start.play(muggins, until=lambda state: state.phase is Phase.CLAIM)


# Those that let days go by come first, or what the others leave open would lapse.
STARTS = (
    deserted_games,
    a_club_with_a_past,
    games_against_the_expert,
    a_full_hall,
    playoffs,
    a_league_just_dealt,
    a_busy_player,
    old_rivals,
    sticklers,
)


def starts_for(seed, chance):
    """Seeds take them in turn, so that a few seeds have them all, and chance adds others."""
    return [each for at, each in enumerate(STARTS) if at == seed % len(STARTS) or chance.random() < 0.15]
