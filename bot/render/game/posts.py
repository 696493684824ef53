"""Which messages a game has in its channel and its thread, by the style of its table."""

from enum import StrEnum
from typing import NamedTuple

from bot.model.scene import Scene
from bot.model.server import TableStyle
from engine.events import Shown


class PostKind(StrEnum):
    OPENING = "opening"
    TABLE = "table"
    SHOW = "show"
    RESULT = "result"
    SUMMARY = "summary"
    COMPACT = "compact"
    SINGLE = "single"


class Post(NamedTuple):
    kind: PostKind
    deal: int = 0


def channel_posts(scene: Scene) -> list[Post]:
    """The game's messages so far. In any one style the list only grows, and only its last post changes."""
    result, style = scene.view.result, scene.place.style
    if not scene.public:
        announced = style is not TableStyle.NONE and scene.concluded and result and result.losers
        return [Post(PostKind.OPENING), Post(PostKind.RESULT)] if announced else [Post(PostKind.OPENING)]
    if style is TableStyle.THREAD:
        return [Post(PostKind.SUMMARY)]
    if style is TableStyle.SINGLE:
        return [Post(PostKind.SINGLE)]
    if style is TableStyle.COMPACT:
        return [Post(PostKind.COMPACT), Post(PostKind.RESULT)] if result else [Post(PostKind.COMPACT)]
    return full_posts(scene)


def full_posts(scene: Scene) -> list[Post]:
    found = [Post(PostKind.OPENING)]
    for deal in scene.view.deals:
        found.append(Post(PostKind.TABLE, deal.number))
        if deal.every(Shown):
            found.append(Post(PostKind.SHOW, deal.number))
    return [*found, Post(PostKind.RESULT)] if scene.view.result else found
