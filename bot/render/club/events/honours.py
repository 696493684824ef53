"""Who is honoured when an event ends, and the card that says so."""

from bot.model.event import ClubEvent
from bot.render.club.events import words
from bot.render.club.events.bracket import margin
from bot.render.names import drawn_if_clear
from bot.render.parts import drawn_form
from bot.render.pictures.drawing import drawable
from bot.render.pictures.honour import Figure, HonourPicture
from bot.render.words import counted, listed, sentence, signed
from engine.tournament.ranking import cards, champion, standings
from engine.tournament.state import Format, Status, TournamentPhase

# More names than this would be too small to read.
_MOST_NAMED = 2


def winners(event: ClubEvent) -> list[int]:
    """A tournament's champion, or whoever has the best card on a night that ran its course."""
    tournament = event.tournament
    if event.format is not Format.NIGHT:
        first = champion(tournament)
        return [first] if first is not None and event.winner else []
    if tournament.phase is not TournamentPhase.FINISHED:
        return []
    fixtures = [fixture for each in tournament.rounds for fixture in each]
    return [
        entrant
        for place, entrant, _ in standings(tournament)
        if place == 1
        and tournament.statuses[entrant] is not Status.REMOVED
        # Byes and walkovers alone win nothing.
        and any(fixture.wins(entrant) for fixture in fixtures if entrant in fixture.entrants)
    ]


def honour_picture(event: ClubEvent) -> HonourPicture | None:
    """With no winner, as when it was ended early, a grand slam still has its card."""
    tournament, won = event.tournament, winners(event)
    honoured = won or list(event.slams)
    if not honoured:
        return None
    names, card = _named(event, honoured), cards(tournament)
    if not won:
        deed, nameless = "won every game", "Unbeaten"
    elif event.title_won_at:
        deed, nameless = "is the champion", "The champion"
    elif len(won) > 1:
        deed, nameless = "share the night", f"{len(won)} share the night"
    else:
        deed, nameless = f"wins the {words.noun(event)}", "The winner"
    figures = [Figure(str(len(tournament.field)), "players")]
    if not tournament.playoffs and len({card[each] for each in honoured}) == 1:
        best = card[honoured[0]]
        figures[:0] = [
            Figure(str(best.points), "points"),
            Figure(str(best.wins), "win" if best.wins == 1 else "wins"),
            Figure(signed(best.spread), "spread"),
        ]
    return HonourPicture(
        drawable(event.name) or sentence(words.FORMATS[event.format]),
        names or nameless,
        deed if names else "",
        has_cup=True,
        acclaim=_slams(event, honoured),
        figures=() if tournament.playoffs else tuple(figures),
        footer=_final(event, won[0]) if won and tournament.playoffs else "",
    )


def _named(event: ClubEvent, entrants: list[int]) -> str | None:
    """None unless they can all be drawn. The words above the card name them."""
    told = words.labels(event)
    drawn = drawn_if_clear([told[player] for player in event.players])
    names = [name for entrant in entrants if (name := drawn[entrant])]
    return listed(names) if len(names) == len(entrants) <= _MOST_NAMED else None


def _slams(event: ClubEvent, honoured: list[int]) -> str:
    if not event.slams:
        return ""
    if set(event.slams) == set(honoured):
        return "A grand slam!" if len(honoured) == 1 else "A grand slam each!"
    names = _named(event, list(event.slams)) or counted(len(event.slams), "player")
    return f"A grand slam for {names}!"


def _final(event: ClubEvent, winner: int) -> str:
    final = event.tournament.playoffs[-1][0]
    runner_up = _named(event, [final.opponent_of(winner)])
    how = drawn_form(margin(event, final, winner))
    return f"Beat {runner_up} in the final,{how}" if runner_up else f"Won the final{how}"
