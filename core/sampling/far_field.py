"""What a region feels of the regions that were improved before it.

Left alone, every region makes the same small error: it favours its own centre. Summed over a large table,
that would shrink the sample. So the finished regions' potential is tracked at a few landmark rows, and the
next region works against its interpolation (with the distance itself as the radial basis function).
"""

import numpy as np

from core.sampling.distances import TILE, add_potentials, fill_distances, tiled
from core.support.arrays import Floats

_RIDGE = 1e-3
"""Keeps repeated landmarks from making the system singular."""
_PUSH = 0.1
"""The charge at a region's centre for each unit of shrinkage. Far more, and regions overshoot in turn."""
_FURTHEST = 3
"""In mean radii, so that one outlier does not set the push."""


class Landmarks:
    def __init__(self, points: Floats) -> None:
        """`points` is (landmarks, axes)."""
        self.points, self.rows = points, np.arange(len(points))
        self.tiles = tiled(points, self.rows)
        count = len(points)
        distances = np.empty((len(self.tiles) * TILE,) * 2, np.float32)
        fill_distances(points, self.rows, self.tiles, distances)
        system = np.ones((count + 1, count + 1))
        system[:-1, :-1] = distances[:count, :count]
        system[:-1, :-1] -= np.eye(count) * _RIDGE * (system[:-1, :-1].mean() or 1)
        system[-1, -1] = 0
        self.to_charges = np.linalg.inv(system)[:-1, :-1]
        """Turns potentials at the landmarks into charges on them, summing to 0, that would cause those."""


class FarField:
    def __init__(self, landmarks: Landmarks, is_rough: bool) -> None:
        """Rough regions shrink in more ways than landmarks can feel, so their own radii are watched too."""
        self._landmarks, self._is_rough = landmarks, is_rough
        self._potential = np.zeros(len(landmarks.rows))
        self._shrinkage = 0.0
        self._radii: Floats = np.zeros(0)

    def add(self, points: Floats, charges: Floats) -> None:
        """The finished region, which is the last that `potential_at` was asked about."""
        add_potentials(points, np.arange(len(points)), charges, self._landmarks.tiles, self._potential)
        if self._is_rough:
            self._shrinkage += float(charges @ np.minimum(self._radii / (self._radii.mean() or 1), _FURTHEST))

    def potential_at(self, points: Floats, tiles: Floats) -> Floats:
        landmarks, potential = self._landmarks, np.zeros(len(points))
        if self._is_rough:
            self._radii = _radii(points, tiles)
            potential -= _PUSH * self._shrinkage * self._radii
        if self._potential.any():
            charges = landmarks.to_charges @ self._potential
            add_potentials(landmarks.points, landmarks.rows, charges, tiles, potential)
        return potential


def _radii(points: Floats, tiles: Floats) -> Floats:
    """Each row's distance from the rows' mean."""
    centre, radii = np.einsum("ij->j", points)[None] / len(points), np.zeros(len(points))
    add_potentials(centre, np.arange(1), np.ones(1), tiles, radii)
    return radii
