"""An offer's messages. Each kind of lead gives its own words."""

from functools import singledispatch
from typing import NamedTuple

from bot.buttons.lobby import Accept, Decline, Withdraw
from bot.model.offer import Offer, OfferEnding, OfferState
from bot.model.player import Player
from bot.render.names import told_apart
from bot.render.screen import Button, Row, Screen, Style, lines
from bot.render.words import as_text, shortened

CLOSED = Screen("This offer is no longer open.")


class Reader(NamedTuple):
    # The one person who sees the message, or None if it is in the offer's channel.
    user_id: int | None = None
    install_link: str | None = None


class OfferWords(NamedTuple):
    # What it is called, as in "Ann withdrew the ...".
    noun: str
    # While it is open.
    screen: Screen
    # What its copies say once it is agreed. None if they pass to what it leads to, as the original does.
    agreed: str | None = None
    # Whether anything begins. If not, the original says `agreed` too.
    begins: bool = True


@singledispatch
def offer_words(lead: object, offer: Offer, reader: Reader) -> OfferWords:
    raise NotImplementedError(lead)


def noun_for(offer: Offer) -> str:
    return offer_words(offer.lead, offer, Reader()).noun


def hands_on_its_message(state: OfferState) -> bool:
    """Whether the message in its venue now belongs to what has begun."""
    return state.ending is OfferEnding.AGREED and offer_words(state.offer.lead, state.offer, Reader()).begins


def offer_screen(offer: Offer, reader: Reader) -> Screen:
    return offer_words(offer.lead, offer, reader).screen


def state_screen(state: OfferState, reader: Reader) -> Screen | None:
    """None if its messages are no longer the offer's."""
    offer = state.offer
    words, host = offer_words(offer.lead, offer, reader), name_in(offer, offer.host)
    match state.ending:
        case None:
            return words.screen
        case OfferEnding.AGREED:
            return Screen(words.agreed) if words.agreed else None
        case OfferEnding.DECLINED if state.declined_by:
            return Screen(f"{name_in(offer, state.declined_by)} declined {host}'s {words.noun}.")
        case OfferEnding.WITHDRAWN if offer.code:
            return Screen("You have withdrawn your invite code.")
        case OfferEnding.WITHDRAWN:
            return Screen(f"{host} {'closed' if offer.is_table else 'withdrew'} the {words.noun}.")
        case OfferEnding.EXPIRED if offer.code:
            return Screen("Your invite code has expired. `/cribbage challenge` makes another.")
        case OfferEnding.EXPIRED:
            return Screen(f"{host}'s {words.noun} has expired.")
        case OfferEnding.REPLACED:
            return Screen(f"{host}'s {words.noun} has given way to a newer one.")
        case OfferEnding.PLAYER_DELETED:
            return Screen(f"This {words.noun} is closed, because a player has deleted their data.")
    return CLOSED


def news_for_host(state: OfferState) -> Screen | None:
    """An answer that they would not otherwise hear of. Whatever has begun tells them itself."""
    offer = state.offer
    if state.declined_by:
        return Screen(f"**{name_in(offer, state.declined_by)}** has declined your {noun_for(offer)}.")
    if state.ending is OfferEnding.AGREED and not offer_words(offer.lead, offer, Reader()).begins:
        return state_screen(state, Reader(offer.host.user_id))
    return None


def challenge_line(offer: Offer, reader: Reader, *, to: str, wants: str) -> str:
    """The first line of an offer to one other player."""
    host = f"**{name_in(offer, offer.host)}**"
    if reader.user_id == offer.host.user_id:
        whom = f"**{name_in(offer, offer.friend)}**" if offer.friend else "anyone"
        return f"You have challenged {whom} to {to}."
    if offer.friend is None:
        return f"{host} wants {wants}. Anyone may accept!"
    called = "" if reader.user_id else f"<@{offer.friend.user_id}>, "
    return f"{called}{host} challenges you to {to}!"


def asking_screen(offer: Offer, reader: Reader, *said: str | None, accept: str = "Accept") -> Screen:
    """These lines, then when it expires, then the buttons that somebody who sees it can use."""
    where = reader.user_id and offer.venue.shared
    text = lines(
        *said,
        f"-# {as_text(shortened(offer.venue.name, 100))}" if where else None,
        f"-# Expires <t:{round(offer.expires_at)}:R>",
    )
    return Screen(
        text,
        rows=(_answers(offer, reader.user_id, accept),),
        pings=() if reader.user_id else offer.awaited_ids,
    )


def _answers(offer: Offer, user_id: int | None, to_accept: str) -> Row:
    accept = Button(to_accept, Accept(offer.id), Style.GO)
    decline = Button("Decline", Decline(offer.id))
    withdraw = Button("Withdraw", Withdraw(offer.id))
    if user_id is None:
        return (accept, decline, withdraw) if offer.awaited else (accept, withdraw)
    if user_id == offer.host.user_id:
        return (withdraw,)
    return (accept, decline) if user_id in offer.awaited_ids else (decline,)


def name_in(offer: Offer, player: Player) -> str:
    everyone = (*offer.seats, *offer.line_up, offer.host, offer.friend, player)
    return as_text(told_apart(everyone)[player])
