from bot.model.pace import DAY, Pace
from tests.events import gather, manage
from tests.positions import at


async def fair_play(club, photo):
    ann, ben = club.ann, club.ben
    _, knockout = await gather(club, 2, "tournament", format="knockout")
    await ann.tap("Start", knockout)
    asked = await manage(ann, knockout, "Settle table 1")
    await photo("fair-own-game", ann)
    await ann.tap("Ann loses", asked)
    await club.env.advance_time(1)
    await photo("fair-no-title", ben)
    await club.set_up(at(70, 50), pace=Pace.UNTIMED)
    await club.restore(club.back_up())
    await club.env.advance_time(31 * DAY)
    await photo("fair-reopened", ben, dm=True)


TOURS = [fair_play]
