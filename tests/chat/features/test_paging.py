"""Long lists, read to the end through the real bot."""

import re

from bot.model.limits import OPEN_GAMES
from tests.crowds import every_record, full_event, many_games, night_of_leavers
from tests.events import end


async def read_on(person, seen, pattern):
    """All that matches, in the text or on a button, from this page to the last."""
    found = []
    while True:
        found += re.findall(pattern, "\n".join([seen.text, *seen.labels]))
        if "Next" not in seen.enabled:
            return found
        await person.tap("Next", seen)


def numbers(found):
    return [int(each) for each in found]


async def test_a_club_nights_game_beyond_the_limit_starts_a_second_page(club):
    ann = club.ann
    games = await many_games(club, OPEN_GAMES)
    assert (await ann.command("games")).labels == [f"Open game {game}" for game in games]
    standings = await ann.command("night")
    await club.ben.tap("Join", standings)
    await ann.tap("Start", standings)

    listed = await ann.command("games")
    assert "Page 1 of 2" in listed
    assert "Previous" not in listed.enabled
    assert numbers(await read_on(ann, listed, r"Open game (\d+)")) == [*games, games[-1] + 1]
    assert "against Ben" in listed
    await club.restart()
    await ann.tap("Previous", listed)
    assert "Page 1 of 2" in listed


async def test_games_with_long_names_page_and_a_stale_button_finds_the_last_page(club):
    games, moderator = await many_games(club, OPEN_GAMES + 1, three=True), club.moderator()
    mine = await club.ann.command("games")
    assert numbers(await read_on(club.ann, await club.ann.command("games"), r"\[Game (\d+)")) == games
    stale, to_end, too_late = [await moderator.command("end") for _ in range(3)]
    assert numbers(await read_on(moderator, to_end, r"End game (\d+)")) == games
    await moderator.tap(f"End game {games[-1]}", to_end)
    assert "ended, with no result" in await moderator.tap("End it", to_end)

    await moderator.tap("Next", stale)
    assert stale.labels == [f"End game {game}" for game in games[:-1]]
    # Twenty-five still need two pages here, for their text.
    await club.ann.tap("Next", mine)
    assert "Page 2 of 2" in mine
    assert mine.labels[-1] == f"Open game {games[-2]}"

    club.env.backend.guilds[club.guild.id].members[moderator.id].role_ids.clear()
    assert "Only a moderator" in await moderator.tap("Next", too_late)


async def test_standings_and_final_cards_go_on_in_private(club):
    async def everyone_on(public):
        before, entrant = public.text, r"\*\* (\d{3})"
        more = await club.ben.tap("More", public)
        assert more.private
        assert more.labels == ["Previous", "Next"]
        first, rest = re.findall(entrant, before), await read_on(club.ben, more, entrant)
        assert f"and {len(rest)} more" in public
        await club.ben.tap("Previous", more)
        assert public.text == before
        return numbers(first + rest)

    standings = await night_of_leavers(club, 112)
    assert await everyone_on(standings) == list(range(112))
    await end(club.ann, standings)
    assert "Final cards" in club.last
    assert await everyone_on(club.last) == list(range(112))


async def test_all_32_tables_can_be_found_and_settled(club):
    standings = await full_event(club)
    assert "### 64 players" in standings
    await club.ann.tap("Start", standings)
    tables = await club.ben.tap("Tables", standings)
    assert tables.private
    assert numbers(await read_on(club.ben, tables, r"\[Table (\d+)")) == list(range(1, 33))
    moderator = club.moderator()
    manage = await moderator.tap("Manage", standings)
    assert numbers(await read_on(moderator, manage, r"Settle table (\d+)")) == list(range(1, 33))
    assert "End the night" in manage.labels
    await moderator.tap("Settle table 32", manage)
    await moderator.tap("Both lose", manage)
    assert "31 tables still playing" in standings


async def test_a_card_with_every_kind_of_record_opens_them_all_in_private(club):
    kinds = await every_record(club)
    card = await club.ann.command("stats", player=club.ben)
    before = card.text
    assert re.search(r"And \d+ more, under \*All figures", before)
    records = await club.cat.tap("More", await club.cat.tap("All figures", card))
    assert records.private
    assert "Page 1 of 2" in records
    assert f"<@{club.ben.id}>" in records
    assert len(set(await read_on(club.cat, records, r"\*\*(.+ against .+?):"))) == kinds
    assert card.text == before
