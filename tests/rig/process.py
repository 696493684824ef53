"""Starting and stopping the bot's process."""

import asyncio
import sys

from tests.command_line import environment
from tests.rig.server import TOKEN


class BotProcess:
    def __init__(self, discord, folder, command=("bot", "run"), **settings):
        self.database, self._log_file = folder / "cribbage.db", folder / "bot.log"
        self._discord, self._folder, self._command = discord, folder, command
        self._settings = {
            "DISCORD_TOKEN": TOKEN,
            "CRIBBAGE_DATABASE": self.database,
            "CRIBBAGE_PAUSE": 0,
            # The rig's crowds arrive all at once, and play only by DM.
            "CRIBBAGE_NEW_DMS_PER_HOUR": 1_000_000,
        } | settings
        self.process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        return self._log_file.read_text()

    async def launch(self):
        with self._log_file.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.rig.launch", str(self._discord.port), *self._command),
                env=environment(**self._settings),
                cwd=self._folder,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        """Launch, and wait until it is on the gateway."""
        await self.launch()
        async with asyncio.timeout(90):
            while not self._discord.gateway.connected.is_set():
                assert self.process.returncode is None, self.log
                await asyncio.sleep(0.02)

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
        self._discord.gateway.connected.clear()

    async def stop(self):
        """SIGTERM. Gives the exit status."""
        self.process.terminate()
        status = await asyncio.wait_for(self.process.wait(), 30)
        self._discord.gateway.connected.clear()
        return status
