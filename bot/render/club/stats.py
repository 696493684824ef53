"""A player's card. The plain record comes first, and the finer figures after it."""

from collections.abc import Iterator, Sequence

from bot.buttons.club import ShowAllRecords, ShowRecentGames
from bot.buttons.coach import GetGameFile
from bot.model.origin import RECORDED_APART, RECORDS
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.stats import PROVISIONAL, HeadToHead, PlayerCard, SoloTally, Tally, WinRate
from bot.render.game.table import review_button
from bot.render.game.voice import Voice
from bot.render.help import START_A_GAME
from bot.render.names import told_apart
from bot.render.paging import first_page, paged
from bot.render.parts import score
from bot.render.pictures.chart import BarChart, ChartPicture, LineChart
from bot.render.screen import Button, Row, Screen, lines
from bot.render.words import as_text, counted, sentence, with_starter
from engine.coach.advice import DEALER_PAR, PONE_PAR, par_applies
from engine.rules import STANDARD

# Hands above this are too rare for a bar each.
_LAST_BAR = 18


def card_screen(
    player: Player,
    kind: str,
    tallies: list[Tally],
    solos: list[SoloTally],
    card: PlayerCard | None,
    versus: tuple[Player, HeadToHead] | None,
    titles: str = "",
    duels: str | None = None,
) -> Screen:
    assert player.user_id is not None
    names = told_apart((player, versus[0] if versus else None))
    name = as_text(names[player])
    title = f"## {name}" + ("" if kind == STANDARD.kind and not versus else f" · {_kind_name(kind)}")
    if not (tallies or solos or duels):
        empty = f"{name} has no wins or losses yet. They will be kept here, with skunks and best hands."
        return Screen(box=lines(title, titles, empty), rows=(START_A_GAME,))
    top = lines(
        title,
        titles,
        duels,
        *(_tally(tally) for tally in tallies if tally.kind == kind),
        _head_to_head(names[versus[0]], kind, versus[1]) if versus and any(versus[1]) else None,
        *(_figures(card, kind) if card else ()),
    )
    picture = _picture(card) if card else None
    rows = ((Button("My recent games", ShowRecentGames(kind)),),) if card else ()

    def draw(others: Sequence[str]) -> Screen:
        return Screen(
            picture=picture, box=lines(top, "### Other games" if others else None, *others), rows=rows
        )

    others = _records([tally for tally in tallies if tally.kind != kind], solos)
    return first_page(others, draw, ShowAllRecords(player.user_id))


def records_page(user_id: int, tallies: list[Tally], solos: list[SoloTally], page: int) -> Screen:
    """For a player who has more kinds of record than their card can hold."""
    if not (listed := _records(tallies, solos)):
        return Screen("That player has no records now.")

    def draw(records: Sequence[str]) -> Screen:
        return Screen(f"All of <@{user_id}>'s records", box=lines(*records))

    return paged(listed, draw, page, ShowAllRecords(user_id).turned_to)


def _records(tallies: list[Tally], solos: list[SoloTally]) -> list[str]:
    return [
        *(_other_tally(tally) for tally in tallies if tally.kind not in RECORDED_APART),
        *(
            f"**{solo.kind.title()}**: best **{solo.best}**, won {solo.wins} of {solo.games}"
            for solo in solos
        ),
    ]


def _kind_name(kind: str) -> str:
    return sentence(kind.replace("+", " with ", 1).replace("+", " and "))


def _against(tally: Tally) -> str:
    return "the computer" if tally.against_computer else "people"


def _tally(tally: Tally) -> str:
    return lines(
        f"### Against {_against(tally)}",
        f"Games: **{tally.games}** · Wins: **{tally.wins}** · Losses: **{tally.losses}**",
        f"Skunks: **{tally.skunks_given}** given, **{tally.skunks_taken}** taken",
        f"Double skunks: **{tally.doubles_given}** given, **{tally.doubles_taken}** taken",
    )


def _other_tally(tally: Tally) -> str:
    doubles = ""
    if tally.doubles_given or tally.doubles_taken:
        doubles = f", double {score(tally.doubles_given, tally.doubles_taken)}"
    return (
        f"**{_kind_name(tally.kind)}** games against {_against(tally)}: won **{tally.wins}**, "
        f"lost **{tally.losses}**; skunks {score(tally.skunks_given, tally.skunks_taken)}{doubles}"
    )


