"""Playing an event's games on real boards, by what its messages say."""

import re


def pairs(message):
    """By table: the two names, in the order of the score form's blanks."""
    found = re.findall(r"Table (\d+):(?:\*\*)? (\w+) v (\w+)", message.text)
    return {int(table): (one, other) for table, one, other in found}


def table_of(name, message):
    return next(((table, pair) for table, pair in pairs(message).items() if name in pair), (None, ()))


def blanks(pair, winner, losing=100):
    scores = ("121" if name == winner else str(losing) for name in pair)
    return dict(zip(("first", "second"), scores, strict=True))


def latest(club, words):
    return [seen for seen in club.messages() if words in seen][-1]


def asked(person, label="Confirm"):
    return [seen for seen in person.dms if label in seen.labels][-1]


async def host_enters(host, message, table, **typed):
    return await host.fill_in(f"Table {table}", await host.tap("Enter score", message), **typed)


async def host_corrects(host, message, game, **typed):
    scores = await host.tap("Scores" if "Scores" in message.labels else "Enter score", message)
    return await host.fill_in(game, await host.tap("Correct a score", scores), **typed)


async def score_table(club, people, message, table, pair, winner, losing=100, **more):
    """One enters it, and whoever is asked confirms it. Ann is the host."""
    ann, typed = club.ann, blanks(pair, winner, losing) | more
    members = [person for person in people if person.user.name in pair]
    if ann in members or not members:
        answer = await host_enters(ann, message, table, **typed)
    else:
        answer = await members[0].fill_in("Enter score", message, **typed)
    if "It counts once" not in answer:
        return
    if "by any other player" in answer:
        await next(each for each in people if each is not ann).tap("Confirm", latest(club, "Is that right?"))
    else:
        confirmer = members[1] if len(members) == 2 else ann
        await confirmer.tap("Confirm", asked(confirmer))


async def score_round(club, people, message, order, **more):
    """Whoever comes first in `order` wins. Gives each game as winner, loser and the loser's score."""
    games = []
    for table, pair in pairs(latest(club, "**Table 1:**")).items():
        winner, loser = sorted(pair, key=order.index)
        await score_table(club, people, message, table, pair, winner, **more)
        games.append((winner, loser, more.get("losing", 100)))
    return games


async def finish(host, message):
    await host.tap("Finish", await host.tap("Finish", message))
