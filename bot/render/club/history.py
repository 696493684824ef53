"""A tally from paper, or a game on a real board: the forms, the offer, and withdrawing a tally."""

from collections.abc import Sequence

from bot.buttons import club as taps
from bot.model.history import (
    MOST_WINS,
    EnoughUnconfirmed,
    HistoryEntry,
    HistoryRefusal,
    MoreSkunksThanWins,
    NotACount,
    PaperTally,
)
from bot.model.offer import Offer, OnlyRivalConfirms, ToHistory
from bot.model.player import Player
from bot.model.stats import Rivalry
from bot.render.game.voice import lifetime_score
from bot.render.names import told_apart
from bot.render.offer import OfferWords, Reader, asking_screen, name_in, offer_words
from bot.render.refusal import word, word_each
from bot.render.screen import Blank, Button, Form, Screen, Style, lines
from bot.render.words import as_text, counted

# Room for a slip, so that it is answered and not cut short.
_LONGEST = 12
SKUNKS = {1: "a skunk", 2: "a double skunk"}
_ON_A_BOARD = "a game on a real board"
_COUNTS = "Once confirmed, it counts in your lifetime score, and in no rating."

BOARD_FORM = Form(
    "A game to 121 on a real board",
    (Blank("mine", "Your score", _LONGEST, "121"), Blank("theirs", "Their score", _LONGEST, "106")),
)
TALLY_FORM = Form(
    "Your tally from paper",
    (
        Blank("wins", "Games you won (not those played here)", _LONGEST, "212"),
        Blank("losses", "Games they won", _LONGEST, "198"),
        Blank("skunks_given", "Times you skunked them", _LONGEST, "0", required=False),
        Blank("skunks_taken", "Times they skunked you", _LONGEST, "0", required=False),
    ),
)
TALLY_KEPT = Screen("The tally stays.")


def tally_lines(tally: PaperTally, names: Sequence[str]) -> str:
    """A line for each player. The tally is from the side of the first name."""
    return lines(
        *(
            f"{name}: **{counted(side.wins, 'win')}**"
            + (f", with {counted(side.skunks_given, 'skunk')}" if side.skunks_given else "")
            for name, side in zip(names, (tally, tally.turned()), strict=True)
        )
    )


def tally_wins(tally: PaperTally, names: Sequence[str]) -> str:
    return f"{names[0]} {tally.wins}, {names[1]} {tally.losses}"


def _figures(entry: HistoryEntry, names: Sequence[str]) -> str:
    if isinstance(entry, PaperTally):
        return tally_lines(entry, names)
    winner, loser = names if entry.result.winner == 0 else reversed(names)
    high, low = sorted(entry.result.scores, reverse=True)
    skunk = SKUNKS.get(max(entry.result.skunked))
    return f"**{winner} won**, {high} to {loser}'s {low}" + (f": {skunk}" if skunk else "")


@offer_words.register
def _offer(lead: ToHistory, offer: Offer, reader: Reader) -> OfferWords:
    assert offer.friend is not None
    host, friend = names = name_in(offer, offer.host), name_in(offer, offer.friend)
    if isinstance(lead.entry, PaperTally):
        noun, deed, done = "paper tally", "confirm a tally from paper", "confirmed a tally from paper"
        follows = f"{_COUNTS} Either of you can withdraw it later."
    elif lead.takes_back:
        noun, deed, done = (
            "request to take back a game",
            f"take back {_ON_A_BOARD}",
            f"taken back {_ON_A_BOARD}",
        )
        follows = "Once confirmed, it comes off your lifetime score."
    else:
        noun, deed, done = "real-board score", f"confirm {_ON_A_BOARD}", f"confirmed {_ON_A_BOARD}"
        follows = f"{_COUNTS} If you both agree, it can be taken back under History."
    if reader.user_id == offer.host.user_id:
        asks = f"You have asked **{friend}** to {deed}."
    else:
        called = "" if reader.user_id else f"<@{offer.friend.user_id}>, "
        asks = f"{called}**{host}** asks you to {deed}."
    figures = _figures(lead.entry, names)
    replaces = f"It replaces your tally of {tally_wins(lead.replaces, names)}." if lead.replaces else None
    repeats = "**This score was recorded within the last day.** Is it another game?" if lead.repeats else None
    screen = asking_screen(offer, reader, asks, figures, replaces, repeats, f"-# {follows}", accept="Confirm")
    agreed = lines(
        f"**{host}** and **{friend}** have {done}.",
        figures,
        _lifetime(lead.rivalry, names) if lead.rivalry else None,
    )
    return OfferWords(noun, screen, agreed, begins=False)


