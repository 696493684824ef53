"""`python -m tests.rig.launch PORT MODULE ARGUMENT...` runs a module with discord.py aimed at loopback."""

import importlib
import math
import os
import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    _, port, module, *arguments = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/")
    if module == "bot" and "RIG_WARM" not in os.environ:
        # Seconds of CPU that most tests have no use for. A game that needs the expert still loads it.
        importlib.import_module("bot.chat.serve").WARM_SECONDS = math.inf
    if seconds := os.environ.get("RIG_GIVE_WAY"):
        importlib.import_module("bot.chat.publish.publisher").GIVE_WAY_SECONDS = (float(seconds),) * 2
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")
