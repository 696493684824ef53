"""Every way through the guided deal, read as a learner reads it, and checked against the scorer."""

import re
from functools import cache
from itertools import combinations, pairwise

from bot.buttons.coach import LearnOn, LearnStep
from bot.render.coach.learn import step_screen, throw_screen
from bot.render.finish import finished
from bot.render.pictures.table import TablePicture
from engine.cards import parse_cards, without
from engine.coach.guided import guided_deal
from engine.pegging import count_of, peg_cards, playable
from engine.scoring import count_hand

DEALT = guided_deal().hand
_MADE = {"fifteen": lambda laid: laid.total == 15, "thirty-one": lambda laid: laid.total == 31}
_MADE |= {"pair": lambda laid: laid.of_a_kind > 1, "run": lambda laid: laid.run > 0}


@cache
def screen_of(tap):
    return finished(step_screen(guided_deal(tap.moves), tap.step))


def onward(screen):
    buttons = (button for row in screen.rows for button in row if button.enabled and button.label != "Back")
    return [button.tap for button in buttons if isinstance(button.tap, LearnOn)]


def ways_from(tap):
    if not (taps := onward(screen_of(tap))):
        yield [tap]
    yield from ([tap, *rest] for each in taps for rest in ways_from(each))


@cache
def every_way():
    return [way for thrown in combinations(DEALT, 2) for way in ways_from(LearnOn(LearnStep.STARTER, thrown))]


def cards_in(line):
    return parse_cards(" ".join(re.findall("`(.+?)`", line)))


def makes(line, laid):
    return {name for name in _MADE if name in line} == {name for name, test in _MADE.items() if test(laid)}


class Reader:
    """Keeps the cards and the scores from the words alone, and checks each sentence against them."""

    def __init__(self, way):
        self.held = {"You": without(DEALT, way[0].moves), "I": parse_cards("KH 7S JD 7C")}
        self.pile, self.scores, self.owed = (), {"You": 0, "I": 0}, 0

    def read(self, line):
        mine = self.held["You"]
        scoring = [
            laid for card in playable(mine, self.pile) if (laid := peg_cards((*self.pile, card))).points
        ]
        if found := re.match(r"(You|I) lay .* count is (\d+)", line):
            (card,), self.last = cards_in(line), found[1]
            assert (card in self.held[self.last], self.owed) == (True, 0)
            self.held[self.last], self.pile = without(self.held[self.last], (card,)), (*self.pile, card)
            self.laid_on, self.owed = self.pile[:-1], peg_cards(self.pile).points
            assert count_of(self.pile) == int(found[2]) <= 31
        elif found := re.match(r"(You|I) score \*\*(\d+)", line):
            assert found[1] == self.last
            self.scores[found[1]] += int(found[2])
            self._check_award(line, int(found[2]))
        elif found := re.match("(You|I) say", line):
            assert self.held[found[1]]
            assert not playable(self.held[found[1]], self.pile)
        elif "starts again" in line:
            assert any(self.held.values())
            assert not playable(mine + self.held["I"], self.pile)
            self.pile = ()
        elif found := re.search(r"would have scored (\d+)", line):
            laid = peg_cards((*self.laid_on, *cards_in(line)))
            assert (self.last, cards_in(line)[0] in mine, laid.points) == ("You", True, int(found[1]))
            assert makes(line, laid)
        elif "would pass 31" in line:
            assert cards_in(line) == without(mine, playable(mine, self.pile))
        elif "Can you find" in line:
            assert any(makes(line, laid) for laid in scoring)
        elif "None of your cards" in line or "Your lead" in line:
            assert (scoring, "lead" in line) == ([], not self.pile)
        elif "Your turn: lay" in line:
            assert cards_in(line) == playable(mine, self.pile)
        elif "Every card has been laid" in line:
            assert not any(self.held.values())
        elif found := re.match(r"### (My|Your) \w+ is worth (\d+)", line):
            self.scores["I" if found[1] == "My" else "You"] += int(found[2])
            self.worth, self.crib = int(found[2]), "crib" in line
        elif found := re.match(r"### This example is worth (\d+)", line):
            self.worth, self.crib = int(found[1]), False
        elif " + `" in line:
            *hand, starter = cards_in(line)
            assert count_hand(hand, starter, crib=self.crib).total == self.worth
        elif found := re.search(r"You \*\*(\d+).*Coach \*\*(\d+)", line):
            assert (list(self.scores.values()), self.owed) == ([int(found[1]), int(found[2])], 0)

    def _check_award(self, line, points):
        if "last card" in line:
            left = self.held["You"] + self.held["I"]
            assert (points, bool(left), playable(left, self.pile)) == (1, "**go**" in line, ())
            assert count_of(self.pile) < 31
        else:
            assert points == self.owed
            assert makes(
                line.replace("**15**", "fifteen").replace("**31**", "thirty-one"), peg_cards(self.pile)
            )
            self.owed = 0


def test_every_way_is_told_truly_and_ends_in_a_game():
    assert len(every_way()) > 100
    for way in every_way():
        reader = Reader(way)
        for screen in map(screen_of, way[1:]):
            for line in screen.text.splitlines():
                reader.read(line)
            if isinstance(table := screen.picture, TablePicture):
                assert table.scoreboard.scores == tuple(reader.scores.values())
                assert (table.hand or (), table.holders[0].cards) == (
                    reader.held["You"],
                    len(reader.held["I"]),
                )
        assert tuple(reader.scores.values()) == guided_deal(way[-1].moves).table.scores
        assert screen_of(way[-1]).rows[0][0].label == "Play a beginner"


def test_every_way_meets_the_end_of_a_count():
    for way in every_way():
        assert any("starts again" in screen_of(tap).text for tap in way)


def test_every_way_teaches_pone_and_the_flush():
    assert "is called **pone**" in throw_screen(guided_deal(), ()).text
    for way in every_way():
        said = "".join(screen_of(tap).text for tap in way)
        assert all(
            words in said for words in ("**Pone** lays", "**Pone** counts", "flush of four hearts for 4")
        )


def test_back_is_always_the_screen_before():
    for way in every_way():
        for before, tap in pairwise(way):
            buttons = {button.label: button.tap for row in screen_of(tap).rows for button in row}
            assert buttons["Back"] == before


def test_only_the_best_keep_is_praised():
    for thrown in combinations(DEALT, 2):
        said, worth = (
            screen_of(LearnOn(LearnStep.STARTER, thrown)).text,
            count_hand(without(DEALT, thrown), None),
        )
        assert (f"worth **{worth.total}**" if worth.total else "worth nothing") in said
        best = thrown == parse_cards("2C 8D")
        assert ("Well kept" in said, "`4♥` `5♣` `6♦` `J♠` would make 7" in said) == (best, not best)
