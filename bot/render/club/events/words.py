"""What an event's screens all say the same way, and the wording of its refusals."""

from collections.abc import Mapping

from bot.model import event as refusals
from bot.model.event import MOST_PLAYERS, ClubEvent, EventRefusal
from bot.model.pace import ALLOWANCES
from bot.model.player import Player
from bot.render.names import told_apart
from bot.render.parts import ornament, score
from bot.render.refusal import word, word_each
from bot.render.screen import lines
from bot.render.words import as_text, counted, duration, listed, sentence, shortened
from engine.tournament.fixtures import Finish, Fixture, GameKey, Outcome
from engine.tournament.state import Format, Status, Tournament

FORMATS = {
    Format.NIGHT: "club night",
    Format.KNOCKOUT: "knockout",
    Format.ACC: "ACC tournament",
    Format.LEAGUE: "league",
}
STATUSES = {Status.IN: "", Status.LEFT: " (left)", Status.DROPPED: " (dropped)", Status.REMOVED: " (removed)"}
NAME_LETTERS = 14
_LAST_ROUNDS = {2: "final", 4: "semi-finals", 8: "quarter-finals"}

_REFUSALS = {
    EventRefusal.OVER: "That tournament or club night is over. `/cribbage events` has this server's results.",
    EventRefusal.UNKNOWN: "I have no record of that event here.",
    EventRefusal.OUT_OF_SIGHT: "That event belongs to a private thread, or a channel that you can't see.",
    EventRefusal.ALREADY_IN: "You are in already.",
    EventRefusal.LAST_ROUND: "The last round has begun.",
    EventRefusal.ENTRIES_CLOSED: "It is too late to join this one.",
    EventRefusal.FULL: f"It is full, at {MOST_PLAYERS} players.",
    EventRefusal.NOT_IN: "You are not in it, or are out of it already.",
    EventRefusal.NO_CARD: "You have no card in this event.",
    EventRefusal.REMOVED: "You were removed from this event, so you can't join it again.",
    EventRefusal.PLAYER_GONE: "That player is no longer in it.",
    EventRefusal.ALREADY_HOST: "It has that host already.",
    EventRefusal.BEGUN: "It has begun already.",
    EventRefusal.TOO_FEW: "It needs at least two players.",
    EventRefusal.NEEDS_SERVER: "A club night or a tournament needs a server that I have been added to.",
    EventRefusal.NEEDS_EMBEDS: "I need the Embed Links permission to show the standings here.",
    EventRefusal.NOT_NIGHTS_HOST: "Only the night's host, the server's host role or a moderator can do that.",
    EventRefusal.NOT_HOST: "Only the tournament's host, the server's host role or a moderator can do that.",
    EventRefusal.NEEDS_A_WINNER: "A playoff game needs a winner, so settle it against one player.",
    EventRefusal.OWN_GAME: (
        "Nobody decides their own game, except against themselves. A moderator can settle it."
    ),
    EventRefusal.OWN_OPPONENT: (
        "You are playing them, and nobody decides their own game. A moderator can remove them."
    ),
    EventRefusal.OWN_FINAL: (
        "You are playing in the round that decides the title, so someone else must end it."
    ),
    EventRefusal.NO_ROUNDS: "`rounds` is for `acc`. In the others, they follow from how many join.",
    EventRefusal.NO_PLAYOFFS: "A league has no playoff matches, so leave `best-of` out.",
    EventRefusal.NO_DAYS: "`days` is for a league. The other formats are played in one sitting.",
    EventRefusal.NOT_WEEKLY: "This night does not come round again.",
    EventRefusal.STILL_PLAYING: "It still has a game to be played.",
    EventRefusal.GUEST_CANNOT_HOST: "A guest has no Discord account, so can't be the host.",
    EventRefusal.NO_GUEST_NAMED: "Type each guest's name, with commas between them, like `Pat, Sam B`.",
}

_EXAMPLES = "`in 2 hours`, `8pm ET`, `Friday 19:30 London` or `March 6 7pm UTC`"
_LONGEST_QUOTE = 100


def title(event: ClubEvent) -> str:
    return as_text(event.name) or sentence(FORMATS[event.format])


def called(event: ClubEvent) -> str:
    """Within a sentence."""
    return f"**{as_text(event.name)}**" if event.name else f"the {FORMATS[event.format]}"


