"""A duel's buttons."""

from bot.buttons.codec import ListTap, Tap


class DuelTap(Tap):
    duel: int


class OpenDuelHand(DuelTap, id="duel:{duel}:0:hand"): ...


class RefreshDuel(DuelTap, id="duel:{duel}:0:refresh"): ...


class OpenDuel(DuelTap, id="duel:{duel}:0:open"): ...


class DuelAgain(DuelTap, id="duel:{duel}:0:again"): ...


class OpenDuelDeals(ListTap, DuelTap, id="duel:{duel}:{page}:deals{paging}"): ...


class DuelAnyone(Tap, id="duels:0:0:anyone"): ...
