"""Games in places that the bot is not in. A test fails if the bot breaks Discord's rules for them."""

import pytest

from bot.chat.reply import Reply
from bot.model.pace import DAY, HOUR, MINUTE
from bot.render.screen import Screen
from tests.chats import Chat
from tests.listener import choose_words_only

TOLD = "I can't tell you when it's your turn"
PLACES = {
    "dm": (("Dee", "Eli"), False),
    "group": (("Dee", "Eli", "Fay"), False),
    "server": (("Dee", "Eli"), True),
}


@pytest.fixture
def chat(club):
    return Chat(club, "Dee", "Eli")


async def to_move(chat, person):
    """Play on until it is their turn to lay a card."""
    await chat.club.play(*chat.people[:2], until=lambda: "tap a card" in person.panel)


@pytest.mark.parametrize(("names", "server"), PLACES.values(), ids=PLACES)
async def test_a_whole_game_has_one_public_message_though_only_one_has_installed(club, names, server):
    chat = Chat(club, *names, server=server)
    dee, eli, *_ = chat.people
    await chat.challenge(game="short")
    assert (len(dee.dms[-1].cards), eli.dms) == (6, [])
    assert (eli.panel.private, len(eli.panel.cards)) == (True, 6)
    assert "integration_type=1" in eli.panel
    await club.play(dee, eli)
    (table,) = chat.public
    assert "wins, 61–" in table
    assert "Rematch" in table.labels
    assert not any(TOLD in seen for seen in eli.sees())
    assert [tuple(row) for row in await club.store.database.run("SELECT count(*) FROM ratings")] == [(0,)]
    assert "1" in await dee.command("stats")


async def test_my_hand_renews_the_table_and_the_notice_comes_once(club, chat):
    _, eli = chat.people
    await chat.challenge(pace="relaxed")
    assert TOLD in eli.panel
    assert "tap *My hand* when you come back" in eli.panel
    await club.env.advance_time(HOUR)
    hand = await eli.tap("My hand", eli.table)
    assert (len(hand.cards), hand.private, TOLD in hand) == (6, True, False)
    await eli.take_turn()
    (table,) = chat.public
    assert "⏳ Dee to throw" in table


@pytest.mark.parametrize("how", ["time", "restart", "crash"])
async def test_once_every_token_is_dead_the_next_tap_recovers_the_table(club, chat, how):
    dee, eli = chat.people
    await chat.challenge(pace="relaxed")
    await (club.env.advance_time(HOUR) if how == "time" else club.restart(clean=how == "restart"))
    await dee.take_turn()
    (table,) = chat.public
    assert "⏳ Dee and Eli to throw" in table
    assert len((await eli.tap("My hand", table)).cards) == 6
    assert [("⏳ Eli to throw" in seen) for seen in chat.public] == [True]


async def test_a_tap_on_a_hand_posts_a_table_that_is_out_of_reach_again(club, chat):
    dee, eli = chat.people
    await chat.challenge(pace="relaxed")
    await club.restart()
    await eli.take_turn()
    old, new = chat.public
    assert "⏳ Dee to throw" in new
    assert len((await dee.tap("My hand", old)).cards) == 6
    assert [seen.id for seen in chat.public] == [new.id]


async def test_a_long_live_game_moves_its_table_before_the_token_dies(club, chat):
    dee, eli = chat.people
    await chat.challenge()
    first = chat.public[0].id
    for _ in range(14):
        await club.env.advance_time(2 * MINUTE)
        assert await eli.take_turn() or await dee.take_turn()
    (table,) = chat.public
    assert table.id != first


async def test_bring_down_leaves_one_table(club, chat):
    _, eli = chat.people
    await chat.challenge()
    for on in (lambda: eli.table, lambda: eli.panel):
        before = eli.table.id
        await eli.tap_rare("Bring down", on())
        assert [seen.id > before for seen in chat.public] == [True]


async def test_a_bystanders_tap_renews_the_table_and_shows_them_no_card(club):
    chat = Chat(club, "Dee", "Eli", "Fay")
    dee, _, fay = chat.people
    await chat.challenge(pace="relaxed")
    await club.env.advance_time(HOUR)
    await dee.take_turn()
    assert "You are not playing" in await fay.tap("My hand", fay.table)
    assert "⏳ Eli to throw" in fay.table
    assert not any(seen.cards for seen in fay.sees())


