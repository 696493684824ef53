"""Two people's lifetime score: on results, on a card, game by game, and who may see it."""

import json
import re

import pytest

from bot.model.pace import DAY
from bot.model.stats import Rivalry
from bot.render.game.voice import lifetime_score
from bot.render.parts import drawn_form
from bot.store.club.rivalries import RivalryStore
from tests.club import Person
from tests.listener import check_spoken, choose_words_only
from tests.play.account.test_deletion import delete
from tests.positions import ANN_TO_LEAD, THREE, ben_wins
from tests.results import OUTSIDE, stored_win


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ((9, 12, 1, 3), "Ben leads 12–9, skunks 3–1"),
        ((2, 1, 0, 1), "Ann leads 2–1, skunks 0–1"),
        ((1, 0, 0, 0), "Ann leads 1–0"),
        ((3, 3, 0, 0), "Level at 3–3"),
        ((3, 3, 1, 1), "Level at 3–3, skunks 1–1"),
        ((3, 3, 0, 2), "Level at 3–3. Ben leads 2–0 on skunks"),
    ],
)
def test_the_score_reads_the_same_from_either_side(figures, said):
    assert drawn_form(lifetime_score(Rivalry(*figures), ("Ann", "Ben"))) == said
    assert drawn_form(lifetime_score(Rivalry(*figures).turned(), ("Ben", "Ann"))) == said


@pytest.mark.parametrize("style", ["full", "compact", "thread"])
async def test_every_result_has_the_lifetime_score(club, style):
    ann, ben = club.ann, club.ben
    await club.configure(style=style)
    await choose_words_only(ann)
    await stored_win(club, ben, ann, skunk=True, venue=OUTSIDE)
    await stored_win(club, ann, ben)
    await stored_win(club, ben, club.cat)
    await club.challenge(game="short")
    await ann.resign()
    assert "Lifetime: Ben leads 2–1, skunks 1–0." in club.last
    assert "Lifetime: You lead 2–1, skunks 1–0." in ben.panel
    assert "Lifetime: Ben leads 2 to 1, skunks 1 to 0." in ann.panel
    check_spoken(ann.panel)


async def test_a_result_that_is_drawn_late_has_the_score_as_it_stood(club):
    await stored_win(club, club.ben, club.ann)
    await club.store.database.run("UPDATE games SET published = 0")
    for _ in range(2):
        await stored_win(club, club.ann, club.ben)
    await club.restart()
    assert "Lifetime: Ben leads 1–0." in club.last


async def test_only_a_game_that_one_of_two_people_won_counts(club):
    await club.set_up(THREE, club.ann, club.ben, club.cat)
    await club.ann.resign()
    await club.ann.command("vs-bot", level="club")
    await club.ann.resign()
    await club.set_up(ANN_TO_LEAD)
    await club.env.advance_time(15 * DAY)
    assert "No result" in club.last
    assert not any("Lifetime" in seen for seen in (*club.messages(), *club.ann.dms))
    card = await club.ann.command("stats", versus=club.ben)
    assert card.text.startswith("Ann and Ben have yet to finish a two-player game together.")
    assert "History" not in card.labels


async def test_versus_leads_with_the_score_and_has_a_paged_history(club):
    ann, ben = club.ann, club.ben
    for number, letter in enumerate("AAABABBBBAABB"):
        winner, loser = (ann, ben) if letter == "A" else (ben, ann)
        await stored_win(
            club, winner, loser, skunk=number in (0, 11, 12), venue=OUTSIDE if number % 2 else None
        )
    card = await ann.command("stats", versus=ben)
    assert card.text.startswith(
        "## Ben leads 7–6, skunks 2–1\nAnn and Ben have played 13 games in all, one against one.\n"
        "Ben has won the last **2**.\nLongest streak: Ann **3**, Ben **4**\n"
    )
    assert "Only those two" in await club.cat.tap("History", card)
    history = await ben.tap("History", card)
    assert history.private
    assert re.match(
        r"### You and Ann\n\*\*Game 13: won\*\* 121–80, a skunk\n<t:\d+:d> · You lead 7–6", history.text
    )
    assert re.findall(r"Game (\d+)", history.text) == [str(number) for number in range(13, 5, -1)]
    await ben.tap("Next", history)
    assert re.findall(r"Game (\d+)", history.text) == list("54321")
    assert re.search(r"Game 1: lost\*\* 80–121, a skunk\n.*Ann leads 1–0\n\*Page 2 of 2", history.text)
    assert "Review 1" in history.labels

    await choose_words_only(ann)
    check_spoken(spoken := await ann.tap("History", card))
    assert "lost** 80 to 121" in spoken


async def test_games_outside_servers_are_unrated_and_on_no_board(club):
    await stored_win(club, club.ben, club.ann, venue=OUTSIDE)
    card = await club.ben.command("stats", versus=club.ann)
    assert "Ben leads 1–0" in card
    assert "Rating" not in card
    assert "Nobody is on it" in await club.ben.command("leaderboard", board="wins")
    assert "outside this server" in await club.ben.tap("My recent games", card)


async def look_up(person, channel, **options):
    """By id, as Discord allows for anyone, whether or not they are in the channel."""
    actor = person._actor(channel.id)
    where = () if actor is person.user else (channel,)
    given = {name: each.user for name, each in options.items()}
    return person._answer(await actor.slash(*where, "cribbage stats", **given))


