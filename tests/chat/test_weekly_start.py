from datetime import UTC, datetime

import pytest

from bot.chat.start_time.moments import read_weekly
from bot.model.refusal import Refused
from bot.render.refusal import explain

# A Monday. The clocks go forward on the 8th in America, and on the 29th in Britain.
NOW = datetime(2026, 3, 2, 12, tzinfo=UTC).timestamp()


def weeks(typed, count, now=NOW):
    weekly = read_weekly(typed, now)
    for _ in range(count):
        yield datetime.fromtimestamp(weekly.at, UTC).strftime("%d %H:%M")
        weekly = weekly.following(weekly.at)


@pytest.mark.parametrize(
    "typed",
    [
        "every Tuesday 7pm ET",
        "Tuesdays at 7pm EST",
        "each tue 19:00 New York",
        "Weekly, Tuesday 7pm ET",
        "tomorrow 7pm ET every week",
    ],
)
def test_it_keeps_to_the_local_clock(typed):
    assert list(weeks(typed, 2)) == ["04 00:00", "10 23:00"]


def test_a_skipped_time_comes_an_hour_later_for_that_week_only():
    sunday = datetime(2026, 3, 21, tzinfo=UTC).timestamp()
    assert list(weeks("every Sunday 1:30am London", 3, sunday)) == ["22 01:30", "29 01:30", "05 00:30"]


def test_summer_time_by_name_means_the_place_and_utc_means_utc():
    october = datetime(2026, 10, 19, tzinfo=UTC).timestamp()
    assert list(weeks("every Tuesday 7pm BST", 2, october)) == ["20 18:00", "27 19:00"]
    assert list(weeks("every Tuesday 7pm UTC+1", 2, october)) == ["20 18:00", "27 18:00"]


def test_weeks_that_have_gone_by_are_passed_over():
    weekly = read_weekly("every Tuesday 7pm UTC", NOW)
    assert weekly.following(NOW + 20 * 86400).local == datetime(2026, 3, 24, 19, tzinfo=UTC).replace(
        tzinfo=None
    )
    assert read_weekly("Tuesday 7pm UTC", NOW) is None


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("every Tuesday 7pm MST", "whether your clocks change"),
        ("every Tuesday 7pm GMT", "whether your clocks change"),
        ("every Tuesday 7:30 ET", "`weekly 3 Mar 7:30pm New York`"),
        ("every other week on Tuesdays 7pm ET", "only once a week"),
        ("every Tuesday 7pm", "your time zone"),
    ],
)
def test_a_doubt_is_refused_with_its_cause(typed, why):
    with pytest.raises(Refused) as refused:
        read_weekly(typed, NOW)
    assert why in explain(refused.value.refusal)
