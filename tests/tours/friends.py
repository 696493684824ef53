from bot.model.pace import HOUR, Pace
from tests.positions import ANN_TO_LEAD, PLAYED, at, ben_wins


async def friends(club, photo):
    ann, ben = club.ann, club.ben
    await ann.command("challenge", friend=ben)
    await photo("friends-challenge", ben)
    await club.set_up(at(40, 52, ANN_TO_LEAD + "play: 7D 8C"))
    await ben.say("Kettle's on, back in a minute")
    await ben.tap_rare("Finish later")
    await photo("friends-asked", ann, dm=True)
    await ann.tap("Agree")
    await photo("friends-queue", ben, dm=True)
    await club.set_up(ANN_TO_LEAD, ann, club.cat, pace=Pace.RELAXED)
    await club.env.advance_time(HOUR)
    panel = next(seen for seen in reversed(ann.dms) if "against Ben" in seen)
    await ann.tap("6♥", panel)
    await ann.tap("Say", panel)
    await photo("friends-say", ann, dm=True)


async def counting(club, photo):
    ann, ben = club.ann, club.ben
    await ben.set("Count my own")
    await ben.set("Ask first on")
    await ben.command("settings")
    await photo("counting-settings", ben)
    await club.set_up(at(40, 52, ANN_TO_LEAD + "play: 7D"))
    await ben.tap("8♣")
    await photo("counting-ask-first", ben, dm=True)
    await ben.resign()
    await club.set_up(at(40, 52, PLAYED))
    await ann.tap("5♥")
    await ben.tap("2")
    await photo("counting-crib", ben, dm=True)
    await ben.tap("12")
    await photo("counting-told", ben, dm=True)
    await ben.resign()
    await ben.set("Count for me")
    await ben_wins(club)
    await ann.say("Good game")
    await photo("counting-last-words", ben, dm=True)


TOURS = [friends, counting]
