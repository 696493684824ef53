"""Why something cannot be done to an event."""

from bot.model.event import MOST_PLAYERS, EventRefusal
from bot.render.refusal import word_each

_REFUSALS = {
    EventRefusal.OVER: "That tournament or club night is over. `/cribbage events` has this server's results.",
    EventRefusal.UNKNOWN: "I have no record of that event here.",
    EventRefusal.OUT_OF_SIGHT: "That event belongs to a private thread, or a channel that you can't see.",
    EventRefusal.ALREADY_IN: "You are in already.",
    EventRefusal.LAST_ROUND: "The last round has begun.",
    EventRefusal.ENTRIES_CLOSED: "It is too late to join this one.",
    EventRefusal.FULL: f"It is full, at {MOST_PLAYERS} players.",
    EventRefusal.NOT_IN: "You are not in it, or are out of it already.",
    EventRefusal.NO_CARD: "You have no card in this event.",
    EventRefusal.REMOVED: "You were removed from this event, so you can't join it again.",
    EventRefusal.PLAYER_GONE: "That player is no longer in it.",
    EventRefusal.ALREADY_HOST: "It has that host already.",
    EventRefusal.BEGUN: "It has begun already.",
    EventRefusal.TOO_FEW: "It needs at least two players.",
    EventRefusal.NEEDS_SERVER: "A club night or a tournament needs a server that I have been added to.",
    EventRefusal.NEEDS_EMBEDS: "I need the Embed Links permission to show the standings here.",
    EventRefusal.NOT_NIGHTS_HOST: "Only the night's host, the server's host role or a moderator can do that.",
    EventRefusal.NOT_HOST: "Only the tournament's host, the server's host role or a moderator can do that.",
    EventRefusal.NEEDS_A_WINNER: "A playoff game needs a winner, so settle it against one player.",
    EventRefusal.OWN_GAME: (
        "Nobody decides their own game, except against themselves. A moderator can settle it."
    ),
    EventRefusal.OWN_OPPONENT: (
        "You are playing them, and nobody decides their own game. A moderator can remove them."
    ),
    EventRefusal.OWN_FINAL: (
        "You are playing in the round that decides the title, so someone else must end it."
    ),
    EventRefusal.NO_ROUNDS: "`rounds` is for `acc`. In the others, they follow from how many join.",
    EventRefusal.NO_PLAYOFFS: "A league has no playoff matches, so leave `best-of` out.",
    EventRefusal.NO_DAYS: "`days` is for a league. The other formats are played in one sitting.",
}
word_each(_REFUSALS)
