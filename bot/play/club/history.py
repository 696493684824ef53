"""What a pair played away from the bot: one enters it, and it counts once the other confirms."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.model.history import (
    UNCONFIRMED_A_DAY,
    UNCONFIRMED_TO_A_STRANGER,
    BoardGame,
    EnoughUnconfirmed,
    HistoryEntry,
    HistoryRefusal,
    PaperTally,
)
from bot.model.offer import Offer, OfferEnding, OfferState, OnlyRivalConfirms, ToHistory
from bot.model.pace import DAY, Pace
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.setup import Terms
from bot.model.venue import Venue
from bot.play.game.lobby import Lobby
from bot.play.game.room import Room
from bot.play.limits import Cooldown


class Rival(NamedTuple):
    player: Player
    # A shared place where they were seen to be, so that they may be named and asked there.
    channel_id: int | None = None


class Histories:
    def __init__(self, room: Room, lobby: Lobby) -> None:
        self._room, self._lobby, self._rivalries = room, lobby, room.store.rivalries
        # By user and rival. A button holds only ids, and two who have never played are stored nowhere.
        self._on_cards: TTLCache[tuple[int | None, int | None], Rival] = TTLCache(10**4, DAY, timer=room.now)
        self._turns = Cooldown(DAY)
        lobby.starters[ToHistory] = self

    def note_card(self, one: Player, other: Player, channel_id: int | None) -> None:
        """Their rivalry card has been shown: to all in this channel, or with None, to one of them alone."""
        for player, rival in ((one, other), (other, one)):
            key = player.user_id, rival.user_id
            if channel_id or key not in self._on_cards:
                self._on_cards[key] = Rival(rival, channel_id)

    def forget_player(self, user_id: int) -> None:
        for pair in [pair for pair in self._on_cards if user_id in pair]:
            self._on_cards.pop(pair, None)

    async def rival(self, user_id: int, rival_id: int) -> Rival | None:
        if on_card := self._on_cards.get((user_id, rival_id)):
            return on_card
        played = await self._rivalries.rival(user_id, rival_id)
        return Rival(played) if played else None

    async def to_add(self, user_id: int, rival_id: int, entry: HistoryEntry) -> ToHistory:
        replaces = None
        if isinstance(entry, PaperTally):
            replaces = (await self._rivalries.offline(user_id, rival_id)).tally
        if entry == replaces:
            raise Refused(HistoryRefusal.SAME_TALLY)
        latest = (await self._rivalries.history(user_id, rival_id, 0)).meetings
        repeats = any(each.game == entry and each.ended_at > self._room.now() - DAY for each in latest)
        return ToHistory(entry, replaces, repeats)

    async def to_take_back(self, user_id: int, rival_id: int, meeting_id: int) -> ToHistory:
        """It takes them both, since one alone could strike out every loss."""
        if game := await self._rivalries.board_game(user_id, rival_id, meeting_id):
            return ToHistory(game, takes_back=meeting_id)
        raise Refused(HistoryRefusal.NO_BOARD_GAME)

    async def twin(self, user_id: int, rival_id: int, lead: ToHistory) -> Offer | None:
        """The same request, if either of them has made it already."""
        for offer, theirs in await self._waiting(user_id, rival_id):
            if (theirs.entry, theirs.takes_back) == (lead.entry, lead.takes_back):
                return offer
        return None

    async def offer(self, host: Player, friend: Player, venue: Venue, lead: ToHistory) -> Offer:
        # The untimed pace gives the longest wait for an answer.
        terms = Terms(pace=Pace.UNTIMED)
        return await self._lobby.make(Offer(terms, venue, (host, None), host, friend, lead=lead))

    async def delivered(self, offer: Offer) -> None:
        """It spends one of its host's turns. A tally also closes any other that waits between the two."""
        assert isinstance(offer.lead, ToHistory)
        host_id, friend_id = _ids(offer.host, offer.friend)
        for turn in _turns_of(host_id, friend_id, UNCONFIRMED_A_DAY):
            if self._turns.take(self._room.now(), turn) is None:
                break
        if not isinstance(offer.lead.entry, PaperTally):
            return
        for earlier, lead in await self._waiting(host_id, friend_id):
            if earlier.id < offer.id and isinstance(lead.entry, PaperTally):
                await self._lobby.close(earlier.id, OfferEnding.REPLACED)

    async def check(self, offer: Offer) -> None:
        pair, now = _ids(offer.host, offer.friend), self._room.now()
        most = UNCONFIRMED_A_DAY if await self._rivalries.have_met(*pair) else UNCONFIRMED_TO_A_STRANGER
        waits = [self._turns.waits_until(now, turn) for turn in _turns_of(*pair, most)]
        if all(waits):
            raise Refused(EnoughUnconfirmed(round(min(filter(None, waits)))))

    async def start(self, offer: Offer, players: tuple[Player, ...]) -> OfferState:
        assert isinstance(offer.lead, ToHistory)
        pair = _ids(offer.host, offer.friend)
        if offer.friend and players[1].user_id != offer.friend.user_id:
            # Its host has asked for the computer in the other seat.
            raise Refused(OnlyRivalConfirms(offer.friend))
        entry, takes_back = offer.lead.entry, offer.lead.takes_back
        if takes_back and isinstance(entry, BoardGame):
            rivalry = await self._rivalries.take_back(offer.id, *pair, takes_back, entry)
        else:
            rivalry = await self._rivalries.enter(offer.id, *pair, entry, self._room.now())
        self._turns.give_back(*_turns_of(*pair, UNCONFIRMED_A_DAY))
        return OfferState(replace(offer, lead=replace(offer.lead, rivalry=rivalry)), OfferEnding.AGREED)

    async def _waiting(self, user_id: int, rival_id: int) -> list[tuple[Offer, ToHistory]]:
        """Whichever of the two made them, with each one's entry from the user's side."""
        return [
            (offer, lead if offer.host.user_id == user_id else replace(lead, entry=lead.entry.turned()))
            for offer in await self._lobby.open_for(user_id)
            if isinstance(lead := offer.lead, ToHistory) and offer.names(rival_id)
        ]


def _ids(host: Player, friend: Player | None) -> tuple[int, int]:
    assert friend is not None
    assert host.user_id is not None
    assert friend.user_id is not None
    return host.user_id, friend.user_id


def _turns_of(host_id: int, friend_id: int, count: int) -> list[Hashable]:
    """Each entry that is sent spends one for a day, and a confirmation gives them all back."""
    return [(host_id, friend_id, turn) for turn in range(count)]
