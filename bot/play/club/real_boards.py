"""What people do at an event's real boards. Each function gives the event as it then stands.

A player's own score is a `Slip` until the other side confirms it. Whoever runs the event may enter anyone
else's, which vouches for it: it is on the cards at once, and is played once its winner has confirmed it,
unless its loser disputes it. A correction is on the cards at once too, unless it favours whoever makes it.
"""

from collections.abc import Collection
from dataclasses import replace

from bot.model.event import (
    Announcement,
    AnnouncementKind,
    ClubEvent,
    EventRefusal,
    MayYetBeDisputed,
    ScoreRefusal,
    Slip,
)
from bot.model.pace import DAY, MINUTE
from bot.model.player import DELETED, Player
from bot.model.refusal import Refused
from bot.model.scores import Scorer, mark_of, may_vouch, side_to_confirm, side_to_dispute, witnesses
from bot.play.club.changes import noted, ruled_on
from engine.tournament import progress
from engine.tournament.fixtures import Finish, Fixture, GameKey, Outcome, tables
from engine.tournament.state import Format, Status, Tournament

# From the last score to the end, so that it too can be put right.
LAST_LOOK_SECONDS = 15 * MINUTE
# No table has a clock, but an event that has been forgotten must not hold its channel for ever.
NIGHT_LAPSE_SECONDS, LAPSE_SECONDS = 2 * DAY, 30 * DAY


def real_table(event: ClubEvent, key: GameKey) -> Fixture:
    fixture = event.tournament.fixture_at(key)
    known = key in event.tournament.awaited or event.tournament.outcome_at(key)
    if not (fixture and known and event.is_on_real_board(key, fixture)):
        raise Refused(ScoreRefusal.NO_SUCH_TABLE)
    return fixture


def check_may_enter(event: ClubEvent, key: GameKey, by: Scorer) -> None:
    if by.side_in(event, real_table(event, key)) is None and not by.runs_it:
        raise Refused(ScoreRefusal.NOT_YOUR_TABLE)


def asked_for_board(event: ClubEvent, key: GameKey, entrant: int) -> ClubEvent:
    if (key, entrant) in event.boards_asked:
        return event
    other = event.tournament.awaited[key].opponent_of(entrant)
    event = replace(event, boards_asked=(*event.boards_asked, (key, entrant)))
    return noted(event, Announcement(AnnouncementKind.BOARD_ASKED, (entrant, other), game=key))


def entered(
    event: ClubEvent, key: GameKey, outcome: Outcome, by: Scorer, begun: Collection[GameKey]
) -> ClubEvent:
    """To enter the score that is there already is to confirm it."""
    check_may_enter(event, key, by)
    fixture, known = real_table(event, key), event.score_at(key)
    agreed = known if known and _agrees(outcome, known) else None
    if key not in event.tournament.awaited:
        if agreed is None or event.slip_for(key) or side_to_confirm(event, key, by) is None:
            raise Refused(ScoreRefusal.COUNTED)
        return confirmed(event, key, mark_of(fixture, agreed), by, begun)
    if agreed and side_to_confirm(event, key, by) is not None:
        return confirmed(event, key, mark_of(fixture, agreed), by, begun)
    own = by.side_in(event, fixture)
    if own is None:
        outcome = agreed or _in_place_of(known, replace(outcome, unconfirmed=_members(event, fixture)))
        event = ruled_on(event, by.player) if outcome.unconfirmed else event
        event = _counted(event, key, replace(outcome, vouched=True))
        return _with_request(event, key, by)
    if agreed:
        return event
    outcome = _in_place_of(known, replace(outcome, unconfirmed=(1 - own,)))
    if _hosts_a_guest(event, fixture, by) and outcome.winner != own:
        return _counted(event, key, replace(outcome, unconfirmed=()))
    if _hosts_a_guest(event, fixture, by) and not _has_witness(event, fixture):
        return _counted(event, key, outcome)
    return _with_request(_with_slip(event, key, outcome), key, by)


