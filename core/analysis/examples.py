"""The built-in tables: the classic routine's four, and an imbalanced one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.support.arrays import Floats
from core.support.messages import Message

Columns = dict[str, Any]


@dataclass(frozen=True)
class Example:
    name: str
    title: Message
    generate: Callable[[np.random.RandomState], Columns]

    def columns(self) -> Columns:
        # RandomState's stream is frozen, so a saved analysis of an example outlives NumPy upgrades.
        return self.generate(np.random.RandomState(1))


def _clusters(random: np.random.RandomState, means: Any, variances: Any, sizes: Sequence[int]) -> Floats:
    parts = [
        random.normal(mean, np.sqrt(variance), (size, len(mean)))
        for mean, variance, size in zip(means, variances, sizes, strict=True)
    ]
    return np.vstack(parts).round(4)


def _named(points: Floats) -> Columns:
    return {f"x{index + 1}": column for index, column in enumerate(points.T)}


def _three_clusters(random: np.random.RandomState) -> Columns:
    return _named(_clusters(random, [(1, 2), (-4, -5), (4, -3)], [(2, 0.5), (1, 1), (2, 0.5)], [1000] * 3))


def _two_clusters(random: np.random.RandomState) -> Columns:
    return _named(_clusters(random, [(1, 2), (-3, -5)], [(2, 0.5), (1, 1)], [1000] * 2))


def _two_clusters_3d(random: np.random.RandomState) -> Columns:
    return _named(_clusters(random, [(1, 2, 1), (-3, -5, -4)], [(2, 1, 0.5), (1, 1, 1)], [1000] * 2))


def _random_clusters(random: np.random.RandomState) -> Columns:
    means = np.round(19 * (random.uniform(size=(3, 2)) - 0.5)) + 1
    variances = np.round(40 * random.uniform(size=(3, 2))) / 10 + 1
    return _named(_clusters(random, means, variances, [200, 300, 400]))


def _imbalanced(random: np.random.RandomState) -> Columns:
    means = [(0, 0, 0), (7, 2, -2), (2, 8, 3), (4, 4, 1)]
    variances = [(2, 1, 1), (1, 2, 0.5), (1.5, 0.5, 1), (2, 2, 1.5)]
    points = _clusters(random, means, variances, [4500, 3000, 1500, 600])
    classes = np.repeat(["common", "rare"], [9000, 600])
    order = random.permutation(len(points))
    return {**_named(points[order]), "class": classes[order]}


EXAMPLES = (
    Example("three-clusters", Message("Three clusters"), _three_clusters),
    Example("two-clusters", Message("Two clusters"), _two_clusters),
    Example("two-clusters-3d", Message("Two clusters in 3-D"), _two_clusters_3d),
    Example("random-clusters", Message("Random clusters"), _random_clusters),
    Example("imbalanced", Message("Imbalanced classes"), _imbalanced),
)
EXAMPLES_BY_NAME = {example.name: example for example in EXAMPLES}
