"""A player's card. A few lines of the plain record head its picture, and the finer figures are a tap away."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from bot.buttons.club import OpenBoard, ShowAllRecords, ShowFigures, ShowMyCard, ShowRecentGames, ShowRivals
from bot.buttons.coach import GetGameFile
from bot.model.counting import CountingRecord
from bot.model.origin import RECORDED_APART, RECORDS
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.stats import PROVISIONAL, Board, HeadToHead, Period, PlayerCard, SoloTally, Tally, WinRate
from bot.render.game.counting import counting_line
from bot.render.game.table import review_button
from bot.render.game.voice import Voice
from bot.render.help import START_A_GAME
from bot.render.names import drawn_apart, told_apart
from bot.render.paging import first_page, paged
from bot.render.parts import score
from bot.render.pictures.records import CardPicture, Tile, WinsAndLosses
from bot.render.screen import Button, Choice, Menu, Row, Screen, lines, some_rows
from bot.render.words import as_text, counted, sentence, with_starter
from engine.coach.advice import DEALER_PAR, PONE_PAR, par_applies
from engine.rules import STANDARD

# Hands above this are too rare for a bar each.
_LAST_BAR = 18
# As many as a small line can show apart.
_MOST_POINTS = 40
_MOST_CHOICES = 25
_RARE_HANDS = 24, 28, 29
_DRAWN_NAME = 20
_OTHERS_ON_A_CARD = 3


@dataclass(frozen=True, slots=True)
class Career:
    """All that goes on a player's card, which is for one `kind` of game and only lists the others."""

    player: Player
    kind: str
    tallies: Sequence[Tally]
    solos: Sequence[SoloTally]
    card: PlayerCard | None
    versus: tuple[Player, HeadToHead] | None = None
    titles: str = ""
    duels: str | None = None
    # In each reviewed game, oldest first.
    accuracies: Sequence[float] = ()
    counting: CountingRecord = field(default_factory=CountingRecord)

    @property
    def of_its_kind(self) -> list[Tally]:
        return [tally for tally in self.tallies if tally.kind == self.kind]


def card_screen(career: Career, *, own: bool = False, in_server: bool = False) -> Screen:
    """`own` says that the player asked for it themselves."""
    player, kind, card, versus = career.player, career.kind, career.card, career.versus
    assert player.user_id is not None
    names = told_apart((player, versus[0] if versus else None))
    name = as_text(names[player])
    title = f"## {name}" + ("" if kind == STANDARD.kind and not versus else f" · {_kind_name(kind)}")
    if not (career.tallies or career.solos or career.duels):
        dealt = " in games that I have dealt" if versus else ""
        empty = f"{name} has no wins or losses yet{dealt}. They will be kept here, with the best hands."
        return Screen(box=lines(title, career.titles, empty), rows=(START_A_GAME,))
    figures = Button("All figures", ShowFigures(player.user_id, kind, (versus and versus[0].user_id) or 0))
    recent = Button("My recent games", ShowRecentGames(kind)) if card else None
    boards = Button("Leaderboards", OpenBoard(Board.RATING, Period.ALL)) if in_server and not versus else None
    has_rivals = own and not versus and not all(tally.against_computer for tally in career.tallies)
    rivals = Button("My rivals", ShowRivals()) if has_rivals else None
    menu = _kinds_menu(career) if own and not versus else None
    rows = some_rows((menu,), (figures, recent), (rivals, boards))
    picture = _picture(career, card) if card else None
    if versus:
        between = _head_to_head(as_text(names[versus[0]]), kind, versus[1])
        return Screen(picture=picture, box=f"{name} · {between}" if between else "", rows=rows)
    others = _other_records(career)
    unlisted = len(others) - _OTHERS_ON_A_CARD
    box = lines(
        title,
        career.titles,
        career.duels,
        *map(_tally, career.of_its_kind),
        *(_form(card, career.accuracies) if card else ()),
        counting_line(career.counting),
        "### Other games" if others else None,
        *others[:_OTHERS_ON_A_CARD],
        f"-# And {unlisted} more, under *All figures*." if unlisted > 0 else None,
    )
    return Screen(picture=picture, box=box, rows=rows, words_suffice=True)


