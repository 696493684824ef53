import platform
import subprocess
import sys

import pytest

from tests.command_line import environment

# glibc's own report, on stderr, has a heading for each heap.
THREAD = """
import ctypes, threading
from bot.process.runtime import share_one_heap
{first}
thread = threading.Thread(target=bytearray, args=[10_000])
thread.start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is tuned")
@pytest.mark.parametrize(("first", "heaps"), [("", 2), ("share_one_heap()", 1)])
def test_threads_share_one_heap_once_asked_to(first, heaps):
    command = [sys.executable, "-c", THREAD.format(first=first)]
    done = subprocess.run(command, env=environment(MALLOC_ARENA_MAX=8), capture_output=True, check=True)
    assert done.stderr.count(b"Arena ") == heaps
