from engine.computer.expert.warm import warm_up


async def duel(club, photo):
    ann, ben = club.ann, club.ben
    warm_up()
    await club.cat.command("duel", friend=ann)
    message = await ann.command("duel", friend=ben)
    await ben.tap("Accept", message)
    await club.play(ann)
    await club.env.advance_time(1)
    await ann.command("duel")
    await photo("duel-under-way", ann)
    # So that the two games differ.
    await ben.throw(*ben.panel.cards[-2:])
    await club.play(ben)
    await club.env.advance_time(1)
    await ben.tap("See the cards", message)
    await photo("duel-result", ben, height=1000)


TOURS = [duel]
