"""Challenges, and tables that are waiting for players."""

from bot.model.setup import Invitation
from bot.render.game.terms import describe_terms
from bot.render.game.voice import PEGS
from bot.render.screen import Button, Row, Screen, Style, lines
from bot.render.taps import Tap, Verb
from bot.render.words import as_text


def invitation_screen(invitation: Invitation) -> Screen:
    return _challenge(invitation) if len(invitation.seats) == 2 else _table(invitation)


def _table(invitation: Invitation) -> Screen:
    rules, subject = invitation.terms.rules, invitation.id
    sides = (
        " & ".join(
            as_text(player.name) if player else "*empty seat*"
            for player in invitation.seats[side :: rules.sides]
        )
        for side in range(rules.sides)
    )
    joins: Row = (Button("Join", Tap(Verb.JOIN, subject), Style.GO),)
    if rules.seats > rules.sides:
        joins = tuple(
            Button(
                f"Join {colour}",
                Tap(Verb.JOIN, subject, detail=str(side)),
                Style.GO,
                not all(invitation.seats[side :: rules.sides]),
            )
            for side, colour in enumerate(("red", "blue"))
        )
    text = lines(
        f"### {as_text(invitation.host.name)}'s table",
        describe_terms(invitation.terms, invitation.seats),
        *(f"{peg} {side}" for peg, side in zip(PEGS, sides, strict=False)),
        f"-# Starts when full, or when the host adds {invitation.level} computers. "
        f"Closes <t:{round(invitation.expires_at)}:R>.",
    )
    hosts = (
        Button("Add computers", Tap(Verb.FILL, subject)),
        Button("Close", Tap(Verb.WITHDRAW, subject), Style.DANGER),
    )
    return Screen(text, rows=((*joins, Button("Leave", Tap(Verb.LEAVE, subject), Style.DANGER)), hosts))


def _challenge(invitation: Invitation) -> Screen:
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
    did = "withdrew the challenge" if len(invitation.seats) == 2 else "closed the table"
    return Screen(f"{as_text(invitation.host.name)} {did}.")


def expired(invitation: Invitation) -> Screen:
    what = "challenge" if len(invitation.seats) == 2 else "table"
    return Screen(f"{as_text(invitation.host.name)}'s {what} has expired.")
