"""One player's part in an event: their card, joining and leaving."""

from collections.abc import Iterator, Mapping, Sequence

from bot.buttons import club as taps
from bot.buttons.game import OpenHand
from bot.model.event import ClubEvent
from bot.model.scores import Scorer, to_confirm, to_enter
from bot.render.club.events import scores, words
from bot.render.club.events.bracket import margin
from bot.render.club.events.honours import winners
from bot.render.paging import paged
from bot.render.parts import ornament, score
from bot.render.screen import Button, Screen, Style, lines, some_rows
from bot.render.words import counted, ordinal, sentence
from engine.tournament.fixtures import Finish, Fixture, GameKey
from engine.tournament.pairing import BYE, round_robin
from engine.tournament.ranking import placings, standings
from engine.tournament.state import Format, Status

_MOST_HANDS = 4
_NO_WINNER = {
    Finish.SETTLED: "settled against you both",
    Finish.ABSENT: "you both ran out of time",
    Finish.WALKOVER: "you had both withdrawn",
    Finish.VOID: "no result",
    Finish.CARRIED: "its score was not kept",
}
_HOW = {
    Finish.RESIGNED: ", by resignation",
    Finish.TIMED_OUT: ", on time",
    Finish.SETTLED: ", by a ruling",
    Finish.WALKOVER: ", by walkover",
}
_GONE = {
    Status.LEFT: "You have left.",
    Status.DROPPED: "You were dropped for running out of time.",
    Status.REMOVED: "You were removed.",
}


def card_page(event: ClubEvent, entrant: int, games: Mapping[GameKey, int], page: int) -> Screen:
    """`games` has the ids of those that they are playing."""
    top = lines(f"### Your card in {words.called(event)}", _place(event, entrant), *_next(event, entrant))
    hands = tuple(
        Button(
            "My hand" if len(games) == 1 else f"My hand, round {key.round}", OpenHand(game_id), Style.CHOSEN
        )
        for key, game_id in list(games.items())[:_MOST_HANDS]
    )
    join = Button("Join", taps.JoinEvent(event.id), Style.GO) if _may_return(event, entrant) else None
    board = scores.real_board_button(event.id) if games else None
    reader = Scorer(event.players[entrant], runs_it=False)
    if event.has_real_boards and event.tournament.under_way:
        has_scores = to_enter(event, reader) or to_confirm(event, reader)
        board = scores.scores_button(event) if has_scores else board

    def draw(results: Sequence[str]) -> Screen:
        return Screen(
            top,
            box=lines("### Your games" if results else None, *results),
            rows=some_rows(hands, [board, join]),
        )

    return paged(
        [*_results(event, entrant), *_to_come(event, entrant)],
        draw,
        page,
        taps.ShowEventCard(event.id).turned_to,
    )


def _may_return(event: ClubEvent, entrant: int) -> bool:
    return not event.tournament.is_in(entrant) and event.tournament.admits(entrant)


def _place(event: ClubEvent, entrant: int) -> str | None:
    tournament = event.tournament
    order = placings(tournament) if tournament.over else standings(tournament)
    mine = next((each for each in order if each.entrant == entrant), None)
    if mine is None or not (tournament.rounds or tournament.over):
        return None
    tied = sum(each.place == mine.place for each in order) > 1
    joint = "Joint " if tied else ""
    qualifying = " in qualifying" if tournament.playoffs and not tournament.over else ""
    card = f" · `{mine.card}`" if tournament.rounds else ""
    return f"**{joint}{ordinal(mine.place)}** of {len(order)}{qualifying}{card}"


def _next(event: ClubEvent, entrant: int) -> Iterator[str]:
    tournament, names = event.tournament, words.names(event)
    if tournament.over:
        won = (
            f"{ornament('🏆')}You are the champion!" if event.title_won_at else f"{ornament('🏆')}You won it!"
        )
        yield won if entrant in winners(event) else "It is over."
        return
    playing = [each for each in tournament.awaited.values() if entrant in each.entrants]
    if len(playing) == 1:
        real = next((key for key, each in event.real_tables.items() if each is playing[0]), None)
        where = f" on a real board, at table {real.table}" if real else ""
        yield f"**Now:** you play {names[playing[0].opponent_of(entrant)]}{where}."
    elif playing:
        yield f"**Now:** you have {counted(len(playing), 'game')} to finish."
    if not tournament.is_in(entrant):
        back = " Tap Join to play from the next round." if _may_return(event, entrant) else ""
        yield _GONE[tournament.statuses[entrant]] + back
    elif entrant not in tournament.contenders:
        yield "You have been knocked out." if entrant in tournament.seeds else "You did not qualify."
    elif tournament.playoffs:
        yield from _next_in_playoffs(event, entrant, playing=bool(playing))
    elif upcoming := next(_to_come(event, entrant), None):
        yield f"**Next:** {upcoming[0].lower()}{upcoming[1:]}."
    elif len(tournament.rounds) < tournament.length and event.format is not Format.LEAGUE:
        number = len(tournament.rounds) + 1
        yield f"**Next:** round {number} {words.begins(event)} when this one's last game ends."
    elif event.format is Format.ACC:
        yield f"**Next:** when this round ends, the top {tournament.qualifying_places} go through."
    elif not playing:
        yield "You have played all your games."


