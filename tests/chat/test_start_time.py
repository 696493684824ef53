"""A start is read rightly, or the answer says what was unclear."""

import re
import subprocess
import sys
from datetime import datetime
from random import Random

import pytest

import bot.render.club.events  # noqa: F401 - it registers the wording
from bot.chat.start_time.moments import read_start
from bot.chat.start_time.zones import _NAMES, zones_called
from bot.model.event import AmbiguousStart
from bot.model.pace import DAY
from bot.model.refusal import Refused
from bot.render.refusal import explain
from tests.command_line import environment


def utc(written):
    return datetime.fromisoformat(f"2026-{written}+00:00").timestamp()


# A Thursday in London, and Wednesday at 7 pm in New York.
NEW_YEAR = "01-01 00:00"
# A Thursday. New York's clocks go forward on the 8th.
MARCH = "03-05 12:00"
# A Saturday. New York's clocks go back that night.
OCTOBER = "10-31 12:00"


def rows(tables):
    """Each line is what is typed, a bar, and what comes of it. Several phrasings may share a line."""
    return [
        (now, typed.strip(), line.partition("|")[2].strip())
        for now, table in tables.items()
        for line in table.strip().splitlines()
        for typed in line.partition("|")[0].split(";")
    ]


def refusal_of(typed, now):
    with pytest.raises(Refused) as refused:
        read_start(typed, utc(now))
    return refused.value.refusal


READ = {
    NEW_YEAR: """
        8pm ET; 8pmET; 8p ET; 8pm E.T.; eight pm eastern; 8pm Eastern Standard Time | 01-01 01:00
        8 o'clock tonight ET; 8pm US/Eastern; 8pm ET (UTC-5); 8pm GMT -5; Wednesday 8pm NYC | 01-01 01:00
        half past seven pm ET; seven thirty pm ET; today 7:30 ET; 730pm ET; this evening 7.30 ET | 01-01 00:30
        quarter to 8 tonight ET; seven forty-five pm ET | 01-01 00:45
        07:30 ET; 0730 ET; 7:30 in the morning ET | 01-01 12:30
        tonight 12am ET; tonight at 12 ET; midnight ET; 12am ET; tonight at midnight ET | 01-01 05:00
        tonight 12am London | 01-02 00:00
        tonight 1am ET | 01-01 06:00
        12pm ET; noon ET; 12 noon tomorrow ET | 01-01 17:00
        1930 UTC; 1930 hours UTC; 19:30z; 20h30 Paris; 20:30 central european time | 01-01 19:30
        20h CET; at 20 Amsterdam; 7pm in London; 4pm São Paulo | 01-01 19:00
        8pm IST India; 8pm Mumbai | 01-01 14:30
        8pm MST; 8pm Arizona | 01-01 03:00
        tomorrow morning 9 ET | 01-01 14:00
        tomorrow Thursday 8pm ET; 8pm ET tmrw | 01-02 01:00
        this Friday 8pm ET; day after tomorrow 8pm ET; Friday 01/02 8pm ET; fri night 8 ET | 01-03 01:00
        Friday night 1am ET | 01-03 06:00
        Friday midnight ET; Friday 24:00 ET | 01-03 05:00
        in 3 days at 8pm ET | 01-04 01:00
        next Monday 8pm ET | 01-06 01:00
        Wednesday 6pm ET; next Wednesday 6pm ET | 01-07 23:00
        next Thursday 8pm London | 01-08 20:00
        Friday next week 8pm ET; next week Friday 8pm ET; next Friday Jan 9 8pm ET; jan9 8pm et | 01-10 01:00
        Sat. Jan. 10th @ 8 p.m. EST | 01-11 01:00
        1/15 8pm ET; 15 Jan 8pm ET; the 15th at 8pm ET; Jan 15 - 8pm ET; 1/15/26 8pm ET | 01-16 01:00
        Thursday, January 15, 2026 8:00 PM EST; 8:00 p.m. ET on 1/15; 15th of January 8pm ET | 01-16 01:00
        15.01.2026 19.30 CET; 15.01. 19:30 CET; 15. Jan 19:30 Berlin; 15/1 19:30 CET | 01-15 18:30
        15 Jan 19.30 CET; 15 Jan 1930 CET; 15-01-2026 7.30pm CET | 01-15 18:30
        2026-01-15T10:00:00-05:00; 2026-01-15T15:00:00.000Z; 2026/01/15 10:00 ET | 01-15 15:00
        02/02 8pm UTC | 02-02 20:00
        in an hour and a half; in 1 hour 30; in 1 and a half hours; 1hr 30min | 01-01 01:30
        in two hours; in 2 hours time | 01-01 02:00
        in a week; in 7 days | 01-08 00:00
    """,
    MARCH: f"""
        in 2 hours | 03-05 14:00
        90m; 1h30 | 03-05 13:30
        in half an hour | 03-05 12:30
        1 day and 1.5 hrs from now | 03-06 13:30
        8 P.M. eastern time | 03-06 01:00
        Monday 8pm EST; Monday 8pm EDT | 03-10 00:00
        20:00 UTC | 03-05 20:00
        09:00 GMT | 03-06 09:00
        12am utc | 03-06 00:00
        tonight 7:30 London | 03-05 19:30
        tomorrow at noon, New York | 03-06 17:00
        thurs 9am Europe/Paris | 03-12 08:00
        8pm UTC+5:30 | 03-05 14:30
        20:00-0800 | 03-06 04:00
        Fri, March 20th 7.15pm CET | 03-20 18:15
        2 Apr 2026 19:00 london; 2 April 7pm BST | 04-02 18:00
        2026-03-07 18:00 +01:00 | 03-07 17:00
        Sunday 3am ET | 03-08 07:00
        <t:{utc("03-09 10:00"):.0f}:R> | 03-09 10:00
    """,
    OCTOBER: "Sunday 2am ET | 11-01 07:00",
    "12-20 12:00": "Dec 31 11pm UTC | 12-31 23:00",
}


