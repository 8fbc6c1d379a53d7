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
    def __init__(self, landmarks: Landmarks) -> None:
        self._landmarks = landmarks
        self._potential = np.zeros(len(landmarks.rows))

    def add(self, points: Floats, charges: Floats) -> None:
        add_potentials(points, np.arange(len(points)), charges, self._landmarks.tiles, self._potential)

    def potential_at(self, tiles: Floats, size: int) -> Floats:
        landmarks, potential = self._landmarks, np.zeros(size)
        if self._potential.any():
            charges = landmarks.to_charges @ self._potential
            add_potentials(landmarks.points, landmarks.rows, charges, tiles, potential)
        return potential
