"""The rows of a text file, kept as its own bytes: exact to export, and smaller than a frame of strings."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from itertools import accumulate, batched, chain, pairwise

import numpy as np
import polars as pl

from core.support import limits, scratch
from core.support.arrays import Floats, Integers
from core.support.errors import ImportChoiceError
from core.support.messages import Message, Note
from core.support.progress import Checkpoint
from core.support.threads import THREADS, parallel_map
from core.tables.inference import numbers
from core.tables.inference.layout import repeats_note
from core.tables.pieces import Piece, Pieces, Shelf
from core.tables.table import Grid
from core.tables.text.dialect import ALIGNED, Dialect, parse
from core.tables.text.records import (
    Block,
    Stretch,
    Text,
    block_of,
    checked,
    count,
    first_blocks,
    line_number,
    slices,
    stretches,
    without,
)
from core.tables.text.swallowing import swallowing_notes, swallowing_records
from core.tables.waiting import report

_STRING_BYTES = 16


@dataclass(frozen=True)
class Spelling:
    """What it takes, beside the records, to write a delimited file as it came."""

    encoding: str
    marked: bool
    """Whether it starts with a byte-order mark."""
    newline: bytes
    final_newline: bool
    hint: bytes | None
    """A first line such as `sep=;`."""
    header: bytes | None


@dataclass(frozen=True, eq=False)
class TextStore:
    text: Text
    dialect: Dialect
    names: Sequence[str]
    starts: Integers
    ends: Integers
    tidy: bool
    rectangular: bool
    """Whether the header and every record have one cell for each name."""
    spelling: Spelling | None = None
    """`None` where the rows are exported as standard CSV."""

    def records(self, rows: Integers) -> list[bytes]:
        return slices(self.text, self.starts[rows], self.ends[rows])

    def take(self, rows: Integers) -> pl.DataFrame:
        records = self.records(rows)
        tidied = self.dialect.squeezed(records) if self.tidy else list(map(self.dialect.tidied, records))
        schema = dict.fromkeys(self.names, pl.String)
        frame = parse(tidied, schema, self.dialect, overlong=True, empty_as_null=False)
        return pl.DataFrame([cells.str.strip_chars(" \t") for cells in frame]) if self.dialect.weka else frame


def _block_bytes(width: int) -> int:
    """A wide table gets larger blocks, since each block costs a little for every column."""
    return min(max(2**23, width * 2**13), 2**25)


def _slips(found: list[tuple[int, Piece]], values: Floats) -> pl.DataFrame | None:
    """A few words are just reported. Many, or numbers in another spelling, call for the column's text."""
    good = sum(int(np.count_nonzero(~np.isnan(values[span]))) for span in scratch.spans(len(values)))
    if not numbers.are_rare(sum(count for count, _ in found), good):
        return None
    cells = pl.concat([piece() for _, piece in found]).struct.unnest()
    words = cells["text"].unique()
    return None if any(numbers.is_number(word) or len(word) > limits.CELL_LENGTH for word in words) else cells


@dataclass(frozen=True, eq=False)
class _Parsed:
    """What is left of a block once its plain numbers are stored."""

    words: dict[str, Piece]
    strays: dict[str, tuple[int, Piece]]
    """How many cells of each plain column turned out to hold something else, and their rows and text."""
    short: int
    first_short: list[int]
    """The offsets of the first records with too few cells."""
    swallowing: list[tuple[int, int]]
    tidy: bool
    rectangular: bool


