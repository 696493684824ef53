"""What to call players who are shown together, so that no two read the same."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.model.player import DELETED, RESERVED_NAMES, Player, reading_of
from bot.render.parts import without_markers
from bot.render.pictures.drawing import drawable
from bot.render.words import shortened

LONGEST_NAME = 32
_ID_DIGITS = 4
# What a picture calls someone whose name it cannot draw.
_NUMBERED = re.compile(r"player\W*\d+")


def told_apart(players: Iterable[Player | None], most: int = LONGEST_NAME) -> Mapping[Player, str]:
    """Each name, cut to `most` and not yet escaped.

    Names that are cut to the same start keep their ends. Any that still read the same, or as one of the
    bot's own words, get the last digits of the user's id, which are the same on every screen.
    """
    return _told_apart(tuple(filter(None, players)), most)


def drawn_apart(
    players: Iterable[Player], otherwise: Callable[[Player], str], most: int
) -> dict[Player, str]:
    """The same, for a picture. Whoever has a name that cannot be drawn is called `otherwise`."""
    plain = {player: replace(player, name=drawable(player.name) or otherwise(player)) for player in players}
    apart = told_apart(plain.values(), most)
    return {player: apart[each] for player, each in plain.items()}


@lru_cache(maxsize=2048)
def _told_apart(players: tuple[Player, ...], most: int) -> Mapping[Player, str]:
    whole = {player: without_markers(player.name) for player in players}
    cut = {player: shortened(name, most) for player, name in whole.items()}
    names = cut | {player: _with_ending(whole[player], most) for player in _mistakable(cut)}
    if DELETED in names and len(DELETED.name) > most:
        names[DELETED] = "Deleted"
    digits: dict[Player, int] = {}
    # This repeats, because someone may have typed their name to look like another name with its digits.
    while alike := [player for player in _mistakable(names) if player.user_id]:
        for player in alike:
            digits[player] = digits.get(player, _ID_DIGITS - 1) + 1
            tag = f" ({str(player.user_id)[-digits[player] :]})"
            # Screens allow two UTF-16 units for each letter of a name. Each of the tag's takes only one.
            names[player] = shortened(whole[player], most - len(tag) // 2) + tag
    return names


def drawn_if_clear(names: Sequence[str]) -> list[str | None]:
    """Names that have been told apart, as a picture has them.

    None for one that cannot be drawn, or that would read as someone else's once its emojis had gone.
    """
    drawn = [drawable(name) or "" for name in names]
    bearers = Counter(map(reading_of, drawn))

    def is_clear(name: str, kept: str) -> bool:
        reading = reading_of(kept)
        mistakable = reading != reading_of(name) and (
            bearers[reading] > 1 or RESERVED_NAMES.fullmatch(reading)
        )
        return bool(kept) and not mistakable and not _NUMBERED.fullmatch(reading)

    return [kept if is_clear(name, kept) else None for name, kept in zip(names, drawn, strict=True)]


def _mistakable(names: Mapping[Player, str]) -> list[Player]:
    """The people whose name could be taken for someone else's."""
    bearers = defaultdict(set)
    for player, name in names.items():
        bearers[reading_of(name)].add(player.user_id or player.name)
    return [
        player
        for player, name in names.items()
        if not (player.level or player == DELETED)
        and (len(bearers[reading_of(name)]) > 1 or RESERVED_NAMES.fullmatch(reading_of(name)))
    ]


def _with_ending(name: str, most: int) -> str:
    """Shortened in the middle, as in `Christo… Smith`."""
    if len(name) <= most:
        return name
    ending = name[-(most // 2) :]
    ending = ending[max(0, ending.find(" ")) :]
    return shortened(name, most - len(ending)) + ending
