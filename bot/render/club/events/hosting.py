"""What an event's host can do. Each action asks first."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.buttons import club as taps
from bot.buttons.codec import Tap
from bot.model.event import ClubEvent
from bot.model.scene import Scene
from bot.model.stats import Board
from bot.render.club.events import words
from bot.render.game.voice import Voice
from bot.render.paging import PageTap, paged
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines, row_of, some_rows
from bot.render.words import sentence
from engine.tournament.fixtures import GameKey
from engine.tournament.state import Format, TournamentPhase


def manage_page(event: ClubEvent, games: Mapping[GameKey, int], page: int = 0) -> Screen:
    """`games` has the ids of those that are being played."""
    awaited = event.tournament.awaited
    people = (
        Button("Remove a player", taps.ChooseToRemove(event.id, 0)),
        Button("Hand over", taps.ChooseHost(event.id, 0)),
    )
    ending = (
        Button(_end_label(event), taps.AskToEndEvent(event.id), Style.DANGER),
        Button("Season", taps.ShowBoard(Board.SEASON)),
    )

    def draw(keys: Sequence[GameKey]) -> Screen:
        named = {key: words.table_name(event, key) for key in keys}
        settle = [Button(f"Settle {name}", taps.SettleTable(games[key])) for key, name in named.items()]
        return Screen(
            lines(
                f"### Manage {words.called(event)}",
                "Each of these asks first, and is announced in the channel.",
            ),
            box=lines(
                *(f"{sentence(name)}: {words.line_up(event, awaited[key])}" for key, name in named.items())
            ),
            rows=(*in_rows(settle, 5), people, ending),
        )

    return paged(list(games), draw, page, taps.ManageEvent(event.id).turned_to)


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
        if event.players[each].user_id not in (user_id, event.host.user_id)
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
    text = lines(
        f"Remove **{words.names(event)[entrant]}** from {words.called(event)}?",
        f"{cost} Their results so far stand." if event.tournament.begun else "They can't join again.",
        _cost_of_ruling(event, user_id),
    )
    return _confirm(event, text, remove)


def confirm_hand_over(event: ClubEvent, entrant: int | None) -> Screen:
    """With no `entrant`, the event goes to whoever is asking."""
    who = "yourself" if entrant is None else f"**{words.names(event)[entrant]}**"
    text = f"Make {who} the host of {words.called(event)}, in place of {words.name_of(event, event.host)}?"
    tap = taps.TakeOver(event.id) if entrant is None else taps.HandOver(event.id, entrant)
    return _confirm(event, text, Button("Hand over", tap, Style.DANGER))


def confirm_end(event: ClubEvent, user_id: int) -> Screen:
    tournament = event.tournament
    plays = tournament.phase is TournamentPhase.ROUNDS and event.entrant(user_id) in tournament.draw
    if not tournament.begun:
        text = f"Call off {words.called(event)}? It can't be undone."
    else:
        text = lines(
            f"End {words.called(event)} now? It can't be undone.",
            "The results stand as they are, and games under way no longer count for it.",
            "Only completed rounds count toward the season or a grand slam." if tournament.rounds else None,
            "For you, an unfinished round counts as a loss, unless you have won your game in it."
            if plays
            else None,
            None if event.format is Format.NIGHT else "There will be no champion.",
        )
    return _confirm(event, text, Button(_end_label(event), taps.EndEvent(event.id), Style.DANGER))


def confirm_start(event: ClubEvent) -> Screen:
    text = lines(
        f"Start {words.called(event)} now?",
        f"It is set for {words.moment(event.starts_at)}, so those who have joined may not be here yet.",
    )
    wait = Button("Keep to that time", taps.StayInEvent(event.id))
    return Screen(text, rows=((wait, Button("Start", taps.ConfirmStartEvent(event.id), Style.DANGER)),))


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
