"""Runs the kernels over a matrix, in pieces that depend on its size alone."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np

from core.mixture.algebra import factorise
from core.mixture.kernels import CROSS, DIAGONAL, HEAD, MEAN, sweep
from core.mixture.lanes import GROUPS
from core.mixture.model import MixtureModel
from core.settings.choices import Family
from core.support.arrays import Floats, Integers
from core.support.threads import parallel_map

TILTED = (Family.FULL, Family.SHARED_FULL)
SHARED = (Family.SHARED_FULL, Family.SHARED_DIAGONAL)

Result = TypeVar("Result")
Pulse = Callable[[], None]
"""Called between pieces of work. It raises to cancel."""

_SHORTEST_PIECE, _LONGEST_PIECE = 3e-4, 1e-2  # Seconds, roughly.
_WORTH_A_THREAD = 1e-3
_PIECES_AT_ONCE = 16
_NO_MOMENTS, _NO_COMPONENT, _NO_POSTERIOR = np.empty((0, 0, 0)), np.empty(0, np.int16), np.empty((0, 0))


def blank(components: int, columns: int, tilted: bool) -> Floats:
    """Zeros in the kernels' layout."""
    return np.zeros((components, CROSS + columns * tilted, columns))


def pack(mixture: MixtureModel) -> Floats:
    parameters = blank(*mixture.means.shape, mixture.family in TILTED)  # type: ignore[call-arg]
    parameters[:, HEAD, 0] = np.maximum(mixture.weights, 1e-300)
    parameters[:, MEAN] = mixture.means
    parameters[:, DIAGONAL] = mixture.covariances.diagonal(axis1=1, axis2=2)
    if mixture.family in TILTED:
        parameters[:, CROSS:] = np.triu(mixture.covariances, 1)
    return parameters


def unpack(parameters: Floats, family: Family) -> MixtureModel:
    components, _, columns = parameters.shape
    if family in TILTED:
        upper = np.triu(parameters[:, CROSS:], 1)
        covariances = upper + upper.transpose(0, 2, 1)
    else:
        covariances = np.zeros((components, columns, columns))
    covariances.reshape(components, -1)[:, :: columns + 1] = parameters[:, DIAGONAL]
    return MixtureModel(family, parameters[:, HEAD, 0].copy(), parameters[:, MEAN].copy(), covariances)


@dataclass(frozen=True, eq=False, slots=True)
class Density:
    """A mixture in the form that the kernels evaluate."""

    values: Floats
    anchor: int = -1

    @property
    def pivots(self) -> Floats:
        """Each component's variance in each column, given the columns before it."""
        return 0.5 / self.values[:, DIAGONAL] ** 2


def density_of(parameters: Floats, family: Family, floors: Floats) -> Density:
    """Raises any variance in `parameters` that is under its floor."""
    components, parts, columns = parameters.shape
    # Measuring from the heaviest component keeps a far outlier from costing the others their precision.
    anchor = int(parameters[:, HEAD, 0].argmax()) if family is Family.SHARED_FULL else -1
    values = np.zeros((components, parts + (anchor >= 0), columns))
    factorise(parameters, floors, anchor, values)
    return Density(values, anchor)


def spread_out[Result](function: Callable[[int], Result], items: range, seconds_each: float) -> list[Result]:
    """Uses threads only for work that outweighs handing Python's lock back and forth."""
    return parallel_map(function, items) if seconds_each > _WORTH_A_THREAD else list(map(function, items))


def _aligned(*shape: int) -> Floats:
    size = int(np.prod(shape))
    memory = np.zeros(size + 8)
    return memory[-memory.ctypes.data % 64 // 8 :][:size].reshape(shape)


@lru_cache(maxsize=32)
def _scratch(thread: int, columns: int, components: int) -> tuple[Floats | Integers, ...]:
    # Narrow blocks fit the first-level cache. Wide ones cannot, and gain more from long loops.
    rows = 512 if columns < 5 else 256 if columns < 16 else min(1024, max(64, 1024 // columns * 64))
    stride = rows + 8  # A power of two would put every column in the same cache sets.
    shapes = (columns, stride), (columns, stride), (1, GROUPS * rows), (components, stride)
    return *(_aligned(*shape) for shape in shapes), np.zeros(rows, np.int32)


class Rows:
    """A matrix as the kernels read it. Row-major and column-major float64 are used without a copy."""

    def __init__(self, matrix: Floats, pulse: Pulse) -> None:
        self.matrix = np.asarray(matrix, np.float64)
        self.count, self.columns = matrix.shape
        self.pulse = pulse
        self._by_column = self.matrix.flags.f_contiguous or not self.matrix.flags.c_contiguous
        self._cells = np.ascontiguousarray(self.matrix.T if self._by_column else self.matrix).view()
        self._cells.flags.writeable = False  # Or a read-only matrix would compile the kernel again.

    def subset(self, rows: Integers) -> Rows:
        taken = self._cells.take(rows, axis=1).T if self._by_column else self._cells[rows]
        return Rows(np.asfortranarray(taken), self.pulse)

    def seconds(self, components: int, tilted: bool) -> float:
        """The rough cost of one pass, which sizes pieces of work."""
        return 1e-9 * self.count * components * (0.7 + self.columns * (0.2 + 0.015 * self.columns * tilted))

    def moments(self, density: Density, tilted: bool) -> tuple[Floats, float, float]:
        """The moments, the log-likelihood, and the summed log of each row's largest posterior."""
        components = len(density.values)

        def measure(piece: range) -> tuple[Floats, Floats]:
            moments = blank(components, self.columns, tilted)
            return moments, self._sweep(piece, density, moments, _NO_COMPONENT, _NO_POSTERIOR)

        pieces = self._pieces(components, tilted)
        if len(pieces) == 1:
            moments, sums = measure(pieces[0])
        else:
            moments, sums = blank(components, self.columns, tilted), np.zeros(2)
            for first in range(0, len(pieces), _PIECES_AT_ONCE):
                for more_moments, more_sums in parallel_map(measure, pieces[first : first + _PIECES_AT_ONCE]):
                    moments += more_moments
                    sums += more_sums
        peaks, doubt = sums.tolist()
        return moments, peaks + doubt, -doubt

    def classify(self, density: Density, every_posterior: bool = False) -> tuple[Integers, Floats]:
        """Each row's likeliest component, and a column of its posterior or one for every component."""
        components, parts, _ = density.values.shape
        component = np.empty(self.count, np.int16)
        posterior = np.empty((self.count, components if every_posterior else 1))
        parallel_map(
            lambda piece: self._sweep(piece, density, _NO_MOMENTS, component, posterior),
            self._pieces(components, parts > CROSS),
        )
        return component, posterior

    def _pieces(self, components: int, tilted: bool) -> list[range]:
        seconds = self.seconds(components, tilted)
        if seconds < 2 * _SHORTEST_PIECE:
            return [range(self.count)]
        pieces = 2
        while seconds / pieces > (2 * _SHORTEST_PIECE if pieces < 8 else _LONGEST_PIECE):
            pieces *= 2
        size = (self.count // pieces // 32 + 1) * 32
        return [range(start, min(start + size, self.count)) for start in range(0, self.count, size)]

    def _sweep(self, piece: range, density: Density, *outputs: Floats | Integers) -> Floats:
        self.pulse()
        sums = np.zeros(2)
        scratch = _scratch(threading.get_ident(), self.columns, len(density.values))
        sweep(
            self._cells,
            self._by_column,
            piece.start,
            piece.stop,
            density.values,
            density.anchor,
            *scratch,
            sums,
            *outputs,
        )
        return sums
