"""An event's private screens: one player's part in it, and what its host can do, which always asks first."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from bot.buttons import club as taps
from bot.buttons.codec import Tap
from bot.buttons.game import OpenHand
from bot.model.event import ClubEvent
from bot.model.scene import Scene
from bot.model.scores import Scorer, awaits_a_voucher, to_confirm, to_enter
from bot.model.stats import Board
from bot.render.club.events import scores, words
from bot.render.club.events.bracket import margin
from bot.render.club.events.honours import winners
from bot.render.game.voice import Voice
from bot.render.paging import PageTap, paged
from bot.render.parts import ornament, score
from bot.render.screen import Blank, Button, Form, Row, Screen, Style, in_rows, lines, row_of, some_rows
from bot.render.words import counted, listed, ordinal, sentence
from engine.tournament.fixtures import Finish, Fixture, GameKey
from engine.tournament.pairing import BYE, round_robin
from engine.tournament.progress import all_played
from engine.tournament.ranking import placings, standings
from engine.tournament.state import Format, Status, TournamentPhase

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


def begun(event: ClubEvent) -> Screen:
    return Screen(f"It has begun, and the {'pairings' if event.real_boards else 'hands'} are on their way.")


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


def manage_page(event: ClubEvent, games: Mapping[GameKey, int], page: int = 0) -> Screen:
    """`games` has the ids of those that are being played."""
    awaited = event.tournament.awaited
    people = (
        Button("Remove a player", taps.ChooseToRemove(event.id, 0)),
        Button("Hand over", taps.ChooseHost(event.id, 0)),
    )
    open_to_guests = event.tournament.admits(None)
    running = (
        scores.scores_button(event),
        Button("Add guests", taps.AddGuests(event.id)) if open_to_guests else None,
        Button("Stop repeating", taps.AskToStopRepeating(event.id)) if event.weekly else None,
    )
    settling: dict[GameKey, Tap] = {key: taps.SettleTable(game_id) for key, game_id in games.items()}
    settling |= {key: taps.AskToSettleRealTable(event.id, key) for key in event.real_tables}
    ending = (
        Button(_end_label(event), taps.AskToEndEvent(event.id)),
        Button("Season", taps.ShowBoard(Board.SEASON)),
    )

    def draw(keys: Sequence[GameKey]) -> Screen:
        named = {key: words.table_name(event, key) for key in keys}
        settle = [Button(f"Settle {name}", settling[key]) for key, name in named.items()]
        return Screen(
            lines(
                f"### Manage {words.called(event)}",
                "-# Each change asks first, and is announced in the channel.",
            ),
            box=lines(
                *(f"{sentence(name)}: {words.line_up(event, awaited[key])}" for key, name in named.items())
            ),
            rows=some_rows(*in_rows(settle, 5), running, people, ending),
        )

    return paged(sorted(settling), draw, page, taps.ManageEvent(event.id).turned_to)


def settle_screen(event: ClubEvent, scene: Scene, user_id: int) -> Screen:
    voice, playoff = Voice(scene), bool(event.tournament.playoffs)
    if (own := scene.setup.people.get(user_id)) is not None:
        text = lines(
            "**This is your own game.**",
            voice.scores(),
            "You can settle it only against yourself, which is resigning it. "
            "A moderator can make any other ruling.",
        )
        lose = Button(f"{voice.label(own)} loses", taps.SettleAgainstOne(scene.id, own), Style.DANGER)
        return _confirm(event, text, lose)
    choices = [
        Button(f"{voice.label(seat)} loses", taps.SettleAgainstOne(scene.id, seat), Style.DANGER)
        for seat in range(scene.view.rules.seats)
    ]
    both = None if playoff else Button("Both lose", taps.SettleAgainstBoth(scene.id), Style.DANGER)
    text = lines(
        "**Settle this table?**",
        voice.scores(),
        voice.awaited(),
        "The game ends at these scores, unrated, and can't be reopened. A win counts as a bye.",
        _cost_of_ruling(event, user_id),
    )
    return Screen(text, rows=in_rows(row_of(*choices, both, _back(event)), 1))


def settle_real_table(event: ClubEvent, key: GameKey, user_id: int) -> Screen:
    fixture, told, own = event.real_tables[key], words.labels(event), event.entrant(user_id)
    choices = [
        Button(
            f"{told[event.players[entrant]]} loses", taps.SettleRealTable(event.id, key, side), Style.DANGER
        )
        for side, entrant in enumerate(fixture.entrants)
        if own == entrant or own not in fixture.entrants
    ]
    if own in fixture.entrants:
        cost: str | None = "This is your own game, so you can settle it only against yourself."
        if awaits_a_voucher(event, key):
            cost = lines(cost, "Its score is in, and another player can vouch for that under Enter score.")
    else:
        cost = _cost_of_ruling(event, user_id)
        if not event.tournament.playoffs:
            choices.append(Button("Both lose", taps.SettleRealTable(event.id, key, None), Style.DANGER))
    text = lines(
        f"**Settle {words.line_up(event, fixture)}?**",
        "This is for a game that was not played. A win counts as a bye. If there is a score, enter that.",
        cost,
    )
    return Screen(text, rows=in_rows([*choices, _back(event)], 1))


def guests_form(event: ClubEvent) -> Form:
    """It holds last week's, since the same people tend to come."""
    here = {player.name for player in event.players}
    held = ", ".join(name for name in event.past_guests if name not in here)
    return Form(
        "Add guests", (Blank("names", "Their names, with commas between", 2400, "Pat, Sam B", held=held),)
    )


