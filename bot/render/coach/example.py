"""A reason's example: the two lines of play, as a picture and in words."""

from collections.abc import Iterator

from bot.render.coach.stories import player, scored
from bot.render.parts import spoken_form
from bot.render.pictures.lines import DrawnLine, LinesPicture, Step
from bot.render.words import rank_alone, rank_name
from engine.cards import Card
from engine.coach.lines import piles
from engine.coach.reasons import Explanation
from engine.computer.outcomes import Line
from engine.events import Played
from engine.pegging import count_of
from engine.views import SeatView


def example_picture(why: Explanation) -> LinesPicture | None:
    if why.example is None:
        return None
    view, (better, worse) = why.view, why.example
    rules = view.table.rules
    after_worse, after_better = (f"the {rank_alone(line[0].card.rank)}" for line in (worse, better))
    return LinesPicture(
        DrawnLine(f"How it might go after {after_worse}", tuple(_steps(view, worse))),
        DrawnLine(f"{'Or' if why.close else 'Better'}: {after_better}", tuple(_steps(view, better))),
        ("They", "We" if rules.sides < rules.seats else "You"),
        f"For example, {_in_words(view, worse)}. Against the same cards, {_in_words(view, better)}.",
    )


def _steps(view: SeatView, line: Line) -> Iterator[Step]:
    deal, side_of = view.table.deal, view.table.rules.side_of
    on_the_table = deal.every(Played)[-len(deal.pile) :] if deal.pile else []
    for at, played in enumerate(on_the_table, start=1):
        yield Step(played.card, side_of(played.seat) == view.side, count_of(deal.pile[:at]), before=True)
    for laid, pile in zip(line, piles(deal.pile, line), strict=True):
        card = laid.card if laid.seat == view.seat else Card(laid.card.rank, "")
        yield Step(card, side_of(laid.seat) == view.side, count_of(pile), laid.points, laid.go)


def _in_words(view: SeatView, line: Line) -> str:
    said = []
    for laid, pile in zip(line, piles(view.table.deal.pile, line), strict=True):
        own, who = laid.seat == view.seat, player(view, laid.seat)
        verb = ("lay" if len(pile) > 1 else "lead") + "s" * (who not in ("you", "they"))
        card = f"the {rank_alone(laid.card.rank)}" if own else rank_name(laid.card.rank)
        makes = f", making {spoken_form(scored(pile))}" if laid.points else ""
        go = ", and one for the go" if laid.go else ""
        said.append(f"{who} {verb} {card}{makes}{go}")
    return "; ".join(said)
