"""Running one check, so that whatever Discord answers becomes a line that says what to do."""

from collections.abc import Awaitable, Callable

import discord

from bot.chat import failures
from bot.chat.failures import Fault
from bot.chat.login import cause_of, hosts_fault
from bot.process.findings import Finding, Health

Report = Callable[[Finding], None]
Diagnosis = tuple[Health, str]

_ADVICE = {
    Fault.HICCUP: "check this machine's network and clock, and discordstatus.com, then try again",
    Fault.RATE_LIMITED: "this is a rate limit, so try again in a few minutes",
    Fault.CHANNEL_GONE: "there is no such channel; turn on Developer Mode, and use Copy Channel ID",
    Fault.NO_ACCESS: "invite the bot to that server, give it View Channel, and add it to a private thread",
    Fault.NO_PERMISSION: "allow it for the bot's role, under Edit Channel, Permissions",
    Fault.NO_UPLOADS: "Discord is limiting uploads in this server; ask its owner, or play with text only",
    Fault.THREAD_ARCHIVED: "reopen the thread, or try another channel",
    Fault.THREAD_LOCKED: "unlock the thread, or try another channel",
    Fault.AUTOMOD: "exempt the bot's role from the server's AutoMod rules",
}


class Checkup:
    def __init__(self, report: Report) -> None:
        self._report = report

    async def run(self, check: str, work: Awaitable[Diagnosis]) -> bool:
        """Report what the check finds, and give whether it passed."""
        try:
            health, text = await work
        except (discord.DiscordException, *failures.DROPPED) as error:
            health, text = Health.FAILED, _advice(cause_of(error))
        except (KeyError, TypeError, ValueError) as error:
            # From a proxy's page in place of Discord's answer, say.
            advice = "check for a proxy in the way, upgrade cribbage-bot, or report this"
            health, text = Health.FAILED, f"cannot read Discord's answer ({type(error).__name__}): {advice}"
        self._report(Finding(check, health, text))
        return health is not Health.FAILED


def _advice(error: BaseException) -> str:
    if advice := hosts_fault(error):
        return advice
    advice = _ADVICE.get(failures.fault_of(error), "try again, and report this if it lasts")
    if isinstance(error, discord.HTTPException):
        # Text with no code is left out: it may be a Cloudflare page, which shows the host's IP address.
        detail = f", code {error.code}, {error.text[:200]}" if error.code else ""
        return f"Discord answered {error.status}{detail}: {advice}"
    return f"the request failed ({type(error).__name__}): {advice}"
