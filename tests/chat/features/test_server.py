"""What moderators can choose."""

from tests.club import Person
from tests.events import end


async def test_only_a_manager_can_change_a_setting(club):
    _, screen = await club.configure()
    assert screen.private
    assert "Manage Server" in await club.moderator().tap_stale(screen.buttons[1], screen)
    assert "**full**" in (await club.configure())[1]


async def test_games_start_only_in_the_chosen_channels_and_a_refusal_links_them(club):
    ann, general = club.ann, club.guild.create_text_channel("general")
    await ann.command("vs-bot", general)
    await ann.resign()
    old_result = club.messages(general)[-1]
    manager, screen = await club.configure(add_channel=club.channel)
    await club.restart()
    for name in ("challenge", "vs-bot", "table", "daily", "night", "solitaire", "squares"):
        answer = await ann.command(name, general)
        assert (answer.private, answer.text) == (
            True,
            f"In this server, games are started in <#{club.channel.id}>.",
        )
    assert "games are started in" in await ann.tap("Rematch", old_result)
    for name in ("stats", "help", "games", "leaderboard"):
        assert "games are started in" not in await ann.command(name, general)
    assert "Ann v Computer" in await ann.command("vs-bot", club.thread())
    assert "Ann v Computer" in await ann.command("vs-bot", ann.user.dm_channel)
    assert "any channel" in await manager.tap("Remove this channel", screen)
    assert "Ann v Computer" in await ann.command("vs-bot", general)


async def test_a_chosen_channel_that_is_deleted_shuts_nobody_out(club):
    gone = club.guild.create_text_channel("games")
    await club.configure(add_channel=gone)
    club.env.backend.delete_channel(gone.id)
    assert "Ann v Computer" in await club.ann.command("vs-bot")


async def test_the_host_role_opens_and_runs_events(club):
    role = club.guild.create_role("hosts")
    host, other = (Person(club, club.env.create_user(name)) for name in ("Hal", "Hattie"))
    for person in (host, other):
        person.join(club.guild, roles=[role])
    manager, screen = await club.configure(host_role=role)
    assert f"<@&{role.id}>" in await club.ann.command("night")
    await host.command("night")
    standings = await club.ann.command("night")
    assert "Only the night's host" in await club.ann.tap("Manage", standings)
    await end(other, standings)
    await manager.tap("No host role", screen)
    assert "Join" in (await club.ann.command("night")).labels
    assert "smaller role" in (await club.configure(host_role=club.guild.default_role))[1]


async def test_private_games_with_the_computer_leave_nothing_in_the_channel(club, expert):
    await club.configure(computer_games="private")
    club.ben.close_dms()
    for person, name in ((club.ann, "daily"), (club.ben, "vs-bot")):
        assert (await person.command(name)).private
        await club.play(person, until=lambda person=person: "Deal 2" in person.panel)
        await person.resign()
    await club.env.advance_time(1)
    assert "You resigned" in club.ben.panel
    assert club.messages() == []
    await club.challenge()
    assert "My hand" in club.table.labels
