"""An event in public: its one message, and the lists behind that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.buttons import club as taps
from bot.model.event import TYPED_HONOURS_SECONDS, ClubEvent
from bot.model.origin import EventGame
from bot.model.scene import Scene
from bot.model.stats import Board, Period
from bot.render.club.events import scores, words
from bot.render.club.events.bracket import current_picture, round_in_words, rounds_told
from bot.render.club.events.honours import honour_picture, winners
from bot.render.game.terms import OriginWords, Seats, origin_words
from bot.render.paging import first_page, paged
from bot.render.parts import ornament, score
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines, row_of, some_rows
from bot.render.words import counted, duration, listed, sentence, spelled
from engine.tournament.fixtures import GameKey, tables
from engine.tournament.honours import (
    FEWEST_PLAYERS,
    NoTitle,
    gives_honours,
    grand_slams,
    has_reopened_games,
    why_no_title,
)
from engine.tournament.progress import all_played
from engine.tournament.ranking import cards, champion, standings
from engine.tournament.state import Format, TournamentPhase

# More would crowd the standings out of the message, so they are listed only behind a button.
MOST_TABLES_LISTED = 8
_KEY = "-# Points / wins, and spread"

_NO_TITLE = {
    NoTitle.WITHDRAWN: "the winner had dropped out",
    NoTitle.FEW_PLAYERS: f"fewer than {spelled(FEWEST_PLAYERS)} people played a game past half-way",
    NoTitle.FEW_GAMES: "over half of the winner's games were byes, settled, or ended before half-way",
    NoTitle.RULED: "the winner settled others' games, or removed a player",
    NoTitle.FAVOURED: "a game in which the winner was behind was settled for them",
    NoTitle.GUEST: "the winner is a guest",
    NoTitle.UNCONFIRMED: "a win on a real board was not confirmed for its loser",
    NoTitle.REOPENED: "the win rests on a game that a restore reopened",
}
_NO_TITLE_ON_BOARDS = _NO_TITLE | {
    NoTitle.FEW_PLAYERS: (
        f"fewer than {spelled(FEWEST_PLAYERS)} people, not counting guests, "
        "confirmed a score that counted, or played a dealt game past half-way"
    ),
    NoTitle.FEW_GAMES: "over half of the winner's games were byes, settled, unconfirmed or cut short",
}
_TOO_SOON = f"in {duration(TYPED_HONOURS_SECONDS)}"

Draw = Callable[[Sequence[str]], Screen]


def event_screen(event: ClubEvent) -> Screen:
    return first_page(*_listing(event), taps.ShowStandings(event.id))


def final_screen(event: ClubEvent) -> Screen:
    """As it is posted when the event ends, which calls the champion."""
    screen, holder = event_screen(event), event.winner
    if not (holder and holder.user_id):
        return screen
    return replace(
        screen, text=lines(screen.text, f"Congratulations, <@{holder.user_id}>!"), pings=(holder.user_id,)
    )


def signpost(event: ClubEvent) -> Screen:
    """What is left where the event's message was."""
    if event.tournament.over:
        return Screen(f"-# {sentence(words.called(event))} is over. The results are below.")
    return Screen(f"-# {sentence(words.called(event))} has moved down.")


def standings_page(event: ClubEvent, page: int) -> Screen:
    """The list in the event's message, for one reader. The public message shows only its first page."""
    listed, draw = _listing(event)
    turn = taps.ShowStandings(event.id).turned_to
    return paged(listed, lambda shown: replace(draw(shown), picture=None, rows=()), page, turn)


def qualifying_page(event: ClubEvent, page: int) -> Screen:
    def draw(cards: Sequence[str]) -> Screen:
        return Screen(words.heading(event), box=lines("### Qualifying cards", *cards, _KEY))

    return paged(list(_standings(event)), draw, page, taps.ShowQualifying(event.id).turned_to)


