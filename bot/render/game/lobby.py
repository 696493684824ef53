"""Challenges, and tables that are waiting for players."""

from bot.buttons.lobby import Accept, AddComputers, Decline, JoinTable, LeaveTable, Withdraw
from bot.model.limits import OPEN_CHALLENGES, OPEN_GAMES
from bot.model.lobby import (
    ChannelUnusable,
    Invitation,
    LacksPermission,
    LobbyRefusal,
    NotInServer,
    NotInvited,
    OnlyHostStarts,
    OnlyHostWithdraws,
    TooManyGames,
)
from bot.model.player import Player
from bot.render.game.reasons import permission_names, why_lost
from bot.render.game.rematch import name_in, offer_screen, offered
from bot.render.game.terms import describe_terms
from bot.render.game.voice import PEGS
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Row, Screen, Style, lines


def invitation_screen(invitation: Invitation) -> Screen:
    if invitation.line_up:
        return offer_screen(invitation)
    return _challenge(invitation) if len(invitation.seats) == 2 else _table(invitation)


def _table(invitation: Invitation) -> Screen:
    rules, subject = invitation.terms.rules, invitation.id
    sides = (
        " & ".join(
            name_in(invitation, player) if player else "*empty seat*"
            for player in invitation.seats[side :: rules.sides]
        )
        for side in range(rules.sides)
    )
    joins: Row = (Button("Join", JoinTable(subject), Style.GO),)
    if rules.seats > rules.sides:
        joins = tuple(
            Button(f"Join {colour}", JoinTable(subject, side), Style.GO)
            for side, colour in enumerate(("red", "blue"))
            if not all(invitation.seats[side :: rules.sides])
        )
    text = lines(
        f"### {name_in(invitation, invitation.host)}'s table",
        describe_terms(invitation.terms, invitation.seats),
        *(f"{peg} {side}" for peg, side in zip(PEGS, sides, strict=False)),
        f"-# Starts when full, or when the host adds {invitation.level} computers. "
        f"Closes <t:{round(invitation.expires_at)}:R>.",
    )
    hosts = (Button("Add computers", AddComputers(subject)), Button("Close", Withdraw(subject), Style.DANGER))
    return Screen(text, rows=((*joins, Button("Leave", LeaveTable(subject), Style.DANGER)), hosts))


def _challenge(invitation: Invitation) -> Screen:
    host, friend = f"**{name_in(invitation, invitation.host)}**", invitation.friend
    what = "a rematch" if invitation.follows else "cribbage"
    accept = Button("Accept", Accept(invitation.id), Style.GO)
    withdraw = Button("Withdraw", Withdraw(invitation.id), Style.DANGER)
    row: Row
    if friend:
        asking = f"<@{friend.user_id}>, {host} challenges you to {what}!"
        row = (accept, Button("Decline", Decline(invitation.id), Style.DANGER), withdraw)
    else:
        asking = f"{host} wants a game of cribbage. Anyone may accept!"
        row = (accept, withdraw)
    text = lines(
        asking,
        describe_terms(invitation.terms, invitation.seats),
        f"-# Expires <t:{round(invitation.expires_at)}:R>",
    )
    return Screen(text, rows=(row,), pings=(friend.user_id,) if friend and friend.user_id else ())


def declined(invitation: Invitation, player: Player) -> Screen:
    host = name_in(invitation, invitation.host)
    return Screen(f"{name_in(invitation, player)} declined {host}'s {_what(invitation)}.")


def withdrawn(invitation: Invitation) -> Screen:
    if invitation.code:
        return Screen("You have withdrawn your invite code.")
    is_table = len(invitation.seats) > 2 and not invitation.line_up
    did = f"{'closed' if is_table else 'withdrew'} the {_what(invitation)}"
    return Screen(f"{name_in(invitation, invitation.host)} {did}.")


def expired(invitation: Invitation) -> Screen:
    if invitation.code:
        return Screen("Your invite code has expired. `/cribbage challenge` makes another.")
    return Screen(f"{name_in(invitation, invitation.host)}'s {_what(invitation)} has expired.")


def _what(invitation: Invitation) -> str:
    if invitation.line_up:
        return offered(invitation)
    return "challenge" if len(invitation.seats) == 2 else "table"


_REFUSALS = {
    LobbyRefusal.HOST_ACCEPTING: "This is your own challenge: someone else has to accept it.",
    LobbyRefusal.NOT_A_CHALLENGE: "Tap Join to take a seat at this table.",
    LobbyRefusal.HOST_LEAVING: "You opened this table. To call it off, tap Close.",
    LobbyRefusal.NOT_SEATED: "You have no seat at this table.",
    LobbyRefusal.HOST_DECLINING: "This is your own challenge. To call it off, tap Withdraw.",
    LobbyRefusal.STILL_PLAYING: "This game is still being played.",
    LobbyRefusal.NO_REMATCH: "This game has no rematch of its own. Start another with `/cribbage challenge`.",
    LobbyRefusal.REMATCH_ASKED: "You have already asked for a rematch.",
    LobbyRefusal.ALREADY_SEATED: "You already have that seat.",
    LobbyRefusal.SIDE_FULL: "That side is full.",
    LobbyRefusal.TOO_MANY_CHALLENGES: (
        f"You are at the limit of {OPEN_CHALLENGES} open challenges. Withdraw one first."
    ),
    LobbyRefusal.CLOSED: (
        "That is no longer open. Start a game with `/cribbage challenge` or `/cribbage table`."
    ),
    LobbyRefusal.REMATCH_BEGUN: "That rematch has already begun. `/cribbage games` lists your open games.",
    LobbyRefusal.CHALLENGED_SELF: "You can't challenge yourself. To play alone, try `/cribbage vs-bot`.",
    LobbyRefusal.CHALLENGED_BOT: "Other bots can't play cribbage, but I can: try `/cribbage vs-bot`.",
    LobbyRefusal.OWN_CODE: "That is your own code. Send it to the friend whom you want to play.",
    LobbyRefusal.NOT_THE_EXPERTS_GAME: (
        "The expert plays only the six-card games. For five-card, choose `club` or `beginner`."
    ),
    LobbyRefusal.PRIVATE_THREAD: (
        "This thread is private, and I am not in it. Mention me here to add me, and then try again."
    ),
    LobbyRefusal.CANNOT_POST: "I can't post in that channel now. Start a new game in another.",
    LobbyRefusal.SCALE_WITHOUT_MATCH: (
        "A scale is for a match. Add `match`, the number of game points to play to."
    ),
}
word_each(_REFUSALS)
word(
    NotInvited,
    lambda it: f"This challenge is for <@{it.friend.user_id}>. Make your own with `/cribbage challenge`.",
)
word(
    NotInServer,
    lambda it: (
        "That needs a server that has added me, and I am not a member of this one. "
        f"Someone with the Manage Server permission can [add me](<{it.invite_link}>)."
    ),
)
word(OnlyHostStarts, lambda it: f"Only <@{it.host.user_id}>, who opened the table, can start it early.")
word(OnlyHostWithdraws, lambda it: f"Only <@{it.host.user_id}> can call this off.")
word(ChannelUnusable, lambda it: f"{why_lost(it.loss)} Start a new game in another channel.")
word(
    TooManyGames,
    lambda it: (
        f"<@{it.player.user_id}> is at the limit of {OPEN_GAMES} open games, "
        "and must finish one first. `/cribbage games` lists your own."
    ),
)
word(
    LacksPermission,
    lambda it: (
        f"I need the {permission_names(it.missing)} permission to run a game here. "
        "Ask a moderator for it, or try another channel."
    ),
)