def guests_added(event: ClubEvent) -> Screen:
    guests = [each for each in event.tournament.guests if event.tournament.is_in(each)]
    who = listed(words.names(event)[each] for each in guests) if len(guests) <= 12 else str(len(guests))
    text = lines(
        f"**Guests:** {who}.",
        "They play on real boards, and you confirm their scores. They have a card, but no rating or season.",
    )
    return done(event, text)


def confirm_stop_repeating(event: ClubEvent) -> Screen:
    text = lines(
        f"Stop {words.called(event)} from coming round every week?", "This one goes ahead, as the last."
    )
    return _confirm(event, text, Button("Stop repeating", taps.StopRepeating(event.id), Style.DANGER))


def _cost_of_ruling(event: ClubEvent, user_id: int) -> str | None:
    tournament = event.tournament
    if (
        tournament.begun
        and event.format is not Format.NIGHT
        and event.entrant(user_id) in tournament.contenders
    ):
        return "**You are playing too, so if you do this, you can take no title from it.**"
    return None


def choose_to_remove(event: ClubEvent, page: int) -> Screen:
    entrants = event.tournament.contenders
    text = "**Remove whom?**" if entrants else "Nobody is in it."
    turn = partial(taps.ChooseToRemove, event.id)
    return _choose(event, text, entrants, partial(taps.AskToRemove, event.id), (_back(event),), page, turn)


def choose_host(event: ClubEvent, user_id: int, page: int) -> Screen:
    others = [
        each
        for each in event.tournament.playing
        if event.players[each].user_id not in (None, user_id, event.host.user_id)
    ]
    myself = None if user_id == event.host.user_id else Button("Host it myself", taps.AskToTakeOver(event.id))
    text = "**Hand it over to whom?**" if others or myself else "Nobody else has joined, to hand it over to."
    turn = partial(taps.ChooseHost, event.id)
    return _choose(
        event, text, others, partial(taps.AskToHandOver, event.id), row_of(_back(event), myself), page, turn
    )


def _choose(
    event: ClubEvent,
    text: str,
    entrants: list[int],
    tap: Callable[[int], Tap],
    last: Row,
    page: int,
    turn: PageTap,
) -> Screen:
    told = words.labels(event)
    buttons = [Button(told[event.players[entrant]], tap(entrant)) for entrant in entrants]
    buttons.sort(key=lambda button: button.label.casefold())
    return paged(buttons, lambda shown: Screen(text, rows=some_rows(*in_rows(shown, 4), last)), page, turn)


