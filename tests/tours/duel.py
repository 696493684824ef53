from engine.computer.expert.warm import warm_up


async def duel(club, photo):
    ann, ben = club.ann, club.ben
    warm_up()
    await club.cat.command("duel", friend=ann)
    message = await ann.command("duel", friend=ben)
    await ben.tap("Accept", message)
    await photo("duel-begun", ann, dm=True)
    await club.play(ann)
    await club.env.advance_time(1)
    await ann.command("duel")
    await photo("duel-under-way", ann)
    # So that the two games differ.
    await ben.throw(*ben.panel.cards[-2:])
    await club.play(ben)
    await club.env.advance_time(1)
    await photo("duel-result", club.cat)
    await photo("duel-last-panel", ben, dm=True, height=1400)
    await ben.tap("See the cards", message)
    await photo("duel-deal", ben)


async def daily(club, photo):
    ann = club.ann
    warm_up()
    await club.ben.command("daily")
    await club.ben.resign()
    await ann.command("daily")
    await club.play(ann)
    await club.env.advance_time(1)
    await ann.command("daily")
    await photo("daily-result", ann)
    await photo("daily-last-panel", ann, dm=True)


TOURS = [duel, daily]
