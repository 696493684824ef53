from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.model.event import (
    LONGEST_EVENT_NAME,
    Announcement,
    AnnouncementKind,
    Billing,
    ClubEvent,
    Slip,
    Title,
)
from bot.model.origin import EventGame
from bot.model.player import Player
from bot.model.scores import Scorer
from bot.model.stats import SeasonHand
from bot.model.weekly import Weekly
from bot.render.club.events import announcements, archive, bracket, event, managing, part, scores, spreadsheet
from bot.render.club.leaderboard import season_hands_page
from bot.render.club.stats import Career, card_screen
from bot.render.game.posts import Post, PostKind
from bot.render.game.table import post_screen
from engine.game import Game
from engine.rules import STANDARD
from engine.tournament.fixtures import Finish, GameKey, Outcome
from engine.tournament.progress import advance, begin, end_early
from engine.tournament.state import Format, Status, Tournament
from tests.render import extremes
from tests.render.extremes import ROW_ID, SNOWFLAKE, every_page

ON_REAL_BOARDS = (
    AnnouncementKind.PAIRED,
    AnnouncementKind.CORRECTED,
    AnnouncementKind.DISPUTED,
    AnnouncementKind.BOARD_ASKED,
    AnnouncementKind.TO_CONFIRM,
)


def outcome(chance):
    finish = chance.choice(
        [*[Finish.PLAYED] * 20, Finish.RESIGNED, Finish.SETTLED, Finish.TIMED_OUT, Finish.VOID]
    )
    if finish is Finish.VOID:
        return Outcome(finish)
    return Outcome(finish, chance.randrange(2), 3, 121, (121, 100))


def moments(chance, format, players):
    """From sign-up to the end. On a club night, a quarter of the field is replaced after every round."""
    tournament = Tournament(format, 9, chance.choice([1, 5]), (Status.IN,) * players)
    yield from (tournament, end_early(tournament))
    tournament = begin(tournament, chance.sample(range(players), players))
    for step in range(99):
        if step in (0, 5, 9, 12) or tournament.over:
            yield from {tournament: None, end_early(tournament): None}
        for entrant in tournament.playing[::4] if format is Format.NIGHT and tournament.admits(None) else ():
            tournament = tournament.with_status(entrant, Status.REMOVED).with_newcomer()
        if tournament.over:
            return
        results = {key: outcome(chance) for key in tournament.awaited}
        tournament = advance(tournament, results, rounds_due=step * 12)


def events(chance):
    scene = extremes.scene(chance, Game.start(STANDARD, bytes(32)))
    people = [extremes.player(chance) for _ in range(300)]
    name = extremes.typed(chance, LONGEST_EVENT_NAME)
    for format, players in ((Format.NIGHT, 64), (Format.KNOCKOUT, 64), (Format.ACC, 63), (Format.LEAGUE, 41)):
        for tournament in moments(chance, format, players):
            entered = tuple(people[: len(tournament.statuses)])
            times = {"starts_at": chance.choice([0, 2**32]), "reminder_at": 2**32, "expires_at": 2**32}
            held = ClubEvent(
                extremes.venue(chance), people[-1], entered, tournament, name, 28, **times, id=ROW_ID
            )
            yield from read(chance, held, scene)
            if not tournament.over:
                yield from hosted(held, scene)
    past = [replace(held, id=ROW_ID + number) for number in range(archive.EVENTS_A_PAGE)]
    yield from (archive.events_page(listed, 98, 100) for listed in ([], past))


def read(chance, held, scene):
    tournament = held.tournament
    games = {key: ROW_ID + number for number, key in enumerate(list(tournament.awaited)[:40])}
    yield from (
        event.final_screen(held),
        event.signpost(held),
        part.welcome(held),
        part.farewell(held, 0),
    )
    yield from every_page(partial(event.standings_page, held))
    yield from every_page(partial(event.tables_page, held, dict.fromkeys(games, scene)))
    yield from every_page(partial(bracket.bracket_page, held))
    if tournament.begun:
        yield event.qualifying_page(held, 0)
        mine = {GameKey(number, 1): ROW_ID + number for number in range(1, 64)}
        for entrant in (*chance.sample(tournament.draw, 2), *tournament.contenders[:1]):
            yield from every_page(partial(part.card_page, held, entrant, mine))
    if tournament.begun and tournament.over:
        yield from (spreadsheet.standings_file(held), spreadsheet.games_file(held))
    played = tournament.every_round and tournament.every_round[0][-1].games
    for what in (each for each in AnnouncementKind if played or each is not AnnouncementKind.SETTLED):
        if what in ON_REAL_BOARDS:
            continue
        about = {
            AnnouncementKind.DROPPED: tuple(range(41)),
            AnnouncementKind.QUALIFIED: tournament.seeds[:16] or (0,),
        }
        announcement = Announcement(what, about.get(what, (0,)), held.host, GameKey(1, 1))
        yield from filter(None, [announcements.announcement_screen(held, announcement)])


