"""Walks through the bot's screens, for `tests.screenshots`."""

from itertools import count

from bot.chat.greeting import greet
from bot.model.origin import MatchGame
from engine.computer.expert.warm import warm_up
from engine.match import Match, Scale
from tests.crowds import every_record, full_night, many_games, night_of_leavers
from tests.listener import Listener, choose_words_only
from tests.positions import ANN_TO_LEAD, MUGGINS, PLAYED, THREE, at, ben_wins


async def game(club, photo):
    ann, ben = club.ann, club.ben
    challenge = await ann.command("challenge", friend=ben)
    await photo("game-challenge", ben)
    await ben.tap("Accept", challenge)
    await photo("game-opening", ben)
    await ann.tap(ann.panel.cards[0])
    await ann.tap(ann.panel.cards[4])
    await photo("game-throw", ann, dm=True)
    await ann.throw()
    await club.play(until=lambda: "Deal 4" in club.table and "to play, on 2" in club.table)
    await photo("game-play", ann, dm=True)
    await photo("game-table", club.cat)
    await ben.tap("My hand", club.table)
    await ben.tap("Resign")
    await photo("game-private", ben)
    await club.play()
    await photo("game-result", club.cat)
    await photo("game-result-dm", ann, dm=True)


async def pages(club, photo):
    ann = club.ann
    await club.set_up(at(80, 120, ANN_TO_LEAD + "play: 7D"))
    await club.ben.tap("8♣")
    await ann.command("stats")
    await photo("pages-stats", ann)
    ann.close_dms()
    await ann.command("vs-bot")
    await photo("pages-closed-dms", ann)
    await ann.command("games")
    await ann.command("settings")
    await photo("pages-settings", ann)


async def door(club, photo):
    ann, moderator = club.ann, club.moderator()
    await club.as_bot(greet(club.env.bot.services, club.env.bot.get_guild(club.guild.id)))
    await photo("door-greeting", ann)
    await moderator.tap("Post this for everyone", await moderator.command("help"))
    await photo("door-posted", moderator)
    pinned = club.last
    await ann.tap("How a deal goes", page := await ann.tap("Commands", pinned))
    await photo("door-deal", ann)
    await ann.tap("Commands", await ann.tap("Back", page))
    await photo("door-commands", ann)
    await ann.tap("Play a friend", await ann.tap("Back", page))
    await photo("door-friend", ann)
    await ann.tap("Play the computer", pinned)
    await photo("door-first-card", ann, height=1000)
    await ann.resign()
    await photo("door-result", ann)
    await ann.tap("Check the shuffle", club.last)
    await photo("door-shuffle", ann)
    await club.ben.command("help", club.ben.user.dm_channel)
    await photo("door-dm", club.ben, dm=True)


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


async def variants(club, photo):
    ann, ben = club.ann, club.ben
    lobby = await ann.command("table")
    await ben.tap("Join red", lobby)
    await photo("variants-lobby", ann)
    await ann.tap("Add computers", lobby)
    await club.play(until=lambda: "Deal 2" in club.table and "to play" in club.table)
    await photo("variants-partners", ann, dm=True)
    await club.set_up("score: 40 55 62\n" + THREE + "play: KS QD 8C AH", ann, ben, club.cat)
    await photo("variants-three", ann)
    await club.set_up(MUGGINS, origin=MatchGame(Match(7, Scale.ACC, (2, 3), 2)))
    await photo("variants-claim", ann, dm=True)
    await ann.tap("4")
    await photo("variants-call", ben, dm=True)
    await ben.tap("Muggins!")
    await ben.tap("7")
    await photo("variants-show", ann)


async def solo(club, photo):
    ann = club.ann
    screen = await ann.command("solitaire")
    await ann.throw(*screen.cards[:2], on=screen)
    await photo("solo-solitaire", ann)
    screen = await ann.command("squares")
    for placed in range(16):
        if placed == 9:
            await photo("solo-squares", ann)
        await ann.tap("＋", screen)
    await ann.tap("Share", screen)
    await photo("solo-shared", ann)
    await ann.tap("Give up", await ann.command("solitaire"))
    await photo("solo-give-up", ann)


async def words(club, photo):
    ann, listener = club.ann, Listener(club.ann)
    warm_up()
    await choose_words_only(ann)
    await photo("words-settings", ann)
    await ann.command("vs-bot", level="club")
    names = {4: "play", 5: "show"}
    for turn in count():
        (said,) = listener.listen()
        if "The game is over" in said:
            break
        if turn in names:
            await photo(f"words-{names[turn]}", ann, dm=True)
        await listener.obey(said)
    await photo("words-result", ann, dm=True)
    await ann.tap("Retry 1", await ann.tap("Review"))
    await photo("words-retry", ann, dm=True)
    await ann.command("squares")
    for _ in range(6):
        await ann.tap(ann.sees()[-1].labels[1], ann.sees()[-1])
    await photo("words-squares", ann)
    screen = await ann.command("solitaire")
    for label in screen.labels[:2]:
        await ann.tap(label, screen)
    await photo("words-solitaire", ann)