async def test_a_game_that_ended_by_dm_shows_its_result_at_the_next_tap(club, chat):
    dee, eli = chat.people
    await chat.challenge(pace="relaxed")
    await club.env.advance_time(HOUR)
    await dee.resign()
    await club.restart()
    await eli.tap("My hand", eli.table)
    assert [("Dee resigned" in seen) for seen in chat.public] == [True]
    assert eli.last_result.followups == []


async def test_whoever_cannot_be_alerted_cannot_lose_on_time_and_the_other_can(club, chat):
    dee, eli = chat.people
    await chat.challenge()
    await dee.take_turn()
    await club.restart()
    await club.env.advance_time(2 * DAY)
    assert "No clock: I can't alert Eli" in dee.panel
    assert "Claim the game" not in dee.panel.labels
    await eli.tap("My hand", eli.table)
    await to_move(chat, dee)
    await club.env.advance_time(5 * MINUTE + 1)
    await eli.tap("Claim the game", eli.table)
    assert [("Dee ran out of time" in seen) for seen in chat.public] == [True]


async def test_installing_in_mid_game_brings_alerts_and_a_clock(club, chat):
    dee, eli = chat.people
    await chat.challenge()
    await to_move(chat, dee)
    eli.install()
    await club.env.advance_time(2 * MINUTE)
    await to_move(chat, eli)
    assert len(eli.dms) == 1
    assert "tap a card" in eli.dms[0]
    await club.env.advance_time(5 * MINUTE + 1)
    assert "Claim the game" in dee.panel.labels


async def test_someone_who_plays_in_the_chat_is_alerted_by_dm(club, chat):
    dee, eli = chat.people
    await chat.challenge(pace="relaxed")
    await dee.tap("My hand", dee.table)
    await to_move(chat, eli)
    await club.env.advance_time(HOUR)
    await eli.tap("My hand", eli.table)
    await to_move(chat, dee)
    assert "It's your turn" in dee.dms[-1]


async def test_words_only_never_runs_out_of_follow_ups(club, chat):
    dee, _ = chat.people
    await choose_words_only(dee)
    await chat.challenge(pace="relaxed")
    for _ in range(7):
        await dee.tap("My hand", dee.table)
    assert dee.sees()[-1].private


async def test_an_interaction_is_given_up_after_its_fifth_follow_up(club, chat, monkeypatch):
    replies, private = [], Reply.private
    monkeypatch.setattr(
        Reply, "private", lambda reply, screen: replies.append(reply) or private(reply, screen)
    )
    await chat.people[0].command("help")
    (reply,) = replies

    async def follow_up_while_it_can():
        while reply.can_send:
            await reply.follow_up(Screen("More."))

    await club.as_bot(follow_up_while_it_can())
    assert [seen.text for seen in chat.public] == ["More."] * 5


async def test_a_match_and_its_rematch_go_on_there(club, chat):
    dee, eli = chat.people
    await chat.challenge(game="short", match=2)
    await club.play(dee, eli)
    await club.env.advance_time(1)
    await club.play(dee, eli)
    await club.env.advance_time(1)
    await club.play(dee, eli)
    assert "the match!" in chat.public[-1]
    await dee.tap("Accept", await eli.tap("Rematch", chat.public[-1]))
    assert "My hand" in chat.public[-1].labels
    assert (len(eli.panel.cards), TOLD in eli.panel) == (6, False)


@pytest.mark.parametrize("installed", [False, True])
async def test_a_rematch_from_the_bots_dm_goes_by_dm_or_says_where_to_ask(club, chat, installed):
    dee, eli = chat.people
    await chat.challenge()
    await dee.resign()
    if installed:
        eli.install()
    answer = await dee.tap("Rematch")
    if installed:
        await eli.tap("Accept", eli.dms[-1])
        assert len(eli.dms[-1].cards) == len(dee.dms[-1].cards) == 6
    else:
        assert f"/@me/{chat.id}" in answer
        assert "Accept" in (await dee.tap("Rematch", dee.table)).labels


