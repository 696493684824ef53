"""What the channel sees of a game: its opening, each deal's table and show, and the result."""

from dataclasses import replace

from bot.buttons.coach import OpenReplay, OpenReview
from bot.buttons.game import BringDown, ClaimGame, OpenHand, Rematch, ResumeMatch
from bot.model.pace import Stage
from bot.model.scene import Scene
from bot.render.coach.show_me import show_me_deal, show_me_latest
from bot.render.game.pace import pace_mark
from bot.render.game.pictures import Painter
from bot.render.game.posts import Post, PostKind
from bot.render.game.shuffle import check_button, fingerprint_line
from bot.render.game.talk import say_button
from bot.render.game.terms import describe_terms, origin_words
from bot.render.game.voice import Voice
from bot.render.names import told_apart
from bot.render.parts import ornament
from bot.render.screen import Button, Control, Link, Row, Screen, Style, lines, row_of, some_rows
from bot.render.words import listed, show_cards
from engine.coach.review import reviewable
from engine.events import Shown
from engine.views import Deal

ON_THEIR_WAY = "Your cards are on their way."
NO_PERMISSION = "-# To draw the table here, I need the Attach Files permission."
PICTURES_REFUSED = "-# Discord is refusing pictures here for now."


def post_screen(scene: Scene, post: Post) -> Screen:
    return Voice(scene).fitted(lambda voice: _post(voice, post), spare=len(NO_PERMISSION) + 1)


def without_picture(screen: Screen, why: str | None) -> Screen:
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
            return origin_words(scene.setup.terms.origin, scene.setup.players).announcement or _result(voice)
        case PostKind.SUMMARY:
            return _summary(voice)
        case PostKind.COMPACT:
            return _compact(voice)
        case PostKind.SINGLE:
            return _single(voice)


def _result(voice: Voice, *more: Link) -> Screen:
    scene = voice.scene
    rows = some_rows(after_game(scene), (check_button(scene) if scene.secret else None, *more))
    # Other games may share the channel, so a result that is not under its own table names its players.
    whose = (
        None
        if scene.has_full_table_in(scene.setup.venue.channel_id) or not scene.has_table
        else f"**{voice.line_up()}**"
    )
    return Screen(lines(whose, voice.result()), Painter(scene).result(), rows=rows)


def _summary(voice: Voice) -> Screen:
    """All that the channel sees of a game that has a thread."""
    scene = voice.scene
    link = (Link("Table", scene.table_venue.url),) if scene.place.thread_id else ()
    if scene.view.result:
        return _result(voice, *link)
    text = lines(
        f"### {voice.line_up()}",
        describe_terms(scene.setup.terms, scene.setup.players),
        f"Deal {scene.view.deal.number} · {voice.scores()}",
        voice.match_score(),
        fingerprint_line(scene),
    )
    return Screen(text, rows=((*table_buttons(scene), *link),))


def _compact(voice: Voice) -> Screen:
    scene, deal = voice.scene, voice.scene.view.deal
    if deal.number == 1:
        before = [
            describe_terms(scene.setup.terms, scene.setup.players),
            *voice.first_deal(),
            fingerprint_line(scene),
        ]
    elif deal.starter:
        before = [f"-# Last deal: {voice.totals(scene.view.deals[-2])}"]
    else:
        last = scene.view.deals[-2]
        quoted = (f"> {line}" for line in (*voice.play(last)[-2:], *voice.show(last)))
        before = [lines(f"-# How deal {last.number} ended", *quoted) + "\n"]
    # The play gives way to a show that is waiting for its counts.
    calls = voice.play(deal)[-2:] if deal.every(Shown) and not scene.view.result else voice.play(deal)
    text = lines(
        f"### {voice.line_up()}",
        *(before if not deal.every(Shown) else ()),
        f"**Deal {deal.number}** of game {scene.id}{pace_mark(scene)} · {voice.crib_and_starter(deal)}",
        *calls,
        *voice.show(deal),
    )
    if scene.view.result is None:
        live = _live(voice, text, *show_me_latest(scene))
        # With no post of its own, a show stays on the table until the next starter is turned.
        showing = deal.number > 1 and not deal.starter
        return replace(live, picture=Painter(scene).show(scene.view.deals[-2])) if showing else live
    # The fingerprint stays on the finished table, so that the shuffle can be checked against it.
    text = text if fingerprint_line(scene) in text else lines(text, fingerprint_line(scene))
    return Screen(text, rows=some_rows(show_me_latest(scene)))


def _single(voice: Voice) -> Screen:
    """The compact table, with the result under its last deal."""
    scene, screen = voice.scene, _compact(voice)
    if scene.view.result is None:
        return screen
    return replace(_result(voice), text=screen.text, box=voice.result())


