"""How much closer a sample is to its original than uniform random samples are, by energy distance.

Along one direction the energy distance is the integral of the squared gap between two cumulative
distributions, and its mean over random directions is proportional to the distance in the whole space. That
takes linear time, and shares nothing with the way that the matched method picks its rows.
"""

from dataclasses import dataclass

import numba
import numpy as np

from core.sampling.chance import standard_error
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress
from core.support.scratch import spans
from core.support.threads import parallel_map

MEASURING = Message("Comparing the sample with the original")

_DIRECTIONS_AT_ONCE = 16
_PROJECTIONS = 4_000_000
_FEWEST_DIRECTIONS, _MOST_DIRECTIONS = 32, 256
_ROWS_AT_ONCE = 8192
_GLIMPSED_ROWS = 32_768
_BINS = 1024
_ROUNDING = 1e-12
_TRIALS, _TRIAL_ROWS = 39, 600

# Bin edges are evenly spaced in t / (1 + |t|): fine where the rows are, and open to any outlier.
_SQUASHED_EDGES = np.arange(1, _BINS) * 2 / _BINS - 1
_EDGE_WIDTHS = np.gradient(_SQUASHED_EDGES / (1 - np.abs(_SQUASHED_EDGES)))


@dataclass(frozen=True)
class Closeness:
    ratio: float
    """A uniform random sample's expected energy distance over this sample's. Infinite for a perfect match."""
    chance: tuple[float, float]
    """The range of ratios that 19 in 20 uniform random samples fall in."""


def measure_closeness(
    points: Floats, positions: Integers, weights: Floats | None, seed: int, checkpoint: Checkpoint
) -> Closeness | None:
    """`None` when every sample of this size is alike, because all rows are kept or none differ."""
    size, kept_size = len(points), len(positions)
    if kept_size == size or not points.shape[1]:
        return None
    random = np.random.default_rng([seed, 1])
    count = min(max(_PROJECTIONS // size, _FEWEST_DIRECTIONS), _MOST_DIRECTIONS)
    batches = [_directions(points.shape[1], random) for _ in range(count // _DIRECTIONS_AT_ONCE)]
    total_weight = kept_size if weights is None else weights.sum()

    def surplus(span: slice) -> Floats:
        """(directions, bins) The sample's share less the original's."""
        masses, inside = (
            np.full(span.stop - span.start, -1 / size),
            positions.searchsorted([span.start, span.stop]),
        )
        own = slice(*inside)
        masses[positions[own] - span.start] += (1 if weights is None else weights[own]) / total_weight
        return _histograms(points[span], masses, batches, checkpoint)

    gaps = sum(parallel_map(surplus, spans(size, max(_ROWS_AT_ONCE, size // 16))), np.zeros(1))
    # The mean over all samples of this size depends only on the original's shape: some rows will do.
    some = points if size <= _GLIMPSED_ROWS else points[np.sort(random.integers(size, size=_GLIMPSED_ROWS))]
    counts = _histograms(some, np.ones(len(some)), batches, checkpoint)
    before = counts.cumsum(axis=1)[:, :-1] / len(some)
    expected = (before * (1 - before) @ _EDGE_WIDTHS).sum() * standard_error(size, kept_size) ** 2
    observed = (gaps.cumsum(axis=1)[:, :-1] ** 2 @ _EDGE_WIDTHS).sum()
    if not expected:
        return None
    ratio = float(expected / observed) if observed > _ROUNDING * expected else np.inf
    return Closeness(ratio, _chance_range(points, kept_size, random))


def _directions(axes: int, random: np.random.Generator) -> Floats:
    """Random, but at right angles to each other as far as there is room, which steadies the estimate."""
    frames = -(-_DIRECTIONS_AT_ONCE // axes)
    bases = np.linalg.qr(random.standard_normal((frames, axes, min(axes, _DIRECTIONS_AT_ONCE)))).Q
    return np.hstack(list(bases))[:, :_DIRECTIONS_AT_ONCE].astype(np.float32)


def _histograms(points: Floats, masses: Floats, batches: list[Floats], checkpoint: Checkpoint) -> Floats:
    sums = np.zeros((len(batches), _DIRECTIONS_AT_ONCE, _BINS))
    for span in spans(len(points), _ROWS_AT_ONCE):
        for directions, own in zip(batches, sums, strict=True):
            checkpoint(Progress(MEASURING))
            _add_to_bins(directions.T @ points[span].T, masses[span], own)
    return sums.reshape(-1, _BINS)


@numba.njit(nogil=True, cache=True, error_model="numpy")
def _add_to_bins(projections: Floats, masses: Floats, sums: Floats) -> None:
    half = np.float32(_BINS / 2)
    reach = half - np.float32(0.001)  # So that a huge value cannot round up past the last bin.
    bins = np.empty(len(masses), np.uint32)
    for direction in range(len(projections)):
        for row in range(len(masses)):
            value = projections[direction, row]
            bins[row] = np.int32(half + reach * value / (np.float32(1) + abs(value)))
        for row in range(len(masses)):
            sums[direction, bins[row]] += masses[row]


def _chance_range(points: Floats, kept_size: int, random: np.random.Generator) -> tuple[float, float]:
    """Tries random samples on a subset of the rows: their relative spread hardly depends on the size."""
    size = min(len(points), _TRIAL_ROWS)
    trial_size = min(kept_size, len(points) - kept_size, size // 2)
    subset = points[random.choice(len(points), size, replace=False)].astype(np.float64)
    squares = (subset**2).sum(axis=1)
    distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * subset @ subset.T, 0))
    surplus = random.permuted(np.tile(np.arange(size) < trial_size, (_TRIALS, 1)), axis=1) - trial_size / size
    energies = -(surplus @ distances * surplus).sum(axis=1)
    expected = distances.sum() / (size - 1) * trial_size * (size - trial_size) / size**2
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = np.nan_to_num(expected / np.abs(energies), nan=1.0)
    return float(ratios.min()), float(ratios.max())
