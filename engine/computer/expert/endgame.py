"""Throwing when someone may peg out.

The tables say how a keep pegs when it is played for points. Near the end it is played to reach a hole, or
to deny one, so the best few keeps are searched at the real score instead.
"""

import numpy as np

from engine.computer.expert import mind, odds, search
from engine.computer.expert.hands import FIRST_KEEP, KEEPS, Array
from engine.computer.expert.tables import PEGS, TARGET
from engine.computer.expert.throw import Throws

# Someone is this near the game hole.
WITHIN = 16
CANDIDATES = 5
# A throw that the tables put further behind than this is not searched.
MARGIN = 0.04


def win_chances(throws: Throws) -> Array:
    plain, heels = throws.cases()
    tabled = throws.win_chances(plain)
    chances = (
        plain.chance * tabled + heels.chance * throws.win_chances(heels) + mind.TIE_BREAK * throws.points
    )
    close = [at for at in np.argsort(-chances)[:CANDIDATES] if chances[at] > chances.max() - MARGIN]
    if TARGET - max(throws.scores) > WITHIN or len(close) == 1 or not 0.001 < chances.max() < 0.999:
        return np.asarray(chances)
    # Heels is too rare to be worth searching twice for. The tables' opinion of it stands.
    gains = [plain.chance * (_searched(throws, at, plain.after_play[at]) - tabled[at]) for at in close]
    # The others are taken to gain as little as any, which keeps them behind.
    chances += min(gains)
    chances[close] += np.array(gains) - min(gains)
    return np.asarray(chances)


def _searched(throws: Throws, at: int, after: Array) -> float:
    job, (mine, theirs) = mind.job(throws.scores), throws.scores
    search.play_for_points(job)
    job["need"], job["their_need"] = TARGET - mine, TARGET - theirs
    room = ((0, search.PLAY_POINTS - PEGS), (0, search.DEAL_POINTS - PEGS))
    job["ending"] = np.pad(after if throws.dealing else 1 - after.T, room, "edge")
    left, keeps = (
        np.arange(FIRST_KEEP, FIRST_KEEP + KEEPS),
        odds.with_odd_keeps(throws.their_keeps, throws.unseen),
    )
    hand = FIRST_KEEP + int(throws.keeps[at])
    return search.weigh_keep(mind.model(), job, left, keeps, hand, leading=not throws.dealing)
