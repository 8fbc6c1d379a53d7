"""The built-in tables: the classic routine's four, an imbalanced one, and the user's own."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

import numpy as np

from core.support.arrays import Floats
from core.support.errors import InputError
from core.support.messages import Message

Columns = dict[str, Any]
MOST_OWN_COLUMNS = 10
_MOST_OWN_CELLS = 20_000_000
_LARGEST_VALUE = 1e100


@dataclass(frozen=True)
class OwnCluster:
    size: int
    mean: tuple[float, ...]
    covariance: tuple[tuple[float, ...], ...]

    def draw(self, random: np.random.RandomState, size: int) -> Floats:
        # Unlike eigenvectors, Cholesky's factor is unique, so every machine draws the same rows.
        return (
            random.standard_normal((size, len(self.mean))) @ np.linalg.cholesky(self.covariance).T + self.mean
        )


@dataclass(frozen=True)
class Example:
    name: str
    title: Message
    generate: Callable[[np.random.RandomState], Columns] = field(compare=False)
    clusters: tuple[OwnCluster, ...] = ()
    """What the user typed; empty for a built-in example."""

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


def own_example(clusters: Sequence[OwnCluster]) -> Example:
    """Raises `InputError`, naming the cluster, for one that cannot be drawn."""
    if not clusters or not 1 <= (columns := len(clusters[0].mean)) <= MOST_OWN_COLUMNS:
        raise InputError(
            "The first cluster's mean needs 1 to {most} numbers, one for each column.", most=MOST_OWN_COLUMNS
        )
    for number, cluster in enumerate(clusters, 1):
        if fault := _fault(cluster, columns):
            raise InputError("Cluster {number}: {fault}", number=number, fault=fault)
    if sum(cluster.size for cluster in clusters) > (most := _MOST_OWN_CELLS // columns):
        raise InputError("An example of this many columns can have at most {most:,} rows.", most=most)
    return Example("your-own", Message("Your own"), partial(_own, tuple(clusters)), tuple(clusters))


def typed_example(lines: Sequence[tuple[str, str, str]]) -> Example:
    """From each cluster's size, mean and covariance as typed, such as "500", "1 2" and "2 0.5; 0.5 1"."""
    clusters = []
    for number, line in enumerate(lines, 1):
        size, mean, covariance = (unicodedata.normalize("NFKC", text).replace("−", "-") for text in line)
        if not re.fullmatch(r"\s*\d{1,12}(,\d{3})*\s*", size):
            raise InputError("Cluster {number}: give its rows as a whole number.", number=number)
        centre = _numbers(mean, number)
        matrix = [values for part in covariance.split(";") if (values := _numbers(part, number))]
        if len(matrix) == 1 and len(matrix[0]) in (1, len(centre)):
            matrix = [*map(tuple, np.diag(np.broadcast_to(matrix[0], len(centre))).tolist())]
        clusters.append(OwnCluster(int(size.replace(",", "")), centre, tuple(matrix)))
    return own_example(clusters)


def as_typed(cluster: OwnCluster) -> tuple[str, str, str]:
    def spaced(values: Sequence[float]) -> str:
        return " ".join(str(value).removesuffix(".0") for value in values)

    return str(cluster.size), spaced(cluster.mean), "; ".join(map(spaced, cluster.covariance))


def _numbers(text: str, cluster: int) -> tuple[float, ...]:
    words = re.findall(r"[^\s,;\[\]()]+", text)
    for word in words:
        if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", word):
            raise InputError("Cluster {number}: “{word}” is not a number.", number=cluster, word=word[:40])
    return tuple(map(float, words))


def example_to_record(example: Example) -> str | list[dict[str, Any]]:
    return [asdict(cluster) for cluster in example.clusters] or example.name


def example_from_record(saved: Any) -> Example:
    """Raises `ValueError`, `LookupError`, `TypeError` or `InputError` when the record is damaged."""
    if isinstance(saved, str):
        return EXAMPLES_BY_NAME[saved]
    return own_example(
        [
            OwnCluster(
                int(each["size"]),
                tuple(map(float, each["mean"])),
                tuple(tuple(map(float, line)) for line in each["covariance"]),
            )
            for each in saved
        ]
    )


def _own(clusters: Sequence[OwnCluster], random: np.random.RandomState) -> Columns:
    points = np.vstack([cluster.draw(random, cluster.size) for cluster in clusters])
    narrowest = np.min([np.diagonal(cluster.covariance) for cluster in clusters], axis=0) ** 0.5
    # Four decimals like the other examples, and more where a cluster is too narrow for them.
    places = np.maximum(4, 3 - np.floor(np.log10(narrowest))).astype(int)
    return _named(np.column_stack(list(map(np.round, points.T, places, strict=True))))


def _fault(cluster: OwnCluster, columns: int) -> Message | None:
    if cluster.size < 1:
        return Message("it needs at least one row.")
    if len(cluster.mean) != columns:
        return Message(
            "its mean needs {count} {count:number|numbers}, like the first cluster's.", count=columns
        )
    if [len(line) for line in cluster.covariance] != [columns] * columns:
        return Message(
            "its covariance needs {count} {count:variance|variances}, or a matrix of {count} × {count}.",
            count=columns,
        )
    covariance = np.array(cluster.covariance)
    if not (np.abs([cluster.mean, *covariance]) < _LARGEST_VALUE).all():
        return Message("a number is too large.")
    if (covariance.diagonal() < 1 / _LARGEST_VALUE).any():
        return Message("every variance must be above 0.")
    spreads = np.sqrt(covariance.diagonal())
    correlation = covariance / np.outer(spreads, spreads)
    if len(uneven := np.argwhere(np.abs(correlation - correlation.T) > 1e-9)):
        first, second = uneven[0].tolist()
        return Message(
            "the covariance must be symmetric, but x{first} with x{second} is {one:g} and "
            "x{second} with x{first} is {other:g}.",
            first=first + 1,
            second=second + 1,
            one=covariance[first, second],
            other=covariance[second, first],
        )
    if len(excessive := np.argwhere(np.abs(np.triu(correlation, 1)) > 1 - 1e-9)):
        first, second = excessive[0].tolist()
        return Message(
            "with these variances, the covariance of x{first} and x{second} must be between "
            "−{limit:.4g} and {limit:.4g}.",
            first=first + 1,
            second=second + 1,
            limit=spreads[first] * spreads[second],
        )
    if np.linalg.eigvalsh(correlation)[0] < 1e-10:
        return Message(
            "no data can have all these covariances at once (the matrix is not positive definite). "
            "Move those off the diagonal towards 0."
        )
    return None
