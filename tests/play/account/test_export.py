"""All of a player's data, within the upload limit."""

import json
from io import BytesIO
from zipfile import ZipFile

from bot.model.pace import DAY
from bot.play import account
from engine.notation import read_game
from tests.positions import ANN_TO_LEAD, ben_wins


async def exported(person):
    return person.club.picture(await person.tap("Export my data", await person.command("privacy")))


async def test_a_daily_comes_with_its_review_once_it_is_open_and_a_hand_in_play_never(club, expert):
    await club.ann.command("daily")
    await club.ann.take_turn()
    await club.ann.resign()
    await club.env.advance_time(1)
    sealed = json.loads(await exported(club.ann))
    assert (sealed["results"], sealed["reviews"], len(sealed["dailies"])) == ([], [], 1)
    assert "crib" not in sealed["games"][0]

    await club.env.advance_time(2 * DAY)
    await club.set_up(ANN_TO_LEAD)
    text = (await exported(club.ann)).decode()
    data = json.loads(text)
    assert [game["kind"] for game in data["games"]] == ["daily", "standard"]
    assert read_game(data["results"][0]["crib"]).result.winner == 1
    assert data["dailies"][0]["margin"] < 0
    assert [len(decision["chosen"].split()) for decision in data["reviews"][0]["decisions"]] == [2]
    assert text.count("dealer: ") == 1
    assert "Ben" not in text
    assert str(club.ben.id) not in text


async def test_a_long_history_is_zipped_and_then_split_with_nothing_lost(club, monkeypatch):
    monkeypatch.setattr("bot.store.account.export._BATCH", 4)
    for _ in range(6):
        await ben_wins(club)
    whole = json.loads(await exported(club.ann))
    assert [("crib" in result) for result in whole["results"]] == [True] * 6

    monkeypatch.setattr(account, "UPLOAD_BYTES", 3000)
    zipped = await exported(club.ann)
    assert json.loads(ZipFile(BytesIO(zipped)).read("cribbage-data.json")) == whole

    monkeypatch.setattr(account, "UPLOAD_BYTES", len(zipped) - 1)
    await exported(club.ann)
    files = [club.picture(seen) for seen in club.ann.sees() if "-of-" in str(seen.raw.attachments)]
    assert len(files) > 1
    assert max(map(len, files)) < len(zipped)
    parts = [json.loads(archive.read(*archive.namelist())) for archive in map(ZipFile, map(BytesIO, files))]
    assert {key: [row for part in parts for row in part[key]] for key in whole} == whole
