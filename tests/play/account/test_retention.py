"""Erasing a server that has removed the bot."""

import asyncio

from bot.model.pace import DAY, MINUTE
from bot.store.account.erasure import RetentionStore
from tests.positions import ANN_TO_LEAD, ben_wins


async def test_no_clock_waits_for_a_slow_erasure(club, monkeypatch):
    erasing = []

    async def take_an_hour(_, guild_id):
        erasing.append(guild_id)
        await asyncio.sleep(60 * MINUTE)

    monkeypatch.setattr(RetentionStore, "erase_server", take_an_hour)
    await club.store.database.run(
        "INSERT INTO servers VALUES (5, 1, ?)", [club.env.now().timestamp() - 31 * DAY]
    )
    await club.set_up(ANN_TO_LEAD)
    await club.env.advance_time(6 * MINUTE)
    assert erasing == [5]
    assert "Claim the game" in club.ben.panel.labels


async def test_others_commit_between_batches_and_a_server_that_returns_keeps_the_rest(club, monkeypatch):
    monkeypatch.setattr("bot.store.account.erasure._BATCH", 1)
    for _ in range(5):
        await ben_wins(club)
    servers = RetentionStore(club.store.database)
    await servers.note_servers(set(), 1)
    erasing = asyncio.create_task(servers.erase_server(club.guild.id))
    while len(await club.store.games.with_results()) == 5:
        pass
    await club.store.database.run("UPDATE servers SET left_at = NULL")
    await erasing
    assert await club.store.games.with_results() == [3, 4, 5]