def confirmed(event: ClubEvent, key: GameKey, mark: int, by: Scorer, begun: Collection[GameKey]) -> ClubEvent:
    outcome = _as_shown(event, key, mark)
    if may_vouch(event, key, by):
        return _with_request(_counted(event, key, replace(outcome, vouched=True)), key, by)
    if (side := side_to_confirm(event, key, by)) is None:
        raise Refused(ScoreRefusal.NOT_YOURS_TO_CONFIRM if outcome.unconfirmed else ScoreRefusal.CONFIRMED)
    outcome = replace(outcome, unconfirmed=tuple(each for each in outcome.unconfirmed if each != side))
    if key in event.tournament.awaited:
        return _counted(event, key, outcome)
    if not event.slip_for(key):
        return _with_result(event, key, outcome, begun)
    if outcome.unconfirmed:
        return _with_slip(event, key, outcome)
    asker = next(
        each.by
        for each in reversed(event.announcements)
        if each.what is AnnouncementKind.TO_CONFIRM and each.game == key and each.by
    )
    return _put_right(event, key, outcome, asker, begun)


def disputed(event: ClubEvent, key: GameKey, mark: int, by: Scorer, begun: Collection[GameKey]) -> ClubEvent:
    """A correction that was waiting is dropped. A score that is on the cards stays there, in doubt."""
    outcome, fixture = _as_shown(event, key, mark), real_table(event, key)
    if (side := side_to_dispute(event, key, by)) is None:
        raise Refused(ScoreRefusal.NOT_YOURS_TO_DISPUTE)
    kept = event.tournament.outcome_at(key) if event.slip_for(key) else None
    outcomes = (outcome, kept) if kept else (outcome,)
    event = noted(event, Announcement(AnnouncementKind.DISPUTED, fixture.entrants, by.player, key, outcomes))
    if kept:
        return _with_slip(event, key, None)
    return _with_result(event, key, replace(outcome, disputed=(*outcome.disputed, side)), begun)


def corrected(
    event: ClubEvent, key: GameKey, outcome: Outcome, by: Scorer, begun: Collection[GameKey]
) -> ClubEvent:
    """By someone who runs the event. One in their own favour waits for their opponent."""
    fixture, old = real_table(event, key), event.tournament.outcome_at(key)
    if old is None:
        raise Refused(ScoreRefusal.NO_SUCH_TABLE)
    if (outcome.scores, outcome.big_hands) == (old.scores, old.big_hands):
        raise Refused(ScoreRefusal.UNCHANGED)
    own, event = by.side_in(event, fixture), _at_their_cost(event, fixture, by)
    others, losers = set(_members(event, fixture)) - {own}, _losers_by(old, outcome)
    if own is not None and 1 - own in losers:
        outcome = replace(outcome, unconfirmed=(1 - own,))
        # Even if it is to wait, so that nobody is asked to confirm what would be refused.
        put_right = _put_right(event, key, outcome, by.player, begun)
        if _hosts_a_guest(event, fixture, by) and not _has_witness(event, fixture):
            return put_right
        return _with_request(replace(_with_slip(event, key, outcome), expires_at=0), key, by)
    if _is_confirmed(old):
        # One person's word will do for a slip in the loser's score, but not to change who won.
        vouched = old.winner == outcome.winner
        outcome = replace(outcome, unconfirmed=tuple(sorted(losers & others)), vouched=vouched)
    else:
        same_game = (old.finish, old.winner, old.big_hands) == (
            outcome.finish,
            outcome.winner,
            outcome.big_hands,
        )
        kept = old.unconfirmed if old.winner == outcome.winner else ()
        # Whoever gains by a mere slip of the finger need not confirm again.
        unconfirmed = tuple(sorted({*kept, *(losers & others if same_game else others)}))
        # Nor will it for a change of winner that is made in two steps.
        vouched = (own is None or old.vouched) and _agreed_winner(event, key) in (None, outcome.winner)
        outcome = _in_place_of(old, replace(outcome, unconfirmed=unconfirmed, vouched=vouched))
    return _with_request(_put_right(event, key, outcome, by.player, begun), key, by)


def with_time_to_dispute(event: ClubEvent, before: ClubEvent, now: float) -> ClubEvent:
    """Once a score has come to rest on its loser's silence."""
    if event.scores_on_silence <= before.scores_on_silence:
        return event
    # Its last look begins afresh, so that it does not end by itself any sooner.
    return replace(event, disputes_until=now + LAST_LOOK_SECONDS, expires_at=0)


