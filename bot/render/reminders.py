"""Reminders of the daily: asking for them, each day's, and stopping them."""

from bot.buttons.daily import OpenYesterday, StartReminders, StopReminders
from bot.buttons.help import PlayDaily
from bot.model.daily import MOST_IGNORED, Reminder
from bot.render.parts import ornament
from bot.render.screen import Button, Link, Row, Screen, Style, lines
from bot.render.words import as_text, counted, day_name, shortened, spelled

YESTERDAY = Button("Yesterday's table", OpenYesterday())
REMIND_ME = Button("Remind me daily", StartReminders())
STOP = Button("Stop reminders", StopReminders())

STOPPED = Screen("I won't remind you of the daily.", rows=((REMIND_ME,),))


def started_screen(first_at: float) -> Screen:
    text = lines(
        f"I'll remind you of the daily by DM at **<t:{round(first_at)}:t>** each day, "
        f"from <t:{round(first_at)}:D>, unless you have begun that day's game.",
        f"-# I stop if you ignore {spelled(MOST_IGNORED)} in a row. For another time of day, ask again then.",
    )
    return Screen(text, rows=((STOP,),))


def reminder_screen(reminder: Reminder) -> Screen:
    streak = f" Your streak is {counted(reminder.streak, 'day')}." if reminder.streak else ""
    play: Row = (Button("Today's daily", PlayDaily(), Style.GO),)
    where = None
    if venue := reminder.venue:
        place = as_text(shortened(venue.name, 100))
        where = f"For the server's board, use `/cribbage daily` in {place}. Here it ranks only overall."
        play = (Link("Go to the channel", venue.url), Button("Play it here", PlayDaily()))
    text = lines(
        f"{ornament('📅')}The daily of {day_name(reminder.day)} is waiting for you.{streak}",
        where,
        "-# This is my last reminder, unless you play by this time tomorrow." if reminder.last else None,
    )
    return Screen(text, rows=(play, (YESTERDAY, STOP)))
