"""Runs the kernels over a matrix, in chunks that depend on its size alone."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.mixture.algebra import factorise
from core.mixture.families import FAMILIES, TINY, CovarianceFamily
from core.mixture.kernels import sweep
from core.mixture.layout import DIAGONAL
from core.mixture.model import MixtureModel
from core.mixture.simd import REGISTERS
from core.support.arrays import Floats, Integers
from core.support.threads import parallel_map

type Pulse = Callable[[], None]
"""Called between chunks of work. It raises to cancel."""

# Seconds, roughly. A shorter chunk is mostly Python's overhead, and a longer one delays cancelling.
_SHORTEST_CHUNK, _LONGEST_CHUNK = 3e-4, 1e-2
_WORTH_A_THREAD = 1e-3
_CHUNKS_AT_ONCE = 16
"""Bounds the moments that wait to be added up."""
_NO_MOMENTS, _NO_COMPONENT = np.empty((0, 0, 0)), np.empty(0, np.int16)
_NO_POSTERIOR, _NO_LOG_DENSITY = np.empty((0, 0)), np.empty(0)


@dataclass(frozen=True, eq=False, slots=True)
class Density:
    """A mixture in the form that the kernels evaluate."""

    family: CovarianceFamily
    values: Floats
    """(K, parts, d), as layout.py describes."""
    anchor: int = -1

    @classmethod
    def of(cls, family: CovarianceFamily, parameters: Floats, floors: Floats) -> Density:
        """Raises any variance in `parameters` whose pivot is under its entry in (K, d) `floors`."""
        components, parts, columns = parameters.shape
        anchor = family.anchor(parameters)
        values = np.zeros((components, parts + (anchor >= 0), columns))
        factorise(parameters, floors, anchor, values)
        return cls(family, values, anchor)

    @classmethod
    def of_model(cls, mixture: MixtureModel) -> Density:
        family = FAMILIES[mixture.family]
        return cls.of(family, family.pack(mixture), np.full(mixture.means.shape, TINY))

    @property
    def components(self) -> int:
        return len(self.values)

    @property
    def pivots(self) -> Floats:
        """(K, d): each component's variance in each column, given the columns before it."""
        return 0.5 / self.values[:, DIAGONAL] ** 2


def map_by_cost[Result](function: Callable[[int], Result], items: range, seconds_each: float) -> list[Result]:
    """Uses threads only for work that outweighs handing Python's lock back and forth."""
    return parallel_map(function, items) if seconds_each > _WORTH_A_THREAD else list(map(function, items))


