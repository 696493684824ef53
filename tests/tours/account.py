from itertools import count

from engine.computer.expert.warm import warm_up
from tests.listener import Listener, choose_words_only
from tests.positions import THREE


async def words(club, photo):
    ann, listener = club.ann, Listener(club.ann)
    warm_up()
    await choose_words_only(ann)
    await photo("words-settings", ann)
    await ann.command("vs-bot", level="club")
    names = {4: "play", 5: "show"}
    for turn in count():
        (said,) = listener.listen()
        if "The game is over" in said:
            break
        if turn in names:
            await photo(f"words-{names[turn]}", ann, dm=True)
        await listener.obey(said)
    await photo("words-result", ann, dm=True)
    await ann.tap("Retry 1", await ann.tap("Review"))
    await photo("words-retry", ann, dm=True)
    await ann.command("squares")
    for _ in range(6):
        await ann.tap(ann.sees()[-1].labels[1], ann.sees()[-1])
    await photo("words-squares", ann)
    screen = await ann.command("solitaire")
    for label in screen.labels[:2]:
        await ann.tap(label, screen)
    await photo("words-solitaire", ann)


async def namesakes(club, photo):
    sams = club.person("Sam"), club.person("Sam")
    await club.set_up(THREE, *sams, club.person("You"))
    await photo("namesakes-table", club.ann)
    await photo("namesakes-panel", sams[0], dm=True)


TOURS = [words, namesakes]
