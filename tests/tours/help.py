from bot.chat.greeting import greet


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


TOURS = [door]
