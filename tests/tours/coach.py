from engine.computer.expert.warm import warm_up


async def coach(club, photo):
    ann = club.ann
    warm_up()
    await ann.command("vs-bot")
    await club.play(ann, until=lambda: "Deal 3" in club.table)
    await ann.tap("Hint")
    await photo("coach-hint", ann, dm=True)
    await club.play(ann)
    review = await ann.command("review")
    await photo("coach-review", ann)
    await ann.tap("Retry 1", review)
    await photo("coach-retry", ann)
    await ann.tap("Show the answer", review)
    await ann.command("count", cards="4h5c6djs5s")
    await photo("coach-answer", ann)
    await ann.command("discard", cards="2c 2d 3h 10s 7d 10h", crib="theirs", my_score=90, their_score=95)
    await photo("coach-discard", ann)
    drill = await ann.command("practice", drill="throw")
    await ann.throw(*drill.cards[:2], on=drill)
    await ann.command("practice")
    await photo("coach-practice", ann)
    await ann.tap("Next", await ann.command("rules"))
    await ann.command("rules", topic="magic eleven")
    await photo("coach-rules", ann)
    await ann.command("daily")
    await club.play(ann)
    await club.env.advance_time(1)
    await photo("coach-daily", ann)


TOURS = [coach]
