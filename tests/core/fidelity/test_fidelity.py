import numpy as np
import polars as pl
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.stats import ks_2samp

from core.fidelity import columns as comparing
from core.fidelity.measure import measure_fidelity
from core.sampling.draw import draw
from core.sampling.plan import Plan
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Kind, Method
from core.support import scratch
from core.tables.table import Column, Source, Table


def table_of(**cells):
    columns = []
    for name, values in cells.items():
        if isinstance(values[0], str):
            levels, codes = np.unique(values, return_inverse=True)
            columns.append(Column(name, Kind.CATEGORY, 0, codes=codes, levels=tuple(levels)))
        else:
            columns.append(Column(name, Kind.NUMBER, 0, numbers=np.array(values, float)))
    return Table(Source("table", None, ""), len(values), tuple(columns), None, ())


def space_of(table):
    return match_space(table.values(table.names), np.arange(table.row_count))


def fidelity(table, positions, weights=None):
    rows = np.arange(table.row_count)
    return measure_fidelity(
        table, tuple(table.names), rows, np.sort(positions), space_of(table), 0, weights=weights
    )


def gaussian(size=900):
    x, y, z = np.random.default_rng(0).standard_normal((3, size))
    return table_of(x=x, y=x + y, z=np.round(z * 3))


def test_number_columns_agree_with_scipy_and_come_worst_first():
    table, positions = gaussian(), np.arange(0, 900, 3)
    columns = fidelity(table, positions).columns
    for column in columns:
        before = table.column(column.name).numbers
        after = before[positions]
        assert column.distance == pytest.approx(ks_2samp(before, after).statistic)
        assert (column.mean_before, column.mean_after) == pytest.approx((before.mean(), after.mean()))
        assert column.variance_before == pytest.approx(before.var(ddof=1))
        assert column.variance_after == pytest.approx(after.var(ddof=1))
        counts, _ = np.histogram(after.clip(column.edges[0], column.edges[-1]), column.edges)
        assert column.after == pytest.approx(counts / 300)
    assert [column.distance for column in columns] == sorted((c.distance for c in columns), reverse=True)


def test_category_shares():
    (column,) = fidelity(table_of(c=list("aabbbbbc")), [0, 2]).columns
    assert column.levels == ("b", "a", "c")
    assert column.before.tolist() == [5 / 8, 2 / 8, 1 / 8]
    assert column.after.tolist() == [0.5, 0.5, 0]
    assert column.distance == 0.25


def test_many_levels_are_cut_short_but_all_count():
    (column,) = fidelity(table_of(c=[str(level) for level in range(1000)]), np.arange(100)).columns
    assert len(column.levels) + column.other_levels == 1000
    assert len(column.levels) < 50
    assert column.distance == pytest.approx(0.9)


def test_an_outlier_does_not_squash_the_histogram():
    (column,) = fidelity(table_of(x=[*np.linspace(0, 1, 999), 1e12]), np.arange(0, 1000, 3)).columns
    assert column.edges[-1] < 2
    assert column.before.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    "values",
    [[5, 5, 5], [np.nan] * 3, [np.nan, 1, np.inf], [1e308, -1e308, 0], [1e18] * 3, [1e18, 1e18 + 256, 1e18]],
)
@pytest.mark.filterwarnings("error")
def test_awkward_columns_have_a_histogram(values):
    result = fidelity(table_of(x=values, y=[1, 2, 4]), [0, 1])
    for column in result.columns:
        assert np.isfinite(column.edges).all()
        assert (np.diff(column.edges) > 0).all()
        assert len(column.edges) == len(column.before) + 1
        assert 0 <= column.distance <= 1


def test_missing_shares():
    (column,) = fidelity(table_of(x=[1, np.nan, 3, np.nan, 8]), [0, 1]).columns
    assert (column.missing_before, column.missing_after) == pytest.approx((0.4, 0.5))
    assert column.mean_before == 4


def test_the_largest_correlation_change_uses_complete_pairs():
    table, positions = gaussian(), np.arange(40)
    table.column("z").numbers[::7] = np.nan
    frame = pl.DataFrame({column.name: column.numbers for column in table.columns}).fill_nan(None)
    changes = {
        pair: abs(frame[positions][pair].drop_nulls().corr()[0, 1] - frame[pair].drop_nulls().corr()[0, 1])
        for pair in [("x", "y"), ("x", "z"), ("y", "z")]
    }
    change = fidelity(table, positions).largest_correlation_change
    assert (change.first, change.second) == max(changes, key=changes.get)
    assert change.value == pytest.approx(max(changes.values()))


def test_closeness_agrees_with_the_exact_energy_distance():
    table = gaussian()
    space, strata = space_of(table), stratify(np.zeros(900, int), np.ones(900), 1, ())
    positions = draw(Method.MATCHED, strata, Plan(np.array([300])), space, 0).positions
    masses = np.isin(np.arange(900), positions) / 300 - 1 / 900
    energy = -masses @ cdist(space.points, space.points) @ masses
    result = fidelity(table, positions)
    assert result.closeness == pytest.approx(
        pdist(space.points).mean() * (1 / 300 - 1 / 900) / energy, rel=0.1
    )
    assert str(result.verdict).endswith("× closer to the original than a random sample of the same size.")


