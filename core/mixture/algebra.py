"""The small sums between passes: the M-step, the factors of each covariance, and k-means++ seeds.

Parameters, densities and moments have the shape that layout.py describes.
"""

import math

from core.mixture.kernels import kernel
from core.mixture.layout import CROSS, DIAGONAL, HEAD, MEAN
from core.support.arrays import Floats, Integers

_EMPTY = 1e-9
"""A component with fewer rows than this stays where it is."""
_ROUNDING = 1e-10
"""A pivot smaller than this share of its variance is lost in rounding."""


@kernel
def maximise(moments: Floats, density: Floats, ridge: Floats, shared: bool) -> None:
    """The M-step. Turns `moments`, taken about the means of `density`, into the parameters that fit them
    best, and adds (d,) `ridge` to the variances."""
    components, parts, columns = moments.shape
    rows = 0.0
    for k in range(components):
        moments[k, HEAD, 0] += _EMPTY
        rows += moments[k, HEAD, 0]
    for k in range(components):
        own = moments[k]
        inverse = 1 / own[HEAD, 0]
        own[HEAD, 0] /= rows
        for i in range(columns):
            own[MEAN, i] *= inverse
            own[DIAGONAL, i] = own[DIAGONAL, i] * inverse - own[MEAN, i] * own[MEAN, i] + ridge[i]
        for j in range(parts - CROSS):
            shift = own[MEAN, j]
            for i in range(columns):
                own[CROSS + j, i] = own[CROSS + j, i] * inverse - shift * own[MEAN, i] if i > j else 0.0
        for i in range(columns):
            own[MEAN, i] += density[k, MEAN, i]
    for part in range(DIAGONAL, parts if shared else 0):
        for i in range(columns):
            pooled = 0.0
            for k in range(components):
                pooled += moments[k, HEAD, 0] * moments[k, part, i]
            for k in range(components):
                moments[k, part, i] = pooled


@kernel
def factorise(parameters: Floats, floors: Floats, anchor: int, density: Floats) -> None:
    """Fills `density` with each covariance's L·D·Lᵀ factors. Where a pivot is under its entry in (K, d)
    `floors`, the variance in `parameters` is raised to match, so this never fails: a modified Cholesky
    factorisation (Gill and Murray, 1974)."""
    components, parts, columns = parameters.shape
    for k in range(components):
        own, out = parameters[k], density[k]
        constant = math.log(own[HEAD, 0])
        for i in range(columns):
            out[MEAN, i] = own[MEAN, i]
        if anchor >= 0 and k > 0:
            constant += density[0, HEAD, 0] - math.log(parameters[0, HEAD, 0])
            for i in range(columns):
                own[DIAGONAL, i] = parameters[0, DIAGONAL, i]
                out[DIAGONAL, i] = density[0, DIAGONAL, i]
                for j in range(i if k == anchor else 0):
                    out[CROSS + i, j] = density[0, CROSS + i, j]
        else:
            for j in range(parts - CROSS):
                for i in range(j, columns):
                    out[CROSS + j, i] = own[CROSS + j, i]
            for i in range(columns):
                out[DIAGONAL, i] = 0.0
            for j in range(columns):
                explained = out[DIAGONAL, j]
                pivot = own[DIAGONAL, j] - explained
                least = floors[k, j] if floors[k, j] > _ROUNDING * explained else _ROUNDING * explained
                if not pivot > least:
                    pivot = least
                    own[DIAGONAL, j] = explained + pivot
                out[DIAGONAL, j] = math.sqrt(0.5 / pivot)
                constant -= 0.5 * math.log(2 * math.pi * pivot)
                for i in range(j + 1, parts - CROSS):
                    slope = out[CROSS + j, i] / pivot
                    out[CROSS + i, j] = slope
                    out[DIAGONAL, i] += slope * out[CROSS + j, i]
                    source, target = out[CROSS + j, i + 1 :], out[CROSS + i, i + 1 :]
                    for later in range(len(target)):
                        target[later] -= slope * source[later]
        out[HEAD, 0] = constant
    for k in range(components if anchor >= 0 else 0):
        for i in range(columns):
            value = parameters[k, MEAN, i] - parameters[anchor, MEAN, i]
            for j in range(i):
                value -= density[0, CROSS + i, j] * density[k, parts, j]
            density[k, parts, i] = value


@kernel
def spread_seeds(scores: Floats, chances: Floats, distances: Floats, seeds: Integers) -> None:
    """Greedy k-means++ (Arthur and Vassilvitskii, 2007) on (d, n) `scores`. It fills (K,) `seeds`.

    Each seed is the best of its row of (K, attempts) `chances`: uniform draws that pick rows in proportion to
    their squared distance from the seeds so far. `distances` is (3, n) ones, to work in.
    """
    columns, rows = scores.shape
    nearest, trial, best = distances[0], distances[1], distances[2]
    remaining = float(rows)
    for k in range(len(seeds)):
        least = math.inf
        for attempt in range(chances.shape[1] if k else 1):
            pick, passed = 0, nearest[0]
            while passed < chances[k, attempt] * remaining and pick < rows - 1:
                pick += 1
                passed += nearest[pick]
            for r in range(rows):
                trial[r] = 0.0
            for j in range(columns):
                centre = scores[j, pick]
                for r in range(rows):
                    trial[r] += (scores[j, r] - centre) * (scores[j, r] - centre)
            left = 0.0
            for r in range(rows):
                trial[r] = nearest[r] if k and nearest[r] < trial[r] else trial[r]
                left += trial[r]
            if left < least:
                least, seeds[k] = left, pick
                trial, best = best, trial
        nearest, best = best, nearest
        remaining = least
