"""Columns that are never whole in memory: their cells come a piece at a time."""

import io
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import batched

import numpy as np
import polars as pl

from core.support import scratch
from core.support.arrays import Integers
from core.support.threads import THREADS, parallel_map

PIECE_ROWS = 2**16

type Piece = Callable[[], pl.Series]


class Shelf:
    """Keeps the pieces of a table of `size` bytes: in memory if it fits, and else in a temporary file."""

    def __init__(self, size: int) -> None:
        self._file = None if scratch.fits(size) else scratch.temporary_file()
        self._lock = threading.Lock()
        if self._file:
            scratch.note_spill(self)
            weakref.finalize(self, self._file.close)

    def put(self, cells: pl.Series) -> Piece:
        if not (file := self._file):
            return lambda: cells
        name, stream = cells.name, io.BytesIO()
        cells.to_frame().write_ipc_stream(stream)
        with self._lock:
            start, size = file.seek(0, io.SEEK_END), stream.tell()
            scratch.write(file, stream.getbuffer())

        def fetch() -> pl.Series:
            with self._lock:
                file.seek(start)
                content = file.read(size)
            return pl.read_ipc_stream(content).to_series().alias(name)

        return fetch


@dataclass(frozen=True, eq=False)
class Pieces:
    name: str
    pieces: Sequence[Piece]
    bounds: Sequence[int]
    """The first row of each piece, and then the number of rows."""
    pulse: Callable[[], None] = lambda: None
    """Called for each piece of a pass, so that Cancel is heard."""

    @classmethod
    def of(cls, cells: pl.Series | Pieces, size: int = PIECE_ROWS) -> Pieces:
        if isinstance(cells, Pieces):
            return cells
        starts = range(0, len(cells) or 1, size)
        pieces: list[Piece] = [cells.slice(start, size).clone for start in starts]
        return cls(cells.name, pieces, [*starts, len(cells)])

    def __len__(self) -> int:
        return self.bounds[-1]

    def whole(self) -> pl.Series:
        return pl.concat([piece() for piece in self.pieces], rechunk=False)

    def each[Result](self, work: Callable[[pl.Series, slice], Result]) -> Iterator[Result]:
        """The results of `work` on each piece and its span of rows, in order and a few at a time."""

        def run(index: int) -> Result:
            self.pulse()
            return work(self.pieces[index](), slice(self.bounds[index], self.bounds[index + 1]))

        for some in batched(range(len(self.pieces)), 4 * THREADS, strict=False):
            yield from parallel_map(run, some)

    def mapped(self, change: Callable[[pl.Series], pl.Series]) -> Pieces:
        def changed(piece: Piece) -> Piece:
            return lambda: change(piece())

        return replace(self, pieces=list(map(changed, self.pieces)))

    def without_last(self) -> Pieces:
        *others, last = self.pieces
        return replace(self, pieces=[*others, lambda: last()[:-1]], bounds=[*self.bounds[:-1], len(self) - 1])


@dataclass(frozen=True, eq=False)
class PiecesStore:
    """Columns that are all cut at the same rows."""

    columns: Sequence[Pieces]

    @cached_property
    def _bounds(self) -> Integers:
        return np.array(self.columns[0].bounds)

    def take(self, rows: Integers) -> pl.DataFrame:
        order = np.argsort(rows, kind="stable")
        groups = np.split(rows[order], np.searchsorted(rows[order], self._bounds[1:-1]))
        wanted = [(at, some - self._bounds[at]) for at, some in enumerate(groups) if len(some)] or [(0, rows)]
        frame = pl.DataFrame(
            [pl.concat([each.pieces[at]().gather(some) for at, some in wanted]) for each in self.columns]
        )
        return frame[np.argsort(order)] if (rows[1:] < rows[:-1]).any() else frame
