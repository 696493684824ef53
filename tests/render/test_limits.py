"""Every screen, at its longest, is one that Discord accepts. A new screen must be added to a family here."""

import ast
import sys
from contextlib import contextmanager
from dataclasses import fields, replace
from enum import Enum
from importlib import import_module
from itertools import product
from random import Random

import pytest

import bot.chat.router  # noqa: F401 - it brings in every feature, and so every wording
from bot.buttons.game import OpenHand
from bot.model.coach import Drill
from bot.model.game import NoResult
from bot.model.leaderboard import Board, BoardEntry, BoardPage, Period
from bot.model.limits import OPEN_GAMES
from bot.model.lobby import Invitation
from bot.model.player import HandPlace, Player, Preferences
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.server import MOST_CHANNELS, ServerSettings
from bot.model.setup import Setup
from bot.model.stats import HeadToHead
from bot.model.venue import ChannelLoss, Permission
from bot.render import daily, help, solo
from bot.render.account import privacy, settings
from bot.render.club import leaderboard, night, stats
from bot.render.coach import advice, practice, review, rules
from bot.render.game import alerts, ending, listing, lobby, rematch, shuffle, table
from bot.render.game.panel import Panel
from bot.render.game.posts import Post, PostKind, full_posts
from bot.render.pictures.chart import ChartPicture
from bot.render.refusal import explain
from bot.render.screen import Button, Link, Screen, TextFile
from bot.render.server import STYLES, setup_screen
from bot.render.spoken.panel import SpokenPanel
from bot.render.spoken.plain import plain
from bot.render.words import IN_WORDS
from bot.store.club.leaderboards import PAGE
from bot.store.club.stats import RECENT
from engine.actions import Quit
from engine.cards import PACK, write_cards
from engine.coach.advice import options, rank_throws
from engine.coach.drills import throw_drill
from engine.coach.review import review_game, view_of
from engine.computer import Level, club
from engine.errors import CribbageError
from engine.events import Ending
from engine.game import Game
from engine.rules import STANDARD
from engine.solo.solitaire import Solitaire
from engine.solo.squares import SQUARES, Squares
from engine.solo.views import solo_view
from engine.views import Phase
from tests.command_line import ROOT
from tests.discord_limits import broken_limits
from tests.random_games import EVERY_RULES, positions
from tests.render import extremes
from tests.render.extremes import FACES, MANY, ROW_ID, SNOWFLAKE

MODULES = sorted(ROOT.glob("bot/render/**/*.py"))


def some_game(chance, rules=None):
    return positions(rules or chance.choice(EVERY_RULES), chance.getrandbits(32))


def every_page(draw):
    number = 0
    yield (screen := draw(number))
    while any(button.label == "Next" and button.enabled for row in screen.rows for button in row):
        number += 1
        yield (screen := draw(number))


def at_the_table(chance, game):
    scene, seat = extremes.scene(chance, game), chance.randrange(game.rules.seats)
    if game.result and not game.result.losers:
        scene = replace(scene, no_result=chance.choice(list(NoResult)))
    for post in [*full_posts(scene)[-3:], Post(PostKind.SUMMARY), Post(PostKind.COMPACT)]:
        yield (screen := table.post_screen(scene, post, FACES))
        yield table.without_picture(screen, permitted=False)
    yield shuffle.shuffle_screen(scene)
    for standalone in (False, True):
        panel = Panel(scene, game.seat_view(seat), FACES, standalone, keys_from=chance.choice([None, 0, 15]))
        yield panel.screen(alerts.DM_DELAYED)
        yield panel.closed(max(1, scene.view.deal.number - 1))
        yield panel.moved_on()
    view = game.seat_view(seat)
    yield SpokenPanel(scene, view, view.hand[: game.rules.thrown], panel.keys_from).screen(alerts.DM_DELAYED)
    if not game.result:
        yield alerts.mention(scene, [seat], alerts.alert(scene, seat))
        yield ending.confirm_resign(scene, seat, game.after(seat, Quit()).result)
        yield from (ending.confirm_claim(scene, seat), ending.confirm_end(scene))
        yield night.settle_screen(scene)