def _head_to_head(name: str, kind: str, record: HeadToHead) -> str:
    return lines(
        f"### {_kind_name(kind)} games against {as_text(name)}",
        f"Won **{record.wins}**, lost **{record.losses}** · "
        f"skunks {score(record.skunks_given, record.skunks_taken)}",
    )


def _rate(rate: WinRate) -> str:
    return f"**{rate.wins / rate.games:.0%}** of {rate.games}"


def _figures(card: PlayerCard, kind: str) -> Iterator[str]:
    yield "### Form"
    if card.ratings:
        provisional = " (provisional)" if len(card.ratings) < PROVISIONAL else ""
        yield f"Rating here: **{card.ratings[-1]}**{provisional}"
    yield (
        f"Streak: {'won' if card.streak > 0 else 'lost'} **{abs(card.streak)}** · best {card.longest_streak}"
    )
    for first, rate in sorted(card.by_first_deal.items(), reverse=True):
        yield f"Dealing {'first' if first else 'second'}: won {_rate(rate)}"
    for level, rate in sorted(card.by_level.items()):
        yield f"Against {level}: won {_rate(rate)}"
    if card.hands:
        yield "### Cards"
    has_par = kind in RECORDS and par_applies(RECORDS[kind])
    for role, parts, par in (("dealer", card.as_dealer, DEALER_PAR), ("pone", card.as_pone, PONE_PAR)):
        if parts:
            names = ("hand", "crib", "pegging") if role == "dealer" else ("hand", "pegging")
            yield f"As {role}: **{sum(parts):.1f}** a deal" + (f" (par {par})" if has_par else "")
            yield " · ".join(f"{name} {part:.1f}" for name, part in zip(names, parts, strict=True))
    points, cards = card.best
    if cards:
        yield f"Best: **{points}** {with_starter(cards[:-1], cards[-1])}"
        yield " · ".join(f"{total}s: **{card.hands[total]}**" for total in (24, 28, 29))


def _picture(card: PlayerCard) -> ChartPicture | None:
    panels: list[LineChart | BarChart] = []
    alt = []
    if card.hands:
        mine, everyone = (
            tuple(
                sum(n for points, n in hands.items() if min(points, _LAST_BAR) == bar) / hands.total()
                for bar in range(_LAST_BAR + 1)
            )
            for hands in (card.hands, card.all_hands)
        )
        panels.append(BarChart("Hands by score (the line is all players)", mine, everyone))
        mean = sum(points * hands for points, hands in card.hands.items()) / card.hands.total()
        alt.append(
            f"{counted(card.hands.total(), 'hand')} by score, averaging {mean:.1f}, beside all players'."
        )
    if card.ratings:
        # A few hundred points are as many as the picture can show apart.
        ratings = (1500, *card.ratings[:: -(len(card.ratings) // 300 + 1)][::-1])
        low, high = min(ratings) // 50 * 50, (max(ratings) // 50 + 1) * 50
        levels = tuple((level, str(level)) for level in (low, (low + high) // 2, high))
        panels.append(LineChart("Rating in this server", ratings, levels))
        alt.append(f"The rating has gone from 1500 to {ratings[-1]}.")
    return ChartPicture(tuple(panels), " ".join(alt), panel_height=320) if panels else None


def recent_screen(seats: list[tuple[Scene, int]], guild_id: int | None) -> Screen:
    """Players are named only in the server where the game was."""
    if not seats:
        return Screen("You have no finished games of this kind yet.")
    listed, rows = [], list[Row]()
    players = [player for scene, _ in seats for player in scene.setup.players]
    for scene, seat in seats:
        result, voice = scene.view.result, Voice(scene, seat)
        assert result is not None
        outcome = "won" if result.winner == scene.view.rules.side_of(seat) else "lost"
        against = voice.against(guild_id, players)
        listed.append(f"Game {scene.id}: **{outcome}** {voice.score_from(seat)} {against}")
        rows.append(
            (*review_button(scene, numbered=True), Button(f"Game {scene.id} file", GetGameFile(scene.id)))
        )
    return Screen(box=lines("### Your recent games", *listed), rows=tuple(rows))
