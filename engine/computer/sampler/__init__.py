"""The expert for three players, partners and five-card. docs/computer.md gives the method.

It deals the unseen cards many times, plays each choice out in every one of those deals, and takes the choice
that wins most. Here a card is its place in `PACK`, and ranks run from 0 (ace) to 12 (king).
"""
