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


async def test_a_question_gets_its_page_and_a_guess_says_that_it_is_one(club):
    won = await club.ann.command("rules", topic="how do I win")
    assert "The first to 121 points wins" in won
    assert "nearest" not in won
    for typed in ("rules", "help"):
        assert "page 1 of 5" in await club.ann.command("rules", topic=typed)
    first, *_ = await club.ann.member.autocomplete(club.channel, "cribbage rules", "topic", "how do i play")
    assert "page 1 of 5" in await club.ann.command("rules", topic=first["value"])
    guess = await club.ann.command("rules", topic="does a flush count in the crib")
    assert "This is the nearest" in guess
    assert "A crib needs all five" in guess
