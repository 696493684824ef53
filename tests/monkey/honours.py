"""Season points, grand slams and titles, worked out again by the rules of what counts.

An event's record is trusted for who met whom. What came of a meeting is taken from the game itself.
"""

import json
from collections import Counter
from dataclasses import dataclass, replace

from tests.monkey.finished import differences

FEWEST_PLAYERS, FEWEST_ROUNDS = 4, 3
WIN, SKUNK = 2, 3


@dataclass(frozen=True)
class Line:
    """One game on one entrant's card. A bye is one too."""

    entrant: int
    rival: int | None
    round: int
    won: bool
    points: int = 0
    spread: int = 0
    played: bool = False
    # With no result, through no fault of theirs.
    void: bool = False
    reopened: bool = False
    # Settled for them, though they were behind.
    favoured: bool = False
    # Won on a real board, and not confirmed for the loser.
    unconceded: bool = False
    # They never confirmed its score.
    silent: bool = False
    # A correction took it from a winner who had been confirmed, and who has not agreed.
    overturned: bool = False
    # What the standings show beyond what honours count, for a win that is in doubt.
    doubtful: tuple = (0, 0)


def imbalances(stored, finished):
    games = {}
    for each in finished:
        if (origin := each.game.terms.origin).tag == "event":
            games[origin.event, origin.round, origin.table, origin.billing.game if origin.billing else 1] = (
                each
            )
    spoiled = {wound.number_in("nights") for wound in stored.wounds}
    spoiled |= {getattr(stored.games[game_id].terms.origin, "event", None) for game_id in stored.spoiled}
    # Where an event's own record is damaged, its number may be too.
    spoiled |= {wound.value for wound in stored.wounds if wound.table == "nights"}
    cards, titles = {}, {}
    for number, text in stored.rows("SELECT id, night FROM nights"):
        event = json.loads(text)
        if number in spoiled or event["tournament"]["phase"] not in ("finished", "ended_early"):
            continue
        lines, user_ids = list(_lines(number, event, games)), [each["user_id"] for each in event["players"]]
        points, slams = _points_and_slams(event, lines)
        # The event is trusted for what came too soon after another.
        scoring = (entrant for entrant in points.keys() - set(event["cards_too_soon"]) if user_ids[entrant])
        cards |= {(number, user_ids[entrant]): points[entrant] for entrant in scoring}
        yield from differences("slams", {number: slams}, {number: event["slams"]})
        if (
            (holder := _title_holder(event, lines)) is not None
            and user_ids[holder]
            and not event["title_too_soon"]
        ):
            titles[number] = user_ids[holder]
    rows = stored.rows("SELECT event_id, user_id FROM titles")
    yield from differences("titles", titles, dict(map(tuple, rows)), spoiled.__contains__)
    # A season card is its own record, and is not derived again.
    if not any(wound.table == "season_cards" for wound in stored.wounds):
        yield from _seasons(stored, cards, spoiled)


def _seasons(stored, cards, spoiled):
    rows, totals = stored.rows("SELECT * FROM season_cards"), Counter()
    found = {(row["event_id"], row["user_id"]): row["points"] for row in rows}
    yield from differences("season points", cards, found, lambda key: key[0] in spoiled)
    for row in rows:
        totals[row["guild_id"], row["season"], row["user_id"]] += row["points"]
    boards = stored.rows("SELECT guild_id, period, user_id, value FROM boards WHERE board = 'season'")
    yield from differences("season boards", totals, {row[:3]: row[3] for row in boards})


def _lines(number, event, games):
    tournament = event["tournament"]
    for round_, fixtures in enumerate(tournament["rounds"] + tournament["playoffs"], 1):
        table = 0
        for fixture in fixtures:
            if fixture["other"] < 0:
                yield Line(fixture["one"], None, round_, won=True, points=WIN)
                continue
            table += 1
            pair = fixture["one"], fixture["other"]
            for count, noted in enumerate(fixture["games"], 1):
                for seat in range(2):
                    if noted["finish"] == "walkover":
                        won = noted["winner"] == seat
                        yield Line(pair[seat], pair[1 - seat], round_, won, points=WIN * won)
                    elif _was_on_a_real_board(event, [round_, table, count], pair):
                        yield _typed_line(noted, seat, pair, round_)
                    else:
                        finished = games[number, round_, table, count]
                        yield _line_of(finished, seat, pair, round_, void=noted["finish"] == "void")


def _was_on_a_real_board(event, key, pair):
    moved = any(each[:2] == key[:2] and each[2] <= key[2] for each in event["boards_agreed"])
    return event["real_boards"] or moved or not set(pair).isdisjoint(event["tournament"]["guests"])


def _typed_line(noted, seat, pair, round_):
    """Only the event has its score."""
    mine, theirs, won = noted["scores"][seat], noted["scores"][1 - seat], noted["winner"] == seat
    line = Line(pair[seat], pair[1 - seat], round_, won, WIN * won)
    if noted["finish"] == "settled":
        return replace(line, favoured=won and mine < theirs)
    loser, unconfirmed = 1 - noted["winner"], noted["unconfirmed"]
    denied = loser in unconfirmed and loser in noted["disputed"]
    played = not unconfirmed or (noted["vouched"] and unconfirmed == [loser] and not denied)
    return replace(
        line,
        points=(SKUNK if played and theirs <= 90 else WIN) * won,
        spread=mine - theirs if played or not won else 0,
        played=played,
        unconceded=won and loser in unconfirmed,
        silent=seat in unconfirmed,
        overturned=won and loser in unconfirmed and not noted["vouched"],
        doubtful=((SKUNK - WIN) * (theirs <= 90), mine - theirs)
        if won and not (played or denied)
        else (0, 0),
    )