def noun(event: ClubEvent) -> str:
    return {Format.NIGHT: "night", Format.LEAGUE: "league"}.get(event.format, "tournament")


def heading(event: ClubEvent) -> str:
    return f"## {ornament('🌙' if event.format is Format.NIGHT else '🏆')}{title(event)}"


def labels(event: ClubEvent, *others: Player) -> Mapping[Player, str]:
    """Names as they are, for a button or a picture."""
    return told_apart((*event.players, event.host, *others), NAME_LETTERS)


def names(event: ClubEvent) -> list[str]:
    """By entrant."""
    told = labels(event)
    return [as_text(told[player]) for player in event.players]


def name_of(event: ClubEvent, player: Player) -> str:
    return as_text(labels(event, player)[player])


def line_up(event: ClubEvent, fixture: Fixture) -> str:
    told = labels(event)
    return " v ".join(as_text(told[event.players[entrant]]) for entrant in fixture.entrants)


def playoff_round(places: int) -> str:
    return _LAST_ROUNDS.get(places, f"round of {places}")


def playoff_match(places: int) -> str:
    """`semi-final`, where the round is the semi-finals."""
    return playoff_round(places).removesuffix("s")


def round_name(tournament: Tournament, number: int) -> str:
    if number <= len(tournament.rounds):
        return f"round {number}"
    return playoff_round(2 * len(tournament.every_round[number - 1]))


def table_name(event: ClubEvent, key: GameKey) -> str:
    """In a league, several rounds may be under way."""
    return f"table {key.table}" + (f" of round {key.round}" if event.format is Format.LEAGUE else "")


def match_length(tournament: Tournament) -> str:
    return "one game" if tournament.best_of == 1 else f"the best of {tournament.best_of}"


def rules_of(event: ClubEvent) -> str:
    tournament, pace = event.tournament, f"{duration(ALLOWANCES[event.pace].move)} a move"
    if event.real_boards:
        pace = "no clock, on real boards"
    rounds, points = counted(tournament.length, "round"), "A win is 2 points, and a skunk 3."
    at = "with" if event.real_boards else "at"
    every = "day" if event.days == 1 else f"{event.days} days"
    matches = f"match is {match_length(tournament)}"
    return {
        Format.NIGHT: f"{rounds}, {pace}. {points}",
        Format.KNOCKOUT: f"A knockout with a random draw, {at} {pace}. Each {matches}.",
        Format.ACC: (
            f"{rounds} of qualifying, {at} {pace}. {points} "
            f"One player in four goes on to a seeded knockout, where each {matches}."
        ),
        Format.LEAGUE: f"Everyone plays everyone, with a new round every {every}, and {pace}. {points}",
    }[event.format]


def result_of(event: ClubEvent, fixture: Fixture, outcome: Outcome) -> str:
    """Of a game on a real board."""
    if outcome.winner is None:
        return f"{line_up(event, fixture)}, which both lost"
    sides = outcome.winner, 1 - outcome.winner
    winner, loser = (name_of(event, event.players[fixture.entrants[side]]) for side in sides)
    if outcome.finish is not Finish.REAL_BOARD:
        return f"{winner} beat {loser} by {'walkover' if outcome.finish is Finish.WALKOVER else 'a ruling'}"
    held = [
        f"{name_of(event, event.players[entrant])} held {listed(map(str, hands))}"
        for entrant, hands in zip(fixture.entrants, outcome.big_hands, strict=False)
        if hands
    ]
    hands = f" ({'; '.join(held)})" if held else ""
    return f"{winner} beat {loser} {score(*(outcome.scores[side] for side in sides))}{hands}"


def game_name(event: ClubEvent, key: GameKey) -> str:
    """Like `round 2, table 1`."""
    tournament = event.tournament
    in_match = key.round > len(tournament.rounds) and tournament.best_of > 1
    return f"{round_name(tournament, key.round)}, table {key.table}" + (
        f", game {key.game}" if in_match else ""
    )


def how_it_stands(event: ClubEvent, key: GameKey, fixture: Fixture) -> str:
    """A table's players, and what is known of their game."""
    pair, latest = line_up(event, fixture), fixture.games[-1] if fixture.done else None
    if latest and latest.finish is Finish.REAL_BOARD and len(fixture.games) == 1:
        return f"{pair} · {score(*latest.scores)}{', disputed' if latest.disputers else ''}"
    if latest:
        return f"{pair} · done"
    if slip := event.slip_for(key):
        return f"{pair} · {score(*slip.scores)}, to be confirmed"
    return f"{pair} · real board" if not event.real_boards and event.is_on_real_board(key, fixture) else pair


