from dataclasses import replace

import pytest

from engine.board_score import read_board_score
from engine.tournament.fixtures import Finish, GameKey, Outcome
from engine.tournament.honours import NoTitle, grand_slams, season_points, why_no_title
from engine.tournament.progress import advance, all_played, begin, corrected, with_outcome
from engine.tournament.ranking import cards, champion
from engine.tournament.state import Format, Status, Tournament

FIRST, SECOND = (Outcome.of(read_board_score(typed), Finish.REAL_BOARD) for typed in ("121-100", "100-121"))
SEMI_FINAL, FINAL = GameKey(1, 1), GameKey(2, 1)


def after(rounds, format, players=4, **terms):
    """With the first-named winning every game so far."""
    tournament = begin(Tournament(format, statuses=(Status.IN,) * players, **terms), range(players))
    for _ in range(rounds):
        tournament = advance(tournament, dict.fromkeys(tournament.awaited, FIRST), may_finish=False)
    return tournament


def test_an_event_can_be_held_just_short_of_its_end():
    held = after(2, Format.KNOCKOUT)
    assert (all_played(after(1, Format.KNOCKOUT)), all_played(held), champion(held)) == (False, True, None)
    assert champion(advance(corrected(held, FINAL, SECOND), {})) == 1


def test_another_winner_takes_the_place_in_a_match_that_has_not_begun():
    eight = advance(after(1, Format.KNOCKOUT, 8), {GameKey(2, 2): FIRST})
    redrawn = corrected(eight, GameKey(1, 1), SECOND)
    assert [each.entrants for each in redrawn.playoffs[1]] == [(7, 3), (1, 2)]
    assert redrawn.playoffs[1][1].done
    assert corrected(eight, GameKey(1, 1), SECOND, begun={GameKey(2, 1)}) is None
    assert corrected(eight, GameKey(1, 3), SECOND) is None
    assert corrected(after(2, Format.KNOCKOUT, 8), GameKey(1, 1), SECOND) is None


def test_a_match_that_is_now_level_takes_the_next_round_back():
    won_in_two = after(2, Format.KNOCKOUT, best_of=3)
    assert list(corrected(won_in_two, SEMI_FINAL, SECOND).awaited) == [GameKey(1, 1, 3)]
    assert corrected(won_in_two, SEMI_FINAL, SECOND, begun={FINAL}) is None


def test_no_correction_leaves_a_game_that_should_never_have_been_played():
    match = after(1, Format.KNOCKOUT, 2, best_of=3)
    level = advance(match, {GameKey(1, 1, 2): SECOND})
    assert all_played(corrected(level, GameKey(1, 1, 2), FIRST))
    decided = advance(level, {GameKey(1, 1, 3): FIRST}, may_finish=False)
    assert corrected(decided, GameKey(1, 1, 2), FIRST) is None


@pytest.mark.parametrize("begun", [(), (FINAL,)])
def test_the_seeds_follow_the_cards_until_a_playoff_game_has_begun(begun):
    qualified = after(1, Format.ACC, length=1)
    winner, loser = qualified.rounds[0][0].entrants
    changed = corrected(qualified, GameKey(1, 1), SECOND, begun)
    assert cards(changed)[loser].wins == 1
    assert (winner in changed.seeds, loser in changed.seeds) == (bool(begun), not begun)


def test_guests_do_not_make_up_the_number_and_take_no_season_points():
    night = advance(after(3, Format.NIGHT, 6, length=3), {})
    best = max(points := season_points(night), key=points.get)
    assert season_points(replace(night, guests=(best,))).keys() == points.keys() - {best}
    assert season_points(replace(night, guests=(3, 4, 5))) == {}


def test_one_win_over_a_guest_on_ones_own_word_costs_every_honour():
    night = advance(after(3, Format.NIGHT, 6, length=3), {})
    winner, guest = night.rounds[0][2].entrants
    night = replace(night, guests=(guest,))
    assert winner in season_points(night).keys() & grand_slams(night)
    unseen = with_outcome(night, GameKey(1, 3), replace(FIRST, unconfirmed=(1,)))
    assert winner not in season_points(unseen).keys() | grand_slams(unseen)


def test_a_title_needs_each_beaten_playoff_opponent_to_have_confirmed_it():
    won = advance(after(3, Format.KNOCKOUT, 8), {})
    assert why_no_title(won, 0) is None
    assert why_no_title(replace(won, guests=(0,)), 0) is NoTitle.GUEST
    typed_by_a_friend = with_outcome(won, GameKey(3, 1), replace(FIRST, unconfirmed=(1,)))
    assert why_no_title(typed_by_a_friend, 0) is NoTitle.UNCONFIRMED