def check_time_to_dispute(event: ClubEvent, now: float) -> None:
    """Otherwise a host could enter a win for a friend, and end the event before its loser had seen it."""
    if event.may_yet_be_disputed(now):
        raise Refused(MayYetBeDisputed(round(event.disputes_until)))


def settled(event: ClubEvent, key: GameKey, loser: int | None, by: Scorer) -> ClubEvent:
    """For a table that has no score to give. Against one side, or with None against both."""
    fixture = event.real_tables.get(key)
    if fixture is None:
        raise Refused(ScoreRefusal.COUNTED)
    if by.side_in(event, fixture) not in (None, loser):
        raise Refused(EventRefusal.OWN_GAME)
    if loser is None and event.tournament.playoffs:
        raise Refused(EventRefusal.NEEDS_A_WINNER)
    if loser not in (None, 0, 1):
        raise Refused(ScoreRefusal.NO_SUCH_TABLE)
    # Any score that was entered is kept, to tell whether the ruling went against it.
    slip = event.slip_for(key)
    outcome = Outcome.unplayed(Finish.SETTLED, None if loser is None else 1 - loser)
    outcome = replace(outcome, scores=slip.scores if slip else (0, 0), as_bye=True)
    event = _counted(_at_their_cost(event, fixture, by), key, outcome)
    return noted(event, Announcement(AnnouncementKind.SETTLED, by=by.player, game=key))


def in_play(event: ClubEvent) -> set[GameKey]:
    """The tables that wait even for a player who has left, so that leaving dodges no score that is in."""

    def can_wait_for(entrant: int) -> bool:
        return event.tournament.statuses[entrant] is not Status.REMOVED and event.players[entrant] != DELETED

    slipped = {each.game for each in event.slips}
    return {
        key
        for key, fixture in event.real_tables.items()
        if key in slipped and all(map(can_wait_for, fixture.entrants))
    }


def followed_up(event: ClubEvent, before: Tournament, now: float) -> ClubEvent:
    """Once it has gone on from `before`: with any new pairings announced, and its own end timed."""
    tournament = event.tournament
    if not (event.has_real_boards and tournament.under_way):
        return event
    walked_over = before.awaited.keys() - tournament.awaited.keys()
    event = replace(event, slips=tuple(each for each in event.slips if each.game not in walked_over))
    if event.expires_at and tournament == before:
        if now < event.expires_at:
            return _with_pairings(event)
        lapsed = replace(event, tournament=progress.end_early(tournament))
        return noted(lapsed, Announcement(AnnouncementKind.LAPSED))
    if progress.all_played(tournament):
        return replace(event, expires_at=now + LAST_LOOK_SECONDS)
    patience = NIGHT_LAPSE_SECONDS if event.format is Format.NIGHT else LAPSE_SECONDS
    return _with_pairings(replace(event, expires_at=now + patience if event.real_tables else 0))


def may_finish(event: ClubEvent, now: float) -> bool:
    return not event.has_real_boards or (
        0 < event.expires_at <= now and progress.all_played(event.tournament)
    )


def _with_pairings(event: ClubEvent) -> ClubEvent:
    """Those of the latest round, unless they are the last that were announced."""
    rounds = event.tournament.every_round
    paired = [each for each in tables(rounds[-1]).values() if event.is_never_dealt(each)]
    entrants = tuple(entrant for fixture in paired for entrant in fixture.entrants)
    news = Announcement(AnnouncementKind.PAIRED, entrants, game=GameKey(len(rounds), 0))
    last = next((each for each in reversed(event.announcements) if each.what is news.what), None)
    return event if news == last or all(each.done for each in paired) else noted(event, news)


def _agrees(typed: Outcome, known: Outcome) -> bool:
    same = (typed.finish, typed.scores) == (known.finish, known.scores)
    return same and typed.big_hands in ((), known.big_hands)


def _is_confirmed(outcome: Outcome) -> bool:
    return outcome.finish is Finish.REAL_BOARD and not outcome.unconfirmed


def _agreed_winner(event: ClubEvent, key: GameKey) -> int | None:
    """By the last score that both had confirmed, and that has since been corrected."""
    replaced = (
        each.outcomes[0]
        for each in reversed(event.announcements)
        if each.what is AnnouncementKind.CORRECTED and each.game == key
    )
    return next((outcome.winner for outcome in replaced if _is_confirmed(outcome)), None)