@pytest.mark.parametrize(("now", "typed", "meant"), rows(READ))
def test_times_as_people_type_them(now, typed, meant):
    assert read_start(typed, utc(now)) == utc(meant)


ASKED = {
    NEW_YEAR: """
        7:30 ET; half past 7 ET | 31 Dec 7:30pm New York, 1 Jan 7:30am New York
        8 ET; 8 o'clock ET | 31 Dec 8pm New York, 1 Jan 8am New York
        12:00 ET | 1 Jan 00:00 New York, 1 Jan 12pm New York
        Jan 15 at 8 UTC; 2026-01-15 8:00 UTC | 15 Jan 8am UTC, 15 Jan 8pm UTC
        Friday 12am ET | 2 Jan 00:00 New York, 3 Jan 00:00 New York
        tonight 1am London | 1 Jan 1am London, 2 Jan 1am London
        7pm ET | 31 Dec 7pm New York, 1 Jan 7pm New York
        next Friday 8pm ET | 2 Jan 8pm New York, 9 Jan 8pm New York
        01/02 8pm ET | 2 Jan 8pm New York, 1 Feb 8pm New York
        05.01.2026 19.30 CET | 5 Jan 7:30pm Paris, 1 May 7:30pm Paris
        8pm IST | 1 Jan 8pm Kolkata, 1 Jan 8pm Jerusalem, 1 Jan 8pm Dublin
        8pm CST | 31 Dec 8pm Chicago, 1 Jan 8pm Shanghai
        8pm Portland; 8pm Washington | 31 Dec 8pm New York, 31 Dec 8pm Los Angeles
        8pm BST | 1 Jan 8pm UTC+1, 1 Jan 8pm London
    """,
    "02-20 12:00": "03/04 8pm UTC | 4 Mar 8pm UTC, 3 Apr 8pm UTC",
    MARCH: "Monday 8pm MST | 9 Mar 8pm Denver, 9 Mar 8pm Phoenix",
    OCTOBER: "Sunday 1:30am ET | 1 Nov 1:30am UTC-4, 1 Nov 1:30am UTC-5",
}


@pytest.mark.parametrize(("now", "typed", "choices"), rows(ASKED))
def test_what_reads_two_ways_is_asked_about(now, typed, choices):
    assert ", ".join(each.written for each in refusal_of(typed, now).readings) == choices


REFUSED = {
    NEW_YEAR: """
        Friday Jan 10 8pm ET | 10 January 2026 is a Saturday, not a Friday
        tomorrow Friday 8pm ET | 1 January 2026 is a Thursday, not a Friday
        next Friday Jan 16 8pm ET | “next friday” and “jan 16” don't agree
        tomorrow Jan 5 8pm ET | “tomorrow” and “jan 5” don't agree
        tonight 9am ET | “tonight” and “9am” don't agree
        tomorrow morning 9pm ET | “morning” and “9pm” don't agree
        8pm ET PT | “et” and “pt” don't agree
        every Tuesday 7pm ET | I can't use “every” here. Only a club night comes round again
        Tuesdays 7pm ET; weekly 7pm ET; 8pm ET daily | Only a club night comes round again
        8-10pm ET; 8pm-10pm ET; 8pm to 10pm ET; 19:00–21:00 CET; 07:00-09:00 | can't pick one time
        7 or 8pm ET; between 7 and 8 ET; 8pm ET / 5pm PT; 10 to 8pm ET | can't pick one time
        in 1 month; in a month; next month | can't tell which day
        tomorrow; Jan 15 2026 UTC; Friday ET; Thursday 15.01 CET | I need a clear time of day
        tomorrow 8pm; 8; 8pm my time; 20h30; 1900 hours | add it to
        8pm Narnia | can't read “narnia”
        8pm London Ontario | can't read “ontario”
        half 7 London | can't read “half”
        last Friday 8pm ET | can't read “last”
        before 8pm ET | can't read “before”
        next week 8pm ET | can't read “next week”
        in 30 | can't read “in 30”
        7 30 pm ET | can't read “7 30 pm ET”
        soon; am; this weekend; 2 hours ago; in 1.30 hours; 8 Jan 10 ET; Friday 16 London | can't read
        Jan 15-16 ET; 8pm Christmas; 8pm UTC+5.5; 8pm Etc/GMT+5; 8pm West | can't read
        25:00 utc; 13am ET; 8:75pm ET; Feb 29 8pm ET; april 31 8pm utc; 13/13 8pm ET | can't find
        yesterday 8pm ET; today 9am ET; Jan 15, 2025 8pm ET; Dec 25 8pm ET | has passed
        in 9 weeks; Jan 15 2027 8pm ET; 03/04 8pm ET | at most 60 days ahead
    """,
    MARCH: "Sunday 2:30am ET | There is no 8 Mar 2:30am New York: the clocks there go forward",
}


