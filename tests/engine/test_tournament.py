from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine.errors import CribbageError
from engine.tournament.bracket import first_round, qualifying_places
from engine.tournament.fixtures import Finish, GameKey, Outcome
from engine.tournament.honours import NoTitle, grand_slams, season_points, why_no_title
from engine.tournament.pairing import BYE
from engine.tournament.progress import advance, begin, end_early
from engine.tournament.ranking import cards, champion, placings
from engine.tournament.state import Format, Status, Tournament, TournamentPhase

SIZES = range(2, 65)


def begun(format, players, draw=None, **terms):
    return begin(Tournament(format, statuses=(Status.IN,) * players, **terms), draw or range(players))


def win(side, spread=10, finish=Finish.PLAYED, score=121, reopened=False):
    scores = (score, score - spread) if side == 0 else (score - spread, score)
    outcome = Outcome(finish, side, 3 if spread > 30 else 2, spread, scores, reopened)
    return replace(outcome, as_bye=not outcome.played)


def won_by(tournament, *winners, **how):
    """The awaited games of these entrants."""
    results = {
        key: win(fixture.entrants.index(winner), **how)
        for key, fixture in tournament.awaited.items()
        for winner in winners
        if winner in fixture.entrants
    }
    return advance(tournament, results)


def run(format, players, *, trouble):
    """Games end in any order. Gives the end, and each game that was dealt, with its players and outcome."""
    chance = Random(f"{format} {players} {trouble}")
    terms = {"length": chance.randint(3, 9), "best_of": chance.choice([1, 3, 5])}
    tournament = begun(format, players, chance.sample(range(players), players), **terms)
    dealt, played = {}, []
    for step in range(2, 200):
        if tournament.over:
            assert not dealt
            return tournament, played
        for key, fixture in tournament.awaited.items():
            if key not in dealt:
                assert all(map(tournament.is_in, fixture.entrants)), "nobody who has gone is dealt in"
                dealt[key] = fixture.entrants
        if format is not Format.LEAGUE:
            assert max(Counter(each for pair in dealt.values() for each in pair).values()) == 1
        results = {}
        for key in [key for key in dealt if chance.random() < 0.8]:
            results[key] = win(chance.randrange(2), chance.randint(1, 50))
            if trouble and chance.random() < 0.1:
                timed_out = win(chance.randrange(2), finish=Finish.TIMED_OUT)
                results[key] = chance.choice([Outcome(Finish.ABSENT), Outcome(Finish.VOID), timed_out])
            played.append((key, dealt.pop(key), results[key]))
        if trouble and chance.random() < 0.3:
            tournament = tournament.with_status(chance.randrange(players), Status.LEFT)
        if trouble and tournament.admits(back := chance.randrange(players)):
            tournament = tournament.with_status(back, Status.IN)
        before = len(tournament.rounds)
        tournament = advance(tournament, results, dealt=dealt, rounds_due=step)
        for fixtures in tournament.rounds[before:]:
            check_new_round(tournament, fixtures)
    raise AssertionError("it never ended")


def check_new_round(tournament, fixtures):
    """Everyone who is still in has one fixture, which is a game unless there is nobody to play."""
    seated = [entrant for fixture in fixtures for entrant in fixture.entrants]
    assert sorted(filter(tournament.is_in, seated)) == tournament.playing
    assert sum(fixture.bye for fixture in fixtures) <= 1
    for fixture in fixtures:
        assert fixture.done == (fixture.bye or not all(map(tournament.is_in, fixture.entrants)))


def check_cards(tournament, played):
    """Against a tally of the games that were dealt, and of the fixtures that were not."""
    points, spread = Counter(), Counter()
    for key, pair, outcome in played:
        if key.round <= len(tournament.rounds) and outcome.winner is not None:
            points[pair[outcome.winner]] += outcome.points
            spread[pair[outcome.winner]] += outcome.spread
            spread[pair[1 - outcome.winner]] -= outcome.spread
    for fixture in (each for fixtures in tournament.rounds for each in fixtures):
        points[fixture.winner] += 2 * (fixture.games[0].finish in (Finish.BYE, Finish.WALKOVER))
    expected = [(points[each], spread[each]) for each in range(len(tournament.statuses))]
    assert [(card.points, card.spread) for card in cards(tournament)] == expected


