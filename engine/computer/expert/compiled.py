"""How the expert's inner loops are compiled, and the records that they work on."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.extending import register_jitable

_F = TypeVar("_F", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


class Record:
    """Declares a NumPy record, which compiled code is given as one plain pointer.

    Each field is annotated with its type in Python, then its NumPy type, then its shape if it is an array.
    """

    @classmethod
    def dtype(cls) -> np.dtype[np.void]:
        hints = get_type_hints(cls, include_extras=True)
        return np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()], align=True)

    @classmethod
    def zeros(cls) -> Self:
        return cast(Self, np.zeros(1, cls.dtype()).view(np.recarray)[0])


@cache
def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:8]


def compiled(signature: Any = None, *, inline: bool = False, any_order: bool = False) -> Callable[[_F], _F]:
    """Compile to machine code that runs without the GIL, and keep it on disk if there is anywhere to.

    `inline` is for small functions that an inner loop calls.
    `any_order` lets floats be added up in any order, so that vector instructions can do it.
    """

    def decorate(function: _F) -> _F:
        # Numba notices a change only in a function's own file, and not in the files that it calls into.
        # It names the cached code after the function, so this makes a change in any of them count.
        function.__qualname__ = f"v{_source_digest()}.{function.__name__}"
        options = {**_OPTIONS, "nogil": True, "forceinline": inline, "fastmath": any_order}
        try:
            return cast(_F, numba.njit(signature, cache=True, **options)(function))
        except RuntimeError:  # no folder that Numba could cache in is writable
            return cast(_F, numba.njit(signature, **options)(function))

    return decorate


def compilable(*, inline: bool = True, any_order: bool = False) -> Callable[[_F], _F]:
    """Let compiled code call this function. To Python it stays as it is, which saves compiling a way in."""
    return cast(Callable[[_F], _F], register_jitable(**_OPTIONS, forceinline=inline, fastmath=any_order))