async def test_a_card_names_only_those_who_are_here_or_were_played(club):
    ann, ben = club.ann, club.ben
    far, stranger = (Person(club, club.env.create_user(name)) for name in ("Faraway", "Stranger"))
    await stored_win(club, far, ann, venue=OUTSIDE)
    await stored_win(club, far, stranger, venue=OUTSIDE)
    for channel in (club.channel, ann.user.dm_channel):
        for options in ({"player": stranger}, {"versus": stranger}, {"player": far, "versus": stranger}):
            refused = await look_up(ann, channel, **options)
            assert "only someone who is here, or whom you have played" in refused
        card = await look_up(ann, channel, versus=far)
        assert "Faraway leads 1–0" in card
        assert card.private == (channel is club.channel), "the others here have not played them"
    assert "whom you have played" in await look_up(ben, club.channel, player=far)
    assert "whom you have played" in await look_up(ann, ann.user.dm_channel, player=ben)
    assert not (await ann.command("stats", player=ben)).private
    assert "different player" in await ann.command("stats", versus=ann)


async def test_others_see_a_pairs_score_only_where_the_pair_has_played(club):
    await stored_win(club, club.ben, club.ann, venue=OUTSIDE)
    assert "only they can look up" in await club.cat.command("stats", player=club.ann, versus=club.ben)
    await ben_wins(club)
    assert "Ben leads 2–0" in await club.cat.command("stats", player=club.ann, versus=club.ben)


@pytest.mark.parametrize("who", ["ann", "ben"])
async def test_a_deletion_takes_the_score_whichever_has_the_lower_id(club, who):
    await stored_win(club, club.ann, club.ben)
    await delete(getattr(club, who))
    assert await club.store.database.run("SELECT 1 FROM meetings") == []


async def test_a_servers_erasure_leaves_the_totals_and_the_games_outside_it(club, monkeypatch):
    monkeypatch.setattr("bot.store.account.erasure._BATCH", 2)
    ann, ben, dm = club.ann, club.ben, club.ben.user.dm_channel
    await stored_win(club, ann, ben)
    await stored_win(club, ben, ann, venue=OUTSIDE)
    for _ in range(3):
        await stored_win(club, ben, ann, skunk=True)
    screen = await ben.command("squares")
    for _ in range(16):
        await ben.tap("＋", screen)
    before = await club.store.stats.tallies(ben.id), await club.store.solos.tallies(ben.id)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.advance_time(31 * DAY)

    assert await club.store.games.with_results() == [2]
    assert (await club.store.stats.tallies(ben.id), await club.store.solos.tallies(ben.id)) == before
    card = await look_up(ben, dm, versus=ann)
    figures = await ben.tap("All figures", card)
    for fact in ("Ben leads 4–1, skunks 3–0", "last **4**", "Games: **5** · Wins: **4**", "**3** given"):
        assert fact in card.text + figures.text
    assert re.findall(r"Game (\d+).*\n.*(Level at 1–1)", (await ben.tap("History", card)).text) == [
        ("2", "Level at 1–1")
    ]
    assert (await stored_win(club, ann, ben, venue=OUTSIDE)).rivalry == Rivalry(4, 2, 3, 0, -1, 4, 1)
    assert len(await club.store.database.run("SELECT * FROM meetings")) == 3
    await club.store.database.empty_log()
    assert club.guild.id.to_bytes(8) not in club.path.read_bytes()

    page = await ann.command("privacy", ann.user.dm_channel)
    text = club.picture(await ann.tap("Export my data", page)).decode()
    data = json.loads(text)
    assert [(each["rival"], each["game_id"], each["wins"], each["losses"]) for each in data["meetings"]] == [
        (1, 2, 1, 1),
        (1, None, 1, 4),
        (1, 6, 2, 4),
    ]
    assert [(each["wins"], each["losses"], each["skunks_taken"]) for each in data["kept_totals"]] == [
        (1, 3, 3)
    ]
    assert str(ben.id) not in text
    for label in ("Delete my data", "Delete it all"):
        await ann.tap(label, page)
    assert ann.id.to_bytes(8) not in club.path.read_bytes()
    assert "No games between you two" in await ben.tap("History", card)
    assert "Games: **6**" in await ben.command("stats", dm)


async def test_outside_a_server_a_channel_shows_who_has_played_in_it(club):
    ann, ben, cat = club.ann, club.ben, club.cat
    await stored_win(club, ben, ann, venue=OUTSIDE)
    await stored_win(club, ben, cat)
    met_in = RivalryStore(club.store.database).have_met_in
    assert await met_in(ann.id, ben.id, None, OUTSIDE.channel_id)
    assert not await met_in(ann.id, ben.id, None, OUTSIDE.channel_id + 1)
    assert not await met_in(cat.id, ben.id, None, OUTSIDE.channel_id)


@pytest.mark.usefixtures("expert")
async def test_a_duel_is_a_meeting_once_accepted_and_is_in_no_book_while_it_is_withheld(club):
    ann, ben = club.ann, club.ben
    offer = await ann.command("duel", friend=ben)
    assert "whom you have played" in await look_up(ann, ann.user.dm_channel, player=ben)
    await ben.tap("Accept", offer)
    await ben.resign()
    await club.env.advance_time(1)
    assert "Ben has no wins or losses yet" in await look_up(ann, ann.user.dm_channel, player=ben)
    for book in ("results", "boards", "ratings", "meetings", "members", "all_hands"):
        assert await club.store.database.run(f"SELECT * FROM {book}") == []
