"""The games that can be played, as data. Nothing branches on a game's name."""

from dataclasses import dataclass, replace

CRIB_SIZE = 4
SEAT_LETTERS = "ABCD"


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    seats: int = 2
    sides: int = 2
    dealt: int = 6
    thrown: int = 2
    target: int = 121
    # The highest scores that are skunked, double skunked and triple skunked.
    skunk_lines: tuple[int, ...] = (90, 60, 30)
    # What the first pone takes before the first deal.
    for_last: int = 0
    # Whether the play stops at 31 or the first go.
    one_count: bool = False
    muggins: bool = False

    @property
    def kind(self) -> str:
        """The name under which this game's records are kept. Muggins has its own."""
        return f"{self.name}+muggins" if self.muggins else self.name

    @property
    def kept(self) -> int:
        return self.dealt - self.thrown

    @property
    def crib_from_pack(self) -> int:
        return CRIB_SIZE - self.seats * self.thrown

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def around_from(self, seat: int) -> tuple[int, ...]:
        """Every seat in turn, starting on this one's left and ending with it."""
        return tuple((seat + step) % self.seats for step in range(1, self.seats + 1))


STANDARD = Rules("standard")
SHORT = Rules("short", target=61, skunk_lines=(30,))
FIVE_CARD = replace(SHORT, name="five-card", dealt=5, for_last=3, one_count=True)
THREE_PLAYER = Rules("three-player", seats=3, sides=3, dealt=5, thrown=1)
PARTNERS = Rules("partners", seats=4, dealt=5, thrown=1)

RULES = {rules.name: rules for rules in (STANDARD, SHORT, FIVE_CARD, THREE_PLAYER, PARTNERS)}
