from tests.chats import Chat


async def anywhere(club, photo):
    chat = Chat(club, "Dee", "Eli")
    dee, eli = chat.people
    await chat.challenge(game="short")
    await photo("anywhere-start", eli, chat=chat, height=1100)
    await club.play(dee, eli, until=lambda: "Deal 2" in eli.table and "Eli to play" in eli.table)
    await photo("anywhere-table", dee, chat=chat)
    await club.play(dee, eli)
    await photo("anywhere-result", dee, chat=chat, height=1100)
    door = await club.ann.command("help", club.ann.user.dm_channel)
    await club.ann.tap("Make an invite code", await club.ann.tap("Play a friend", door))
    await photo("anywhere-code", club.ann, dm=True)


TOURS = [anywhere]
