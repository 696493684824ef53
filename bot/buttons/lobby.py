"""The buttons on a challenge, and on a table that is waiting for players."""

from bot.buttons.codec import Tap


class Accept(Tap, id="accept:{invitation}:0:"):
    invitation: int


class Decline(Tap, id="decline:{invitation}:0:"):
    invitation: int


class Withdraw(Tap, id="withdraw:{invitation}:0:"):
    invitation: int


class JoinTable(Tap, id="join:{invitation}:0:{side}"):
    invitation: int
    side: int | None = None


class LeaveTable(Tap, id="leave:{invitation}:0:"):
    invitation: int


class AddComputers(Tap, id="fill:{invitation}:0:"):
    invitation: int
