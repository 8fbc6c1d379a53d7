import numpy as np
import pytest
from scipy.spatial.distance import pdist

from core.sampling.draw import draw
from core.sampling.plan import Plan
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Kind, Method
from core.tables.table import Column, Source, Table


def space_of(*cells, rows=None):
    columns = tuple(
        Column(str(index), Kind.NUMBER, 0, numbers=each)
        if each.dtype == float
        else Column(str(index), Kind.CATEGORY, 0, codes=each, levels=tuple(map(str, range(each.max() + 1))))
        for index, each in enumerate(map(np.asarray, cells))
    )
    table = Table(Source("table", None, ""), len(cells[0]), columns, None, ())
    return match_space(table.values(table.names), np.arange(table.row_count) if rows is None else rows)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-200, 0), (1e200, 0), (1, 1e9)])
def test_numbers_become_standard_scores_in_any_units(scale, shift):
    values = np.random.default_rng(0).standard_normal(500)
    scores = (values - values.mean()) / values.std()
    assert np.allclose(space_of(values * scale + shift).points[:, 0], scores, atol=1e-5)


def test_only_the_given_rows_are_learnt_from():
    assert space_of([1.0, 1e9, 3.0, np.nan], rows=np.array([0, 2])).points.tolist() == [[-1], [1]]


def test_constant_and_empty_columns_bring_no_axis():
    assert space_of([0.1] * 3, [np.nan] * 3, [2, 2, 2]).points.shape == (3, 0)


def test_gaps_and_infinities_are_finite_and_distinct():
    points = space_of([0.0, 2.0, 1.0, np.nan, np.inf, -np.inf]).points
    assert np.isfinite(points).all()
    assert pdist(points).min() > 1


def test_levels_are_equally_far_apart_and_weigh_as_one_column():
    points = space_of([0, 1, 2, 3, -1, 0, 0, 1]).points
    assert np.ptp(pdist(points[:5])) < 1e-5
    assert points.var(axis=0).sum() == pytest.approx(1)


def test_thousands_of_levels_take_few_axes():
    points = space_of(np.arange(5000)).points
    assert points.shape[1] <= 16
    assert len(np.unique(points, axis=0)) == 5000


def test_matched_keeps_category_shares_and_missingness():
    random = np.random.default_rng(0)
    codes, values = random.choice(5, 3000, p=[0.5, 0.3, 0.1, 0.07, 0.03]), random.standard_normal(3000)
    values[random.random(3000) < 0.2] = np.nan
    space = space_of(codes, values, random.standard_normal(3000))
    strata = stratify(np.zeros(3000, int), np.ones(3000), 1, ())
    kept = draw(Method.MATCHED, strata, Plan(np.array([1000])), space, 0).positions
    assert np.abs(np.bincount(codes[kept]) - np.bincount(codes) / 3).max() < 2
    assert abs(np.isnan(values[kept]).sum() - np.isnan(values).sum() / 3) < 2
