"""Keeping the process small under glibc. Other C libraries are left as they are."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
# From <malloc.h>.
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before starting threads. Each would get a heap of its own, and keep whatever it had freed."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def release_freed_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
