"""What an event's host can do, which always asks first."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.buttons import club as taps
from bot.buttons.codec import Tap
from bot.model.event import ClubEvent
from bot.model.scene import Scene
from bot.model.scores import awaits_a_voucher
from bot.model.stats import Board
from bot.render.club.events import scores, words
from bot.render.game.voice import Voice
from bot.render.paging import PageTap, paged
from bot.render.screen import Blank, Button, Form, Row, Screen, Style, in_rows, lines, row_of, some_rows
from bot.render.words import listed, sentence
from engine.tournament.fixtures import GameKey
from engine.tournament.progress import all_played
from engine.tournament.state import Format, TournamentPhase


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


def begun(event: ClubEvent) -> Screen:
    return Screen(f"It has begun, and the {'pairings' if event.real_boards else 'hands'} are on their way.")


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
