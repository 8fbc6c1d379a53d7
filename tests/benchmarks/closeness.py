"""The matched method beside twinning and uniform random sampling: closeness, tails and speed.

Run `python -m tests.benchmarks.closeness [PART…] [--data FOLDER]`. A real table is the number columns of its
largest class. Twinning a million rows takes minutes for each share.
"""

import tracemalloc
from functools import partial
from itertools import product

import numpy as np
import polars as pl
from scipy.stats import gmean, ks_2samp
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits
from twinning import twin

from core.mixture.posteriors import assign
from core.mixture.search import search
from core.sampling.draw import draw
from core.sampling.plan import Plan
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Method
from core.settings.declarations import DEFAULTS
from core.support.threads import THREADS, parallel_map
from tests.benchmarks.harness import arguments, print_header, print_row, timed

DIVISORS = (2, 3, 10, 100)
ERRORS = ("Means", "Variances", "Correlations", "1% and 99% quantiles", "KS distance")


def standardised(matrix):
    matrix = matrix[:, np.ptp(matrix, axis=0) > 0]
    return np.ascontiguousarray((matrix - matrix.mean(axis=0)) / matrix.std(axis=0))


def generated(rows, columns, tails=False):
    """Four tilted, overlapping, unequal clusters, Gaussian or Student's t (3 degrees of freedom)."""
    random = np.random.default_rng(columns)
    matrix = random.standard_t(3, (rows, columns)) if tails else random.standard_normal((rows, columns))
    cluster = random.choice(4, rows, p=[0.5, 0.3, 0.15, 0.05])
    for index in range(4):
        tilt = np.eye(columns) + random.normal(0, 0.5 / columns**0.5, (columns, columns))
        matrix[cluster == index] = matrix[cluster == index] @ tilt + random.normal(0, 2, columns)
    return standardised(matrix)


def tables(shapes, folder, fewest, most):
    for rows, columns, tails in shapes:
        yield "heavy tails" if tails else "clusters", generated(rows, columns, tails)
    for path in sorted(folder.glob("*.csv")) if folder else ():
        frame = pl.read_csv(path, infer_schema_length=None)
        label = frame[:, -1]
        numbers = (
            frame.filter(label == label.mode().min())[:, :-1].select(pl.selectors.numeric()).drop_nulls()
        )
        if numbers.width and fewest <= numbers.height <= most:
            yield path.stem, standardised(numbers.to_numpy().astype(float))


def matcher(matrix):
    """A function from a row count to the matched rows, within the strata of the default mixture."""
    mixture = search(matrix, DEFAULTS).best.mixture
    strata = stratify(*assign(mixture, matrix), mixture.components, DEFAULTS.bands)
    space = match_space(list(matrix.T), np.arange(len(matrix)))
    return lambda rows: draw(Method.MATCHED, strata, Plan(np.array([rows])), space, 0).positions


def exact_closeness(matrix, samples):
    """For each sample, the mean energy distance of uniform random samples of its size, over its own."""
    size, squares = len(matrix), (matrix**2).sum(axis=1)
    masses = np.full((size, len(samples) + 1), -1 / size)
    for index, rows in enumerate(samples):
        masses[rows, index] += 1 / len(rows)
    left, right = np.c_[-2 * matrix, squares, np.ones(size)], np.c_[matrix, np.ones(size), squares]

    def from_strip(start):
        total, strip = 0.0, slice(start, start + 256)
        for other in range(start, size, 256):
            distances = np.sqrt(np.abs(left[strip] @ right[other : other + 256].T))
            total += (1 + (other > start)) * (masses[strip] * (distances @ masses[other : other + 256])).sum(
                0
            )
        return total

    *energies, mean_distance = np.sum(parallel_map(from_strip, range(0, size, 256)), axis=0)
    sizes = np.array([len(rows) for rows in samples])
    return mean_distance * size / (size - 1) * (1 / sizes - 1 / size) / -np.array(energies)


def sliced_closeness(matrix, samples, directions=60):
    size, random = len(matrix), np.random.default_rng(0)
    flags = [np.isin(np.arange(size), rows) for rows in samples]
    before, expected, observed = np.arange(1, size) / size, 0.0, np.zeros(len(samples))
    for direction in random.standard_normal((directions, matrix.shape[1])):
        places = matrix @ direction / np.linalg.norm(direction)
        order = places.argsort()
        gaps = np.diff(places[order])
        expected += gaps @ (before * (1 - before))
        observed += [gaps @ (kept[order][:-1].cumsum() / kept.sum() - before) ** 2 for kept in flags]
    return expected * (1 / np.array([len(rows) for rows in samples]) - 1 / size) / observed