def hosted(held, scene):
    games = {key: ROW_ID + number for number, key in enumerate(list(held.tournament.awaited)[:40])}
    yield from every_page(partial(managing.manage_page, held, games))
    yield from every_page(partial(managing.choose_to_remove, held))
    yield from (managing.choose_host(held, SNOWFLAKE, 1), managing.settle_screen(held, scene, 1))
    yield managing.settle_screen(held, scene, next(iter(scene.setup.people), 1))
    yield from (
        managing.confirm_remove(held, 0, 1),
        managing.confirm_remove(held, 0, held.players[0].user_id),
        managing.confirm_hand_over(held, 0),
        managing.confirm_end(held, held.players[0].user_id, 0),
    )
    yield from (managing.confirm_start(held), managing.not_changed(held), managing.done(held, "Done."))
    yield part.confirm_leave(held, 0)


def real_boards(chance):
    """With every other player a guest, and each score as long as one can be."""
    typed = Outcome(Finish.REAL_BOARD, 0, 2, 1, (121, 120), unconfirmed=(1,), big_hands=((24,) * 5,) * 2)
    weekly = Weekly(datetime.fromisoformat("2026-12-30T19:00"), "America/Argentina/Buenos_Aires", 0)
    for format, count in ((Format.NIGHT, 16), (Format.NIGHT, 64), (Format.KNOCKOUT, 64), (Format.ACC, 63)):
        people = [extremes.player(chance) for _ in range(count)]
        guests = tuple(range(1, count, 2 if count == 63 else 99))
        people = tuple(Player(each.name) if at in guests else each for at, each in enumerate(people))
        tournament = begin(Tournament(format, 3, 5, (Status.IN,) * count, guests=guests), range(count))
        tournament = advance(tournament, dict.fromkeys(tournament.awaited, typed))
        slips = tuple(Slip(key, typed) for key in tournament.awaited)
        name, venue = extremes.typed(chance, LONGEST_EVENT_NAME), extremes.venue(chance)
        held = ClubEvent(
            venue, people[0], people, tournament, name, real_boards=True, weekly=weekly, id=ROW_ID
        )
        for each in (held, replace(held, slips=slips)):
            yield from scoring(each, typed)


def scoring(held, typed):
    host, (key, fixture) = Scorer(held.host, runs_it=True), next(iter(held.real_tables.items()))
    yield from every_page(
        partial(scores.scores_page, held, host, said=scores.after_scoring(held, GameKey(1, 1)))
    )
    yield from every_page(partial(scores.corrections_page, held, host))
    yield from every_page(partial(managing.manage_page, held, {}))
    yield from every_page(partial(event.tables_page, held, {}))
    yield from (event.event_screen(held), part.card_page(held, 0, {}, 0), managing.begun(held))
    yield from (managing.guests_added(held), managing.confirm_stop_repeating(held))
    yield scores.confirm_finish(held, 0)
    yield from (managing.settle_real_table(held, key, 1), scores.choose_game(held, list(held.real_tables)))
    yield from (scores.board_asked(held, key, agreed=agreed) for agreed in (False, True))
    paired = tuple(held.tournament.playing)
    for news in (
        Announcement(AnnouncementKind.PAIRED, paired, game=key),
        Announcement(AnnouncementKind.CORRECTED, fixture.entrants, held.host, key, (typed, typed)),
        Announcement(AnnouncementKind.DISPUTED, fixture.entrants, held.host, key, (typed, typed)),
    ):
        yield announcements.announcement_screen(held, news)
    for news in (
        Announcement(AnnouncementKind.BOARD_ASKED, (2, 4), game=key),
        Announcement(AnnouncementKind.TO_CONFIRM, (), held.host, key, (typed,)),
    ):
        dealt = replace(held, real_boards=False, tournament=replace(held.tournament, guests=()))
        yield from (question.screen for question in [scores.question_in(dealt, news)] if question)


def seasons(chance):
    people = [extremes.player(chance) for _ in range(200)]
    hands = [SeasonHand(each, chance.choice([24, 28, 29]), 2**32, on_real_board=True) for each in people]
    yield from every_page(partial(season_hands_page, 999, hands))
    yield from (season_hands_page(1, [], 0), spreadsheet.season_file(999, [], hands))


def playoff_games(chance):
    scene = extremes.scene(chance, Game.start(STANDARD, bytes(32)))
    origin = EventGame(ROW_ID, 15, 32, Billing(Format.ACC, 8, 7, 5))
    scene = replace(scene, setup=replace(scene.setup, terms=replace(scene.setup.terms, origin=origin)))
    yield from (post_screen(scene, Post(kind)) for kind in (PostKind.SUMMARY, PostKind.COMPACT))


def champions(chance):
    titles = [Title(SNOWFLAKE, extremes.typed(chance, LONGEST_EVENT_NAME), Format.ACC, 64, 2**32)] * 999
    line = archive.titles_line(titles, SNOWFLAKE)
    figures = (extremes.TALLIES, extremes.SOLOS, extremes.player_card())
    yield card_screen(Career(extremes.player(chance), "standard", *figures, titles=line))


FAMILIES = [events, real_boards, seasons, playoff_games, champions]