def games(chance):
    for each in EVERY_RULES:
        *under_way, finished = some_game(chance, each)
        stopped = (chance.choice(under_way).after(0, Quit(how)) for how in Ending if how is not Ending.WON)
        for game in (under_way[0], *chance.sample(under_way, 8), finished, *stopped):
            yield from at_the_table(chance, game)


def wordy_games(chance):
    for written, muggins in product(extremes.WORDY_DEALS, (False, True)):
        for game in extremes.wordy_positions(chance, written, muggins=muggins):
            yield from at_the_table(chance, game)


def lists_of_games(chance):
    for count in (0, 1, OPEN_GAMES, OPEN_GAMES + 1, chance.randrange(100)):
        started = (Game.start(chance.choice(EVERY_RULES), bytes(32)) for _ in range(count))
        scenes = [extremes.scene(chance, game, number) for number, game in enumerate(started)]
        seats = [(scene, 0) for scene in scenes]
        yield from every_page(lambda page, scenes=scenes: listing.tables_to_end(scenes, page))
        for guild_id in (None, SNOWFLAKE, 1):
            yield from every_page(lambda page, seats=seats, at=guild_id: listing.open_games(seats, at, page))
    finished = some_game(chance)[-1]
    yield stats.recent_screen([(extremes.scene(chance, finished, at), 0) for at in range(RECENT)], None)


def lobbies(chance):
    for each in EVERY_RULES:
        host, *guests = (extremes.player(chance) for _ in range(each.seats))
        friend = chance.choice([None, guests[0]])
        terms, venue = extremes.terms(chance, each), extremes.venue(chance)
        asked = Invitation(terms, venue, (host, *guests[1:], None), host, friend, expires_at=2**32, id=ROW_ID)
        yield from (lobby.invitation_screen(asked), lobby.withdrawn(asked), lobby.expired(asked))
        yield privacy.closed_by_deletion(asked)
        yield lobby.declined(asked, extremes.player(chance))
        offer = replace(asked, seats=(host, *[None] * len(guests)), line_up=(host, *guests))
        yield from (rematch.offer_screen(offer, reader) for reader in (None, host.user_id, guests[0].user_id))
        yield from (rematch.begun(offer), lobby.withdrawn(offer), lobby.expired(offer))
    yield rematch.match_stopped(extremes.scene(chance, Game.start(STANDARD, bytes(32))))


def nights(chance):
    turnouts = ((64, 0), (16, 48), (64, 64), (17, 150), (chance.randint(2, 64), chance.randrange(200)))
    for (playing, left), rounds, over in product(turnouts, (0, 9), (False, True)):
        held = replace(extremes.night(chance, playing=playing, left=left, rounds=rounds), over=over)
        yield night.night_screen(held)
        yield from every_page(lambda page, held=held: night.standings_page(held, page))
        yield from every_page(lambda page, held=held: night.tables_page(held, page))
    for count in range(33):
        tables = {number: ROW_ID + number for number in range(1, count + 1)}
        yield from every_page(lambda page, tables=tables: night.manage_screen(held, tables, page))


def records(chance):
    versus = (extremes.player(chance), HeadToHead(*[MANY] * 4))
    for tallies, card in product(([], extremes.TALLIES), (None, extremes.player_card())):
        kind, solos = chance.choice(extremes.TALLIES).kind, extremes.SOLOS if tallies else []
        yield stats.card_screen(extremes.player(chance), kind, tallies, solos, card, versus, FACES)
    yield from every_page(lambda page: stats.records_page(SNOWFLAKE, extremes.TALLIES, extremes.SOLOS, page))
    for board, period in product(Board, Period):
        detail = write_cards(PACK[-5:]) if board is Board.HANDS else "100"
        *entries, mine = (
            BoardEntry(MANY, at, extremes.typed(chance), MANY, MANY, detail) for at in range(PAGE + 1)
        )
        page = BoardPage(board, period, chance.choice([0, MANY - 1]), MANY, tuple(entries), mine, MANY)
        yield leaderboard.leaderboard_screen(page, FACES, may_end_season=True, may_share=True)
        yield leaderboard.shared_board(page, FACES, extremes.typed(chance))
    yield leaderboard.confirm_new_season(MANY)