def tables_page(event: ClubEvent, scenes: Mapping[GameKey, Scene], page: int) -> Screen:
    if not (scenes or event.real_tables):
        return Screen(f"No game of {words.called(event)} is being played just now.")
    awaited = event.tournament.awaited
    told = {
        key: f"[{sentence(words.table_name(event, key))}]({scene.table_venue.url}): "
        f"{words.line_up(event, awaited[key])} · {score(*scene.view.scores)}"
        for key, scene in scenes.items()
    }
    for key, fixture in event.real_tables.items():
        told[key] = f"{sentence(words.table_name(event, key))}: {words.how_it_stands(event, key, fixture)}"
    listed = [told[key] for key in sorted(told)]

    def draw(shown: Sequence[str]) -> Screen:
        return Screen(box=lines("### Being played", *shown))

    return paged(listed, draw, page, taps.ShowEventTables(event.id).turned_to)


def _listing(event: ClubEvent) -> tuple[list[str], Draw]:
    """The list that the message holds, and how to draw any part of it."""
    tournament = event.tournament
    if tournament.phase is TournamentPhase.CALLED_OFF:
        return [], lambda _: Screen(f"{words.heading(event)} was called off")
    if tournament.phase is TournamentPhase.SIGN_UP:
        screen, names = _sign_up(event), words.names(event)
        count = f"### {counted(len(tournament.playing), 'player')}"
        listed = [names[entrant] + _guest(event, entrant) for entrant in tournament.playing]
        return listed, lambda shown: replace(screen, box=lines(count, ", ".join(shown), _how_to_join(event)))
    text = (
        lines(_when_over(event), _qualifying_slams(event))
        if tournament.over
        else lines(_under_way(event), _last_look(event))
    )
    card = honour_picture(event) if tournament.over else None
    screen = Screen(text, card or current_picture(event), rows=_buttons(event))
    footnote = lines(*_season(event)) if tournament.over else _hosted_by(event)
    if tournament.playoffs:
        listed = [
            line for fixtures in reversed(rounds_told(event)) for line in round_in_words(event, fixtures)
        ]
        return listed, lambda shown: replace(screen, box=lines(*shown, footnote))
    above = "### Final cards" if tournament.over else lines(*_this_round(event), "### Standings")
    return list(_standings(event)), lambda shown: replace(screen, box=lines(above, *shown, _KEY, footnote))


def _how_to_join(event: ClubEvent) -> str:
    host = words.name_of(event, event.host)
    if event.starts_at:
        reminder = " I'll remind those who have joined." if event.reminder_at else ""
        return f"-# Tap Join to play.{reminder} Hosted by {host}."
    closes = f" Closes <t:{round(event.expires_at)}:R>." if event.expires_at else ""
    return f"-# Tap Join to play. {host} starts it when everyone is in.{closes}"


def _hosted_by(event: ClubEvent) -> str:
    late = " Late joiners play from the next round." if event.tournament.admits(None) else ""
    return f"-# Hosted by {words.name_of(event, event.host)}.{late}"


def _sign_up(event: ClubEvent) -> Screen:
    when = f"**Starts** {words.moment(event.starts_at)}" if event.starts_at else None
    start = Button("Start", taps.StartEvent(event.id))
    guests = (
        Button("Add guests", taps.AddGuests(event.id)) if event.real_boards or event.past_guests else None
    )
    rows = some_rows((join_button(event), _leave(event)), (start, guests, _manage(event)))
    text = lines(
        words.heading(event), words.rules_of(event), _too_small(event), when, words.every_week(event)
    )
    return Screen(text, rows=rows)


def _guest(event: ClubEvent, entrant: int) -> str:
    return " (guest)" if entrant in event.tournament.guests else ""


def _last_look(event: ClubEvent) -> str | None:
    if not (event.expires_at and all_played(event.tournament)):
        return None
    when = f"<t:{round(event.expires_at)}:R>, or when the host taps Finish"
    return f"**Every score is in.** Check yours: they are final {when}."


def _why_not(event: ClubEvent, reason: NoTitle) -> str:
    return (_NO_TITLE_ON_BOARDS if event.has_real_boards else _NO_TITLE)[reason]


