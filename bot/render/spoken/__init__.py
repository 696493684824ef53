"""Screens for a player who has chosen words only, to be read aloud by a screen reader."""
