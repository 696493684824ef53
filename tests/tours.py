"""Walks through the bot's screens, for `tests.screenshots`."""

from tests.positions import ANN_TO_LEAD, at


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
    await ann.command("help")
    await photo("pages-help", ann)


TOURS = {tour.__name__: tour for tour in (game, pages)}