def figures_screen(career: Career) -> Screen:
    """All that the card says or draws, and the finer figures. It names the players by mention."""
    user_id, kind, card, versus = career.player.user_id, career.kind, career.card, career.versus
    assert user_id is not None
    top = lines(
        f"## <@{user_id}> · {_kind_name(kind)}",
        career.titles,
        career.duels,
        *(_tally(tally, in_full=True) for tally in career.of_its_kind),
        _head_to_head(f"<@{versus[0].user_id}>", kind, versus[1]) if versus else None,
        *((*_form(card, career.accuracies, in_full=True), *_finer_figures(card, kind)) if card else ()),
        counting_line(career.counting),
    )

    def draw(others: Sequence[str]) -> Screen:
        return Screen(box=lines(top, "### Other games" if others else None, *others))

    return first_page(_other_records(career), draw, ShowAllRecords(user_id))


def _other_records(career: Career) -> list[str]:
    return _records([tally for tally in career.tallies if tally.kind != career.kind], career.solos)


def _kinds_menu(career: Career) -> Menu | None:
    """None is marked as chosen, so that its label shows: on a public card, it opens the reader's own."""
    games: Counter[str] = Counter()
    for tally in career.tallies:
        if tally.kind not in (career.kind, *RECORDED_APART):
            games[tally.kind] += tally.games
    choices = tuple(
        Choice(_kind_name(kind), ShowMyCard(kind)) for kind, _ in games.most_common(_MOST_CHOICES)
    )
    return Menu("My card for another kind of game", choices) if choices else None


def records_page(user_id: int, tallies: list[Tally], solos: list[SoloTally], page: int) -> Screen:
    """For a player who has more kinds of record than their card can hold."""
    if not (listed := _records(tallies, solos)):
        return Screen("That player has no records now.")

    def draw(records: Sequence[str]) -> Screen:
        return Screen(f"All of <@{user_id}>'s records", box=lines(*records))

    return paged(listed, draw, page, ShowAllRecords(user_id).turned_to)


def _records(tallies: Sequence[Tally], solos: Sequence[SoloTally]) -> list[str]:
    return [
        *(_other_tally(tally) for tally in tallies if tally.kind not in RECORDED_APART),
        *(
            f"**{solo.kind.title()}**: best **{solo.best}**, won {solo.wins} of {solo.games}"
            for solo in solos
        ),
    ]


def _kind_name(kind: str) -> str:
    return sentence(kind.replace("+", " with ", 1).replace("+", " and "))


def _games_of(kind: str) -> str:
    """As in `Short games with muggins and hints`."""
    game, *extras = kind.split("+")
    return f"**{sentence(game)}** games" + (f" with {' and '.join(extras)}" if extras else "")


def _against(tally: Tally) -> str:
    return "the computer" if tally.against_computer else "people"


def _tally(tally: Tally, *, in_full: bool = False) -> str:
    doubles = f"Double skunks: **{tally.doubles_given}** given, **{tally.doubles_taken}** taken"
    return lines(
        f"### Against {_against(tally)}",
        f"Games: **{tally.games}** · Wins: **{tally.wins}** · Losses: **{tally.losses}**",
        f"Skunks: **{tally.skunks_given}** given, **{tally.skunks_taken}** taken",
        doubles if in_full or tally.doubles_given or tally.doubles_taken else None,
    )


def _other_tally(tally: Tally) -> str:
    doubles = ""
    if tally.doubles_given or tally.doubles_taken:
        doubles = f", double {score(tally.doubles_given, tally.doubles_taken)}"
    return (
        f"{_games_of(tally.kind)} against {_against(tally)}: won **{tally.wins}**, "
        f"lost **{tally.losses}**; skunks {score(tally.skunks_given, tally.skunks_taken)}{doubles}"
    )


def _head_to_head(name: str, kind: str, record: HeadToHead) -> str | None:
    if not any(record):
        return None
    return (
        f"{_games_of(kind)} against {name}: won **{record.wins}**, lost **{record.losses}** · "
        f"skunks {score(record.skunks_given, record.skunks_taken)}"
    )


