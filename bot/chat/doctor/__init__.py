"""The checks of `cribbage doctor` that ask Discord. They open no gateway session, and change no setting."""

import discord

from bot.chat.doctor import application
from bot.chat.doctor.channel import examine_channel
from bot.chat.doctor.checkup import Checkup, Report
from bot.chat.timeouts import limit_waits, request_timeouts
from bot.process.findings import Finding, Health


async def examine_discord(token: str, channel_id: int | None, report: Report) -> None:
    checkup = Checkup(report)
    # Not a `CribbageBot`, which would sync its commands and resume its games as it logged in.
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=request_timeouts()) as client:
        limit_waits(client)
        if not await checkup.run("token", application.token(client, token)):
            report(Finding("discord", Health.SKIPPED, "the other checks need to log in"))
            return
        await checkup.run("logins", application.logins(client))
        await checkup.run("install", application.install(client))
        await checkup.run("privacy", application.privacy_policy(client))
        await checkup.run("commands", application.commands(client))
        await checkup.run("user-apps", application.user_installs(client))
        await checkup.run("emojis", application.emojis(client))
        if channel_id is None:
            report(Finding("channel", Health.SKIPPED, "give --channel ID to try posting in one"))
        else:
            await examine_channel(client, channel_id, checkup)
