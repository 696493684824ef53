"""The record books, worked out again from the stored games by the rules of what counts, and compared.

Only what a game with a damaged record has a part in is left out.
"""

import json
from collections import Counter, defaultdict
from pathlib import Path

from openskill.models import PlackettLuce

from engine.events import Ending, Shown
from engine.scoring import count_hand
from tests.monkey import honours, wounds
from tests.monkey.finished import differences, finished_games

RATED_A_DAY = 5


def imbalances(stored, tallies_of):
    if (verdict := stored.rows("PRAGMA integrity_check")[0][0]) != "ok":
        yield f"integrity: {verdict}"
    for child, _, parent, _ in stored.rows("PRAGMA main.foreign_key_check"):
        keys = {(parent, "id"), (child, "game_id"), (child, "duel_id"), (child, "follows")}
        if not any((wound.table, wound.column) in keys for wound in stored.wounds):
            yield f"a foreign key of {child} is broken"
    for seat in stored.rows("SELECT * FROM seats"):
        game = stored.games[seat["game_id"]]
        if game.id not in stored.spoiled and seat["outcome"] != _outcome(game, seat["seat"]):
            yield f"game {game.id} has a seat marked {seat['outcome']}"
    finished = finished_games(stored)
    booked = [each for each in finished if not each.game.terms.origin.policy.withheld]
    yield from _results(stored, booked, tallies_of)
    yield from _lifetime_scores(stored, booked)
    yield from _ratings(stored, booked)
    yield from _boards(stored, booked)
    yield from _attempts(stored, finished)
    yield from unmended(stored)
    yield from honours.imbalances(stored, finished)


def unmended(stored):
    """Whichever of a book's values was damaged, it is derived again, even if no other check reads it."""
    for wound in stored.wounds:
        if wound.table not in wounds.BOOKS or (wound.table == "meetings" and wound.looks_sound):
            continue
        # A flipped sign leaves a zero as it was.
        if wound.value != wound.row[wound.column] and stored.rows(
            f"SELECT 1 FROM {wound.table} WHERE {wound.locator}"
        ):
            yield f"never mended: {wound}"


def _outcome(game, seat):
    if not game.result:
        return "open"
    side = game.terms.rules.side_of(seat)
    return "won" if side == game.result.winner else "lost" if side in game.result.losers else "void"


def _winners_and_losers(finished):
    """Each seat that won or lost and whose player is still here, with their id and whether they won."""
    for seat, user_id in finished.present.items():
        if (outcome := _outcome(finished.game, seat)) != "void":
            yield seat, user_id, outcome == "won"


def _is_standard_pair(game):
    return game.guild_id and game.terms.kind == "standard" and all(game.people)


def _spoiled_for(stored):
    """The people in games with damaged records, and any wild number that such a record now has for an id."""
    people = {user_id for game_id in stored.spoiled for user_id in stored.games[game_id].people}
    return people | _wild_ids(stored)


def _wild_ids(stored):
    return {wound.value for wound in stored.wounds if wound.is_wild_id}


def _results(stored, booked, tallies_of):
    due = {(user_id, each.game.id): won for each in booked for _, user_id, won in _winners_and_losers(each)}
    found = {(row[0], row[1]): row[2] for row in stored.rows("SELECT user_id, game_id, won FROM results")}
    spoiled = stored.spoiled | _wild_ids(stored)
    yield from differences("results", due, found, lambda key: key[1] in spoiled)
    for user_id in sorted({user_id for user_id, _ in due} - _spoiled_for(stored)):
        wins = [won for (other, _), won in due.items() if other == user_id]
        tallies = tallies_of(user_id)
        told = sum(each.games for each in tallies), sum(each.wins for each in tallies)
        yield from differences("tallies", {user_id: (len(wins), sum(wins))}, {user_id: told})


