"""What release 1.1 left under way is played on from its own buttons, and what it had booked stays so.

Each result of a game that it had dealt is the one that 1.1 itself reaches by the same taps.
"""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.model.pace import DAY, HOUR
from bot.store import open_store
from bot.store.mending import rebuild_books
from tests.release.world import cards_on, copy_database, figures, recorded, upgraded

RELEASE = "1.1"
PAGES = recorded("shown", RELEASE)["pages"]


@pytest.fixture
async def club(tmp_path):
    async with upgraded(tmp_path, release=RELEASE) as opened:
        await opened.env.advance_time(1)
        yield opened


async def finish(club, *players):
    club.people = players or club.people
    await club.move_from_an_old_button()
    await club.play()
    await club.env.advance_time(1)


async def play_a_deal_and_resign(club, quitter, *others):
    await club.play(quitter, *others, until=lambda: "**Deal 2 " in quitter.panel)
    await quitter.resign()
    await club.env.advance_time(1)


async def board(person, name):
    seen = await person.command("leaderboard", board=name)
    return {who: int(value) for who, value in re.findall(r"\.\*\* (\w+) · \*\*(\d+)", seen.text)}


async def rating(person):
    found = re.search(r"Rating here: \*\*(\d+)", (await person.command("stats")).text)
    return found and int(found[1])


async def misread(club):
    """Each page that has lost a figure or an honour, or gained one."""

    def facts(text):
        # A night had no winner then, and a card no average hand.
        text = re.sub(".* (wins the night!|hands, averaging).*", "", text)
        return figures(re.sub("No season points.*", "", text)), re.findall("🏆|slam!|[Cc]hampion", text)

    shown = [(page, await club.read(page)) for page in PAGES]
    return [(page, seen) for page, seen in shown if facts(seen) != facts(page["text"])]


async def test_starting_up_only_deals_the_matchs_next_game_and_warns_the_idle_player(club):
    club.go_to("match")
    expected = {club.channel.id, *(person.user.dm_channel.id for person in club.people)}
    _, ben = club.go_to("untimed-long")
    assert {seen.raw.channel_id for seen in club.posted} == expected | {ben.user.dm_channel.id}
    kept = (old for old in club.old.values() if old.enabled and old.id != ben.old_panel.id)
    assert [old for old in kept if not club.now(old).enabled] == []


@pytest.mark.parametrize(
    ("scene", "result"),
    [("live", "Ann wins, 121–114"), ("thread", "Ann wins, 121–114"), ("untimed-short", "Ann wins, 121–110")],
)
async def test_a_game_is_played_to_its_end_and_rated(club, scene, result):
    ann, ben = club.go_to(scene)
    await finish(club)
    assert result in club.last
    assert "restore" not in club.last
    assert (await rating(ann), await rating(ben)) == (1605, 1395)


async def test_a_queued_card_is_laid_at_its_turn(club):
    ann, ben = club.go_to("relaxed")
    assert "You have queued 4♠" in ben.old_panel
    assert "4♠ Ben: 6" in await ann.tap_old("2♠")
    await club.play()
    assert "Ann wins, 121–86" in club.last


async def test_a_player_who_was_idle_for_over_a_month_is_warned_before_the_game_can_be_claimed(club):
    ann, ben = club.go_to("untimed-long")
    assert "Your time is running out" in ben.panel
    await club.env.advance_time(3 * DAY - HOUR)
    assert "Claim the game" not in club.table.labels
    await club.env.advance_time(2 * HOUR)
    await ann.tap("Claim the game", club.table)
    assert "Ann wins, 103–92" in club.last
    ann, ben = club.go_to("untimed-short")
    assert not any("⏰" in seen for seen in (ann.panel, ben.panel, club.table))


async def test_the_warned_player_can_play_on(club):
    ann, _ = club.go_to("untimed-long")
    assert "You have queued 4♥" in await ann.tap_old("4♥")
    await ann.tap("Unqueue 4♥")
    await club.play()
    assert "Ann wins, 121–94" in club.last


async def test_a_game_in_friends_own_chat_is_finished_there(club):
    _, ben = club.go_to("own-chat")
    await ben.tap_offered("My hand")
    await finish(club)
    (table,) = club.messages()
    assert "Ann wins, 61–54" in table


