"""Club nights and tournaments."""

from bot.render.club.events import refusals

__all__ = ["refusals"]
