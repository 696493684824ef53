"""The yardstick for CPU: a bare discord.py handler that repeats the requests recorded from the real bot.

It makes one commit a move, and sends a ready-made picture. It has no game, and renders nothing.
It runs on the bot's event loop, and discord.py gives both the same JSON library.
"""

import json
import os
import sys
from io import BytesIO
from pathlib import Path

import aiosqlite
import discord

from bot.process.runtime import run_loop


def arguments(request, picture):
    body, view = request["body"], discord.ui.View(timeout=None)
    for row, buttons in enumerate(body.get("components", ())):
        for button in buttons["components"]:
            view.add_item(
                discord.ui.Button(
                    label=button["label"],
                    style=discord.ButtonStyle(button["style"]),
                    custom_id=button.get("custom_id"),
                    url=button.get("url"),
                    disabled=button["disabled"],
                    emoji=discord.PartialEmoji.from_dict(button["emoji"]) if "emoji" in button else None,
                    row=row,
                )
            )
    view.stop()
    parts = {"content": body.get("content"), "view": view}
    parts["embeds"] = [discord.Embed.from_dict(embed) for embed in body.get("embeds", ())]
    if request["picture"]:
        parts["files" if request["kind"] in ("post", "follow-up") else "attachments"] = [
            discord.File(BytesIO(picture), "table.png")
        ]
    return parts


async def main(folder):
    taps, picture = json.loads((folder / "taps.json").read_text()), (folder / "table.png").read_bytes()
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    async with aiosqlite.connect(folder / "bare.db", isolation_level=None) as database:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (move)"
        )

        @client.event
        async def on_interaction(interaction):
            tap = taps[int(interaction.custom_id)]
            if tap["move"]:
                await database.execute("INSERT INTO moves VALUES (?)", [interaction.custom_id])
            for request in tap["requests"]:
                parts, channel = (
                    arguments(request, picture),
                    client.get_partial_messageable(request["channel"]),
                )
                match request["kind"]:
                    case "answer":
                        await interaction.response.edit_message(**parts)
                    case "token":
                        await interaction.edit_original_response(**parts)
                    case "follow-up":
                        await interaction.followup.send(**parts, wait=True)
                    case "edit":
                        await channel.get_partial_message(request["message"]).edit(**parts)
                    case "post":
                        await channel.send(**parts)

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    run_loop(main(Path(sys.argv[1])))