@pytest.mark.parametrize("pace", ["live", "relaxed"])
async def test_an_expired_challenge_says_so_by_the_next_tap(club, chat, pace):
    dee, eli = chat.people
    challenge = await dee.command("challenge", pace=pace)
    await club.env.advance_time(11 * MINUTE if pace == "live" else 3 * DAY)
    if pace == "relaxed":
        assert "no longer open" in await eli.tap("Accept", challenge)
    assert challenge.labels == []


async def test_a_late_tap_on_accept_does_not_spoil_the_table(club):
    chat = Chat(club, "Dee", "Eli", "Fay")
    dee, eli, fay = chat.people
    challenge = await dee.command("challenge")
    accept = challenge.buttons[0]
    await eli.tap("Accept", challenge)
    assert "no longer open" in await fay.tap_stale(accept, challenge)
    assert "My hand" in challenge.labels
    await dee.resign()
    await fay.tap_stale(accept, challenge)
    assert "Dee resigned" in challenge


@pytest.mark.parametrize("how", ["restricted", "quietly_restricted"])
class TestAnswersForcedPrivate:
    @pytest.fixture
    def chat(self, club):
        return Chat(club, "Dee", "Eli", server=True)

    async def test_a_challenge_is_refused_with_the_reason(self, club, chat, how):
        dee, _ = chat.people
        getattr(chat.place, how).add(dee.id)
        await dee.command("challenge")
        assert [("only to you" in seen) for seen in dee.sees()] == [True]
        assert await club.store.offers.hosted_by(dee.id) == []

    async def test_the_computer_can_still_be_played(self, club, chat, how):
        dee, _ = chat.people
        getattr(chat.place, how).add(dee.id)
        await dee.command("vs-bot", game="short")
        await dee.tap("My hand", dee.table)
        await club.play(dee)
        assert (chat.public, "Rematch" in dee.table.labels) == ([], True)

    async def test_a_private_copy_never_becomes_the_table(self, club, chat, how):
        dee, eli = chat.people
        getattr(chat.place, how).add(eli.id)
        await chat.challenge(pace="relaxed")
        await club.restart()
        await eli.take_turn()
        assert eli.table.id == chat.public[0].id
        await dee.tap("My hand", dee.table)
        assert [("⏳ Dee to throw" in seen) for seen in chat.public] == [True]


async def test_a_table_of_three_fills_and_plays(club):
    chat = Chat(club, "Dee", "Eli", "Fay", server=True)
    dee, eli, fay = chat.people
    lobby = await dee.command("table", players=3)
    await eli.tap("Join", lobby)
    await fay.tap("Join", lobby)
    await club.play(*chat.people, until=lambda: "Deal 2" in lobby)
    assert [("Deal 2" in seen) for seen in chat.public] == [True]
    assert f"/{chat.place.guild_id}/{chat.id}/{lobby.id}" in await dee.link_to_table()


async def test_the_daily_posts_its_result_and_the_coach_works(club, chat, expert):
    dee, _ = chat.people
    await dee.tap("Today's daily", await dee.command("help"))
    await dee.take_turn()
    await dee.resign()
    await club.env.advance_time(1)
    assert [("Today's daily" in seen.labels) for seen in chat.public] == [True]
    assert "29" in await dee.command("count", cards="JS 5C 5D 5H 5S")


@pytest.mark.parametrize("server", [False, True])
@pytest.mark.parametrize("name", ["night", "leaderboard"])
async def test_what_needs_a_server_says_so(club, server, name):
    chat = Chat(club, "Dee", "Eli", server=server)
    answer = await chat.people[0].command(name)
    assert (answer.private, "server" in answer, answer.labels) == (True, True, [])


async def test_deletion_forgets_where_a_game_outside_servers_was_played(club):
    chat = Chat(club, "Dee", "Eve", server=True)
    dee, eve = chat.people
    await eve.tap("Accept", await dee.command("challenge", friend=eve))
    where = "SELECT channel_id, outside_guild_id FROM games"
    assert all(*await club.store.database.run(where))
    await dee.tap("Delete it all", await dee.tap("Delete my data", await dee.command("privacy")))
    assert not any(*await club.store.database.run(where))
