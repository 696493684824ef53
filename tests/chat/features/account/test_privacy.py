"""Export and deletion, of a player's data and of a server's."""

import asyncio
import json

from bot.model.pace import DAY
from tests.command_line import cribbage
from tests.positions import ben_wins


async def test_export_opens_no_daily_early_and_deletion_earns_no_second_try(club, expert, tmp_path):
    gone = club.person("Quillfeather")
    await ben_wins(club, gone)
    await gone.command("daily")
    await gone.resign()
    await club.env.advance_time(1)
    assert "Quillfeather" in await club.ann.command("leaderboard", board="daily")
    await gone.command("night")
    await gone.command("solitaire")
    await gone.command("practice")
    await club.cat.command("challenge", friend=gone)
    await club.challenge(gone, club.ben)

    page = await gone.command("privacy")
    exported = club.picture(await gone.tap("Export my data", page)).decode()
    (result,) = json.loads(exported)["results"]
    assert "play: 7D 8C" in result["crib"]
    assert "Ben" not in exported
    assert "pack" not in exported

    await gone.tap("Delete my data", page)
    assert "deleted" in await gone.tap("Delete it all", page)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("cribbage.db*"))
    for trace in (
        b"Quillfeather",
        str(gone.id).encode(),
        gone.id.to_bytes(8),
        gone.user.dm_channel.id.to_bytes(8),
    ):
        assert trace not in stored
    assert "Wins: **2**" in await club.ben.command("stats")
    assert "against Deleted" in await club.ben.tap("My recent games", club.last)
    assert "no rematch" in await club.ben.tap("Rematch")
    assert "has no wins or losses" in await gone.command("stats")
    assert "had today's try" in await gone.command("daily")


async def test_the_hosts_export_holds_back_a_daily_that_is_not_open(club, expert, tmp_path):
    await club.env.advance_time(50 * 365 * DAY)
    await club.ann.command("daily")
    await club.ann.resign()
    done = await asyncio.to_thread(cribbage, "export", tmp_path / "out", CRIBBAGE_DATABASE=club.path)
    assert "Held back 1 daily game" in done.stdout
    assert list((tmp_path / "out").iterdir()) == []


async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(club):
    await ben_wins(club)
    await club.ben.tap("Rematch")
    await club.ann.tap("Rematch")
    await club.ann.resign()
    await club.ann.command("vs-bot", club.ann.user.dm_channel)
    await club.ann.resign()
    club.env.backend.remove_guild(club.guild.id)
    await club.env.advance_time(29 * DAY)
    await club.restart()
    assert await club.store.games.with_results() == [1, 2, 3]
    await club.env.advance_time(DAY + 1)
    assert await club.store.games.with_results() == [3]
    assert "Games: **2** · Wins: **2**" in await club.ben.command("stats", club.ben.user.dm_channel)


async def test_deleting_in_the_middle_of_a_daily_posts_nothing(club, expert):
    await club.ann.command("daily")
    await club.ann.take_turn()
    page = await club.ann.command("privacy")
    for label in ("Delete my data", "Delete it all"):
        await club.ann.tap(label, page)
    await club.env.advance_time(DAY)
    assert club.messages() == []
    await club.ben.command("daily")
    marks = await club.store.games._database.run("SELECT mark IS NOT NULL FROM attempts ORDER BY game_id")
    assert [row[0] for row in marks] == [0, 1]
