"""The matched method is never worse than random sampling on any one column."""

import numpy as np
import pytest

from core.sampling.chance import chance_ks_distance, chance_total_variation
from core.sampling.draw import draw
from core.sampling.plan import Plan
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Method

SIZE = 8000


def awkward_columns(random, size=SIZE):
    def wild(share, value):
        return np.where(np.arange(size) < max(1, share * size), value, random.normal(50, 10, size))

    zipf = 1 / np.arange(1, 401) ** 1.3
    return {
        "plain": random.standard_normal(size),
        "skewed": random.lognormal(0, 1.5, size),
        "heavy tails": random.standard_t(1.5, size),
        "pareto": random.pareto(1.1, size),
        "zeros": random.exponential(1, size) * (random.random(size) < 0.15),
        "counts": random.poisson(0.7, size).astype(float),
        "sentinel": random.permutation(wild(0.03, -9999)),
        "typo": random.permutation(wild(0, 1e7)),
        "gaps": np.where(random.random(size) < 0.4, np.nan, random.gamma(2, 1, size)),
        "many levels": random.choice(400, size, p=zipf / zipf.sum()),
        "even levels": random.integers(40, size=size),
        "rare flag": (random.random(size) < 0.02).astype(int),
    }


def distance(column, rows):
    if column.dtype.kind == "f":
        before, after = (np.sort(each[~np.isnan(each)]) for each in (column, column[rows]))
        places = np.append(after, np.nextafter(after, -np.inf))
        return np.ptp(
            [each.searchsorted(places, "right") / len(each) for each in (before, after)], axis=0
        ).max()
    before = np.bincount(column)
    return (
        np.abs(np.bincount(column[rows], minlength=len(before)) / len(rows) - before / len(column)).sum() / 2
    )


def chance(column, count, random, trials=40):
    return np.mean(
        [distance(column, random.choice(len(column), count, replace=False)) for _ in range(trials)]
    )


def matched(columns, count, seed):
    size = len(columns["plain"])
    strata = stratify((columns["plain"] > 0.5).astype(int), np.ones(size), 2, ())
    space = match_space(list(columns.values()), np.arange(size))
    return draw(Method.MATCHED, strata, Plan(np.array([count])), space, seed).positions


@pytest.mark.parametrize("divisor", [3, 10, 40, 200])
@pytest.mark.parametrize("seed", range(2))
def test_no_column_is_further_off_than_at_random(divisor, seed):
    random = np.random.default_rng([seed, divisor])
    columns, count = awkward_columns(random), SIZE // divisor
    rows = matched(columns, count, seed)
    for name, column in columns.items():
        assert distance(column, rows) <= chance(column, count, random), name
    for name in ("plain", "sentinel", "typo"):
        ordinary = np.where(np.abs(columns[name]) < 999, columns[name], np.nan)
        assert np.nanstd(ordinary[rows]) == pytest.approx(np.nanstd(ordinary), rel=0.03), name
    levels = columns["many levels"]
    is_rare = ~np.isin(levels, np.argsort(-np.bincount(levels))[:13])
    assert abs(is_rare[rows].sum() - is_rare.mean() * count) <= max(1.5, 0.4 * count**0.5)


def test_a_table_of_several_regions_keeps_its_columns_too():
    random = np.random.default_rng(0)
    columns = awkward_columns(random, 40_000)
    rows = matched(columns, 4000, 0)
    for name, column in columns.items():
        assert distance(column, rows) <= chance(column, 4000, random, 12), name


@pytest.mark.parametrize("count", [30, 1000])
def test_random_samplings_mean_distance_is_foretold(count):
    random = np.random.default_rng(count)
    columns = awkward_columns(random, 3000)
    for name in ("plain", "zeros", "counts", "many levels", "rare flag"):
        sizes = np.unique(columns[name], return_counts=True)[1]
        if columns[name].dtype.kind == "f":
            foretold = chance_ks_distance(sizes.cumsum() / 3000, 3000, count)
        else:
            foretold = chance_total_variation(sizes, count)
        assert foretold.mean == pytest.approx(chance(columns[name], count, random, 200), rel=0.15), name
