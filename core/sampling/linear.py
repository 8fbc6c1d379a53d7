"""The pilot's logistic regression. It finds the rows that mislead a smooth model, which trees pass over."""

from dataclasses import dataclass

import numpy as np

from core.sampling.trees import LARGEST
from core.support.arrays import Flags, Floats, Integers

MOST_AXES = 120
_LEVELS = 8
_FARTHEST = 8.0
_NEWTON_STEPS = 8


@dataclass(frozen=True, eq=False)
class Encoding:
    """From the trees' cells to a constant, standard scores, and flags for common levels and for gaps."""

    numbers: Integers
    centres: Floats
    scales: Floats
    flagged: Integers
    flagged_values: Floats

    @classmethod
    def of(cls, cells: Floats, is_category: Flags) -> Encoding:
        numbers, centres, scales, flagged, flagged_values = [], [], [], [], []
        for index, values in enumerate(cells):
            if is_category[index]:
                levels, counts = np.unique(values, return_counts=True)
                special = levels[np.argsort(-counts, kind="stable")[1 : _LEVELS + 1]]
            else:
                special, present = np.unique(values[values < -LARGEST]), values[values >= -LARGEST]
                if len(present):
                    # Wild values must not shrink the others to nothing.
                    present = present.clip(*np.quantile(present, [0.002, 0.998], method="nearest"))
                    size = abs(present).max() or 1.0
                    if spread := (present / size).std() * size:
                        numbers.append(index)
                        centres.append((present / size).mean() * size)
                        scales.append(spread)
            flagged += [index] * len(special)
            flagged_values += list(special)
        places, levels = np.array(flagged, int), np.array(flagged_values)
        return cls(np.array(numbers, int), np.array(centres), np.array(scales), places, levels)

    @property
    def axes(self) -> int:
        return 1 + len(self.numbers) + len(self.flagged)

    def points(self, cells: Floats) -> Floats:
        """(axes, rows)"""
        points = np.ones((self.axes, cells.shape[1]))
        values, reach = cells[self.numbers], _FARTHEST * self.scales[:, None]
        scores = (values - self.centres[:, None]).clip(-reach, reach) / self.scales[:, None]
        points[1 : 1 + len(values)] = scores * (values >= -LARGEST)
        points[1 + len(values) :] = cells[self.flagged] == self.flagged_values[:, None]
        return points


def fit_logistic(points: Floats, is_positive: Flags) -> Floats:
    """Coefficients under a unit ridge penalty, by Newton's method. Positives are weighted up halfway."""
    positives = max(1, int(is_positive.sum()))
    weights = np.where(is_positive, np.sqrt(max(1, len(is_positive) / positives - 1)), 1)
    coefficients, ridge = np.zeros(len(points)), np.eye(len(points))
    for _ in range(_NEWTON_STEPS):
        chances = probabilities(coefficients, points)
        gradient = points @ (weights * (chances - is_positive)) + coefficients
        # The floor keeps a step short when wrong rows have gone far out along the curve's flat ends.
        scaled = points * np.sqrt(weights * np.maximum(chances * (1 - chances), 0.003))
        coefficients -= np.linalg.solve(scaled @ scaled.T + ridge, gradient)
    return coefficients


def probabilities(coefficients: Floats, points: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(coefficients @ points / 2))
