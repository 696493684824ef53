"""The lesson and the glossary."""


async def test_the_rules_teach_a_first_game_and_look_up_terms(club):
    page = await club.ann.command("rules")
    for _ in range(3):
        await club.ann.tap("Next", page)
    assert "**17**" in page
    choices = await club.ann.member.autocomplete(club.channel, "cribbage rules", "topic", "skunk")
    assert [choice["name"] for choice in choices] == ["Skunk", "Double skunk", "Triple skunk"]
    assert "**13**" in await club.ann.command("rules", topic="ragedy ann")
    assert "nothing on" in await club.ann.command("rules", topic="poker")
