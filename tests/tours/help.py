from bot.chat.client import greet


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
    await ann.tap("My games", pinned)
    await ann.tap("Settings", pinned)
    await photo("door-settings", ann)
    await ann.command("privacy")
    await photo("door-privacy", ann)
    manager, _ = await club.configure()
    await photo("door-setup", manager)
    await club.ben.command("help", club.ben.user.dm_channel)
    await photo("door-dm", club.ben, dm=True)
    await club.ben.command("challenge", club.ben.user.dm_channel)
    await photo("door-invite", club.ben, dm=True)


async def learn(club, photo):
    ann = club.ann
    page = await ann.tap("Learn", await ann.command("help"))
    await photo("learn-throw", ann)
    await ann.throw("2♣", "8♦", on=page)
    for label in ("Start the play", "5♣", "6♦"):
        await ann.tap(label, page)
    await photo("learn-play", ann)
    for label in ("J♠", "4♥", "Count the hands", "Count yours"):
        await ann.tap(label, page)
    await photo("learn-show", ann)
    for label in ("Count the crib", "One more way to score", "See the score"):
        await ann.tap(label, page)
    await photo("learn-race", ann)


async def show_me(club, photo):
    ann = club.ann
    await ann.tap("Show me", await ann.command("count", cards="5c 5d 5h js + 5s"))
    await photo("show-me-29", ann)
    await club.configure(style="compact")
    await club.challenge()
    await club.play(until=lambda: "Deal 2" in ann.panel)
    await ann.tap("Show me", club.last)
    await photo("show-me-deal", ann, height=1300)
    await ann.tap("Show me", ann.dms[-2])
    await photo("show-me-panel", ann, dm=True, height=1500)


TOURS = [door, learn, show_me]