def reviews(chance, faces=FACES):
    # Two deals, since the expert is slow.
    game = some_game(chance, STANDARD)[20].after(0, Quit())
    scene, reviewed, seat = extremes.scene(chance, game), review_game(game), chance.randrange(2)
    yield review.review_screen(scene, reviewed, seat)
    for decision in reviewed.of(seat):
        view = view_of(game, decision)
        yield review.retry_screen(scene, 2, view, faces, view.hand[: chance.randrange(3)])
        yield review.answer_screen(scene, decision, view, faces, chance.choice([None, *decision.options]))


def coaching(chance, faces=FACES):
    for each in EVERY_RULES:
        moving = [game for game in some_game(chance, each) if game.state.phase in (Phase.THROW, Phase.PLAY)]
        for game in (moving[0], chance.choice(moving[:-1])):
            view = game.seat_view(game.state.waiting[0])
            yield advice.hint_screen(
                view, (options if Level.EXPERT.plays(each) else club.options)(view), faces
            )
    drill = Drill(chance.choice([practice.COUNT, practice.THROW]), chance.getrandbits(48), MANY, MANY)
    hand, dealing = throw_drill(drill.question)
    throws = rank_throws(hand, dealing=dealing)
    yield advice.discard_screen(hand, throws, faces, dealing=dealing, scores=(120, 120))
    yield from (practice.count_question(drill, faces, start) for start in (0, 15))
    yield from (practice.throw_question(drill, faces, hand[:picked]) for picked in range(3))
    yield practice.count_answer(drill, drill, 29, faces)
    yield from (practice.throw_answer(drill, drill, throws, chosen, faces) for chosen in throws)
    yield from (rules.topic_screen(topic, faces) for topic in rules.TOPICS)
    yield from every_page(lambda page: rules.lesson_screen(page, faces))


def games_for_one(chance, faces=FACES):
    for kind in (Solitaire, Squares):
        game = kind(tuple(chance.sample(PACK, len(PACK))))
        yield from (solo.confirm_give_up(ROW_ID, solo_view(game)), solo.given_up(solo_view(game)))
        while not game.over:
            yield solo.solo_screen(ROW_ID, solo_view(game), faces, 170)
            game = game.after(SQUARES[len(game.moves)] if kind is Squares else write_cards(game.hand[:2]))
        yield solo.solo_screen(ROW_ID, solo_view(game), faces, 170)
        yield solo.shared(extremes.player(chance), solo_view(game), faces, 0)
    yield daily.played_today(extremes.scene(chance, Game.start(STANDARD, bytes(32))).setup, extremes.PLACING)


def in_words(chance):
    for family in (reviews, coaching, games_for_one):
        yield from map(plain, family(chance, IN_WORDS))


def accounts(chance):
    yield privacy.export_screen("cribbage-data.json", b"{}")
    for style in STYLES:
        chosen = ServerSettings(style, (SNOWFLAKE,) * MOST_CHANNELS, SNOWFLAKE)
        yield setup_screen(chosen, SNOWFLAKE, has_threads=False)
    yield privacy.privacy_screen(chance.uniform(0, MANY))
    yield from (
        settings.settings_screen(Preferences(place, on, words_only=on))
        for place, on in product(HandPlace, (False, True))
    )


def help_pages(_):
    for in_server in (False, True):
        yield help.front_door(in_server=in_server, may_post=in_server)
        yield help.commands_page(in_server=in_server, moderates=in_server, manages=in_server)
        yield help.how_to_play(in_server=in_server)