def _lifetime_scores(stored, booked):
    wins, skunks, due = Counter(), Counter(), {}
    # Pairs whose running totals cannot be relied on from some game onward, and all their games since.
    unsure, left_out = set(), stored.spoiled | _wild_ids(stored)
    # Nothing derives a row again whose damage looks sound, since it may hold games that have been erased.
    misfiled = {it.row["game_id"] for it in stored.wounds if it.table == "meetings" and it.looks_sound}
    # Nor is a real-board score, and a running total that follows one is only as sure as it is.
    unsure |= {
        (it.row["one_id"], it.row["other_id"])
        for it in stored.wounds
        if it.table == "board_games" or (it.table == "meetings" and it.row["game_id"] is None)
    }
    for each in booked:
        game = each.game
        if game.result.winner is None or len(game.people) != 2 or not all(game.people):
            continue
        pair = one, other = tuple(sorted(game.people))
        if game.id in stored.spoiled | misfiled:
            unsure.add(pair)
        if pair in unsure:
            left_out.add(game.id)
        elif len(each.present) == 2:
            wins[pair, game.people[game.result.winner]] += 1
            skunks[pair, game.people[game.result.winner]] += any(game.result.skunked)
            here = (book[pair, who] for book in (wins, skunks) for who in (one, other))
            due[game.id] = (*pair, *map(sum, zip(here, _on_real_boards(stored, pair, game.id), strict=True)))
    rows = stored.rows(
        "SELECT game_id, one_id, other_id, wins, losses, skunks_given, skunks_taken FROM meetings"
        " WHERE game_id IS NOT NULL"
    )
    yield from differences("lifetime scores", due, {row[0]: row[1:] for row in rows}, left_out.__contains__)


def _on_real_boards(stored, pair, before_game):
    """The wins of each, and then the skunks."""
    return stored.rows(
        "SELECT total(one_score = 121), total(other_score = 121),"
        " total(other_score <= 90), total(one_score <= 90)"
        " FROM board_games WHERE one_id = ? AND other_id = ?"
        " AND meeting_id < (SELECT id FROM meetings WHERE game_id = ?)",
        *pair,
        before_game,
    )[0]


def _ratings(stored, booked):
    model, played, that_day = PlackettLuce(), Counter(), Counter()
    ratings, unsure = defaultdict(model.rating), set()
    # Games between players who have both gone still moved the ratings that others then met.
    for each in booked:
        game = each.game
        if not _is_standard_pair(game) or game.result.winner is None:
            continue
        keys = [(game.guild_id, game.people[seat]) for seat in (game.result.winner, *game.result.losers)]
        if game.id in stored.spoiled or unsure.intersection(keys):
            unsure.update(keys)
        if each.settled or game.reopened:
            continue
        that_day[each.day, frozenset(game.people)] += 1
        # The day's limit saves no quitter.
        if that_day[each.day, frozenset(game.people)] <= RATED_A_DAY or not each.played:
            moved = list(zip(keys, model.rate([[ratings[key]] for key in keys]), strict=True))
            # A quitter always takes the loss, but the winner gains only from a game that was played.
            for key, (rating,) in moved if each.played else moved[1:]:
                ratings[key] = rating
                played[key] += 1
    here, wild = {user_id for each in booked for user_id in each.present.values()}, _wild_ids(stored)
    yield from differences(
        "ratings",
        {key: (round(ratings[key].mu, 6), games) for key, games in played.items() if key[1] in here},
        {
            (guild_id, user_id): (round(mu, 6) if isinstance(mu, float) else mu, games)
            for guild_id, user_id, mu, games in stored.rows(
                "SELECT guild_id, user_id, mu, games FROM ratings"
            )
        },
        lambda key: key in unsure or wild.intersection(key),
    )


