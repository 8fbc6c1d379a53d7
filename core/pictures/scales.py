"""Logarithmic axes that also take zero and negative values, and which axes need one.

Rows and the mixture's lines are bent alike, so a line encloses the same rows on any scale.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.support.arrays import Floats

_LONGEST_STEP = 0.05
"""Of a bent line, in units that are each a factor of e."""
_BINS = 40
_SKEWED_SPACING = 6.0
"""About 3 for Gaussian clusters wherever they lie, and 10 for a standard log-normal."""
_WORTHWHILE_GAIN = 1.4
_FEWEST_TO_JUDGE = 200


@dataclass(frozen=True)
class LogScale:
    """The inverse hyperbolic sine: linear within `width` of `centre`, and logarithmic on both sides."""

    centre: float
    width: float

    def place(self, values: Floats) -> Floats:
        return np.asarray(np.arcsinh((values - self.centre) / self.width))

    def value(self, places: Floats) -> Floats:
        return np.asarray(self.centre + self.width * np.sinh(np.clip(places, -600, 600)))

    def stretch(self, values: Floats) -> Floats:
        """Values to one unit of the axis, which turns a density of values into one of places."""
        return np.asarray(np.hypot(values - self.centre, self.width))


Scales = Sequence[LogScale | None]
"""One for each axis, `None` where it is linear."""


def column_scale(values: Floats) -> LogScale:
    """Around zero, and a plain logarithm when every value is positive."""
    sizes = np.abs(values[values != 0])
    if not len(sizes):
        return LogScale(0, 1)
    return LogScale(0, float(sizes.min() / 20 if values.min() > 0 else np.quantile(sizes, 0.05)))


def derived_scale(values: Floats) -> LogScale:
    """A derived axis has no natural zero: take the centre and width that spread its rows most evenly."""
    marks = _quantiles(values, 0.005, 400)
    span = float(marks[-1] - marks[0]) or 1.0
    candidates = [
        LogScale(float(centre), span * share)
        for share in (0.1, 0.03, 0.01, 0.003)
        for centre in (*marks[::25], marks[-1])
    ]
    return max(candidates, key=lambda scale: _room(scale.place(marks)))


def is_needed(scale: LogScale, values: Floats) -> bool:
    """When rows thin out into a long tail, and not merely because clusters lie far apart."""
    steps = np.diff(_quantiles(values, 0.01, _BINS + 1))
    steps = steps[steps > 0]
    if len(values) < _FEWEST_TO_JUDGE or len(steps) < 5:
        return False
    tight, loose = np.quantile(steps, (0.15, 0.85))
    marks = _quantiles(values, 0.005, 400)
    return bool(
        loose > _SKEWED_SPACING * tight and _room(scale.place(marks)) > _WORTHWHILE_GAIN * _room(marks)
    )


def placed(scales: Scales, points: Floats) -> Floats:
    """`points` has one row per axis, and may lack the last axes."""
    if not any(scales):
        return points
    return np.array([scale.place(row) if scale else row for row, scale in zip(points, scales, strict=False)])


def bent(scales: Scales, line: Floats) -> Floats:
    """Like `placed`, with points added wherever a straight piece of the line becomes a curve."""
    for axis, scale in enumerate(scales[: len(line)]):
        if scale:
            places, rises = scale.place(line[axis]), np.diff(line[axis])
            pieces = 1 + (np.abs(np.diff(places)) / _LONGEST_STEP).astype(int)
            corners = np.arange(len(places))
            evenly = np.interp(np.arange(pieces.sum()), np.append(0, pieces.cumsum()), places)
            piece = np.repeat(corners[:-1], pieces)
            along = (scale.value(evenly) - line[axis, piece]) / np.where(rises, rises, np.inf)[piece]
            stops = np.append(piece + along.clip(0, 1), corners[-1])
            line = np.array([np.interp(stops, corners, row) for row in line])
    return placed(scales, line)


def _quantiles(values: Floats, tail: float, count: int) -> Floats:
    """One sort is many times quicker than `np.quantile` for so many."""
    return np.sort(values)[(np.linspace(tail, 1 - tail, count) * len(values)).astype(int)]


def _room(rising: Floats) -> float:
    """How many equal bins the values fill, in effect: the exponential of their entropy."""
    span = (rising[-1] - rising[0]) or 1.0
    shares = np.bincount(((rising - rising[0]) / span * (_BINS - 1e-6)).astype(int)) / len(rising)
    shares = shares[shares > 0]
    return float(np.exp(-shares @ np.log(shares)))
