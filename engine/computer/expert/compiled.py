"""How the expert's inner loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_F = TypeVar("_F", bound=Callable[..., Any])


def compiled(signature: Any = None, *, cache: bool = True) -> Callable[[_F], _F]:
    """Compile to machine code that runs without the GIL, and keep it on disk if there is anywhere to."""

    def decorate(function: _F) -> _F:
        options = {"nogil": True, "error_model": "numpy"}
        try:
            return cast(_F, numba.njit(signature, cache=cache, **options)(function))
        except RuntimeError:  # no folder that Numba could cache in is writable
            return cast(_F, numba.njit(signature, **options)(function))

    return decorate
