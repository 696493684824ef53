"""Whole games through the real bot, played by tapping what a player sees."""

import hashlib
import re

from engine.computer import Level
from engine.notation import read_game, write_game
from tests.club import SETTINGS, open_club
from tests.positions import ANN_TO_LEAD, UNTHROWN, at


async def test_a_challenge_is_played_to_its_result_and_counted_in_the_stats(club):
    ann, ben = club.ann, club.ben
    challenge = await ann.command("challenge", friend=ben)
    assert challenge.raw.ping_user_ids == [ben.id]
    await ben.tap("Accept", challenge)
    assert len(ann.panel.cards) == len(ben.panel.cards) == 6

    await club.play()

    game = (await club.store.games.load(1)).game
    result, deals = game.result, game.state.deals
    winner, loser = (ann, ben) if result.winner == 0 else (ben, ann)
    opening, *posts, last = club.messages()
    assert f"{winner.user.name} wins, 121–{min(result.scores)}" in last
    assert "You win" in winner.panel
    assert f"{winner.user.name} wins" in loser.panel
    headings = [re.match(r"### Deal (\d+) · (the show|\w+'s crib)", post.text) for post in posts]
    assert [(int(found[1]), found[2] == "the show") for found in headings][: 2 * len(deals) - 1] == [
        (deal.number, show) for deal in deals for show in (False, True)
    ][:-1]
    assert not any(set(post.labels) - {"Show me"} or post.raw.ping_user_ids for post in posts)
    for person in (ann, ben):
        assert len(person.dms) == len(deals)
        assert all(dm.labels == ["Show me"] and "**The show**" in dm for dm in person.dms[:-1])
        assert [dm.raw.flags >> 12 & 1 for dm in person.dms] == [0] + [1] * (len(deals) - 1), "silent DMs"

    assert hashlib.sha256(game.secret).hexdigest()[:20] in opening
    assert read_game(write_game(game)).result == result
    assert "Wins: **1** · Losses: **0**" in await ann.command("stats", player=winner)
    assert "Wins: **0** · Losses: **1**" in await loser.command("stats")


async def test_the_computer_deals_first_and_plays_a_game_out(club):
    assert "Computer deals first" in await club.ann.command("vs-bot")
    assert "Throw to Computer's crib" in club.ann.panel.labels
    await club.play(club.ann)
    assert "wins, 121–" in club.last
    assert len(club.messages()) == 2
    stats = await club.ann.command("stats")
    assert "Against the computer\nGames: **1**" in stats
    assert "Against people" not in stats


async def test_a_game_inside_the_dm_needs_no_channel(club):
    ann = club.ann
    assert "Ann deals first" in await ann.command(
        "vs-bot", ann.user.dm_channel, level="beginner", first_deal="me"
    )
    await club.play(ann)
    assert "121–" in ann.panel
    assert "**The show** · deal 1" in ann.dms[1]
    assert "The secret is" in await ann.tap_rare("Check the shuffle")
    assert club.messages() == []


async def test_closed_dms_move_the_hand_to_the_channel(club):
    club.ann.close_dms()
    club.ben.close_dms()
    await club.challenge()
    await club.play()
    assert "wins, 121–" in club.last
    for person in (club.ann, club.ben):
        assert person.dms == []
        assert len(club.requests("POST", f"/channels/{person.user.dm_channel.id}/")) == 1
    told = [sent for sent in club.requests("POST", "/") if "I can't DM you" in str(sent.json)]
    assert len([sent for sent in told if "callback" not in sent.path]) == 2
    assert not any(seen.cards for seen in club.messages())


async def test_dms_that_close_in_the_fourth_deal(club):
    await club.challenge()
    await club.play(until=lambda: "Deal 3" in club.table)
    await club.env.advance_time(15 * 60)  # the challenge's token is dead by now
    club.ann.close_dms()
    await club.play(until=lambda: "Deal 4" in club.table)

    def notices():
        return [seen for seen in club.ann.sees() if "I can't DM you" in seen]

    (notice,) = notices()
    assert notice.raw.ping_user_ids == [club.ann.id]
    assert len((await club.ann.tap("My hand", notice)).cards) == 6
    await club.play()
    assert "wins, 121–" in club.last
    assert notices() == []


async def test_a_restart_in_mid_deal_keeps_the_old_buttons_working(club):
    await club.set_up(ANN_TO_LEAD)
    await club.ann.tap("K♠")
    await club.ben.tap("Q♦")
    panel, before = club.ann.panel, len(club.messages())

    await club.restart(clean=False)

    assert "Count 20" in panel
    assert panel.enabled[:3] == ["5♥", "6♥", "7♦"]
    assert len(club.messages()) == before
    assert "Count 27" in await club.ann.tap("7♦", panel)
    await club.play()
    assert "wins, 121–" in club.last


async def test_a_half_made_throw_survives_a_restart(club):
    await club.set_up(UNTHROWN)
    await club.ann.tap("4♦")
    picked = club.ann.panel.buttons
    await club.restart()
    await club.ann.tap_stale(next(button for button in picked if button["label"] == "10♦"), club.ann.panel)
    await club.ann.tap("Throw to Ben's crib")
    assert club.ann.panel.cards == ["5♣", "6♥", "7♦", "K♠"]


