import re

import pytest

from tests.crowds import full_event, night_of_leavers
from tests.events import NAMES, deal_near_the_end, end, finish_games, gather, manage
from tests.real_boards import asked, blanks, host_enters, latest, pairs, table_of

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


async def night(club, photo):
    with pytest.MonkeyPatch.context() as patch:
        deal_near_the_end(patch)
        people, message = await gather(club, 8, rounds=3)
        message = await club.ann.command("night")
        await photo("night-open", club.ann)
        await club.ann.tap("Start", message)
        await finish_games(club, people)
        await club.ann.tap("My card", await club.ann.command("night"))
        await photo("night-under-way", club.ann)
        await finish_games(club, people)
        await finish_games(club, people)
        await photo("night-over", club.ann)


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
        deal_near_the_end(patch)
        terms = {"format": "acc", "name": "Spring Open", "rounds": 1, "start": "Friday 8pm ET"}
        people, message = await gather(club, 11, "tournament", **terms)
        for friend in map(club.person, FRIENDS):
            people.append(friend)
            await friend.tap("Join", message)
        message = await ann.command("tournament", format="acc")
        await photo("tournament-open", ann)
        await ann.tap("Start", await ann.tap("Start", message))
        await finish_games(club, people)
        await ann.tap("My card")
        await photo("tournament-result", ann, dm=True)
        await finish_games(club, people)
        await ann.tap("My card", await ann.command("tournament", format="acc"))
        await photo("tournament-playoffs", ann, height=1200)
        await finish_games(club, people)
        await finish_games(club, people)
        await ann.command("events")
        await photo("tournament-champion", ann, height=1200)
        (final,) = await club.store.events.listed(club.guild.id, 0, 1)
        await ann.command("stats", player=next(it for it in people if it.id == final.winner.user_id))
        await photo("tournament-title", ann, height=1000)


async def brackets(club, photo):
    ann = club.ann
    people = [ann, club.ben, club.cat, *map(club.person, (*FRIENDS, *NAMES))]
    with pytest.MonkeyPatch.context() as patch:
        deal_near_the_end(patch)
        for count in (2, 5, 16):
            message = await ann.command("tournament", format="knockout", best_of=3 if count == 2 else 1)
            for person in people[1:count]:
                await person.tap("Join", message)
            await ann.tap("Start", message)
            await finish_games(club, people, most=5)
            message = await ann.command("tournament", format="knockout")
            await photo(f"bracket-of-{count}", ann, height=1000)
            await end(ann, message, "tournament")
            await finish_games(club, people)


async def large_bracket(club, photo):
    ann = club.ann
    await ann.tap("Start", await full_event(club, "knockout"))
    message = await ann.command("tournament", format="knockout")
    await photo("bracket-of-64", ann, height=1800)
    await ann.tap("Bracket", message)
    await photo("bracket-of-64-mine", ann, height=1000)


def pairs_on(message):
    return [set(pair) for pair in re.findall(r"(\w+) v (\w+)", message.text)]


async def hosting(club, photo):
    ann = club.ann
    _, message = await gather(club, 6, "tournament", format="acc", name="Spring Open")
    await ann.tap("Start", message)
    # A host may not remove their own opponent.
    other = next(name for name in ("Ben", "Dan") if {"Ann", name} not in pairs_on(message))
    questions = [
        await manage(ann, message, *labels)
        for labels in (
            ["Settle table 1"],
            ["Remove a player", other],
            ["Hand over", "Cat"],
            ["End the tournament"],
        )
    ]
    await photo("hosting-questions", ann, height=1300)
    for screen, label in zip(questions[:3], (questions[0].labels[0], "Remove", "Hand over"), strict=True):
        await ann.tap(label, screen)
    await photo("hosting-announced", club.cat, height=1000)
    await end(club.cat, message, "tournament")
    await ann.tap("Export CSV", club.last)
    await photo("hosting-ended", ann, height=1000)


async def league(club, photo):
    _, message = await gather(club, 5, "tournament", format="league", name="Winter League")
    await club.ann.tap("Start", message)
    message = await club.ann.command("tournament", format="league")
    await club.ann.tap("My card", message)
    await club.ann.tap("Manage", message)
    await photo("league", club.ann, height=1400)