def _boards(stored, booked):
    due, unsure = Counter(), set()

    def best(key, value):
        due[key] = max(due[key], value)

    for each in booked:
        game, where = each.game, each.game.guild_id
        if game.id in stored.spoiled:
            boards = ["daily"] if game.terms.kind == "daily" else ["wins", "skunks", "hands"]
            unsure.update((where, board, who) for board in boards for who in game.people)
        # Nobody can hand a game to a friend if they are alone with the computer.
        alone = len([*filter(None, game.people)]) == 1
        if not where or game.reopened or not (each.played or alone):
            continue
        for seat, who, won in _winners_and_losers(each):
            if _is_standard_pair(game):
                due[where, "wins", who] += won
                due[where, "skunks", who] += won and any(game.result.skunked)
            if game.terms.kind == "daily" and not game.is_open_to_all(each.ended_at):
                due[where, "daily", who] += won
            if game.terms.kind == "standard" and not each.hinted:
                best((where, "hands", who), max(_hand_scores(game, seat), default=0))
    for solo in stored.rows("SELECT * FROM solos WHERE score IS NOT NULL AND guild_id IS NOT NULL"):
        if solo["id"] not in stored.reopened_solos:
            best((solo["guild_id"], solo["kind"], solo["user_id"]), solo["score"])
    wild = _wild_ids(stored)
    solos = {(it.row["kind"], it.row["user_id"]) for it in stored.wounds if it.table == "solos"}

    def left_out(key):
        return key in unsure or key[1:] in solos or wild.intersection(key)

    for period, pattern in {"all time": "all", "months": "????-[01]?", "weeks": "????-W??"}.items():
        rows = stored.rows(
            "SELECT guild_id, board, user_id,"
            " iif(board IN ('wins', 'skunks', 'daily'), total(value), max(value)) FROM boards"
            " WHERE period GLOB ? AND board IN ('wins', 'skunks', 'daily', 'hands', 'solitaire', 'squares')"
            " GROUP BY 1, 2, 3",
            pattern,
        )
        found = {row[:3]: row[3] for row in rows if row[3]}
        yield from differences(f"boards for {period}", +due, found, left_out)


def _hand_scores(game, seat):
    for deal in game.state.deals:
        for shown in deal.every(Shown):
            if shown.seat == seat:
                yield count_hand(shown.cards, deal.starter, crib=shown.crib).total


def _attempts(stored, finished):
    """Every daily game is an attempt. It has a margin, and so a place, only if its cards were secret."""
    dailies = [game for game in stored.games.values() if game.terms.kind == "daily"]
    margins = {}
    for each in finished:
        game, result = each.game, each.game.result
        secret = not (game.reopened or game.is_open_to_all(each.ended_at))
        if game in dailies and each.present and secret and result.winner is not None:
            theirs = result.scores[1] if result.how is Ending.WON else 121
            margins[game.id] = result.scores[0] - theirs
    due = {
        game.id: (game.terms.origin.day.isoformat(), game.guild_id, margins.get(game.id)) for game in dailies
    }
    found = {row[0]: row[1:] for row in stored.rows("SELECT game_id, day, guild_id, margin FROM attempts")}
    yield from differences("attempts", due, found, (stored.spoiled | _wild_ids(stored)).__contains__)


def traces(stored, person):
    """Of a deleted player, in the files' very bytes."""
    # A row whose owner's id has become another number can no longer be told to be theirs.
    if any(wound.is_wild_id and wound.row[wound.column] == person.id for wound in stored.wounds):
        return
    forms = {
        "name": person.mark.encode(),
        "id": str(person.id).encode(),
        "id, packed,": person.id.to_bytes(8),
    }
    for path in (stored.path, Path(f"{stored.path}-wal")):
        held = path.read_bytes() if path.exists() else b""
        for what, form in forms.items():
            if form in held:
                yield f"a deleted player's {what} is in {path.name} (tables: {_tables_with(stored, person)})"
                break


def _tables_with(stored, person):
    tables = [name for (name,) in stored.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    dumps = {name: str([tuple(row) for row in stored.rows(f"SELECT * FROM main.{name}")]) for name in tables}
    return [name for name, dump in dumps.items() if person.mark in dump or str(person.id) in dump]


def unfinished(stored):
    """All that should be over once everyone has been gone for long enough."""
    for game in stored.open_games:
        yield f"game {game.id} never ended"
    for (game_id,) in stored.rows("SELECT id FROM games WHERE ended_at NOT NULL AND due_at NOT NULL"):
        yield f"what follows game {game_id} never did"
    for (number,) in stored.rows("SELECT id FROM invitations"):
        yield f"invitation {number} never expired"
    for (number,) in stored.rows("SELECT id FROM duels WHERE NOT announced"):
        yield f"duel {number} never ended"
    for number, text in stored.rows("SELECT id, night FROM nights WHERE active"):
        if (phase := json.loads(text)["tournament"]["phase"]) in ("sign_up", "rounds", "playoffs"):
            yield f"event {number} never got past {phase}"
