"""Checking a game's shuffle: a quiet line on its first and last posts, and the whole proof when asked."""

from bot.buttons.game import CheckShuffle
from bot.model.scene import Scene
from bot.render.game.terms import sealed
from bot.render.screen import Button, Screen, lines

# 80 bits: finding another secret that gives the same digits is out of anyone's reach.
SHORT_DIGITS = 20

_PROGRAM = """\
import hashlib, hmac
secret = bytes.fromhex("{secret}")
print(hashlib.sha256(secret).hexdigest())
deal = 1
pack = [r + s for r in "A23456789TJQK" for s in "CDHS"]
pack.sort(key=lambda c: hmac.digest(secret, f"deal {{deal}} {{c}}".encode(), "sha256"))
print(*pack[:{cards}])
"""


def fingerprint_line(scene: Scene) -> str:
    return f"-# Game {scene.id} · shuffle fingerprint `{scene.fingerprint[:SHORT_DIGITS]}`"


def check_button(scene: Scene) -> Button:
    return Button("Check the shuffle", CheckShuffle(scene.id))


def shuffle_screen(scene: Scene) -> Screen:
    heading = lines(
        f"### Game {scene.id} · the shuffle",
        "Every card follows from one secret, drawn before the first deal. Its fingerprint is",
        f"`{scene.fingerprint}`",
    )
    if scene.secret is None:
        when = sealed(scene.setup) if scene.setup.policy.opens_at else None
        opens = "then" if when else "when the game is over"
        return Screen(lines(heading, when, f"Tap again {opens}, for the secret and a way to check it."))
    rules = scene.view.rules
    cards = rules.seats * rules.dealt + rules.crib_from_pack + 1
    for_crib = "then one for the crib, " if rules.crib_from_pack else ""
    return Screen(
        lines(
            heading,
            "The secret is",
            f"`{scene.secret}`",
            "**To check it**, run this in Python 3:",
            f"```\n{_PROGRAM.format(secret=scene.secret, cards=cards)}```",
            "It prints the fingerprint, which starts as the one shown before the deal. "
            "Then it prints deal 1, a card at a time from the dealer's left, "
            f"{for_crib}and last the starter. "
            "T is a ten. Change `deal` to see another.",
        )
    )
