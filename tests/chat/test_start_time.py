from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.start_time import read_start
from bot.model.refusal import Refused
from bot.model.start_time import StartHasPassed, StartNeedsZone, StartTooFar, UnknownZone, UnreadableStart


def utc(written):
    return datetime.fromisoformat(f"2026-{written}+00:00").timestamp()


# A Thursday. New York's clocks go forward on the 8th.
NOW = utc("03-05 12:00")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 2 hours", "03-05 14:00"),
        ("90m", "03-05 13:30"),
        ("1h30", "03-05 13:30"),
        ("in half an hour", "03-05 12:30"),
        ("1 day and 1.5 hrs from now", "03-06 13:30"),
        ("8pm ET", "03-06 01:00"),
        ("8 P.M. eastern time", "03-06 01:00"),
        ("Monday 8pm EST", "03-10 00:00"),
        ("20:00 UTC", "03-05 20:00"),
        ("9:00 GMT", "03-06 09:00"),
        ("12am utc", "03-06 00:00"),
        ("tonight 7:30 London", "03-05 19:30"),
        ("tomorrow at noon, New York", "03-06 17:00"),
        ("friday midnight utc", "03-07 00:00"),
        ("thurs 9am Europe/Paris", "03-12 08:00"),
        ("8pm UTC+5:30", "03-05 14:30"),
        ("20:00-0800", "03-06 04:00"),
        ("Fri, March 20th 7.15pm CET", "03-20 18:15"),
        ("2 Apr 2026 19:00 london", "04-02 18:00"),
        ("2026-03-07T18:00:00Z", "03-07 18:00"),
        ("2026-03-07 18:00 +01:00", "03-07 17:00"),
        (f"<t:{utc('03-09 10:00'):.0f}:R>", "03-09 10:00"),
    ],
)
def test_times_as_people_type_them(typed, meant):
    assert read_start(typed, NOW) == utc(meant)


def test_now_sets_no_time():
    assert read_start(" Now ", NOW) == 0


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("tomorrow 8pm", StartNeedsZone("tomorrow 8pm")),
        ("8pm Narnia", UnknownZone("narnia")),
        ("today 9am UTC", StartHasPassed(utc("03-05 09:00"))),
        ("in 9 weeks", StartTooFar(60)),
        *(
            (each, UnreadableStart(each))
            for each in ("soon", "25:00 utc", "3/4 8pm utc", "april 31 8pm utc", "8")
        ),
    ],
)
def test_what_cannot_be_a_start_says_why(typed, refusal):
    with pytest.raises(Refused) as refused:
        read_start(typed, NOW)
    assert refused.value.refusal == refusal


WORDS = "in 8pm 0:00 99 ² 2026 9999-12-31 midnight may fri utc et + - 14 h é"


@given(st.lists(st.sampled_from(WORDS.split())))
def test_anything_else_is_refused_or_is_in_the_future(words):
    try:
        assert read_start(" ".join(words), NOW) > NOW
    except Refused:
        return
