"""The fastest event loop that this platform has."""

import sys

if sys.platform == "linux" or sys.platform == "darwin":
    from uvloop import run as run_loop
else:
    from asyncio import run as run_loop

__all__ = ["run_loop"]
