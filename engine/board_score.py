"""Reading the score of a two-sided game that was played on a real board, as people type it."""

import re
import unicodedata

from engine.errors import BadScore
from engine.events import Ended, Ending
from engine.result import Result, judge
from engine.rules import STANDARD, Rules

# Between two totals: a dash of any sort, other punctuation, a word such as "to", or only a space.
_BETWEEN = re.compile(r"(?<=\d)(?: ?(?:[-‐-―−ー~:;,、./]|to|vs?\.?) ?| )(?=\d)", re.IGNORECASE)
# More digits than any count of games, and few enough to quote.
_NUMBER = re.compile(r"(\d{1,9}|\d{1,3}[,. '’]\d{3})[.!]?")
_LONGEST_QUOTE = 20


def read_board_score(*typed: str, rules: Rules = STANDARD) -> Result:
    """From two texts that hold a total each, or one that holds both, as `121-90` does.

    The sides are in the order typed. The result has the `winner`, the `spread` and who was `skunked`.
    """
    totals = [part for text in typed for part in _BETWEEN.split(_plain(text)) if part]
    scores = tuple(map(read_number, totals))
    target = rules.target
    if len(scores) != 2:
        given = {0: "none", 1: "only one"}.get(len(scores), len(scores))
        raise BadScore(f"A score is two totals, such as {target} and {target - 15}, and that has {given}")
    if max(scores) > target:
        raise BadScore(f"Nobody can finish on {max(scores)}: the winner stops on {target}")
    if min(scores) == target:
        raise BadScore(f"Both cannot be on {target}: the game ends as soon as one gets there")
    if target not in scores:
        raise BadScore(f"Neither {scores[0]} nor {scores[1]} wins: the winner finishes on {target}")
    return judge(rules, scores, Ended(Ending.WON, scores.index(target)))


def read_number(typed: str) -> int:
    """A whole number that is not negative, in the digits of any script, such as `7` or `1,204`."""
    text = _plain(typed)
    if number := _NUMBER.fullmatch(text):
        return int(re.sub(r"\D", "", number[1]))
    quoted = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    raise BadScore(f"“{quoted}” is not a number that I can use: write a whole one, in digits")


def _plain(text: str) -> str:
    """Without full-width forms, or the unseen marks that come with pasted text."""
    seen = (each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    return " ".join("".join(seen).split())
