from engine.computer.expert.warm import warm_up
from tests.crowds import every_record, many_games
from tests.positions import ben_wins
from tests.results import stored_win


async def sharing(club, photo):
    ann = club.ann
    warm_up()
    for loser in (ann, club.cat):
        await ben_wins(club, loser)
    await ann.tap("Share", await ann.command("leaderboard"))
    await photo("sharing-board", ann)
    await ann.command("daily")
    await ann.resign()
    await club.env.advance_time(1)
    await photo("sharing-daily", ann)


async def records(club, photo):
    ann, ben = club.ann, club.ben
    standings = await ann.command("night", rounds=3)
    for person in (ben, club.cat):
        await person.tap("Join", standings)
    await photo("records-night-open", ben)
    await ann.tap("Start", standings)
    await ann.tap("Manage", standings)
    await photo("records-night-round", ann)
    for _ in range(3):
        await club.play(*(person for person in (ann, ben, club.cat) if person.dms))
        await club.env.advance_time(1)
    board = await ann.command("leaderboard")
    await photo("records-ratings", ann)
    await ann.tap("Best hands", board)
    await photo("records-hands", ann)
    await ann.tap("Club season", board)
    await photo("records-season", ann)
    await ann.tap("My stats", await ann.command("help"))
    await photo("records-own-card", ann, height=1100)
    card = await ann.command("stats", versus=ben)
    await photo("records-card", ann, height=1200)
    await ann.tap("My recent games", card)
    await ann.tap("History", card)
    await photo("records-lists", ann)


async def long_lists(club, photo):
    ann, moderator = club.ann, club.moderator()
    await many_games(club, 26, three=True)
    await ann.tap("Next", await ann.command("games"))
    await photo("long-games", ann)
    await moderator.command("end")
    await photo("long-end", moderator)
    await every_record(club)
    card = await ann.command("stats", player=club.ben)
    await photo("long-card", ann)
    await ann.tap("More", card)
    await photo("long-records", ann)


async def rivalry(club, photo):
    ann, ben, moderator = club.ann, club.ben, club.moderator()
    for winner in (ann, ann, ben, ann, ben, ben, ann, ben, ben):
        await stored_win(club, winner, ann if winner is ben else ben, skunk=winner is ann)
    await ben_wins(club, on=80)
    await photo("rivalry-result", ann)
    card = await ann.command("stats", versus=ben)
    await photo("rivalry-card", ann, height=1200)
    await ann.tap("History", card)
    await photo("rivalry-history", ann)
    board = await moderator.command("leaderboard", board="season")
    await moderator.tap("Manage", page := await moderator.command("leaderboard"))
    for _ in range(2):
        await moderator.tap("Start a new season", board)
    await photo("rivalry-boards", moderator)
    await moderator.tap(page.labels[0], page)
    await photo("rivalry-take-off", moderator)


TOURS = [sharing, records, long_lists, rivalry]
