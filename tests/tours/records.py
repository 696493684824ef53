from bot.model.pace import DAY, HOUR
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
    await ann.tap("All figures", card)
    await photo("records-figures", ann)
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
    await ann.tap("More", await ann.tap("All figures", card))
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
    await ann.command("stats")
    await photo("rivalry-own-card", ann, height=1000)
    board = await moderator.command("leaderboard", board="season")
    await moderator.tap("Manage", page := await moderator.command("leaderboard"))
    for _ in range(2):
        await moderator.tap("Start a new season", board)
    await photo("rivalry-boards", moderator)
    await moderator.tap(page.labels[0], page)
    await photo("rivalry-take-off", moderator)


async def history(club, photo):
    ann, ben = club.ann, club.ben
    await stored_win(club, ben, ann)
    card = await ann.command("stats", versus=ben)
    paper = {"wins": "412", "losses": "398", "skunks_given": "30", "skunks_taken": "410"}
    refused = await ann.fill_in("Carry over a tally", card, **paper)
    offer = await ann.fill_in("Try again", refused, skunks_taken="41")
    await photo("history-tally", ann)
    await ben.tap("Confirm", offer)
    offer = await ben.fill_in("Add a real-board game", card, mine="88", theirs="121")
    await photo("history-board", ann)
    await ann.tap("Confirm", offer)
    card = await ann.command("stats", versus=ben)
    await photo("history-card", ann, height=1200)
    await ann.tap("History", card)
    asked = await ann.tap("Withdraw the tally", card)
    await photo("history-list", ann)
    await ann.tap("Won 121–88", await ann.tap("History", card))
    await photo("history-take-back", ann)
    await ann.tap("Withdraw it", asked)
    await ben.tap("My rivals", await ben.command("stats", ben.user.dm_channel))
    await photo("history-withdrawn", ben, dm=True, height=1200)


async def habit(club, photo):
    ann = club.ann
    warm_up()
    await club.env.advance_time(9 * HOUR)
    for person in (club.ben, ann):
        await person.command("daily")
        await (club.play(ann) if person is ann else person.resign())
        await club.env.advance_time(1)
    result = club.last
    await ann.tap("Remind me daily", result)
    await photo("habit-result", ann)
    await club.env.advance_time(DAY + 1)
    await photo("habit-reminder", ann, dm=True, height=1100)
    table = await ann.tap("Yesterday's table", result)
    await ann.tap("Replay the best game", table)
    await photo("habit-table", ann, height=1200)


TOURS = [sharing, records, long_lists, rivalry, history, habit]