def _form(card: PlayerCard, accuracies: Sequence[float], *, in_full: bool = False) -> Iterator[str]:
    yield "### Form"
    if card.ratings:
        provisional = " (provisional)" if len(card.ratings) < PROVISIONAL else ""
        yield f"Rating here: **{card.ratings[-1]}**{provisional}"
    yield f"Streak: {_streak(card)} **{abs(card.streak)}** · best {card.longest_streak}"
    if accuracies:
        games = counted(len(accuracies), "review")
        yield f"Accuracy: **{accuracies[-1]:.0f}** · average {fmean(accuracies):.0f} in {games}"
    points, cards = card.best
    if cards:
        yield f"Best: **{points}** {with_starter(cards[:-1], cards[-1])}"
        if in_full or any(card.hands[total] for total in _RARE_HANDS):
            yield " · ".join(f"{total}s: **{card.hands[total]}**" for total in _RARE_HANDS)


def _streak(card: PlayerCard) -> str:
    return "won" if card.streak > 0 else "lost"


def _finer_figures(card: PlayerCard, kind: str) -> Iterator[str]:
    for first, rate in sorted(card.by_first_deal.items(), reverse=True):
        yield f"Dealing {'first' if first else 'second'}: won {_rate(rate)}"
    for level, rate in sorted(card.by_level.items()):
        yield f"Against {level}: won {_rate(rate)}"
    if card.hands:
        mine, everyone = (fmean(hands.keys(), list(hands.values())) for hands in (card.hands, card.all_hands))
        yield f"{counted(card.hands.total(), 'hand')}, averaging **{mine:.1f}** (all players {everyone:.1f})"
    has_par = kind in RECORDS and par_applies(RECORDS[kind])
    for role, parts, par in (("dealer", card.as_dealer, DEALER_PAR), ("pone", card.as_pone, PONE_PAR)):
        if parts:
            names = ("hand", "crib", "pegging") if role == "dealer" else ("hand", "pegging")
            yield f"As {role}: **{sum(parts):.1f}** a deal" + (f" (par {par})" if has_par else "")
            yield "-# " + " · ".join(f"{name} {part:.1f}" for name, part in zip(names, parts, strict=True))


def _rate(rate: WinRate) -> str:
    return f"**{rate.wins / rate.games:.0%}** of {rate.games}"


def drawn_names(player: Player, rival: Player | None) -> list[str]:
    """For a card's picture."""
    pair = [each for each in (player, rival) if each]
    names = drawn_apart(pair, lambda each: "This player" if each == player else "Their rival", _DRAWN_NAME)
    return [names[each] for each in pair]


def _picture(career: Career, card: PlayerCard) -> CardPicture:
    versus, tallies = career.versus, career.of_its_kind
    names = drawn_names(career.player, versus[0] if versus else None)
    records = [WinsAndLosses(_against(tally), tally.wins, tally.losses) for tally in tallies]
    if versus and any(versus[1]):
        records.insert(0, WinsAndLosses(names[1], versus[1].wins, versus[1].losses))
    given, taken = sum(each.skunks_given for each in tallies), sum(each.skunks_taken for each in tallies)
    tiles = [
        Tile("Streak", f"{_streak(card).title()} {abs(card.streak)}"),
        Tile("Skunks given, taken", f"{given}–{taken}"),
    ]
    if card.ratings:
        caption = "Provisional rating" if len(card.ratings) < PROVISIONAL else "Rating here"
        tiles.append(Tile(caption, str(card.ratings[-1]), (1500, *_thinned(card.ratings))))
    if career.accuracies:
        tiles.append(Tile("Accuracy", f"{career.accuracies[-1]:.0f}", tuple(career.accuracies)))
    hands = (_shares(card.hands), _shares(card.all_hands)) if card.hands else ((), ())
    return CardPicture(names[0], _kind_name(career.kind), tuple(records), tuple(tiles), card.best, *hands)


def _thinned(values: Sequence[int]) -> Sequence[int]:
    """Evenly, and keeping the latest."""
    return values[:: -(len(values) // _MOST_POINTS + 1)][::-1]


def _shares(hands: Counter[int]) -> tuple[float, ...]:
    bars: Counter[int] = Counter()
    for points, number in hands.items():
        bars[min(points, _LAST_BAR)] += number
    return tuple(bars[points] / hands.total() for points in range(_LAST_BAR + 1))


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