async def test_a_game_by_invite_code_is_finished_and_an_unused_code_still_works(club):
    ann, _ = club.go_to("code-game")
    await finish(club)
    assert "You win, 121–116" in ann.panel

    ann, ben = club.go_to("code")
    (invitation,) = ann.dms
    await ben.command("join", ben.user.dm_channel, code=re.search(r"\w{4}-\w{4}-\w{4}", invitation.text)[0])
    assert "has been used" in invitation
    await play_a_deal_and_resign(club, ann, ben)
    assert "You win" in ben.panel


async def test_a_challenge_and_a_table_are_taken_up(club):
    ann, ben = club.go_to("challenge")
    assert "Short game" in await ben.tap_offered("Accept")
    await play_a_deal_and_resign(club, ann, ben)
    assert "Ben wins" in club.last

    ann, ben, cat = club.go_to("table")
    assert "Ann v Ben v Cat" in await cat.tap_offered("Join")
    await play_a_deal_and_resign(club, ann, ben, cat)
    assert "Ann resigned" in club.last


async def test_a_rematch_is_accepted_on_its_copy_by_dm_and_the_others_follow(club):
    ann, ben = club.go_to("rematch")
    copies = [ann.dms[-1], ben.dms[-1], club.last]
    assert all("rematch" in seen and seen.buttons for seen in copies)
    await ben.tap_offered("Accept")
    assert not any({"Accept", "Decline", "Withdraw"} & set(seen.labels) for seen in copies)
    await play_a_deal_and_resign(club, ann, ben)
    assert "Lifetime: Level at 1–1" in club.last


@pytest.mark.parametrize("scene", ["match", "match-waiting"])
async def test_a_match_goes_on_from_its_score(club, scene):
    ann, ben = club.go_to(scene)
    if scene == "match-waiting":
        await ann.tap_offered("Resume the match")
        await ben.tap("Accept", ben.dms[-1])
    assert "Match to 2: Ann 0, Ben 1" in club.table
    await play_a_deal_and_resign(club, ann, ben)
    assert "Ben wins the match!" in club.last
    assert "Lifetime: Ben leads 2–0" in club.last


@pytest.mark.usefixtures("expert")
async def test_a_match_that_was_left_waiting_lapses(club):
    ann, _ = club.go_to("match-waiting")
    assert "waiting to be resumed" in await ann.command("games")
    await club.env.advance_time(14 * DAY)
    assert "waiting to be resumed" not in await ann.command("games")
    assert "This match has lapsed" in await ann.tap_offered("Resume the match")


@pytest.mark.usefixtures("expert")
async def test_a_duel_is_finished_and_an_offer_of_one_is_taken_up(club):
    _, ben = club.go_to("duel")
    await finish(club, ben)
    assert "with Ann" in ben.panel
    # The computer may learn to play otherwise, so only the finished side's margin is held.
    assert "**Ann** lost to the expert by 17" in club.last
    assert "in duels" in club.last

    ann, ben = club.go_to("duel-offer")
    # Its buttons are no longer a duel's own. A phone that still has the old ones is led to the offer.
    await ben.tap_offered("Accept")
    assert "duel · **yours to answer**" in ben.sees()[-1]
    await ben.tap("Accept", club.messages()[-1])
    assert ann.panel.cards == ben.panel.cards
    await ben.resign()
    await play_a_deal_and_resign(club, ann)
    assert "Ann wins the duel" in club.last


@pytest.mark.usefixtures("expert")
async def test_a_daily_is_finished_and_placed_beside_one_that_was_done(club):
    club.go_to("daily")
    await finish(club)
    assert "of 2 in this server" in club.last
    _, ben, *_, eve = club.go_to("records")
    assert "of 2 in this server" in await ben.command("daily")
    assert "had today's try" in await eve.command("daily")


async def test_a_solo_game_is_finished_and_goes_on_the_board(club):
    (ann,) = club.go_to("solo")
    screen = ann.sees()[-1]
    assert screen.id in club.old
    while "Share" not in screen.labels:
        await ann.throw(*screen.cards[:2], on=screen)
    assert await board(ann, "solitaire") == {"Ann": 81}


