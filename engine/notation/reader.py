"""Refereeing a written game, move by move."""

import re
from dataclasses import replace

from engine import actions as act
from engine.cards import Card, Cards, check_one_pack, parse_cards
from engine.errors import BadNotation, CribbageError
from engine.events import Ending, Started
from engine.game import Game
from engine.notation.lines import SEAT_KEYS, Line, Section, split_sheet
from engine.referee import begin
from engine.rules import RULES, SEAT_LETTERS, STANDARD, Rules
from engine.shuffle import SECRET_BYTES, deal_pack
from engine.views import Phase

_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_CLAIM = re.compile(r"([0-9]{1,3})(?:>([0-9]{1,3}|\?))?")


def read_game(text: str) -> Game:
    """Play through a written game. Raises `BadNotation`, with the line, at the first thing wrong."""
    sheet = split_sheet(text)
    reader = _Reader(sheet.heading)
    for deal in sheet.deals:
        reader.read_deal(deal)
    if sheet.ended:
        reader.read_ending(sheet.ended)
    return replace(reader.game, secret=reader.secret)


class _Reader:
    def __init__(self, heading: Section) -> None:
        self.rules = _read_rules(heading)
        self.secret = _read_secret(heading["secret"]) if "secret" in heading else None
        if "dealer" not in heading:
            raise BadNotation("the game does not say who deals first: add a line like 'dealer: A'", 1)
        with heading["dealer"].blamed() as letter:
            dealer = self._seat(letter)
        scores = _read_scores(heading["score"], self.rules) if "score" in heading else None
        # The game is not given the secret, so it takes its cards from the page and not from the shuffle.
        self.game = Game.restore(self.rules, begin(self.rules, Started(dealer, scores=scores)))

    def read_deal(self, deal: Section) -> None:
        with deal["a"].blamed():
            self._expect(Phase.DEAL, "a new deal starts before the last one is finished")
        for key in SEAT_KEYS[self.rules.seats :]:
            if key in deal:
                raise BadNotation(f"this game has no seat {key.upper()}", deal[key].number)
        starter = self._read_hands(deal)
        if "starter" in deal:
            self._read_starter(deal["starter"], starter)
        if "play" in deal:
            self._read_play(deal["play"])
        if "claims" in deal:
            self._read_claims(deal["claims"])

    def _read_hands(self, deal: Section) -> Card | None:
        """Deal and throw. Gives the starter that the secret calls for, if there is a secret."""
        state = self.game.state
        shuffled, starter = None, None
        if self.secret:
            shuffled, starter = deal_pack(self.secret, self.rules, len(state.deals) + 1, state.dealer)
        hands: list[Cards] = []
        throws: list[Cards] = []
        seen: Cards = ()
        for seat, key in enumerate(SEAT_KEYS[: self.rules.seats]):
            if key not in deal:
                raise BadNotation(f"this deal has no line for seat {key.upper()}", deal["a"].number)
            with deal[key].blamed() as text:
                hand, thrown = self._read_hand(text)
                seen += hand
                check_one_pack(seen)
                _check_shuffle(hand, shuffled.hands[seat] if shuffled else None)
            hands.append(hand)
            throws.append(thrown)
        with deal.get("crib", Line(deal["a"].number, "")).blamed() as text:
            crib = parse_cards(text)
            self._move(act.DealCards(tuple(hands), crib))
            _check_shuffle(crib, shuffled.crib if shuffled else None)
        for seat, thrown in enumerate(throws):
            if thrown:
                self.game = self.game.after(seat, act.Throw(thrown))
        return starter

    def _read_hand(self, text: str) -> tuple[Cards, Cards]:
        before, slash, after = text.partition("/")
        kept, thrown = parse_cards(before), parse_cards(after)
        rules = self.rules
        if (len(kept), len(thrown)) != ((rules.kept, rules.thrown) if slash else (rules.dealt, 0)):
            raise CribbageError(
                f"a hand is {rules.kept} cards kept / {rules.thrown} thrown, not {len(kept)} / {len(thrown)}"
            )
        return kept + thrown, thrown

    def _read_starter(self, line: Line, shuffled: Card | None) -> None:
        with line.blamed() as text:
            cards = parse_cards(text)
            if len(cards) != 1:
                raise CribbageError(f"the starter is one card, not {len(cards)}")
            self._move(act.TurnStarter(cards[0]))
            _check_shuffle(cards, (shuffled,) if shuffled else None)

    def _read_play(self, line: Line) -> None:
        with line.blamed() as text:
            for card in parse_cards(text):
                state = self.game.state
                if state.result:
                    raise CribbageError(f"{card} is played after the game has ended")
                if state.phase in (Phase.DEAL, Phase.CLAIM):
                    raise CribbageError(f"{card} is played after the play has ended")
                if state.phase is Phase.PLAY and card not in state.hands[state.waiting[0]]:
                    turn = SEAT_LETTERS[state.waiting[0]]
                    raise CribbageError(f"it is {turn}'s turn, and {turn} does not hold {card}")
                self._move(act.Play(card))

    def _read_claims(self, line: Line) -> None:
        with line.blamed() as text:
            if not self.rules.muggins:
                raise CribbageError("claims need 'muggins: yes' at the top")
            for word in re.sub(" ?> ?", ">", text).replace(",", " ").split():
                if not (claim := _CLAIM.fullmatch(word)):
                    raise CribbageError(f"{word[:20]!r} is not a claim: write 8, or 6>8 for a call")
                self._expect(Phase.CLAIM, f"no hand is waiting for the claim {word}")
                self._move(act.Claim(int(claim[1])))
                if claim[2] is None and self.game.state.phase is Phase.CALL:
                    self._move(act.Call(None))
                elif claim[2] not in (None, "?"):
                    self._expect(Phase.CALL, f"{word}: a claim that is too high is settled without a call")
                    self._move(act.Call(int(claim[2])))

    def read_ending(self, line: Line) -> None:
        with line.blamed() as text:
            match text.lower().split():
                case ["resigned" | "forfeited" | "abandoned" as how, letter, *more]:
                    ending = act.Quit(Ending(how), tuple(map(self._seat, more)))
                    self.game = self.game.after(self._seat(letter), ending)
                case _:
                    raise CribbageError("write 'ended: resigned A' or 'ended: forfeited A'")

    def _expect(self, phase: Phase, otherwise: str) -> None:
        if self.game.result:
            raise CribbageError("the game is already over")
        if self.game.state.phase is not phase:
            raise CribbageError(otherwise)

    def _move(self, action: act.Action) -> None:
        self.game = self.game.after(next(iter(self.game.state.waiting), 0), action)

    def _seat(self, letter: str) -> int:
        letters = list(SEAT_LETTERS[: self.rules.seats])
        if letter.upper() not in letters:
            raise CribbageError(f"{letter[:20]!r} is not a seat: this game has {', '.join(letters)}")
        return letters.index(letter.upper())


