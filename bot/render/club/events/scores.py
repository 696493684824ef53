"""An event's real boards: the pairings, and entering, confirming and correcting their scores."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.buttons import club as taps
from bot.model.event import Announcement, AnnouncementKind, ClubEvent, MayYetBeDisputed, ScoreRefusal
from bot.model.scores import (
    Scorer,
    awaits_a_voucher,
    is_hosts_game,
    mark_of,
    may_vouch,
    side_to_dispute,
    to_confirm,
    to_correct,
    to_enter,
    witnesses,
)
from bot.render.club.events import words
from bot.render.paging import as_page, first_page, paged
from bot.render.parts import without_markers
from bot.render.refusal import word, word_each
from bot.render.screen import Blank, Button, Choice, Form, Menu, Screen, Style, in_rows, lines, some_rows
from bot.render.words import counted, listed, sentence
from engine.tournament.fixtures import Finish, Fixture, GameKey, Outcome, tables
from engine.tournament.honours import short_changed
from engine.tournament.progress import advance, all_played
from engine.tournament.state import Format, Tournament

SCORE_BLANKS, HAND_BLANKS = ("first", "second"), ("first_hands", "second_hands")
_MOST_ABOVE_MENTIONS = 8
_CORRECTIONS_A_PAGE = 12
_MOST_NAMED = 6

_REFUSALS = {
    ScoreRefusal.NO_SUCH_TABLE: "That game is not on a real board, or the draw has changed since.",
    ScoreRefusal.NOT_YOUR_TABLE: "Only the two at that table, or the host, can enter its score.",
    ScoreRefusal.NO_DEALT_GAME: "You have no dealt game in this event just now, to move to a real board.",
    ScoreRefusal.TOO_LATE_TO_MOVE: "A game can move to a real board only in its first deal.",
    ScoreRefusal.COUNTED: "That game has its result already. If it is wrong, the host can correct it.",
    ScoreRefusal.CHANGED: "That score has been changed since, so I have done nothing.",
    ScoreRefusal.CONFIRMED: "That score has been confirmed already.",
    ScoreRefusal.NOT_YOURS_TO_CONFIRM: "That score is waiting for someone else to confirm it.",
    ScoreRefusal.NOT_YOURS_TO_DISPUTE: "You have answered for that score already, or it is not your game.",
    ScoreRefusal.UNCHANGED: "That is the score already, so nothing has changed.",
    ScoreRefusal.BRACKET_MOVED_ON: (
        "A later game has begun that rests on who won this one, so only the loser's score can change."
    ),
}
word_each(_REFUSALS)
word(MayYetBeDisputed, lambda it: _time_to_dispute(it.until))


class TableQuestion(NamedTuple):
    """Something that these people are asked to answer."""

    user_ids: list[int]
    screen: Screen
    # Whether a game is waiting for the answer.
    pressing: bool


def scores_button(event: ClubEvent) -> Button | None:
    if event.real_tables:
        return Button("Enter score", taps.OpenScores(event.id), Style.GO)
    has_any = event.has_real_boards and event.tournament.under_way and to_correct(event)
    return Button("Scores", taps.OpenScores(event.id)) if has_any else None


def real_board_button(event_id: int) -> Button:
    return Button("Real board", taps.UseRealBoard(event_id))


def score_form(event: ClubEvent, key: GameKey) -> Form:
    """It holds any score that has been entered, so that one figure can be changed."""
    fixture, known, told = _fixture(event, key), event.score_at(key), words.labels(event)
    known = known if known and known.finish is Finish.REAL_BOARD else None
    names = [without_markers(told[event.players[entrant]]) for entrant in fixture.entrants]
    scores = map(str, known.scores) if known else ("", "")
    hands = [", ".join(map(str, each)) for each in (known and known.big_hands) or ((), ())]
    return Form(
        sentence(words.game_name(event, key)),
        (
            *(
                Blank(blank, f"{name}'s score", 12, example, held=held)
                for blank, name, example, held in zip(SCORE_BLANKS, names, ("121", "95"), scores, strict=True)
            ),
            *(
                Blank(blank, f"{name}'s 24s, 28s, 29s", 30, "24, 28", required=False, held=held)
                for blank, name, held in zip(HAND_BLANKS, names, hands, strict=True)
            ),
        ),
    )


def scores_page(event: ClubEvent, reader: Scorer, page: int = 0, said: str | None = None) -> Screen:
    """All that this reader could enter or confirm. `said` is what they have just done."""
    enter, confirm = to_enter(event, reader), to_confirm(event, reader)
    vouch = [key for key in confirm if may_vouch(event, key, reader)]
    correct = Button("Correct a score", taps.ChooseToCorrect(event.id, 0))
    last = (
        correct if reader.runs_it and to_correct(event) else None,
        finish_button(event) if reader.runs_it else None,
    )
    keys = list(dict.fromkeys([*enter, *confirm]))
    nothing = None if keys or said else "There is no score for you to enter or confirm just now."

    def buttons(key: GameKey) -> Iterator[Button]:
        name = _short_name(event, key)
        if key in enter:
            yield Button(sentence(name), taps.EnterScore(event.id, key))
        if key in vouch:
            yield _confirm_button(event, key, f"Vouch for {name}", expected=False)
        elif key in confirm:
            own = reader.side_in(event, _fixture(event, key))
            yield _confirm_button(
                event, key, f"Confirm {name}", expected=own not in _score(event, key).disputed
            )
        if side_to_dispute(event, key, reader) is not None:
            yield _dispute_button(event, key, f"Dispute {name}")

    def line(key: GameKey) -> str:
        fixture, known = _fixture(event, key), event.score_at(key)
        game = (
            f"{words.result_of(event, fixture, known)} · {_awaited(event, key)}"
            if known
            else words.line_up(event, fixture)
        )
        return f"**{sentence(_short_name(event, key))}:** {game}"

    def draw(shown: Sequence[GameKey]) -> Screen:
        caution = "-# Vouch only for a score that you have seen for yourself." if vouch else None
        return Screen(
            lines(said, nothing),
            box=lines("### Scores to come", *map(line, shown), caution, _cost(event, reader))
            if shown
            else "",
            rows=some_rows(*in_rows([button for key in shown for button in buttons(key)], 3), last),
        )

    return paged(keys, draw, page, partial(taps.ShowScores, event.id))


def after_scoring(event: ClubEvent, key: GameKey) -> str:
    """What came of entering, confirming or correcting a score."""
    fixture, known = event.tournament.fixture_at(key), event.score_at(key)
    if not (fixture and known):
        return "The draw has changed since."
    result = f"**{words.result_of(event, fixture, known)}.**"
    if event.slip_for(key):
        return f"{result} It counts once it is confirmed {_confirmers(event, key)}."
    if known.rests_on_silence:
        return f"{result} It counts, unless {_named(event, _unconfirmed(event, key))} disputes it."
    if known.unconfirmed:
        return f"{result} It is on the cards, and is still {_awaited(event, key)}."
    return f"{result} It is confirmed."


def corrections_page(event: ClubEvent, reader: Scorer, page: int) -> Screen:
    def line(key: GameKey) -> str:
        outcome = event.tournament.outcome_at(key)
        assert outcome is not None
        waits = f" · {_awaited(event, key)}" if outcome.unconfirmed and not event.slip_for(key) else ""
        result = words.result_of(event, _fixture(event, key), outcome)
        return f"**{sentence(_short_name(event, key))}:** {result}{waits}"

    def choice(key: GameKey) -> Choice:
        pair = " v ".join(words.labels(event)[event.players[each]] for each in _fixture(event, key).entrants)
        return Choice(sentence(_short_name(event, key)), taps.CorrectScore(event.id, key), detail=pair)

    keys = to_correct(event)
    pages = max(1, math.ceil(len(keys) / _CORRECTIONS_A_PAGE))
    page = min(page, pages - 1)
    shown = keys[page * _CORRECTIONS_A_PAGE :][:_CORRECTIONS_A_PAGE]
    menu = Menu("Choose a game", tuple(map(choice, shown))) if shown else None
    screen = Screen(
        lines("### Correct which score?", "-# The change is announced in the channel, with your name."),
        box=lines(*map(line, shown), _cost(event, reader)),
        rows=some_rows((menu,), (Button("Back", taps.ShowScores(event.id, 0)),)),
    )
    return as_page(screen, page, pages, partial(taps.ChooseToCorrect, event.id))


def finish_button(event: ClubEvent) -> Button | None:
    if not all_played(event.tournament):
        return None
    return Button("Finish", taps.AskToFinishEvent(event.id), Style.GO)


def confirm_finish(event: ClubEvent, now: float) -> Screen:
    ends = loose_ends(event, advance(event.tournament, {}))
    to_scores = taps.ShowScores(event.id, 0)
    if event.may_yet_be_disputed(now):
        wait = _time_to_dispute(round(event.disputes_until))
        return Screen(lines(wait, *ends), rows=((Button("Scores", to_scores),),))
    corrections = {entrant for each in event.slips for entrant in _unconfirmed(event, each.game)}
    text = lines(
        f"Finish {words.called(event)} now? No score can be corrected after that.",
        f"A correction that waits for {_named(event, corrections)} would be dropped."
        if corrections
        else None,
        *ends,
    )
    finish = Button("Finish", taps.FinishEvent(event.id), Style.GO)
    return Screen(text, rows=((Button("Not yet", to_scores), finish),))


def _time_to_dispute(until: int) -> str:
    return (
        "A player has yet to confirm a loss, and may still dispute it. "
        f"This can end once they answer, or else <t:{until}:R>."
    )


def loose_ends(event: ClubEvent, ended: Tournament) -> Iterator[str]:
    """Who has not confirmed a score that is on the cards, and who loses out if it ends so."""
    silent, disputing = set[int](), set[int]()
    for _, fixture, outcome in ended.results():
        for side in outcome.unconfirmed:
            (disputing if side in outcome.disputers else silent).add(fixture.entrants[side])
    if silent:
        yield f"A score is not confirmed by {_named(event, silent)}."
    if disputing:
        yield f"A score is disputed by {_named(event, disputing)}, which makes that win a bye."
    if (silent or disputing) and any(short := short_changed(ended)):
        missed = defaultdict(list)
        for who, honour in zip(short, ("more season points", "a grand slam", "the title"), strict=True):
            if who:
                missed[_named(event, who)].append(honour)
        gains = "; ".join(f"{names} would have {listed(honours)}" for names, honours in missed.items())
        yield f"With every score confirmed, {gains}."
    elif silent and not any(outcome.in_doubt for _, _, outcome in ended.results()):
        yield "Nobody loses out by that."


def choose_game(event: ClubEvent, keys: Sequence[GameKey]) -> Screen:
    """In a league, a player may have several."""
    buttons = [Button(f"Round {key.round}", taps.AgreeToRealBoard(event.id, key)) for key in keys[-20:]]
    return Screen("Which round's game will you play on a real board?", rows=in_rows(buttons, 4))


def board_asked(event: ClubEvent, key: GameKey, *, agreed: bool) -> Screen:
    game = words.line_up(event, _fixture(event, key))
    if not agreed:
        return Screen(f"I have asked to move {game} to a real board. Until you both agree, its clock runs.")
    text = f"**{game} is on a real board,** with no clock. When it is over, one of you enters the score."
    return Screen(text, rows=((Button("Enter score", taps.EnterScore(event.id, key), Style.GO),),))


def question_in(event: ClubEvent, announcement: Announcement) -> TableQuestion | None:
    """None if it is for the channel, or needs no answer by now."""
    key = announcement.game
    if key is None or not event.tournament.under_way:
        return None
    if announcement.what is AnnouncementKind.BOARD_ASKED:
        return _board_question(event, key, *announcement.entrants)
    if not _is_to_confirm(event, announcement) or _needs_witness(event, key):
        return None
    fixture, guests = _fixture(event, key), event.tournament.guests
    entrants = (fixture.entrants[side] for side in _score(event, key).unconfirmed)
    asked = (event.host if entrant in guests else event.players[entrant] for entrant in entrants)
    user_ids = [player.user_id for player in asked if player.user_id]
    return TableQuestion(user_ids, _to_confirm(event, announcement), pressing=bool(event.slip_for(key)))


def announced(event: ClubEvent, announcement: Announcement) -> Screen | None:
    """What the channel is told of its real boards."""
    key = announcement.game
    assert key is not None
    if announcement.what is AnnouncementKind.PAIRED:
        return _pairings(event, announcement) if key.round == len(event.tournament.every_round) else None
    if announcement.what is AnnouncementKind.CORRECTED:
        return _correction(event, announcement)
    if announcement.what is AnnouncementKind.DISPUTED:
        return _dispute(event, announcement)
    if _is_to_confirm(event, announcement) and _needs_witness(event, key):
        return _to_confirm(event, announcement)
    return None


def _pairings(event: ClubEvent, announcement: Announcement) -> Screen | None:
    """To be read out."""
    tournament = event.tournament
    if not tournament.under_way:
        return None
    number, fixtures = len(tournament.every_round), tournament.every_round[-1]
    of = "" if tournament.playoffs else f" of {tournament.length}"
    heading = f"## {sentence(words.round_name(tournament, number))}{of}"
    paired = [
        f"**Table {table}:** {words.how_it_stands(event, GameKey(number, table, len(each.games) + 1), each)}"
        for table, each in tables(fixtures).items()
    ]
    paired += [f"**Bye:** {words.line_up(event, each)}" for each in fixtures if each.bye]
    pings = tuple(user_id for each in announcement.entrants if (user_id := event.players[each].user_id))
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)
    reading = Button("Standings", taps.OpenEvent(event.id)), Button("My card", taps.ShowEventCard(event.id))

    def draw(shown: Sequence[str]) -> Screen:
        rows = some_rows((scores_button(event), *reading))
        # A mention in an embed would call nobody, so they go first when the pairings may need one.
        if len(paired) > _MOST_ABOVE_MENTIONS:
            return Screen(lines(heading, mentions), box=lines(*shown), rows=rows, pings=pings)
        return Screen(lines(heading, *shown, mentions and f"-# {mentions}"), rows=rows, pings=pings)

    return first_page(paired, draw, taps.ShowEventTables(event.id))


def _correction(event: ClubEvent, announcement: Announcement) -> Screen:
    assert announcement.game is not None
    assert announcement.by is not None
    key, fixture, (old, new) = (
        announcement.game,
        Fixture(announcement.entrants[0], announcement.entrants[1]),
        announcement.outcomes,
    )
    tournament = event.tournament
    follows = None
    if key.round > len(tournament.rounds):
        follows = "The bracket follows." if old.winner != new.winner else None
    elif tournament.playoffs:
        follows = "The cards follow, but the seeds do not change once a playoff game has begun."
    pings = tuple(user_id for each in fixture.entrants if (user_id := event.players[each].user_id))
    text = lines(
        f"{words.name_of(event, announcement.by)} corrected a score in {words.called(event)}, "
        f"{words.game_name(event, key)}.",
        f"Now: **{words.result_of(event, fixture, new)}**",
        f"Was: {words.result_of(event, fixture, old)}",
        follows,
        " ".join(f"<@{user_id}>" for user_id in pings),
    )
    return Screen(text, pings=pings)


def _dispute(event: ClubEvent, announcement: Announcement) -> Screen:
    assert announcement.game is not None
    assert announcement.by is not None
    fixture = Fixture(announcement.entrants[0], announcement.entrants[1])
    denied, *kept = (words.result_of(event, fixture, each) for each in announcement.outcomes)
    told = (event.host, *(event.players[each] for each in fixture.entrants))
    pings = tuple(dict.fromkeys(each.user_id for each in told if each.user_id and each != announcement.by))
    disputer = words.name_of(event, announcement.by)
    text = lines(
        f"{disputer} disputes a {'correction' if kept else 'score'} "
        f"in {words.called(event)}, {words.game_name(event, announcement.game)}: {denied}.",
        f"It stays as it was: **{kept[0]}**"
        if kept
        else f"The win counts as a bye until {disputer} confirms it. The host can correct the score.",
        " ".join(f"<@{user_id}>" for user_id in pings),
    )
    return Screen(text, pings=pings)


def _board_question(event: ClubEvent, key: GameKey, asker: int, asked: int) -> TableQuestion | None:
    user_id = event.players[asked].user_id
    if not user_id or key not in event.tournament.awaited or key in event.real_tables:
        return None
    text = lines(
        f"**{words.names(event)[asker]} asks to play on a real board** in {words.called(event)}, "
        f"{words.game_name(event, key)}.",
        "If you agree, I put the dealt game away, and one of you enters the score. If not, just play on.",
    )
    agree = Button("Agree", taps.AgreeToRealBoard(event.id, key), Style.GO)
    return TableQuestion([user_id], Screen(text, rows=((agree,),)), pressing=True)


def _is_to_confirm(event: ClubEvent, announcement: Announcement) -> bool:
    """And has been neither confirmed nor changed since."""
    key = announcement.game
    is_request = announcement.what is AnnouncementKind.TO_CONFIRM and event.tournament.under_way
    known = event.score_at(key) if is_request and key else None
    if not (known and known.unconfirmed):
        return False
    # One side's answer must not keep the other from being asked.
    return [replace(each, unconfirmed=known.unconfirmed) for each in announcement.outcomes] == [known]


def _to_confirm(event: ClubEvent, announcement: Announcement) -> Screen:
    assert announcement.game is not None
    assert announcement.by is not None
    key, outcome = announcement.game, _score(event, announcement.game)
    awaited, waits = key in event.tournament.awaited, bool(event.slip_for(key))
    deed = "asks to correct it" if waits and not awaited else "entered it"
    if waits:
        follows = _counts_once(event, key)
    elif outcome.disputers:
        follows = f"It is {_awaited(event, key)}, so the win counts as a bye until both have confirmed it."
    elif outcome.rests_on_silence:
        deed, follows = "vouched for it", "It is on the cards, and counts unless you dispute it."
    else:
        who = "its winner confirms it, unless it is disputed" if outcome.vouched else "both have confirmed it"
        follows = f"It is on the cards, and counts as played once {who}."
    text = lines(
        f"**{words.result_of(event, _fixture(event, key), outcome)}.**",
        f"{words.name_of(event, announcement.by)} {deed} "
        f"in {words.called(event)}, {words.game_name(event, key)}.",
        follows,
        "**Is that right?**",
    )
    if awaited:
        deny = None if _needs_witness(event, key) else Button("Change it", taps.EnterScore(event.id, key))
    else:
        silent = (
            _fixture(event, key).entrants[side] for side in {*outcome.unconfirmed} - {*outcome.disputed}
        )
        deny = _dispute_button(event, key, "Dispute") if set(silent) - set(event.tournament.guests) else None
    return Screen(text, rows=some_rows((_confirm_button(event, key, "Confirm"), deny)))


def _counts_once(event: ClubEvent, key: GameKey) -> str:
    """For whoever is asked to confirm a slip. Only a witness is asked in the channel."""
    if _needs_witness(event, key):
        return f"It counts once it is confirmed {_confirmers(event, key)}."
    guests = set(_unconfirmed(event, key)) & set(event.tournament.guests)
    return f"It counts once you confirm it{f' for {_named(event, guests)}' if guests else ''}."


def _dispute_button(event: ClubEvent, key: GameKey, label: str) -> Button:
    return Button(label, taps.DisputeScore(event.id, key, mark_of(_fixture(event, key), _score(event, key))))


def _named(event: ClubEvent, entrants: Collection[int]) -> str:
    names = [words.names(event)[entrant] for entrant in sorted(entrants)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [counted(len(names) - _MOST_NAMED + 1, "other")]
    return listed(names)


def _confirm_button(event: ClubEvent, key: GameKey, label: str, *, expected: bool = True) -> Button:
    confirm = taps.ConfirmScore(event.id, key, mark_of(_fixture(event, key), _score(event, key)))
    return Button(label, confirm, Style.GO if expected else Style.PLAIN)


def _unconfirmed(event: ClubEvent, key: GameKey) -> list[int]:
    return [_fixture(event, key).entrants[side] for side in _score(event, key).unconfirmed]


def _needs_witness(event: ClubEvent, key: GameKey) -> bool:
    for_guest = any(entrant in event.tournament.guests for entrant in _unconfirmed(event, key))
    return for_guest and is_hosts_game(event, _fixture(event, key))


def _confirmers(event: ClubEvent, key: GameKey) -> str:
    entrants, names = _unconfirmed(event, key), words.names(event)
    who = listed(names[entrant] for entrant in entrants)
    if _needs_witness(event, key):
        return f"for {who}, by any other player or a moderator"
    if awaits_a_voucher(event, key) and witnesses(event, _fixture(event, key)):
        return f"by {who}, or another player vouches for it under Enter score"
    return f"for {who}, by the host" if entrants[0] in event.tournament.guests else f"by {who}"


def _awaited(event: ClubEvent, key: GameKey) -> str:
    if not event.slip_for(key) and (sides := _score(event, key).disputers):
        return f"disputed by {_named(event, [_fixture(event, key).entrants[side] for side in sides])}"
    if awaits_a_voucher(event, key):
        return f"to be confirmed by {_named(event, _unconfirmed(event, key))} or another player"
    return f"to be confirmed {_confirmers(event, key)}"


def _cost(event: ClubEvent, reader: Scorer) -> str | None:
    playing = event.entrant(reader.player.user_id) in event.tournament.contenders
    if not (reader.runs_it and playing and event.format is not Format.NIGHT):
        return None
    return (
        "-# You are playing too. If you enter a score for another member, or correct anyone else's, "
        "you can take no title."
    )


def _short_name(event: ClubEvent, key: GameKey) -> str:
    """A game that is being played in the latest round is only `table 2`."""
    latest = key.round == len(event.tournament.every_round) and key in event.tournament.awaited
    return f"table {key.table}" if latest else words.game_name(event, key)


def _fixture(event: ClubEvent, key: GameKey) -> Fixture:
    fixture = event.tournament.fixture_at(key)
    assert fixture is not None
    return fixture


def _score(event: ClubEvent, key: GameKey) -> Outcome:
    outcome = event.score_at(key)
    assert outcome is not None
    return outcome
