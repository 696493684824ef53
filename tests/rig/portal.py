"""What the Developer Portal holds for the rig's application, and what only a host's tools ask of Discord."""

import asyncio
from copy import deepcopy

import discord as discord_py
from simcord.backend.errors import BackendError
from simcord.http.router import dispatch

from tests.rig.process import BotProcess

COMMANDS_ONLY = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}


def install_settings(scopes, permissions):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


class Portal:
    def __init__(self, discord):
        self._discord, self._backend = discord, discord.backend
        # Those of a new application.
        self.application = {"integration_types_config": {"0": COMMANDS_ONLY, "1": COMMANDS_ONLY}}
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.gateway_url = discord.gateway.url
        self.calls = []
        discord.watchers += [self.calls.append, self._note_thread]
        discord.routes |= {
            ("GET", "/oauth2/applications/@me"): self._read,
            ("PATCH", "/applications/@me"): self._edit,
            ("GET", "/gateway/bot"): self._gateway,
        }

    def _simcord(self, path):
        return dispatch(self._backend, "GET", path, json=None, params={}, files=[])

    def _read(self, _):
        return self._simcord("/oauth2/applications/@me") | deepcopy(self.application)

    def _edit(self, call):
        # Each field is replaced whole, which is the less kind of the two things that Discord may do.
        self.application |= call.body
        return self._read(call)

    def _gateway(self, _):
        return {"url": self.gateway_url, "shards": 1, "session_start_limit": self.logins}

    def _note_thread(self, call):
        """simcord wants Manage Channels to delete a thread, and Discord does not."""
        if not (call.method == "POST" and call.path.endswith("/threads")):
            return
        backend = self._backend
        thread = backend.get_channel(int(call.result["id"]))

        def delete(_):
            granted = backend.compute_permissions(thread.guild_id, backend.bot_user.id, thread.parent_id)
            if not discord_py.Permissions(granted).manage_threads:
                raise BackendError(403, 50013, "Missing Permissions")
            backend.delete_channel(thread.id)

        self._discord.routes["DELETE", f"/channels/{thread.id}"] = delete


async def run_command(discord, folder, *arguments, **settings):
    """`cribbage ARGUMENT...` on the database in `folder`. Gives its exit status, and all that it printed."""
    aside = folder / "command"
    aside.mkdir(exist_ok=True)
    (aside / "bot.log").unlink(missing_ok=True)
    settings = {"CRIBBAGE_DATABASE": folder / "cribbage.db"} | settings
    command = BotProcess(discord, aside, ("bot", *map(str, arguments)), **settings)
    await command.launch()
    try:
        return await asyncio.wait_for(command.process.wait(), 120), command.log
    finally:
        if command.process.returncode is None:
            command.process.kill()


async def until(ready):
    async with asyncio.timeout(90):
        while not ready():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
