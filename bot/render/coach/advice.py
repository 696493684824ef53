"""What the coach says: of a position, a choice, a count or a table of throws, and why it declines."""

from collections.abc import Iterator
from dataclasses import replace

from bot.buttons.coach import AcceptHint, AskHintFigures, CloseAnswer
from bot.buttons.codec import Tap
from bot.model.coach import (
    CoachRefusal,
    NoReview,
    NotCards,
    NotOpenYet,
    ReviewSharedLately,
    UnknownTopic,
    WrongCardCount,
)
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.render.coach.example import example_picture
from bot.render.coach.reasons import GRADES, chance, figures, inferred, near_miss, price, reason
from bot.render.coach.show_me import back_to_hand
from bot.render.controls import CardsTap, choosing_rows, play_rows
from bot.render.game.terms import sealed
from bot.render.game.voice import Voice, call_hand, celebrate
from bot.render.parts import either, only_spoken, ornament, score
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Row, Screen, Style, lines
from bot.render.spoken.story import holding, told
from bot.render.words import (
    as_text,
    card_label,
    counted,
    listed,
    rank_name,
    sentence,
    show_cards,
    with_starter,
)
from engine.cards import Card, Cards
from engine.coach.advice import against_par, par_applies, view_to_throw
from engine.coach.marks import Grade, Mark, runner_up
from engine.coach.reasons import Explanation, explain
from engine.computer.option import Option
from engine.rules import STANDARD
from engine.scoring import count_hand
from engine.views import SeatView

NO_SUITS = "With no suits, flush and nobs were not counted."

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
        "You have no mistakes waiting. They come from your finished games: try `/cribbage vs-bot`."
    ),
    CoachRefusal.NO_HABIT: "I have found no habit of yours yet. Go over some games with `/cribbage review`.",
    CoachRefusal.NOT_A_WITNESS: (
        "You were not playing in that game. Anyone may replay a public game, but only in its own channel."
    ),
}


def figures_button(tap: Tap) -> Button:
    return Button("The figures", tap)


def figures_screen(why: Explanation) -> Screen:
    return Screen(lines(figures(why), inferred(why)))


def best_line(option: Option) -> str:
    return f"Best: **{sentence(do(option))}**."


def best_and_tempting(why: Explanation, near: Explanation | None, *, in_the_game: bool) -> str:
    """After a sound try: the best choice, what keeps a `near` miss behind it, and `why` not the wrong one."""
    wrong = do(why.mark.chosen)
    tempting = f"In the game you chose to {wrong}." if in_the_game else f"The trap was to {wrong}."
    best = lines(best_line(why.mark.best), near_miss(near) if near else None)
    return ("\n\n" if near else "\n").join([best, lines(tempting, reason(why))])


def do(option: Option) -> str:
    return f"{'throw' if option.is_throw else 'play'} {show_cards(option.cards)}"


def counted_out(hand: Cards, starter: Card, *, crib: bool = False) -> Iterator[str]:
    count = count_hand(hand, starter, crib=crib)
    yield f"{sentence(with_starter(hand, starter))}{' in the crib' if crib else ''}: **{count.total}**"
    yield f"{sentence(call_hand(count))}."
    if cheer := celebrate((*hand, starter), count):
        yield cheer
    if not starter.suit:
        yield NO_SUITS


def taken_as(stand_ins: Cards) -> str | None:
    """How each `x` of a hand was counted."""
    if not stand_ins:
        return None
    ranks = listed(rank_name(card.rank) for card in stand_ins)
    if len(stand_ins) == 1:
        return f"The x was taken as {ranks}, which is in no pair or run."
    return f"The x's were taken as {ranks}, which are in no pair or run."


def throws_table(options: list[Option], *, win_chances: bool) -> str:
    """Narrow enough for a phone."""
    rows = [f"Throw   Hand Crib  Peg {' Win%' if win_chances else '  Net'}"]
    for option in _distinct(options):
        last = f"{100 * option.win_chance:5.1f}" if win_chances else f"{option.points:5.1f}"
        thrown = " ".join(map(card_label, option.cards))
        rows.append(f"{thrown:7}{option.hand:5.1f}{option.crib:5.1f}{option.pegging:5.1f} {last}")
    return "\n".join(rows)


def _distinct(options: list[Option]) -> list[Option]:
    """With no suits, a pair in the hand makes the same throw twice."""
    return list({tuple(sorted(option.cards)): option for option in options}.values())


def why_throw(
    hand: Cards, options: list[Option], *, dealing: bool, scores: tuple[int, int] | None
) -> Explanation:
    """The best against the next best. Six cards always hold two different throws."""
    view = view_to_throw(hand, dealing=dealing, scores=scores)
    return explain(view, options[0], runner_up(options) or options[1])


def _throws_aloud(options: list[Option], *, win_chances: bool) -> Iterator[str]:
    for option in _distinct(options):
        last = f"wins {chance(option.win_chance)}" if win_chances else f"net {option.points:.1f}"
        parts = f"hand {option.hand:.1f}, crib {option.crib:.1f}, peg {option.pegging:.1f}"
        yield f"{sentence(show_cards(option.cards))}: {parts}, {last}."


