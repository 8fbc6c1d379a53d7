"""Where EM starts: from k-means++, or from a neighbouring mixture with a component split or two merged.

Splitting and merging follow Ueda, Nakano, Ghahramani and Hinton, "SMEM algorithm for mixture models" (2000).
"""

import math
from dataclasses import dataclass

import numpy as np

from core.mixture.algebra import maximise, spread_seeds
from core.mixture.em import Goal, Run, Start
from core.mixture.families import CovarianceFamily
from core.mixture.kernels import LARGEST
from core.mixture.layout import DIAGONAL, HEAD, MEAN
from core.mixture.model import MixtureModel
from core.mixture.passes import Density, Observations, map_by_cost
from core.mixture.repairs import Scales, converge_and_repair, single_gaussian, standardise
from core.settings.choices import Criterion
from core.support.arrays import Flags, Floats

_SEED_ROWS = 4096
"""Seeds come from this many rows, which still hold a few of a cluster of 0.1%."""
_LLOYD_STEPS = 5
"""k-means only has to bring EM near an optimum."""
_MOST_TO_ROTATE = 40
"""With more columns, fourth moments are mostly noise, and their eigenvectors are dear."""
_APART = 0.02
"""Components whose posteriors have a smaller cosine share too few rows for it to rank them."""


def _replaced(run: Run, old: list[int], new: Start, weight: float) -> Start:
    """The run's mixture with some components, of that weight in all, exchanged for others."""
    parameters = np.concatenate([np.delete(run.parameters, old, axis=0), new.parameters])
    parameters[-len(new.parameters) :, HEAD, 0] *= weight
    floors = np.concatenate([np.delete(run.floors, old, axis=0), new.floors])
    widened = np.concatenate([np.delete(run.widened, old), new.widened])
    return Start(run.family, run.family.pooled(parameters), floors, widened)