async def pub_night(club, photo):
    ann, order = club.ann, ["Ben", "Ann", "Pat", "Cat", "Dan", "Margaret", "Eve"]
    people, message = await gather(club, 5, rounds=3, start="every Tuesday 7pm London", real_boards=True)
    await ann.fill_in("Add guests", message, names="Pat, Margaret")
    message = await ann.command("night")
    await photo("pub-open", ann)
    await ann.tap("Start", await ann.tap("Start", message))
    await photo("pub-pairings", club.ben, height=1100)
    seated = next(each for each in people[1:] if table_of(each.user.name, message)[0])
    await seated.fill_in("Enter score", message, first="121", second="88", first_hands="24")
    await ann.tap("Enter score", message)
    await photo("pub-scores", ann)
    await photo("pub-confirm", next(each for each in people if each.dms), dm=True)
    for _ in range(3):
        for table, pair in pairs(message).items():
            await host_enters(ann, message, table, **blanks(pair, min(pair, key=order.index), 88))
        for person in people:
            for seen in (each for each in (*person.dms, *club.messages()) if "Confirm" in each.labels):
                await person.tap("Confirm", seen)
    message = await ann.command("night")
    await photo("pub-last-look", club.cat)
    listed = await ann.tap("Correct a score", await ann.tap("Scores", message))
    await photo("pub-correct", ann)
    table, pair = next(each for each in pairs(message).items() if "Ann" not in each[1])
    await ann.fill_in(f"Round 3, table {table}", listed, **blanks(pair, pair[1], 90), second_hands="28")
    question = await ann.tap("Finish", message)
    await photo("pub-corrected", ann)
    for person in (each for each in people if each.dms and "asks to correct" in each.dms[-1]):
        await person.tap("Confirm", person.dms[-1])
    await ann.tap("Finish", question)
    await photo("pub-over", club.cat, height=1300)
    await ann.tap("Big hands", await ann.command("leaderboard", board="season"))
    await ann.command("leaderboard", board="season")
    await photo("pub-season", ann, height=1100)
    await manage(ann, latest(club, "**Starts**"))
    await manage(ann, latest(club, "**Starts**"), "Stop repeating")
    await photo("pub-manage", ann)


async def disputes(club, photo):
    ann, ben = club.ann, club.ben
    people, message = await gather(club, 4, rounds=3, real_boards=True)
    await ann.tap("Start", message)
    for number in range(3):
        by_name = {each.user.name: each for each in people}
        (own, pair), (other, their_pair) = sorted(pairs(message).items(), key=lambda it: "Ann" not in it[1])
        winner, loser = (by_name[name] for name in sorted(their_pair))
        await host_enters(ann, message, other, **blanks(their_pair, winner.user.name, 88))
        await winner.tap("Confirm", asked(winner))
        await host_enters(ann, message, own, **blanks(pair, "Ben" if "Ben" in pair else "Ann"))
        listed = await winner.tap("Enter score", message)
        if number == 0:
            await photo("dispute-vouch", winner)
            await photo("dispute-asked", loser, dm=True, height=600)
            await loser.tap("Dispute", asked(loser, "Dispute"))
            await photo("dispute-answered", loser, dm=True, height=600)
            message = await ann.command("night")
            await photo("dispute-told", ann)
            await loser.tap("My card", message)
            await photo("dispute-card", loser)
        await winner.tap(f"Vouch for table {own}", listed)
    await ann.tap("Finish", await ann.command("night"))
    await photo("dispute-finish", ann)
    await club.env.advance_time(15 * 60 + 1)
    await photo("dispute-over", ben)


async def one_real_board(club, photo):
    ann, ben = club.ann, club.ben
    _, message = await gather(club, 2, rounds=3)
    await ann.tap("Start", message)
    await ann.tap_rare("Real board")
    await photo("board-asking", ann, dm=True)
    await photo("board-asked", ben, dm=True)
    await ben.tap("Agree", ben.dms[-1])
    await photo("board-agreed", ben, dm=True)
    await manage(ann, await ann.command("night"), "Settle table 1")
    await photo("board-table", ann, height=1300)


TOURS = [
    pub_night,
    disputes,
    one_real_board,
    night,
    long_nights,
    tournament,
    brackets,
    large_bracket,
    hosting,
    league,
]