def _too_small(event: ClubEvent) -> str | None:
    guests = event.tournament.guests
    if len(set(event.tournament.playing).difference(guests)) >= FEWEST_PLAYERS:
        return None
    stakes = {Format.NIGHT: "the season", Format.KNOCKOUT: "a title"}
    stake = stakes.get(event.format, "a title or the season")
    besides = " besides guests" if guests else ""
    return f"With fewer than {spelled(FEWEST_PLAYERS)} players{besides}, it can't count for {stake}."


def _under_way(event: ClubEvent) -> str:
    tournament, played = event.tournament, len(event.tournament.rounds)
    progress = f"round {played} of {tournament.length}"
    if event.format is Format.NIGHT:
        return f"{words.heading(event)} · {progress}"
    if tournament.playoffs:
        line = f"Each match is {words.match_length(tournament)}."
    elif event.format is Format.ACC:
        line = f"Qualifying {progress} · the top {tournament.qualifying_places} go through"
    else:
        line = f"League {progress}"
        if played < tournament.length and len(tournament.playing) > 1:
            when = words.moment(event.round_opens_at(played + 1))
            line += f"\nRound {played + 1} {words.begins(event)} {when}"
    return lines(words.heading(event), line)


def _when_over(event: ClubEvent) -> str:
    tournament, winner = event.tournament, champion(event.tournament)
    if winner is None and (best := winners(event)):
        names = listed(words.names(event)[entrant] for entrant in best)
        wins = f"{names} {'wins' if len(best) == 1 else 'share'} the night!"
        return lines(f"{words.heading(event)} is over", f"{ornament('🏆')}**{wins}**")
    if winner is None:
        early = tournament.phase is TournamentPhase.ENDED_EARLY
        no_champion = "" if event.format is Format.NIGHT else ", with no champion"
        why = f"It {'was ended early' if early else 'has ended'}{no_champion}."
        return lines(f"{words.heading(event)} is over", why if early or no_champion else None)
    name = words.names(event)[winner]
    if not event.winner:
        return lines(
            f"{words.heading(event)} is over", f"{name} came first, but had dropped out, so takes no title."
        )
    field = f"{'Champion' if event.title_won_at else 'First'} of {counted(len(tournament.field), 'player')}"
    if tournament.playoffs:
        runner_up = words.names(event)[tournament.playoffs[-1][0].opponent_of(winner)]
        how = f"{field}, over {runner_up} in the final."
    else:
        card = cards(tournament)
        tie = " A tie goes to the game between them, then to lot." if card.count(card[winner]) > 1 else ""
        how = f"{field}, with a card of `{card[winner]}`.{tie}"
    reason = None if event.title_won_at else why_no_title(tournament, winner)
    untitled = f"-# No title goes with it: {_why_not(event, reason)}." if reason else None
    if event.title_too_soon:
        untitled = f"-# No title goes with it: real boards give nobody a second {_TOO_SOON}."
    return lines(f"## {ornament('🏆')}{name} wins {words.called(event)}!", how, untitled)


def _qualifying_slams(event: ClubEvent) -> str | None:
    """Without playoffs, the final cards show them."""
    if not (event.slams and event.tournament.playoffs):
        return None
    return f"**A grand slam** in qualifying for {listed(words.names(event)[each] for each in event.slams)}!"


def _buttons(event: ClubEvent) -> tuple[Row, ...]:
    tournament = event.tournament
    reading = (
        card_button(event.id),
        Button("Tables", taps.ShowEventTables(event.id)) if tournament.awaited else None,
        Button("Bracket", taps.ShowBracket(event.id)) if tournament.playoffs else None,
    )
    has_qualified = tournament.playoffs and tournament.rounds
    qualifying = Button("Qualifying", taps.ShowQualifying(event.id)) if has_qualified else None
    if tournament.over:
        export = Button("Export CSV", taps.ExportStandings(event.id))
        season = Button("Season", taps.OpenBoard(Board.SEASON, Period.ALL)) if event.season_cards else None
        if qualifying:
            return some_rows((*reading, qualifying), (season, export))
        return some_rows((*reading, season, export))
    withdrawn = (entrant for entrant in tournament.draw if not tournament.is_in(entrant))
    join = join_button(event) if any(map(tournament.admits, (None, *withdrawn))) else None
    has_dealt_games = len(tournament.awaited) > len(event.real_tables)
    playing = row_of(
        scores.scores_button(event),
        scores.finish_button(event) if event.has_real_boards else None,
        *reading,
        scores.real_board_button(event.id) if has_dealt_games else None,
    )
    return some_rows(*in_rows(playing, 3), (qualifying, join, _leave(event), _manage(event)))