def refusals(chance):
    # As much as a command's option takes.
    typed = extremes.typed(chance, 200)
    samples = {
        int: 2**32,
        tuple[int, ...]: (SNOWFLAKE,) * MOST_CHANNELS,
        str: typed,
        CribbageError: CribbageError(typed),
        Player: extremes.player(chance),
        Setup: extremes.scene(chance, Game.start(STANDARD, bytes(32))).setup,
        ChannelLoss: extremes.LOSS,
        tuple[Permission, ...]: tuple(Permission),
    }
    for kind in Refusal.__subclasses__():
        yield from (Screen(explain(member)) for member in (kind if issubclass(kind, Enum) else ()))
    for kind in DetailedRefusal.__subclasses__():
        values = {each.name: 5 if each.name == "wanted" else samples[each.type] for each in fields(kind)}
        yield Screen(explain(kind(**values)))


def constants(_):
    for path in MODULES:
        module = import_module(
            ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        )
        yield from (value for value in vars(module).values() if isinstance(value, Screen))


FAMILIES = (
    *(games, wordy_games, lists_of_games, lobbies, nights, records),
    *(reviews, coaching, games_for_one, in_words, accounts, help_pages, refusals, constants),
)


def screen_makers():
    """Each function in `bot/render` that returns a screen or builds one, by its file and first line."""
    for path in MODULES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef):
                called = [call.func for call in ast.walk(node) if isinstance(call, ast.Call)]
                if any("Screen" in ast.unparse(each) for each in (node.returns, *called) if each):
                    first = min(each.lineno for each in (node, *node.decorator_list))
                    yield (str(path), first), f"{path.relative_to(ROOT)}: {node.name}"


@contextmanager
def calls_noted():
    called, before = set(), sys.gettrace()
    sys.settrace(lambda frame, *_: called.add((frame.f_code.co_filename, frame.f_code.co_firstlineno)))
    try:
        yield called
    finally:
        sys.settrace(before)


@pytest.mark.parametrize("seed", range(2))
def test_every_screen_is_within_discords_limits(seed, expert):
    with calls_noted() as called:
        broken = [
            (family.__name__, limit, (screen.text or screen.box)[:40])
            for family in FAMILIES
            for screen in family(Random(seed))
            for limit in broken_limits(screen)
        ]
    assert broken == []
    makers = dict(screen_makers())
    assert makers
    assert [name for place, name in makers.items() if place not in called] == [], "add these to a family"


def buttons(count, start=0):
    return tuple(Button("Hand", OpenHand(start + number)) for number in range(count))


@pytest.mark.parametrize(
    ("screen", "broken"),
    [
        (Screen("🂡" * 1000, box="x" * 4096, rows=tuple(buttons(5, 5 * row) for row in range(5))), []),
        (Screen("🂡" * 1000 + "x"), ["content of 2001"]),
        (Screen("`/cribbage stats`".ljust(2000, "x")), ["content of 2021"]),
        (Screen(box="x" * 4097), ["embed of 4097"]),
        (Screen("x", rows=tuple(buttons(1, row) for row in range(6))), ["rows of 6"]),
        (Screen("x", rows=(buttons(6), ())), ["row of 6", "row of 0"]),
        (Screen("x", rows=(buttons(1), buttons(1))), ["repeated custom id"]),
        (Screen("x", rows=((Button("x" * 81, OpenHand(10**90)),),)), ["label of 81", "custom id of 104"]),
        (Screen("x", rows=((Link("x", "x" * 513),),)), ["link of 513"]),
        (Screen(picture=ChartPicture((), "x" * 1025)), ["alt text of 1025"]),
        (Screen(file=TextFile("../game 1", "")), ["file name"]),
        (Screen(" "), ["empty message"]),
    ],
)
def test_each_limit_can_be_broken(screen, broken):
    assert broken_limits(screen) == broken
