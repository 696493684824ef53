"""Club nights and tournaments."""

from bot.render.club.events import refusals, start_time

__all__ = ["refusals", "start_time"]
