"""After a rough run: hold the database, the taps that were answered, and every screen against each other."""

import asyncio
import re
import time
from collections import Counter

from bot.model.scene import Scene
from bot.render.game.posts import PostKind, full_posts
from bot.store.club.stats import StatsStore
from bot.store.database import open_read_only
from bot.store.game.games import finished_games
from engine.cards import parse_cards
from engine.events import Played, Threw
from engine.notation import read_game, write_game
from tests.rig.players import UPDATE


async def audit(crowd, pairs, database, patience=240):
    """Tables may lag, so this waits for them. Gives the counts of games and of acknowledged moves."""
    records = [record async for record in finished_games(database)]
    moves = _check_moves(crowd, records)
    await _check_results(records, database)
    give_up = time.monotonic() + patience
    while faults := [fault for pair in pairs for fault in _screen_faults(crowd, pair, records)]:
        assert time.monotonic() < give_up, faults[0][:2000]
        await asyncio.sleep(0.5)
    return len(records), moves


def move_of(sent):
    """Which of a player's moves a tap was for, and its cards."""
    _, _, game_id, prompt, cards = sent.custom_id.partition("~")[0].split(":")
    return (int(game_id), sent.user_id, int(prompt)), parse_cards(cards)


def stored_moves(records):
    stored = {}
    for record in records:
        for user_id, seat in record.setup.people.items():
            mine = (
                event
                for event in record.game.events
                if isinstance(event, Threw | Played) and event.seat == seat
            )
            for prompt, move in enumerate(mine):
                stored[record.id, user_id, prompt] = move.cards if isinstance(move, Threw) else (move.card,)
    return stored


def _check_moves(crowd, records):
    for record in records:
        assert read_game(write_game(record.game)).result == record.game.result
    stored, acknowledged = stored_moves(records), Counter()
    for sent in crowd.sent:
        if sent.is_move and sent.callback == UPDATE:
            key, cards = move_of(sent)
            assert stored.get(key) == cards, f"an acknowledged move was lost: {key}"
            acknowledged[key] += 1
    assert max(acknowledged.values()) == 1, "a move was applied twice"
    return len(acknowledged)


async def _check_results(records, path):
    wins = Counter(record.setup.players[record.game.result.winner].user_id for record in records)
    games = Counter(user_id for record in records for user_id in record.setup.people)
    async with open_read_only(path) as database:
        assert (await database.read("PRAGMA integrity_check"))[0][0] == "ok"
        assert (await database.read("SELECT count(*) FROM games"))[0][0] == len(records), "a game never ended"
        for user_id, played in games.items():
            (tally,) = await StatsStore(database).tallies(user_id)
            assert (tally.games, tally.wins) == (played, wins[user_id])


def _screen_faults(crowd, pair, records):
    played = [record for record in records if pair.people[0] in record.setup.people]
    due = Counter(
        post
        for record in played
        for post in full_posts(Scene(record.id, record.setup, record.game.table_view(), ""))
        if post.kind is not PostKind.OPENING
    )
    public = [seen for seen in crowd.messages(pair.channel_id) if not seen.private]
    found = [(post, seen) for seen in public if (post := _post_of(seen))]
    if any(seen.id in crowd.discord.late_repeats for seen in public):
        # After an outage longer than a nonce lives, a repeat is allowed. Nothing may be missing.
        if missing := due - Counter(post for post, _ in found):
            yield f"the channel lacks {list(missing)}"
        return
    # Counted and not ordered, since a lagging game's posts mingle with those of the pair's next game.
    if (posted := Counter(post for post, _ in found)) != due:
        yield f"the channel lacks {list(due - posted)}, and repeats {list(posted - due)}"
    cards_laid = sum(isinstance(event, Played) for record in played for event in record.game.events)
    tables = [seen for (kind, _), seen in found if kind is PostKind.TABLE]
    if any(seen.buttons for seen in tables) or cards_laid != sum(
        len(re.findall(r"^`?\w+[♣♦♥♠]", seen.text, re.M)) for seen in tables
    ):
        yield f"a table is not current: {tables}"
    for channel_id in pair.dms:
        if stale := [seen for seen in crowd.messages(channel_id) if seen.cards]:
            yield f"a DM still has its cards: {stale}"


def _post_of(seen):
    if heading := re.match(r"### Deal (\d+) · (the show)?", seen.text):
        return (PostKind.SHOW if heading[2] else PostKind.TABLE, int(heading[1]))
    return (PostKind.RESULT, 0) if re.search(r"^## ", seen.text, re.M) else None
