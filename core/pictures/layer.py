"""Rows as they are plotted."""

from dataclasses import dataclass

from core.pictures.colouring import Codes
from core.support.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Layer:
    points: Floats
    """One row per axis."""
    codes: Codes
    rows: Integers
    other_classes: bool = False

    def subset(self, positions: Integers) -> Layer:
        points = self.points.take(positions, axis=1)
        return Layer(points, self.codes[positions], self.rows[positions], self.other_classes)


def to_pixels(affine: Floats, points: Floats) -> Floats:
    """`affine` takes (x, y, z, 1) to the plot's pixels. Axes that the points lack count as 0."""
    return affine[:, : len(points)] @ points + affine[:, 3:]