def join_button(event: ClubEvent) -> Button:
    return Button("Join", taps.JoinEvent(event.id), Style.GO)


def card_button(event_id: int) -> Button:
    return Button("My card", taps.ShowEventCard(event_id))


def _leave(event: ClubEvent) -> Button:
    return Button("Leave", taps.LeaveEvent(event.id))


def _manage(event: ClubEvent) -> Button:
    return Button("Manage", taps.ManageEvent(event.id))


def _this_round(event: ClubEvent) -> Iterator[str]:
    tournament = event.tournament
    fixtures = tournament.rounds[-1]
    playing = sum(not fixture.done for fixture in fixtures)
    if len(tables(fixtures)) <= MOST_TABLES_LISTED:
        yield "### This round"
        for number, fixture in tables(fixtures).items():
            key = GameKey(len(tournament.rounds), number)
            yield f"Table {number}: {words.how_it_stands(event, key, fixture)}"
    elif playing:
        yield f"{counted(playing, 'table')} still playing"
    yield from (f"Bye: {words.line_up(event, fixture)}" for fixture in fixtures if fixture.bye)
    if earlier := len(tournament.awaited) - playing:
        yield f"{counted(earlier, 'table')} from earlier rounds still playing"


def _standings(event: ClubEvent) -> Iterator[str]:
    tournament, names = event.tournament, words.names(event)
    slams = grand_slams(tournament) if tournament.under_way and tournament.playoffs else event.slams
    for place, entrant, card in standings(tournament):
        note = " · qualified" if entrant in tournament.seeds else words.STATUSES[tournament.statuses[entrant]]
        slam = f" {ornament('🏆')}Grand slam!" if entrant in slams else ""
        yield f"**{place}.** {names[entrant]} `{card}`{_guest(event, entrant)}{note}{slam}"


def _season(event: ClubEvent) -> Iterator[str]:
    tournament = event.tournament
    if event.season_cards:
        added = counted(event.season_cards, "card")
        yield f"-# {added} went into the season."
    elif tournament.rounds and not tournament.carried and not gives_honours(tournament):
        why = _why_not(event, NoTitle.FEW_PLAYERS)
        yield f"-# No season points{'' if event.slams else ' or slams'}: {why}."
    if event.cards_too_soon:
        few, count = len(event.cards_too_soon) <= 4, len(event.cards_too_soon)
        who = (
            listed(words.names(event)[each] for each in event.cards_too_soon)
            if few
            else counted(count, "player")
        )
        yield f"-# No season points for {who}: real boards give nobody a second card {_TOO_SOON}."
    if event.has_real_boards and (loose := " ".join(scores.loose_ends(event, tournament))):
        yield f"-# {loose}"
    if has_reopened_games(tournament):
        yield "-# Games that a restore reopened count toward no slam or season points."


@origin_words.register
def _origin(origin: EventGame, _: Seats) -> OriginWords:
    card, board = (card_button(origin.event),), (scores.real_board_button(origin.event),)
    if (billing := origin.billing) is None:
        return OriginWords(terms=f"club night, round {origin.round}", buttons=card, opening=board)
    stage = words.playoff_match(billing.last) if billing.last else f"round {origin.round}"
    game = f", game {billing.game} in a best of {billing.best_of}" if billing.best_of > 1 else ""
    return OriginWords(
        terms=f"{words.FORMATS[billing.format]}, {stage}{game}", heading=stage, buttons=card, opening=board
    )
