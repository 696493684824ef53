from bot.model.pace import DAY, HOUR
from engine.computer.expert.warm import warm_up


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


async def daily_left_open(club, photo):
    warm_up()
    await club.ann.command("daily")
    await club.env.advance_time(DAY + HOUR)
    await club.ann.command("daily")
    await photo("daily-left-open", club.ann)


TOURS = [solo, daily_left_open]
