"""A duel's result, and its two games compared deal by deal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.buttons import duel as taps
from bot.buttons.coach import OpenReview
from bot.model.duel import GUEST, HOST, DealPoints, Duel, DuelDeal, DuelOutcome, DuelScene, DuelScore
from bot.render.names import drawn_if_clear, told_apart
from bot.render.paging import as_page
from bot.render.parts import drawn_form, ornament, score
from bot.render.pictures.duel import Contender, DuelDealPicture, DuelPicture, Gain, PlayedDeal
from bot.render.screen import Button, Screen, Style, lines, some_rows
from bot.render.words import as_text, counted, show_cards, signed

# A name of this length fits at the head of a picture's column.
_DRAWN_NAME = 18


def names_in(duel: Duel) -> list[str]:
    """By side, and escaped."""
    names = told_apart(each.player for each in duel.sides)
    return [as_text(names[each.player]) for each in duel.sides]


def _drawn_names(duel: Duel) -> list[str]:
    """By side. `_key` says who anyone with a number is."""
    told = told_apart((each.player for each in duel.sides), _DRAWN_NAME)
    drawn = drawn_if_clear([told[each.player] for each in duel.sides])
    return [name or _numbered(side) for side, name in enumerate(drawn)]


def _numbered(side: int) -> str:
    return f"Player {side + 1}"


def _key(duel: Duel) -> Iterator[str]:
    for side, (name, drawn) in enumerate(zip(names_in(duel), _drawn_names(duel), strict=True)):
        if drawn == _numbered(side):
            yield f"-# {drawn} is {name}"


def _winner(duel: Duel) -> int | None:
    return next((side for side, each in enumerate(duel.sides) if each.outcome is DuelOutcome.WON), None)


def _lead(duel: Duel) -> str:
    host, guest = (each.margin for each in duel.sides)
    return "" if host is None or guest is None else f"by {abs(host - guest)}"


def headline(scene: DuelScene) -> str:
    outcomes = [each.outcome for each in scene.duel.sides]
    if (winner := _winner(scene.duel)) is not None:
        return f"{ornament('🏆')}{names_in(scene.duel)[winner]} wins the duel {_lead(scene.duel)}".rstrip()
    if DuelOutcome.DRAWN in outcomes:
        return "The duel is a draw"
    if DuelOutcome.CALLED_OFF in outcomes:
        return "The duel was called off"
    # A deleted player's outcome has gone with them.
    return "The duel is over" if scene.duel.has_deleted_player else "Neither finished, so nobody wins"


def duel_score(between: DuelScore, names: Sequence[str], bold: str = "**") -> str | None:
    wins, draws = between
    if not (any(wins) or draws):
        return None
    most, fewest = sorted(wins, reverse=True)
    who = "Level at" if most == fewest else f"{names[wins.index(most)]} leads"
    drawn = f", with {counted(draws, 'draw')}" if draws else ""
    return f"{who} {bold}{score(most, fewest)}{bold} in duels{drawn}."


def duel_record(outcomes: Counter[DuelOutcome]) -> str | None:
    """For a player's card."""
    won, lost, drawn = (outcomes[each] for each in (DuelOutcome.WON, DuelOutcome.LOST, DuelOutcome.DRAWN))
    if not (won or lost or drawn):
        return None
    return f"**Duels**: won **{won}**, lost **{lost}**" + (f", drew **{drawn}**" if drawn else "")


def result_screen(scene: DuelScene) -> Screen:
    duel, picture = scene.duel, _result_picture(scene)
    text = lines(
        f"### {headline(scene)}",
        *_margins(scene),
        duel_score(scene.score, names_in(duel)),
        _widest_gap(scene),
        f"-# Duel {duel.id}{' · gained on the expert, deal by deal:' if scene.deals else ''}",
        *_deal_by_deal(scene),
        *(_key(duel) if picture else ()),
    )
    buttons = []
    if not duel.has_deleted_player:
        buttons.append(Button("Another duel", taps.DuelAgain(duel.id), Style.GO))
    if scene.deals:
        buttons.append(Button("See the cards", taps.OpenDuelDeals(duel.id)))
    return Screen(text, picture, rows=some_rows(tuple(buttons)))


