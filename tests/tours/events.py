import pytest

from tests.crowds import full_event, night_of_leavers
from tests.events import deal_near_the_end, end, finish_games, gather, tick_rarely

FRIENDS = (
    "Christopher Smith",
    "Christopher Stone",
    "Zoë 🃏",
    "Margaret",
    "さくら",
    "Wolfgang",
    "Priya",
    "Tom",
)


async def long_nights(club, photo):
    ann = club.ann
    standings = await night_of_leavers(club)
    await photo("long-standings", ann)
    await end(ann, standings)
    await ann.tap("More", club.last)
    await photo("long-final-cards", ann)
    standings = await full_event(club)
    await ann.tap("Start", standings)
    await ann.tap("Tables", standings)
    await photo("long-tables", ann)
    await ann.tap("Manage", standings)
    await photo("long-manage", ann)


async def tournament(club, photo):
    ann = club.ann
    with pytest.MonkeyPatch.context() as patch:
        tick_rarely(patch)
        deal_near_the_end(patch)
        terms = {"format": "acc", "name": "Spring Open", "rounds": 1, "start": "Friday 8pm ET"}
        people, message = await gather(club, 11, "tournament", **terms)
        for friend in map(club.person, FRIENDS):
            people.append(friend)
            await friend.tap("Join", message)
        await photo("tournament-open", ann)
        await ann.tap("Start", await ann.tap("Start", message))
        await finish_games(club, people)
        await finish_games(club, people)
        await ann.tap("My card", await ann.command("tournament", format="acc"))
        await photo("tournament-playoffs", ann, height=1200)
        await finish_games(club, people)
        await finish_games(club, people)
        await ann.command("events")
        await photo("tournament-champion", ann, height=1200)


async def large_bracket(club, photo):
    message = await full_event(club, "knockout")
    await club.ann.tap("Start", message)
    await club.ann.command("tournament", format="knockout")
    await photo("bracket-of-64", club.ann, height=2000)


async def league(club, photo):
    _, message = await gather(club, 5, "tournament", format="league", name="Winter League")
    await club.ann.tap("Start", message)
    message = await club.ann.command("tournament", format="league")
    await club.ann.tap("My card", message)
    await club.ann.tap("Manage", message)
    await photo("league", club.ann, height=1400)


TOURS = [long_nights, tournament, large_bracket, league]