def discard_screen(
    hand: Cards, options: list[Option], *, dealing: bool, scores: tuple[int, int] | None
) -> Screen:
    where = f", at {score(*scores)}" if scores else ""
    table = either(
        f"```\n{throws_table(options, win_chances=scores is not None)}\n```",
        lines(*_throws_aloud(options, win_chances=scores is not None)),
    )
    return Screen(
        lines(
            sentence(show_cards(sorted(hand))),
            f"To {'your' if dealing else 'their'} crib{where}, **{do(options[0])}**",
            reason(why_throw(hand, options, dealing=dealing, scores=scores)),
            table,
            "-# Averages after the cut. Peg is your pegging less theirs.",
            None if hand[0].suit else f"-# {NO_SUITS}",
        )
    )


def forced_screen(view: SeatView) -> Screen:
    """It tells nothing that the buttons do not, and so is no hint."""
    return Screen(lines(f"**Play {show_cards(view.playable[:1])}**", only_choice(view)))


def only_choice(view: SeatView) -> str:
    _, *same = view.playable
    return "The cards that you can play are all alike." if same else "It is the only card that you can play."


def ask_before_hint(game: int, prompt: int) -> Screen:
    said = lines(
        f"{ornament('💡')}**Take a hint?**",
        "This game will then be kept apart from your record, and count on no leaderboard.",
    )
    accept = Button("Show the hint", AcceptHint(game, prompt), Style.GO)
    return Screen(said, rows=((accept, Button("No thanks", CloseAnswer())),))


def hint_screen(game: int, why: Explanation, *, with_figures: bool) -> Screen:
    """Par is given with the throw, since it changes only from deal to deal."""
    view = why.view
    advice = lines(f"{ornament('💡')}**{sentence(do(why.mark.best))}**", reason(why))
    if not with_figures:
        more = figures_button(AskHintFigures(game, view.prompt))
        return Screen(advice, example_picture(why), rows=((more,),))
    par = _par(view) if par_applies(view.table.rules) and not view.playable else None
    said = lines(figures(why), inferred(why))
    return Screen(lines(advice, said, par), rows=((back_to_hand(game),),))


def _par(view: SeatView) -> str:
    """Where each side stands, and no advice from it: the choice has taken the score into account."""
    standings = against_par(view)
    if standings is None:
        return "-# Par is 26 points every two deals: about 16 as dealer, and 10 as pone."
    mine, theirs = standings
    return (
        f"-# You began this deal on {mine.score}, with par at {mine.par}; "
        f"they were on {theirs.score}, with par at {theirs.par}."
    )


def position(view: SeatView, scene: Scene | None = None) -> Iterator[str]:
    """With no `scene`, the opponent is not named."""
    rules, deal = view.table.rules, view.table.deal
    if scene is None:
        nobody = Setup(Terms(rules), (Player("Opponent"),) * rules.seats, Venue("", 0))
        scene = Scene(0, nobody, view.table, "")
    voice = Voice(replace(scene, view=view.table), view.seat)
    yield voice.scores()
    if rules.target != STANDARD.target:
        yield f"The game is to {rules.target}."
    yield either(voice.crib_and_starter(deal), f"It is {voice.whose(deal.dealer, 'your')} crib.")
    if view.thrown:
        yield f"You threw {show_cards(view.thrown)}."
    yield either(lines(*voice.play(deal)), lines(*told(voice, deal)))
    if deal.starter:
        yield either(f"**Count {deal.count}**", f"The count is {deal.count}.")


def to_choose(view: SeatView, scene: Scene | None = None) -> Iterator[str]:
    """The hand is on the buttons, and so is written out only to be read aloud."""
    yield from position(view, scene)
    yield only_spoken(lines(*holding(view)))


def held(view: SeatView) -> str:
    return f"You held {show_cards(view.hand)}."


def choice_rows(view: SeatView, picked: Cards, taps: tuple[CardsTap, CardsTap]) -> tuple[Row, ...]:
    """`taps` are for picking a card to throw, and for the answer."""
    if view.playable:
        return play_rows(view, lambda card: taps[1]((card,)))
    label = f"Throw to {'your' if view.own_crib else 'their'} crib"
    picked = tuple(card for card in picked if card in view.hand)
    return choosing_rows(view.hand, picked, label, taps, view.table.rules.thrown)


def verdict(mark: Mark) -> str:
    if mark.sound:
        return (
            f"{ornament('✅')}**Right!**"
            if mark.grade is Grade.BEST
            else f"{ornament('✅')}**Close enough!**"
        )
    return f"{ornament('❌')}{choosing(mark)} is **{GRADES[mark.grade]}**, costing {price(mark)}."


def choosing(mark: Mark) -> str:
    return f"{'Throwing' if mark.is_throw else 'Playing'} {show_cards(mark.chosen.cards)}"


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
