"""Values for the options of the commands that the bot has synced, and for the blanks of its forms."""

from discord import AppCommandOptionType as Kind

HANDS = (
    *("5H 5C 5S JD 5D", "3C 3D 4H 5S 5C", "5 6 9 Q Q K", "2H 4H 7C 8H QH QS", "AS 2S 3S 4S 5S 6S 7S"),
    "5H 5H 5H 5H 5H",
)
WORDS = ("nobs", "go", "muggins", "?", "@everyone **`<@1>`** ||", "ﷺ🃏\u202e", "*_" * 3000)
NUMBERS = ("0", "-1", "61", "121", "122", "1e9", "9" * 30, "٣", "²", "1.5", " ")


def commands(backend):
    """Each command's full name, with its options."""

    def leaves(name, node):
        options = node.get("options", [])
        below = [each for each in options if each["type"] <= Kind.subcommand_group.value]
        if not below:
            yield name, options
        for each in below:
            yield from leaves(f"{name} {each['name']}", each)

    return dict(leaf for root in backend.commands[None].values() for leaf in leaves(root["name"], root))


def root_of(backend, name):
    return next(root for root in backend.commands[None].values() if f"{name} ".startswith(f"{root['name']} "))


def fill(options, chance, things):
    """`things` has the users, channels and roles that can be named, by kind of option."""
    given = (each for each in options if each.get("required") or chance.random() < 0.4)
    return {each["name"]: _value(each, chance, things) for each in given}


def _value(option, chance, things):
    if option.get("choices"):
        return chance.choice(option["choices"])["value"]
    match Kind(option["type"]):
        case Kind.boolean:
            return chance.random() < 0.5
        case Kind.user | Kind.channel | Kind.role as kind:
            return chance.choice(things[kind.name])
        case Kind.integer | Kind.number:
            low, high = int(option.get("min_value", 1 - 2**53)), int(option.get("max_value", 2**53 - 1))
            small = min(high, max(low, chance.randint(0, 12)))
            return chance.choice([low, high, chance.randint(low, high), small, small, small])
        case Kind.string:
            # An event's name is shown to all, so cards in it would be taken for a leak.
            texts = WORDS if option["name"] == "name" else HANDS + WORDS
            return chance.choice(texts)[: option.get("max_length")].ljust(option.get("min_length", 0), "x")
    raise NotImplementedError(f"the monkey has no values for an option like {option}")


def fill_in(modal, chance):
    """By the name of each blank. Half of all forms are sensible throughout, so that they succeed."""
    sensible = chance.random() < 0.5
    blanks = (label["component"] for label in modal["components"])
    return {blank["custom_id"]: _typed(blank, chance, sensible) for blank in blanks}


def _typed(blank, chance, sensible):
    example = blank.get("placeholder")
    if sensible or chance.random() < 0.3:
        text = example or (chance.choice(WORDS[:3]) if blank.get("required", True) else "")
    elif blank.get("value") and chance.random() < 0.3:
        text = blank["value"]
    else:
        # What is typed may be shown to others, so cards in it would be taken for a leak.
        text = chance.choice(chance.choice([[str(chance.randint(0, 29))], NUMBERS, WORDS]))
    return text[: blank["max_length"]]
