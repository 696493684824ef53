"""The expert: it throws and pegs for the chance to win the game. docs/computer.md gives the method.

Importing this loads nothing heavy. `player` brings in Numba, and compiles on first use.
"""
