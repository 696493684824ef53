from engine.computer.expert.warm import warm_up
from tests.listener import choose_words_only


async def guess(person, screen):
    cards = [label for label in screen.cards if label in screen.enabled]
    await (person.throw(*cards[:2], on=screen) if len(cards) == 6 else person.tap(cards[0], screen))


async def coach(club, photo):
    ann = club.ann
    warm_up()
    await ann.command("vs-bot")
    await club.play(ann, until=lambda: "Deal 3" in club.table)
    asked = await ann.tap("Hint")
    await photo("coach-hint-asks", ann, dm=True)
    await ann.tap("Show the hint", asked)
    await photo("coach-hint", ann, dm=True)
    await club.play(ann)
    review = await ann.command("review")
    await photo("coach-review", ann)
    await ann.tap("Retry 1", review)
    await photo("coach-retry", ann)
    await guess(ann, review)
    await photo("coach-tried", ann)
    for label, name in (("Each deal", "coach-deal"), ("Each choice", "coach-decision")):
        await ann.tap("Back", review)
        await ann.tap(label, review)
        await photo(name, ann)
    await ann.tap("Back", review)
    await ann.tap("Share", review)
    await photo("coach-shared", club.cat)
    await club.cat.tap("Replay", club.last)
    await photo("coach-replay", club.cat)
    await ann.command("count", cards="4h5c6djs5s")
    await ann.command("discard", cards="2c 2d 3h 10s 7d 10h", crib="theirs", my_score=90, their_score=95)
    await photo("coach-discard", ann)
    await ann.tap("Next", await ann.command("rules"))
    await ann.command("rules", topic="magic eleven")
    await photo("coach-rules", ann)
    await ann.command("daily")
    await club.play(ann)
    await club.env.advance_time(1)
    await photo("coach-daily", ann)


async def drills(club, photo):
    ann = club.ann
    warm_up()
    for _ in range(2):
        await ann.command("vs-bot")
        await club.play(ann)
        await ann.command("review")
    await ann.command("stats")
    await photo("drill-card", ann, height=1100)
    for kind in ("throw", "pegging", "endgame", "mistakes"):
        screen = await ann.command("practice", drill=kind)
        if kind in ("pegging", "mistakes"):
            await photo(f"drill-{kind}", ann)
        await guess(ann, screen)
        await photo(f"drill-{kind}-answer", ann)
    await ann.tap("Show me", screen)
    await photo("drill-show-me", ann)
    await choose_words_only(ann)
    await ann.command("practice", drill="pegging")
    await photo("drill-in-words", ann)


# Ann leads her 5.
LEAD = "dealer: B\nA: 2C 3D 4H 5D / 9S KH\nB: 8C 9D AH QD / KC 3C\nstarter: 7S\nplay: 5D"
# She lays a 4, and is left to lead her 5.
LATER = "dealer: B\nA: 4S 4C 5D 6H / 9S KH\nB: JC 9D AH QD / KC 3C\nstarter: 7S\nplay: 4S JC 4C"


async def reasons(club, photo):
    ann = club.ann
    warm_up()
    for name, written in (("later", LATER), ("lead", LEAD), ("habit", LEAD)):
        await club.set_up(written)
        await club.ben.resign()
        review = await ann.command("review")
        if name != "habit":
            await ann.tap("Show the answer", await ann.tap("Retry 1", review))
        await photo(f"reason-{name}", ann)
        if name == "lead":
            await ann.tap("4♥", await ann.tap("Retry 1", await ann.tap("Back", review)))
            await photo("reason-near-miss", ann)
    drill = await ann.tap("Drill my habit", review)
    await photo("reason-drill-asks", ann)
    await guess(ann, drill)
    await photo("reason-drill", ann)


TOURS = [coach, drills, reasons]
