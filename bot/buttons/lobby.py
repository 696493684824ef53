"""The buttons on a challenge, and on a table that is waiting for players."""

from bot.buttons.codec import Tap


class InvitationTap(Tap):
    invitation: int


class Accept(InvitationTap, id="accept:{invitation}:0:"): ...


class Decline(InvitationTap, id="decline:{invitation}:0:"): ...


class Withdraw(InvitationTap, id="withdraw:{invitation}:0:"): ...


class JoinTable(InvitationTap, id="join:{invitation}:0:{side}"):
    side: int | None = None


class LeaveTable(InvitationTap, id="leave:{invitation}:0:"): ...


class AddComputers(InvitationTap, id="fill:{invitation}:0:"): ...