async def test_a_night_is_finished_with_the_cards_it_had(club):
    ann, ben, _, dan = club.go_to("night")
    await finish(club, ben, dan)
    assert cards_on(club.last) == {"Ann": "6/3 +31", "Ben": "6/2 +74", "Dan": "2/1 -48", "Cat": "0/0 -57"}
    # The early resignation that Ann won is now a bye, where 1.1 would have given her 4.
    assert await board(ann, "season") == {"Ann": 6, "Ben": 6}
    # Neither that game nor the one that was settled for Dan is on the boards.
    assert "**2** in 2 games ← you" in await ann.command("leaderboard", board="wins")
    assert "**0** in 2 games ← you" in await dan.command("leaderboard", board="wins")


async def test_a_knockouts_final_gives_its_title(club):
    _, _, cat, dan = club.go_to("knockout")
    await finish(club, cat, dan)
    assert "Dan wins **Spring Open**!\nChampion of 4 players" in club.last
    assert "Spring Open" in await dan.command("stats")


async def test_a_league_deals_its_last_round_on_time_and_ends(club):
    ann, ben, cat, dan = club.go_to("league")
    await finish(club, ben, cat)
    await club.env.advance_time(DAY - HOUR)
    assert not ann.panel.cards
    await club.env.advance_time(HOUR)
    assert "round 3" in ann.panel
    rival = next(person for person in (ben, cat) if f"against {person.name}" in ann.panel)
    await rival.resign()
    await dan.resign()
    await club.env.advance_time(1)
    assert "Ann wins **Winter League**" in club.last
    assert cards_on(club.last)["Ann"] == "7/3 +58"


async def test_cards_boards_and_finished_events_read_as_they_did(club):
    shown = "".join(page["text"] for page in PAGES)
    assert (shown.count("Grand slam!"), "Winter Cup" in shown) == (3, True)
    assert await misread(club) == []


def books(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = ("results", "ratings", "boards", "attempts", "titles")
        return {table: set(connection.execute(f"SELECT * FROM {table}")) for table in tables}


@pytest.fixture
async def stored_and_rebuilt(tmp_path):
    path = copy_database(tmp_path, release=RELEASE)
    stored = books(path)
    async with open_store(path) as store:
        assert books(path) == stored, "the upgrade changes none of them"
        await rebuild_books(store.database)
    return stored, books(path)


@pytest.mark.parametrize("table", ["results", "ratings", "titles", "boards", "attempts"])
async def test_the_books_are_rebuilt_as_they_were_stored(stored_and_rebuilt, table):
    stored, rebuilt = stored_and_rebuilt
    assert stored[table]
    assert rebuilt[table] == stored[table]


async def test_a_backup_that_it_made_is_restored_with_its_records_and_its_open_games_unrated(tmp_path):
    path = copy_database(tmp_path, release=RELEASE)
    with closing(sqlite3.connect(path)) as connection:
        # All that its `cribbage backup` did to a copy.
        connection.executescript("PRAGMA journal_mode = DELETE; CREATE TABLE backup_mark (unused)")
    async with upgraded(tmp_path, release=RELEASE, database=path) as club:
        await club.env.advance_time(1)
        assert await misread(club) == []
        ann, ben = club.go_to("live")
        assert not {ann.panel.id, ben.panel.id} & club.old.keys(), "each has a new panel"
        await club.play()
        assert "Ann wins, 121–114" in club.last
        assert "A restore reopened this game" in club.last
        assert await rating(ann) is None
        _, ben = club.go_to("challenge")
        assert re.search(r"Game \d{7}", (await ben.tap_offered("Accept")).text)


async def test_a_pair_who_had_had_their_rated_games_of_the_day_get_no_more(club):
    ann, _ = club.go_to("past-the-limit")
    before = await rating(ann)
    await finish(club)
    assert "five rated games a day" in club.last
    assert await rating(ann) == before


async def test_a_night_that_gave_a_slam_does_not_say_that_it_gave_none(club):
    ann, *_ = club.go_to("records")
    night = await ann.tap("Open 4", await ann.command("events"))
    assert "Grand slam!" in night
    assert "or slams" not in night