def _lifetime(rivalry: Rivalry, names: Sequence[str]) -> str | None:
    return f"Lifetime: {lifetime_score(rivalry, names)}." if rivalry.games else None


def names_of(player: Player, rival: Player) -> list[str]:
    apart = told_apart((player, rival))
    return [as_text(apart[each]) for each in (player, rival)]


def confirm_withdrawal(player: Player, rival: Player, tally: PaperTally) -> Screen:
    assert player.user_id is not None
    assert rival.user_id is not None
    names = names_of(player, rival)
    text = lines(
        "**Withdraw your tally from paper?**",
        tally_lines(tally, names),
        f"It will come off your lifetime score, and I'll tell {names[1]}. Bringing it back takes you both.",
    )
    withdraw = taps.ConfirmWithdrawTally(player.user_id, rival.user_id, tally.games)
    return Screen(
        text, rows=((Button("Keep it", taps.KeepTally()), Button("Withdraw it", withdraw, Style.DANGER)),)
    )


def withdrawal_notice(player: Player, rival: Player, tally: PaperTally, rivalry: Rivalry) -> Screen:
    """For the rival. It has the figures, so that they can be entered again."""
    names = names_of(player, rival)
    text = f"**{names[0]}** has withdrawn your tally from paper, which was:"
    return Screen(lines(text, tally_lines(tally, names), _lifetime(rivalry, names)))


def withdrawn_screen(player: Player, rival: Player, rivalry: Rivalry, *, told: bool) -> Screen:
    names = names_of(player, rival)
    rival_knows = (
        f"I have told {names[1]}."
        if told
        else f"I could not reach {names[1]}, but your rivalry card says so."
    )
    return Screen(lines(f"You have withdrawn the tally. {rival_knows}", _lifetime(rivalry, names)))


_ASK_THERE = "Use `/cribbage stats` with `versus` in a chat that you share, and enter it there."
word_each(
    {
        HistoryRefusal.NOT_THEIR_SCORE: (
            "Only those two can change their score. For your own, use `versus` in `/cribbage stats`."
        ),
        HistoryRefusal.EMPTY_TALLY: "A tally needs at least one win, for one of you.",
        HistoryRefusal.TOO_MANY_WINS: f"A tally can hold up to {MOST_WINS:,} wins each.",
        HistoryRefusal.SAME_TALLY: "That is the tally that you have already.",
        HistoryRefusal.NO_TALLY: "You two have no tally from paper now.",
        HistoryRefusal.NO_BOARD_GAME: "That game is not in your lifetime score now.",
        HistoryRefusal.CARD_IS_OLD: (
            "That card is out of date. For a new one, use `versus` in `/cribbage stats`."
        ),
        HistoryRefusal.STRANGER_ELSEWHERE: (
            f"You two have no game with me yet, so I won't DM them. {_ASK_THERE}"
        ),
        HistoryRefusal.CANNOT_REACH: f"I can't DM them. {_ASK_THERE}",
    }
)
word(OnlyRivalConfirms, lambda it: f"Only <@{it.rival.user_id}> can confirm or decline this.")
word(NotACount, lambda it: f"“{as_text(it.typed)}” is not a number of games. Write a whole one, in digits.")
word(
    MoreSkunksThanWins,
    lambda it: (
        f"Nobody can have {counted(it.skunks, 'skunk')} from {counted(it.wins, 'win')}. "
        "Count each skunk among that player's wins too, and a double skunk as one."
    ),
)
word(
    EnoughUnconfirmed,
    lambda it: (
        "They have not confirmed the last ones that you sent. "
        f"You can send another once they do, or <t:{it.again_at}:R>. They can still enter it themselves."
    ),
)
