"""Each form of each button that release 1.0 sent, tapped by its person, does what it did or says why not."""

from dataclasses import replace
from functools import partial

import pytest

from tests.release.world import recorded

BUTTONS = recorded("shown")["buttons"]
VERBS = """
accept decline withdraw join leave fill hand pick unpick throw play keypad count call resign resign! stay
claim end! rematch setting hint review retry retry-answer file count-drill count-answer throw-drill
throw-answer lesson recent board new-season night-join night-leave night-start night-manage settle night-end
export delete solo-pick solo-move solo-new solo-quit solo-share
"""

# What is then to be read, and where: see `look`. Buttons read as `[label]`, and `!` marks what must be gone.
EFFECTS = {
    "accept": {"tapped": ["Ann v Ben", "Five-card", "muggins"], "table": ["Deal 1"]},
    "accept a match": {"tapped": ["Ann v Ben", "skunk 4", "48 hours"], "table": ["Match to 7: Ann 0, Ben 0"]},
    "accept a rematch": {"tapped": ["Short game", "Ben deals first"], "table": ["Deal 1"]},
    "decline": {"tapped": ["Ben declined", "![Accept]"]},
    "withdraw": {"tapped": ["Ann withdrew", "![Accept]"]},
    "withdraw a table": {"tapped": ["Ann closed", "![Join]"]},
    "join": {"tapped": ["Ann v Ben v Cat"], "table": ["Deal 1"]},
    "join red": {"tapped": ["Ann & Ben"]},
    "join blue": {"tapped": ["🟦 Ben"]},
    "leave": {"tapped": ["Ann", "!Ben", "[Join]"]},
    "fill": {"tapped": ["Ann v Ben v Computer", "beginner"], "table": ["Deal 1"]},
    "hand": {"private": ["[A♠]", "[2♦]", "[4♦]", "[7♣]", "[7♥]", "[10♠]"]},
    "hand from the list": {"private": ["[A♥]", "[4♥]", "[6♥]", "[9♠]", "[J♦]", "[Q♠]"]},
    "pick": {"tapped": ["[A♠ ✓]"]},
    "pick a second": {"tapped": ["[3♠ ✓]", "[6♥ ✓]"]},
    "unpick": {"tapped": ["[3♠]", "!✓"]},
    "throw": {"tapped": ["![A♥]", "![8♣]", "Your lead"], "table": ["Starter 4♥"]},
    "throw one": {"tapped": ["![2♥]", "Your lead"], "table": ["Starter 3♣"]},
    "play": {"tapped": ["![J♣]", "[Q♣]"], "table": ["J♣ Ann: 18"]},
    "keypad on": {"tapped": ["[15]", "[29]", "![0]"]},
    "keypad back": {"tapped": ["[0]", "[14]", "![29]"]},
    "keypad muggins": {"tapped": ["[1]", "[12]", "![0]"]},
    "count": {"tapped": ["You claim 2"], "Ann": ["Ben claims 2", "[Agree]"]},
    "call agree": {"tapped": ["You agree", "worth **12**", "!muggins!"]},
    "call total": {"tapped": ["You call 2", "muggins! **+2**"]},
    "resign": {"private": ["Resign this game?", "not a skunk", "[Resign]"], "/games": ["Game 25"]},
    "resign!": {"last": ["Ann wins", "Ben resigned"]},
    "resign! skunked": {"last": ["Ann wins, 91–61", "Ben is skunked"]},
    "stay": {"tapped": ["goes on", "![Resign]"], "/games": ["Game 25"]},
    "claim": {"last": ["Ann wins", "Ben ran out of time"]},
    "end!": {"last": ["No result", "moderator"]},
    "rematch": {"last": ["Ann", "rematch", "[Accept]"]},
    "rematch the computer": {"answer": ["Ann v Computer", "Short game"], "table": ["Deal 1"]},
    "setting dm": {"/settings": ["[Hand by DM ✓]", "[Alerts off ✓]"], "Ann": ["[10♦]", "[More]"]},
    "setting channel": {"/settings": ["[Hand in channel ✓]", "[Alerts on ✓]"]},
    "setting alerts-on": {"/settings": ["[Hand in channel ✓]", "[Alerts on ✓]"]},
    "setting alerts-off": {"/settings": ["[Hand by DM ✓]", "[Alerts off ✓]"]},
    "hint": {"private": ["💡 **Play "], "Ann": ["hinted"]},
    "review": {"private": ["Review of game 21", "**75**", "Deal 1, the throw", "[Retry 1]"]},
    "review back": {"tapped": ["Review of game 21", "[Retry 1]"]},
    "file": {"private": ["Game 21", "seat A", "<game-21.crib>"]},
    "count-drill": {"tapped": ["5♠ 7♠ J♥ Q♠ + K♠", "streak **1**", "[0]"]},
    "count-drill page": {"tapped": ["5♠ 7♠ J♥ Q♠ + K♠", "[29]", "![0]"]},
    "count-answer": {"tapped": ["✅", "**9**", "streak **2**"]},
    "throw-drill": {"tapped": ["your crib", "[2♠]", "[5♦]", "[J♥]", "!✓"]},
    "throw-drill pick": {"tapped": ["[2♠ ✓]", "[8♣ ✓]", "[7♥]"]},
    "throw-answer": {"tapped": ["✅", "Throw 7♥ 8♣", "streak **1**"]},
    "lesson next": {"tapped": ["page 4 of"]},
    "recent": {"private": ["Game 15", "91–121", "Game 3", "94–121"]},
    "board back": {"tapped": ["Page 1 of 2", "Ben · **1800**"]},
    "board season": {"tapped": ["season 1", "Ann · **6**"]},
    "new-season": {"tapped": ["End season 1?"]},
    "new-season yes": {"tapped": ["season 2", "!Ann"]},
    "night-join": {"tapped": ["Ann, Ben, Cat"]},
    "night-leave": {"tapped": ["1 player", "!Ben"]},
    "night-start": {"tapped": ["round 1 of 3"], "Ben": ["against Ann", "[More]"]},
    "night-manage": {"private": ["[Settle table 2]", "![Settle table 1]", "[End the night]"]},
    "night-end": {"last": ["Final cards", "Dan `2/1 +1`"]},
    "settle": {"tapped": ["[Ben loses]", "[Cat loses]", "[Both lose]"]},
    "settle 0": {"standings": ["round 2 of 3", "Cat `2/1 +0`", "Ben `0/0 -1`"]},
    "settle 1": {"standings": ["round 2 of 3", "Ben `2/1 +0`", "Cat `0/0 -1`"]},
    "settle both": {"standings": ["round 2 of 3", "Ben `0/0 +0`", "Cat `0/0 +0`"]},
    "export": {"private": ["<cribbage-data.json>"]},
    "delete": {"tapped": ["[Delete it all]"], "/stats": ["Wins: **"]},
    "delete no": {"tapped": ["[Export my data]"], "/stats": ["Wins: **"]},
    "delete yes": {"tapped": ["has been deleted"], "/stats": ["no wins or losses"]},
    "solo-pick": {"tapped": ["[5♥]", "[7♣ ✓]", "[7♦ ✓]"]},
    "solo-move cards": {"tapped": ["deal 4 of 6", "7♦ 8♦ 8♥ Q♣", "**26 points**"]},
    "solo-move square": {"tapped": ["card 11 of 16", "[4♥]\n[3♦]\n[＋]\n[＋]"]},
    "solo-new": {"tapped": ["solitaire", "deal 1 of 6", "best is 71"]},
    "solo-quit": {"tapped": ["Give up this game", "[Keep playing]"], "/solitaire": ["deal 3 of 6"]},
    "solo-share": {"last": ["Ann", "scored **39**", "Squares"]},
}
# These were only ever on private messages, which their person can open again.
RETIRED = [
    "retry",
    "retry pick",
    "retry-answer throw",
    "retry-answer play",
    "retry-answer show",
    "lesson back",
    "board next",
]


