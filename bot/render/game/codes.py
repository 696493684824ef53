"""Invite codes, for a game that is played wholly by DM."""

from bot.buttons.lobby import Withdraw
from bot.model.lobby import JoinInDm, NotACode, UnknownCode
from bot.model.offer import Offer
from bot.render.game.terms import describe_terms
from bot.render.offer import OfferWords, Reader
from bot.render.refusal import word
from bot.render.screen import Button, Screen, Style, lines
from bot.render.words import as_text, shortened


def code_words(offer: Offer, reader: Reader) -> OfferWords:
    """A phone copies a message's text whole, so the text is just what the friend needs."""
    add = f"1. Add the Cribbage app: <{reader.install_link}>" if reader.install_link else None
    text = lines(
        "Play cribbage with me on Discord!",
        add,
        f"{'2. In its DM' if add else 'In a DM with the Cribbage bot'}, use /cribbage join with this code:",
        offer.code,
    )
    whom = f"<@{offer.friend.user_id}>" if offer.friend else "a friend"
    box = lines(
        f"**Copy this message, and send it to {whom}.** You will both play here, by DM.",
        describe_terms(offer.terms, offer.seats),
        f"The code works once, and expires <t:{round(offer.expires_at)}:R>.",
    )
    screen = Screen(text, box=box, rows=((Button("Withdraw", Withdraw(offer.id), Style.DANGER),),))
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
