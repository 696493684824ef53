"""The playoffs, drawn and in words. A large bracket is shown in parts, each of which a phone can hold."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.buttons.club import ShowBracket
from bot.model.event import ClubEvent
from bot.render.club.events import words
from bot.render.names import drawn_if_clear
from bot.render.paging import as_page
from bot.render.parts import ornament, score
from bot.render.pictures.bracket import MOST_ROUNDS, BracketColumn, BracketLine, BracketPicture, has_room_for
from bot.render.pictures.honour import as_sentences
from bot.render.screen import Screen, lines
from bot.render.words import listed, ordinal, sentence
from engine.tournament.bracket import depth, round_to_come
from engine.tournament.fixtures import Finish, Fixture, Round
from engine.tournament.pairing import BYE
from engine.tournament.ranking import champion

# The most rounds that one picture holds, and the most matches in its first round.
_ROUNDS, _MATCHES = MOST_ROUNDS, 8
_SHARES = {2: "half", 4: "quarter"}


class _BracketPart(NamedTuple):
    """Up to three rounds from `start`, which counts from 0, and a share of their matches."""

    start: int
    number: int = 0
    of: int = 1

    def share(self, matches: int) -> slice:
        return slice(self.number * matches // self.of, (self.number + 1) * matches // self.of)


def bracket_page(event: ClubEvent, page: int) -> Screen:
    if not event.tournament.playoffs:
        return Screen(f"{sentence(words.called(event))} has no bracket.")
    parts = _parts(event)
    page = min(page, len(parts) - 1)
    part, rounds = parts[page], event.tournament.playoffs[parts[page].start :][:_ROUNDS]
    told = [line for each in rounds for line in round_in_words(event, each, part.share(len(each)))]
    picture = _picture(event, part)
    box = lines(*told) or lines("These rounds are still to come.", *_key(event, picture))
    crowned = _crowned(event, part, words.names(event))
    screen = Screen(lines(words.heading(event), crowned and f"{ornament('🏆')}**{crowned}**"), picture, box)
    return as_page(screen, page, len(parts), ShowBracket(event.id).turned_to)


def page_for(event: ClubEvent, entrant: int | None) -> int:
    """The page to open at: the last with one of this entrant's matches, or else one with the latest round."""
    pages = [
        (
            any(entrant in fixture.entrants for fixture in fixtures[part.share(len(fixtures))]),
            part.start,
            -page,
        )
        for page, part in enumerate(_parts(event))
        for fixtures in event.tournament.playoffs[part.start :][:1]
    ]
    return -max(pages)[-1] if pages else 0