async def test_the_computer_takes_its_turn_after_a_restart(club):
    await club.set_up(ANN_TO_LEAD + "play: KS", club.ann, Level.CLUB)
    assert "Your turn" in club.ann.panel


async def test_every_play_and_count_is_called(club):
    await club.set_up(ANN_TO_LEAD)
    table = club.table
    for person, card in zip(
        [club.ann, club.ben] * 2 + [club.ben, club.ann, club.ben, club.ann],
        ["7♦", "8♣", "6♥", "9♦", "A♥", "K♠", "Q♦", "5♥"],
        strict=True,
    ):
        await person.tap(card)
    assert table.text.splitlines()[2:] == [
        "Starter 2♥",
        "7♦ Ann: 7",
        "8♣ Ben: fifteen two **+2**",
        "6♥ Ann: 21, and a run of three for three **+3**",
        "9♦ Ben: 30, and a run of four for four **+4**",
        "Ann: go",
        "A♥ Ben: thirty-one for two **+2**",
        "K♠ Ann: 10",
        "Q♦ Ben: 20",
        "5♥ Ann: 25",
        "Ann: one for last card **+1**",
    ]
    show = club.messages()[-2]
    assert "Ann's hand: 7** 5♥ 6♥ 7♦ K♠ + 2♥\nFifteen two, fifteen four, and a run of three is seven." in show
    assert "Ben's hand: 0** A♥ 8♣ 9♦ Q♦ + 2♥\nNineteen" in show
    assert (
        "Ben's crib: 12** 2♣ 3♣ 4♦ 10♦ + 2♥\nFifteen two, fifteen four, and a double run is twelve." in show
    )
    assert "Ann **11** · 🟦 Ben **20**" in show
    assert "**Your hand: 7**" in club.ann.dms[-2]
    assert "Last deal: Your hand 7 · Ben's hand 0 · Ben's crib 12" in club.ann.panel


async def test_heels_can_win_the_game_with_no_card_played(club):
    await club.set_up(at(120, 119, ANN_TO_LEAD.replace("2H", "JD")))
    assert "Ben wins, 121–120" in club.last
    assert "Ben: two for his heels" in club.messages()[-2]


async def test_skunks_are_named_and_kept(club):
    for loser_on, name in ((90, "Ann is skunked!"), (60, "Ann is double skunked!"), (30, "triple skunked!")):
        await club.set_up(at(loser_on, 120, ANN_TO_LEAD + "play: 7D"))
        await club.ben.tap("8♣")
        assert name in club.last
    assert "Skunks: **1** given, **0** taken\nDouble skunks: **2** given" in await club.ben.command("stats")
    assert (
        "Skunks: **0** given, **1** taken\nDouble skunks: **0** given, **2** taken"
        in await club.ann.command("stats")
    )


async def test_two_games_run_in_one_channel(club):
    dan = club.person("Dan")
    await club.challenge()
    await club.challenge(club.cat, dan)
    while any([await person.take_turn() for person in (club.ann, club.cat, club.ben, dan)]):
        pass
    assert len([seen for seen in club.messages() if "wins, 121–" in seen]) == 2


async def test_one_player_in_two_servers(club):
    elsewhere = club.env.create_guild("Far Away")
    lounge, zed = elsewhere.create_text_channel("lounge"), club.person("Zed")
    for person in (club.ann, zed):
        person.join(elsewhere)
    await club.challenge()
    await club.challenge(club.ann, zed, lounge)

    here, there = club.ann.dms
    assert re.search(r"against Ben.* game 1, live\n.*#cribbage in The Pegs", here.text)
    assert re.search(r"against Zed.* game 2, live\n.*#lounge in Far Away", there.text)
    assert f"/channels/{elsewhere.id}/{lounge.id}/" in await club.ann.link_to_table(there)
    await club.ann.take_turn(there)
    assert (len(here.cards), len(there.cards)) == (6, 4)

    games = await club.ann.command("games")
    assert games.private
    assert "against Ben" in games
    assert "in another server" in games
    assert "Zed" not in games


async def test_a_game_in_a_thread(club):
    thread = club.thread()
    await club.challenge(channel=thread)
    await club.play()
    assert "wins, 121–" in club.messages(thread)[-1]


async def test_a_deal_at_the_real_request_rate_and_with_a_pause(tmp_path):
    settings = SETTINGS.model_copy(update={"cribbage_pause": 0.01, "cribbage_requests_per_second": 45})
    async with open_club(tmp_path / "paced.db", settings=settings) as club:
        club.ann.close_dms()
        await club.ann.command("vs-bot")
        await club.play(club.ann, until=lambda: "Deal 2" in club.table)
        assert "Last deal" in club.ann.panel


async def test_a_game_against_the_expert(club, expert):
    assert "expert level" in await club.ann.command("vs-bot", level="expert")
    await club.play(club.ann)
    assert "Computer wins, 121–" in club.last
