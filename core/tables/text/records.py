"""Finding where the records of delimited text start and end."""

import mmap
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.support import limits
from core.support.arrays import Flags, Integers
from core.support.errors import ImportChoiceError, InputError
from core.tables.text.dialect import ALIGNED, Dialect

Text = bytes | mmap.mmap
"""Always UTF-8."""

_LF, _CR, _QUOTE = b'\n\r"'


@dataclass(frozen=True, eq=False)
class Block:
    """Some whole records, without the blank ones. `ends` leave out the line ends."""

    starts: Integers
    ends: Integers
    tidy: bool
    """Whether polars can parse its records, once any aligned ones are squeezed."""
    gapless: bool
    """Whether the text from the first record to the last can be parsed as it stands."""


def count(text: Text, byte: int, start: int, stop: int) -> int:
    array = np.frombuffer(text, np.uint8)[start:stop]
    return sum(int(np.count_nonzero(array[at : at + 2**20] == byte)) for at in range(0, len(array), 2**20))


def line_ends(text: Text, start: int, stop: int) -> int:
    return max(count(text, _LF, start, stop), count(text, _CR, start, stop))


def line_number(text: Text, offset: int) -> int:
    return 1 + line_ends(text, 0, offset)


def _too_long(text: Text, offset: int) -> InputError:
    return InputError(
        "Line {line:,} is longer than the limit of {limit} MB.",
        line=line_number(text, offset),
        limit=limits.LINE_BYTES // 2**20,
    )


_LINE_END = re.compile(rb"\r\n?|\n")


def end_of_line(text: Text, offset: int) -> int:
    if match := _LINE_END.search(text, offset, offset + limits.LINE_BYTES):
        return match.end()
    if len(text) - offset > limits.LINE_BYTES:
        raise _too_long(text, offset)
    return len(text)


@dataclass(frozen=True, eq=False)
class Stretch:
    """A piece of the text that starts and stops between records."""

    start: int
    stop: int
    quotes: Integers | None = None
    """The offsets of its quotation marks from `start`, if they all pair up."""
    records: Integers | None = None
    """Otherwise, each record's start and end."""


def stretches(text: Text, start: int, size: int, dialect: Dialect) -> Iterator[Stretch]:
    while start < len(text):
        stop = end_of_line(text, min(start + size, len(text)))
        stretch = Stretch(start, stop)
        if not dialect.weka and text.find(b'"', start, stop) >= 0:
            stretch = _paired(text, start, stop, dialect) or _matched(text, start, stop, dialect)
        yield stretch
        start = stretch.stop


def _paired(text: Text, start: int, stop: int, dialect: Dialect) -> Stretch | None:
    array = np.frombuffer(text, np.uint8)[start:stop]
    quotes = np.flatnonzero(array == _QUOTE)
    beside = np.zeros(256, bool)
    beside[[_LF, _CR, _QUOTE, *dialect.mark]] = True
    before, after = array.take(quotes[0::2] - 1, mode="clip"), array.take(quotes[1::2] + 1, mode="clip")
    if not (beside[before].all() and beside[after].all()):
        return None
    if len(quotes) % 2:  # The cut fell inside a cell, so it moves back to the last line end outside one.
        breaks = np.flatnonzero(array == _LF)
        breaks = breaks[np.searchsorted(quotes, breaks) % 2 == 0]
        if not len(breaks):
            return None
        stop, quotes = start + int(breaks[-1]) + 1, quotes[quotes < breaks[-1]]
    return Stretch(start, stop, quotes=quotes)


def _matched(text: Text, start: int, stop: int, dialect: Dialect) -> Stretch:
    spans = []
    for match in dialect.record.finditer(text, start):
        spans.append(match.span(1))
        if match.end() >= stop:
            break
    return Stretch(start, match.end(), records=np.array(spans))


def block_of(text: Text, stretch: Stretch, dialect: Dialect) -> Block:
    start, stop = stretch.start, stretch.stop
    array = np.frombuffer(text, np.uint8)[start:stop]
    tidy = stretch.records is None and (dialect.separator != ALIGNED or stretch.quotes is None)
    if dialect.weka:
        tidy = tidy and all(text.find(quote, start, stop) < 0 for quote in (b"'", b'"'))
    if stretch.records is not None:
        starts, ends, gapless = stretch.records[:, 0] - start, stretch.records[:, 1] - start, False
    else:
        starts, ends, gapless = _lines(array, stretch.quotes, text.find(b"\r", start, stop) >= 0)
    blank = _blank(array, starts, ends, dialect)
    if blank.any():
        starts, ends, gapless = starts[~blank], ends[~blank], False
    return Block(starts + start, ends + start, tidy, gapless)


