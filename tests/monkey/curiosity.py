"""Which buttons and commands the monkey is drawn to: those that it has not yet seen work."""

from collections import Counter

from discord import ButtonStyle

from tests.monkey.screens import VERBS

# The kinds of button that no run can reach, and why. A long run fails if it misses any other.
OUT_OF_REACH = {
    "ShowAllRecords": "it is only on a card with more records than one message holds",
    "ShowStandings": "it is only on standings that outgrow one message, and 64 new entrants' do not",
}
# The appeal of what has worked once, where that of something new is 1.
FAMILIAR = 0.01
# Green gets things started, and red destroys what other buttons need.
COLOURS = {ButtonStyle.success.value: 3, ButtonStyle.danger.value: 0.4}
# How often it goes out of its way for one kind of button.
TRIES = 3


def unreached(counts, commands):
    """A button is reached once the bot has served a tap on it, and not just refused one."""
    return [verb for verb in VERBS if not counts["served", verb]] + [
        f"/{name}" for name in commands if not counts["command", name]
    ]


class Curiosity:
    """It goes by this run alone, so that a seed can be repeated by itself."""

    def __init__(self, world):
        self._counts, self._sightings = world.counts, world.sightings
        self._tries = Counter()

    def novelty(self, name):
        """Of a verb or a command."""
        if worked := self._counts["served", name] + self._counts["command", name]:
            return FAMILIAR / worked
        return 1 / (1 + self._counts["verb", name]) ** 2

    def appeal(self, shown, key):
        return self.novelty(key.verb) * COLOURS.get(shown.styles[key], 1)

    def new_verbs(self):
        """Those that have been seen but have not worked yet, the last seen first."""
        unserved = (verb for verb in reversed(self._sightings) if not self._counts["served", verb])
        return [verb for verb in unserved if self._tries[verb] < TRIES]

    def go_after(self, verb):
        """Gives the last such button that was seen, and what brought it up."""
        self._tries[verb] += 1
        return self._sightings[verb]


def a_recent(newest_first, chance):
    return newest_first[min(int(chance.expovariate(0.5)), len(newest_first) - 1)]
