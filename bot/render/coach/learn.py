"""The guided deal, which teaches each rule as it comes. Every figure in it is read from the deal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from bot.buttons.coach import LearnOn, LearnStep, LearnToThrow, TurnLesson
from bot.buttons.help import PlayComputer
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.render.coach.show_me import lit_up, taken_apart, what_scores
from bot.render.controls import choosing_rows, play_rows
from bot.render.game.pictures import Painter
from bot.render.game.voice import PEGS, what_it_makes
from bot.render.parts import either, only_spoken
from bot.render.pictures.count import CountPicture
from bot.render.pictures.table import TablePicture
from bot.render.screen import Button, Picture, Row, Screen, Style, lines
from bot.render.spoken.story import pile_after
from bot.render.words import listed, rank_label, sentence, show_cards, spelled
from engine import events as ev
from engine.cards import Card, Cards, parse_cards, without
from engine.coach.guided import LEARNER, TEACHER
from engine.computer import Level
from engine.pegging import LIMIT, Peg, count_of, peg_cards, playable
from engine.scoring import count_hand
from engine.views import SeatView, TableView

_WHO = {LEARNER: "You", TEACHER: "I"}
_AWARDS = {
    ev.Reason.GO: "the **go**: laying the last card that would fit",
    ev.Reason.LAST_CARD: "laying the **last card** of the play",
}
_SAME_RANK = {2: "a **pair**", 3: "a **pair royal**", 4: "a **double pair royal**"}
# Each hand of the show, in order: its name, what it teaches, and the label and step that follow it.
_SHOW = {
    LearnStep.PONE: (
        "My hand",
        "Now we pick our cards up again, and count each hand with the starter. Every way to make 15 scores "
        "2, a pair 2, and a run 1 a card. **Pone** counts first, and that is me.",
        "Count yours",
        LearnStep.DEALER,
    ),
    LearnStep.DEALER: (
        "Your hand",
        "The same card can be used again and again, in different sets. In a game, I do the counting for you.",
        "Count the crib",
        LearnStep.CRIB,
    ),
    LearnStep.CRIB: (
        "Your crib",
        "The dealer counts the crib too: the two cards that you threw, and the two that I did.",
        "One more way to score",
        LearnStep.FLUSH,
    ),
}
# No hand of the deal can be a flush, so this one stands in. The starter is last.
_FLUSH = parse_cards("2H 4H 8H QH KS")


def throw_screen(view: SeatView, picked: Cards) -> Screen:
    taps = LearnToThrow, lambda thrown: LearnOn(LearnStep.STARTER, thrown)
    said = (
        f"Cribbage is a race to {view.table.rules.target} points. I'll coach you through one deal.",
        "We each throw two cards into the **crib**, an extra hand for the dealer: you. "
        "The non-dealer is called **pone**.",
        "Keep **pairs**, **runs** like 7-8-9, and cards that **add up to 15**. "
        "An ace is 1, and a face card 10.",
        lines(only_spoken(f"You hold {show_cards(view.hand)}."), "**Pick two cards, then throw them.**"),
    )
    rows = choosing_rows(view.hand, picked, "Throw to your crib", taps)
    return _screen("the throw", said, _painter(view.table).under_way(view), rows)


def has_reached(view: SeatView, step: LearnStep) -> bool:
    match step:
        case LearnStep.STARTER:
            return len(_moves(view)) == view.table.rules.thrown
        case LearnStep.PLAY:
            return bool(view.thrown)
    return bool(view.table.deal.every(ev.Shown))


def step_screen(view: SeatView, step: LearnStep) -> Screen:
    match step:
        case LearnStep.STARTER:
            return _starter(view)
        case LearnStep.PLAY:
            return _play(view)
        case LearnStep.FLUSH:
            return _flush(view)
        case LearnStep.RACE:
            return _race(view)
    return _show(view, step)


def _screen(title: str, said: Iterable[str | None], picture: Picture, rows: tuple[Row, ...]) -> Screen:
    text = lines(f"**Learn** · {title}", "\n\n".join(filter(None, said)))
    return Screen(text, picture, rows=rows, words_suffice=True)


def _painter(table: TableView) -> Painter:
    setup = Setup(Terms(table.rules), (Player("You"), Player("Coach")), Venue("", 0))
    return Painter(Scene(0, setup, table, ""), LEARNER)


def _table_before(view: SeatView, end: int, prompt: str) -> TablePicture:
    """The table between two counts, as it stood before this event. The deal itself has run on."""
    table, deal = view.table, view.table.deal
    deal = replace(deal, log=deal.log[:end], pile=())
    scores, back_pegs, holding = [0, 0], [0, 0], [table.rules.kept] * 2
    for pegged in deal.every(ev.Pegged):
        back_pegs[pegged.seat] = scores[pegged.seat]
        scores[pegged.seat] += pegged.points
    for played in deal.every(ev.Played):
        holding[played.seat] -= 1
    table = replace(
        table, deals=(deal,), scores=tuple(scores), back_pegs=tuple(back_pegs), holding=tuple(holding)
    )
    picture = _painter(table).under_way(replace(view, table=table))
    assert isinstance(picture, TablePicture)
    return replace(picture, prompt=prompt, to_move=False, hand=view.hand or None)


def _moves(view: SeatView) -> Cards:
    return view.thrown + tuple(each.card for each in view.table.deal.every(ev.Played) if each.seat == LEARNER)


def _back(view: SeatView, step: LearnStep) -> Button:
    """To the screen before, which takes back any move that led from it."""
    moves, steps = _moves(view), list(LearnStep)
    if step is LearnStep.STARTER:
        return Button("Back", LearnToThrow(moves))
    if step is LearnStep.PLAY and moves != view.thrown:
        return Button("Back", LearnOn(step, moves[:-1]))
    return Button("Back", LearnOn(steps[steps.index(step) - 1], moves))


def _on(view: SeatView, label: str, step: LearnStep) -> Button:
    return Button(label, LearnOn(step, _moves(view)), Style.GO)


def _starter(view: SeatView) -> Screen:
    starter = view.table.deal.starter
    assert starter is not None
    kept = count_hand(view.hand, None).total
    best = max(
        combinations(sorted(view.hand + view.thrown), len(view.hand)),
        key=lambda hand: count_hand(hand, None).total,
    )
    most = count_hand(best, None).total
    worth = f"worth **{kept}** already, for {what_scores(view.hand)}" if kept else "worth nothing yet"
    verdict = (
        "Well kept: no other four of your cards make more by themselves."
        if kept == most
        else f"Keeping {show_cards(best)} would make {most}. Go back and try it, or play on."
    )
    said = (
        lines(f"You keep {show_cards(view.hand)}, {worth}.", verdict),
        f"Now a card is turned up from the pack: {show_cards([starter])}. This is the **starter**. "
        "It is never played, but later it counts as a fifth card in both hands and the crib.",
    )
    rows = ((_back(view, LearnStep.STARTER), _on(view, "Start the play", LearnStep.PLAY)),)
    lead = view.table.deal.log.index(view.table.deal.every(ev.Played)[0])
    return _screen("the starter", said, _table_before(view, lead, "The starter is turned"), rows)


def _play(view: SeatView) -> Screen:
    log, moves, back = view.table.deal.log, _moves(view), _back(view, LearnStep.PLAY)
    begun = moves != view.thrown
    start = log.index(ev.Played(LEARNER, moves[-1])) if begun else 0
    end = next((at for at, event in enumerate(log) if isinstance(event, ev.Shown)), len(log))
    rule = (
        f"We take turns to lay a card, and add them up as we go. That **count** may not pass {LIMIT}. "
        f"Making it exactly 15 or {LIMIT} scores, and so do pairs and runs. **Pone** lays the first card."
    )
    said = [None if begun else rule, *_told(view, start, end)]
    if not view.playable:
        said += [lines("Every card has been laid, so the play is over.", _scores(log[:end]))]
        rows = ((back, _on(view, "Count the hands", LearnStep.PONE)),)
        return _screen("the play", said, _table_before(view, end, "The play is over"), rows)
    said += [lines(*_standing(view), _scores(log)), lines(*_prompt(view))]
    cards = play_rows(view, lambda card: LearnOn(LearnStep.PLAY, (*moves, card)))
    return _screen("the play", said, _painter(view.table).under_way(view), (*cards, (back,)))


def _told(view: SeatView, start: int, end: int) -> Iterator[str]:
    """A paragraph for each card from `start`, with all that came of it."""
    log = view.table.deal.log
    cards = [at for at in range(start, end) if isinstance(log[at], ev.Played)]
    for first, after in pairwise([*cards, end]):
        pile = pile_after(log[: first + 1])
        said = [_explained(event, pile) for event in log[first:after]]
        if isinstance(log[after - 1], ev.CountEnded) and (after < end or view.playable):
            said.append("The count starts again from 0.")
        yield lines(*said, _missed(pile, view.hand) if first == start else None)


def _explained(event: ev.OpenEvent, pile: Cards) -> str | None:
    match event:
        case ev.Played(seat, card):
            return f"{_WHO[seat]} lay {show_cards([card])}, and the count is {count_of(pile)}."
        case ev.SaidGo(seat):
            return f"{_WHO[seat]} say **go**, having no card that can be laid without passing {LIMIT}."
        case ev.Pegged(seat, points, reason):
            return f"{_WHO[seat]} score **{points}** for {_AWARDS.get(reason) or listed(_made(pile))}."
    return None


def _made(pile: Cards) -> Iterator[str]:
    laid = peg_cards(pile)
    if laid.total in (15, LIMIT):
        yield f"making it exactly **{laid.total}**"
    if laid.of_a_kind > 1:
        yield f"{_SAME_RANK[laid.of_a_kind]}: {spelled(laid.of_a_kind)} of a rank, one after the other"
    if laid.run:
        ranks = listed(rank_label(card.rank) for card in sorted(pile[-laid.run :]))
        yield f"a **run**: the last {spelled(laid.run)} cards are {ranks}, and their order does not matter"


def _best(hand: Cards, pile: Cards) -> tuple[Card, Peg] | None:
    """The card that would score most on this pile, if any would."""
    scoring = [(card, laid) for card in playable(hand, pile) if (laid := peg_cards((*pile, card))).points]
    return max(scoring, key=lambda each: each[1].points, default=None)


def _missed(pile: Cards, hand: Cards) -> str | None:
    best = _best(hand, pile[:-1])
    if best is None or best[1].points <= peg_cards(pile).points:
        return None
    card, laid = best
    instead = sentence(show_cards([card]))
    return f"({instead} would have scored {laid.points}, for {listed(what_it_makes(laid))}.)"


def _standing(view: SeatView) -> Iterator[str]:
    deal = view.table.deal
    yield either(
        f"**Count {deal.count}** {show_cards(deal.pile)}" if deal.pile else "**Count 0**",
        f"The count is {deal.count}, from {show_cards(deal.pile)}." if len(deal.pile) > 1 else "",
    )
    yield only_spoken(f"You hold {show_cards(view.hand)}.")


def _prompt(view: SeatView) -> Iterator[str]:
    pile = view.table.deal.pile
    if too_high := without(view.hand, view.playable):
        yield f"{sentence(show_cards(too_high))} would pass {LIMIT}."
    if len(view.playable) == 1:
        yield f"**Your turn: lay {show_cards(view.playable)}.** If a card fits, you must play."
    elif best := _best(view.hand, pile):
        yield f"**Your turn.** Can you find a card that makes {listed(what_it_makes(best[1]))}?"
    elif pile:
        yield f"**Your turn.** None of your cards makes 15, {LIMIT}, a pair or a run, so lay any that fits."
    else:
        yield "**Your lead.** Lay any card."


def _scores(log: Sequence[ev.OpenEvent]) -> str:
    """As they stood after these events, since the deal itself runs on to the end of the show."""
    pegged = [event for event in log if isinstance(event, ev.Pegged)]
    yours, mine = (sum(each.points for each in pegged if each.seat == seat) for seat in (LEARNER, TEACHER))
    drawn = f"{PEGS[LEARNER]} You **{yours}** · {PEGS[TEACHER]} Coach **{mine}**"
    return either(drawn, f"You have {yours}. I have {mine}.")


def _show(view: SeatView, step: LearnStep) -> Screen:
    deal, place, (name, teaching, label, following) = view.table.deal, list(_SHOW).index(step), _SHOW[step]
    assert deal.starter is not None
    shown, *later = deal.every(ev.Shown)[place:]
    so_far = deal.log[: deal.log.index(later[0]) if later else None]
    counted = lines(*taken_apart(name, shown.cards, deal.starter, crib=shown.crib))
    rows = ((_back(view, step), _on(view, label, following)),)
    picture = CountPicture((lit_up(name, shown.cards, deal.starter, crib=shown.crib),))
    return _screen("the show", (lines(teaching, counted), _scores(so_far)), picture, rows)


def _flush(view: SeatView) -> Screen:
    name, hand, starter = "This example", _FLUSH[:-1], _FLUSH[-1]
    teaching = (
        "Neither of us had a **flush**: a hand that is all of one suit. It scores 4, or 5 if the starter "
        "matches too. In the crib, all five must match. Suits make no flush in the play."
    )
    said = lines(teaching, *taken_apart(name, hand, starter, crib=False))
    rows = ((_back(view, LearnStep.FLUSH), _on(view, "See the score", LearnStep.RACE)),)
    return _screen("the flush", (said,), CountPicture((lit_up(name, hand, starter, crib=False),)), rows)


def _race(view: SeatView) -> Screen:
    table = view.table
    said = (
        lines(_totals(view), _scores(table.deal.log)),
        "That is a whole deal: the throw, the play and the show. Next I would deal, and you would be pone.",
        f"The first to **{table.rules.target}** wins on the spot, even in the middle of a deal.",
        "Now try a game. Tap **Hint** when in doubt, and **Show me** to see how a hand was counted.",
    )
    rows = (
        (Button("Play a beginner", PlayComputer(Level.BEGINNER), Style.GO),),
        (
            _back(view, LearnStep.RACE),
            Button("Start again", LearnToThrow()),
            Button("The rules", TurnLesson(0)),
        ),
    )
    return _screen("the race", said, _painter(table).show(table.deal), rows)


def _totals(view: SeatView) -> str:
    deal = view.table.deal
    mine, yours, crib = (
        count_hand(shown.cards, deal.starter, crib=shown.crib).total for shown in deal.every(ev.Shown)
    )
    return f"My hand made {mine}, yours {yours}, and your crib {crib}."
