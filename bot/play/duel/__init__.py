"""Duels: the same packs for two people, each against the expert."""
