"""What `cribbage doctor` reports. Hosts paste it into bug reports, so it never holds a secret."""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    OK = "ok"
    # Nothing is wrong, but the host should know.
    NOTE = "note"
    SKIPPED = "skip"
    # The text of such a finding says how to put it right.
    FAILED = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    health: Health
    text: str

    def __str__(self) -> str:
        return f"{self.health:<4}  {self.check + ':':<12} {' '.join(self.text.split())}"