def first_blocks(text: Text, start: int, dialect: Dialect, rows: int, most_bytes: int = 2**62) -> list[Block]:
    """The first `rows` records; or fewer, but at least three, once they fill `most_bytes`."""
    blocks, found, size = [], 0, 0
    for stretch in stretches(text, start, 2**15, dialect):
        block = block_of(text, stretch, dialect)
        if len(block.starts):
            blocks.append(
                replace(block, starts=block.starts[: rows - found], ends=block.ends[: rows - found])
            )
        found, size = found + len(block.starts), size + int((block.ends - block.starts).sum())
        if found >= rows or (found >= 3 and size > most_bytes):
            break
    return blocks


def without(text: Text, block: Block, record: bytes) -> Block:
    array = np.frombuffer(text, np.uint8)
    same = np.flatnonzero(block.ends - block.starts == len(record))
    for offset, byte in enumerate(record):
        if not len(same := same[array[block.starts[same] + offset] == byte]):
            return block
    return Block(np.delete(block.starts, same), np.delete(block.ends, same), block.tidy, gapless=False)


def _positions(array: Integers, byte: int) -> Integers:
    """Where the byte stands. Searching packed bits is twice as quick as `flatnonzero` on the whole."""
    packed = np.concatenate(
        [np.packbits(array[at : at + 2**21] == byte) for at in range(0, len(array), 2**21)]
    )
    groups = np.flatnonzero(packed != 0)
    bits = np.flatnonzero(np.unpackbits(packed[groups]).view(bool))
    return groups[bits >> 3] * 8 + (bits & 7)


def _lines(array: Integers, quotes: Integers | None, has_returns: bool) -> tuple[Integers, Integers, bool]:
    breaks = _positions(array, _LF)
    lone = breaks[:0]
    if has_returns:
        returns = _positions(array, _CR)
        lone = returns[array.take(returns + 1, mode="clip") != _LF]
        breaks = np.sort(np.concatenate([breaks, lone])) if len(lone) else breaks
    if quotes is not None:
        breaks = breaks[np.searchsorted(quotes, breaks) % 2 == 0]
    ends = breaks - ((array[breaks] == _LF) & (array.take(breaks - 1, mode="clip") == _CR))
    if not len(breaks) or breaks[-1] < len(array) - 1:
        ends, breaks = np.append(ends, len(array)), np.append(breaks, len(array))
    return np.append(0, breaks[:-1] + 1), ends, not len(lone)


def _blank(array: Integers, starts: Integers, ends: Integers, dialect: Dialect) -> Flags:
    solid = np.ones(256, bool)
    solid[list(b' \t\r\n\x1a"' + dialect.mark)] = False
    blank = starts == ends
    # Nearly every record has something solid near one of its ends.
    doubtful = np.flatnonzero(~blank & ~solid[array.take(starts, mode="clip")])
    for step in (1, 2):
        doubtful = doubtful[~solid[array[np.maximum(ends[doubtful] - step, starts[doubtful])]]]
    if len(doubtful):
        doubtful = doubtful[~np.logical_or.reduceat(solid[array], starts)[doubtful]]
        quoted = np.logical_or.reduceat(array == _QUOTE, starts)[doubtful]
        blank[doubtful[~quoted]] = True
        for row in doubtful[quoted]:
            blank[row] = dialect.is_blank(array[starts[row] : ends[row]].tobytes())
    if dialect.weka:
        first = array.take(starts, mode="clip")
        for row in np.flatnonzero((first == ord("%")) | ~solid[first]):
            blank[row] = dialect.is_blank(array[starts[row] : ends[row]].tobytes())
    return blank


def slices(text: Text, starts: Integers, ends: Integers) -> list[bytes]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def checked(text: Text, block: Block, width: int, dialect: Dialect) -> tuple[list[bytes], bool]:
    """The block's records, tidied, and whether some end in spare separators. Refuses ragged ones."""
    overlong = False
    records = slices(text, block.starts, block.ends)
    tidied = []
    for index, record in enumerate(records):
        tidied.append(tidy := dialect.tidied(record))
        if dialect.leaves_quote_open(record):
            raise ImportChoiceError(
                "Line {line:,} opens a quotation mark that is not closed at the end of its cell: {text}",
                line=line_number(text, int(block.starts[index])),
                text=record[:80].decode(errors="ignore"),
            )
        if tidy.count(dialect.mark) < width or len(cells := dialect.split(record)) <= width:
            continue
        overlong = True
        if b"".join(cells[width:]).strip():
            raise ImportChoiceError(
                "Line {line:,} has {found:,} cells, but the table has {width:,} {width:column|columns}: "
                "“{text}”. Check the separator and the rows to skip, or put quotation marks round a cell "
                "that holds the separator.",
                line=line_number(text, int(block.starts[index])),
                found=len(cells),
                width=width,
                text=record[:80].decode(errors="ignore"),
            )
    return tidied, overlong
