"""What the channel sees of a game: its opening, each deal's table and show, and the result."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from bot.buttons.coach import OpenReview
from bot.buttons.game import ClaimGame, OpenHand, Rematch
from bot.model.pace import Stage
from bot.model.scene import Scene
from bot.render.game.terms import describe_terms, origin_words
from bot.render.game.voice import Voice
from bot.render.pictures.board import BoardPicture
from bot.render.screen import Button, Row, Screen, Style, lines, some_rows
from bot.render.words import Faces
from engine.coach.review import reviewable
from engine.events import Shown
from engine.views import Deal

ON_THEIR_WAY = "Your cards are on their way."
_NO_BOARD = "-# To draw the board here, I need the Attach Files permission."
_PICTURES_REFUSED = "-# Discord is refusing pictures here for now."


class PostKind(StrEnum):
    OPENING = "opening"
    TABLE = "table"
    SHOW = "show"
    RESULT = "result"


class Post(NamedTuple):
    kind: PostKind
    deal: int = 0


def posts(scene: Scene) -> list[Post]:
    """The game's messages so far. The list only ever grows, and only its last post ever changes."""
    view, found = scene.view, [Post(PostKind.OPENING)]
    if not scene.setup.policy.public:
        return (
            [*found, Post(PostKind.RESULT)]
            if scene.concluded and view.result and view.result.losers
            else found
        )
    for deal in view.deals:
        found.append(Post(PostKind.TABLE, deal.number))
        if deal.every(Shown):
            found.append(Post(PostKind.SHOW, deal.number))
    return [*found, Post(PostKind.RESULT)] if view.result else found


def post_screen(scene: Scene, post: Post, faces: Faces) -> Screen:
    return Voice(scene, faces).fitted(lambda voice: _post(voice, post), spare=len(_NO_BOARD) + 1)


def without_picture(screen: Screen, *, permitted: bool) -> Screen:
    why = _PICTURES_REFUSED if permitted else _NO_BOARD
    return replace(screen, text=lines(screen.text, why), picture=None)


def _post(voice: Voice, post: Post) -> Screen:
    scene = voice.scene
    match post.kind:
        case PostKind.OPENING:
            return _opening(voice)
        case PostKind.TABLE:
            return _table(voice, scene.view.deals[post.deal - 1])
        case PostKind.SHOW:
            return _show(voice, scene.view.deals[post.deal - 1])
        case PostKind.RESULT:
            if own := origin_words(scene.setup.terms.origin, scene.setup.players).announcement:
                return own
            text = lines(voice.result(), reveal(scene))
            return Screen(text, BoardPicture.of(scene.view), rows=some_rows(after_game(scene)))


def _opening(voice: Voice) -> Screen:
    scene = voice.scene
    return Screen(
        lines(
            f"### {voice.line_up()}",
            describe_terms(scene.setup.terms, scene.setup.players),
            f"Game {match.played + 1} of the match." if (match := scene.setup.policy.match) else None,
            *voice.first_deal(),
            f"-# Game {scene.id} · shuffle fingerprint `{scene.fingerprint}`",
        )
    )


def _table(voice: Voice, deal: Deal) -> Screen:
    text = lines(
        f"### Deal {deal.number} · {voice.whose(deal.dealer)} crib",
        f"Starter {voice.cards([deal.starter])}" if deal.starter else None,
        *voice.play(deal),
    )
    return _live(voice, text) if _under_way(voice, deal) and not deal.every(Shown) else Screen(text)


def _show(voice: Voice, deal: Deal) -> Screen:
    text = lines(f"### Deal {deal.number} · the show", *voice.show(deal))
    # Only under muggins does a show wait for anyone.
    return _live(voice, text) if _under_way(voice, deal) else Screen(lines(text, voice.scores(deal.scores)))


def _under_way(voice: Voice, deal: Deal) -> bool:
    return deal is voice.scene.view.deal and voice.scene.view.result is None


def _live(voice: Voice, text: str) -> Screen:
    text = lines(text, voice.awaited(), clock_line(voice), voice.scores(), voice.match_score())
    return Screen(text, BoardPicture.of(voice.scene.view), rows=(table_buttons(voice.scene),))


def clock_line(voice: Voice) -> str | None:
    """The clock is mentioned only once it matters."""
    scene = voice.scene
    if scene.stage is Stage.WARNED:
        return f"⏰ Time runs out <t:{scene.deadline}:R>."
    if scene.stage is Stage.OVERDUE:
        return f"⏰ {voice.does(list(scene.view.waiting), 'is', 'are')} out of time."
    return None


def my_hand(scene: Scene) -> Button:
    return Button("My hand", OpenHand(scene.id), Style.CHOSEN)


def claim_game(scene: Scene) -> Button:
    return Button("Claim the game", ClaimGame(scene.id), Style.DANGER)


def table_buttons(scene: Scene) -> Row:
    claimable = any(scene.late_seat_for(seat) is not None for seat in scene.setup.people.values())
    return (my_hand(scene), claim_game(scene)) if claimable else (my_hand(scene),)


def after_game(scene: Scene) -> Row:
    rematch = [Button("Rematch", Rematch(scene.id), Style.GO)] if scene.offers_rematch else []
    return (*rematch, *review_button(scene))


def review_button(scene: Scene) -> Row:
    result = scene.view.result
    if reviewable(scene.view.rules) and result and result.winner is not None:
        return (Button("Review", OpenReview(scene.id), Style.CHOSEN),)
    return ()


def reveal(scene: Scene) -> str | None:
    return f"-# Game {scene.id} · shuffle secret `{scene.secret}`" if scene.secret else None