def test_random_samples_are_seldom_called_better_or_worse():
    table, random = gaussian(), np.random.default_rng(1)
    results = [fidelity(table, random.choice(900, 300, replace=False)) for _ in range(40)]
    assert np.mean([1 / result.closeness for result in results]) == pytest.approx(1, abs=0.2)
    assert sum("no closer" in str(each.verdict) or "chance" in str(each.verdict) for each in results) >= 35


def test_a_lopsided_sample_is_called_worse():
    table = gaussian()
    assert "further from" in str(fidelity(table, table.column("x").numbers.argsort()[:300]).verdict)


def test_verdicts_with_nothing_to_measure():
    assert "Every row is kept" in str(fidelity(table_of(x=[1, 2]), [0, 1]).verdict)
    assert "do not differ" in str(fidelity(table_of(x=[1, 1]), [0]).verdict)
    assert "over 1,000×" in str(fidelity(table_of(c=list("ab") * 50), np.arange(50)).verdict)


def test_whole_weights_count_as_repeated_rows():
    random = np.random.default_rng(0)
    x, noise = random.standard_normal((2, 600))
    x[::9] = np.nan
    table = table_of(x=x, y=x + noise, c=random.choice(list("abc"), 600))
    positions, weights = np.arange(0, 600, 3), random.integers(1, 6, 200)
    repeated = np.repeat(positions, weights)
    result = fidelity(table, positions, weights.astype(float))
    columns = {column.name: column for column in result.columns}
    assert columns["x"].distance == pytest.approx(ks_2samp(x, x[repeated], nan_policy="omit").statistic)
    assert columns["x"].variance_after == pytest.approx(np.nanvar(x[repeated], ddof=1))
    assert columns["x"].missing_after == pytest.approx(np.isnan(x[repeated]).mean())
    shares = np.bincount(table.column("c").codes[repeated]) / len(repeated)
    assert sorted(columns["c"].after) == pytest.approx(sorted(shares))
    complete = repeated[~np.isnan(x[repeated])]
    assert result.largest_correlation_change.after == pytest.approx(
        np.corrcoef(x[complete], (x + noise)[complete])[0, 1]
    )
    assert str(result.verdict).startswith("Measured with its weights")


def test_weights_undo_a_lopsided_sample():
    table = table_of(x=np.arange(1000))
    positions = np.append(np.arange(0, 500, 2), np.arange(505, 1000, 10))
    assert fidelity(table, positions).closeness < 0.1
    result = fidelity(table, positions, np.where(positions < 500, 2.0, 10.0))
    assert result.closeness > 10
    assert not result.flagged


def test_praise_names_a_column_that_is_worse_than_random():
    random = np.random.default_rng(0)
    x, y = random.standard_normal((2, 3000))
    seen = table_of(**{f"x{index}": x + index for index in range(40)})
    strata = stratify(np.zeros(3000, int), np.ones(3000), 1, ())
    positions = draw(Method.MATCHED, strata, Plan(np.array([300])), space_of(seen), 0).positions
    y[positions] *= 0.6
    result = fidelity(table_of(y=y, **{column.name: column.numbers for column in seen.columns}), positions)
    assert "× closer" in str(result.verdict)
    assert str(result.verdict).endswith("clearly worse than a random sample on column “y”.")
    assert [column.name for column in result.flagged] == ["y"]
    assert result.columns[0].chance == pytest.approx(0.8687 * (0.9 / 300) ** 0.5, rel=0.08)


def test_random_samples_are_seldom_worse_than_random_on_a_column():
    random = np.random.default_rng(0)
    table = table_of(
        x=random.random(900), flag=random.random(900) < 0.05, c=random.choice(list("abcdef"), 900)
    )
    samples = [np.sort(random.choice(900, 90, replace=False)) for _ in range(100)]
    compared = [
        comparing.compare_column(each, np.arange(900), rows) for rows in samples for each in table.columns
    ]
    assert sum(column.is_worse_than_random for column in compared) <= 4


def test_a_column_that_lost_much_of_its_variance_is_flagged():
    x = np.append(np.tile([-1.0, 1, 1, -1], 250), 27)
    result = fidelity(table_of(plain=np.arange(1001), x=x), np.arange(0, 1000, 2))
    assert [(each.name, str(each.warning)) for each in result.flagged] == [("x", "Lost 42% of its variance")]


def test_a_long_table_is_summed_up_in_chunks_with_nearly_the_same_distance(monkeypatch):
    column, positions = gaussian(30_000).column("x"), np.arange(0, 30_000, 3)
    exact = comparing.compare_column(column, np.arange(30_000), positions)
    monkeypatch.setattr(comparing, "MOST_EXACT_ROWS", 1000)
    monkeypatch.setattr(scratch.spans, "__defaults__", (7000,))
    estimated = comparing.compare_column(column, np.arange(30_000), positions)
    assert estimated.distance == pytest.approx(exact.distance, rel=0.05)
    assert estimated.variance_before == pytest.approx(exact.variance_before)
    assert estimated.after.sum() == pytest.approx(1)
