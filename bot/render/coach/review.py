"""Going over a finished game: its review, and stepping through it by deal or by decision."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.buttons import coach as taps
from bot.buttons.help import OpenPractice
from bot.model.coach import PuzzleKind
from bot.model.scene import Scene
from bot.model.setup import Setup
from bot.render.coach.advice import (
    best_and_tempting,
    best_line,
    choice_rows,
    choosing,
    figures_button,
    held,
    position,
    to_choose,
    verdict,
)
from bot.render.coach.example import example_picture
from bot.render.coach.habits import habit_line
from bot.render.coach.reasons import GRADES, fault, price, reason
from bot.render.coach.show_me import show_me_deal
from bot.render.game.terms import sealed
from bot.render.game.voice import Voice
from bot.render.parts import either, ornament
from bot.render.pictures.chart import ChartPicture, LineChart
from bot.render.screen import Button, Row, Screen, Style, lines, some_rows
from bot.render.spoken.story import told
from bot.render.words import counted, sentence
from engine.cards import Cards
from engine.coach.drills import Puzzle
from engine.coach.habits import Costliest
from engine.coach.marks import Grade, Mark
from engine.coach.reasons import Explanation
from engine.coach.review import Decision, Review, miscounted
from engine.events import Ending, Shown
from engine.views import Deal, TableView

# With fewer decisions than this, having made no mistake is no great praise.
_WELL_PLAYED = 10
_TALLIES = {
    Grade.BEST: ("best", "best"),
    Grade.CLOSE: ("close", "close"),
    Grade.INACCURACY: ("inaccuracy", "inaccuracies"),
    Grade.MISTAKE: ("mistake", "mistakes"),
    Grade.BLUNDER: ("blunder", "blunders"),
}


def summary(table: TableView, review: Review, seat: int, bold: str = "**") -> Iterator[str]:
    assert table.result is not None
    if table.result.how is not Ending.WON:
        how = "resigned" if table.result.how is Ending.RESIGNED else "ran out of time"
        yield f"{_who_quit(table, seat)} {how} in deal {table.deal.number}."
    if review.grades(seat):
        yield from _marks(review, seat, bold)
    else:
        yield "The game ended before any choice of yours mattered, so there is nothing to mark."
    # A game that was given up has a margin that says little.
    if review.grades(seat) and table.result.how is Ending.WON:
        yield from _ledger(table, review, seat, bold)


def _who_quit(table: TableView, seat: int) -> str:
    assert table.result is not None
    if seat in table.result.seats:
        return "You"
    return "They" if table.result.winner == table.rules.side_of(seat) else "Your partner"


def _marks(review: Review, seat: int, bold: str) -> Iterator[str]:
    parts = {"throws": review.accuracy(seat, throws=True), "pegging": review.accuracy(seat, throws=False)}
    marks = (f"{name} {bold}{mark:.0f}{bold}" for name, mark in parts.items() if mark is not None)
    yield "Accuracy, out of 100:"
    yield sentence(", ".join(marks))
    grades = review.grades(seat)
    tally = (f"{number} {_TALLIES[grade][number > 1]}" for grade, number in sorted(grades.items()))
    yield f"{counted(grades.total(), 'choice')} that mattered: {', '.join(tally)}"


def _ledger(table: TableView, review: Review, seat: int, bold: str) -> Iterator[str]:
    """The final margin over the best of the other sides, shared out among the play and the cards."""
    rules, side = table.rules, table.rules.side_of(seat)
    rival = max((each for each in range(rules.sides) if each != side), key=table.scores.__getitem__)
    ours, rivals = (range(each, rules.seats, rules.sides) for each in (side, rival))
    mine, partners, theirs = (
        round(sum(map(review.points_given_away, seats))) for seats in ({seat}, {*ours} - {seat}, rivals)
    )
    my_counts, their_counts = (sum(miscounted(table, each) for each in seats) for seats in (ours, rivals))
    margin = table.scores[side] - table.scores[rival]
    luck = margin + mine + partners + my_counts - theirs - their_counts
    of_whom = "" if rules.sides == 2 else " of the runner-up" if margin > 0 else " the winner"

    def points(number: int) -> str:
        return f"{bold}{counted(abs(number), 'point')}{bold}" if number else "nothing"

    def about(number: int) -> str:
        return f"about {bold}{abs(number)}{bold}" if number else "nothing"

    yield f"You finished {points(margin)} {'ahead' if margin > 0 else 'behind'}{of_whom}. In points:"
    yield f"{ornament('🧠')}Your choices gave away {about(mine)}."
    if len(ours) > 1:
        yield f"{ornament('🤝')}Your partner's gave away {about(partners)}."
    yield f"{ornament('🎁')}Theirs gave away {about(theirs)}."
    if table.rules.muggins:
        yield f"Miscounts cost you {points(my_counts)}, and them {points(their_counts)}."
    favoured = f"{'you' if luck > 0 else 'them'} by {about(luck)}" if luck else "nobody"
    yield f"{ornament('🍀')}The cards favoured {favoured}."


def headline(decision: Decision) -> str:
    what, mark = "the throw" if decision.is_throw else "a card", decision.mark
    return f"Deal {decision.deal}, {what}: {GRADES[mark.grade]}, costing {price(mark)}"


def retries(scene: Scene, review: Review, seat: int, after: Decision | None = None) -> Row:
    """For the costliest choices, or for those that are listed `after` one of them."""
    costliest, mine = review.costliest(seat), review.of(seat)
    done = costliest.index(after) + 1 if after in costliest else 0
    return tuple(
        Button(f"Retry {place}", taps.RetryDecision(scene.id, mine.index(decision)), Style.CHOSEN)
        for place, decision in enumerate(costliest[done:], done + 1)
    )


def review_screen(
    scene: Scene, review: Review, seat: int, habit: Costliest | None, *, may_share: bool
) -> Screen:
    costliest, mine, marked = review.costliest(seat), review.of(seat), review.grades(seat).total()
    mattered = [number for number, decision in enumerate(mine) if decision.mattered]
    steps = [Button("Each choice", taps.ShowDecision(scene.id, number)) for number in mattered[:1]]
    share = Button("Share", taps.ShareReview(scene.id)) if may_share and marked else None
    clean = "### No mistakes. Well played!" if marked >= _WELL_PLAYED and review.quitter != seat else None
    box = lines(
        *summary(scene.view, review, seat),
        "### Your costliest choices" if costliest else clean,
        *(f"**{place}.** {headline(decision)}" for place, decision in enumerate(costliest, 1)),
        lines("### Your costliest habit", habit_line(habit)) if habit else None,
    )
    rows = some_rows(
        retries(scene, review, seat),
        (Button("Drill my habit", taps.AskPuzzle(PuzzleKind.HABIT)) if habit else None,),
        (*steps, Button("Each deal", _to_deal(scene, 1))),
        (share, Button("Game file", taps.GetGameFile(scene.id))),
    )
    text = f"**Review of game {scene.id}**\n{Voice(scene, seat).scores()}"
    return Screen(text, _chart(review, seat, "Your"), box, rows)


def shared_review(
    scene: Scene, review: Review, seat: int, reasons: Sequence[Explanation], *, replayable: bool
) -> Screen:
    """For everyone to read. It names only its player, and no card that the table did not see."""
    voice, costliest = Voice(scene), review.costliest(seat)
    outcome = "won" if review.won(seat) else "lost"
    said = []
    for place, (decision, why) in enumerate(zip(costliest, reasons, strict=True), 1):
        said.append(f"**{place}.** {headline(decision)}")
        if scene.public and any(shown.crib for shown in scene.view.deals[decision.deal - 1].every(Shown)):
            said.append(reason(why))
    return Screen(
        f"**{voice.whose(seat)} review of game {scene.id}**: {outcome}, {voice.score_from(seat)}",
        _chart(review, seat, "The"),
        lines(*_marks(review, seat, "**"), "### Costliest choices" if said else None, *said),
        some_rows((Button("Replay", taps.OpenReplay(scene.id)),) if replayable else ()),
    )


def _chart(review: Review, seat: int, whose: str) -> ChartPicture | None:
    mine = review.of(seat)
    if not mine:
        return None
    values = (1 / review.sides, *(decision.best.win_chance for decision in mine), float(review.won(seat)))
    ticks = tuple((at, str(decision.deal)) for at, decision in enumerate(mine, 1) if decision.is_throw)
    marks = tuple(
        (mine.index(decision) + 1, str(number)) for number, decision in enumerate(review.costliest(seat), 1)
    )
    levels = ((0, "0%"), (0.5, "50%"), (1, "100%"))
    by_deal = ", ".join(f"{values[at]:.0%}" for at, _ in ticks)
    return ChartPicture(
        (LineChart(f"{whose} chance to win, deal by deal", values, levels, ticks, marks),),
        f"{whose} chance to win at each throw: {by_deal}.",
    )


def deal_screen(
    scene: Scene, number: int, seat: int | None = None, decisions: Sequence[Decision] | None = None
) -> Screen:
    """One deal as the table saw it. A player whose game has a review also gets their own `decisions`."""
    deals = scene.view.deals
    deal = deals[min(max(number, 1), len(deals)) - 1]
    mine = {at: each for at, each in enumerate(decisions or ()) if each.deal == deal.number}
    mattered = [at for at, each in mine.items() if each.mattered]
    turns = (
        Button("Previous deal", _to_deal(scene, deal.number - 1), enabled=deal.number > 1),
        Button("Next deal", _to_deal(scene, deal.number + 1), Style.CHOSEN, deal.number < len(deals)),
    )
    own = Button("My choices", taps.ShowDecision(scene.id, mattered[0])) if mattered else None
    back = None if decisions is None else _back(scene)
    rows = some_rows(turns if len(deals) > 1 else (), (own, *show_me_deal(scene, deal), back))
    marks = [_choice(mine[at]) for at in mattered] or ["None of them made much difference."]

    def draw(voice: Voice) -> Screen:
        box = lines(*_deal(voice, deal), lines("### Your choices", *marks) if mine else None)
        return Screen(f"**Game {scene.id}, deal {deal.number} of {len(deals)}**", box=box, rows=rows)

    return Voice(scene, seat).fitted(draw)


def in_place_of_review(screen: Screen) -> Screen:
    why = "The coach reviews only games that had a winner. Here is the replay."
    return replace(screen, text=lines(why, screen.text))


def until_it_opens(setup: Setup, earlier: Screen | None) -> Screen:
    """In place of a game that is still sealed: the review of an earlier one, if there is any."""
    if earlier:
        return replace(earlier, text=lines(f"{sealed(setup)} Here is your game before it.", earlier.text))
    practise = Button("Practice", OpenPractice(), Style.GO)
    return Screen(f"{sealed(setup)} You have no other game to review.", rows=((practise,),))


def _deal(voice: Voice, deal: Deal) -> Iterator[str]:
    view = voice.scene.view
    if deal.number > 1:
        yield f"Before: {voice.scores(view.deals[deal.number - 2].scores)}"
    yield either(
        lines(voice.crib_and_starter(deal), *voice.play(deal), *voice.show(deal)),
        lines(f"It is {voice.whose(deal.dealer, 'your')} crib.", *told(voice, deal)),
    )
    if deal.starter is None:
        yield "The game ended before the play."
    yield f"After: {voice.scores(deal.scores)}"
    if deal.number == len(view.deals):
        yield f"**{voice.outcome()}**"


def _choice(decision: Decision) -> str:
    mark = decision.mark
    cost = "" if mark.sound else f", costing {price(mark)}"
    grade = f"**{GRADES[mark.grade]}**{cost}" if decision.mattered else "as good as anything"
    return f"{choosing(mark)} was {grade}."


def decision_screen(scene: Scene, decisions: Sequence[Decision], number: int, why: Explanation) -> Screen:
    """Its buttons pass over the choices that could not go wrong, as the review's tally does."""
    decision, view = decisions[number], why.view
    steps = [at for at, each in enumerate(decisions) if each.mattered or at == number]
    step = steps.index(number)
    before, after = steps[max(0, step - 1)], [*steps, number + 1][step + 1]
    said = lines(
        _choice(decision),
        None if decision.mark.grade is Grade.BEST or not decision.mattered else best_line(decision.best),
        reason(why),
    )
    turns = (
        Button("Previous", taps.ShowDecision(scene.id, before), enabled=before < number),
        Button("Next", taps.ShowDecision(scene.id, after), Style.CHOSEN, after in steps),
    )
    figures = figures_button(taps.AskDecisionFigures(scene.id, number))
    others = (figures, Button("Whole deal", _to_deal(scene, decision.deal)), _back(scene))
    title = f"**Game {scene.id}, deal {decision.deal}: choice {step + 1} of {len(steps)}**"
    box = lines(*position(view, scene), held(view)) + f"\n\n{said}"
    return Screen(title, example_picture(why), box, some_rows(turns if len(steps) > 1 else (), others))


