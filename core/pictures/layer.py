"""Rows as they are plotted, and which of a very long table's rows those are."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.support.arrays import Flags, Floats, Integers

MOST_DRAWN = 2_000_000
"""Several to a pixel already. More would cost memory and time, and change no picture."""

Codes = NDArray[np.uint8]
"""Each row's position in the legend."""
Part = slice | Integers
"""Rising positions."""


@dataclass(frozen=True, eq=False)
class Layer:
    points: Floats
    """One row per axis."""
    codes: Codes
    rows: Integers
    other_classes: bool = False
    undrawn: int = 0
    """Further rows that these stand for."""

    @property
    def total(self) -> int:
        return len(self.rows) + self.undrawn

    def subset(self, positions: Integers) -> Layer:
        points = self.points.take(positions, axis=1)
        return Layer(points, self.codes[positions], self.rows[positions], self.other_classes)

    def within(self, rising: Integers) -> Layer:
        return self.subset(np.flatnonzero(among(self.rows, rising)))

    def standing_for(self, total: int) -> Layer:
        return replace(self, undrawn=total - len(self.rows))


def among(values: Integers, rising: Integers) -> Flags:
    """`np.isin` in memory that does not grow with `rising`."""
    if not len(rising):
        return np.zeros(len(values), bool)
    return np.asarray(rising[places_in(rising, values)] == values)


def places_in(rising: Integers, values: Integers) -> Integers:
    # In its own type, or NumPy would convert the whole of `rising` first.
    return np.searchsorted(rising, values.astype(rising.dtype, copy=False)).clip(max=len(rising) - 1)


def spread_rows(count: int, most: int) -> Integers:
    """All rows, or one at random from each stretch: a stride could fall in step with the file's order."""
    if count <= most:
        return np.arange(count)
    edges = np.arange(most + 1) * count // most
    return np.random.default_rng(0).integers(edges[:-1], edges[1:])


def drawn_part(count: int, share: float = 1) -> Part:
    """Of so many rows, which may take that share of the most that are drawn."""
    most = max(int(share * MOST_DRAWN), 1)
    return slice(None) if count <= most else spread_rows(count, most)


def to_pixels(affine: Floats, points: Floats) -> Floats:
    """`affine` takes (x, y, z, 1) to the plot's pixels. Axes that the points lack count as 0."""
    return affine[:, : len(points)] @ points + affine[:, 3:]
