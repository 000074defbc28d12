"""This process's memory."""

import ctypes
import gc
import platform
import re
import sys
from pathlib import Path

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def hurry_the_start() -> None:
    """It makes many objects and hardly any garbage, so looking for that would waste 0.1 s."""
    gc.set_threshold(500_000)


def settle_after_start() -> None:
    """Collect garbage at the usual pace again, but not in flight among what the imports made."""
    gc.freeze()
    gc.set_threshold(700)
    if _GLIBC:  # left to itself, it comes to put worlds in its heaps, which then can't shrink
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 2_000_000)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 8_000_000)


def sweep_after_a_flight() -> None:
    """Its parts refer to each other, so they, and perhaps a world, would stay for a long time."""
    if gc.get_freeze_count():  # only in the game: a script's garbage is its own business
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        if _GLIBC:  # which keeps what is freed below anything in use
            _GLIBC.malloc_trim(0)


def peak_rss_mb() -> float:
    if sys.platform == "win32":
        # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then eight sizes with the peak first.
        counters = (ctypes.c_size_t * 9)()
        ctypes.WinDLL("kernel32").K32GetProcessMemoryInfo(
            ctypes.c_void_p(-1), counters, ctypes.sizeof(counters)
        )
        return counters[1] / 1e6
    if sys.platform == "linux":
        # getrusage would count the memory of the process that started this one.
        found = re.search(rb"VmHWM:\s*(\d+)", Path("/proc/self/status").read_bytes())
        if found:
            return int(found[1]) * 1024 / 1e6
    import resource

    unit_bytes = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit_bytes / 1e6
