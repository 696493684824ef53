"""A club night's standings, and its host's controls."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.buttons import club as taps
from bot.model.leaderboard import Board
from bot.model.night import Night, NightFull, NightRefusal
from bot.model.origin import EventGame
from bot.model.scene import Scene
from bot.render.game.terms import OriginWords, Seats, origin_words
from bot.render.game.voice import Voice
from bot.render.names import told_apart
from bot.render.paging import first_page, paged
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Screen, Style, in_rows, lines, some_rows
from bot.render.words import as_text, counted

# More would crowd the standings out of the message, so they are listed behind a button.
MOST_TABLES_LISTED = 8

MOVED = Screen("-# The club night's standings have moved down.")
FINAL_BELOW = Screen("-# This club night is over. The final cards are below.")


def night_screen(night: Night) -> Screen:
    """The night's public message."""
    return first_page(*_listing(night), taps.OpenStandings(night.id))


def standings_page(night: Night, page: int) -> Screen:
    """The same list for one reader. Its first page is the public one's, so the second goes on from there."""
    listed, draw = _listing(night)
    turn = partial(taps.TurnStandings, night.id)
    return paged(listed, lambda shown: replace(draw(shown), rows=()), page, turn)


def tables_page(night: Night, page: int) -> Screen:
    def draw(tables: Sequence[str]) -> Screen:
        return Screen(box=lines(f"### Round {len(night.rounds)}'s tables", *tables))

    return paged(list(_tables(night)), draw, page, partial(taps.TurnNightTables, night.id))


def _listing(night: Night) -> tuple[list[str], Callable[[Sequence[str]], Screen]]:
    """Who is in the night, and how to draw any part of that list."""
    screen = _without_list(night)
    if night.rounds:
        above = "### Final cards" if night.over else lines(*_this_round(night), "### Standings")
        below = lines("*Points / wins, and spread*", *(_honours(night) if night.over else ()))
        return list(_standings(night)), lambda cards: replace(screen, box=lines(above, *cards, below))
    if night.over:
        return [], lambda _: screen
    names = [_name(night, at) for at, each in enumerate(night.entrants) if each.playing]
    count = f"**{counted(len(names), 'player')}**"
    return names, lambda shown: replace(screen, box=lines(count, ", ".join(shown)))


def _without_list(night: Night) -> Screen:
    if night.over:
        return Screen(f"## 🌙 Club night {'is over' if night.rounds else 'was called off'}")
    join, leave = (
        Button("Join", taps.JoinNight(night.id), Style.GO),
        Button("Leave", taps.LeaveNight(night.id), Style.DANGER),
    )
    manage = Button("Manage", taps.ManageNight(night.id))
    if night.rounds:
        text = lines(
            f"## 🌙 Club night · round {len(night.rounds)} of {night.length}",
            "-# Late joiners play from the next round." if len(night.rounds) < night.length else None,
        )
        tables = (Button("Tables", taps.OpenNightTables(night.id)),) if _too_many_tables(night) else ()
        return Screen(text, rows=some_rows(tables, (join, leave, manage)))
    host = told_apart((night.host, *(each.player for each in night.entrants)))[night.host]
    cap = f"Without the Create Public Threads permission, I can run {night.most_players // 2} tables."
    text = lines(
        "## 🌙 Club night",
        f"{night.length} rounds, 5 minutes a move. A win is 2 points, and a skunk 3.",
        None if night.threaded else cap,
        f"-# Tap Join to play. {as_text(host)} starts it when everyone is in."
        + f" Closes <t:{round(night.expires_at)}:R>." * bool(night.expires_at),
    )
    start = Button("Start", taps.StartNight(night.id), Style.CHOSEN)
    return Screen(text, rows=((join, leave), (start, manage)))


def _name(night: Night, at: int) -> str:
    return as_text(told_apart((each.player for each in night.entrants), 14)[night.entrants[at].player])


