"""What the coach declines, and why."""

from bot.model.coach import (
    CoachRefusal,
    NoReview,
    NotCards,
    NotOpenYet,
    ReviewSharedLately,
    UnknownTopic,
    WrongCardCount,
)
from bot.render.game.terms import sealed
from bot.render.refusal import word, word_each
from bot.render.words import as_text, counted

_WANTED = {5: "four cards and a starter", 6: "six cards"}
_REFUSALS = {
    CoachRefusal.NO_HINT: "Hints are for your own turn, in a game with only the computer, and not the daily.",
    CoachRefusal.OWN_CARDS: "Those are your cards in a game that is under way, so ask me after the deal.",
    CoachRefusal.ANSWERED: "That question has been answered already.",
    CoachRefusal.ONE_SCORE: "Give both `my-score` and `their-score`, or neither.",
    CoachRefusal.NOT_PICKED: "Pick two of the cards first.",
    CoachRefusal.OUTDATED_QUESTION: (
        "That question has been answered already. `/cribbage practice` has the next."
    ),
    CoachRefusal.NOTHING_TO_REVIEW: "You have no finished game to review yet. Try `/cribbage vs-bot`.",
    CoachRefusal.STILL_PLAYING: "That game is still being played.",
    CoachRefusal.OUTDATED_REVIEW: "That button is out of date. Open the review again.",
    CoachRefusal.NO_MISTAKES: (
        "You have no mistakes waiting. They come from your finished two-player games: try `/cribbage vs-bot`."
    ),
    CoachRefusal.NOT_A_WITNESS: (
        "You were not playing in that game. Anyone may replay a public game, but only in its own channel."
    ),
    CoachRefusal.MAY_NOT_SHARE: "You can share a review only in a channel where you can send messages.",
}
word_each(_REFUSALS)
word(NoReview, lambda it: f"There is no review: {it.error}.")
word(ReviewSharedLately, lambda it: f"You shared a review lately. Try again <t:{it.again_at}:R>.")
word(NotOpenYet, lambda it: sealed(it.setup))
word(NotCards, lambda it: f"{as_text(str(it.error))}.")
word(WrongCardCount, lambda it: f"I need {_WANTED[it.wanted]}, and that is {counted(it.given, 'card')}.")
word(
    UnknownTopic,
    lambda it: f"I have nothing on “{as_text(it.typed)}”. Choose a topic from the list as you type.",
)