def current_picture(event: ClubEvent) -> BracketPicture | None:
    """The bracket from the round being played. If that round has over 16 players, only its first part."""
    playoffs = event.tournament.playoffs
    if not playoffs:
        return None
    start = min(len(playoffs) - 1, _parts(event)[-1].start)
    told = rounds_told(event)
    if _numbered_in(event, playoffs[start:]) != _numbered_in(event, told):
        # An earlier round has a player drawn as `Player 7`, and the message's text would not say who that is.
        start = len(playoffs) - len(told)
    return _picture(event, _BracketPart(start, 0, max(1, len(playoffs[start]) // _MATCHES)))


def rounds_told(event: ClubEvent) -> Sequence[Round]:
    """The rounds that the event's own message lists: the latest, or the last two once it is over."""
    return event.tournament.playoffs[-2 if event.tournament.over else -1 :]


def round_in_words(event: ClubEvent, fixtures: Round, share: slice = slice(None)) -> Iterator[str]:
    names, drawn = words.names(event), _drawn_names(event)
    for seed, entrant in enumerate(event.tournament.seeds, 1):
        if entrant not in drawn:
            names[entrant] += f" (player {seed})"
        elif event.tournament.rounds:
            names[entrant] += f" ({seed})"
    yield f"### {sentence(words.playoff_round(2 * len(fixtures)))}"
    for fixture in fixtures[share]:
        if fixture.bye:
            yield f"{names[fixture.one]} has a bye"
        elif fixture.winner is None:
            games = score(fixture.wins(fixture.one), fixture.wins(fixture.other))
            so_far = f" · {games} in games" if fixture.games else ""
            yield f"{names[fixture.one]} v {names[fixture.other]}{so_far}"
        else:
            loser = fixture.opponent_of(fixture.winner)
            yield f"**{names[fixture.winner]}** beat {names[loser]}{margin(event, fixture, fixture.winner)}"


def margin(event: ClubEvent, fixture: Fixture, entrant: int) -> str:
    """How a match was decided, to follow the two names. This entrant's figure comes first."""
    last, other = fixture.games[-1], fixture.opponent_of(entrant)
    games = f" {score(fixture.wins(entrant), fixture.wins(other))}"
    if last.winner is None:
        return " on seeding" if fixture.wins(entrant) == fixture.wins(other) else f"{games}, unfinished"
    if last.finish is Finish.WALKOVER or fixture.entrants[last.winner] != fixture.winner:
        return " by walkover"
    if event.tournament.best_of > 1:
        return games
    side = fixture.entrants.index(entrant)
    return _ENDINGS.get(last.finish) or f" {score(last.scores[side], last.scores[1 - side])}"


_ENDINGS = {Finish.RESIGNED: " by resignation", Finish.TIMED_OUT: " on time", Finish.SETTLED: " by a ruling"}


def _parts(event: ClubEvent) -> list[_BracketPart]:
    """Each 16 places and the rounds that follow from them, and then the last three rounds whole."""
    playoffs = event.tournament.playoffs
    if not playoffs:
        return []
    last = max(0, depth(playoffs[0]) - _ROUNDS)
    early = ((start, (len(playoffs[0]) >> start) // _MATCHES) for start in range(0, last, _ROUNDS))
    return [
        *(_BracketPart(start, number, of) for start, of in early for number in range(of)),
        _BracketPart(last),
    ]


def _drawn_names(event: ClubEvent) -> dict[int, str]:
    """The names that the picture can show, by entrant. Anyone else is drawn as `Player 7`, by their seed."""
    told, seeded = words.labels(event), bool(event.tournament.rounds)
    names = drawn_if_clear([told[player] for player in event.players])
    return {
        entrant: name
        for entrant in event.tournament.seeds
        if (name := names[entrant]) and has_room_for(name, seeded=seeded)
    }


def _crowned(event: ClubEvent, part: _BracketPart, names: Sequence[str] | Mapping[int, str]) -> str:
    """For the part that has the final, once that is won."""
    winner = champion(event.tournament)
    if winner is None or not event.winner or part != _parts(event)[-1]:
        return ""
    return f"{names[winner]} {'is the champion' if event.title_won_at else 'wins'}"


def _figure(event: ClubEvent, fixture: Fixture, entrant: int) -> str:
    """Their games in a longer match, or else their points, if the game was played out."""
    if event.tournament.best_of > 1:
        return str(fixture.wins(entrant)) if any(map(fixture.wins, fixture.entrants)) else ""
    last = fixture.games[-1] if fixture.done else None
    if last is None or last.finish not in (Finish.PLAYED, Finish.REAL_BOARD) or last.winner is None:
        return ""
    # Someone who has left may still win their game, but their opponent goes through by walkover.
    walkover = fixture.entrants[last.winner] != fixture.winner
    return "" if walkover else str(last.scores[fixture.entrants.index(entrant)])


def _numbered_in(event: ClubEvent, rounds: Sequence[Round]) -> set[int]:
    playing = {entrant for fixtures in rounds for fixture in fixtures for entrant in fixture.entrants}
    return playing - {BYE} - _drawn_names(event).keys()


def _key(event: ClubEvent, picture: BracketPicture) -> Iterator[str]:
    """Who each number in the picture is."""
    names, drawn = words.names(event), _drawn_names(event)
    shown = {line.seed for column in picture.columns for match in column.matches for line in match}
    for seed, entrant in enumerate(event.tournament.seeds, 1):
        if seed in shown and entrant not in drawn:
            yield f"Player {seed} is {names[entrant]}"


def _picture(event: ClubEvent, part: _BracketPart) -> BracketPicture:
    playoffs, drawn = event.tournament.playoffs, _drawn_names(event)
    seeds = {entrant: seed for seed, entrant in enumerate(event.tournament.seeds, 1)}
    names = {entrant: drawn.get(entrant, f"Player {seed}") for entrant, seed in seeds.items()}

    def line(entrant: int | None, fixture: Fixture | None) -> BracketLine:
        if entrant is None or entrant == BYE:
            return BracketLine(note="bye" if entrant == BYE else "")
        return BracketLine(
            names[entrant],
            seeds[entrant],
            _figure(event, fixture, entrant) if fixture else "",
            won=None if fixture is None or fixture.winner is None else fixture.winner == entrant,
        )

    rounds = [[(line(each.one, each), line(each.other, each)) for each in fixtures] for fixtures in playoffs]
    coming = round_to_come(playoffs[-1])
    while coming:
        rounds.append([(line(one, None), line(other, None)) for one, other in coming])
        coming = [(None, None)] * (len(coming) // 2)
    columns = tuple(
        BracketColumn(
            sentence(words.playoff_round(2 * len(matches))), tuple(matches[part.share(len(matches))])
        )
        for matches in rounds[part.start :][:_ROUNDS]
    )
    caption = f"{ordinal(part.number + 1)} {_SHARES[part.of]} of the draw" if part.of > 1 else ""
    crowned = _crowned(event, part, names)
    alt = as_sentences(f"The bracket: {listed([each.title.lower() for each in columns])}", caption, crowned)
    return BracketPicture(columns, caption, alt, seeded=bool(event.tournament.rounds), champion=crowned)
