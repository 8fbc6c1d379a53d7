"""The mixture beside scikit-learn's: speed, the choice of K, published values and memory."""

import time
import tracemalloc
import warnings

import numpy as np
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

from core.analysis.features import choose_features, feature_matrix
from core.mixture.em import Run
from core.mixture.families import FAMILIES
from core.mixture.model import MixtureModel
from core.mixture.options import MixtureOptions
from core.mixture.passes import Observations
from core.mixture.repairs import survey
from core.mixture.search import search
from core.settings.choices import Criterion, Family
from core.tables.inference.labels import guess_label
from core.tables.reading import read_table
from tests.benchmarks.harness import arguments, print_header, print_row, timed

PEER_NAMES = {Family.FULL: "full", Family.DIAGONAL: "diag", Family.SHARED_FULL: "tied"}
MCLUST_ORDER = (Family.FULL, Family.SHARED_FULL, Family.DIAGONAL, Family.SHARED_DIAGONAL)
MCLUST = {
    ("iris", 1): (829.978, 829.978, 1522.120, 1522.120),
    ("iris", 2): (574.018, 688.097, 857.552, 1042.968),
    ("iris", 3): (580.839, 632.963, 744.632, 813.043),
    ("faithful", 2): (2322.192, 2325.220, 2346.065, 2354.601),
}
SHAPES = ("round", "thin", "parallel", "overlapping", "unequal")


def generate(rows, columns, components, shape="round", family=Family.FULL, seed=0, weights=None):
    """Observations drawn from a random mixture of that family, and the mixture."""
    random = np.random.default_rng([seed, columns, components])
    apart = 3.0 if shape == "overlapping" else 7.0
    means = random.normal(size=(components, columns))
    gaps = np.linalg.norm(means[:, None] - means, axis=2)[np.triu_indices(components, 1)]
    means *= apart / np.quantile(gaps, 0.1)
    sizes = random.uniform(0.6, 1.4, (components, columns))
    if shape in ("thin", "parallel"):
        sizes = np.full((components, columns), 0.4)
        sizes[np.arange(components), random.integers(columns, size=components)] = 8.0
    factors = np.eye(columns) * sizes[:, None]
    if family in (Family.FULL, Family.SHARED_FULL):
        factors = np.linalg.qr(random.normal(size=factors.shape))[0] @ factors
    if shape == "parallel" or family in (Family.SHARED_FULL, Family.SHARED_DIAGONAL):
        factors[:] = factors[0]
    if weights is None:
        weights = (
            np.geomspace(1, 0.02, components) if shape == "unequal" else random.uniform(1, 2, components)
        )
    weights = np.array(weights) / np.sum(weights)
    labels = random.choice(components, rows, p=weights)
    matrix = random.normal(size=(rows, columns))
    for k in range(components):
        matrix[labels == k] = matrix[labels == k] @ factors[k].T + means[k]
    covariances = factors @ factors.mT
    if family in (Family.DIAGONAL, Family.SHARED_DIAGONAL):
        covariances = covariances.diagonal(axis1=1, axis2=2)
    return matrix, MixtureModel(family, weights, means, covariances)


def peer_name(family):
    """scikit-learn has no shared diagonal, so that family is timed beside its diagonal one."""
    return PEER_NAMES.get(family, "diag")


def peer_search(matrix, family=Family.FULL, sizes=range(1, 10)):
    fits = []
    for k in sizes:
        try:
            fit = GaussianMixture(k, covariance_type=peer_name(family), random_state=0).fit(matrix)
        except ValueError:  # It gives up on some real tables.
            continue
        fits.append((fit.bic(matrix), fit))
    return min(fits, key=lambda pair: pair[0])


def timed_search(matrix, family=Family.FULL, repeats=1):
    matrix = np.asfortranarray(matrix)
    with threadpool_limits(1):
        return timed(lambda: search(matrix, MixtureOptions(covariance=family)).best, repeats)


def run_from(matrix, mixture):
    """Our EM at that mixture, under the automatic floors."""
    rows = Observations(np.asfortranarray(matrix), lambda: None)
    _, scales = survey(rows, 8192, None, np.random.default_rng(0))
    family = FAMILIES[mixture.family]
    return Run(rows, scales.start(family, family.pack(mixture)), scales.ridge)


def peer_iteration(matrix, mixture):
    peer = GaussianMixture(mixture.components, covariance_type=peer_name(mixture.family), max_iter=1)
    peer.set_params(init_params="random_from_data", means_init=mixture.means, random_state=0)
    peer.fit(matrix[:5000])
    return timed(lambda: peer._m_step(matrix, peer._e_step(matrix)[1]), 2)[0]


def iteration(options):
    print_header("One iteration", "Covariance", "scikit-learn, ms", "Gaussieve, ms", "Times faster", "Target")
    for rows, columns, components, target in (
        (1_000_000, 2, 3, 100),
        (1_000_000, 10, 8, 25),
        (250_000, 30, 8, 10),
        (65_000, 100, 5, 4),
    ):
        # Where clusters overlap, every row counts towards every component, which is our slowest case.
        for family, shape in [*((family, "round") for family in Family), (Family.FULL, "overlapping")]:
            matrix, mixture = generate(rows, columns, components, shape, family)
            run = run_from(matrix, mixture)
            time.sleep(0.5)  # After generating the rows, BLAS's threads spin for a while, and hold a core.
            ours = timed(lambda run=run: run.restart(run.next_start()), 10)[0]
            theirs = peer_iteration(matrix, mixture)
            title = f"{rows:,} × {columns}, K = {components}, {shape}"
            print_row(title, family, round(theirs * 1e3), ours * 1e3, theirs / ours, target)