def _favours(side: int, old: Outcome, new: Outcome) -> bool:
    def held(outcome: Outcome) -> int:
        return sum(outcome.big_hands[side]) if outcome.big_hands else 0

    # As they would stand once confirmed.
    old, new = (replace(each, unconfirmed=()) for each in (old, new))
    return new.card(side) > old.card(side) or held(new) > held(old)


def _losers_by(old: Outcome, new: Outcome) -> set[int]:
    return {1 - side for side in (0, 1) if _favours(side, old, new)}


def _in_place_of(old: Outcome | None, new: Outcome) -> Outcome:
    """A loser's dispute outlives a change of score, and to have entered a better one is to dispute it."""
    if old is None or old.finish is not Finish.REAL_BOARD:
        return new
    overruled = _losers_by(old, new) - set(old.unconfirmed)
    return replace(new, disputed=tuple(sorted({*old.disputed, *overruled} - {new.winner})))


def _as_shown(event: ClubEvent, key: GameKey, mark: int) -> Outcome:
    fixture, outcome = real_table(event, key), event.score_at(key)
    if outcome is None or mark_of(fixture, outcome) != mark:
        raise Refused(ScoreRefusal.CHANGED)
    return outcome


def _members(event: ClubEvent, fixture: Fixture) -> tuple[int, ...]:
    """The sides that can speak for themselves."""
    return tuple(
        side for side, entrant in enumerate(fixture.entrants) if entrant not in event.tournament.guests
    )


def _hosts_a_guest(event: ClubEvent, fixture: Fixture, by: Scorer) -> bool:
    """At their own table, where they would have to confirm their own score."""
    return by.player.user_id == event.host.user_id and len(_members(event, fixture)) == 1


def _has_witness(event: ClubEvent, fixture: Fixture) -> bool:
    return any(map(event.tournament.is_in, witnesses(event, fixture)))


def _at_their_cost(event: ClubEvent, fixture: Fixture, by: Scorer) -> ClubEvent:
    return ruled_on(event, by.player) if by.side_in(event, fixture) is None else event


def _with_slip(event: ClubEvent, key: GameKey, outcome: Outcome | None) -> ClubEvent:
    others = tuple(each for each in event.slips if each.game != key)
    return replace(event, slips=(*others, Slip(key, outcome)) if outcome else others)


def _with_request(event: ClubEvent, key: GameKey, by: Scorer) -> ClubEvent:
    outcome = event.score_at(key)
    if not (outcome and outcome.unconfirmed):
        return event
    return noted(
        event, Announcement(AnnouncementKind.TO_CONFIRM, by=by.player, game=key, outcomes=(outcome,))
    )


def _counted(event: ClubEvent, key: GameKey, outcome: Outcome) -> ClubEvent:
    tournament = progress.record(event.tournament, {key: outcome})
    return replace(_with_slip(event, key, None), tournament=tournament, expires_at=0)


def _put_right(
    event: ClubEvent, key: GameKey, outcome: Outcome, by: Player, begun: Collection[GameKey]
) -> ClubEvent:
    old, entrants = event.tournament.outcome_at(key), real_table(event, key).entrants
    assert old is not None
    event = noted(event, Announcement(AnnouncementKind.CORRECTED, entrants, by, key, (old, outcome)))
    return replace(_with_result(event, key, outcome, begun), expires_at=0)


def _with_result(event: ClubEvent, key: GameKey, outcome: Outcome, begun: Collection[GameKey]) -> ClubEvent:
    """In place of the one on the cards. The seeds and the bracket follow, if they still can."""
    before, slipped = event.tournament, (each.game for each in event.slips)
    after = progress.corrected(before, key, outcome, {*begun, *slipped})
    if after is None:
        raise Refused(ScoreRefusal.BRACKET_MOVED_ON)
    news = [Announcement(AnnouncementKind.QUALIFIED, after.seeds)] if after.seeds != before.seeds else []
    # A match may now be over, and its next game's score with it.
    slips = (each for each in event.slips if each.game in after.awaited or after.outcome_at(each.game))
    return noted(_with_slip(replace(event, tournament=after, slips=tuple(slips)), key, None), *news)
