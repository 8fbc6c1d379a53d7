"""How far from its original a uniform random sample falls on one column."""

import math
from typing import NamedTuple

import numpy as np

from core.support.arrays import Floats, Integers

_TRIALS, _MOST_STEPS = 128, 256
_SHOCKS = np.random.default_rng(0).standard_normal((_MOST_STEPS, _TRIALS), np.float32)
_OVERSHOOT = 0.5826
"""What a Brownian path gains between two sightings, per root of their gap (Siegmund, 1985)."""


class Chance(NamedTuple):
    mean: float
    deviation: float


def standard_error(size: float, kept: float) -> float:
    """Of the mean of `kept` among `size` rows, for a column with a variance of 1."""
    return math.sqrt(max(size - kept, 0) / (kept * max(size - 1, 1))) if kept else 0.0


def chance_ks_distance(cumulative: Floats, size: float, kept: float) -> Chance:
    """`cumulative` is the original's share up to each distinct value. Ties make the distance smaller.

    The gap between the two cumulative shares is close to a Brownian bridge (Doob, 1949), simulated here.
    """
    if len(cumulative) < 2:
        return Chance(0.0, 0.0)
    seen = np.arange(len(cumulative))
    if len(seen) > _MOST_STEPS:
        # A common value needs the steps on both its sides.
        reached = np.searchsorted(cumulative, np.linspace(0, cumulative[-1], _MOST_STEPS // 2))
        seen = np.unique(np.append(reached, np.maximum(reached - 1, 0)).clip(max=len(seen) - 1))
    shares = cumulative[seen].astype(np.float32)
    gaps = np.diff(shares, prepend=np.float32(0))
    paths = np.cumsum(np.sqrt(gaps)[:, None] * _SHOCKS[: len(gaps)], axis=0)
    largest = np.abs(paths - shares[:, None] * paths[-1]).max(axis=0)
    skipped = np.diff(seen, prepend=-1)
    largest += _OVERSHOOT * float(gaps**1.5 @ (1 - skipped**-0.5))
    # With few kept rows the bridge overstates it, by a sixth of a row where there are no ties.
    error = min(standard_error(size, kept), 1)
    return Chance(float(largest.mean()) * error * (1 - 0.19 * error), float(largest.std()) * error)


def chance_total_variation(counts: Integers, kept: float) -> Chance:
    """The mean is exact, by each level's hypergeometric mean deviation (Ramasubban, 1958)."""
    size, drawn = int(counts.sum()), round(kept)
    if not 0 < drawn < size:
        return Chance(0.0, 0.0)

    def log_choices(among: int, chosen: int) -> float:
        return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)

    total, log_samples = 0.0, log_choices(size, drawn)
    for count, levels in zip(*(each.tolist() for each in np.unique_counts(counts)), strict=True):
        above = count * drawn // size + 1
        if 0 < count < size:
            log_ways = log_choices(count, above) + log_choices(size - count, drawn - above)
            total += levels * above * (size - count - drawn + above) / size * math.exp(log_ways - log_samples)
    # The deviation is that of two levels' half-normal gap. More levels make it up to a third smaller.
    impurity = 1 - float(((counts / size) ** 2).sum())
    return Chance(total / drawn, standard_error(size, drawn) * math.sqrt(impurity * (1 - 2 / math.pi) / 2))