@pytest.mark.parametrize(("now", "typed", "said"), rows(REFUSED))
def test_what_cannot_be_a_start_says_why(now, typed, said):
    assert said in explain(refusal_of(typed, now))


def test_now_sets_no_time():
    assert read_start(" Now ", utc(MARCH)) == 0


def test_a_date_early_next_year_needs_no_year():
    assert read_start("Jan 2 noon UTC", utc("12-31 12:00")) == utc("12-31 12:00") + 2 * DAY


def test_every_listed_name_is_a_zone_that_can_be_typed_back():
    for name in ", ".join(_NAMES.values()).split(", "):
        for zone in zones_called(name):
            meant = datetime(2026, 1, 15, 20, tzinfo=zone.clock).timestamp()
            assert read_start(f"15 Jan 8pm {zone.name}", utc(NEW_YEAR)) == meant


DAYS = ["", "today", "tonight", "tomorrow", "Sunday", "next Fri", "Sat night", "3/4", "11/1", "the 8th"]
TIMES = ["8", "12", "12am", "1:30", "2:30am", "07:30", "19.30", "midnight", "quarter to 1", "8pm"]
ZONES = ["ET", "CST", "IST", "BST", "AEST", "UTC+5:30", "Victoria", "Auckland"]
STRAYS = ["not", "ago", "after", "banana", "next", "every", "or", "é", "+", "99"]


def test_each_choice_that_is_offered_means_what_it_says_and_no_word_is_ignored():
    chance, offered = Random(1), 0
    for _ in range(2000):
        now = utc(chance.choice([NEW_YEAR, MARCH, OCTOBER])) + chance.randrange(3 * DAY)
        typed = " ".join(map(chance.choice, (DAYS, TIMES, ZONES)))
        with pytest.raises(Refused):
            read_start(f"{typed} {chance.choice(STRAYS)}", now)
        try:
            read_start(typed, now)
        except Refused as refused:
            readings = refused.refusal.readings if isinstance(refused.refusal, AmbiguousStart) else ()
            for reading in (each for each in readings if each.can_start):
                assert read_start(reading.written, now) == reading.at, typed
                offered += 1
    assert offered > 1000


def test_any_text_is_a_start_in_the_next_60_days_or_is_refused_in_words():
    odd = ["in", "0", "²", "٣", "2026", "9999-12-31", "0001-01-01", "may", "-", ".", ":", "/", "h"]
    pieces = [*DAYS, *TIMES, *ZONES, *STRAYS, *odd]
    chance, now = Random(2), utc(MARCH)
    for _ in range(5000):
        typed = chance.choice([" ", " ", ""]).join(chance.choices(pieces, k=chance.randint(1, 5)))
        try:
            assert now < read_start(typed, now) <= now + 60 * DAY
        except Refused as refused:
            explain(refused.refusal)


def test_zones_are_known_on_a_system_that_has_no_database_of_them():
    code = f"from bot.chat.start_time.moments import read_start; print(read_start('8pm ET', {utc(NEW_YEAR)}))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment(PYTHONTZPATH=""))
    assert float(printed) == utc("01-01 01:00")


async def test_a_host_is_asked_which_time_and_the_answer_opens_the_tournament(club):
    asked = await club.ann.command("tournament", format="knockout", start="7:30 ET")
    assert asked.private
    evening, morning = re.findall(r"`(.+)` is <t:(\d+):F>", asked.raw.content)
    assert (int(evening[1]), int(morning[1])) == (utc("01-01 00:30"), utc("01-01 12:30"))
    opened = await club.ann.command("tournament", format="knockout", start=evening[0])
    assert f"**Starts** <t:{evening[1]}:F>" in opened
