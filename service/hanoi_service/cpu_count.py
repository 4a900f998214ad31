"""How many processes this machine can keep busy."""

import math
import os
from contextlib import suppress
from pathlib import Path

# Files that hold a CPU quota and its period, in cgroup v2 and v1.
_QUOTAS = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may run on, within a container's CPU quota."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    for names in _QUOTAS:
        with suppress(OSError, ValueError):  # no such file, or no quota: "max"
            quota, period = map(
                int, " ".join((cgroup / name).read_text() for name in names).split()
            )
            if quota > 0:
                cores = min(cores, math.ceil(quota / period))
    return cores
