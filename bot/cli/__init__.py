"""The `cribbage` command. Each subcommand imports what it needs, so that the small ones start quickly."""

import codecs
import io
import os
import sys
import unicodedata
from typing import Annotated

import typer

from bot.cli import analysis, engines, hint, hosting, playing
from bot.errors import HostError
from engine.errors import CribbageError

BAD_INPUT = 2

# Rich would mark each flag as `<bool>`, as if it took a value.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

_PLAIN = dict(zip("♣♦♥♠–—−·’", "CDHS----'", strict=True)) | {"…": "...", "⬛": "[ ]"}
# Emoji, and the marks that join and vary them.
_ORNAMENTS = ("So", "Mn", "Cf")


for command in (
    hosting.start,
    hosting.run,
    hosting.status,
    hosting.doctor,
    hosting.export,
    hosting.backup,
    hosting.rebuild,
    playing.play,
    playing.demo,
    analysis.count,
    analysis.replay,
    analysis.discard,
    analysis.review,
    hint.hint,
    engines.engine,
    engines.arena,
):
    app.command(short_help=command.__doc__)(command)


def _print_version(asked: bool) -> None:
    if asked:
        from bot.process.runtime import version

        print(f"cribbage-bot {version()}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Cribbage for Discord."""


def main() -> None:
    # The expert's matrices are small. BLAS threads would only spin, on cores that taps need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    spell_out_missing_signs()
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="cribbage", standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message())
    except (CribbageError, HostError) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error))


def _fail(reason: str) -> None:
    print(f"cribbage: {' '.join(reason.split())}", file=sys.stderr)
    sys.exit(BAD_INPUT)


def spell_out_missing_signs() -> None:
    """10♥ is then 10H, which is also how it is typed."""
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    plain = (_PLAIN.get(sign, "" if unicodedata.category(sign) in _ORNAMENTS else "?") for sign in signs)
    return "".join(plain), error.end