def _next_in_playoffs(event: ClubEvent, entrant: int, *, playing: bool) -> Iterator[str]:
    fixtures, names = event.tournament.playoffs[-1], words.names(event)
    if len(fixtures) > 1:
        # Matches feed the next round in pairs: 0 with 1, 2 with 3, and so on.
        mine = next(at for at, each in enumerate(fixtures) if entrant in each.entrants)
        beside = fixtures[mine + 1 if mine % 2 == 0 else mine - 1]
        rival = (
            f"the winner of {words.line_up(event, beside)}" if beside.winner is None else names[beside.winner]
        )
        stage = words.playoff_round(len(fixtures))
        when = "Next, if you win" if playing else "Next"
        yield f"**{when}:** {rival}, in the {stage}, when this round ends."


def _results(event: ClubEvent, entrant: int) -> Iterator[str]:
    tournament, names = event.tournament, words.names(event)
    for number, fixtures in enumerate(tournament.every_round, 1):
        for fixture in (each for each in fixtures if entrant in each.entrants):
            stage, playoff = sentence(words.round_name(tournament, number)), number > len(tournament.rounds)
            if fixture.bye:
                yield f"{stage}: a bye" if playoff else f"{stage}: a bye · `{fixture.card(entrant)}`"
            else:
                result = (_match if playoff else _game)(event, fixture, entrant)
                yield f"{stage} v {names[fixture.opponent_of(entrant)]}: {result}"


def _game(event: ClubEvent, fixture: Fixture, entrant: int) -> str:
    if not fixture.done:
        return "unfinished" if event.tournament.over else "being played"
    (game,), side = fixture.games, fixture.entrants.index(entrant)
    if game.winner is None:
        return _NO_WINNER[game.finish]
    how = _HOW.get(game.finish) or f" {score(game.scores[side], game.scores[1 - side])}"
    if game.finish is Finish.REAL_BOARD:
        doubt = ", disputed" if game.disputers else ", unconfirmed"
        how += doubt if game.in_doubt else "" if event.real_boards else ", on a real board"
    if game.winner != side:
        return f"lost{how} · `{game.card(side)}`"
    as_bye = ", which counts as a bye" if game.as_bye or game.disputers else ""
    return f"**won**{how}{as_bye} · `{game.card(side)}`"


def _match(event: ClubEvent, fixture: Fixture, entrant: int) -> str:
    if fixture.done:
        return f"{'**won**' if fixture.winner == entrant else 'lost'}{margin(event, fixture, entrant)}"
    state = _game(event, fixture, entrant)
    so_far = score(fixture.wins(entrant), fixture.wins(fixture.opponent_of(entrant)))
    return f"{state}, {so_far} in games" if fixture.games else state


def _to_come(event: ClubEvent, entrant: int) -> Iterator[str]:
    """A league's fixtures are known from the start."""
    tournament, names = event.tournament, words.names(event)
    if event.format is not Format.LEAGUE or tournament.over or not tournament.is_in(entrant):
        return
    for number, pairings in list(enumerate(round_robin(tournament.draw), 1))[len(tournament.rounds) :]:
        other = next(sum(pairing) - entrant for pairing in pairings if entrant in pairing)
        against = (
            ": a bye" if other == BYE else f" v {names[other]}{words.STATUSES[tournament.statuses[other]]}"
        )
        yield f"Round {number}{against}, <t:{round(event.round_opens_at(number))}:f>"


def welcome(event: ClubEvent) -> Screen:
    if event.tournament.begun:
        return Screen("You are in, from the next round. I'll call you to each game.")
    when = f" It starts {words.moment(event.starts_at)}." if event.starts_at else ""
    return Screen(f"You are in.{when} I'll call you to each game.")


def confirm_leave(event: ClubEvent, entrant: int) -> Screen:
    if event.format is Format.NIGHT:
        tables = event.real_tables.items()
        unscored = any(entrant in each.entrants and not event.slip_for(key) for key, each in tables)
        cost = lines(
            "You lose your game on a real board, unless you enter its score first." if unscored else None,
            "You keep your card, and can join again before the last round begins."
            if event.tournament.admits(entrant)
            else "You keep your card. The last round has begun, so you can't come back.",
        )
    elif event.tournament.playoffs:
        cost = "Your opponent goes through, even if you win a game that you are in. You can't come back."
    elif len(event.tournament.rounds) == event.tournament.length:
        cost = "The last round has been dealt, so you can't come back, or be champion."
    elif event.format is Format.LEAGUE:
        cost = (
            "You lose each later game by walkover, and can't be champion, "
            "unless you join again before the last round is dealt."
        )
    else:
        cost = "You can't qualify unless you join again before the last round is dealt."
    stay = Button("Stay in", taps.StayInEvent(event.id))
    leave = Button("Leave", taps.ConfirmLeaveEvent(event.id), Style.DANGER)
    return Screen(lines(f"Leave {words.called(event)}?", cost), rows=((stay, leave),))


def farewell(event: ClubEvent, entrant: int) -> Screen:
    tournament, said = event.tournament, ["You have left."]
    dealt = (each for key, each in tournament.awaited.items() if key not in event.real_tables)
    if any(entrant in each.entrants for each in dealt):
        said.append("Finish or resign any game that you are in.")
    if tournament.begun and tournament.admits(entrant):
        said.append("To come back, tap Join before the last round begins.")
    return Screen(" ".join(said))


STAYING = Screen("Nothing has changed.")