@dataclass(frozen=True)
class Scanner:
    """Parses the records block by block, so that a column of plain numbers never exists as text."""

    text: Text
    dialect: Dialect
    names: Sequence[str]
    candidates: Collection[str]
    """The columns that may be read as numbers."""
    sample: Sequence[Sequence[str]]
    decimal: str
    checkpoint: Checkpoint
    headers: Sequence[bytes] = ()
    """Records to pass over wherever they recur."""

    def scan(
        self, start: int, most_rows: int | None, headings: Sequence[str | None], expected_cells: int
    ) -> Grid:
        """The records from `start` on, with a note on those that have under `expected_cells`."""
        blocks, repeats = self._blocks(start, most_rows)
        firsts = [0, *accumulate(len(block.starts) for block in blocks)]
        rows, words = firsts[-1], len(self._wordy)
        text_bytes = len(self.text) + len(self.text) * words // len(self.names)
        shelf = Shelf(text_bytes + rows * (16 + 8 * len(self.plain) + 2 * _STRING_BYTES * words))
        values = scratch.empty((len(self.plain), rows))
        starts, ends = scratch.empty((2, rows), np.int64)

        def fill(index: int) -> _Parsed:
            report(self.checkpoint, 0.3 + 0.6 * index / len(blocks))
            block, span = blocks[index], slice(firsts[index], firsts[index + 1])
            starts[span], ends[span] = block.starts, block.ends
            blocks[index] = replace(block, starts=starts[span], ends=ends[span])
            return self._parse(block, firsts[index], values[:, span], expected_cells, shelf)

        parts = parallel_map(fill, range(len(blocks)))
        tidy, rectangular = all(part.tidy for part in parts), all(part.rectangular for part in parts)
        store = TextStore(self.text, self.dialect, self.names, starts, ends, tidy, rectangular)
        notes = self._notes(parts, expected_cells)
        notes += swallowing_notes(self.text, [each for part in parts for each in part.swallowing])
        notes += [repeats_note(repeats)] * bool(repeats)
        slips = {
            name: _slips(found, row)
            for name, row in zip(self.plain, values, strict=True)
            if (found := [part.strays[name] for part in parts if name in part.strays])
        }
        spoilt = [name for name, cells in slips.items() if cells is None]
        cells = [
            pl.Series(name, row) for name, row in zip(self.plain, values, strict=True) if name not in spoilt
        ]
        texts = [part.words for part in parts]
        if spoilt:
            for some, more in zip(texts, self._as_text(store, spoilt, firsts, shelf), strict=True):
                some |= more
        return Grid(
            store,
            rows,
            chain(cells, self._words(texts, firsts)),
            dict(zip(self.names, headings, strict=True)),
            notes=notes,
            strays={name: cells for name, cells in slips.items() if cells is not None},
        )

    @cached_property
    def plain(self) -> list[str]:
        """The columns that hold only bare numbers and missing cells, as far as the sample shows."""
        digits = rf"[0-9]+(?:[{self.decimal}][0-9]*)?|[{self.decimal}][0-9]+"
        bare, code = re.compile(rf" *[-+]?(?:{digits})(?:[eE][-+]?[0-9]+)? *"), re.compile(numbers.CODE)
        found = []
        for index, name in enumerate(self.names):
            cells = {row[index] for row in self.sample if index < len(row)}
            values = [cell for cell in cells if not numbers.is_missing(cell)]
            is_bare = values and all(
                bare.fullmatch(value) and not code.match(value.strip()) for value in values
            )
            if is_bare and name in self.candidates:
                found.append(name)
        return found

    @cached_property
    def _missing(self) -> str | None:
        """The file's own word for a missing number."""
        return next((cell for row in self.sample for cell in row if cell and numbers.is_missing(cell)), None)

    @cached_property
    def _wordy(self) -> list[str]:
        plain = set(self.plain)
        return [name for name in self.names if name not in plain]

    def _blocks(self, start: int, most_rows: int | None) -> tuple[list[Block], int]:
        """The records, and how many repeats of the header were passed over."""

        def stored(block: Block) -> tuple[Block, int]:
            kept = reduce(partial(without, self.text), self.headers, block)
            spans = scratch.kept(np.stack([kept.starts, kept.ends]))
            return replace(kept, starts=spans[0], ends=spans[1]), len(block.starts) - len(kept.starts)

        def index(stretch: Stretch) -> tuple[Block, int]:
            report(self.checkpoint, 0.2 + 0.1 * stretch.start / len(self.text))
            return stored(block_of(self.text, stretch, self.dialect))

        if most_rows is not None:
            found = list(map(stored, first_blocks(self.text, start, self.dialect, most_rows)))
        else:
            found, rows, width = [], 0, len(self.names)
            pending = stretches(self.text, start, _block_bytes(width), self.dialect)
            for some in batched(pending, 2 * THREADS, strict=False):
                found += parallel_map(index, some)
                rows += sum(len(block.starts) for block, _ in found[-len(some) :])
                limits.require_shape(rows, width)
        return [block for block, _ in found if len(block.starts)], sum(count for _, count in found)

    def _parse(self, block: Block, first: int, values: Floats, expected_cells: int, shelf: Shelf) -> _Parsed:
        frame, overlong = None, False
        if block.tidy:
            whole = memoryview(self.text)[block.starts[0] : block.ends[-1]]
            joined = whole if block.gapless else b"\n".join(slices(self.text, block.starts, block.ends))
            with suppress(pl.exceptions.PolarsError):  # A record is too long: the slow way names it.
                frame = self._frame(block, self.dialect.squeezed([joined]))
        tidy = frame is not None
        if frame is None:
            records, overlong = checked(self.text, block, len(self.names), self.dialect)
            frame = self._frame(block, records, overlong)
        strays = {}
        columns = frame.to_dict()
        for name, column in zip(self.plain, values, strict=True):
            cells = columns[name]
            if cells.dtype == pl.String:
                text = cells.str.strip_chars()
                cells = numbers.parse_plain(text, self.decimal)
                rows = (cells.is_null() & text.is_not_null()).arg_true()
                words = text.gather(rows)
                is_stray = ~words.str.to_lowercase().is_in(list(numbers.MISSING_NUMBER))
                if is_stray.any():
                    found = pl.DataFrame({"row": rows + first, "text": words}).filter(is_stray)
                    strays[name] = found.height, shelf.put(found.to_struct())
            column[:] = cells.to_numpy()
        # Only a record whose last cell came out empty can be short.
        suspects = frame.to_series(-1).is_null().arg_true().to_numpy()
        if len(suspects) and tidy and self._has_every_separator(block):
            suspects = suspects[:0]
        records = slices(self.text, block.starts[suspects], block.ends[suspects])
        counts = np.array([len(self.dialect.split(record)) for record in records])
        short = block.starts[suspects[counts < expected_cells]]
        rectangular = not overlong and bool((counts >= len(self.names)).all())
        wordy = {name: shelf.put(columns[name]) for name in self._wordy}
        swallowing = swallowing_records(self.text, block, len(self.names), self.dialect)
        return _Parsed(wordy, strays, len(short), short[:5].tolist(), swallowing, tidy, rectangular)

    def _has_every_separator(self, block: Block) -> bool:
        span = block.starts[0], block.ends[-1]
        countable = block.gapless and self.dialect.separator != ALIGNED and self.text.find(b'"', *span) < 0
        return countable and count(self.text, self.dialect.mark[0], *span) == len(block.starts) * (
            len(self.names) - 1
        )

    def _frame(
        self, block: Block, records: Sequence[bytes | memoryview], overlong: bool = False
    ) -> pl.DataFrame:
        schema: dict[str, type[pl.DataType]] = dict.fromkeys(self.names, pl.String)
        # With decimal commas, polars would take the thousands point of 1.234 for a decimal point as well.
        if self.plain and (self.decimal == "." or self.text.find(b".", block.starts[0], block.ends[-1]) < 0):
            with suppress(pl.exceptions.PolarsError):
                typed = schema | dict.fromkeys(self.plain, pl.Float64)
                return parse(records, typed, self.dialect, self.decimal, overlong, missing=self._missing)
        return parse(records, schema, self.dialect, overlong=overlong)

    def _words(self, texts: list[dict[str, Piece]], firsts: list[int]) -> Iterator[pl.Series | Pieces]:
        """Each column is let go of as it is handed over. ARFF's reader has more to do to its own."""
        for name in list(texts[0] if texts else ()):
            cells = Pieces(name, [some.pop(name) for some in texts], firsts)
            yield cells.whole() if self.dialect.weka else cells

    def _as_text(
        self, store: TextStore, names: list[str], firsts: list[int], shelf: Shelf
    ) -> list[dict[str, Piece]]:
        def fetch(span: tuple[int, int]) -> dict[str, Piece]:
            report(self.checkpoint, 0.9)
            frame = store.take(np.arange(*span))
            return {name: shelf.put(frame.get_column(name)) for name in names}

        return parallel_map(fetch, pairwise(firsts))

    def _notes(self, parts: list[_Parsed], expected_cells: int) -> list[Note]:
        if not (total := sum(part.short for part in parts)):
            return []
        first = [offset for part in parts for offset in part.first_short][:5]
        if self.dialect.separator == ALIGNED:
            raise ImportChoiceError(
                "Line {line:,} has fewer than {width:,} cells, and with spaces between the cells there is no "
                "telling which are missing. Write ? for a missing cell, or check the import settings.",
                line=line_number(self.text, first[0]),
                width=expected_cells,
            )
        message = Message(
            "{n:,} {n:row has|rows have} fewer than {width:,} cells ({n:line|lines} {lines}). "
            "{n:It stays|They stay} in the table, with the last cells empty.",
            n=total,
            width=expected_cells,
            lines=", ".join([str(line_number(self.text, at)) for at in first] + ["…"] * (total > 5)),
        )
        return [Note(message)]
