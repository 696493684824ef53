"""Asking the same players to play again, or to resume their match."""

from collections.abc import Iterator

from bot.model.lobby import RematchRefusal
from bot.model.offer import Offer
from bot.model.scene import Scene
from bot.render.game.reasons import MATCH_STOPPED
from bot.render.game.terms import describe_terms
from bot.render.offer import OfferWords, Reader, asking_screen, name_in
from bot.render.refusal import word_each
from bot.render.screen import Screen, lines
from bot.render.words import listed


def rematch_words(offer: Offer, reader: Reader) -> OfferWords:
    wish = "to resume the match" if offer.resumes else "for a rematch"
    whom = "you" if reader.user_id else listed(f"<@{user_id}>" for user_id in offer.awaited_ids)
    asks = f"**{name_in(offer, offer.host)}** asks {whom} {wish}!"
    if reader.user_id == offer.host.user_id:
        asks = f"You have asked {wish}."
    screen = asking_screen(offer, reader, asks, describe_terms(offer.terms, offer.line_up), *_standing(offer))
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


word_each(
    {
        RematchRefusal.SAME_PLAYERS: (
            "This rematch is for those who played the last game. Open your own with `/cribbage table`."
        ),
        RematchRefusal.ALREADY_ACCEPTED: "You have accepted. The game starts when everyone has.",
        RematchRefusal.NOT_WAITING: "This match can't be resumed. Start another with `/cribbage challenge`.",
        RematchRefusal.MATCH_STOPPED: MATCH_STOPPED,
        RematchRefusal.RESUME_ASKED: "You have already asked to resume this match.",
        RematchRefusal.MATCH_RESUMED: "Play has gone on since then. `/cribbage games` lists your open games.",
        RematchRefusal.OTHER_OFFER: "Another offer for this match is open. Answer or withdraw it first.",
        RematchRefusal.NO_DM: "I can't DM your opponent just now, so I can't ask them.",
        RematchRefusal.CANNOT_REACH: (
            "I can't reach your opponent, in the game's channel or by DM. The match still waits."
        ),
    }
)