def _most_alike(run: Run) -> list[int]:
    """The two components that share most rows or, if all stand apart, that lose least by being merged."""
    probe = run.rows.subset(np.arange(0, run.rows.count, 1 + run.rows.count // _SEED_ROWS))
    posteriors = probe.classify(run.density, every_posterior=True)[1]
    shared = posteriors.T @ posteriors
    sizes = np.sqrt(shared.diagonal()) + 1e-9
    i, j = np.tril_indices(run.components, -1)
    likeness = shared[i, j] / (sizes[i] * sizes[j])
    if likeness.max() < _APART:
        weights, means, variances = (run.parameters[:, part] for part in (HEAD, MEAN, DIAGONAL))
        together = weights[i, 0] + weights[j, 0]
        gaps = (np.abs(means[i] - means[j]) / np.sqrt(variances[i] + variances[j])).clip(max=1e100)
        between = 2 * weights[i, 0] * weights[j, 0] / together**2 * (gaps**2).sum(axis=1)
        likeness = -together * np.log1p(between)
    return [int(i[likeness.argmax()]), int(j[likeness.argmax()])]


def merged(run: Run, scales: Scales) -> Start:
    """The run's mixture with its two most alike components made into one."""
    pair = _most_alike(run)
    both = run.parameters[pair]
    weight = both[:, HEAD, 0].sum()
    shares = both[:, HEAD, 0] / weight
    union = np.tensordot(shares, both, 1)
    gap = (both[0, MEAN] - both[1, MEAN]) * math.sqrt(shares.prod())
    union[HEAD, 0] = 1.0
    run.family.add_products(union, gap[None])
    return _replaced(run, pair, scales.start(run.family, union[None]), float(weight))


class KMeans:
    """Starts from k-means on standardised columns."""

    def __init__(self, rows: Observations, scales: Scales, random: np.random.Generator) -> None:
        self._rows, self._scales = rows, scales
        self._pool = rows.matrix[
            random.permutation(rows.count)[: min(_SEED_ROWS, 2**19 // rows.columns)]
        ].clip(-LARGEST, LARGEST)
        self._scores = np.ascontiguousarray(standardise(self._pool, scales.centre, scales.spread).T)

    def start(
        self, family: CovarianceFamily, components: int, random: np.random.Generator, greedy: bool
    ) -> Start:
        """Greedy seeds are better on average, and plain ones vary more between restarts."""
        rows, scales = self._rows, self._scales
        seeds = np.zeros(components, np.int64)
        chances = random.random((components, 2 + int(math.log(components)) if greedy else 1))
        spread_seeds(self._scores, chances, np.ones((3, len(self._pool))), seeds)
        # Under equal and very narrow components, EM is k-means.
        narrow = Density(family.diagonal, family.diagonal.zeros(components, rows.columns))
        narrow.values[:, MEAN] = self._pool[seeds]
        narrow.values[:, DIAGONAL] = 1e3 / scales.spread
        for _ in range(_LLOYD_STEPS if greedy else 1):
            moments = rows.moments(narrow, narrow.family)[0]
            narrow.values[:, MEAN] += moments[:, MEAN] / np.maximum(moments[:, HEAD, :1], 1e-9)
        parameters = rows.moments(narrow, family)[0]
        maximise(parameters, narrow.values, scales.ridge, family.shared)
        return scales.start(family, parameters)


@dataclass(frozen=True, eq=False)
class _Split:
    members: Flags
    size: int
    gain: float
    """In log-likelihood, on the members alone."""
    halves: Start | None


class Splitter:
    """Grows a mixture by the split that gains most. A component is tried again only once its rows change."""

    def __init__(self, rows: Observations, scales: Scales) -> None:
        self._rows, self._scales = rows, scales
        self._tried: list[_Split] = []

    def start(self, run: Run) -> Start | None:
        self._split_each(run)
        k = int(np.argmax([split.gain for split in self._tried]))
        halves = self._tried.pop(k).halves
        if halves is None:
            return None
        weight = run.parameters[k, HEAD, 0]
        return _replaced(run, [k], halves, weight)

    def separations(self, run: Run, least_share: float) -> list[float]:
        """For each component that splits into halves with that share of all rows or more: the distance
        between their means over the sum of their deviations, along Fisher's discriminant."""
        self._split_each(run)
        found = []
        for split in self._tried:
            if split.halves is None or split.gain <= 0:
                continue
            halves = run.family.unpack(split.halves.parameters)
            if halves.weights.min() * split.size >= least_share * self._rows.count:
                found.append(_separation(halves))
        return found

    def _split_each(self, run: Run) -> None:
        component, _ = self._rows.classify(run.density)
        cost = self._rows.seconds(2, run.family) * 20 / run.components  # A split takes about 20 passes.
        self._tried = map_by_cost(
            lambda k: self._split(component == k, run.family), range(run.components), cost
        )

    def _split(self, members: Flags, family: CovarianceFamily) -> _Split:
        size = int(np.count_nonzero(members))
        for split in self._tried:  # With nine tenths of the same rows, the same split is still the best.
            if (
                abs(size - split.size) <= 0.1 * size
                and np.count_nonzero(members ^ split.members) <= 0.1 * size
            ):
                return split
        if size < 2:
            return _Split(members, size, -math.inf, None)
        rows = self._rows.subset(np.flatnonzero(members))
        single = single_gaussian(rows, family.unshared, self._scales)
        deviations = (
            rows.matrix[:: 1 + size // _rows_to_view(rows.columns)].clip(-LARGEST, LARGEST)
            - single.parameters[0, MEAN]
        )
        trials = [
            Run(rows, self._scales.start(family, _halves(deviations, side, single, family)), single.ridge)
            for side in _sides(deviations, single, self._scales)
        ]
        for trial in trials:
            converge_and_repair(trial, self._scales, Goal(1e-3, 3), strict=True)
        best = min(trials, key=Run.rank)
        converge_and_repair(
            best, self._scales, Goal(1e-4, 15, single.score(Criterion.AIC), Criterion.AIC), strict=True
        )
        gain = -math.inf if best.collapsed else best.log_likelihood - single.log_likelihood
        return _Split(members, size, gain, self._scales.start(family, best.parameters))


def _separation(pair: MixtureModel) -> float:
    scale = np.sqrt(pair.variances.sum(axis=0))
    gap = ((pair.means[0] - pair.means[1]) / scale).clip(-1e30, 1e30)
    direction = gap
    if not pair.is_diagonal:
        direction = np.linalg.lstsq(pair.covariances.sum(axis=0) / scale / scale[:, None], gap)[0]
    deviations = np.sqrt(np.abs(pair.covariances_along(direction[None] / scale)))
    return float(abs(direction @ gap) / (deviations.sum() or 1.0))


def _rows_to_view(columns: int) -> int:
    """Many where they are cheap, so that a small cluster is among them."""
    return min(max(1024, 2**14 // columns), 2**19 // columns)


def _sides(deviations: Floats, single: Run, scales: Scales) -> list[Flags]:
    """Three ways to part (n, d) rows: across a gap, a tail from the bulk, and a halo from the core."""
    columns = deviations.shape[1]
    white = deviations / np.sqrt(single.parameters[0, DIAGONAL])
    views = [white]
    white = single.family.whiten(
        white, single.parameters[0], single.density.values[0], single.density.pivots[0]
    )
    radii = np.einsum("ij,ij->i", white, white)
    skew = white @ (radii @ white)
    scaled = deviations / scales.spread
    scaled /= np.abs(scaled).max() or 1.0
    longest = scaled @ scaled[np.einsum("ij,ij->i", scaled, scaled).argmax()]
    for _ in range(4):
        longest = scaled @ (longest @ scaled)
    views += [longest[:, None], skew[:, None]]
    if 1 < single.family.cross_parts(columns) <= _MOST_TO_ROTATE:
        # The direction of least kurtosis parts thin clusters that lie side by side
        # (Peña, Prieto and Viladomat, 2010).
        views.append(white @ np.linalg.eigh((white.T * radii) @ white)[1][:, :1])
    return [_across_gap(np.vstack([view.T for view in views])), _tail(skew), _top(radii, 0.25)]


def _top(values: Floats, share: float) -> Flags:
    place = min(int(len(values) * (1 - share)), len(values) - 1)
    return values >= np.partition(values, place)[place]


def _tail(view: Floats) -> Flags:
    """The largest values, as many as stand furthest beyond what a Gaussian would have there."""
    scores = np.sort(view - view.mean())[::-1][: 1 + len(view) // 8] / (view.std() or 1.0)
    counts = np.arange(1, len(scores) + 1)
    scores = scores.clip(0.5)
    # Mills' ratio gives the Gaussian's share beyond each score.
    surprise = counts * (np.log(counts / len(view) * scores * math.sqrt(2 * math.pi)) + scores**2 / 2 - 1)
    return _top(view, (surprise.argmax() + 0.5) / len(view) if surprise.max() > 0 else 0.03)


def _across_gap(views: Floats) -> Flags:
    """Cuts the view that is most like two heaps, where the variance between the sides is greatest
    (Otsu, 1979). `views` is (views, n)."""
    count = views.shape[1]
    views = views - views.sum(axis=1, keepdims=True) / count
    squares = views * views
    variance = squares.sum(axis=1) / count + 1e-30
    third, fourth = (
        np.einsum("ij,ij->i", squares, views) / count,
        np.einsum("ij,ij->i", squares, squares) / count,
    )
    # Kurtosis less squared skewness is 1 for two points, and 3 for a Gaussian.
    heaped = fourth / variance**2 - (third / variance) ** 2 / variance
    view = views[np.where(variance > 1e-20, heaped, np.inf).argmin()]
    ordered, below = np.sort(view), np.arange(1, count)
    return view > ordered[(ordered.cumsum()[:-1] ** 2 / (below * (count - below))).argmax()]


def _halves(deviations: Floats, side: Flags, single: Run, family: CovarianceFamily) -> Floats:
    """The parameters of the two sides, each with one row's worth of all the rows so that neither is empty."""
    parameters = np.repeat(single.parameters, 2, axis=0)
    for half, part in zip(parameters, (deviations[side], deviations[~side]), strict=True):
        shift = part.sum(axis=0) / max(1, len(part))
        part -= shift
        half[HEAD, 0] = (len(part) + 1) / (len(side) + 2)
        half[MEAN] += shift
        family.add_products(half, part)
        half[DIAGONAL:] /= len(part) + 1
    return family.pooled(parameters)
