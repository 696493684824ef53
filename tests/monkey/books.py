"""The record books, worked out again from the stored games and compared."""

import json
from collections import Counter, defaultdict
from pathlib import Path

from openskill.models import PlackettLuce

from engine.events import Ending, Shown
from engine.scoring import count_hand


def imbalances(stored, tallies_of):
    if (verdict := stored.rows("PRAGMA integrity_check")[0][0]) != "ok":
        yield f"integrity: {verdict}"
    for row in stored.rows("PRAGMA foreign_key_check"):
        yield f"a foreign key of {row[0]} is broken"
    seats = stored.rows(
        "SELECT seats.*, ended_at, hinted FROM seats JOIN games ON id = game_id ORDER BY ended_at, id, seat"
    )
    for seat in seats:
        if seat["outcome"] != _outcome(stored.games[seat["game_id"]], seat["seat"]):
            yield f"game {seat['game_id']} has a seat marked {seat['outcome']}"
    counted = [
        (seat, game, _outcome(game, seat["seat"]) == "won")
        for seat in seats
        if _outcome(game := stored.games[seat["game_id"]], seat["seat"]) in ("won", "lost")
    ]
    booked = [each for each in counted if not each[1].terms.origin.policy.withheld]
    present = [(seat, game, won) for seat, game, won in booked if seat["user_id"]]
    yield from _differences(
        "results",
        {(seat["user_id"], game.id): won for seat, game, won in present},
        {(row[0], row[1]): row[2] for row in stored.rows("SELECT user_id, game_id, won FROM results")},
    )
    for user_id in sorted({seat["user_id"] for seat, _, _ in present}):
        wins = [won for seat, _, won in present if seat["user_id"] == user_id]
        tallies = tallies_of(user_id)
        told = sum(each.games for each in tallies), sum(each.wins for each in tallies)
        yield from _differences("tallies", {user_id: (len(wins), sum(wins))}, {user_id: told})
    yield from _lifetime_scores(stored, present)
    yield from _ratings(stored, present)
    yield from _boards(stored, present)


def _outcome(game, seat):
    if not game.result:
        return "open"
    side = game.terms.rules.side_of(seat)
    return "won" if side == game.result.winner else "lost" if side in game.result.losers else "void"


def _is_standard_pair(game):
    return game.guild_id and game.terms.kind == "standard" and all(game.people)


def _is_early_quit(game):
    return game.result.how is not Ending.WON and len(game.state.deals) == 1


def _settled(stored):
    return {game_id for (game_id,) in stored.rows("SELECT id FROM games WHERE no_result = 'settled'")}


def _won_games(stored):
    """In the order that they ended, each with its UTC day."""
    for game_id, day in stored.rows(
        "SELECT id, date(ended_at, 'unixepoch') FROM games WHERE ended_at IS NOT NULL ORDER BY ended_at, id"
    ):
        if (game := stored.games[game_id]).result.winner is not None:
            yield game, day


def _lifetime_scores(stored, present):
    seated, wins, skunks, due = Counter(game.id for _, game, _ in present), Counter(), Counter(), {}
    for game, _ in _won_games(stored):
        if len(game.people) == seated[game.id] == 2:
            pair = one, other = tuple(sorted(game.people))
            wins[pair, game.people[game.result.winner]] += 1
            skunks[pair, game.people[game.result.winner]] += any(game.result.skunked)
            due[game.id] = (*pair, *(book[pair, each] for book in (wins, skunks) for each in (one, other)))
    rows = stored.rows(
        "SELECT game_id, one_id, other_id, wins, losses, skunks_given, skunks_taken FROM meetings"
    )
    yield from _differences("lifetime scores", due, {row[0]: row[1:] for row in rows})


def _ratings(stored, present):
    model, played, that_day = PlackettLuce(), Counter(), Counter()
    ratings, settled = defaultdict(model.rating), _settled(stored)
    # Games between players who have both gone still moved the ratings that others then met.
    for game, day in _won_games(stored):
        if _is_standard_pair(game) and game.id not in settled and that_day[day, frozenset(game.people)] < 5:
            that_day[day, frozenset(game.people)] += 1
            keys = [(game.guild_id, game.people[seat]) for seat in (game.result.winner, *game.result.losers)]
            moved = list(zip(keys, model.rate([[ratings[key]] for key in keys]), strict=True))
            for key, (rating,) in moved[1:] if _is_early_quit(game) else moved:
                ratings[key] = rating
                played[key] += 1
    here = {seat["user_id"] for seat, _, _ in present}
    yield from _differences(
        "ratings",
        {key: (round(ratings[key].mu, 6), games) for key, games in played.items() if key[1] in here},
        {
            (row["guild_id"], row["user_id"]): (round(row["mu"], 6), row["games"])
            for row in stored.rows("SELECT * FROM ratings")
        },
    )


def _boards(stored, present):
    due, settled = Counter(), _settled(stored)

    def best(key, value):
        due[key] = max(due[key], value)

    for seat, game, won in present:
        if not (where := game.guild_id) or game.id in settled:
            continue
        who = seat["user_id"]
        if _is_standard_pair(game) and not _is_early_quit(game):
            due[where, "wins", who] += won
            due[where, "skunks", who] += won and any(game.result.skunked)
        if game.terms.kind == "daily" and not game.is_open_to_all(seat["ended_at"]):
            due[where, "daily", who] += won
        if game.terms.kind == "standard" and not seat["hinted"]:
            best((where, "hands", who), max(_hand_scores(game, seat["seat"]), default=0))
    for solo in stored.rows("SELECT * FROM solos WHERE score IS NOT NULL AND guild_id IS NOT NULL"):
        best((solo["guild_id"], solo["kind"], solo["user_id"]), solo["score"])

    for period, pattern in {"all time": "all", "months": "????-[01]?", "weeks": "????-W??"}.items():
        rows = stored.rows(
            "SELECT guild_id, board, user_id,"
            " iif(board IN ('wins', 'skunks', 'daily'), sum(value), max(value)) FROM boards"
            " WHERE period GLOB ? AND board IN ('wins', 'skunks', 'daily', 'hands', 'solitaire', 'squares')"
            " GROUP BY 1, 2, 3",
            pattern,
        )
        yield from _differences(f"boards for {period}", +due, {row[:3]: row[3] for row in rows if row[3]})


def _hand_scores(game, seat):
    for deal in game.state.deals:
        for shown in deal.every(Shown):
            if shown.seat == seat:
                yield count_hand(shown.cards, deal.starter, crib=shown.crib).total


def _differences(book, due, found):
    for key in sorted({*due, *found}):
        if due.get(key) != found.get(key):
            yield f"{book}: {key} has {found.get(key)}, and the games give {due.get(key)}"


def traces(stored, person):
    """Of a deleted player, in the files' very bytes."""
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
    dumps = {name: str([tuple(row) for row in stored.rows(f"SELECT * FROM {name}")]) for name in tables}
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