def _opening(voice: Voice) -> Screen:
    scene = voice.scene
    return Screen(
        lines(
            f"### {voice.line_up()}",
            describe_terms(scene.setup.terms, scene.setup.players),
            f"Game {match.played + 1} of the match." if (match := scene.setup.policy.match) else None,
            *voice.first_deal(),
            None if scene.public else "It is played in private.",
            # A newcomer's private game is spared it. It is still under the button.
            f"-# Game {scene.id}"
            if scene.setup.policy.public and not scene.public
            else fingerprint_line(scene),
        ),
        rows=some_rows((None if scene.public else my_hand(scene), check_button(scene))),
    )


def _table(voice: Voice, deal: Deal) -> Screen:
    text = lines(
        f"### Deal {deal.number} · {voice.whose(deal.dealer)} crib",
        f"-# Game {voice.scene.id}{pace_mark(voice.scene) if _under_way(voice, deal) else ''}",
        f"Starter {show_cards([deal.starter])}" if deal.starter else None,
        *voice.play(deal),
        "The game ended before the play." if not (deal.starter or _under_way(voice, deal)) else None,
    )
    return _live(voice, text) if _under_way(voice, deal) and not deal.every(Shown) else Screen(text)


def _show(voice: Voice, deal: Deal) -> Screen:
    text = lines(f"### Deal {deal.number} · the show", *voice.show(deal))
    # Only under muggins does a show wait for anyone.
    if _under_way(voice, deal):
        return _live(voice, text)
    rows = some_rows(show_me_deal(voice.scene, deal))
    return Screen(lines(text, voice.scores(deal.scores)), Painter(voice.scene).show(deal), rows=rows)


def _under_way(voice: Voice, deal: Deal) -> bool:
    return deal is voice.scene.view.deal and voice.scene.view.result is None


def _live(voice: Voice, text: str, *more: Control) -> Screen:
    text = lines(text, voice.awaited(), clock_line(voice), voice.scores(), voice.match_score())
    return Screen(text, Painter(voice.scene).under_way(), rows=((*table_buttons(voice.scene), *more),))


def clock_line(voice: Voice) -> str | None:
    """The clock is mentioned only once it matters."""
    scene = voice.scene
    if scene.stage.is_warning:
        return f"{ornament('⏰')}Time runs out <t:{scene.deadline}:R>."
    if scene.stage is Stage.OVERDUE:
        return f"{ornament('⏰')}{voice.does(list(scene.view.waiting), 'is', 'are')} out of time."
    if unalerted := [seat for seat in scene.view.waiting if seat in scene.unalerted - {voice.listener}]:
        return f"{ornament('🔕')}No clock: I can't alert {listed(map(voice.name, unalerted))}."
    return None


def my_hand(scene: Scene) -> Button:
    return Button("My hand", OpenHand(scene.id), Style.CHOSEN)


def claim_game(scene: Scene) -> Button:
    return Button("Claim the game", ClaimGame(scene.id), Style.CHOSEN)


def bring_down(scene: Scene) -> Button:
    return Button("Bring down", BringDown(scene.id))


def table_buttons(scene: Scene) -> Row:
    claimable = any(scene.late_seat_for(seat) is not None for seat in scene.setup.people.values())
    return row_of(my_hand(scene), claim_game(scene) if claimable else None, bring_down(scene))


def after_game(scene: Scene) -> Row:
    again = [Button("Rematch", Rematch(scene.id), Style.GO)] if scene.offers_rematch else []
    if scene.match_waits:
        again = [Button("Resume the match", ResumeMatch(scene.id), Style.GO)]
    own = origin_words(scene.setup.terms.origin, scene.setup.players).buttons
    return row_of(*own, *again, *review_button(scene), say_button(scene))


def review_button(scene: Scene, *, numbered: bool = False) -> tuple[Button, ...]:
    """In a list of games it is `numbered`, to say which game it is for."""
    result = scene.view.result
    number = f" {scene.id}" if numbered else ""
    if scene.setup.policy.withheld:
        return ()
    if reviewable(result):
        return (Button(f"Review{number}", OpenReview(scene.id)),)
    return (
        (Button(f"Replay{number}", OpenReplay(scene.id)),) if result and scene.view.deals[0].starter else ()
    )


def thread_name(scene: Scene) -> str:
    """Not a message, so nothing in it is markup."""
    players = scene.setup.players
    names = told_apart(players, 9 if len(players) > 2 else 19)
    return f"Cribbage {scene.id}: {' v '.join(names[player] for player in players)}"
