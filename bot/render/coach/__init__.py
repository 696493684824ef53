"""The coach's screens."""

from bot.render.coach import refusals as refusals  # registers their wording
