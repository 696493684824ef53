"""The buttons on an offer."""

from bot.buttons.codec import Tap


class OfferTap(Tap):
    offer: int


class OpenOffer(OfferTap, id="offer:{offer}:0:"): ...


class Accept(OfferTap, id="accept:{offer}:0:"): ...


class Decline(OfferTap, id="decline:{offer}:0:"): ...


class Withdraw(OfferTap, id="withdraw:{offer}:0:"): ...


class JoinTable(OfferTap, id="join:{offer}:0:{side}"):
    side: int | None = None


class LeaveTable(OfferTap, id="leave:{offer}:0:"): ...


class AddComputers(OfferTap, id="fill:{offer}:0:"): ...