def _aligned(rows: int, columns: int) -> Floats:
    """Zeros that start on a cache line."""
    memory = np.zeros(rows * columns + 8)
    return memory[-memory.ctypes.data % 64 // 8 :][: rows * columns].reshape(rows, columns)


class _Workspace(threading.local):
    """Each thread's buffers for `sweep`."""

    def __init__(self, columns: int) -> None:
        # Narrow blocks fit the first-level cache. Wide ones cannot, and gain more from long loops.
        rows = 512 if columns < 5 else 256 if columns < 16 else min(1024, max(64, 1024 // columns * 64))
        self._stride = rows + 8  # A power of two would put every column in the same cache sets.
        self._block, self._centred = _aligned(columns, self._stride), _aligned(columns, self._stride)
        self._weighted, self._shares = _aligned(1, REGISTERS * rows), _aligned(1, self._stride)
        self._places = np.zeros(rows, np.int32)

    def buffers(self, components: int) -> tuple[Floats | Integers, ...]:
        if components > len(self._shares):
            self._shares = _aligned(components, self._stride)
        return self._block, self._centred, self._weighted, self._shares[:components], self._places


class Observations:
    """An (n, d) matrix as the kernels read it. Row-major and column-major float64 are used without a copy."""

    def __init__(self, matrix: Floats, pulse: Pulse, workspace: _Workspace | None = None) -> None:
        self.matrix = np.asarray(matrix, np.float64)
        self.count, self.columns = matrix.shape
        self.pulse = pulse
        self._workspace = workspace or _Workspace(self.columns)
        self._by_column = self.matrix.flags.f_contiguous or not self.matrix.flags.c_contiguous
        self._cells = np.ascontiguousarray(self.matrix.T if self._by_column else self.matrix).view()
        self._cells.flags.writeable = False  # Or a read-only matrix would compile the kernel again.

    def subset(self, rows: Integers) -> Observations:
        taken = self._cells.take(rows, axis=1).T if self._by_column else self._cells[rows]
        return Observations(np.asfortranarray(taken), self.pulse, self._workspace)

    def seconds(self, components: int, family: CovarianceFamily) -> float:
        """The rough cost of one pass. It sizes chunks, so it is a formula and never a measurement."""
        per_column = 0.2 + 0.015 * family.cross_parts(self.columns)
        return 1e-9 * self.count * components * (0.7 + self.columns * per_column)

    def moments(self, density: Density, family: CovarianceFamily) -> tuple[Floats, float, float]:
        """The E-step: the moments that `family` needs, the log-likelihood, and the summed log of each row's
        largest posterior."""

        def measure(chunk: range) -> tuple[Floats, Floats]:
            moments = family.zeros(density.components, self.columns)
            return moments, self._sweep(chunk, density, moments)

        chunks = self._chunks(density.components, family)
        if len(chunks) == 1:
            moments, sums = measure(chunks[0])
        else:
            moments, sums = family.zeros(density.components, self.columns), np.zeros(2)
            for first in range(0, len(chunks), _CHUNKS_AT_ONCE):
                for more_moments, more_sums in parallel_map(measure, chunks[first : first + _CHUNKS_AT_ONCE]):
                    moments += more_moments
                    sums += more_sums
        peaks, doubt = sums.tolist()
        return moments, peaks + doubt, -doubt

    def classify(self, density: Density, every_posterior: bool = False) -> tuple[Integers, Floats]:
        """Each row's likeliest component, (n,), and its posterior, (n, 1), or every posterior, (n, K)."""
        component = np.empty(self.count, np.int16)
        posterior = np.empty((self.count, density.components if every_posterior else 1))
        self._report(density, component=component, posterior=posterior)
        return component, posterior

    def log_densities(self, density: Density) -> Floats:
        """(n,): the log of the mixture's density at each row."""
        log_density = np.empty(self.count)
        self._report(density, log_density=log_density)
        return log_density

    def _report(self, density: Density, **outputs: Floats | Integers) -> None:
        parallel_map(
            lambda chunk: self._sweep(chunk, density, _NO_MOMENTS, **outputs),
            self._chunks(density.components, density.family),
        )

    def _chunks(self, components: int, family: CovarianceFamily) -> list[range]:
        seconds = self.seconds(components, family)
        if seconds < 2 * _SHORTEST_CHUNK:
            return [range(self.count)]
        chunks = 2
        while seconds / chunks > (2 * _SHORTEST_CHUNK if chunks < 8 else _LONGEST_CHUNK):
            chunks *= 2
        size = (self.count // chunks // 32 + 1) * 32  # Whole vectors, on the widest processor.
        return [range(start, min(start + size, self.count)) for start in range(0, self.count, size)]

    def _sweep(
        self,
        chunk: range,
        density: Density,
        moments: Floats,
        component: Floats | Integers = _NO_COMPONENT,
        posterior: Floats | Integers = _NO_POSTERIOR,
        log_density: Floats | Integers = _NO_LOG_DENSITY,
    ) -> Floats:
        self.pulse()
        sums = np.zeros(2)
        sweep(
            self._cells, self._by_column, chunk.start, chunk.stop, density.values, density.anchor,
            *self._workspace.buffers(density.components), sums, moments, component, posterior, log_density,
        )  # fmt: skip
        return sums
