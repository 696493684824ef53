"""Asking the same players to play again, or to resume their match."""

from collections.abc import Iterable, Iterator

from bot.buttons.lobby import Accept, Decline, Withdraw
from bot.model.lobby import Invitation, RematchRefusal
from bot.model.player import Player
from bot.model.scene import Scene
from bot.render.game.reasons import MATCH_STOPPED
from bot.render.game.terms import describe_terms
from bot.render.names import told_apart
from bot.render.refusal import word_each
from bot.render.screen import Button, Screen, Style, lines
from bot.render.words import as_text, listed, shortened

CLOSED = Screen("This offer is no longer open.")


def offer_screen(invitation: Invitation, reader: int | None = None, pings: Iterable[int] = ()) -> Screen:
    """In the channel, unless it is one `reader`'s own copy."""
    wish = "to resume the match" if invitation.resumes else "for a rematch"
    whom = "you" if reader else listed(f"<@{each.user_id}>" for each in invitation.awaited)
    asks = f"**{name_in(invitation, invitation.host)}** asks {whom} {wish}!"
    accept = Button("Accept", Accept(invitation.id), Style.GO)
    decline = Button("Decline", Decline(invitation.id), Style.DANGER)
    withdraw = Button("Withdraw", Withdraw(invitation.id), Style.DANGER)
    if reader is None:
        row = [accept, decline, withdraw]
    elif reader == invitation.host.user_id:
        asks, row = f"You have asked {wish}.", [withdraw]
    else:
        row = [accept] * any(each.user_id == reader for each in invitation.awaited) + [decline]
    text = lines(
        asks,
        describe_terms(invitation.terms, invitation.line_up),
        *_standing(invitation),
        f"-# {as_text(shortened(invitation.venue.name, 100))}"
        if reader and invitation.venue.shared
        else None,
        f"-# Expires <t:{round(invitation.expires_at)}:R>",
    )
    return Screen(text, rows=(tuple(row),), pings=tuple(pings))


def _standing(invitation: Invitation) -> Iterator[str]:
    names, sides = [name_in(invitation, each) for each in invitation.line_up], invitation.terms.rules.sides
    if invitation.resumes and (match := invitation.terms.origin.policy.match):
        yield f"It stands at {names[0]} {match.points[0]}, {names[1]} {match.points[1]}."
    elif len(names) > 2:
        yield " v ".join(" & ".join(names[side::sides]) for side in range(sides))
        yield f"Waiting for {listed(name_in(invitation, each) for each in invitation.awaited)}."


def name_in(invitation: Invitation, player: Player) -> str:
    everyone = (*invitation.seats, *invitation.line_up, invitation.host, invitation.friend, player)
    return as_text(told_apart(everyone)[player])


def offered(invitation: Invitation) -> str:
    """What it is, for a sentence about its end."""
    return "offer to resume the match" if invitation.resumes else "offer of a rematch"


def begun(invitation: Invitation) -> Screen:
    return Screen("The match has been resumed." if invitation.resumes else "The rematch has begun.")


def match_stopped(scene: Scene) -> Screen:
    """It names nobody, since the scene may be older than the deletion."""
    return Screen(lines(MATCH_STOPPED, f"-# After game {scene.id}"))


word_each(
    {
        RematchRefusal.SAME_PLAYERS: (
            "This rematch is for those who played the last game. Open your own with `/cribbage table`."
        ),
        RematchRefusal.ALREADY_ACCEPTED: "You have accepted. The game starts when everyone has.",
        RematchRefusal.NOT_WAITING: "This match can't be resumed. Start another with `/cribbage challenge`.",
        RematchRefusal.MATCH_STOPPED: MATCH_STOPPED,
        RematchRefusal.RESUME_ASKED: "You have already asked to resume this match.",
        RematchRefusal.MATCH_RESUMED: "Play has gone on since then. `/cribbage games` lists your open games.",
        RematchRefusal.OTHER_OFFER: "Another offer for this match is open. Answer or withdraw it first.",
        RematchRefusal.NO_DM: "I can't DM your opponent just now, so I can't ask them.",
        RematchRefusal.CANNOT_REACH: (
            "I can't reach your opponent, in the game's channel or by DM. The match still waits."
        ),
    }
)