def begins(event: ClubEvent) -> str:
    """What a round does."""
    return "begins" if event.real_boards else "is dealt"


def every_week(event: ClubEvent) -> str | None:
    if not (weekly := event.weekly):
        return None
    return f"Every {weekly.local:%A} at {weekly.local:%H:%M}, {weekly.zone_name} time."


def moment(when: float) -> str:
    """Discord shows it in each reader's own zone."""
    return f"<t:{round(when)}:F>, <t:{round(when)}:R>"


word_each(_REFUSALS)


def _quoted(typed: str) -> str:
    return f"“{as_text(shortened(typed, _LONGEST_QUOTE))}”"


def _choice(reading: refusals.StartReading) -> str:
    if reading.can_start:
        return f"- `{reading.written}` is <t:{reading.at}:F>"
    return f"- {reading.written} is <t:{reading.at}:R>, so it can't be the start"


word(
    refusals.AmbiguousStart,
    lambda it: lines(
        "That start can be read in more than one way. By your own clock:",
        *map(_choice, it.readings),
        "Give the command again, with the one that you mean as `start`.",
    ),
)
word(
    refusals.UnreadableStart,
    lambda it: f"I can't read {_quoted(it.typed)} as a day, a time or a time zone. Try {_EXAMPLES}.",
)
word(refusals.NoSuchStart, lambda it: f"I can't find {_quoted(it.typed)} on the calendar or the clock.")
word(
    refusals.StartRepeats,
    lambda it: (
        f"I can't use {_quoted(it.word)} here. Only a club night comes round again, and only once a week, "
        "like `every Tuesday 7pm ET`. A league has a new round every week, unless you set `days`."
    ),
)
word(
    refusals.WeeklyNeedsPlace,
    lambda it: (
        f"{_quoted(it.zone)} doesn't tell me whether your clocks change in summer. "
        "Name a city, like `every Tuesday 7pm London`."
    ),
)
word(
    refusals.BadGuestName,
    lambda it: (
        f"I can't call a guest {_quoted(it.typed)}, so nobody was added. Give names of up to "
        f"{refusals.LONGEST_GUEST_NAME} letters, with commas between them."
    ),
)
word(
    refusals.GuestNameTaken,
    lambda it: (
        f"There would be two players called {_quoted(it.typed)}, so nobody was added. "
        "Take that name out, or add an initial to it."
    ),
)
word(
    refusals.NotBigHands,
    lambda it: f"I can't read {_quoted(it.typed)} as hands of 24, 28 or 29. Write them like `24, 24, 28`.",
)
word(refusals.TooManyBigHands, lambda it: f"Hands worth {it.total} don't fit in a score of {it.score}.")
word(
    refusals.SeveralStarts,
    lambda it: f"I can't pick one time out of {_quoted(it.typed)}. Give only the start, like `7:30pm ET`.",
)
word(
    refusals.StartInMonths,
    lambda it: (
        f"I can't tell which day {_quoted(it.typed)} means. "
        "Give days or a date, like `in 30 days` or `March 6 7pm UTC`."
    ),
)
word(
    refusals.StartNeedsTime,
    lambda it: f"I need a clear time of day in {_quoted(it.typed)}, like `8pm ET` or `19:10 London`.",
)
word(
    refusals.StartNeedsZone,
    lambda it: (
        f"Discord doesn't tell me your time zone, so add it to {_quoted(it.typed)}, "
        "like `8pm ET`, `20:00 London` or `8pm UTC+1`."
    ),
)
word(
    refusals.StartClashes,
    lambda it: f"{_quoted(it.one)} and {_quoted(it.other)} don't agree. Change one, or leave it out.",
)
word(
    refusals.WrongWeekday,
    lambda it: f"{it.date} is a {it.actual}, not a {it.stated}. Change one, or leave the weekday out.",
)
word(
    refusals.StartIsSkipped,
    lambda it: f"There is no {it.written}: the clocks there go forward past it. Choose another time.",
)
word(refusals.StartHasPassed, lambda it: f"That start has passed: I read it as <t:{it.at}:F>.")
word(
    refusals.StartTooFar,
    lambda it: f"A start can be at most {it.days} days ahead, and I read that as <t:{it.at}:F>.",
)
