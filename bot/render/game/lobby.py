"""Challenges, and tables that are waiting for players."""

from bot.buttons.lobby import Accept, AddComputers, Decline, JoinTable, LeaveTable, Withdraw
from bot.model.limits import OPEN_CHALLENGES, OPEN_GAMES
from bot.model.lobby import (
    ChannelUnusable,
    Invitation,
    LacksPermission,
    LobbyRefusal,
    NotHost,
    NotInvited,
    TooManyGames,
)
from bot.render.game.reasons import permission_names, why_lost
from bot.render.game.terms import describe_terms
from bot.render.game.voice import PEGS
from bot.render.refusal import explain
from bot.render.screen import Button, Row, Screen, Style, lines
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
    joins: Row = (Button("Join", JoinTable(subject), Style.GO),)
    if rules.seats > rules.sides:
        joins = tuple(
            Button(
                f"Join {colour}",
                JoinTable(subject, side),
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
        Button("Add computers", AddComputers(subject)),
        Button("Close", Withdraw(subject), Style.DANGER),
    )
    return Screen(text, rows=((*joins, Button("Leave", LeaveTable(subject), Style.DANGER)), hosts))


def _challenge(invitation: Invitation) -> Screen:
    host, friend = f"**{as_text(invitation.host.name)}**", invitation.friend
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


def declined(invitation: Invitation, name: str) -> Screen:
    return Screen(f"{as_text(name)} declined {as_text(invitation.host.name)}'s challenge.")


def withdrawn(invitation: Invitation) -> Screen:
    did = "withdrew the challenge" if len(invitation.seats) == 2 else "closed the table"
    return Screen(f"{as_text(invitation.host.name)} {did}.")


def expired(invitation: Invitation) -> Screen:
    what = "challenge" if len(invitation.seats) == 2 else "table"
    return Screen(f"{as_text(invitation.host.name)}'s {what} has expired.")


@explain.register
def _refused(
    refusal: LobbyRefusal | NotInvited | NotHost | TooManyGames | LacksPermission | ChannelUnusable,
) -> str:
    match refusal:
        case LobbyRefusal.HOST_ACCEPTING:
            return "This is your own challenge: someone else has to accept it."
        case LobbyRefusal.NOT_A_CHALLENGE:
            return "Tap Join to take a seat at this table."
        case LobbyRefusal.HOST_LEAVING:
            return "You opened this table. To call it off, tap Close."
        case LobbyRefusal.NOT_SEATED:
            return "You have no seat at this table."
        case LobbyRefusal.HOST_DECLINING:
            return "This is your own challenge. To call it off, tap Withdraw."
        case LobbyRefusal.STILL_PLAYING:
            return "This game is still being played."
        case LobbyRefusal.NO_REMATCH:
            return "This game has no rematch of its own. Start another with `/cribbage challenge`."
        case LobbyRefusal.REMATCH_ASKED:
            return "You have already asked for a rematch."
        case LobbyRefusal.ALREADY_SEATED:
            return "You already have that seat."
        case LobbyRefusal.SIDE_FULL:
            return "That side is full."
        case LobbyRefusal.TOO_MANY_CHALLENGES:
            return f"You are at the limit of {OPEN_CHALLENGES} open challenges. Withdraw one first."
        case LobbyRefusal.CLOSED:
            return "That is no longer open. Start a game with `/cribbage challenge` or `/cribbage table`."
        case LobbyRefusal.REMATCH_BEGUN:
            return "That rematch has already begun. `/cribbage games` lists your open games."
        case LobbyRefusal.CHALLENGED_SELF:
            return "You can't challenge yourself. To play alone, try `/cribbage vs-bot`."
        case LobbyRefusal.CHALLENGED_BOT:
            return "Other bots can't play cribbage, but I can: try `/cribbage vs-bot`."
        case LobbyRefusal.NEEDS_SERVER:
            return "Challenge a friend in a server that you share. Here, try `/cribbage vs-bot`."
        case LobbyRefusal.NOT_THE_EXPERTS_GAME:
            return "The expert plays only the six-card games. For five-card, choose `club` or `beginner`."
        case LobbyRefusal.CANNOT_POST:
            return "I can't post in that channel now. Start a new game in another."
        case LobbyRefusal.SCALE_WITHOUT_MATCH:
            return "A scale is for a match. Add `match`, the number of game points to play to."
        case NotInvited(friend):
            return f"This challenge is for <@{friend.user_id}>. Make your own with `/cribbage challenge`."
        case NotHost(host, starting=True):
            return f"Only <@{host.user_id}>, who opened the table, can start it early."
        case NotHost(host):
            return f"Only <@{host.user_id}> can call this off."
        case TooManyGames(player):
            return (
                f"<@{player.user_id}> is at the limit of {OPEN_GAMES} open games, "
                "and must finish one first. `/cribbage games` lists your own."
            )
        case LacksPermission(missing):
            return (
                f"I need the {permission_names(missing)} permission to run a game here. "
                "Ask a moderator for it, or try another channel."
            )
        case ChannelUnusable(loss):
            return f"{why_lost(loss)} Start a new game in another channel."
