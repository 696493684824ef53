"""A duel's offer, its one message, and what its games' panels say of it."""

from collections.abc import Iterator

from bot.buttons import duel as taps
from bot.model.duel import (
    DUEL_SECONDS,
    OPEN_DUELS,
    Duel,
    DuelMilestone,
    DuelNeedsCompany,
    DuelOfferedLately,
    DuelOutcome,
    DuelRefusal,
    DuelScene,
    DuelStage,
)
from bot.model.offer import Offer, ToDuel
from bot.model.origin import DuelGame
from bot.render.duel.result import duel_score, headline, names_in, result_screen
from bot.render.game.shuffle import SHORT_DIGITS
from bot.render.game.terms import OriginWords, Seats, origin_words
from bot.render.offer import OfferWords, Reader, asking_screen, challenge_line, name_in, offer_words
from bot.render.parts import ornament
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Screen, Style, lines
from bot.render.words import duration, signed

_HOW = "You each play the expert, with the same cards. The better margin wins."


@offer_words.register
def _offer(lead: ToDuel, offer: Offer, reader: Reader) -> OfferWords:
    names = [name_in(offer, player) for player in (offer.host, offer.friend) if player]
    screen = asking_screen(
        offer,
        reader,
        challenge_line(offer, reader, to="a cribbage duel", wants="a cribbage duel"),
        f"{_HOW} Play whenever you like, within {duration(DUEL_SECONDS)} of accepting.",
        duel_score(lead.score, names),
    )
    return OfferWords("offer of a duel", screen)


def duel_screen(scene: DuelScene, install_link: str | None = None) -> Screen:
    """The same for every reader."""
    return _playing(scene, install_link) if scene.duel.stage is DuelStage.PLAYING else result_screen(scene)


def _playing(scene: DuelScene, install_link: str | None) -> Screen:
    duel = scene.duel
    text = lines(
        f"### Duel {duel.id} · {' v '.join(names_in(duel))}",
        _HOW,
        *_progress(duel),
        f"Time is up <t:{scene.deadline}:R>. Scores stay hidden until both are done.",
        duel_score(scene.score, names_in(duel)),
        _out_of_reach(install_link) if duel.venue.needs_taps and duel.message_id else None,
        f"-# Shuffle fingerprint `{duel.fingerprint[:SHORT_DIGITS]}`",
    )
    return Screen(text, rows=((_my_hand(duel), Button("Refresh", taps.RefreshDuel(duel.id))),))


def _out_of_reach(install_link: str | None) -> str:
    cure = f" For a reminder and the result by DM, [add me to your apps](<{install_link}>)."
    return f"-# I can't update this by myself here, so tap *Refresh*.{cure if install_link else ''}"


def _progress(duel: Duel) -> Iterator[str]:
    for name, each in zip(names_in(duel), duel.sides, strict=True):
        if each.deleted:
            yield "A player has deleted their data, so the other has only to finish."
        else:
            yield (
                f"{ornament('✅')}**{name}** is done"
                if each.done
                else f"{ornament('⏳')}**{name}** has yet to finish"
            )


def _my_hand(duel: Duel) -> Button:
    return Button("My hand", taps.OpenDuelHand(duel.id), Style.CHOSEN)


def news_screen(scene: DuelScene) -> Screen:
    """Calls players to a duel that has begun. The news comes first, for the notification."""
    duel = scene.duel
    if scene.news is DuelMilestone.RESULT:
        news, button = headline(scene), Button("Duel result", taps.OpenDuel(duel.id), Style.GO)
    else:
        when = f"Time is up <t:{scene.deadline}:R>"
        begun = scene.news is DuelMilestone.BEGUN
        news = (
            f"Your duel is on. {when}."
            if begun
            else f"{ornament('⏰')}Finish your duel, or you lose it. {when}."
        )
        button = _my_hand(duel)
    text = lines(news, f"-# Duel {duel.id} · {' v '.join(names_in(duel))}")
    return Screen(text, rows=((button,),))


_STANDINGS = {
    None: "The better margin wins, once you have both played.",
    DuelOutcome.WON: f"### {ornament('🏆')}You win the duel!",
    DuelOutcome.LOST: "### You lose the duel",
    DuelOutcome.DRAWN: "### The duel is a draw",
    DuelOutcome.CALLED_OFF: "The duel has no result.",
}


@origin_words.register
def _origin(origin: DuelGame, seats: Seats) -> OriginWords:
    standing = _STANDINGS[origin.outcome]
    if origin.margin is not None and origin.outcome is None:
        standing = f"Your margin for the duel is **{signed(origin.margin)}**. {standing}"
    buttons = [Button("Duel result" if origin.outcome else "The duel", taps.OpenDuel(origin.duel))]
    if origin.outcome:
        buttons.insert(0, Button("Another duel", taps.DuelAgain(origin.duel), Style.GO))
    return OriginWords(
        f"a duel: {duration(DUEL_SECONDS)} to finish, and no hints",
        f"duel {origin.duel}",
        standing if origin.outcome or origin.margin is not None else None,
        noun="duel",
        buttons=tuple(buttons),
    )


def _where_to_offer(install_link: str | None) -> str:
    ask = "Your rival can't see this chat. Use `/cribbage duel` in a server that you share with them and me"
    if install_link is None:
        return f"{ask}."
    return f"{ask}, or [add me to your apps](<{install_link}>) and use it in your DM with them."


_REFUSALS = {
    DuelRefusal.GONE: "That duel is no longer open. Start another with `/cribbage duel`.",
    DuelRefusal.SELF: "You can't duel yourself. To play the expert alone, try `/cribbage daily`.",
    DuelRefusal.BOT: "A duel is between two people. To play me, try `/cribbage daily` or `/cribbage vs-bot`.",
    DuelRefusal.TOO_MANY: (
        f"You are at the limit of {OPEN_DUELS} open duels. "
        "Finish or withdraw one first: `/cribbage games` lists them."
    ),
    DuelRefusal.ONE_A_PAIR: "You two have a duel open already. `/cribbage games` lists yours.",
    DuelRefusal.NOT_PLAYING: "You are not playing in this duel. Start your own with `/cribbage duel`.",
    DuelRefusal.PLAYED: "Your game in this duel is over.",
    DuelRefusal.NOT_OVER: "That duel is not over yet.",
    DuelRefusal.RIVAL_DELETED: "Your rival has deleted their data. Start a new duel with `/cribbage duel`.",
    DuelRefusal.CANNOT_REACH: "I can't DM your rival. Use `/cribbage duel` in a chat that you share.",
}
word_each(_REFUSALS)
word(DuelNeedsCompany, lambda it: _where_to_offer(it.install_link))
word(
    DuelOfferedLately,
    lambda it: (
        f"I have just sent them a duel of yours, and can send another <t:{it.at}:R>. "
        "Or use `/cribbage duel` in a chat that you share."
    ),
)
