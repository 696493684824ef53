"""Challenges, and tables that are waiting for players."""

from bot.buttons.lobby import AddComputers, JoinTable, LeaveTable, Withdraw
from bot.model.limits import OPEN_CHALLENGES, OPEN_GAMES
from bot.model.lobby import (
    ChannelUnusable,
    LacksPermission,
    LobbyRefusal,
    NotInServer,
    NotInvited,
    OnlyHostStarts,
    OnlyHostWithdraws,
    TooManyGames,
)
from bot.model.offer import Offer, ToGame
from bot.render.game.codes import code_words
from bot.render.game.reasons import permission_names, why_lost
from bot.render.game.rematch import rematch_words
from bot.render.game.terms import describe_terms
from bot.render.game.voice import PEGS
from bot.render.offer import OfferWords, Reader, asking_screen, challenge_line, name_in, offer_words
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Row, Screen, Style, lines


@offer_words.register
def _words(_: ToGame, offer: Offer, reader: Reader) -> OfferWords:
    if offer.code:
        return code_words(offer, reader)
    if offer.line_up:
        return rematch_words(offer, reader)
    if offer.is_table:
        return OfferWords("table", _table(offer, reader.user_id))
    asks = challenge_line(
        offer, reader, to="a rematch" if offer.follows else "cribbage", wants="a game of cribbage"
    )
    return OfferWords(
        "challenge", asking_screen(offer, reader, asks, describe_terms(offer.terms, offer.seats))
    )


def _table(offer: Offer, user_id: int | None) -> Screen:
    rules = offer.terms.rules
    sides = (
        " & ".join(
            name_in(offer, player) if player else "*empty seat*"
            for player in offer.seats[side :: rules.sides]
        )
        for side in range(rules.sides)
    )
    text = lines(
        f"### {name_in(offer, offer.host)}'s table",
        describe_terms(offer.terms, offer.seats),
        *(f"{peg} {side}" for peg, side in zip(PEGS, sides, strict=False)),
        f"-# Starts when full, or when the host adds {offer.level} computers. "
        f"Closes <t:{round(offer.expires_at)}:R>.",
    )
    leave = Button("Leave", LeaveTable(offer.id), Style.DANGER)
    hosts = (
        Button("Add computers", AddComputers(offer.id)),
        Button("Close", Withdraw(offer.id), Style.DANGER),
    )
    if user_id is None:
        return Screen(text, rows=((*_joins(offer), leave), hosts))
    return Screen(text, rows=(hosts if user_id == offer.host.user_id else (leave,),))


def _joins(offer: Offer) -> Row:
    rules = offer.terms.rules
    if rules.seats == rules.sides:
        return (Button("Join", JoinTable(offer.id), Style.GO),)
    return tuple(
        Button(f"Join {colour}", JoinTable(offer.id, side), Style.GO)
        for side, colour in enumerate(("red", "blue"))
        if not all(offer.seats[side :: rules.sides])
    )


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
        f"You are at the limit of {OPEN_CHALLENGES} open challenges. "
        "Withdraw one first: `/cribbage games` lists them."
    ),
    LobbyRefusal.CLOSED: "That is no longer open. `/cribbage games` lists what is.",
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