def _too_many_tables(night: Night) -> bool:
    return len(night.tables) > MOST_TABLES_LISTED


def _this_round(night: Night) -> Iterator[str]:
    if _too_many_tables(night):
        yield f"{counted(sum(not fixture.done for fixture in night.tables), 'table')} still playing"
    else:
        yield from _tables(night)
    yield from (f"Bye: {_name(night, fixture.one)}" for fixture in night.rounds[-1] if fixture.bye)


def _tables(night: Night) -> Iterator[str]:
    for number, fixture in enumerate(night.tables, 1):
        where = f"[Table {number}]({night.venue_of(number).url})"
        yield f"{where}: {_name(night, fixture.one)} v {_name(night, fixture.other)}{' ✓' * fixture.done}"


def _ranked(night: Night) -> list[int]:
    paired = {at for fixtures in night.rounds for fixture in fixtures for at in (fixture.one, fixture.other)}
    listed = [
        at for at, each in enumerate(night.entrants) if at in paired or (each.playing and not night.over)
    ]
    return sorted(listed, key=lambda at: night.entrants[at].card, reverse=True)


def _standings(night: Night) -> Iterator[str]:
    ranked = _ranked(night)
    cards = [night.entrants[at].card for at in ranked]
    for at, card in zip(ranked, cards, strict=True):
        slam = " 🏆 Grand slam!" if night.over and card.grand_slam(night.games_on_card(at)) else ""
        left = "" if night.entrants[at].playing else " (left)"
        yield f"**{cards.index(card) + 1}.** {_name(night, at)} `{card}`{left}{slam}"


def _honours(night: Night) -> Iterator[str]:
    earned = sum(bool(night.season_points(at)) for at in range(len(night.entrants)))
    if earned:
        yield f"{counted(earned, 'card')} went into the season: `/cribbage leaderboard board:season`"


def manage_screen(night: Night, games: dict[int, int], page: int = 0) -> Screen:
    settle = [Button(f"Settle table {table}", taps.SettleTable(game_id)) for table, game_id in games.items()]
    text = "If you end the night, the cards stand as they are, and games under way no longer count for it."
    end = Button("End the night", taps.EndNight(night.id), Style.DANGER)
    others = (end, Button("Season", taps.ShowBoard(Board.SEASON)))

    def draw(shown: Sequence[Button]) -> Screen:
        return Screen(text, rows=(*in_rows(shown, 5), others))

    return paged(settle, draw, page, partial(taps.TurnManage, night.id))


def settle_screen(scene: Scene) -> Screen:
    voice = Voice(scene, {})
    choices = [
        Button(f"{voice.label(seat)} loses", taps.SettleAgainstOne(scene.id, seat), Style.DANGER)
        for seat in range(scene.view.rules.seats)
    ]
    rows = in_rows([*choices, Button("Both lose", taps.SettleAgainstBoth(scene.id), Style.DANGER)], 1)
    return Screen(lines("**Settle this table?**", voice.scores(), voice.awaited()), rows=rows)


_REFUSALS = {
    NightRefusal.OVER: "That club night is over. Open another with `/cribbage night`.",
    NightRefusal.ALREADY_IN: "You are in already.",
    NightRefusal.LAST_ROUND: "The last round has begun.",
    NightRefusal.NOT_IN: "You are not in this night.",
    NightRefusal.BEGUN: "The night has begun already.",
    NightRefusal.TOO_FEW: "A night needs at least two players.",
    NightRefusal.NEEDS_SERVER: "A club night needs a server.",
    NightRefusal.NEEDS_EMBEDS: "I need the Embed Links permission to show a night's standings here.",
    NightRefusal.NOT_HOST: "Only the night's host, or a moderator, can do that.",
}
word_each(_REFUSALS)
word(NightFull, lambda it: f"This night is full, at {it.players} players.")


@origin_words.register
def _origin(origin: EventGame, _: Seats) -> OriginWords:
    return OriginWords(terms=f"club night, round {origin.round}")
