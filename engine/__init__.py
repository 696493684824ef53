"""Cribbage itself: synchronous, with no Discord, database, clock or global randomness.

The names below are the ones most often wanted. docs/formats.md says what is public.
"""

from engine.cards import Card, parse_cards
from engine.errors import CribbageError
from engine.scoring import count_hand

__all__ = ["Card", "CribbageError", "count_hand", "parse_cards"]