def compare_searches(cases):
    print_header(
        "K = 1 to 9", "Covariance", "scikit-learn, s", "Gaussieve, s", "Times faster", "K", "BIC less theirs"
    )
    for rows, columns, components, family in cases:
        matrix, _ = generate(rows, columns, components, family=family)
        theirs, (bic, peer) = timed(lambda matrix=matrix, family=family: peer_search(matrix, family))
        ours, fit = timed_search(matrix, family, 2)
        found = f"{fit.mixture.components} (theirs {peer.n_components}, true {components})"
        print_row(f"{rows:,} × {columns}", family, theirs, ours, theirs / ours, found, f"{fit.bic - bic:.2f}")


def searches(options):
    sizes = ((3000, 2, 3), (100_000, 2, 3), (100_000, 10, 5), (100_000, 30, 5))
    compare_searches([(*size, family) for size in sizes for family in Family])


def million(options):
    compare_searches([(1_000_000, 2, 3, Family.FULL)])


def small_cluster(options):
    print_header(
        "A 0.5% cluster in 1,000,000 rows, true K = 3", "K", "Smallest weight", "s", "BIC less the truth's"
    )
    for columns in (2, 10):
        for shape in ("round", "thin", "overlapping"):
            matrix, truth = generate(1_000_000, columns, 3, shape, weights=(0.6, 0.395, 0.005))
            seconds, fit = timed_search(matrix)
            excess = fit.bic - run_from(matrix, truth).score(Criterion.BIC)
            title = f"{columns} columns, {shape}"
            print_row(title, fit.mixture.components, fit.mixture.weights[-1], seconds, f"{excess:.1f}")


def quality(options):
    print_header(
        "Clusters", "Covariance", "Mixtures", "True K", "scikit-learn's true K", "BIC worse", "BIC better"
    )
    for family in Family:
        for shape in SHAPES:
            outcomes = []
            for seed, (columns, components) in enumerate(((2, 3), (2, 5), (3, 4), (5, 6), (10, 4), (4, 2))):
                matrix, _ = generate(3000, columns, components, shape, family, seed)
                fit, (bic, peer) = timed_search(matrix, family)[1], peer_search(matrix, family)
                found = (fit.mixture.components == components, peer.n_components == components)
                outcomes.append((*found, fit.bic > bic + 0.01, fit.bic < bic - 0.01))
            print_row(shape, family, len(outcomes), *np.sum(outcomes, axis=0))


def matrix_of(path, largest_class):
    table = read_table(path)
    rows, label = np.arange(table.row_count), guess_label(table).best or table.names[-1]
    classes = np.unique(
        table.cells(rows)[:, table.names.index(label)].to_numpy().astype(str), return_inverse=True
    )[1]
    if classes.max() > 20:
        label = None
    features = choose_features(table, label, None, rows)
    if label and largest_class:
        rows = rows[classes == np.bincount(classes).argmax()]
    return np.ascontiguousarray(feature_matrix(table, features, rows)[0])


def real(options):
    """scikit-learn's clusters may shrink onto a repeated value, which ours may not, so its best mixture is
    also scored under our floors."""
    print_header(
        "Largest class", "Size", "scikit-learn, s", "Gaussieve, s", "Times faster", "K", "Their K",
        "BIC", "Theirs", "Theirs under our floors",
    )  # fmt: skip
    for path in sorted(options.data.glob("*.csv")) if options.data else ():
        matrix = matrix_of(path, largest_class=True)
        theirs, (bic, peer) = timed(lambda matrix=matrix: peer_search(matrix))
        ours, fit = timed_search(matrix, repeats=2)
        floored = run_from(matrix, MixtureModel(Family.FULL, peer.weights_, peer.means_, peer.covariances_))
        print_row(
            path.stem, "{:,} × {}".format(*matrix.shape), theirs, ours, theirs / ours,
            fit.mixture.components, peer.n_components,
            *(f"{score:,.0f}" for score in (fit.bic, bic, floored.score(Criterion.BIC))),
        )  # fmt: skip


def references(options):
    print_header("BIC less mclust's", *MCLUST_ORDER)
    matrices = {"iris": load_iris().data}
    if options.data and (options.data / "faithful.csv").exists():
        matrices["faithful"] = matrix_of(options.data / "faithful.csv", largest_class=False)
    for (name, k), published in MCLUST.items():
        if name in matrices:
            exact = {"components": (k, k), "regularization": 0.0, "restarts": 20, "tolerance": 1e-9}
            ours = [
                search(matrices[name], MixtureOptions(covariance=each, **exact)).best.bic
                for each in MCLUST_ORDER
            ]
            print_row(f"{name}, K = {k}", *(f"{gap:.3f}" for gap in np.subtract(ours, published)))


def memory(options):
    """The kernels allocate nothing, so NumPy's allocations are all there is."""
    print_header("Peak memory of a fit, over its matrix", *Family)
    for rows, columns, k in ((1_000_000, 2, 9), (1_000_000, 2, 40), (1_000_000, 10, 9), (100_000, 30, 9)):
        matrix, ratios = np.asfortranarray(generate(rows, columns, 5)[0]), []
        for family in Family:
            tracemalloc.start()
            search(matrix, MixtureOptions(components=(k, k), covariance=family, max_iterations=20))
            ratios.append(tracemalloc.get_traced_memory()[1] / matrix.nbytes)
            tracemalloc.stop()
        print_row(f"{rows:,} × {columns}, K = {k}", *ratios)


PARTS = {
    part.__name__: part
    for part in (iteration, searches, million, small_cluster, quality, real, references, memory)
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    chosen = arguments(__doc__, PARTS)
    search(generate(100, 2, 2)[0], MixtureOptions())
    for name in chosen.parts:
        PARTS[name](chosen)
