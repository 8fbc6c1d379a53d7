"""The search for K: published values, awkward tables, and what it reports."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.datasets import load_iris
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from core.mixture.kernels import sweep
from core.mixture.options import MixtureOptions
from core.mixture.passes import Observations
from core.mixture.posteriors import assign
from core.mixture.search import refit, search
from core.settings.choices import Criterion, Family
from core.support import threads
from core.support.errors import Cancelled

IRIS = load_iris().data
MCLUST_ORDER = (Family.FULL, Family.SHARED_FULL, Family.DIAGONAL, Family.SHARED_DIAGONAL)
MCLUST_IRIS = {
    1: (829.978, 829.978, 1522.120, 1522.120),
    2: (574.018, 688.097, 857.552, 1042.968),
    3: (580.839, 632.963, 744.632, 813.043),
}


def three_clusters(each=500, seed=0):
    truth = np.repeat(np.arange(3), each)
    means, variances = np.array([(1, 2), (-4, -5), (4, -3)]), np.array([(2, 0.5), (1, 1), (2, 0.5)])
    noise = np.random.default_rng(seed).normal(size=(len(truth), 2))
    return means[truth] + noise * np.sqrt(variances[truth]), truth


def found(matrix, **options):
    return search(matrix, MixtureOptions(**options))


def agreement(result, matrix, truth):
    return adjusted_rand_score(truth, assign(result.best.mixture, matrix)[0][: len(truth)])


def note_about(result, words):
    (note,) = [note for note in result.notes if words in str(note)]
    return note


@pytest.mark.parametrize("k", MCLUST_IRIS)
@pytest.mark.parametrize("family", MCLUST_ORDER)
def test_iris_matches_mclust(k, family):
    expected = MCLUST_IRIS[k][MCLUST_ORDER.index(family)]
    if (k, family) == (3, Family.DIAGONAL):
        # mclust stops at the second-best optimum here. scikit-learn's restarts find the best one too.
        peer = GaussianMixture(3, covariance_type="diag", init_params="k-means++", n_init=20, random_state=0)
        best = peer.set_params(tol=1e-9, reg_covar=1e-12, max_iter=1000).fit(IRIS).bic(IRIS)
        assert best < expected
        expected = best
    result = found(
        IRIS, components=(k, k), covariance=family, regularization=0.0, restarts=20, tolerance=1e-9
    )
    assert result.best.bic == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("criterion", [Criterion.BIC, Criterion.ICL])
def test_three_clusters_are_found_with_nothing_to_remark(criterion):
    matrix, truth = three_clusters()
    result = found(matrix, criterion=criterion)
    assert agreement(result, matrix, truth) > 0.99
    assert result.best.bic <= GaussianMixture(3, random_state=0).fit(matrix).bic(matrix) + 0.01
    assert [candidate.components for candidate in result.candidates] == [*range(1, 10)]
    assert min(candidate.score for candidate in result.candidates) == getattr(result.best, criterion)
    assert (result.candidates[2].aic, result.candidates[2].icl) == (result.best.aic, result.best.icl)
    assert list(result.best.mixture.weights) == sorted(result.best.mixture.weights, reverse=True)
    assert result.notes == ()


def test_auto_picks_the_family_that_made_the_data():
    result = found(three_clusters()[0], covariance=None)
    assert (result.best.mixture.family, result.best.mixture.components) == (Family.DIAGONAL, 3)
    assert len(result.candidates) == 36


def test_thin_clusters_side_by_side_are_parted():
    random = np.random.default_rng(0)
    truth = random.integers(3, size=1500)
    matrix = np.column_stack([10 * random.normal(size=1500), truth + 0.1 * random.normal(size=1500)])
    matrix = matrix @ [[1, 1], [-1, 1]]
    assert agreement(found(matrix), matrix, truth) > 0.99


def test_a_small_cluster_is_found_from_a_subset_and_scored_on_all_rows():
    matrix = np.random.default_rng(0).normal(size=(200_000, 2))
    matrix[:1000] = 0.5 * matrix[:1000] + (4, 0)
    result = found(matrix)
    mixture = result.best.mixture
    assert mixture.weights == pytest.approx([0.995, 0.005], abs=5e-4)
    peer = GaussianMixture(2, weights_init=mixture.weights, means_init=mixture.means, init_params="random")
    peer.set_params(precisions_init=np.linalg.inv(mixture.covariances)).fit(matrix)
    assert result.best.bic == pytest.approx(peer.bic(matrix), abs=0.05)
    assert [each.estimated for each in result.candidates if each.components in (2, 9)] == [False, True]
    assert note_about(result, "estimates")


@pytest.mark.parametrize("outlier", [0, 1e4])
def test_screening_on_a_part_changes_neither_the_winner_nor_its_score(monkeypatch, outlier):
    matrix = three_clusters(40_000)[0]
    matrix[777, 0] += outlier
    whole = found(matrix)
    monkeypatch.setattr("core.mixture.search._SCREENED_ROWS", 2**14)
    screened = found(matrix)
    assert screened.best.mixture.components == whole.best.mixture.components
    assert screened.best.bic == pytest.approx(whole.best.bic, abs=1)
    assert min(each.bic for each in screened.candidates) == screened.best.bic


def test_spare_components_take_no_pass_over_all_the_rows_of_a_screened_table(monkeypatch):
    matrix, passed_over = three_clusters(40_000)[0], set()
    moments = Observations.moments

    def watched(rows, density, family):
        if rows.count == len(matrix):
            passed_over.add(density.components)
        return moments(rows, density, family)

    monkeypatch.setattr(Observations, "moments", watched)
    monkeypatch.setattr("core.mixture.search._SCREENED_ROWS", 2**14)
    monkeypatch.setattr("core.mixture.search._Searcher._optimistic_score", lambda *_: -np.inf)
    assert found(matrix).best.mixture.components == max(passed_over) == 3


@pytest.mark.parametrize("each", [200, 6000])
def test_a_fixed_k_is_as_good_as_the_search_scored_it(each):
    matrix = np.sinh(three_clusters(each)[0] / 2)
    for candidate in found(matrix).candidates:
        fixed = found(matrix, components=(candidate.components,) * 2).best
        assert fixed.mixture.components == candidate.components
        assert fixed.bic <= candidate.score + 1e-6


@pytest.mark.parametrize("family", Family)
@pytest.mark.parametrize("scale, shift", [(1e-6, 0), (1e6, 0), (1, 1e9)])
@pytest.mark.parametrize("matrix", [IRIS, three_clusters()[0]], ids=["iris", "three"])
def test_units_do_not_matter(matrix, family, scale, shift):
    changed = matrix.copy()
    changed[:, 0] = matrix[:, 0] * scale + shift
    before, after = found(matrix, covariance=family), found(changed, covariance=family)
    assert agreement(after, changed, assign(before.best.mixture, matrix)[0]) == 1
    expected = before.best.log_likelihood - len(matrix) * np.log(scale)
    assert after.best.log_likelihood == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("each", [500, 20_000])
@pytest.mark.parametrize("outliers", [[(1e9, 0)], [(1e12, -1e12), (-1e7, 3), (0, 1e300)]])
def test_extreme_outliers_leave_the_clusters_alone(each, outliers):
    matrix, truth = three_clusters(each)
    matrix = np.vstack([matrix, outliers])
    result = found(matrix)
    assert agreement(result, matrix, truth) > 0.98
    assert note_about(result, "such as outliers")


@pytest.mark.parametrize("repeats", [10, 40])
def test_a_few_repeated_rows_do_not_earn_a_cluster(repeats):
    matrix, _ = three_clusters(1000)
    assert found(np.vstack([matrix, [matrix[0]] * repeats])).best.mixture.components == 3


@pytest.mark.parametrize("repeats", [600, 30_000])
def test_a_heap_of_repeated_rows_hides_no_cluster_and_makes_no_spike(repeats):
    matrix, truth = three_clusters()
    matrix = np.vstack([matrix, np.tile((-6.0, 4.0), (repeats, 1))])
    result = found(matrix)
    assert agreement(result, matrix, truth) > 0.98
    assert np.linalg.eigvalsh(result.best.mixture.covariances).min() > 0.02


def test_rounding_to_whole_numbers_adds_no_cluster():
    assert found(three_clusters(1000)[0].round()).best.mixture.components == 3


def test_a_collapsed_candidate_cannot_win_under_plain_maximum_likelihood():
    matrix = np.vstack([np.random.default_rng(0).normal(size=(300, 2)), np.full((30, 2), 9.0)])
    result = found(matrix, regularization=0.0, components=(1, 2))
    one, two = result.candidates
    assert two.collapsed and two.score < one.score
    assert result.best.mixture.components == 1
    assert note_about(result, "passed over").remedy.changes == {"regularization": None}


def test_regularisation_adds_a_share_of_each_variance():
    covariance = found(IRIS, components=(1, 1), regularization=0.1).best.mixture.covariances[0]
    assert covariance == pytest.approx(np.cov(IRIS.T, ddof=0) + 0.1 * np.diag(IRIS.var(axis=0)))


def test_k_stops_at_the_number_of_distinct_rows():
    result = found(np.tile([[0.0, 1], [5, 2], [9, 9]], (50, 1)), components=(5, 5))
    assert result.best.mixture.components == 3
    assert note_about(result, "only 3 distinct rows")


@pytest.mark.parametrize("shape", [(5, 40), (400, 300)])
def test_very_wide_tables_get_diagonal_covariances(shape):
    result = found(np.random.default_rng(0).normal(size=shape))
    assert (result.best.mixture.family, result.best.mixture.components) == (Family.DIAGONAL, 1)
    assert note_about(result, "diagonal")


def test_the_end_of_a_short_range_offers_the_usual_one():
    matrix, _ = three_clusters()
    remedy = note_about(found(matrix, components=(1, 2)), "largest tried").remedy
    assert found(matrix, **remedy.changes).best.mixture.components == 3


@pytest.mark.parametrize("family", [Family.FULL, Family.DIAGONAL])
def test_a_wider_search_is_offered_until_every_distinct_group_has_a_cluster(family):
    centres = 12.0 * np.array([divmod(k, 4) for k in range(12)])
    matrix = np.repeat(centres, 200, axis=0) + np.random.default_rng(0).normal(size=(2400, 2))
    note = note_about(found(matrix, covariance=family), "two distinct groups")
    wider = found(matrix, covariance=family, **note.remedy.changes)
    assert note.needs_decision
    assert (wider.best.mixture.components, wider.notes) == (12, ())


@pytest.mark.parametrize("counts", [False, True])
def test_skewed_rows_are_called_strata_and_start_no_chase(counts):
    matrix = np.random.default_rng(0).lognormal(size=(8000, 3))
    result = found((3 * matrix).round() if counts else matrix)
    assert result.best.mixture.components == 9
    assert note_about(result, "useful strata")
    assert not any(note.remedy or note.needs_decision for note in result.notes)


def test_failure_to_converge_is_reported_with_a_cure():
    result = found(IRIS, components=(4, 4), max_iterations=2, tolerance=1e-9)
    assert not result.best.converged
    assert found(
        IRIS, components=(4, 4), **note_about(result, "did not converge").remedy.changes
    ).best.converged


CELLS = st.sampled_from([0.0, 1.0, 2.0, 1e-300, 1e9, -1e308]) | st.floats(
    allow_nan=False, allow_infinity=False
)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("regularization", [None, 0.0, 0.01])
@given(matrix=arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=14), elements=CELLS))
def test_any_finite_matrix_fits(matrix, regularization):
    options = MixtureOptions(components=(1, 4), covariance=None, regularization=regularization)
    result = search(matrix, options)
    assert np.isfinite([candidate.score for candidate in result.candidates]).all()
    for mixture in (result.best.mixture, refit(result.best.mixture, matrix[:1], options)):
        assert mixture.weights.sum() == pytest.approx(1)
        assert np.isfinite(np.linalg.cholesky([*map(mixture.covariance, range(mixture.components))])).all()
        assert (assign(mixture, matrix)[1] >= 0.999 / mixture.components).all()


def test_threads_do_not_change_a_bit_and_nothing_compiles_twice(monkeypatch):
    matrix = np.random.default_rng(0).gamma(2, size=(30_000, 6))
    matrix.flags.writeable = False
    results = []
    for count in (1, 7):
        monkeypatch.setattr(threads, "THREADS", count)
        results.append(found(matrix, components=(1, 4)))
    assert results[0].candidates == results[1].candidates
    assert np.array_equal(results[0].best.mixture.covariances, results[1].best.mixture.covariances)
    assert len(sweep.signatures) == 1


def test_progress_carries_the_mixture_and_can_cancel():
    matrix, reports = three_clusters()[0], []
    search(matrix, MixtureOptions(), reports.append)
    fractions = [report.fraction for report in reports]
    assert fractions == sorted(fractions)
    assert any(report.partial and report.partial.candidates for report in reports)

    def cancel_at_four(progress):
        if "K = 4" in str(progress.activity):
            raise Cancelled

    with pytest.raises(Cancelled):
        search(matrix, MixtureOptions(), cancel_at_four)


@pytest.mark.parametrize("family", Family)
def test_refit_follows_the_kept_rows_and_keeps_the_order(family):
    matrix, _ = three_clusters()
    original = found(matrix, components=(3, 3), covariance=family).best.mixture
    refitted = refit(original, matrix[::3] + 0.5, MixtureOptions())
    assert refitted.means == pytest.approx(original.means + 0.5, abs=0.25)
    assert refit(original, matrix[:1], MixtureOptions()).components == 3