def _line_of(finished, seat, pair, round_, *, void):
    result, reopened = finished.game.result, finished.game.reopened
    won, played = result.winner == seat, finished.played and result.winner is not None and not reopened
    # A win that was not played is a bye, whatever the scores were.
    points = SKUNK if played and any(result.skunked) else WIN
    spread = result.spread * played if won else -result.spread
    favoured = won and finished.settled and result.scores[seat] < result.scores[1 - seat]
    return Line(
        pair[seat], pair[1 - seat], round_, won, points * won, spread, played, void, reopened, favoured
    )


def _may_be_honoured(event, entrant, every_line, counted_lines):
    guests = set(event["tournament"]["guests"])
    if any(line.entrant == entrant and line.unconceded and line.rival in guests for line in every_line):
        return False
    theirs = [line for line in counted_lines if line.entrant == entrant and not (line.void or line.reopened)]
    played = sum(line.played for line in theirs)
    enough_players = len({line.entrant for line in every_line if line.played} - guests) >= FEWEST_PLAYERS
    heard = {line.entrant for line in every_line if line.played and not line.silent} - guests
    return enough_players and len(heard) >= FEWEST_PLAYERS - 1 and played > 0 and 2 * played >= len(theirs)


def _points_and_slams(event, lines):
    """Only completed rounds count, and of those, no game that a restore has reopened."""
    rounds = dict(enumerate(event["tournament"]["rounds"], 1))
    completed = {number for number, fixtures in rounds.items() if all(each["done"] for each in fixtures)}
    counted = [line for line in lines if line.round in completed]
    enders = {notice["by"]["user_id"] for notice in event["notices"] if notice["what"] == "ended"}
    points, slams = {}, []
    for entrant, player in enumerate(event["players"]):
        theirs = [line for line in counted if line.entrant == entrant and not line.reopened]
        games = len(completed) - sum(line.entrant == entrant and line.reopened for line in counted)
        # Whoever ends an event escapes no loss by it: a round that they had not won is one of their games.
        if (player["user_id"] in enders) if player["user_id"] else entrant == event["tournament"]["ended_by"]:
            for number in rounds.keys() - completed:
                games += not any(
                    line.round == number and line.entrant == entrant and line.won for line in lines
                )
        if min(games, len(completed)) < FEWEST_ROUNDS or not _may_be_honoured(event, entrant, lines, counted):
            continue
        # 12 points in nine games, or that share of fewer.
        if 9 * (total := sum(line.points for line in theirs)) >= 12 * games:
            points[entrant] = total
        own = [line for line in lines if line.entrant == entrant and line.round in rounds]
        overturned = any(line.overturned for line in own)
        if sum(line.won for line in theirs) == games and not overturned:
            slams.append(entrant)
    return points, slams


def _title_holder(event, lines):
    tournament = event["tournament"]
    if tournament["phase"] != "finished" or tournament["format"] == "night":
        return None
    if tournament["playoffs"]:
        first = tournament["playoffs"][-1][0]["winner"]
        playoffs = [line for line in lines if line.round > len(tournament["rounds"])]
        wins = [line for line in playoffs if line.entrant == first and line.won]
        unearned = any(
            line.reopened or line.favoured or (line.unconceded and not line.played) for line in wins
        )
    else:
        first = _leader(tournament, lines)
        unearned = first != _leader(tournament, [line for line in lines if not line.reopened])
    unearned |= any(line.overturned and line.entrant == first for line in lines)
    if first is None or unearned or tournament["statuses"][first] != "in" or _ruled_on_rivals(event, first):
        return None
    return first if _may_be_honoured(event, first, lines, lines) else None


def _ruled_on_rivals(event, entrant):
    """By the event's own note of it, or by what its channel was told."""
    tournament, user_id = event["tournament"], event["players"][entrant]["user_id"]
    theirs = (notice for notice in event["notices"] if notice["by"] and notice["by"]["user_id"] == user_id)
    return entrant in tournament["ruled_by"] or any(
        (notice["what"] in ("settled", "corrected") and not _is_their_table(tournament, notice, entrant))
        or (notice["what"] == "removed" and notice["entrants"][0] in tournament["draw"])
        for notice in theirs
    )


def _is_their_table(tournament, notice, entrant):
    round_, table, _ = notice["game"]
    fixtures = (tournament["rounds"] + tournament["playoffs"])[round_ - 1]
    fixture = [each for each in fixtures if each["other"] >= 0][table - 1]
    return entrant in (fixture["one"], fixture["other"])


def _leader(tournament, lines):
    """Of a league: by points, wins and spread, then by games between those who are tied, then by the draw."""
    playing = [entrant for entrant in tournament["draw"] if tournament["statuses"][entrant] == "in"]

    def card(entrant):
        theirs = [line for line in lines if line.entrant == entrant]
        points = sum(line.points + line.doubtful[0] for line in theirs)
        return (
            points,
            sum(line.won for line in theirs),
            sum(line.spread + line.doubtful[1] for line in theirs),
        )

    def merit(entrant):
        level = [other for other in playing if card(other) == card(entrant)]
        return card(entrant), sum(
            line.entrant == entrant and line.won and line.rival in level for line in lines
        )

    return max(playing, key=merit, default=None)
