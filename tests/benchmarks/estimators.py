"""The estimators beside a scikit-learn loop over K, and beside imbalanced-learn's ClusterCentroids.

Both sides run with their defaults on the same arrays. Ours is timed after a small warm-up fit, so without
loading its kernels. A peer that is stopped gives a ratio that is only a lower bound.
"""

import argparse
import multiprocessing
import time
import warnings

import numpy as np
from imblearn.under_sampling import ClusterCentroids

from core.estimators.mixture import Mixture
from core.estimators.sieve import GaussianSieve
from tests.benchmarks.harness import print_header, print_row, timed
from tests.benchmarks.mixture import generate, peer_search


def search(options):
    print_header(
        "K = 1 to 9", "scikit-learn, s", "Mixture, s", "Times faster", "Target", "K", "BIC less theirs"
    )
    for columns in options.columns:
        matrix, _ = generate(options.rows, columns, 5)
        ours, mixture = timed(lambda matrix=matrix: Mixture().fit(matrix), 2)
        theirs, (bic, peer) = timed(lambda matrix=matrix: peer_search(matrix))
        found = f"{mixture.n_components_} (theirs {peer.n_components}, true 5)"
        title = f"{options.rows:,} × {columns}"
        print_row(title, theirs, ours, theirs / ours, 30, found, f"{mixture.bic(matrix) - bic:.2f}")


def cluster_centroids(X, y, rows, started):
    started.set()
    ClusterCentroids(sampling_strategy={0: rows}, random_state=0).fit_resample(X, y)


def peer_seconds(X, y, rows, patience):
    """The time, and whether the peer finished in it."""
    context = multiprocessing.get_context("spawn")
    started = context.Event()
    process = context.Process(target=cluster_centroids, args=(X, y, rows, started))
    process.start()
    assert started.wait(120)
    start = time.perf_counter()
    process.join(patience)
    seconds, finished = time.perf_counter() - start, not process.is_alive()
    assert not process.exitcode
    process.kill()
    process.join()
    return seconds, finished


def resample(options):
    print_header("5% rare, cut to 2:1", "ClusterCentroids, s", "GaussianSieve, s", "Times faster", "Target")
    for columns in options.columns:
        X, _ = generate(options.rows, columns, 5)
        y = (np.arange(options.rows) % 20 == 0).astype(int)
        X[y == 1] += 1
        ours, (_, kept) = timed(lambda X=X, y=y: GaussianSieve(ratio=2).fit_resample(X, y), 2)
        theirs, finished = peer_seconds(X, y, int((kept == 0).sum()), options.patience)
        bound = "" if finished else "over "
        print_row(
            f"{options.rows:,} × {columns}", f"{bound}{theirs:.1f}", ours, f"{bound}{theirs / ours:.0f}", 20
        )


PARTS = {"search": search, "resample": resample}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--columns", type=int, nargs="+", default=[2, 10])
    parser.add_argument("--patience", type=float, default=300, help="seconds after which the peer is stopped")
    chosen = parser.parse_args()
    warnings.simplefilter("ignore")
    GaussianSieve().fit(generate(3000, 2, 2)[0])
    for name in chosen.parts or PARTS:
        PARTS[name](chosen)
