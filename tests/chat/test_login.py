import pytest

from bot.chat.serve import SPARE_LOGINS, seconds_before_login

DAY = 86_400


def wait(remaining, seconds_left, shards=1):
    return seconds_before_login(
        {"total": 1000, "remaining": remaining, "reset_after": 1000 * seconds_left}, shards
    )


def test_ordinary_restarts_never_wait():
    assert {wait(1000 - used, DAY) for used in range(500)} == {0}


@pytest.mark.parametrize("shards", [1, 4])
@pytest.mark.parametrize("uptime", [0.5, 11, 60])
def test_a_crash_loop_never_uses_up_the_days_logins(uptime, shards):
    now, remaining, longest = 0, 1000, 0
    while (now := now + (waited := wait(remaining, DAY - now, shards))) < DAY - uptime:
        now, remaining, longest = now + uptime, remaining - shards, max(longest, waited)
    assert SPARE_LOGINS <= remaining < 500
    assert longest < 200 * shards


def test_with_none_to_spare_it_waits_for_the_new_day():
    assert wait(0, 600) == wait(SPARE_LOGINS, 600) == 600