def shape_errors(matrix, samples):
    """The mean absolute error of each statistic in `ERRORS`, over the columns and the samples."""

    def statistics(part):
        with np.errstate(invalid="ignore", divide="ignore"):
            correlations = np.nan_to_num(np.corrcoef(part.T))
        return part.mean(0), part.var(0, ddof=1), correlations, np.quantile(part, [0.01, 0.99], axis=0)

    truth, errors = statistics(matrix), []
    for rows in samples:
        gaps = [
            np.abs(each - true).mean() for each, true in zip(statistics(matrix[rows]), truth, strict=True)
        ]
        errors.append([*gaps, ks_2samp(matrix, matrix[rows], method="asymp").statistic.mean()])
    return np.mean(errors, axis=0)


def compare(named_tables):
    """Prints each table's closeness as a multiple of twinning's, then the errors beside random sampling's."""
    print_header("Table", "Shape", *(f"Keep 1/{each}" for each in DIVISORS), "× twinning", "× random")
    gains, errors, random = [], {divisor: [] for divisor in DIVISORS}, np.random.default_rng(0)
    for name, matrix in named_tables:
        match, small = matcher(matrix), len(matrix) <= 10_000
        twins = [[twin(matrix, each, u1=start) for start in range(3 if small else 1)] for each in DIVISORS]
        ours = [match(len(runs[0])) for runs in twins]
        closeness = exact_closeness(matrix, ours + [rows for runs in twins for rows in runs])
        own, peer = closeness[: len(ours)], closeness[len(ours) :].reshape(len(ours), -1)
        gain = own / gmean(peer, axis=1)
        gains.append(gmean(gain))
        print_row(name, "{:,} × {}".format(*matrix.shape), *gain, gains[-1], gmean(own))
        for divisor, rows in zip(DIVISORS, ours, strict=True):
            chance = [random.choice(len(matrix), len(rows), replace=False) for _ in range(8 if small else 3)]
            errors[divisor].append(shape_errors(matrix, [rows]) / shape_errors(matrix, chance))
    print_row("Geometric mean", *[""] * (len(DIVISORS) + 1), gmean(gains), "")
    print_header("Error ÷ random sampling's, mean over tables", *ERRORS)
    for divisor, ratios in errors.items():
        print_row(f"Keep 1/{divisor}", *np.mean(ratios, axis=0))


def small(folder):
    shapes = [(3000, 2, False), (6000, 10, False), (6000, 10, True), (10_000, 30, False)]
    compare(tables(shapes, folder, 200, 10_000))


def medium(folder):
    shapes = [(15_000, 20, False), (50_000, 5, True), (100_000, 2, False), (100_000, 10, False)]
    compare(tables(shapes, folder, 10_001, 100_000))


def million(folder):
    print_header("Keep", "Closeness", "Twinning's", "× twinning", "Seconds", "Twinning's", "× faster")
    for columns, divisor in product((2, 10), DIVISORS):
        matrix = generated(1_000_000, columns)
        their_seconds, theirs = timed(partial(twin, matrix, divisor, u1=0))
        match = matcher(matrix)
        seconds, ours = timed(lambda match=match, theirs=theirs: match(len(theirs)), 2)
        own, peer = sliced_closeness(matrix, [ours, theirs])
        times = seconds, their_seconds, their_seconds / seconds
        print_row(f"1/{divisor} of 1,000,000 × {columns}", f"{own:,.1f}", f"{peer:,.1f}", own / peer, *times)


def speed(folder):
    def search_with_scikit_learn(matrix):
        with threadpool_limits(THREADS):
            return min(GaussianMixture(k, random_state=0).fit(matrix).bic(matrix) for k in range(1, 10))

    print_header("Keep 1/3 of", "Seconds", "Peer", "Peer's seconds", "× faster")
    for rows, columns, title, peer in [
        (10_000, 30, "scikit-learn's search for K", search_with_scikit_learn),
        (100_000, 10, "twinning", lambda matrix: twin(matrix, 3, u1=0)),
    ]:
        matrix = generated(rows, columns)
        match = matcher(matrix)
        seconds, _ = timed(lambda match=match, rows=rows: match(rows // 3), 3)
        their_seconds, _ = timed(lambda peer=peer, matrix=matrix: peer(matrix))
        print_row(f"{rows:,} × {columns}", seconds, title, their_seconds, their_seconds / seconds)


def scaling(folder):
    print_header("Keep 1/3 of", "Seconds", "Microseconds a row", "Peak bytes a row, beyond the points")
    matcher(generated(3000, 10))(1000)
    for rows in (3000, 100_000, 1_000_000, 10_000_000):
        match = matcher(generated(rows, 10))
        seconds, _ = timed(lambda match=match, rows=rows: match(rows // 3))
        tracemalloc.start()
        match(rows // 3)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print_row(f"{rows:,} × 10", seconds, seconds / rows * 1e6, f"{peak / rows:,.0f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (small, medium, million, speed, scaling)}
    options = arguments(__doc__, parts)
    threadpool_limits(1, user_api="blas")
    for name in options.parts:
        parts[name](options.data)
