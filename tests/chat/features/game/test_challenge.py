import discord
import pytest

from bot.model import limits
from tests.positions import at


async def test_the_friend_may_decline(club):
    challenge = await club.ann.command("challenge", friend=club.ben)
    await club.ben.tap("Decline", challenge)
    assert (challenge.text, challenge.buttons) == ("Ben declined Ann's challenge.", [])


async def test_only_the_challenger_may_withdraw(club):
    challenge = await club.ann.command("challenge", friend=club.ben)
    accept = challenge.buttons[0]
    assert (await club.ben.tap("Withdraw", challenge)).private
    await club.ann.tap("Withdraw", challenge)
    assert "withdrew" in challenge
    assert "no longer open" in await club.ben.tap_stale(accept, challenge)


async def test_a_challenge_expires_even_across_a_restart(club):
    challenge = await club.ann.command("challenge", friend=club.ben, pace="live")
    await club.restart()
    await club.env.advance_time(9 * 60)
    assert "Accept" in challenge.labels
    await club.env.advance_time(61)
    assert (challenge.text, challenge.buttons) == ("Ann's challenge has expired.", [])


async def test_only_the_friend_may_answer(club):
    challenge = await club.ann.command("challenge", friend=club.ben)
    for person in (club.ann, club.cat):
        for label in ("Accept", "Decline"):
            assert (await person.tap(label, challenge)).private
    assert "Accept" in challenge.labels


async def test_anyone_may_accept_an_open_challenge_but_only_once(club):
    challenge = await club.ann.command("challenge")
    accept = challenge.buttons[0]
    assert "Ann v Cat" in await club.cat.tap("Accept", challenge)
    assert "no longer open" in await club.ben.tap_stale(accept, challenge)


async def test_challenging_yourself_or_a_bot(club):
    other_bot = club.guild.add_member(club.env.create_user("Robo", bot=True))
    for friend, why in ((club.ann, "yourself"), (other_bot, "Other bots")):
        answer = await club.ann.command("challenge", friend=friend)
        assert answer.private
        assert why in answer
    assert "Ann v Computer" in await club.ann.command("challenge", friend=club.bot_user)


async def test_a_channel_that_the_bot_cannot_post_in_is_refused_by_name(club):
    club.deny(send_messages=False)
    answer = await club.ann.command("vs-bot")
    assert answer.private
    assert "Send Messages" in answer


async def test_the_loser_deals_first_in_a_rematch(club):
    await club.set_up(at(50, 40))
    await club.ann.resign()
    result = club.last
    assert "asked for a rematch" in await club.ben.tap("Rematch")
    offer = club.last
    assert "asks you for a rematch" in club.ann.dms[-1]
    assert "already asked" in await club.ben.tap("Rematch", result)
    await club.ann.tap("Rematch")
    assert "Ann deals first" in offer
    assert "Throw to your crib" in club.ann.panel.labels
    assert "has begun. Here is your hand" in await club.ben.tap("Rematch", result)


async def test_a_rematch_with_the_computer_starts_at_once(club):
    await club.ann.command("vs-bot", level="beginner")
    await club.ann.resign()
    opening = await club.ann.tap("Rematch", club.last)
    assert "beginner level" in opening
    assert "Ann deals first" in opening


async def test_limits_are_refused_privately(club):
    for _ in range(limits.OPEN_CHALLENGES):
        await club.ann.command("challenge")
    assert "limit of 10 open challenges" in await club.ann.command("challenge")
    for _ in range(limits.OPEN_GAMES):
        await club.ben.command("vs-bot")
    assert "limit of 25 open games" in await club.ben.command("vs-bot")
    assert len((await club.ben.command("games")).buttons) == 25
    answers = [await club.cat.command("help") for _ in range(limits.COMMANDS + 1)]
    assert ["over the limit" in answer for answer in answers] == [False] * limits.COMMANDS + [True]
    await club.env.advance_time(limits.COMMAND_SECONDS)
    assert "Play the computer" in (await club.cat.command("help")).labels


@pytest.mark.parametrize("name", ["_peg_", "@everyone", "[x](http://example.com)", "||a|| `b`", "<@1> # *"])
async def test_names_show_as_typed_and_ping_nobody(club, name):
    odd = club.person(name)
    await club.challenge(odd, club.ben)
    await odd.resign()
    await odd.command("stats")
    for seen in (*club.messages(), *club.ben.dms):
        assert not seen.raw.mention_everyone
        assert name not in seen
    for seen in (club.messages()[0], club.last, club.ben.panel):
        assert name in seen.text.replace("\\", "").replace("\u200b", "")


async def test_the_bot_asks_for_no_privileged_intent(club):
    assert club.env.bot.intents == discord.Intents(guilds=True)


@pytest.mark.parametrize(
    ("game", "terms"), [("short", "Short game to 61"), ("five-card", "Five-card cribbage to 61")]
)
async def test_a_challenge_states_its_terms_and_is_played_to_61(club, game, terms):
    challenge = await club.ann.command("challenge", friend=club.ben, game=game, muggins=True)
    assert f"{terms} · muggins, so unrated · 5 minutes a move" in challenge
    await club.ben.tap("Accept", challenge)
    await club.play()
    assert "wins, 61–" in club.last
    assert "Against people" not in await club.ann.command("stats")


async def test_options_that_make_no_sense_are_explained(club):
    assert "Add `match`" in await club.ann.command("vs-bot", scale="acc")
    assert "match to 7 ACC points (win 2, skunk 3" in await club.ann.command("vs-bot", match=7, scale="acc")
