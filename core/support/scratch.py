"""Working memory that overflows into private temporary files.

The files have no name, so the system removes them however the process ends. Where an array lies changes
nothing but speed: no size of a chunk, and no choice of method, may depend on it.
"""

import errno
import io
import mmap
import os
import sys
import tempfile
import threading
import weakref
from collections.abc import Buffer, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from math import prod
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from core.support import limits
from core.support.errors import InputError

LARGE = 9 * 2**20
"""Smaller arrays always stay in memory, and so does a chunk of one column."""
CHUNK_ROWS = 2**20
_SMALL = 2**16

_LIBRARIES = 2**28
_TABLE_SHARE, _ARRAY_SHARE = 1 / 7, 1 / 3
"""Of what the libraries leave of the budget. The rest is for the chunk that each thread has in hand."""

_budget: ContextVar[int | None] = ContextVar("budget", default=None)
_lock = threading.Lock()
_in_memory: list[tuple[weakref.ref[mmap.mmap], int]] = []
_on_disk: weakref.WeakKeyDictionary[object, int | None] = weakref.WeakKeyDictionary()
"""What holds a temporary file, and the budget that sent it there."""
_failures: list[BaseException] = []


def spans(count: int, size: int = CHUNK_ROWS) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def _room() -> int:
    """The budget is the job's own, or that of the large table that it works on, or half of what is free."""
    chosen = _budget.get() or min(filter(None, _on_disk.copy().values()), default=0)
    return (chosen or limits.available_memory() // 2) - _LIBRARIES


def is_spilling() -> bool:
    """Whether a table is open that is too large for its share of the memory."""
    return bool(_on_disk)


def fits(size: int) -> bool:
    """Whether a part of a table, of that many bytes, is to stay in memory."""
    return size < LARGE or size < _room() * _TABLE_SHARE


def require_room(size: int) -> None:
    """Refuses NumPy arrays of that many bytes, unless they would overflow to the disk."""
    if not is_spilling():
        limits.require_memory(size)


@contextmanager
def bounded(memory: int | None = None) -> Iterator[None]:
    """While a large table is open, NumPy's large arrays in this block overflow into temporary files.

    `memory` is the budget in bytes; without it, an outer block's holds. Threads need a copy of the context.
    """
    token, before = _budget.set(memory or _budget.get()), None
    if is_spilling():
        from core.support.allocator import set_handler

        before = set_handler(_handler())
    try:
        yield
    except Exception:
        # NumPy reports every failure of a handler, be it a full disk or Ctrl+C, as a lack of memory.
        if _failures:
            raise _failures[0] from None
        raise
    finally:
        _failures.clear()
        _budget.reset(token)
        if before is not None:
            set_handler(before)


@cache
def _handler() -> object:
    from core.support.allocator import make_handler

    return make_handler(_working_block, LARGE, _failures)


def _working_block(size: int) -> mmap.mmap:
    with _lock:
        _in_memory[:] = [each for each in _in_memory if each[0]() is not None]
        if size + sum(taken for _, taken in _in_memory) < _room() * _ARRAY_SHARE:
            _in_memory.append((weakref.ref(block := _anonymous(size)), size))
            return block
    return _filed(size)


def buffer(size: int) -> mmap.mmap:
    """Zeroed bytes for a part of a table."""
    return _anonymous(size) if fits(size) else _filed(size)


def gathered(chunks: Iterable[bytes]) -> bytes | mmap.mmap:
    """The chunks end to end, for a part of a table whose size is not known beforehand."""
    stream, pending, room = io.BytesIO(), iter(chunks), 0.0
    for chunk in pending:
        stream.write(chunk)
        if stream.tell() >= LARGE and stream.tell() >= (room := room or _room() * _TABLE_SHARE):
            with temporary_file() as file:
                write(file, stream.getvalue())
                stream.close()
                for later in pending:
                    write(file, later)
                return _mapped(file)
    return stream.getvalue()


def empty(shape: tuple[int, ...], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """An array for a part of a table. If one part is on the disk then all are, as small ones add up."""
    size = prod(shape) * np.dtype(dtype).itemsize
    if size < _SMALL or (not is_spilling() and fits(size)):
        return np.empty(shape, dtype)
    return np.frombuffer(_filed(size), dtype).reshape(shape)


def kept(array: NDArray[Any]) -> NDArray[Any]:
    """The array as a part of a table: moved to the disk if the rest is there."""
    if not is_spilling():
        return array
    copy = empty(array.shape, array.dtype)
    copy[...] = array
    return copy


def note_spill(holder: object) -> None:
    """While `holder` lives, a table counts as being on the disk."""
    _on_disk[holder] = _budget.get()


def folder() -> str:
    # On many Linux systems /tmp is itself held in memory.
    if sys.platform == "linux" and not os.environ.get("TMPDIR") and os.access("/var/tmp", os.W_OK):
        return "/var/tmp"
    return tempfile.gettempdir()


@contextmanager
def _disk_explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise InputError(
                "A table this large needs temporary files, which cannot be made in “{folder}”: {reason}. Set "
                "the environment variable TMPDIR to another folder.",
                folder=folder(),
                reason=error.strerror,
            ) from None
        raise InputError(
            "The disk is full: a table this large needs room for temporary files in “{folder}”. Nothing was "
            "changed. Free some space, or set the environment variable TMPDIR to a folder on a larger disk.",
            folder=folder(),
        ) from None


def _mapped(file: IO[bytes]) -> mmap.mmap:
    """The bytes of a temporary file, which last after it is closed."""
    limits.require_memory(file.seek(0, io.SEEK_END), mapped=True)
    if sys.platform == "win32":
        block = mmap.mmap(file.fileno(), 0)
    else:
        block = mmap.mmap(file.fileno(), 0, trackfd=False)
    note_spill(block)
    return _with_huge_pages(block)


def temporary_file() -> IO[bytes]:
    with _disk_explained():
        return tempfile.TemporaryFile(dir=folder(), buffering=0)


def write(file: IO[bytes], content: Buffer) -> None:
    """A disk that is nearly full takes only a part of a write, and refuses the next."""
    rest = memoryview(content)
    with _disk_explained():
        while rest:
            rest = rest[file.write(rest) :]


def _filed(size: int) -> mmap.mmap:
    # The space is claimed now, since a mapped page that finds the disk full ends the process.
    with _disk_explained(), temporary_file() as file:
        if sys.platform == "linux":
            os.posix_fallocate(file.fileno(), 0, size)
        else:
            for span in spans(size, LARGE):
                write(file, bytes(span.stop - span.start))
        return _mapped(file)


def _anonymous(size: int) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    return _with_huge_pages(mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE))


def _with_huge_pages(block: mmap.mmap) -> mmap.mmap:
    if sys.platform == "linux":
        with suppress(OSError):
            block.madvise(mmap.MADV_HUGEPAGE)  # Fewer page faults more than halve the time to fill it.
    return block
