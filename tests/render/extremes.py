"""The longest and most awkward values that a screen can be given."""

from collections import Counter
from dataclasses import replace
from datetime import date

from bot.model.daily import Placing, Rank
from bot.model.origin import RECORDS, Casual, DailyGame, EventGame, MatchGame
from bot.model.pace import Pace, Stage
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.setup import Setup, Terms
from bot.model.stats import PlayerCard, SoloTally, Tally, WinRate
from bot.model.venue import ChannelLoss, LossCause, Permission, Venue
from engine.actions import Call, Claim
from engine.cards import PACK
from engine.computer import Level
from engine.match import Match, Scale
from engine.notation import read_game
from engine.views import Phase
from tests.random_games import EVERY_RULES, positions, random_action

SNOWFLAKE = 8 * 10**18
# For the id of a game, a night or an invitation.
ROW_ID = 10**17
MANY = 99_999
LOSS = ChannelLoss(
    LossCause.NO_PERMISSION,
    (Permission.VIEW_CHANNEL, Permission.SEND_MESSAGES_IN_THREADS, Permission.EMBED_LINKS),
)
PLACING = Placing(-121, 100, MANY, Rank(MANY, MANY), Rank(MANY, MANY))
SOLOS = [SoloTally(kind, MANY, MANY, 170) for kind in ("solitaire", "squares")]
TALLIES = [
    Tally(kind + hints, computer, *[MANY] * 6)
    for kind in RECORDS
    for hints, computer in (("", False), ("", True), ("+hints", True))
]
# Each takes two UTF-16 units once it is escaped. The last is astral and right-to-left at once.
ALPHABETS = ("_*`~|", "@", "🂡", "\U0001e900", "_@🂡\U0001e900")

# Hands that take the longest to count aloud, with a starter of 7.
WORDY_DEALS = (
    "dealer: B\nA: 4C 4D 4H 4S / 5C 5D\nB: 8C 8D 8H 8S / 5H 5S\nstarter: 7H",
    "rules: three-player\ndealer: C\nA: 4C 4D 4H 4S / 5C\nB: 8C 8D 8H 8S / 5D\nC: 7C 7D AC AD / 5H\n"
    "crib: 5S\nstarter: 7H",
    "rules: partners\ndealer: D\nA: 4C 4D 4H 4S / 5C\nB: 8C 8D 8H 8S / 5D\nC: 7C 7D AC AD / 5H\n"
    "D: 2C 2D 6C 6D / 5S\nstarter: 7H",
)


def typed(chance, length=32):
    return "".join(chance.choices(chance.choice(ALPHABETS), k=length))


def player(chance):
    return Player(typed(chance), SNOWFLAKE + chance.randrange(10**17))


def venue(chance):
    return Venue(
        f"Club night, table 32, in #{typed(chance, 100)} in {typed(chance, 100)}", SNOWFLAKE, SNOWFLAKE
    )


def terms(chance, rules):
    origins = [Casual(), EventGame(ROW_ID, 9, 32)]
    if rules.seats == 2:
        origins += [MatchGame(Match(21, Scale.CASUAL_4, (20, 20), 40)), DailyGame(date(2026, 9, 30), PLACING)]
    return Terms(rules, chance.choice(list(Pace)), chance.choice(origins))


def scene(chance, game, number=0):
    players = tuple(player(chance) for _ in range(game.rules.seats))
    return Scene(
        ROW_ID + number,
        Setup(terms(chance, game.rules), players, venue(chance)),
        game.table_view(),
        "f" * 64,
        secret="e" * 64 if game.result else None,
        stage=chance.choice(list(Stage)),
        deadline=2**32,
        channel_loss=chance.choice([None, LOSS]),
        hinted=True,
    )


def wordy_positions(chance, written, *, muggins):
    """Through a deal and the next one's show, with claims and calls that are wrong, and so long."""
    games = [replace(read_game(f"muggins: {'yes' if muggins else 'no'}\n{written}"), secret=bytes(32))]
    claim = Claim(chance.choice([0, 28]))
    while not (game := games[-1]).result and game.state.deal.number < 3:
        view = game.seat_view(game.state.waiting[0])
        action = {Phase.CLAIM: claim, Phase.CALL: Call(29)}.get(view.table.phase)
        games.append(game.after(view.seat, action or random_action(view, chance)))
    return games


def player_card():
    rate, hands = WinRate(MANY, MANY), Counter(dict.fromkeys(range(30), MANY))
    return PlayerCard(
        streak=-MANY,
        longest_streak=MANY,
        by_first_deal={True: rate, False: rate},
        by_level=dict.fromkeys(Level, rate),
        as_dealer=(29, 29, 29),
        as_pone=(29, 29),
        best=(29, PACK[-5:]),
        hands=hands,
        all_hands=hands,
        ratings=tuple(range(1000, 3000)),
        recent=(),
    )


def some_game(chance, rules=None):
    return positions(rules or chance.choice(EVERY_RULES), chance.getrandbits(32))


def every_page(draw):
    number = 0
    yield (screen := draw(number))
    while any(button.label == "Next" and button.enabled for row in screen.rows for button in row):
        number += 1
        yield (screen := draw(number))
