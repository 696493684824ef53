"""What the process runs on: its release, the fastest event loop of its platform, and a small heap."""

import ctypes
import gc
import platform
import sys
from importlib import metadata

if sys.platform == "linux" or sys.platform == "darwin":
    from uvloop import run as run_loop
else:
    from asyncio import run as run_loop

__all__ = ["collect_garbage_seldom", "run_loop", "share_one_heap", "version"]

# Only glibc's heap is tuned. Other C libraries are left as they are.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
# From <malloc.h>.
_M_ARENA_MAX = -8


def version() -> str:
    return metadata.version("cribbage-bot")


def share_one_heap() -> None:
    """Call before starting threads. Each would get a heap of its own, and keep whatever it had freed."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def collect_garbage_seldom() -> None:
    """Call once all is imported. A collection holds up every tap, and would sweep all that code again."""
    gc.freeze()
    gc.set_threshold(2000, 5)
