"""Challenges."""

from bot.records import Invitation
from bot.render.screen import Button, Row, Screen, Style, lines
from bot.render.taps import Tap, Verb
from bot.render.terms import describe_terms
from bot.render.words import as_text


def challenge(invitation: Invitation) -> Screen:
    host, friend = f"**{as_text(invitation.host.name)}**", invitation.friend
    what = "a rematch" if invitation.follows else "cribbage"
    accept = Button("Accept", Tap(Verb.ACCEPT, invitation.id), Style.GO)
    withdraw = Button("Withdraw", Tap(Verb.WITHDRAW, invitation.id), Style.DANGER)
    row: Row
    if friend:
        asking = f"<@{friend.user_id}>, {host} challenges you to {what}!"
        row = (accept, Button("Decline", Tap(Verb.DECLINE, invitation.id), Style.DANGER), withdraw)
    else:
        asking = f"{host} wants a game of cribbage. Anyone may accept!"
        row = (accept, withdraw)
    text = lines(
        asking,
        describe_terms(invitation.terms, invitation.seats),
        f"-# Expires <t:{round(invitation.expires_at)}:R>",
    )
    return Screen(text, rows=(row,), pings=(friend.user_id,) if friend and friend.user_id else ())


def declined(invitation: Invitation, name: str) -> Screen:
    return Screen(f"{as_text(name)} declined {as_text(invitation.host.name)}'s challenge.")


def withdrawn(invitation: Invitation) -> Screen:
    return Screen(f"{as_text(invitation.host.name)} withdrew the challenge.")


def expired(invitation: Invitation) -> Screen:
    return Screen(f"{as_text(invitation.host.name)}'s challenge has expired.")
