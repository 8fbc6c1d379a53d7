"""The stated limits, and the refusal of a job that cannot fit in memory."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.support.errors import InputError
from core.support.threads import THREADS

ROWS = 200_000_000
COLUMNS = 5_000
CELLS = 4_000_000_000
CELL_LENGTH = 1_000_000
LINE_BYTES = 32 * 2**20
CLASSES = 1_000
COMPONENTS = 100
UNPACKED_BYTES = 32 * 2**30

_NOT_WORTH_ASKING = 16 * 2**20
# Polars and calamine end the process when an allocation fails, so the last of the memory is never promised.
_LIBRARY_ADDRESSES, _THREAD_ADDRESSES = 256 * 2**20, 72 * 2**20
_RESERVE = 128 * 2**20
_CGROUPS = Path("/sys/fs/cgroup")
_MEMBERSHIP = Path("/proc/self/cgroup")


def require_shape(rows: int, columns: int) -> None:
    """Raise `InputError` for a table past the limits."""
    if columns > COLUMNS:
        raise InputError("The table has {n:,} columns, and the limit is {limit:,}.", n=columns, limit=COLUMNS)
    if rows > ROWS:
        raise InputError("The table has more than {limit:,} rows, which is the limit.", limit=ROWS)
    if rows * columns > CELLS:
        raise InputError("The table has more than {limit:,} cells, which is the limit.", limit=CELLS)


def require_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise InputError(
            "The file holds about {size:,.0f} GB when unpacked, and the limit is {limit:,.0f} GB.",
            size=size / 2**30,
            limit=UNPACKED_BYTES / 2**30,
        )


def require_memory(needed_bytes: int, mapped: bool = False) -> None:
    """Raise `InputError` when that much more memory is not to be had. A mapped file needs only addresses."""
    if needed_bytes > _NOT_WORTH_ASKING and needed_bytes > (free := available_memory(mapped)):
        raise InputError(
            "This needs about {needed:,.0f} MB of memory, and only {free:,.0f} MB is free. "
            "Close other programs, or use fewer rows or columns.",
            needed=needed_bytes / 2**20,
            free=free / 2**20,
        )


def available_memory(mapped: bool = False) -> int:
    """The bytes left under the tightest of free memory, the process's own caps and its container's."""
    import psutil

    rooms = [sys.maxsize if mapped else psutil.virtual_memory().available]
    if sys.platform == "linux":
        process = psutil.Process()
        used = process.memory_info()
        # Libraries that load late, and threads that start late, abort if they cannot reserve their addresses.
        unstarted = max(0, 4 * (THREADS + 1) - process.num_threads())
        addresses = used.vms + _LIBRARY_ADDRESSES + unstarted * _THREAD_ADDRESSES
        caps = {psutil.RLIMIT_AS: addresses} | ({} if mapped else {psutil.RLIMIT_DATA: used.data})
        for cap, taken in caps.items():
            if (limit := process.rlimit(cap)[0]) != psutil.RLIM_INFINITY:
                rooms.append(limit - taken)
        rooms.extend(() if mapped else _cgroup_rooms())
    return int(max(0, min(rooms) - _RESERVE))


def _cgroup_rooms() -> Iterator[int]:
    """What is left in this process's control group and each one above it, in either version's layout."""
    memberships = _MEMBERSHIP.read_text().splitlines() if _MEMBERSHIP.exists() else []
    for _, controllers, group in (line.split(":", 2) for line in memberships):
        if not controllers:
            root, limit, usage, cache = _CGROUPS, "max", "current", "inactive_file"
        elif "memory" in controllers.split(","):
            root, limit, usage = _CGROUPS / "memory", "limit_in_bytes", "usage_in_bytes"
            cache = "total_inactive_file"
        else:
            continue
        inner = Path(group.lstrip("/"))
        for folder in (root / level for level in (inner, *inner.parents)):
            with suppress(OSError, ValueError):  # No such level here, or its limit is "max".
                cap, used = (int((folder / f"memory.{name}").read_text()) for name in (limit, usage))
                details = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
                yield cap - used + int(details.get(cache, 0))
