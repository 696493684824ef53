"""The sampler's choices, and its figures for every choice."""

from engine.actions import Play, Throw
from engine.cards import Cards
from engine.computer import finish
from engine.computer.option import Option
from engine.computer.sampler.foresight import outcomes as outcomes
from engine.computer.sampler.trials import Trial, Trials
from engine.views import Phase, SeatView

# Added for each point gained, to choose sensibly when the game is as good as decided.
TIE_BREAK = 1e-6
# Added for a win that can be seen. One that only looks as sure may fail to a hand that was never dealt.
SEEN_TO_WIN = 1e-4


def choose(view: SeatView) -> Throw | Play:
    if view.table.phase is Phase.THROW:
        return Throw(options(view)[0].cards)
    cards = view.playable
    return Play(cards[0] if cards[0].rank == cards[-1].rank else options(view)[0].cards[0])


def options(view: SeatView) -> list[Option]:
    """Every legal throw or card, best first. The first is the one that `choose` makes."""
    trials = Trials(view)
    found = [_option(view, cards, trials.of(cards)) for cards in finish.choices(view)]

    def liking(option: Option) -> float:
        sure = finish.sureness(view, option.cards)
        return option.win_chance + SEEN_TO_WIN * sure + TIE_BREAK * option.points

    return sorted(found, key=liking, reverse=True)


def _option(view: SeatView, cards: Cards, trial: Trial) -> Option:
    chance, pegging = min(float(trial.win_chances.mean()), 1), float(trial.pegging.mean())
    if view.playable:
        return Option(cards, chance, pegging)
    crib = float(trial.crib.mean())
    return Option(cards, chance, pegging, float(trial.hand.mean()), crib if view.own_crib else -crib)