def check_playoffs(tournament, played, *, trouble):
    matches = [fixture for fixtures in tournament.playoffs for fixture in fixtures if not fixture.bye]
    losers = [fixture.opponent_of(fixture.winner) for fixture in matches]
    assert sorted([*losers, champion(tournament)]) == sorted(tournament.seeds), "all but one lose once"
    assert not any(fixture.bye for fixtures in tournament.playoffs[1:] for fixture in fixtures)
    byes = {fixture.one for fixture in tournament.playoffs[0] if fixture.bye}
    assert byes == set(tournament.seeds[: len(byes)])
    assert [each.place for each in placings(tournament)[:2]] == [1, 2]
    assert placings(tournament)[0].entrant == champion(tournament)
    for fixture in () if trouble else matches:
        games = [
            pair[outcome.winner]
            for key, pair, outcome in played
            if pair == fixture.entrants and key.round > len(tournament.rounds)
        ]
        assert (games.count(fixture.winner), games[-1]) == (tournament.best_of // 2 + 1, fixture.winner)


@pytest.mark.parametrize("trouble", [False, True])
@pytest.mark.parametrize("format", [Format.NIGHT, Format.KNOCKOUT, Format.ACC])
def test_every_field_is_played_to_its_end(format, trouble):
    for players in SIZES:
        tournament, played = run(format, players, trouble=trouble)
        assert tournament.phase is TournamentPhase.FINISHED
        check_cards(tournament, played)
        if format is Format.KNOCKOUT or (format is Format.ACC and (tournament.playoffs or not trouble)):
            check_playoffs(tournament, played, trouble=trouble)
        if format is Format.KNOCKOUT:
            assert tournament.seeds == tournament.draw
            continue
        fixtures = [fixture for fixtures in tournament.rounds for fixture in fixtures]
        owed = Counter(entrant for fixture in fixtures for entrant in fixture.entrants)
        if trouble:
            assert max(owed.values()) <= tournament.length
            assert len(tournament.rounds) == tournament.length or len(tournament.playing) < 2
            continue
        assert owed == dict.fromkeys(range(players), tournament.length)
        if tournament.length < players:
            assert len({frozenset((each.one, each.other)) for each in fixtures}) == len(fixtures)
        if format is Format.ACC:
            best = sorted(cards(tournament), reverse=True)[: max(2, (players + 3) // 4)]
            assert [cards(tournament)[seed] for seed in tournament.seeds] == best


@pytest.mark.parametrize("trouble", [False, True])
def test_in_a_league_everyone_is_owed_one_game_with_everyone(trouble):
    for players in SIZES if trouble else [*range(2, 17), 63, 64]:
        tournament, played = run(Format.LEAGUE, players, trouble=trouble)
        assert tournament.phase is TournamentPhase.FINISHED
        check_cards(tournament, played)
        met = [tuple(sorted(each.entrants)) for fixtures in tournament.rounds for each in fixtures]
        byes = [(each,) for each in range(players) if players % 2]
        if len(tournament.playing) >= 2:
            assert sorted(met) == sorted([*combinations(range(players), 2), *byes])
        if not trouble:
            assert len(played) == players * (players - 1) // 2
            assert cards(tournament)[champion(tournament)] == max(cards(tournament))


@pytest.mark.parametrize(
    ("entrants", "qualifiers", "byes"), [(60, 15, 1), (108, 27, 5), (132, 33, 31), (3, 2, 0)]
)
def test_the_published_figures(entrants, qualifiers, byes):
    assert qualifying_places(entrants) == qualifiers
    assert sorted(each.one for each in first_round(range(qualifiers)) if each.bye) == list(range(byes))


def test_first_plays_last_and_the_best_are_kept_apart():
    pairs = [(each.one, each.other) for each in first_round(range(1, 8))]
    assert pairs == [(1, BYE), (4, 5), (2, 7), (3, 6)]


def test_the_higher_seed_deals_first_and_then_the_loser_and_a_skunk_is_one_win():
    final, dealers = begun(Format.KNOCKOUT, 2, [1, 0], best_of=3), []
    for winner in (1, 0, 0):
        (fixture,) = final.awaited.values()
        dealers.append(fixture.entrants[final.dealer(fixture)])
        final = won_by(final, winner, spread=40)
    assert (dealers, champion(final)) == ([1, 0, 1], 0)


def test_a_match_whose_games_keep_having_no_result_goes_to_the_higher_seed():
    final = begun(Format.KNOCKOUT, 2, [1, 0])
    for game in (1, 2, 3):
        assert champion(final) is None
        final = advance(final, {GameKey(1, 1, game): Outcome(Finish.VOID)})
    assert champion(final) == 1


@pytest.mark.parametrize("draw", [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]])
def test_a_tie_for_the_last_place_goes_to_the_game_between_them(draw):
    # 0 wins all three. 1, 2 and 3 beat each other in a ring, and 1 and 2 end level.
    spreads = {(0, 1): 5, (0, 2): 5, (0, 3): 20, (2, 1): 5, (1, 3): 5, (3, 2): 5}
    tournament = begun(Format.ACC, 4, draw, length=3)
    while tournament.phase is TournamentPhase.ROUNDS:
        results = {
            key: win(side, spreads[pair])
            for key, each in tournament.awaited.items()
            for side, pair in enumerate([(each.one, each.other), (each.other, each.one)])
            if pair in spreads
        }
        tournament = advance(tournament, results)
    assert cards(tournament)[1] == cards(tournament)[2]
    assert tournament.seeds == (0, 2)


def test_a_tie_between_those_who_never_met_goes_to_lot():
    for draw in ([0, 1, 2, 3, 4, 5], [2, 1, 0, 5, 4, 3]):
        assert won_by(begun(Format.ACC, 6, draw, length=1), 0, 1, 2).seeds == tuple(draw[:2])


def test_a_leagues_rounds_follow_the_calendar_and_not_the_results():
    league = won_by(begun(Format.LEAGUE, 4), 0, 1)
    assert (len(league.rounds), league.awaited, league.over) == (1, {}, False)
    assert {key.round for key in advance(league, {}, rounds_due=3).awaited} == {2, 3}


def test_the_bye_follows_the_draw():
    for first in range(3):
        night = begun(Format.NIGHT, 3, [first, *(each for each in range(3) if each != first)])
        assert [fixture.one for fixture in night.rounds[0] if fixture.bye] == [first]


@pytest.mark.parametrize("leavers", list(combinations(range(1, 5), 2)))
def test_nobody_has_a_second_bye_because_others_have_left(leavers):
    night = begun(Format.NIGHT, 5)
    for entrant in leavers:
        night = night.with_status(entrant, Status.LEFT)
    night = advance(night, dict.fromkeys(night.awaited, win(0)))
    first, second = (fixture.one for fixtures in night.rounds for fixture in fixtures if fixture.bye)
    assert first == 0 != second


def night_won_by_the_lower_numbers(players, rounds, length=None, **how):
    night = begun(Format.NIGHT, players, length=length or rounds)
    for _ in range(rounds):
        night = won_by(night, *(min(each.entrants) for each in night.awaited.values()), **how)
    return night


def test_a_card_adds_to_the_season_only_if_four_played():
    assert season_points(night_won_by_the_lower_numbers(4, 3)) == {0: 6, 1: 4}
    assert season_points(night_won_by_the_lower_numbers(3, 3)) == {}


def test_a_bye_counts_towards_a_slam_and_the_season():
    night = night_won_by_the_lower_numbers(5, 3)
    assert night.rounds[0][0].entrants == (0,)
    assert (season_points(night)[0], 0 in grand_slams(night)) == (6, True)


def test_only_completed_rounds_count():
    short = end_early(night_won_by_the_lower_numbers(5, 2, length=3))
    assert (season_points(short), grand_slams(short)) == ({}, set())
    longer = end_early(won_by(night_won_by_the_lower_numbers(4, 3, length=5), 0))
    assert (str(cards(longer)[0]), season_points(longer), grand_slams(longer)) == (
        "8/4 +40",
        {0: 6, 1: 4},
        {0},
    )


GIFTS = [{"finish": Finish.RESIGNED, "score": 60}, {"finish": Finish.SETTLED, "score": 110, "spread": 50}]


@pytest.mark.parametrize("gift", GIFTS)
def test_wins_that_were_not_played_give_nobody_a_slam_or_season_points(gift):
    farmed = night_won_by_the_lower_numbers(4, 9, **gift)
    assert (str(cards(farmed)[0]), season_points(farmed), grand_slams(farmed)) == ("18/9 +0", {}, set())


def test_a_game_that_is_given_up_past_half_way_was_played():
    night = night_won_by_the_lower_numbers(4, 3, finish=Finish.RESIGNED, score=61)
    assert (str(cards(night)[0]), season_points(night)[0], grand_slams(night)) == ("6/3 +30", 6, {0})


@pytest.mark.parametrize("gift", [*GIFTS, {"finish": Finish.TIMED_OUT, "score": 0, "spread": 0}])
def test_one_win_that_was_not_played_is_a_bye_and_two_in_three_are_too_many(gift):
    one = won_by(won_by(night_won_by_the_lower_numbers(4, 2, length=3), 0, **gift), 1, 2, 3)
    assert (str(cards(one)[0]), season_points(one)[0], grand_slams(one)) == ("6/3 +20", 6, {0})
    two = night_won_by_the_lower_numbers(4, 1, length=3)
    for _ in range(2):
        two = won_by(
            won_by(two, 0, **gift),
            *(min(each.entrants) for each in two.awaited.values() if 0 not in each.entrants),
        )
    assert (two.over, cards(two)[0].wins) == (True, 3)
    assert 0 not in {*season_points(two), *grand_slams(two)}


def test_a_slam_needs_four_to_have_played():
    assert grand_slams(night_won_by_the_lower_numbers(3, 3)) == set()


def test_whoever_ends_a_night_early_loses_the_round_that_they_cut_short():
    leading = night_won_by_the_lower_numbers(4, 3, length=5)
    assert grand_slams(end_early(leading, by=3)) == {0}
    assert grand_slams(end_early(leading, by=0)) == set()
    assert season_points(end_early(leading, by=1)) == {0: 6}
    left = night_won_by_the_lower_numbers(4, 2, length=5).with_status(0, Status.LEFT)
    left = advance(
        left, {key: win(each.entrants.index(min(each.entrants))) for key, each in left.awaited.items()}
    )
    assert (grand_slams(end_early(left)), grand_slams(end_early(left, by=0))) == ({0}, set())


def test_a_reopened_game_goes_toward_no_honour():
    night = won_by(won_by(night_won_by_the_lower_numbers(4, 3, length=4), 0, reopened=True), 1, 2, 3)
    assert (night.over, cards(night)[0].points, season_points(night)[0]) == (True, 8, 6)
    knockout = won_by(won_by(begun(Format.KNOCKOUT, 4), 0, 1), 0, reopened=True)
    assert why_no_title(knockout, champion(knockout)) is NoTitle.REOPENED


def test_a_title_needs_four_to_have_played_and_its_winner_half_of_their_games():
    def why(players, *rounds):
        knockout = begun(Format.KNOCKOUT, players)
        for gift in rounds:
            others = [min(each.entrants) for each in knockout.awaited.values() if 0 not in each.entrants]
            knockout = won_by(won_by(knockout, *others), 0, **gift)
        assert champion(knockout) == 0
        return why_no_title(knockout, 0)

    assert why(2, {}) is NoTitle.FEW_PLAYERS
    assert why(4, {}, GIFTS[0]) is None
    assert why(8, GIFTS[0], GIFTS[1], {}) is NoTitle.FEW_GAMES


@pytest.mark.parametrize("draw", [[0], [0, 1], [0, 1, 1], [0, 1, 3]])
def test_a_draw_that_is_not_the_field_is_refused(draw):
    with pytest.raises(CribbageError, match="the draw must hold"):
        begun(Format.KNOCKOUT, 3, draw)