async def look(club, button, answer, where):
    match where:
        case "answer":
            return answer
        case "private":
            assert answer.private
            assert answer.id != button["message"]
            return answer
        case "tapped":
            return club.now(club.old[button["message"]])
        case "table":
            return club.table
        case "last":
            return club.last
        case "standings":
            return next(seen for seen in club.messages() if "Manage" in seen.labels)
        case "Ann" | "Ben":
            return club.named[where].panel
    return await club.named[button["person"]].command(where.removeprefix("/"))


def unmet(seen, phrases):
    labels = (f"[{label}]" for label in seen.labels)
    files = (f"<{file['filename']}>" for file in seen.raw.attachments)
    text = "\n".join([seen.text, *labels, *files])
    return [phrase for phrase in phrases if (phrase.removeprefix("!") in text) == phrase.startswith("!")]


def test_every_released_verb_is_recorded_and_every_recording_is_tried():
    assert len(set(VERBS.split())) == 47
    assert {button["custom_id"].split(":")[1] for button in BUTTONS.values()} == set(VERBS.split())
    assert {*EFFECTS, *RETIRED} == set(BUTTONS)


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize("name", EFFECTS)
async def test_an_old_button_does_what_it_did(club, name):
    button = BUTTONS[name]
    if name.startswith("new-season"):
        # Having hosted the last night was once enough.
        club.go_to(button["scene"])
        hosts = club.guild.create_role("hosts")
        club.env.backend.add_member_role(club.guild.id, club.ann.id, hosts.id)
        await club.env.bot.services.store.servers.change(club.guild.id, partial(replace, host_role=hosts.id))
    answer = await club.press(name)
    if name == "hint":
        # A game's first hint now says what it costs, and asks.
        answer = await club.ann.tap("Show the hint", answer)
    await club.env.advance_time(1)
    for where, phrases in EFFECTS[name].items():
        seen = await look(club, button, answer, where)
        assert not unmet(seen, phrases), seen
        if seen.id in club.old:
            assert unmet(club.old[seen.id], phrases), "this was so before the tap"


@pytest.mark.parametrize("name", RETIRED)
async def test_a_retired_button_is_answered_as_an_unknown_one(club, name):
    assert "out of date" in await club.press(name)
