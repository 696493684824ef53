"""Options that several subcommands share."""

from typing import Annotated

import typer

from engine.errors import CribbageError
from engine.rules import RULES, Rules

Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines, and nothing else.")]
RulesName = Annotated[str, typer.Option("--rules", help=f"One of {', '.join(RULES)}.")]


def rules_named(name: str) -> Rules:
    if name.lower() not in RULES:
        raise CribbageError(f"unknown rules {name!r}: choose from {', '.join(RULES)}")
    return RULES[name.lower()]
