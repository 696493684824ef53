"""Cribbage itself: synchronous, with no Discord, database, clock or global randomness.

The names below are public. docs/formats.md lists the few others that are, and the rest may change.
"""

from engine.cards import Card, parse_cards
from engine.errors import CribbageError
from engine.scoring import count_hand

__all__ = ["Card", "CribbageError", "count_hand", "parse_cards"]
