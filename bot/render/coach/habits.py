"""Naming a player's costliest habit."""

from engine.coach.habits import Costliest, Habit

HABITS = {
    Habit.BREAKS_HAND: "You throw away points that are already in your hand",
    Habit.FORGETS_CUT: "You keep hands that few cuts can help",
    Habit.FEEDS_CRIB: "You feed their crib",
    Habit.STARVES_CRIB: "You starve your own crib",
    Habit.THROWS_PEGGERS: "You throw away your best pegging cards",
    Habit.FORGETS_SCORE: "You play the averages when the score calls for something else",
    Habit.PASSES_POINTS: "You pass up points in the play",
    Habit.TAKES_BAIT: "You take points that cost you more than they gain",
    Habit.LEADS_INTO_FIFTEENS: "You lead into fifteens",
    Habit.LEAVES_FIFTEEN_OR_31: "You leave them an easy fifteen or 31",
    Habit.OPENS_RUNS: "You play into their runs",
    Habit.OPENS_PAIRS: "You lay cards that they are likely to pair",
    Habit.PLANS_NOTHING: "You lay a card without planning your next",
    Habit.LOSES_GOS: "You give away the go and the last card",
}


def habit_line(found: Costliest) -> str:
    times = "twice" if found.times == 2 else f"{found.times} times"
    return f"**{HABITS[found.habit]}**, {times} in your latest reviews."
