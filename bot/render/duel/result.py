"""A duel's result, and its two games compared deal by deal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.buttons import duel as taps
from bot.buttons.coach import OpenReview
from bot.model.duel import GUEST, HOST, DealPoints, Duel, DuelDeal, DuelOutcome, DuelScene, DuelScore
from bot.render.names import LONGEST_NAME, told_apart
from bot.render.paging import as_page
from bot.render.parts import ornament, score
from bot.render.screen import Button, Screen, Style, lines, some_rows
from bot.render.words import as_text, counted, show_cards

# Two names of this length, and their figures, fit on one line of a phone.
_SHORT_NAME = 9


def names_in(duel: Duel, most: int = LONGEST_NAME) -> list[str]:
    """By side, and escaped."""
    names = told_apart((each.player for each in duel.sides), most)
    return [as_text(names[each.player]) for each in duel.sides]


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def headline(scene: DuelScene) -> str:
    outcomes = [each.outcome for each in scene.duel.sides]
    if DuelOutcome.WON in outcomes:
        host, guest = (each.margin for each in scene.duel.sides)
        lead = "" if host is None or guest is None else f" by {abs(host - guest)}"
        return f"{ornament('🏆')}{names_in(scene.duel)[outcomes.index(DuelOutcome.WON)]} wins the duel{lead}"
    if DuelOutcome.DRAWN in outcomes:
        return "The duel is a draw"
    if DuelOutcome.CALLED_OFF in outcomes:
        return "The duel was called off"
    # A deleted player's outcome has gone with them.
    return "The duel is over" if scene.duel.has_deleted_player else "Neither finished, so nobody wins"


def duel_score(between: DuelScore, names: Sequence[str]) -> str | None:
    wins, draws = between
    if not (any(wins) or draws):
        return None
    most, fewest = sorted(wins, reverse=True)
    who = "Level at" if most == fewest else f"{names[wins.index(most)]} leads"
    drawn = f", with {counted(draws, 'draw')}" if draws else ""
    return f"{who} **{score(most, fewest)}** in duels{drawn}."


def duel_record(outcomes: Counter[DuelOutcome]) -> str | None:
    """For a player's card."""
    won, lost, drawn = (outcomes[each] for each in (DuelOutcome.WON, DuelOutcome.LOST, DuelOutcome.DRAWN))
    if not (won or lost or drawn):
        return None
    return f"**Duels**: won **{won}**, lost **{lost}**" + (f", drew **{drawn}**" if drawn else "")


def result_screen(scene: DuelScene) -> Screen:
    duel = scene.duel
    text = lines(
        f"### {headline(scene)}",
        *_margins(scene),
        duel_score(scene.score, names_in(duel)),
        f"-# Duel {duel.id}",
    )
    buttons = []
    if not duel.has_deleted_player:
        buttons.append(Button("Another duel", taps.DuelAgain(duel.id), Style.GO))
    if scene.deals:
        buttons.append(Button("See the cards", taps.OpenDuelDeals(duel.id), Style.CHOSEN))
    return Screen(text, box=lines(*_deal_by_deal(scene)), rows=some_rows(tuple(buttons)))


def _margins(scene: DuelScene) -> Iterator[str]:
    for side, (name, each) in enumerate(zip(names_in(scene.duel), scene.duel.sides, strict=True)):
        if each.deleted:
            yield "A player has deleted their data."
        elif side in scene.untold:
            yield f"**{name}** did not finish, and I had no way to remind them."
        elif each.margin is None:
            yield f"**{name}** did not finish."
        elif side in scene.resigned:
            yield f"**{name}** resigned, which counts as losing by {-each.margin}."
        else:
            yield f"**{name}** {'beat' if each.margin > 0 else 'lost to'} the expert by {abs(each.margin)}."


def _deal_by_deal(scene: DuelScene) -> Iterator[str]:
    if not scene.deals:
        return
    names = names_in(scene.duel, _SHORT_NAME)
    yield "**Points gained on the expert**"
    for number, deal in enumerate(scene.deals, 1):
        yield f"Deal {number}: {_gains(deal, names)}"
    swings = [_swing(deal) for deal in scene.deals]
    if widest := max(swings, key=abs):
        leader = names_in(scene.duel)[HOST if widest > 0 else GUEST]
        number = swings.index(widest) + 1
        yield f"\nThe widest gap was in deal {number}, where {leader} did {abs(widest)} better."


def _gains(deal: DuelDeal, names: list[str]) -> str:
    """The better one is in bold."""
    said = {
        side: "stopped" if points.stopped else signed(points.gain)
        for side, points in enumerate(deal.points)
        if points
    }
    if said.get(HOST) == said.get(GUEST):
        return f"both {said[HOST]}"
    parts = {side: f"{names[side]} {gain}" for side, gain in said.items()}
    if swing := _swing(deal):
        better = HOST if swing > 0 else GUEST
        parts[better] = f"**{parts[better]}**"
    return " · ".join(parts.values())


def _swing(deal: DuelDeal) -> int:
    """How much better the host did, if both played the deal out."""
    host, guest = deal.points
    return host.gain - guest.gain if host and guest and not (host.stopped or guest.stopped) else 0


def deal_screen(scene: DuelScene, page: int, user_id: int) -> Screen:
    """One deal of both games, for one reader."""
    if not scene.deals:
        return Screen("This duel has no deals to show.")
    duel, page = scene.duel, min(page, len(scene.deals) - 1)
    deal = scene.deals[page]
    box = lines(
        f"### Duel {duel.id} · deal {page + 1}",
        show_cards(deal.hand),
        "The player's crib" if deal.own_crib else "The expert's crib",
        *(
            _players_deal(name, points)
            for name, points, each in zip(names_in(duel), deal.points, duel.sides, strict=True)
            if not each.deleted
        ),
    )
    side = duel.people.get(user_id)
    game_id = duel.games[side] if side is not None and duel.sides[side].margin is not None else None
    rows = ((Button("Review my game", OpenReview(game_id), Style.CHOSEN),),) if game_id else ()
    return as_page(Screen(box=box, rows=rows), page, len(scene.deals), taps.OpenDuelDeals(duel.id).turned_to)


def _players_deal(name: str, points: DealPoints | None) -> str:
    if points is None:
        return f"\n**{name}** did not play this deal."
    parts = {"hand": points.hand, "crib": points.crib, "pegging": points.pegging}
    stopped = ", then stopped" if points.stopped else ""
    return lines(
        f"\n**{name}** threw {show_cards(points.thrown)}",
        f"Scored **{points.total}** to the expert's {points.experts}{stopped}",
        " · ".join(f"{part} {holes}" for part, holes in parts.items() if holes).capitalize(),
    )
