"""Parts and fixed rows: exact counts, and weights that restore the original."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp

from core.mixture.options import MixtureOptions
from core.sampling.draw import draw, weighted_sample
from core.sampling.plan import Plan
from core.sampling.sieve import SieveOptions, sieve
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Method

METHODS = Method.MATCHED, Method.RANDOM, Method.CLASSIC


def table(size, seed=0):
    columns = np.random.default_rng([seed, 7]).standard_normal((3, size))
    strata = stratify((columns[1] > 1.3).astype(int), np.abs(columns[2]).clip(max=1), 2, (0.4,))
    return columns, strata, match_space(list(columns), np.arange(size))


@pytest.mark.parametrize("method", METHODS)
@given(
    st.integers(2, 900), st.sampled_from([2, 5, 300]), st.sampled_from([0, 0.05, 0.6]), st.integers(0, 999)
)
def test_counts_and_weights_hold_in_every_part(method, size, parts, fixed_share, seed):
    (columns, strata, space), random = table(size, seed), np.random.default_rng(seed)
    part = random.integers(parts, size=size)
    fixed = random.random(size) < fixed_share * (1 + np.sign(columns[0]))
    sizes, held = np.bincount(part, minlength=parts), np.bincount(part[fixed], minlength=parts)
    plan = Plan(random.integers(held, sizes + 1), part, fixed)
    space = space if method is Method.MATCHED else None
    sample = draw(method, strata, plan, space, seed)
    kept = np.isin(np.arange(size), sample.positions)
    counts = np.bincount(part[kept], minlength=parts)
    assert kept[fixed].all()
    assert (counts <= plan.rows).all()
    assert (
        ((counts > 0) == (plan.rows > 0)).all() if method is Method.CLASSIC else (counts == plan.rows).all()
    )
    assert np.bincount(part[kept], sample.weights, parts) == pytest.approx(sizes * (counts > 0))
    assert sample.weights.min(initial=1) >= 1
    assert sample.weights[(fixed & (counts > held)[part])[kept]] == pytest.approx(1)
    again = weighted_sample(strata, Plan(sizes, part, fixed), kept, space)
    assert again.weights == pytest.approx(sample.weights)


def test_each_part_is_matched_to_its_own_rows_at_its_own_rate():
    columns, strata, space = table(6000)
    part = np.arange(6000) % 3
    kept = draw(Method.MATCHED, strata, Plan(np.array([60, 500, 1700]), part), space, 0).positions
    for index, count in enumerate([60, 500, 1700]):
        own = columns[:, kept[part[kept] == index]]
        by_chance = 0.87 * (1 / count - 1 / 2000) ** 0.5
        assert ks_2samp(columns[:, part == index], own, axis=1).statistic.mean() < 0.7 * by_chance


@pytest.mark.parametrize("method", [Method.MATCHED, Method.RANDOM])
def test_tiny_parts_keep_the_spread_and_a_rare_cluster(method):
    columns, strata, space = table(15_000)
    sample = draw(method, strata, Plan(np.ones(3000, int), np.arange(15_000) // 5), space, 0)
    assert columns[:, sample.positions].std(axis=1) == pytest.approx(1, abs=0.04)
    assert sample.counts.sum(axis=1) == pytest.approx(strata.counts.sum(axis=1) / 5, rel=0.12)


def test_other_rows_are_chosen_around_fixed_ones_and_weights_restore_the_original():
    columns, strata, space = table(6000)
    x = columns[0]
    fixed = np.random.default_rng(1).random(6000) < 0.25 * (x > 0.3)
    sample = draw(Method.MATCHED, strata, Plan(np.array([2000]), fixed=fixed), space, 0)
    blind = (x[fixed].sum() + (2000 - fixed.sum()) * x[~fixed].mean()) / 2000
    assert blind - x.mean() > 0.2
    assert x[sample.positions].mean() == pytest.approx(x.mean(), abs=0.02)
    assert np.average(x[sample.positions], weights=sample.weights) == pytest.approx(x.mean(), abs=0.01)


def test_weights_restore_a_range_whose_share_the_fixed_rows_already_exceed():
    columns, strata, space = table(6000)
    x = columns[0]
    fixed = np.random.default_rng(1).random(6000) < 0.6 * (x > 0.5)
    sample = draw(Method.MATCHED, strata, Plan(np.array([1800]), fixed=fixed), space, 0)
    for edge in (-1, 0, 0.5, 1, 2):
        restored = sample.weights[x[sample.positions] > edge].sum() / 6000
        assert restored == pytest.approx((x > edge).mean(), abs=0.01)


def test_an_earlier_fit_gives_the_same_rows():
    columns, _, space = table(400)
    options, plan = SieveOptions(mixture=MixtureOptions(components=(2, 2))), Plan(np.array([50]))
    first = sieve(columns.T, space, plan, options)
    again = sieve(columns.T, space, plan, options, fitted=first.fitted)
    assert first.strata.counts.shape == (2, 3)
    assert len(first.sample.positions) == 50
    assert (again.sample.positions == first.sample.positions).all()
