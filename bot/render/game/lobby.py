"""Offers of a game: challenges, tables, invite codes, rematches and matches to be resumed."""

from collections.abc import Iterator

from bot.buttons import lobby as taps
from bot.model.limits import OPEN_CHALLENGES, OPEN_GAMES
from bot.model.offer import (
    ChannelUnusable,
    JoinInDm,
    LacksPermission,
    LobbyRefusal,
    NotACode,
    NotInServer,
    NotInvited,
    Offer,
    OnlyHostStarts,
    OnlyHostWithdraws,
    ToGame,
    TooManyGames,
    UnknownCode,
)
from bot.model.pace import DAY, LAPSE
from bot.model.scene import Scene
from bot.render.game.reasons import MATCH_STOPPED, permission_names, why_lost
from bot.render.game.terms import describe_offer
from bot.render.game.voice import PEGS
from bot.render.offer import OfferWords, Reader, asking_screen, challenge_line, name_in, offer_words
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Row, Screen, Style, lines
from bot.render.words import as_text, listed, shortened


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
    return OfferWords("challenge", asking_screen(offer, reader, asks, describe_offer(offer)))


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
        describe_offer(offer),
        *(f"{peg} {side}" for peg, side in zip(PEGS, sides, strict=False)),
        f"-# Starts when full, or when the host adds {offer.level} computers. "
        f"Closes <t:{round(offer.expires_at)}:R>.",
    )
    leave = Button("Leave", taps.LeaveTable(offer.id))
    hosts = (
        Button("Add computers", taps.AddComputers(offer.id)),
        Button("Close", taps.Withdraw(offer.id)),
    )
    if user_id is None:
        return Screen(text, rows=((*_joins(offer), leave), hosts))
    return Screen(text, rows=(hosts if user_id == offer.host.user_id else (leave,),))


def _joins(offer: Offer) -> Row:
    rules = offer.terms.rules
    if rules.seats == rules.sides:
        return (Button("Join", taps.JoinTable(offer.id), Style.GO),)
    return tuple(
        Button(f"Join {colour}", taps.JoinTable(offer.id, side), Style.GO)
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
    LobbyRefusal.PRIVATE_THREAD: (
        "This thread is private, and I am not in it. Mention me here to add me, and then try again."
    ),
    LobbyRefusal.CANNOT_POST: "I can't post in that channel now. Start a new game in another.",
    LobbyRefusal.SCALE_WITHOUT_MATCH: (
        "A scale is for a match. Add `match`, the number of game points to play to."
    ),
    LobbyRefusal.SAME_PLAYERS: (
        "This rematch is for those who played the last game. Open your own with `/cribbage table`."
    ),
    LobbyRefusal.ALREADY_ACCEPTED: "You have accepted. The game starts when everyone has.",
    LobbyRefusal.NOT_WAITING: "This match can't be resumed. Start another with `/cribbage challenge`.",
    LobbyRefusal.MATCH_STOPPED: MATCH_STOPPED,
    LobbyRefusal.RESUME_ASKED: "You have already asked to resume this match.",
    LobbyRefusal.MATCH_RESUMED: "Play has gone on since then. `/cribbage games` lists your open games.",
    LobbyRefusal.MATCH_LAPSED: f"This match has lapsed: nobody resumed it for {LAPSE // DAY} days.",
    LobbyRefusal.OTHER_OFFER: "Another offer for this match is open. Answer or withdraw it first.",
    LobbyRefusal.NO_DM: "I can't DM your opponent just now, so I can't ask them.",
    LobbyRefusal.CANNOT_REACH: (
        "I can't reach your opponent, in the game's channel or by DM. The match still waits."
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


def code_words(offer: Offer, reader: Reader) -> OfferWords:
    """A phone copies a message whole, so each line is worded for both the host and their friend."""
    whom = f"<@{offer.friend.user_id}>" if offer.friend else "a friend"
    # The command is not in code marks, which would make it a mention that means nothing once it is copied.
    how = "use /cribbage join with the code."
    text = lines(
        "**An invitation to cribbage on Discord**",
        f"# `{offer.code}`",
        f"-# {describe_offer(offer)} · by DM",
        f"-# The code works once, and expires <t:{round(offer.expires_at)}:R>.",
        f"Copy this whole message to {whom}.",
        f"To accept, [add the Cribbage app](<{reader.install_link}>). Then, in its DM, {how}"
        if reader.install_link
        else f"To accept, open a DM with the Cribbage bot, and {how}",
    )
    screen = Screen(text, rows=((Button("Withdraw", taps.Withdraw(offer.id)),),))
    return OfferWords("challenge", screen, "Your invite code has been used, and the game has begun.")


word(
    NotACode,
    lambda it: f"I see no code in “{as_text(shortened(it.typed, 60))}”. One looks like `7KQ2-M9XD-4HTW`.",
)
word(
    UnknownCode,
    lambda it: (
        f"The code `{it.code}` has been used, has expired, or is mistyped. "
        "Ask your friend for another, or make your own with `/cribbage challenge`."
    ),
)
word(
    JoinInDm,
    lambda it: f"Invite codes work by DM, so use `/cribbage join` in your DM with <@{it.bot_id}>.",
)


def rematch_words(offer: Offer, reader: Reader) -> OfferWords:
    wish = "to resume the match" if offer.resumes else "for a rematch"
    whom = "you" if reader.user_id else listed(f"<@{user_id}>" for user_id in offer.awaited_ids)
    asks = f"**{name_in(offer, offer.host)}** asks {whom} {wish}!"
    if reader.user_id == offer.host.user_id:
        asks = f"You have asked {wish}."
    screen = asking_screen(offer, reader, asks, describe_offer(offer), *_standing(offer))
    if offer.resumes:
        return OfferWords("offer to resume the match", screen, "The match has been resumed.")
    return OfferWords("offer of a rematch", screen, "The rematch has begun.")


def _standing(offer: Offer) -> Iterator[str]:
    names, sides = [name_in(offer, each) for each in offer.line_up], offer.terms.rules.sides
    if offer.resumes and (match := offer.terms.origin.policy.match):
        yield f"It stands at {names[0]} {match.points[0]}, {names[1]} {match.points[1]}."
    elif len(names) > 2:
        yield " v ".join(" & ".join(names[side::sides]) for side in range(sides))
        yield f"Waiting for {listed(name_in(offer, each) for each in offer.awaited)}."


def match_stopped(scene: Scene) -> Screen:
    """It names nobody, since the scene may be older than the deletion."""
    return Screen(lines(MATCH_STOPPED, f"-# After game {scene.id}"))