def retry_screen(
    scene: Scene, number: int, puzzle: Puzzle, picked: Cards = (), missed: Explanation | None = None
) -> Screen:
    """After a try that `missed`, it says what is wrong with that one, and keeps the answer back."""
    view = puzzle.view
    choices = partial(taps.RetryDecision, scene.id, number), partial(taps.AnswerDecision, scene.id, number)
    others = (Button("Show the answer", taps.AnswerDecision(scene.id, number)), _back(scene))
    what = "play" if view.playable else "throw"
    text = f"**Deal {view.table.deal.number}: what would you {what} now?**"
    if missed:
        text = lines(verdict(missed.mark), fault(missed), f"**Try again: what would you {what}?**")
    rows = (*choice_rows(view, picked, choices), others)
    return Screen(text, box=lines(*to_choose(view, scene)), rows=rows)


def answer_screen(
    scene: Scene,
    number: int,
    tried: Mark | None,
    why: Explanation,
    retries: Row,
    near: Explanation | None = None,
) -> Screen:
    """The end of a retry, after a sound try or none: `why` the game's choice was wrong, and what is next."""
    said = lines(verdict(tried) if tried else None, best_and_tempting(why, near, in_the_game=True))
    title = f"**Deal {why.view.table.deal.number}: the answer**"
    box = lines(*position(why.view, scene), held(why.view)) + f"\n\n{said}"
    onward = retries or (Button("Practise my mistakes", taps.AskPuzzle(PuzzleKind.MISTAKES), Style.GO),)
    figures = figures_button(taps.AskDecisionFigures(scene.id, number))
    return Screen(title, example_picture(why), box, (onward, (figures, _back(scene))))


def _to_deal(scene: Scene, number: int) -> taps.OpenReplay:
    return taps.OpenReplay(scene.id).turned_to(max(number - 1, 0))


def _back(scene: Scene) -> Button:
    return Button("Back", taps.BackToReview(scene.id))
