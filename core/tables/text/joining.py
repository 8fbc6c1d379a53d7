"""Copying records out of a text end to end. Slicing them in Python would hold every other thread up."""

import numba
import numpy as np

from core.support.arrays import Integers
from core.tables.text.records import Text

type Cuts = tuple[Text, Integers, Integers]
"""A text, and where each of its pieces starts and ends."""


def joined(records: Cuts, tails: Cuts) -> bytes:
    """Each record, and then its tail."""
    if len(records[1]) != len(tails[1]):
        raise ValueError("Every record needs one tail.")
    copy = np.empty(sum(int((ends - starts).sum()) for _, starts, ends in (records, tails)), np.uint8)
    text, tail_text = (np.frombuffer(memoryview(each[0]).toreadonly(), np.uint8) for each in (records, tails))
    _interleave(text, *records[1:], tail_text, *tails[1:], copy)
    return copy.tobytes()


def repeated(tail: bytes, count: int) -> Cuts:
    return tail, np.zeros(count, np.int64), np.full(count, len(tail))


def parted(text: bytes, mark: bytes, skip: int) -> Cuts:
    """What comes before each `mark`, less its first `skip` bytes."""
    array = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(array[: len(text) - len(mark) + 1] == mark[0])
    for offset, byte in enumerate(mark):
        ends = ends[array[ends + offset] == byte]
    return text, np.append(0, ends + len(mark))[:-1] + skip, ends


@numba.njit(nogil=True, cache=True)
def _interleave(
    text: Integers,
    starts: Integers,
    ends: Integers,
    tails: Integers,
    tail_starts: Integers,
    tail_ends: Integers,
    copy: Integers,
) -> None:
    at = 0
    for row in range(len(starts)):
        for piece in (text[starts[row] : ends[row]], tails[tail_starts[row] : tail_ends[row]]):
            place = copy[at:]
            for offset in range(len(piece)):
                place[offset] = piece[offset]
            at += len(piece)