def _result_picture(scene: DuelScene) -> DuelPicture | None:
    """Only a duel that was won or drawn gets a card."""
    duel, names, winner = scene.duel, _drawn_names(scene.duel), _winner(scene.duel)
    if winner is None and all(each.outcome is not DuelOutcome.DRAWN for each in duel.sides):
        return None
    return DuelPicture(
        "The duel is a draw" if winner is None else f"{names[winner]} wins the duel",
        "" if winner is None else _lead(duel),
        tuple(Contender(names[side], each.margin, side == winner) for side, each in enumerate(duel.sides)),
        tuple((_gain(deal, HOST), _gain(deal, GUEST)) for deal in scene.deals),
        drawn_form(duel_score(scene.score, names, bold="") or "").removesuffix("."),
    )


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
    for side, name in enumerate(names_in(scene.duel)):
        gains = [gain.points for deal in scene.deals if (gain := _gain(deal, side))]
        if gains:
            yield f"-# {name}: {', '.join('stopped' if each is None else signed(each) for each in gains)}"


def _widest_gap(scene: DuelScene) -> str | None:
    swings = [_swing(deal) for deal in scene.deals]
    if not (widest := max(swings, key=abs, default=0)):
        return None
    leader = names_in(scene.duel)[HOST if widest > 0 else GUEST]
    return f"The widest gap was in deal {swings.index(widest) + 1}, where {leader} did {abs(widest)} better."


def _gain(deal: DuelDeal, side: int) -> Gain | None:
    if (points := deal.points[side]) is None:
        return None
    better = _swing(deal) > 0 if side == HOST else _swing(deal) < 0
    return Gain(None if points.stopped else points.gain, better)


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
    crib = "The players' crib" if deal.own_crib else "The expert's crib"
    text = lines(
        f"### Duel {duel.id} · deal {page + 1}",
        show_cards(deal.hand),
        f"{crib} · starter {show_cards([deal.starter])}" if deal.starter else crib,
        *(
            _players_deal(name, points)
            for name, points, each in zip(names_in(duel), deal.points, duel.sides, strict=True)
            if not each.deleted
        ),
        *_key(duel),
    )
    played = tuple(_played(name, deal, side) for side, name in enumerate(_drawn_names(duel)))
    picture = DuelDealPicture(f"Deal {page + 1}", crib, deal.hand, deal.starter, played)
    side = duel.people.get(user_id)
    game_id = duel.games[side] if side is not None and duel.sides[side].margin is not None else None
    rows = ((Button("Review my game", OpenReview(game_id)),),) if game_id else ()
    return as_page(
        Screen(text, picture, rows=rows), page, len(scene.deals), taps.OpenDuelDeals(duel.id).turned_to
    )


def _parts(points: DealPoints) -> dict[str, int]:
    return {"hand": points.hand, "crib": points.crib, "pegging": points.pegging}


def _players_deal(name: str, points: DealPoints | None) -> str:
    if points is None:
        return f"**{name}** did not play this deal."
    parts = ", ".join(f"{part} {holes}" for part, holes in _parts(points).items() if holes)
    stopped = ", then stopped" if points.stopped else ""
    scored = f"{points.total} ({parts})" if parts else "0"
    return lines(
        f"**{name}** threw {show_cards(points.thrown)}",
        f"-# Scored {scored} to the expert's {points.experts}{stopped}",
    )


def _played(name: str, deal: DuelDeal, side: int) -> PlayedDeal:
    points, gain = deal.points[side], _gain(deal, side)
    if points is None or gain is None:
        return PlayedDeal(name)
    rows = [
        (part.title(), holes) for part, holes in _parts(points).items() if deal.own_crib or part != "crib"
    ]
    return PlayedDeal(name, points.thrown, (*rows, ("The expert", points.experts)), gain)
