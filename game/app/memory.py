"""This process's memory."""

import ctypes
import gc
import re
import sys
from pathlib import Path


def settle_after_start() -> None:
    """Collect garbage at the usual pace again, but never sweep what the imports made."""
    gc.freeze()
    gc.set_threshold(700)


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
