"""Copying records out of a text end to end. Slicing them in Python would hold every other thread up."""

import numba
import numpy as np

from core.support.arrays import Integers
from core.tables.text.records import Text


def joined(text: Text, starts: Integers, ends: Integers, newline: bytes) -> bytes:
    """Each record, and a line end after it."""
    copy = np.empty(int((ends - starts).sum()) + len(starts) * len(newline), np.uint8)
    source = np.frombuffer(memoryview(text).toreadonly(), np.uint8)
    _copy_records(source, starts, ends, np.frombuffer(newline, np.uint8), copy)
    return copy.tobytes()


@numba.njit(nogil=True, cache=True)
def _copy_records(
    text: Integers, starts: Integers, ends: Integers, newline: Integers, copy: Integers
) -> None:
    at = 0
    for index in range(len(starts)):
        for piece in (text[starts[index] : ends[index]], newline):
            place = copy[at:]
            for offset in range(len(piece)):
                place[offset] = piece[offset]
            at += len(piece)