def confirm_remove(event: ClubEvent, entrant: int, user_id: int) -> Screen:
    remove = Button("Remove", taps.RemoveEntrant(event.id, entrant), Style.DANGER)
    if entrant == event.entrant(user_id):
        return _confirm(
            event, f"Leave {words.called(event)}? You resign any game that you are playing.", remove
        )
    cost = "They lose any game that they are playing, and can't join again."
    cost = f"{cost} Their results so far stand." if event.tournament.begun else "They can't join again."
    if entrant in event.tournament.guests:
        cost = "They lose any game that has no score yet. To bring them back, add the same name again."
    text = lines(
        f"Remove **{words.names(event)[entrant]}** from {words.called(event)}?",
        cost,
        _cost_of_ruling(event, user_id),
    )
    return _confirm(event, text, remove)


def confirm_hand_over(event: ClubEvent, entrant: int | None) -> Screen:
    """With no `entrant`, the event goes to whoever is asking."""
    who = "yourself" if entrant is None else f"**{words.names(event)[entrant]}**"
    text = f"Make {who} the host of {words.called(event)}, in place of {words.name_of(event, event.host)}?"
    tap = taps.TakeOver(event.id) if entrant is None else taps.HandOver(event.id, entrant)
    return _confirm(event, text, Button("Hand over", tap, Style.GO))


def confirm_end(event: ClubEvent, user_id: int, now: float) -> Screen:
    tournament = event.tournament
    plays = tournament.phase is TournamentPhase.ROUNDS and event.entrant(user_id) in tournament.draw
    if not tournament.begun:
        text = f"Call off {words.called(event)}? It can't be undone."
    elif all_played(tournament):
        return scores.confirm_finish(event, now)
    else:
        costs = (
            "The results stand as they are, and games under way no longer count for it.",
            "Only completed rounds count toward the season or a grand slam." if tournament.rounds else None,
            "For you, an unfinished round counts as a loss, unless you have won your game in it."
            if plays
            else None,
            f"There will be no {'winner' if event.format is Format.NIGHT else 'champion'}.",
        )
        asked = f"End {words.called(event)} now? It can't be undone."
        text = lines(asked, *(f"- {cost}" for cost in costs if cost))
    if event.weekly:
        text = lines(text, "It still comes round again, unless you tap Stop repeating in Manage.")
    return _confirm(event, text, Button(_end_label(event), taps.EndEvent(event.id), Style.DANGER))


def confirm_start(event: ClubEvent) -> Screen:
    text = lines(
        f"Start {words.called(event)} now?",
        f"It is set for {words.moment(event.starts_at)}, so those who have joined may not be here yet.",
    )
    wait = Button("Keep to that time", taps.StayInEvent(event.id))
    return Screen(text, rows=((wait, Button("Start", taps.ConfirmStartEvent(event.id), Style.GO)),))


def done(event: ClubEvent, what: str) -> Screen:
    return Screen(what, rows=((_back(event),),))


def not_changed(event: ClubEvent) -> Screen:
    """For a command whose options were meant for an event that is open already."""
    why = "has begun" if event.tournament.begun else f"is hosted by {words.name_of(event, event.host)}"
    return Screen(
        f"I have kept {words.called(event)} as it is, because it {why}. "
        f"A channel holds one {words.FORMATS[event.format]} at a time."
    )


def _confirm(event: ClubEvent, text: str, button: Button) -> Screen:
    return Screen(text, rows=((_back(event), button),))


def _back(event: ClubEvent) -> Button:
    return Button("Back to Manage", taps.ManageEvent(event.id).turned_to(0))


def _end_label(event: ClubEvent) -> str:
    return f"End the {words.noun(event)}"
