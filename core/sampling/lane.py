"""One lane of the matched method: a compact part of the rows, improved by one thread.

A lane is cut into regions, and each pass cuts every region afresh into blocks for the exchange. A block feels
the rest of its region exactly. It feels the other regions through a few landmark rows, whose charges are set
so that their potential equals that of those regions at every landmark.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.sampling.cells import split_into_cells
from core.sampling.distances import distance_matrix, distance_sums, lift
from core.sampling.effort import BLOCK_ROWS, Effort
from core.sampling.exchange import cooling, exchange
from core.sampling.space import spans
from core.support.arrays import Flags, Floats, Integers

_RIDGE = 1e-3
_TARGETS_AT_ONCE = 2048


@dataclass(frozen=True, eq=False)
class Problem:
    points: Floats
    stratum: Integers
    chosen: Flags
    """Changed in place. Lanes share no rows."""
    barred: Flags
    """Rows that no choice may move to."""
    effort: Effort
    advance: Callable[[float], None]
    """Reports work done, in rows × passes, and raises when the job is cancelled."""


def improve_lane(problem: Problem, cells: list[Integers], random: np.random.Generator) -> None:
    rows = np.concatenate(cells)
    # The lane's own share: with a net charge, it would gain by pushing choices out to its outliers.
    share = float(problem.chosen[rows].mean())
    landmarks = problem.points[random.choice(rows, problem.effort.landmarks, replace=False)]
    regions = [_Region(problem, cell, share, landmarks) for cell in cells]
    fields = np.array([region.ideal_field() for region in regions])
    to_charges = _interpolator(landmarks)
    for temperatures in cooling(problem.effort.passes, problem.effort.sweeps):
        for index, region in enumerate(regions):
            fields[index] = 0
            fields[index] = region.improve(to_charges @ fields.sum(axis=0), temperatures, random)


def _interpolator(landmarks: Floats) -> Floats:
    """The matrix that turns a field into the landmark charges that would make it."""
    count = len(landmarks)
    if not count:
        return np.zeros((0, 1))
    distances = distance_matrix(lift(landmarks - landmarks.mean(axis=0)))
    system = np.ones((count + 1, count + 1))
    # The ridge keeps repeated landmarks from making the system singular.
    system[:-1, :-1] = distances - np.eye(count) * _RIDGE * (distances.mean() or 1)
    system[-1, -1] = 0
    return np.linalg.inv(system)[:-1]


class _Region:
    """Its *field* is its potential at each landmark, followed by its net charge."""

    def __init__(self, problem: Problem, rows: Integers, share: float, landmarks: Floats) -> None:
        self.problem, self.share, self.landmarks = problem, share, landmarks
        self.rows = rows[problem.stratum[rows].argsort(kind="stable")]
        self.centre = np.einsum("ij->j", problem.points.take(rows, axis=0)) / np.float32(len(rows))
        self._attraction: Floats | None = None

    def ideal_field(self) -> Floats:
        """As if its net charge sat in one place, so that other regions do not make up for a rough start."""
        net_charge = self.share * len(self.rows) - np.count_nonzero(self.problem.chosen[self.rows])
        return np.asarray(np.append(np.linalg.norm(self.landmarks - self.centre, axis=1), 1) * net_charge)

    def improve(self, landmark_charges: Floats, heat: Floats, random: np.random.Generator) -> Floats:
        """Makes one pass, with a sweep at each temperature in `heat`, and returns the new field."""
        problem, rows = self.problem, self.rows
        chosen, stratum = problem.chosen[rows], problem.stratum[rows]
        points = problem.points.take(rows, axis=0)
        everything = lift(np.concatenate([points, self.landmarks]) - self.centre)
        lifted, landmarks = everything[: len(rows)], everything[len(rows) :]
        blocks = self._blocks(points, chosen, random)
        for block in blocks:
            problem.advance(len(rows) / len(blocks))
            if not chosen[block].any():
                continue
            targets = lifted.take(block, axis=0)
            distances = distance_matrix(targets)
            if len(block) == len(rows):
                # The usual case in a very large table: the block's distances are the whole region's.
                potential = distance_sums(targets, landmarks, landmark_charges)
                potential += distances @ (self.share - chosen).astype(np.float32)
            else:
                sources = np.concatenate([lifted[chosen], landmarks])
                charges = np.append(np.full(np.count_nonzero(chosen), -1.0), landmark_charges)
                potential = self._attraction_of(lifted)[block] + distance_sums(targets, sources, charges)
            chosen[block] = exchange(distances, stratum[block], chosen[block], potential, heat, random)
        problem.chosen[rows] = chosen
        charges = self.share - chosen
        return np.append(distance_sums(landmarks, lifted, charges), charges.sum())

    def _blocks(self, points: Floats, chosen: Flags, random: np.random.Generator) -> list[Integers]:
        """The chosen rows and this pass's candidates, in compact blocks that keep the order of strata."""
        considered = random.random(len(chosen)) < self.problem.effort.candidate_share
        places = np.flatnonzero(chosen | (considered & ~self.problem.barred[self.rows]))
        cells = split_into_cells(points, places, math.ceil(len(places) / BLOCK_ROWS), random)
        return [np.sort(cell) for cell in cells]

    def _attraction_of(self, lifted: Floats) -> Floats:
        """The part of each row's potential that does not depend on which rows are chosen."""
        if self._attraction is None:
            sums = np.empty(len(lifted))
            for span in spans(len(lifted), _TARGETS_AT_ONCE):
                self.problem.advance(0)
                sums[span] = distance_sums(lifted[span], lifted, np.ones(len(lifted)))
            self._attraction = self.share * sums
        return self._attraction
