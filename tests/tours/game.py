from bot.model.origin import MatchGame
from bot.model.pace import CALL_OFF, Pace
from engine.match import Match, Scale
from tests.positions import ANN_TO_LEAD, MUGGINS, PLAYED, THREE, at


async def alone(club, photo, name, seen):
    """One of Ann's DMs, with the others out of the way."""
    stored, channel_id = club.env.backend.messages, seen.raw.channel_id
    history, stored[channel_id] = stored[channel_id], {seen.id: seen.raw}
    await photo(name, club.ann, dm=True)
    stored[channel_id] = history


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
    await club.play(until=lambda: "Deal 3" in ann.panel and "**+" in ann.panel and "Your turn" in ann.panel)
    await alone(club, photo, "game-play", ann.panel)
    await club.play(until=lambda: "Deal 7" in ann.panel)
    await alone(club, photo, "game-show", ann.dms[-2])
    await club.play(until=lambda: "to play, on 2" in club.table)
    await photo("game-table", club.cat)
    await ben.tap("My hand", club.table)
    await ben.ask_to_resign()
    await photo("game-private", ben)
    await club.play()
    await photo("game-result", club.cat)
    await alone(club, photo, "game-result-dm", ann.panel)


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
    await ben.ask_to_resign()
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


async def queues(club, photo):
    ann, ben = club.ann, club.ben
    await club.set_up(ANN_TO_LEAD, pace=Pace.UNTIMED)
    await ben.tap("Q♦")
    await photo("queues-queued", ben, dm=True)
    await club.env.advance_time(CALL_OFF)
    await ben.ask_to_resign()
    await photo("queues-call-off", ben, dm=True, height=500)
    await ann.tap("7♦")
    await photo("queues-asked", ben, dm=True)
    await ann.tap("Relaxed", await ann.command("settings"))
    await photo("queues-settings", ann)


TOURS = [game, pages, variants, styles, endings, queues]
