"""The buttons that open a long list, and that turn its pages."""

from dataclasses import replace
from enum import StrEnum
from typing import Self

from bot.buttons.codec import Tap


class Paging(StrEnum):
    OPEN = ""
    TURN = "-turn"


class ListTap(Tap):
    """It opens the list in a new private message, unless it is that message's Previous or Next."""

    page: int = 0
    paging: Paging = Paging.OPEN

    @property
    def turns(self) -> bool:
        return self.paging is Paging.TURN

    def turned_to(self, page: int) -> Self:
        return replace(self, page=page, paging=Paging.TURN)
