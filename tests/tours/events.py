from tests.crowds import full_night, night_of_leavers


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


TOURS = [long_nights]