async def namesakes(club, photo):
    sams = club.person("Sam"), club.person("Sam")
    await club.set_up(THREE, *sams, club.person("You"))
    await photo("namesakes-table", club.ann)
    await photo("namesakes-panel", sams[0], dm=True)


async def coach(club, photo):
    ann = club.ann
    warm_up()
    await ann.command("vs-bot")
    await club.play(ann, until=lambda: "Deal 3" in club.table)
    await ann.tap("Hint")
    await photo("coach-hint", ann, dm=True)
    await club.play(ann)
    review = await ann.command("review")
    await photo("coach-review", ann)
    await ann.tap("Retry 1", review)
    await photo("coach-retry", ann)
    await ann.tap("Show the answer", review)
    await ann.command("count", cards="4h5c6djs5s")
    await photo("coach-answer", ann)
    await ann.command("discard", cards="2c 2d 3h 10s 7d 10h", crib="theirs", my_score=90, their_score=95)
    await photo("coach-discard", ann)
    drill = await ann.command("practice", drill="throw")
    await ann.throw(*drill.cards[:2], on=drill)
    await ann.command("practice")
    await photo("coach-practice", ann)
    await ann.tap("Next", await ann.command("rules"))
    await ann.command("rules", topic="magic eleven")
    await photo("coach-rules", ann)
    await ann.command("daily")
    await club.play(ann)
    await club.env.advance_time(1)
    await photo("coach-daily", ann)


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
    await ann.command("leaderboard")
    await ann.command("leaderboard", board="hands")
    await photo("records-boards", ann, height=1000)
    card = await ann.command("stats", versus=ben)
    await photo("records-card", ann, height=1000)
    await ann.tap("My recent games", card)
    await ann.command("privacy")
    await photo("records-privacy", ann)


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


async def long_nights(club, photo):
    ann = club.ann
    standings = await night_of_leavers(club)
    await photo("long-standings", ann)
    await ann.tap("End the night", await ann.tap("Manage", standings))
    await ann.tap("More", club.last)
    await photo("long-final-cards", ann)
    standings = await full_night(club)
    await ann.tap("Start", standings)
    await ann.tap("Tables", standings)
    await photo("long-tables", ann)
    await ann.tap("Manage", standings)
    await photo("long-manage", ann)


async def styles(club, photo):
    ann, ben = club.ann, club.ben
    manager, _ = await club.configure(style="thread", add_channel=club.channel)
    await photo("setup", manager)
    await club.challenge()
    await photo("thread", ann)
    await ben.resign()
    await club.configure(style="compact")
    await club.challenge()
    await club.play(until=lambda: "Deal 2" in ann.panel)
    await photo("compact", club.cat)
    await club.play(until=lambda: "Count 2" in ann.panel)
    await photo("compact-play", club.cat)
    await ben.resign()
    await club.set_up(at(104, 70, PLAYED))
    await club.play(until=lambda: "Rematch" in ann.panel.labels)
    await photo("result-by-dm", ann, dm=True, height=1300)


async def endings(club, photo):
    ann, ben, cat, moderator = club.ann, club.ben, club.cat, club.moderator()
    await club.set_up(at(80, 120, ANN_TO_LEAD + "play: 7D"), origin=MatchGame(Match(3, Scale.CASUAL)))
    await ben.tap("8♣")
    await club.env.advance_time(1)
    await moderator.tap("End game 2", await moderator.command("end"))
    await photo("endings-moderator", moderator, height=500)
    await ben.tap("Resign")
    await photo("endings-resign", ben, dm=True, height=500)
    await club.env.advance_time(360)
    await ann.tap("Resume match 2", await ann.command("games"))
    await photo("endings-match-waits", ann)
    await photo("endings-resume", ben, dm=True)
    lobby = await ann.command("table", players=3)
    for person in (ben, cat):
        await person.tap("Join", lobby)
    await ann.take_turn()
    await club.env.advance_time(301)
    asked = await ann.tap("Claim the game")
    await photo("endings-claim", ann, dm=True)
    await ann.tap("End the game", asked)
    await ben.tap("Rematch")
    await photo("endings-rematch", cat)


TOURS = {
    tour.__name__: tour
    for tour in (
        *(door, sharing, game, pages, variants, solo, coach, records),
        *(long_lists, long_nights, words, namesakes, styles, endings),
    )
}