def _check_shuffle(written: Cards, shuffled: Cards | None) -> None:
    if shuffled is not None and set(written) != set(shuffled):
        raise CribbageError("these are not the cards that the secret deals")


def _read_rules(heading: Section) -> Rules:
    with heading.get("rules", Line(1, STANDARD.name)).blamed() as name:
        rules = RULES.get(re.sub(r"[\s_–—-]+", "-", name.lower()))
        if rules is None:
            raise CribbageError(f"unknown rules {name[:20]!r}: choose from {', '.join(RULES)}")
    with heading.get("muggins", Line(1, "no")).blamed() as answer:
        if answer.lower() not in _YES_NO:
            raise CribbageError(f"muggins is yes or no, not {answer[:20]!r}")
    return replace(rules, muggins=_YES_NO[answer.lower()])


def _read_scores(line: Line, rules: Rules) -> tuple[int, ...]:
    words = re.split(r"\s*[\s,–-]\s*", line.value)
    if len(words) != rules.sides or not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        raise BadNotation(f"the score is {rules.sides} whole numbers, one for each side", line.number)
    scores = tuple(map(int, words))
    if max(scores) >= rules.target:
        raise BadNotation(f"a score of {max(scores)} has already won a game to {rules.target}", line.number)
    return scores


def _read_secret(line: Line) -> bytes:
    digits = "".join(line.value.split())
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SECRET_BYTES}}}", digits):
        raise BadNotation(f"the secret is {2 * SECRET_BYTES} hexadecimal digits", line.number)
    return bytes.fromhex(digits)
